// The Auxiliary Units' kit: cards, cells, markers, the board and the rules.
#import "press.typ": *
#show: kit-document

#let card-size = (63mm, 88mm)
#let token-square = 22mm
#let token-width = 19mm
#let colours = (
  procurement: rgb("#7a4a12"), intelligence: rgb("#1f4e79"), training: rgb("#2f6134"),
  enemy: rgb("#3d3d3d"), crackdown: rgb("#8f211a"),
)
#let faction-colours = (
  "#c0392f", "#2a69b0", "#23794a", "#84479e", "#a8570a", "#13737a", "#b03572", "#3a3a3a",
).map(rgb)

#let card-frame(colour, fill, body) = pad(3mm, box(
  width: 100%, height: 100%, radius: 2mm, stroke: 0.7pt + colour, fill: fill, body,
))

#let colour-of(card) = if "colour" in card { faction-colours.at(card.colour) } else { colours.at(card.deck) }

#let figure-box((label, value), size) = align(center, stack(
  spacing: 1.6mm, text(size: size, weight: "bold", str(value)), text(size: 8pt, label),
))

#let face(card) = {
  let colour = colour-of(card)
  let kind = upper(card.role) + if card.subject != "" { " · " + breakable(card.subject) }
  let figures = card.figures.map(it => figure-box(it, if card.figures.len() > 1 { 19pt } else { 46pt }))
  card-frame(colour, none, grid(
    columns: 100%,
    rows: (8mm, 16mm, auto, 1fr),
    box(width: 100%, height: 100%, inset: (x: 2.5mm), radius: (top: 2mm), fill: wash(colour),
      stroke: (bottom: 0.7pt + colour),
      align(horizon, fitted(card.name, kind, largest: 8.5pt, text(fill: on-wash(colour), weight: "bold", kind)))),
    pad(x: 2.5mm, y: 1mm, align(center + horizon, fitted(card.name, breakable(card.name), largest: 14pt,
      par(leading: 0.4em, strong(breakable(card.name)))))),
    if figures.len() > 0 { pad(y: 2mm, grid(columns: (1fr,) * figures.len(), ..figures)) },
    pad(2.5mm, align(center + horizon, fitted(card.name, breakable(card.text + " " + card.flavour, longest: 22), largest: 11.5pt, {
      par(leading: 0.5em, breakable(card.text, longest: 22))
      if card.flavour != "" { par(leading: 0.45em, text(size: 0.85em, emph(breakable(card.flavour, longest: 22)))) }
    }))),
  ))
}

#let back(card) = {
  let colour = colour-of(card)
  card-frame(colour, wash(colour), align(center + horizon, text(fill: on-wash(colour), {
    text(size: 17pt, weight: "bold", upper(card.deck))
    linebreak()
    text(size: 9pt, data.title)
  })))
}

#let faction-card(it) = (
  name: it.name, deck: "faction", role: "faction", subject: "", colour: it.colour, figures: (),
  text: it.text, flavour: it.start,
)
#let cards = kit.cards.map(card => (card,) * card.copies).flatten()
#if kit.has_faction_cards { cards += kit.factions.map(faction-card) }
#pieces("Cards", cards.map(face), ..card-size, backs: cards.map(back))

// A long name takes smaller type, and breaks where it must.
#let on-token(name) = {
  let parts = name.split(" ")
  if parts.len() <= 2 and parts.all(it => it.clusters().len() <= 10) { name.replace(" ", "\n") } else {
    box(width: token-width - 4mm, text(size: 6pt, par(leading: 0.3em, breakable(name, longest: 12))))
  }
}
#let cell(faction, is-wounded) = token(
  token-width, faction-colours.at(faction.colour), filled: not is-wounded,
  on-token(faction.name) + if is-wounded { strong("\nwounded") },
)
#let cells(is-wounded) = kit.factions.map(it => (cell(it, is-wounded),) * it.cells).flatten()
#let markers = (
  ..kit.locations.map(place => {
    let words = strong("−" + str(options.recon_value) + "\n") + on-token(place)
    (token(token-width, luma(40), words, filled: false),) * kit.markers_per_location
  }).flatten(),
  token(token-width, luma(40), strong("Start\nplayer"), size: 9pt),
  token(token-width, colours.crackdown, strong("Track"), size: 9pt),
)
#pieces("Cells and markers", cells(false) + markers, token-square, token-square, backs: cells(true) + markers)

#let area(it) = block(width: 100%, inset: 3mm, radius: 2mm, stroke: 0.7pt, breakable: false,
  fill: wash(rgb("#f3ead3")), {
    text(size: 14pt, strong(it.title))
    par(it.text)
    if it.rule != "" { par(strong(breakable(it.rule, longest: 22))) }
    for spot in range(it.spots) {
      box(token(token-width + 2mm, rule-ink, filled: false, size: 16pt, if it.is_numbered { str(spot + 1) } else { "" }))
      " "
    }
  })

#leaf({
  heading("Operations")
  grid(columns: (1fr, 1fr), gutter: 4mm, ..kit.areas.slice(0, 4).map(area))
  area(kit.areas.at(4))
  block(width: 100%, height: 1fr, inset: 3mm, radius: 2mm, stroke: (thickness: 0.7pt, dash: "dashed"),
    text(size: 14pt, strong("Sleeper area")))
})

#leaf({
  heading("Special operations")
  grid(columns: (1fr, 1fr), gutter: 4mm, ..kit.areas.slice(5).map(area))
  heading("Destabilization track")
  par[For #data.players players. Start on #kit.track.length. Crossing a red line brings a crackdown.]
  let space(number) = grid.cell(
    stroke: (rest: 0.5pt, left: if number in kit.track.red_lines { 4pt + rgb("#c4160c") } else { 0.5pt }),
    align(center + horizon, text(size: 16pt, if number == 0 { strong("0") } else { str(number) })),
  )
  grid(columns: (22mm,) * 8, rows: 22mm, row-gutter: 1.5mm, ..range(kit.track.length, -1, step: -1).map(space))
})

#leaf({
  heading("Scores")
  let players = if kit.factions.len() == data.players { kit.factions.map(it => it.name) } else {
    ("Faction:",) * data.players
  }
  table(
    columns: (1fr,) * players.len(), rows: (auto, 150mm, auto, 25mm, auto, 25mm), stroke: 0.5pt,
    ..("influence", "missions completed", "influence from propaganda").map(what => (
      players.map(name => [#strong(name) \ #what]), players.map(name => []),
    )).flatten(),
  )
  par[You also need a pencil, a d#options.propaganda_spots and a d#options.mission_die.
    Print this kit at its actual size, on both sides, turning on the long edge.]
})

#rulebook()
