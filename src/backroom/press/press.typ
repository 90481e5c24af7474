// What a game's components.typ builds on. All that comes from `data` is text, never markup.

#let data = json("data.json")
#let paper-size = if data.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let margin = 15mm
#let rule-ink = luma(120)
#let smallest-type = 6.5pt
#let ink = rgb("#23201a")
#let dim-ink = rgb("#5b5341")
#let card-border = rgb("#1d2426")
#let most-rows-kept-together = 10
#let tallest-example-kept-together = 80mm
#let tallest-diagram = 102mm

// A colour for filling an area, or none when ink is to be saved.
#let wash(colour, lightness: 0%) = if data.low_ink { none } else { colour.lighten(lightness) }
#let on-wash(colour) = if data.low_ink { colour } else { white }

#let kit-document(body) = {
  set document(title: data.title)
  set page(paper: data.paper, margin: margin)
  set text(font: data.fonts, size: 10.5pt, fill: ink, lang: "en")
  set table(stroke: (x, y) => (bottom: 0.4pt + rule-ink), inset: (x: 4pt, y: 4pt))
  body
}

// Text

#let capitalised(words) = words.split(" ").map(word => word.replace(regex("^."), it => upper(it.text))).join(" ")

// Lets a line break inside a word that would be too wide for any line.
#let breakable(words, longest: 14) = words.split(" ").map(word => {
  if word.clusters().len() > longest { word.clusters().join("\u{200b}") } else { word }
}).join(" ")

// A paragraph runs the way that its first letter does.
#let directed(words, body) = {
  let is-leftward = words.match(regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}]")) != none
  block(width: 100%, text(dir: if is-leftward { rtl } else { ltr }, body))
}

// A paragraph that a designer wrote.
#let own-words(words, longest: 14, leading: 0.45em) = directed(words, par(leading: leading, breakable(words, longest: longest)))

// Sets `body` at the largest size at which it fits, and at which no word of `words` is wider than a
// line. If there is no such size, the kit is refused under `name`. It needs a context.
#let fitted-in(name, words, body, width, height, largest, may-be-cut: false) = {
  let widest = measure(text(size: largest, strong(words.replace(regex("[ \u{200b}]"), "\n")))).width
  let set-at(size) = text(size: size, hyphenate: false, body)
  let fits(size) = measure(set-at(size), width: width).height <= height and widest * (size / largest) <= width
  let size = largest
  while size > smallest-type and not fits(size) { size -= 0.5pt }
  if fits(size) { set-at(size) }
  else if may-be-cut { block(height: height, clip: true, align(top, set-at(size))) }
  else [#metadata(name) <too-long>]
}

// The same, in whatever room it is given.
#let fitted(name, words, body, largest: 10pt, ..more) = layout(room => {
  fitted-in(name, words, body, room.width, room.height, largest, ..more)
})

// Drawings

#let shape(outline, fill: none, stroke: none, weight: 1, cap: "round", transform: "") = {
  let paint(it) = if it == none { "none" } else { it.to-hex() }
  let attributes = (
    d: outline, fill: paint(fill), stroke: paint(stroke), stroke-width: str(weight),
    stroke-linecap: cap, stroke-linejoin: "round", transform: transform,
  )
  "<path " + attributes.pairs().map(((name, value)) => name + "=\"" + value + "\"").join(" ") + "/>"
}

#let svg(shown, shapes, ..size) = image(
  bytes("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"" + shown + "\">" + shapes + "</svg>"), format: "svg", ..size,
)

// A face, at its true size in millimetres, wherever it is placed.
#let sized(size, body) = box(width: size.at(0) * 1mm, height: size.at(1) * 1mm, {
  set align(start + top)
  body
})

// A designer's, which fills its room.
// A picture fills its frame. One that is too tall loses mostly its foot, so that a portrait keeps its head.
#let share-cut-from-the-top = 15%
#let picture(id) = layout(room => {
  let pixels = read("pictures/" + id, encoding: none)
  let height = calc.max(room.height, measure(image(pixels, width: room.width)).height)
  let whole = block(width: room.width, height: height, image(pixels, width: 100%, height: 100%, fit: "cover"))
  block(..room, clip: true, place(top + left, dy: (room.height - height) * share-cut-from-the-top, whole))
})

// A card, inside a border that forgives a crooked cut.
#let card-frame(outline, fill, body) = block(width: 100%, height: 100%, inset: 3mm, fill: wash(card-border), block(
  width: 100%, height: 100%, radius: 2.2mm, clip: true, fill: fill, stroke: if data.low_ink { 0.7pt + outline }, body,
))

// A round token that fills its square.
#let disc(colour, body, fill: auto, rim: 0.3mm) = box(
  width: 100%, height: 100%, radius: 50%, fill: wash(if fill == auto { colour } else { fill }), {
    place(center + horizon, layout(room => circle(radius: (room.width - rim) / 2, stroke: rim + colour)))
    align(center + horizon, text(fill: on-wash(colour), body))
  },
)

// Pages

// A kit is printed on both sides. What lies on the table must have nothing on its back.
#let new-leaf() = pagebreak(to: "odd", weak: true)
#let leaf(body) = {
  new-leaf()
  page(body)
}

// A page of pieces, edge to edge in the middle of the paper, with its marks in the margins.
#let piece-page(title, cells, width, height, columns, rows) = page(margin: 0pt, {
  let (across, down) = paper-size
  let (left, top) = ((across - columns * width) / 2, (down - rows * height) / 2)
  let (gap, length) = (1mm, 3mm)
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: length, angle: angle, stroke: 0.4pt))
  for column in range(columns + 1) {
    for y in (top - gap - length, down - top + gap) { mark(left + column * width, y, 90deg) }
  }
  for row in range(rows + 1) {
    for x in (left - gap - length, across - left + gap) { mark(x, top + row * height, 0deg) }
  }
  let clear-of-marks = if top > 10mm { length } else { 0mm }
  place(dx: left + 2mm, dy: top - clear-of-marks - 3.6mm, text(size: 6.5pt, fill: luma(90), title))
  place(dx: left + 2mm, dy: down - top + clear-of-marks + 1.6mm, text(size: 6.5pt, fill: luma(90), data.version))
  for (column, row, body) in cells {
    place(dx: left + column * width, dy: top + row * height, box(width: width, height: height, body))
  }
})

// Pieces to cut out. With `backs`, each page is followed by its mirror image, for printing on both
// sides and turning on the long edge.
#let pieces(title, faces, width, height, backs: none) = {
  let columns = calc.floor((paper-size.at(0) - 14mm) / width)
  let rows = calc.floor((paper-size.at(1) - if width < 60mm { 22mm } else { 14mm }) / height)
  for (number, chunk) in faces.chunks(columns * rows).enumerate() {
    let placed(bodies, column-of) = bodies.enumerate().map(((at, body)) => {
      (column-of(calc.rem(at, columns)), calc.quo(at, columns), body)
    })
    new-leaf()
    piece-page(title, placed(chunk, column => column), width, height, columns, rows)
    if backs != none {
      let own = backs.slice(number * columns * rows, count: chunk.len())
      let mirrored = placed(own, column => columns - 1 - column)
      piece-page(title + ", backs", mirrored, width, height, columns, rows)
    }
  }
}

// The rulebook

#let red = rgb("#8f211a")
#let plain-text(node) = node.text + node.children.map(plain-text).join(default: "")

#let prose(node) = {
  let inside = node.children.map(prose)
  let kind = node.type
  if kind == "text" { breakable(node.text, longest: 60) }
  else if kind == "code_inline" { raw(node.text) }
  else if kind in ("softbreak", "hardbreak") { " " }
  else if kind == "strong" { strong(inside.join()) }
  else if kind == "em" { emph(inside.join()) }
  else if kind == "heading" { heading(level: node.level, inside.join()) }
  else if kind == "paragraph" { directed(plain-text(node), inside.join()) }
  else if kind == "bullet_list" { list(..inside) }
  else if kind == "ordered_list" { enum(..inside) }
  else if kind == "image" {
    let drawing = image.with(bytes(data.diagram), format: "svg")
    layout(room => {
      let is-tall = measure(drawing(width: room.width)).height > tallest-diagram
      align(center, if is-tall { drawing(height: tallest-diagram) } else { drawing(width: 100%) })
    })
  } else if kind == "blockquote" {
    set text(size: 0.95em)
    let example = block.with(width: 100%, inset: 3.5mm, fill: wash(rgb("#f8f2e1")), stroke: (left: 2pt + red), {
      block(sticky: true, inside.first())
      inside.slice(1).join()
    })
    layout(room => example(breakable: measure(example(), width: room.width).height > tallest-example-kept-together))
  } else if kind == "table" {
    let rows = node.children.map(part => part.children).flatten()
    let cells(row) = row.children.map(cell => [#prose(cell)])
    let count = rows.first().children.len()
    set text(size: 0.95em)
    set block(breakable: rows.len() > most-rows-kept-together)
    table(
      columns: if count == 2 { (auto, 1fr) } else if count == 3 { (auto, auto, 1fr) } else { count },
      fill: (x, y) => if y == 0 { wash(rgb("#f3ead3")) },
      table.header(..cells(rows.first()).map(it => smallcaps(it))),
      ..rows.slice(1).map(cells).flatten(),
    )
  } else { inside.join() }
}

#let book-style(body) = {
  set par(leading: 0.58em)
  set block(spacing: 1.1em)
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  set table(inset: (x: 5pt, y: 3.6pt))
  show heading.where(level: 1): set text(size: 24pt)
  show heading.where(level: 2): it => block(width: 100%, above: 1.5em, below: 0.8em, inset: (bottom: 0.35em), stroke: (bottom: 0.6pt + red), sticky: true, {
    text(size: 1.3em, fill: red, it.body)
  })
  show heading.where(level: 3): set block(above: 1.3em, below: 0.7em)
  show heading.where(level: 3): set text(size: 1.12em)
  body
}

#let book(body) = {
  new-leaf()
  let footer = context text(size: 8pt, fill: luma(90), data.version + h(1fr) + counter(page).display())
  page(margin: (x: 24mm, y: 20mm), footer: footer, book-style(body))
}

#let rulebook() = book({
  // Low ink leaves the cover's room empty, so that both kits have the same page numbers.
  if data.has_cover {
    block(height: 60mm, radius: 2mm, clip: true, if not data.low_ink { image("cover.svg", width: 100%, height: 100%, fit: "cover") })
  }
  block(above: 8mm, below: 7mm, text(size: 30pt, strong(own-words(data.title, longest: 24))))
  set text(size: 10.5pt)
  prose(data.rules)
})

// The player aid is one page, however long a version makes it.
#let reference() = leaf({
  place(bottom, dy: 5mm, text(size: 8pt, fill: luma(90), data.version))
  block(height: 100%, fitted("The player aid", "", book-style(prose(data.reference)), largest: 14pt, may-be-cut: true))
})

// For a game that lays out its whole kit in a kit.typ of its own

#let kit = data.kit
#let options = data.options
#let seat-colours = ("#b3261e", "#1f4e9e", "#1d6b3c", "#8a5a00", "#6d2d8c", "#22666e").map(rgb)

// A round token of true size, in the middle of its square.
#let token(diameter, colour, body, filled: true, size: 7pt) = align(center + horizon, box(
  width: diameter,
  height: diameter,
  radius: 50%,
  stroke: 0.8pt + colour,
  fill: if filled { wash(colour) } else { none },
  text(size: size, fill: if filled { on-wash(colour) } else { colour }, par(leading: 0.35em, body)),
))
