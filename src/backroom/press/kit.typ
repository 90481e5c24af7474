// A whole kit: the rulebook, the player aids, and the components.
#import "press.typ": *
#import "components.typ": draw
#show: kit-document

#let tile = (width: 7.2in, height: 9in)
#let room-round-a-token = 3mm
#let largest-board = (width: 186mm, height: 255mm)
#let size-of(it) = (width: it.size.at(0) * 1mm, height: it.size.at(1) * 1mm)
#let drawn(it, side) = sized(it.size, draw(it.at(side)))
#let of-kind(..kinds) = data.components.filter(it => it.kind in kinds.pos())

#if data.changes != none { book(prose(data.changes)) } else { rulebook() }
#if data.reference.children.len() > 0 { reference() }
#if data.appendix != none { book(prose(data.appendix)) }

#for title in of-kind("card", "token").map(it => it.page).dedup() {
  let own = of-kind("card", "token").filter(it => it.page == title)
  let room = if own.first().kind == "token" { room-round-a-token } else { 0mm }
  let (width, height) = (0, 1).map(axis => calc.max(..own.map(it => it.size.at(axis))) * 1mm + room)
  let sides(side) = own.map(it => {
    (if it.at(side) == none { [] } else { align(center + horizon, drawn(it, side)) },) * it.count
  }).flatten()
  pieces(title, sides("face"), width, height, backs: if own.any(it => it.back != none) { sides("back") })
}

#let in-tiles(board) = {
  let (width, height) = size-of(board)
  let (columns, rows) = (calc.ceil(width / tile.width - 0.001), calc.ceil(height / tile.height - 0.001))
  let places = range(rows).map(row => range(columns).map(column => (dx: column * tile.width, dy: row * tile.height))).flatten()
  let whole = drawn(board, "face")
  leaf({
    text(size: 20pt, strong(board.name))
    par[Cut out the #places.len() tiles that follow, and join them as they are shown here.]
    let share = calc.min(180mm / width, 220mm / height)
    box(width: width * share, height: height * share, clip: true, stroke: 0.5pt, {
      place(scale(share * 100%, origin: top + left, reflow: true, whole))
      for (number, at) in places.enumerate() {
        place(dx: at.dx * share, dy: at.dy * share, box(width: tile.width * share, height: tile.height * share, stroke: (thickness: 0.6pt, dash: "dashed"), {
          box(fill: white, inset: 1mm, stroke: 0.4pt, strong(str(number + 1)))
        }))
      }
    })
  })
  for (number, at) in places.enumerate() {
    let part = box(..tile, clip: true, place(dx: -at.dx, dy: -at.dy, whole))
    new-leaf()
    piece-page("Tile " + str(number + 1) + ". Print at actual size: it is 7.2 by 9 inches.", ((0, 0, part),), tile.width, tile.height, 1, 1)
  }
}

#for board in of-kind("board").map(it => (it,) * it.count).flatten() {
  let (width, height) = size-of(board)
  if width > largest-board.width or height > largest-board.height { in-tiles(board) } else {
    new-leaf()
    piece-page("Print at its actual size.", ((0, 0, drawn(board, "face")),), width, height, 1, 1)
  }
}

#for sheet in of-kind("sheet") {
  for _ in range(sheet.count) {
    new-leaf()
    page(footer: text(size: 8pt, fill: luma(90), data.version), draw(sheet.face))
  }
}
