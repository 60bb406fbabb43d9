// Character sheets, filled in and blank.

#import "common.typ": *

#let caption(words) = text(size: 7.5pt, fill: soft, words)
#let subhead(words) = text(weight: "semibold", fill: accent, words)

// A short last row spreads to fill the width.
#let figures(pairs, across, height: auto) = stack(..pairs.chunks(across).map(row => grid(
  columns: (1fr,) * row.len(),
  stroke: hairline,
  fill: parchment,
  inset: (x: 2pt, y: 4pt),
  align: center + bottom,
  ..row.map(((name, value)) => stack(spacing: 4pt, caption(name), block(height: height, strong(value)))),
)))

// In fives, to be counted at a glance.
#let boxes(count) = range(count).chunks(5).map(five => box(five.map(_ => box(width: 7pt, height: 7pt, baseline: 1pt, stroke: 0.5pt + ink)).join(h(1.5pt)))).join(h(3pt) + " ")

// As few rows as `most` to a row allows, and as even as they can be.
#let evenly(count, most) = calc.ceil(count / calc.ceil(count / most))

#let character-sheet(hero) = {
  let sheet = hero.sheet
  let long = sheet.sections.map(((_, rows)) => rows.sum(default: "").len()).sum(default: 0) + hero.name.len() > 2200
  grid.cell(stroke: 0.8pt + accent, inset: 8pt, breakable: long, {
    set text(size: 9pt)
    text(size: 14pt, weight: "semibold", fill: accent, hero.name)
    par(emph(sheet.calling))
    if sheet.stats.len() > 0 { figures(sheet.stats, evenly(sheet.stats.len(), 4)) }
    for meter in sheet.meters {
      par[#strong(meter.name) #meter.value#if meter.value != meter.maximum [ of #meter.maximum] #h(3pt) #if 0 < meter.maximum and meter.maximum <= 60 { boxes(meter.maximum) }]
    }
    for (title, rows) in sheet.sections.filter(((_, rows)) => rows.len() > 0) {
      block(above: 0.9em, if rows.all(row => row.len() < 45) {
        subhead(title + ". ") + rows.join("; ")
      } else {
        subhead(title)
        for row in rows { hung(mark("note"), row) }
      })
    }
  })
}

#let ruled(title) = block(height: 100%, width: 100%, {
  subhead(title)
  block(height: 1fr, above: 0pt, layout(space => stack(
    ..range(calc.floor(space.height / 6mm)).map(_ => block(width: 100%, height: 6mm, stroke: (bottom: hairline))),
  )))
})

#let blank-sheet(blank, game) = block(width: 100%, height: 100%, stroke: 0.8pt + accent, inset: 10pt, {
  grid(
    columns: (3fr, 3fr, 2fr),
    column-gutter: 8pt,
    ..("Name", "Calling", "Player").map(name => block(width: 100%, height: 8mm, stroke: (bottom: hairline), caption(name))),
  )
  let names = blank.meters + blank.stats
  if names.len() > 0 { figures(names.map(name => (name, "")), evenly(names.len(), 8), height: 6mm) }
  let titles = blank.sections + ("Notes",)
  let across = evenly(titles.len(), 3)
  block(height: 1fr, above: 10pt, grid(
    columns: (1fr,) * across,
    rows: (1fr,) * calc.ceil(titles.len() / across),
    gutter: 9pt,
    ..titles.map(ruled),
  ))
  align(right, caption(game))
})

// Handouts to cut apart. The referee's note stays behind, outside the dashes.
#let slips(handouts) = grid(
  columns: (1fr,) * (a5: 1, a3: 3).at(paper, default: 2),
  gutter: 6mm,
  ..handouts.map(slip => grid.cell(breakable: slip.text.len() > 900, {
    block(below: 4pt, sticky: true, caption(slip.note))
    block(width: 100%, stroke: (paint: soft, thickness: 0.4pt, dash: "dashed"), inset: 5pt, block(width: 100%, fill: parchment, stroke: 0.8pt + accent, inset: (x: 14pt, y: 16pt), {
      set align(center)
      set par(leading: 0.55em, spacing: 0.9em)
      if slip.title != "" { par(text(size: 14pt, weight: "semibold", fill: accent, slip.title)) }
      diamond(5pt, fill: accent)
      for part in slip.text.split("\n\n") { par(text(size: 12pt, style: "italic", part)) }
    }))
  })),
)
