// Each room, at an inch to the square, cut into sheets with marks to trim and join them by.

#import "common.typ": *
#show: basics

#set text(size: 8pt, fill: soft)

#let name((column, row)) = numbering("A", column + 1) + str(row + 1)

#for room in data.rooms {
  let (wide, tall) = room.sheet.map(side => side * 1in)
  for (column, row) in room.sheets {
    page(paper: paper, flipped: room.landscape, margin: 0pt, place(center + horizon, block(width: wide, height: tall, {
      set align(top + left)
      block(width: wide, height: tall, clip: true, place(
        dx: -room.left * 1in - column * wide,
        dy: -room.top * 1in - row * tall,
        box(width: room.width * 1in, height: room.height * 1in, drawing(room.map, width: 100%, height: 100%)),
      ))
      for (x, y) in ((0, 0), (0, 1), (1, 0), (1, 1)) {
        let corner = (dx: x * wide, dy: y * tall)
        place(top + left, ..corner, line(start: ((2 * x - 1) * 3pt, 0pt), end: ((2 * x - 1) * 16pt, 0pt), stroke: 0.5pt))
        place(top + left, ..corner, line(start: (0pt, (2 * y - 1) * 3pt), end: (0pt, (2 * y - 1) * 16pt), stroke: 0.5pt))
      }
      for (across, down, side, turn) in ((0, -1, top + center, 0deg), (0, 1, bottom + center, 0deg), (-1, 0, left + horizon, -90deg), (1, 0, right + horizon, 90deg)) {
        let next = (column + across, row + down)
        if next in room.sheets {
          // Half a diamond on each sheet makes a whole one when the two are true.
          place(top + left, dx: (1 + across) * wide / 2 - 5pt, dy: (1 + down) * tall / 2 - 5pt, diamond(10pt, stroke: 0.8pt + accent))
          place(side, dx: across * 15pt, dy: down * 15pt, rotate(turn, reflow: true, [Join to *#name(next)*]))
        }
      }
      place(top + left, dx: 5pt, dy: -10pt, box(width: wide / 2 - 32pt, height: 9pt, clip: true)[*#name((column, row))* #h(4pt) #clipped(room.name, 60)])
      place(bottom + right, dx: -5pt, dy: 10pt)[Print at 100%: 1 inch is 5 ft]
    })))
  }
}
