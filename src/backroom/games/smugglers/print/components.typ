// Draws the faces that components.py describes. The figures and the docks come ready, as SVG.
#import "press.typ": *

#let art = json("art.json")
#let colour(name) = rgb(art.colours.at(name))
#let paper = rgb("#f3ead3")
#let lamp = rgb("#f0c050")
#let drawn(markup, ..size) = image(bytes(markup), format: "svg", ..size)

// The docks

#let middle(building) = (0, 1).map(axis => building.corners.map(it => it.at(axis)).sum() / building.corners.len())

// The whole table, with `inch` on paper for each inch of it. `nameplate` letters a building.
#let table-top(face, inch, nameplate) = box(width: face.width * inch, height: face.depth * inch, {
  place(drawn(if data.low_ink { face.in_outline } else { face.in_colour }, width: face.width * inch))
  set text(fill: if data.low_ink { ink } else { rgb("#fff8e6") })
  place(dx: 0.5 * inch, dy: 0.5 * inch, text(size: 0.75 * inch, emph(face.name)))
  for (number, building) in face.buildings.enumerate() {
    let (across, down) = (0, 1).map(axis => building.corners.map(it => it.at(axis)))
    let (left, right) = (calc.min(..across), calc.max(..across))
    // The middle of a building with a yard in it may not be under its roof.
    let level = if building.corners.len() > 4 { calc.min(..down) + 1.4 } else { middle(building).at(1) }
    place(dx: left * inch, dy: (level - 1) * inch, box(width: (right - left) * inch, height: 2 * inch, {
      align(center + horizon, nameplate(number + 1, building.name, (right - left) * inch))
    }))
  }
})

#let docks(face) = table-top(face, 1in, (number, name, room) => context {
  let plate = text(size: 0.55in, emph(name))
  if measure(plate).width < room { plate }
})

#let plan(face) = {
  let in-words((x, y)) = str(calc.round(x, digits: 1)) + ", " + str(calc.round(y, digits: 1))
  text(size: 20pt, strong("Plan of " + breakable(face.name, longest: 40)))
  par[The table is #face.width by #face.depth inches. Places are in inches from the left edge, and then from the far edge of the river.]
  align(center, table-top(face, calc.min(175mm / face.width, 135mm / face.depth), (number, name, room) => text(size: 9pt, strong(str(number)))))
  set text(size: 8.5pt)
  par(face.markers.enumerate().map(((number, it)) => [*Marker #(number + 1):* #in-words(it).]).join(" "))
  grid(columns: (1fr, 1fr), gutter: 1.8mm, ..face.buildings.enumerate().map(((number, it)) => {
    [*#(number + 1).* #breakable(capitalised(if it.name == "" { it.kind } else { it.name }), longest: 40): #it.corners.map(in-words).join("; ").]
  }))
}

// Bases and markers

#let base(face) = {
  let own = colour(face.colour)
  let ground = if face.colour == "watch" { rgb("#c3c6cb") } else { paper }
  let plate = box(fill: wash(own), stroke: 0.5pt + own, radius: 1mm, inset: (x: 1.4mm, y: 0.9mm), text(size: 10pt, fill: on-wash(own), strong(face.tag)))
  disc(own, fill: ground, rim: 1.2mm, layout(room => stack(
    spacing: 0.6mm,
    ..if face.name != "" { (box(width: 60%, height: 3.4mm, text(fill: ink, fitted(face.name, "", breakable(face.name), largest: 7.5pt, may-be-cut: true))),) },
    drawn(face.figure, height: room.height * if face.name == "" { 60% } else { 48% }),
    plate,
  )))
}

#let words(face) = {
  let parts = face.words.split(" ")
  let size = if face.words.len() == 1 { 20pt } else if parts.any(it => it.len() > 8) { 7pt } else { 8.5pt }
  disc(colour(face.colour), text(size: size, par(leading: 0.3em, strong(parts.join("\n")))))
}

#let patrol(face) = disc(colour(face.colour), {
  place(center + horizon, rotate(45deg, square(size: 9.4mm, fill: wash(paper), stroke: 0.5pt + ink)))
  place(center + horizon, text(size: 16pt, fill: ink, strong(str(face.number))))
})

#let combat(face) = disc(colour(face.colour), svg("-9 -9 18 18", width: 10mm, {
  shape("M-6-6L6 6M6-6L-6 6M-7 3l4 4M7 3l-4 4", stroke: if data.low_ink { ink } else { lamp }, weight: 1.6)
}))

#let stone(face) = {
  let own = colour(face.colour)
  let body = par(leading: 0.35em, text(size: 11pt, strong(face.name)) + "\n" + text(size: 7.5pt, if face.succeeds { "success" } else { "fails" }))
  if face.succeeds { disc(own, body) } else { disc(own, fill: white, rim: 0.8mm, text(fill: own, body)) }
}

#let draw(face) = (
  docks: docks, plan: plan, base: base, words: words, patrol: patrol, combat: combat, stone: stone,
  coracle: face => disc(colour(face.colour), drawn(face.figure, width: 92%)),
  contraband: face => disc(colour(face.colour), drawn(face.figure, width: 70%)),
).at(face.draw)(face)

// The colour that runs on past a token's or a board's edge.
#let edge(face) = colour(face.at("colour", default: "watch"))
