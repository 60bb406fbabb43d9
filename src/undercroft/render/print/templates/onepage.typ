// A floor on a sheet. It takes the fullest wording and the largest type that leave room for the map.

#import "common.typ": *
#show: basics

#set page(paper: paper, margin: 10mm)
#set par(leading: 0.42em, spacing: 0.62em)

#let gutter = 4mm
// Which of each room's wordings, the size of type, and whether there are stat blocks.
#let settings = if paper == "a3" { ((0, 12pt, true), (0, 11pt, true), (0, 10pt, true)) } else { () } + (
  (0, 9pt, true), (0, 8.2pt, true), (0, 7.5pt, true), (1, 8pt, true), (1, 7.5pt, true), (1, 7pt, true),
  (2, 7pt, true), (2, 6.5pt, true), (3, 7pt, true), (3, 6.5pt, true), (3, 6.5pt, false),
)

#let story(paragraphs, size) = {
  set text(size: size, hyphenate: true)
  for paragraph in paragraphs { par(runs(paragraph)) }
}

#let key(sheet, (wording, size, stats), told) = {
  set text(size: size, hyphenate: true)
  if told < sheet.story.len() {
    story(sheet.story.slice(told), size)
    line(length: 100%, stroke: 0.6pt + accent)
  }
  for room in sheet.rooms {
    par(text(weight: "bold", fill: accent, room.id + ". " + room.name + ". ") + runs(room.wordings.at(wording)))
  }
  if stats and sheet.stats.len() > 0 {
    block(width: 100%, fill: blush, stroke: (y: hairline), inset: 0.4em, for row in sheet.stats { par(text(size: 0.95em, runs(row))) })
  }
}

#let long-notice = data.notice.len() > 700
#if long-notice { pdf.attach("licence.txt", bytes(data.notice), mime-type: "text/plain", description: "Licence") }

#for sheet in data.sheets {
  let head = block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: 1.2pt + accent), {
    show heading: it => text(size: if paper == "a5" { 14pt } else { 19pt }, weight: "semibold", fill: accent, it.body)
    grid(
      columns: (1fr, 36%),
      align: (bottom, bottom + right),
      heading(clipped(sheet.title, 100)),
      text(size: 8pt, style: "italic", data.subtitle + ". North is up, and a square is 10 ft."),
    )
  })
  let foot = if long-notice { small-print("The licence for these game statistics is attached to this PDF, and printed in the whole module.") } else if data.notice != "" { small-print(data.notice) }
  pagebreak(weak: true)
  layout(space => {
    set block(spacing: 2.5mm)
    let spare = space.height - measure(head, width: space.width).height - measure(foot, width: space.width).height - 8mm
    let column = (space.width - 2 * gutter) / 3
    let shape = sheet.map.height / sheet.map.width
    // Beside a map that is not wide, there is a column to spare for the start of the story.
    let opening(count, size) = story(sheet.story.slice(0, count), size)
    let fitting(count) = measure(opening(count, 7.5pt), width: column).height < spare * 0.4
    let told = if shape > 0.68 { range(calc.min(sheet.story.len(), 20) + 1).rev().find(fitting) } else { 0 }
    let beside = told > 0
    // Columns break between lines, and never at one left alone, so each may end a little short.
    let tall(setting) = measure(key(sheet, setting, told), width: column).height / 3 + 3.2 * setting.at(1)
    let least(setting) = calc.max(
      calc.min(space.width * shape, spare * if sheet.rooms.len() > 20 { 0.45 } else { 0.38 }),
      if beside { measure(opening(told, setting.at(1)), width: column).height + 6mm } else { 0pt },
    )
    let setting = if sheet.rooms.len() <= 120 { settings.find(setting => tall(setting) + least(setting) <= spare) }
    head
    if setting == none {
      drawing(sheet.map, width: 100%, height: spare, fit: "contain")
      colbreak()
      columns(3, gutter: gutter, key(sheet, (2, 7.5pt, true), 0))
    } else {
      let height = tall(setting)
      let map = drawing(sheet.map, width: 100%, height: spare - height, fit: "contain")
      if beside {
        let panel = block(width: column, fill: parchment, outset: 1.5mm, opening(told, setting.at(1)))
        grid(columns: (column, 1fr), column-gutter: gutter, pad(top: 2mm, panel), map)
      } else { map }
      block(height: height, columns(3, gutter: gutter, key(sheet, setting, told)))
    }
    foot
  })
}
