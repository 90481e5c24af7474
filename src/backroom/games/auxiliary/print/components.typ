// Draws the faces that components.py describes. A card is laid out as web/cards.css lays it out.
#import "press.typ": *

#let art = json("art.json")
#let colour(name) = rgb(art.colours.at(name))
#let paper = rgb("#f3ead3")
#let outline = rgb("#8c7c55")
#let lamp = rgb("#f0c050")
#let spot-width = 20mm

#let icon(name, size: 1.1em, paint: ink, fill: none, weight: 1.9) = box(baseline: 18%, svg(
  "0 0 24 24", width: size,
  shape(art.icons.at(name, default: art.icons.item), fill: fill, stroke: paint, weight: weight),
))

#let skyline(name, ..size) = {
  let parts = art.skylines.at(name)
  let dark = colour("silhouette")
  let shapes = if data.low_ink {
    (parts.dark, parts.at("lines", default: ""), parts.windows).map(it => shape(it, stroke: dark, weight: 0.5))
  } else {
    (
      shape(parts.at("beam", default: ""), fill: rgb("#fff4cf24")),
      shape(parts.dark, fill: dark),
      shape(parts.at("lines", default: ""), stroke: dark, weight: 1.5),
      shape(parts.windows, fill: colour("windows")),
    )
  }
  svg("0 0 200 70", ..size, shapes.join())
}

#let cell(faction, is-wounded, ..size) = {
  let own = colour("faction-" + str(faction))
  let emblem = art.icons.at(art.emblems.at(faction))
  let disc = "M1 20a19 19 0 1 0 38 0a19 19 0 1 0 -38 0"
  svg("0 0 40 40", ..size, if is-wounded {
    shape(disc, fill: wash(rgb("#fbf7ec")), stroke: own, weight: 1)
    shape("M20 3.5a16.5 16.5 0 0 0 0 33", stroke: own, weight: 6, cap: "butt")
    shape(emblem, stroke: own, weight: 2.4, transform: "translate(11 10) scale(.83)")
  } else {
    shape(disc, fill: wash(own), stroke: own, weight: 2)
    shape(emblem, stroke: on-wash(own), weight: 2.4, transform: "translate(8 8)")
  })
}

// Cards

#let laid-out(face, band, emblem, sort, body, drawing, ground: colour("card-face"), flavour: "") = {
  let (name, words) = (face.name, face.at("text", default: ""))
  let has-picture = face.at("image", default: "") in data.pictures
  card-frame(band, wash(ground), layout(room => {
    let (margin, band-height) = (2.2mm, 7.5mm)
    let width = room.width - 2 * margin
    let fit(words, body, height, largest) = pad(x: margin, y: 1.8mm, fitted-in(name, words, body, width, height, largest))
    let title = fit(breakable(name), strong(own-words(name, leading: 0.3em)), 13mm, 15pt)
    let foot = if flavour != "" {
      fit(breakable(flavour, longest: 22), text(fill: dim-ink, emph(own-words(flavour, longest: 22, leading: 0.4em))), 20mm, 10pt)
    }
    let taken = band-height + measure([#title], width: room.width).height + measure([#foot], width: room.width).height
    let least-art = if has-picture { 26mm } else { 10mm }
    grid(
      columns: 100%, rows: (band-height, auto, auto, 1fr, auto),
      block(width: 100%, height: 100%, inset: (x: margin), fill: wash(band), stroke: (bottom: 0.7pt + band), align(horizon, grid(
        columns: (auto, 1fr), column-gutter: 1.2mm,
        icon(emblem, size: 4.4mm, paint: on-wash(band)),
        fitted-in(name, breakable(sort), text(fill: on-wash(band), strong(breakable(sort))), width - 6mm, band-height - 1mm, 10.5pt),
      ))),
      title,
      fit(breakable(words, longest: 22), body, room.height - taken - least-art, 12.5pt),
      block(width: 100%, height: 100%, clip: true, if has-picture { picture(face.image) } else { drawing }),
      [#foot],
    )
  }))
}

#let emblazoned(emblem) = layout(room => block(width: 100%, height: room.height, {
  place(center + horizon, emblem(calc.min(0.8 * room.height, 34mm)))
}))

#let mission-body(face) = {
  let amount(name) = face.at(name, default: 0)
  let row(emblem, words) = [#icon(emblem) #words]
  let enemies = str(amount("strength")) + if amount("strength") == 1 { " enemy" } else { " enemies" }
  stack(
    spacing: 0.25em,
    row("enemy", enemies),
    ..face.at("needs", default: ()).map(kind => row(kind, "needs " + breakable(kind))),
    text(size: 1.25em, strong[#icon("influence", fill: wash(lamp)) #amount("influence") #h(0.5em) #icon("steps") #amount("steps")]),
  )
}

#let card(face) = {
  let role = face.role
  let of-its-type = "enemy " + face.at("enemy_type", default: "")
  let (emblem, sort) = if "location" in face { (face.picture, face.location) }
    else if role == "item" and "kind" in face { (face.kind, face.kind) }
    else if role == "enemy" { (if of-its-type in art.icons { of-its-type } else { role }, face.at("enemy_type", default: role)) }
    else { (if role == "tactic" { "training" } else { role }, role) }
  let band = colour(if "colour" in face { "location-" + str(face.colour) } else {
    (item: "procurement", mission: "intelligence", tactic: "training").at(role, default: role)
  })
  let more = if "more_text" in face { block(above: 0.6em, text(size: 0.85em, own-words(face.more_text, longest: 22))) }
  let body = if role == "mission" { mission-body(face) + more }
    else if role == "enemy" { [roll below #text(size: 2.4em, strong(str(face.at("number", default: 0))))] + more }
    else { own-words(face.at("text", default: ""), longest: 22) }
  let drawing = if "picture" in face {
    let sky = if not data.low_ink { gradient.linear(colour("card-face"), colour("dusk"), dir: ttb) }
    block(width: 100%, height: 100%, fill: sky, layout(room => block(width: 100%, height: room.height, {
      place(bottom + center, skyline(face.picture, width: calc.min(room.width, room.height * 200 / 70)))
    })))
  } else {
    emblazoned(size => icon(emblem, size: size, paint: band.lighten(60%), weight: 1.2))
  }
  let ground = colour(if role == "enemy" { "enemy-face" } else { "card-face" })
  laid-out(face, band, emblem, capitalised(sort), body, drawing, ground: ground, flavour: face.at("flavour", default: ""))
}

#let faction(face) = laid-out(
  face, colour("faction-" + str(face.colour)), art.emblems.at(face.colour), "Faction", own-words(face.text, longest: 22),
  emblazoned(size => cell(face.colour, false, width: size)),
  flavour: face.start,
)

#let back(face) = {
  let is-faction = face.deck == "faction"
  let band = colour(if is-faction { "haze" } else { face.deck })
  card-frame(band, wash(band), {
    if not data.low_ink {
      let stripes = range(-26, 18).map(n => "M" + str(n * 4).replace("−", "-") + " 0l90 90").join()
      place(svg("0 0 57 82", width: 100%, shape(stripes, stroke: rgb("#ffffff14"), weight: 1.3)))
    }
    set text(fill: on-wash(band))
    align(center + horizon, pad(x: 3mm, stack(
      spacing: 5mm,
      icon(if is-faction { "crown" } else { face.deck }, size: 30mm, paint: on-wash(band), weight: 1.5),
      text(size: 15pt, strong(upper(face.deck))),
      box(height: 12mm, fitted(data.title, breakable(data.title), emph(own-words(data.title)))),
    )))
  })
}

// Tokens

#let marker(face) = {
  let own = colour(face.colour)
  disc(own, stack(spacing: 0.8mm, icon(face.icon, size: 7.5mm, paint: on-wash(own)), text(size: 10pt, strong(face.words))))
}

// It is pale, so that it is not taken for a cell.
#let reconnaissance(face) = {
  let own = colour(face.colour)
  disc(own, fill: paper, rim: 1.4mm, stack(
    spacing: 0.8mm,
    icon(face.icon, size: 6.5mm, paint: own),
    text(size: 10pt, fill: own, [#icon("marker", paint: own) #strong(face.words)]),
  ))
}

// Boards

#let spots(count, paint, fill, is-numbered: false) = {
  set par(leading: 2mm)
  range(count).map(place => box(
    width: spot-width, height: spot-width, radius: 50%, fill: wash(fill), stroke: (paint: paint, thickness: 1.2pt, dash: "dashed"),
    align(center + horizon, if is-numbered { text(size: 18pt, fill: dim-ink, strong(str(place + 1))) }),
  )).join(" ")
}

#let area-title(emblem, words, paint) = text(size: 14pt, fill: paint, [#icon(emblem, paint: paint) #strong(words)])

#let board(ground, paint, title, words, ..rest) = block(
  width: 100%, height: 100%, inset: 4mm, fill: wash(ground), stroke: if data.low_ink { 0.5pt },
  grid(columns: 100%, rows: (18mm, 1fr), pad(top: 1.5mm, text(fill: paint, stack(spacing: 3mm, text(size: 20pt, strong(title)), words))), ..rest),
)

#let operations(face) = {
  let area(emblem, title, words, body, fill: paper) = block(
    width: 100%, height: 100%, inset: 2.4mm, radius: 2mm, fill: wash(fill), stroke: 0.7pt + outline,
    grid(rows: (7mm, auto, 1fr), area-title(emblem, title, ink), text(fill: dim-ink, words), align(horizon, body)),
  )
  let drawn = face.areas.map(it => {
    let own = spots(it.spots, outline, rgb("#0000000d"), is-numbered: it.id == "propaganda")
    area(it.id, capitalised(it.id), it.text, own)
  })
  board(colour("buff"), ink, "Operations", "The areas act in this order, from left to right and from top to bottom.", grid(
    columns: (1fr, 1fr), rows: (1fr, 1fr, 1.3fr, 1.1fr), gutter: 3mm,
    ..drawn.slice(0, -1),
    grid.cell(colspan: 2, drawn.last()),
    grid.cell(colspan: 2, area("sleeper", "Sleeper area", "New and wounded cells wait here, pale face up, until Recruitment wakes them.", none, fill: rgb("#ddcfa9"))),
  ))
}

#let locations(face) = {
  let area((place, it)) = {
    let own = colour("location-" + str(it.colour))
    let paint = on-wash(own)
    let sky = if not data.low_ink { gradient.linear((own, 0%), (own, 25%), (colour("haze"), 100%), dir: ttb) }
    block(width: 100%, height: 100%, radius: 2mm, clip: true, fill: sky, stroke: 0.7pt + if data.low_ink { own } else { colour("haze") }, layout(room => {
      std.place(bottom + right, skyline(it.picture, width: calc.min(82mm, room.height * 1.7)))
      let title = str(place + 1) + ". " + breakable(it.name, longest: 30)
      pad(2mm, grid(
        columns: (4 * spot-width + 5mm, 1fr), rows: (8mm, 1fr), column-gutter: 2mm,
        grid(columns: (7mm, 1fr), rows: 7mm, align: horizon, icon(it.picture, size: 5.5mm, paint: paint), fitted(it.name, title, largest: 14pt, text(fill: paint, strong(title)))),
        grid.cell(rowspan: 2, box(height: 50%, fitted(it.name, breakable(it.text, longest: 22), text(fill: paint, own-words(it.text, longest: 22, leading: 0.4em))))),
        align(horizon, spots(it.spots, if data.low_ink { own } else { rgb("#9db0be") }, rgb("#0b141ca6"))),
      ))
    }))
  }
  let night = colour("night")
  board(night, on-wash(night), "Special operations", face.text, grid(
    columns: 100%, rows: (1fr,) * face.locations.len(), gutter: 3mm, ..face.locations.enumerate().map(area),
  ))
}

#let track(face) = {
  let red = rgb("#e5392d")
  let space(number) = block(width: 100%, height: 21mm, fill: wash(if number == 0 { lamp } else { paper }), stroke: 0.5pt + outline, {
    if number in face.red_lines {
      place(dx: -1mm, dy: -1.2mm, rect(width: 2mm, height: 23.4mm, fill: red))
      place(dx: 2mm, dy: 1mm, icon("crackdown", size: 4mm, paint: red))
    }
    align(center + horizon, text(size: 18pt, strong(str(number))))
  })
  let words = [For #face.players players. Crossing a red line brings a crackdown. At 0 the city rises.]
  let night = colour("night")
  board(night, on-wash(night), face.name, words, grid(columns: (1fr,) * face.columns, row-gutter: 3mm, ..face.spaces.map(space)))
}

#let scores(face) = {
  text(size: 20pt, strong("Scores"))
  let headed(emblem, words) = table.cell(colspan: face.players, fill: wash(paper), [#icon(emblem) #strong(words)])
  let blanks = ([],) * face.players
  table(
    columns: (1fr,) * face.players, rows: (auto, 12mm, auto, 135mm, auto, 22mm, auto, 22mm), stroke: 0.5pt + outline, inset: 2mm,
    headed("crown", "Faction"), ..blanks, headed("influence", "Influence"), ..blanks,
    headed("mission", "Missions completed"), ..blanks, headed("propaganda", "Influence from propaganda"), ..blanks,
  )
}

#let draw(face) = (
  card: card, faction: faction, back: back, marker: marker, reconnaissance: reconnaissance,
  operations: operations, locations: locations, track: track, scores: scores,
  cell: face => cell(face.colour, face.is_wounded, width: 100%),
).at(face.draw)(face)

// The colour that runs on past a token's or a board's edge.
#let edge(face) = {
  if face.draw == "cell" { if face.is_wounded { rgb("#fbf7ec") } else { colour("faction-" + str(face.colour)) } }
  else if face.draw in ("marker", "reconnaissance") { colour(face.colour) }
  else { colour(if face.draw == "operations" { "buff" } else { "night" }) }
}
