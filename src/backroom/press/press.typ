// What every game's kit.typ builds on. All that comes from `data` is text, never markup.

#let data = json("data.json")
#let kit = data.kit
#let options = data.options
#let paper-size = if data.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let margin = 15mm
#let rule-ink = luma(120)
#let smallest-type = 6.5pt

// A colour for filling an area, or none when ink is to be saved.
#let wash(colour, lightness: 0%) = if data.low_ink { none } else { colour.lighten(lightness) }
#let on-wash(colour) = if data.low_ink { colour } else { white }
#let seat-colours = ("#b3261e", "#1f4e9e", "#1d6b3c", "#8a5a00", "#6d2d8c", "#22666e").map(rgb)

#let kit-document(body) = {
  set document(title: data.title)
  set page(paper: data.paper, margin: margin)
  set text(font: data.fonts, size: 10.5pt, lang: "en")
  set table(stroke: (x, y) => (bottom: 0.4pt + rule-ink), inset: (x: 4pt, y: 4pt))
  body
}

#let prose(node) = {
  let inside = node.children.map(prose)
  let kind = node.type
  if kind == "text" { node.text }
  else if kind == "code_inline" { raw(node.text) }
  else if kind in ("softbreak", "hardbreak") { " " }
  else if kind == "strong" { strong(inside.join()) }
  else if kind == "em" { emph(inside.join()) }
  else if kind == "heading" { heading(level: node.level, inside.join()) }
  else if kind == "paragraph" { inside.join() + parbreak() }
  else if kind == "bullet_list" { list(..inside) }
  else if kind == "ordered_list" { enum(..inside) }
  else if kind == "table" {
    let rows = node.children.map(part => part.children).flatten()
    let cells(row) = row.children.map(cell => [#prose(cell)])
    set text(size: 0.92em)
    table(
      columns: rows.first().children.len(),
      table.header(..cells(rows.first()).map(strong)),
      ..rows.slice(1).map(cells).flatten(),
    )
  } else { inside.join() }
}

// A kit is printed on both sides. What lies on the table must have nothing on its back.
#let new-leaf() = pagebreak(to: "odd", weak: true)
#let leaf(body) = {
  new-leaf()
  page(body)
}

#let rulebook() = {
  new-leaf()
  page(margin: 20mm, numbering: "1", prose(data.rules))
}
#let reference() = leaf(prose(data.reference))

// Sets `body` at the largest size at which it fits, and at which no word of `words` is wider than a
// line. If there is no such size, the kit is refused under `name`.
#let fitted(name, words, body, largest: 10pt) = layout(room => {
  let widest = measure(text(size: largest, strong(words.replace(regex("[ \u{200b}]"), "\n")))).width
  let sized(size) = text(size: size, hyphenate: false, body)
  let fits(size) = {
    measure(sized(size), width: room.width).height <= room.height and widest * (size / largest) <= room.width
  }
  let size = largest
  while size > smallest-type and not fits(size) { size -= 0.5pt }
  if not fits(size) [#metadata(name) <too-long>]
  sized(size)
})

// Lets a line break inside a word that would be too wide for any line.
#let breakable(words, longest: 14) = words.split(" ").map(word => {
  if word.clusters().len() > longest { word.clusters().join("\u{200b}") } else { word }
}).join(" ")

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
  place(dx: left + 2mm, dy: top - 3.6mm, text(size: 6.5pt, fill: luma(90), title))
  for (column, row, body) in cells {
    place(dx: left + column * width, dy: top + row * height, box(width: width, height: height, body))
  }
})

// Pieces to cut out. With `backs`, each page is followed by its mirror image, for printing on both
// sides and turning on the long edge.
#let pieces(title, faces, width, height, backs: none) = {
  let columns = calc.floor((paper-size.at(0) - 14mm) / width)
  let rows = calc.floor((paper-size.at(1) - 14mm) / height)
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

// A round token of true size, in the middle of its square.
#let token(diameter, colour, body, filled: true, size: 7pt) = align(center + horizon, box(
  width: diameter,
  height: diameter,
  radius: 50%,
  stroke: 0.8pt + colour,
  fill: if filled { wash(colour) } else { none },
  text(size: size, fill: if filled { on-wash(colour) } else { colour }, par(leading: 0.35em, body)),
))
