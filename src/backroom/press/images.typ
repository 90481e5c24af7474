// A page for each face, at one point to the pixel.
#import "press.typ": *
#import "components.typ": draw, edge
#show: kit-document

#for it in json("images.json") {
  let width = it.size.at(0) * 1mm
  let zoom = it.pixels_per_mm * (1pt / 1mm) * 100%
  let (across, down) = it.pixels.map(side => side * 1pt)
  if it.kind == "sheet" {
    let margin = (across - width * zoom) / 2
    page(width: across, height: auto, margin: margin, fill: white, scale(zoom, reflow: true, block(width: width, draw(it.face))))
  } else {
    let ground = if data.low_ink { white } else if it.kind == "card" { card-border } else { edge(it.face) }
    let face = scale(zoom, reflow: true, sized(it.size, draw(it.face)))
    page(width: across, height: down, margin: 0pt, fill: ground, place(center + horizon, face))
  }
}
