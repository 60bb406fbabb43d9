// A floor on a sheet. It takes the fullest wording and the largest type that leave room for the map.

#import "common.typ": *
#show: basics

#set page(paper: paper, margin: 10mm)
#set par(leading: 0.42em, spacing: 0.62em)

#let gutter = 4mm
// Which of each room's wordings, the size of type, and whether there are stat blocks.
#let settings = (
  (0, 9pt, true), (0, 8.2pt, true), (0, 7.5pt, true), (1, 8pt, true), (1, 7.5pt, true), (1, 7pt, true),
  (2, 7pt, true), (2, 6.5pt, true), (3, 7pt, true), (3, 6.5pt, true), (3, 6.5pt, false),
)

#let key(sheet, (wording, size, stats)) = {
  set text(size: size, hyphenate: true)
  for paragraph in sheet.story { par(runs(paragraph)) }
  line(length: 100%, stroke: 0.6pt + accent)
  for room in sheet.rooms {
    par(text(weight: "bold", fill: accent, room.id + ". " + room.name + ". ") + runs(room.wordings.at(wording)))
  }
  if stats and sheet.stats.len() > 0 {
    block(width: 100%, fill: slate, stroke: (y: hairline), inset: 0.4em, for row in sheet.stats { par(text(size: 0.95em, row)) })
  }
}

#for sheet in data.sheets {
  let head = block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: 1.2pt + accent), {
    show heading: it => text(size: 19pt, weight: "semibold", fill: accent, it.body)
    grid(
      columns: (1fr, 36%),
      align: (bottom, bottom + right),
      heading(clipped(sheet.title, 100)),
      text(size: 8pt, style: "italic", data.subtitle + ". North is up, and a square is 10 ft."),
    )
  })
  let foot = if data.notice != "" and data.notice.len() < 700 { small-print(data.notice) }
  pagebreak(weak: true)
  layout(space => {
    let left = space.height - measure(head, width: space.width).height - measure(foot, width: space.width).height - 8mm
    // Columns break between lines, and never at one left alone, so each may end a little short.
    let tall(setting) = measure(key(sheet, setting), width: (space.width - 2 * gutter) / 3).height / 3 + 3.2 * setting.at(1)
    let natural = space.width * sheet.map.height / sheet.map.width
    let least = calc.min(natural, left * 0.36)
    let setting = if sheet.rooms.len() <= 120 { settings.find(setting => tall(setting) <= left - least) }
    set block(spacing: 2.5mm)
    head
    if setting == none {
      drawing(sheet.map, width: 100%, height: left, fit: "contain")
      columns(3, gutter: gutter, key(sheet, (2, 7.5pt, true)))
    } else {
      let height = tall(setting)
      drawing(sheet.map, width: 100%, height: left - height, fit: "contain")
      block(height: height, columns(3, gutter: gutter, key(sheet, setting)))
    }
    foot
  })
}
