// The chronicle as a small book. All that comes from `book` is text, never markup.

#let book = json(bytes(sys.inputs.data))
#let missing = json(bytes(sys.inputs.missing))
#let red-ink = rgb("#8f211a")
#let dim-ink = luma(85)
#let indent = 1.3em
#let top-margin = 22mm
#let signature-gap = 3.5mm
#let widest-signature = 17mm
#let longest-word = 30
#let longest-running-head = 50
#let fewest-chapters-to-list = 5

// A player's words, with curled quotation marks, and room to break a word that no line could hold.
#let worded(words) = {
  let breakable = words.replace(regex("\\S{" + str(longest-word) + ",}"), it => {
    it.text.clusters().join("\u{200b}")
  })
  for piece in breakable.matches(regex("['\"]|[^'\"]+")).map(it => it.text) {
    if piece in ("'", "\"") { smartquote(double: piece == "\"") } else { piece }
  }
}
#let one-line(words) = worded(words.replace(regex("\\s+"), " "))
#let spaced(body, ..style) = text(tracking: 0.06em, ..style, smallcaps(body))
#let centred(body) = align(center, {
  set par(justify: false, first-line-indent: 0pt)
  body
})
#let rule(length) = line(length: length, stroke: 0.4pt + dim-ink)

#let signed(name) = text(size: 7pt, style: "normal", fill: luma(105), spaced(one-line(name)))

// A signature stands in the margin, by the last line. One that is too wide for that follows it.
#let signature(name, in-margin, may-use-margin: true) = if name != "" {
  context if may-use-margin and measure(signed(name)).width <= widest-signature {
    in-margin(box(width: widest-signature, align(left, signed(name))))
  } else {
    [ #box(signed("— " + name))]
  }
}
#let beside-the-line(name) = h(1fr) + sym.wj + box(place(bottom, dx: signature-gap, name))
#let beside-the-block(name) = place(bottom + right, dx: signature-gap + widest-signature, name)

#let passage(it) = {
  let is-right-to-left = it.text.contains(regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]"))
  set text(dir: if is-right-to-left { rtl } else { ltr })
  let paragraphs = it.text.split(regex("\\n\\s*\\n")).map(worded)
  paragraphs.last() += signature(it.signature, beside-the-line, may-use-margin: not is-right-to-left)
  for paragraph in paragraphs { par(paragraph) }
}

#let labelled(it, colour) = {
  if it.label != "" { spaced(one-line(it.label), fill: colour) + " " }
  one-line(it.text) + signature(it.signature, beside-the-line)
}

#let paragraph(it, sticky: false) = if it.kind == "heading" {
  heading(level: 2, one-line(it.text))
} else if it.kind == "passage" {
  passage(it)
} else if it.kind == "aim" {
  block(width: 100%, spacing: 1.1em, par(first-line-indent: 0pt, labelled(it, red-ink)))
} else if it.kind == "entry" {
  set par(first-line-indent: 0pt, hanging-indent: indent, justify: false)
  block(width: 100%, spacing: 0.8em, par(labelled(it, black)))
} else {
  set text(size: 0.94em, style: "italic", fill: if it.kind == "betrayal" { red-ink } else { dim-ink })
  block(width: 100%, spacing: 1.2em, sticky: sticky, {
    pad(x: indent, centred(par(one-line(it.text))))
    centred(signature(it.signature, beside-the-block))
  })
}

// A note under a heading stays with what it leads into.
#let paragraphs(blocks) = for (at, it) in blocks.enumerate() {
  let follows-heading = at > 0 and blocks.at(at - 1).kind == "heading"
  let leads-on = at + 1 < blocks.len() and blocks.at(at + 1).kind != "heading"
  paragraph(it, sticky: follows-heading and leads-on)
}

// A chapter is on a new page only if too little of this one is left for its opening.
#let chapter-heading(chapter) = block(width: 100%, above: 4.2em, below: 1.5em, sticky: true, breakable: false, centred({
  [#metadata(chapter.title) <chapter>]
  if chapter.number != "" { block(below: 1em, spaced(chapter.number, size: 9pt, fill: red-ink)) }
  heading(one-line(chapter.title))
  if chapter.dateline != "" { block(above: 1em, emph(one-line(chapter.dateline))) }
  block(above: 1.1em, rule(12mm))
}))

// Numbers that count something stand upright, and on the same line as the word before them.
#let with-figures(body) = {
  set text(number-type: "lining")
  show regex(" \\d+[,.]"): it => sym.space.nobreak + it.text.trim()
  body
}

#let folded(chapter) = {
  show: with-figures
  set text(size: 8.5pt)
  if chapter.blocks != () {
    block(width: 100%, above: 2em, sticky: true, centred(spaced(chapter.folded_title, fill: dim-ink)))
  }
  chapter.folded.map(paragraph).join()
}

#let running-head() = context {
  let begun = query(<chapter>).filter(it => it.location().page() < here().page())
  let opens-the-page = query(<chapter>).map(it => it.location().position()).any(it => {
    it.page == here().page() and it.y < top-margin + 1mm
  })
  if begun != () and not opens-the-page {
    let title = begun.last().value
    let is-shown = calc.odd(here().page()) and title.clusters().len() <= longest-running-head
    centred(spaced(if is-shown { one-line(title) } else { book.title }, size: 8pt, fill: dim-ink))
  }
}

#let title-page() = page(header: none, footer: none, margin: 18mm, centred({
  v(1fr)
  block(text(size: 34pt, number-type: "lining", book.title))
  block(above: 1.6em, text(size: 12pt, emph(book.subtitle)))
  block(spacing: 12mm, image("chart.svg", width: 88mm, alt: "A chart of the Strait of Dover"))
  for name in book.organizations { block(spacing: 0.9em, spaced(one-line(name), size: 11pt)) }
  v(1.3fr)
  par(emph(one-line(book.byline)))
}))

#let contents() = page(header: none, footer: none, context {
  v(12mm)
  block(width: 100%, below: 2.4em, centred(spaced("Contents", size: 12pt)))
  set par(justify: false, first-line-indent: 0pt)
  let rows = book.chapters.zip(query(<chapter>)).map(((chapter, mark)) => (
    spaced(chapter.number, size: 9pt, fill: red-ink),
    link(mark.location(), one-line(chapter.title)),
    link(mark.location(), str(mark.location().page())),
  ))
  grid(columns: (auto, 1fr, auto), gutter: 1em, align: (left, left, right + bottom), ..rows.flatten())
})

#set document(title: book.title + ": a chronicle")
#set page(
  paper: "a5",
  margin: (left: 19mm, right: 25mm, top: top-margin, bottom: 23mm),
  header: running-head(),
  footer: context centred(text(size: 9pt, counter(page).display())),
)
#set text(font: json(bytes(sys.inputs.fonts)), size: 10.5pt, lang: "en", number-type: "old-style")
#set text(costs: (hyphenation: 300%))
#set par(justify: true, leading: 0.62em, spacing: 0.62em, first-line-indent: indent)
#show heading: set text(weight: "regular", hyphenate: false)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 1): set block(spacing: 0pt)
#show heading.where(level: 2): it => block(width: 100%, above: 1.9em, below: 0.9em, sticky: true, {
  centred(spaced(it.body, size: 11pt, fill: red-ink))
})

#title-page()
#if book.chapters.len() >= fewest-chapters-to-list { contents() }

#for chapter in book.chapters {
  chapter-heading(chapter)
  paragraphs(chapter.blocks)
  if chapter.folded != () { folded(chapter) }
}

#block(width: 100%, above: 3.5em, breakable: false, {
  centred(spaced("The end", size: 11pt))
  with-figures(book.closing.map(paragraph).join())
})

#if missing != () {
  set text(size: 8pt, fill: dim-ink, number-type: "lining")
  block(width: 100%, above: 3em, centred(par[
    Some characters are in none of the fonts that this copy was made with. Each is printed as its
    Unicode number, such as #missing.first(). The chronicle's web page has them as they were typed.
  ]))
}
