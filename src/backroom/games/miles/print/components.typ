// Draws the faces that components.py describes.
#import "press.typ": *

#let sea = rgb("#22384a")
#let wax = rgb("#a32a22")
#let debt-lines = 6
#let written(words) = text(fill: sea, breakable(words, longest: 28))
#let tick(is-ticked) = box(width: 4.5mm, height: 4.5mm, stroke: 0.6pt, baseline: 1mm, align(center + horizon, if is-ticked { written("×") }))
#let line-to-fill(label, words) = block(width: 100%, inset: (bottom: 1.6mm, top: 2mm), spacing: 1.5mm, stroke: (bottom: 0.4pt + rule-ink), {
  text(size: 8.5pt, smallcaps(label)) + h(2mm) + written(words)
})
#let banner(title) = block(width: 100%, height: 22mm, radius: 1.5mm, clip: true, fill: wash(sea), stroke: 0.7pt + sea, {
  if not data.low_ink { place(right, image("cover.svg", height: 100%)) }
  place(left + horizon, dx: 5mm, text(size: 22pt, fill: on-wash(sea), strong(title)))
})
#let padded(items, count, blank) = items + (blank,) * calc.max(0, count - items.len())
#let ruled(columns, headings, rows) = table(
  columns: columns, inset: (x: 4pt, y: 2.4mm), align: horizon,
  table.header(..headings.map(it => text(size: 8.5pt, smallcaps(it)))), ..rows.flatten(),
)

#let debts(title, who, entries) = {
  heading(level: 2, title)
  ruled((1fr, auto, 2fr), (who, "big", "why"), padded(entries, debt-lines, (who: "", is_big: false, reason: "")).map(it => {
    (written(it.who), tick(it.is_big), written(it.reason))
  }))
}

#let organization(sheet) = {
  banner("Organization")
  line-to-fill("name", sheet.name)
  heading(level: 2, "Victories")
  range(calc.max(sheet.end_condition, sheet.victories)).map(at => tick(at < sheet.victories)).join(" ")
  heading(level: 2, "Assets")
  ruled((1fr, auto, auto, auto), ("name", "Dover", "Calais", "tagged"), padded(sheet.assets, sheet.asset_count, (name: "", port: "", tagged: false)).map(it => {
    (written(it.name), tick(it.port in ("dover", "both")), tick(it.port in ("calais", "both")), tick(it.tagged))
  }))
  if sheet.has_debts {
    debts("We owe", "to", sheet.owes)
    debts("We are owed", "by", sheet.owed)
  }
}

#let character(sheet, it, is-leader) = block(width: 100%, inset: 2.5mm, fill: wash(rgb("#faf5e6")), stroke: 0.6pt + sea, radius: 1.5mm, breakable: false, spacing: 3mm, {
  let spread = sheet.spreads.at(if is-leader { 0 } else { 1 })
  strong(if is-leader { "Leader" } else { "Supporting character" }) + h(1fr) + text(size: 8.5pt, "Share out " + spread)
  set block(spacing: 1.5mm)
  grid(columns: (1fr, 1fr), column-gutter: 4mm, line-to-fill("name", it.name), line-to-fill(if is-leader { "alias" } else { "role" }, it.title))
  line-to-fill("two descriptors", it.descriptors.join(", ", default: ""))
  grid(columns: (1fr,) * sheet.attributes.len(), align: center, ..sheet.attributes.enumerate().map(((at, name)) => stack(
    spacing: 1.2mm,
    box(width: 11mm, height: 8mm, stroke: 0.6pt, align(horizon, text(size: 14pt, written(str(it.attributes.at(at, default: "")))))),
    text(size: 8.5pt, name),
  )))
  line-to-fill("statuses", it.statuses.join(", ", default: ""))
})

#let characters(sheet) = {
  banner("Characters")
  let blank = (name: "", title: "", descriptors: (), attributes: (), statuses: ())
  for (at, it) in padded(sheet.characters, sheet.character_count, blank).enumerate() { character(sheet, it, at == 0) }
}

#let point(face) = disc(wax, box(
  width: 80%, height: 80%, radius: 50%, stroke: 0.5pt + on-wash(wax),
  align(center + horizon, text(size: 8.5pt, par(leading: 0.3em, strong("Scene\nPoint")))),
))

#let draw(face) = (organization: organization, characters: characters, point: point).at(face.draw)(face)

// The colour that runs on past a token's edge.
#let edge(face) = wax
