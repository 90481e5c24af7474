// Draws the faces that designer.py describes. A card is laid out as table/web/cards/face.css lays it out.
#import "press.typ": *

#let cream = rgb("#fffaec")
#let paper = rgb("#f3ead3")

#let emblem(face) = layout(room => block(width: 100%, height: room.height, {
  let mark = if face.corner != "" { face.corner } else { upper(face.name.clusters().first()) }
  let paint = rgb(face.colour).lighten(if face.is_plain { 0% } else { 65% })
  let size = calc.min(0.8 * room.height, 1.3 * room.width / calc.max(2, mark.clusters().len()))
  place(center + horizon, text(size: size, fill: paint, top-edge: "bounds", bottom-edge: "bounds", strong(mark)))
}))

#let card(face) = {
  let (name, band) = (face.name, rgb(face.colour))
  let has-picture = face.image in data.pictures
  card-frame(band, wash(cream), layout(room => {
    let (margin, band-height) = (2.2mm, 10mm)
    let width = room.width - 2 * margin
    let fit(words, body, height, largest) = pad(x: margin, y: 1.8mm, fitted-in(name, words, body, width, height, largest))
    let on-band(words, share, largest) = fitted-in(
      name, breakable(words), text(fill: on-wash(band), strong(breakable(words))), share * width, band-height - 1mm, largest,
    )
    let title = fit(breakable(name), strong(own-words(name, leading: 0.3em)), 13mm, 15pt)
    let facts = face.facts.map(((label, value)) => label + ": " + value).join("  ·  ", default: "")
    let foot = if facts != "" { fit(breakable(facts, longest: 22), text(fill: dim-ink, own-words(facts, longest: 22)), 20mm, 10.5pt) }
    let taken = band-height + measure([#title], width: room.width).height + measure([#foot], width: room.width).height
    let least-art = if has-picture { 26mm } else { 8mm }
    grid(
      columns: 100%, rows: (band-height, auto, auto, 1fr, auto),
      block(width: 100%, height: 100%, inset: (x: margin), fill: wash(band), stroke: (bottom: 0.7pt + band), align(horizon, grid(
        columns: (auto, 1fr), column-gutter: 1mm, align: (start + horizon, end + horizon),
        on-band(face.corner, 0.38, 20pt), on-band(face.sort, 0.58, 10.5pt),
      ))),
      title,
      fit(breakable(face.text, longest: 22), own-words(face.text, longest: 22), room.height - taken - least-art, 12.5pt),
      block(width: 100%, height: 100%, clip: true, if has-picture { picture(face.image) } else { emblem(face) }),
      [#foot],
    )
  }))
}

#let lettered-disc(face, words, largest) = disc(rgb(face.colour), block(width: 70%, height: 62%, align(
  center + horizon, fitted(face.name, breakable(words), par(leading: 0.3em, strong(breakable(words))), largest: largest),
)))

#let back(face) = {
  let own = rgb(face.colour)
  if face.is_token { return lettered-disc((name: face.title, colour: face.colour), face.title, 12pt) }
  card-frame(own, wash(own), block(width: 100%, height: 100%, inset: 3mm, block(
    width: 100%, height: 100%, inset: 3mm, radius: 1.5mm, stroke: 0.8pt + on-wash(own), align(center + horizon, {
      let title = breakable(if face.title == "Cards" { data.title } else { face.title })
      fitted(face.title, title, text(fill: on-wash(own), strong(title)), largest: 22pt, may-be-cut: true)
    }),
  )))
}

#let board(face) = block(width: 100%, height: 100%, fill: wash(paper), grid(
  columns: (face.space.at(0) * 1mm,) * face.columns,
  rows: (1fr, ..(face.space.at(1) * 1mm,) * calc.ceil(face.spaces.len() / face.columns)),
  inset: 1.5mm,
  grid.cell(colspan: face.columns, align: horizon, fitted(face.name, face.name, strong(face.name), largest: 18pt)),
  ..face.spaces.map(name => block(width: 100%, height: 100%, inset: 1.5mm, radius: 1.5mm, fill: wash(cream), stroke: 0.6pt + dim-ink, {
    fitted(face.name, breakable(name), strong(breakable(name)), largest: 13pt)
  })),
))

#let draw(face) = {
  if face.form == "back" { back(face) }
  else if face.form == "board" { board(face) }
  else if face.form == "counter" { lettered-disc(face, face.name, 10pt) }
  else if face.is_token { lettered-disc(face, (face.name + " " + face.corner).trim(), 13pt) }
  else { card(face) }
}

#let edge(face) = if face.form == "board" { paper } else { rgb(face.colour) }
