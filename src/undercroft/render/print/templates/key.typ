// How the story and the rooms are set. The module and its measuring share this, so that they agree.

#import "common.typ": *

#let words = runs.with(linked: data.keyed.map(id => (id, true)).to-dict())

#let leaf = (
  a4: (size: (210mm, 297mm), across: 2, side: 14mm, top: 14mm, bottom: 18mm),
  us-letter: (size: (8.5in, 11in), across: 2, side: 14mm, top: 13mm, bottom: 17mm),
  a5: (size: (148mm, 210mm), across: 1, side: 12mm, top: 10mm, bottom: 15mm),
  a3: (size: (297mm, 420mm), across: 3, side: 17mm, top: 17mm, bottom: 21mm),
).at(paper)
#let gutter = 6mm
#let wide = leaf.size.first() - 2 * leaf.side
#let tall = leaf.size.last() - leaf.top - leaf.bottom
#let column = (wide - (leaf.across - 1) * gutter) / leaf.across
#let body-size = (a3: 10.5pt, a5: 9pt).at(paper, default: 9.5pt)
#let (gap, banner-height) = (11pt, 25pt)

#let styled(body) = {
  set text(size: body-size)
  set par(leading: 0.46em, spacing: 0.66em)
  set columns(gutter: gutter)
  show heading.where(level: 1): it => block(
    width: 100%,
    below: 9pt,
    inset: (bottom: 6pt),
    stroke: (bottom: 1.2pt + accent),
    sticky: true,
    text(size: 19pt, weight: "semibold", fill: accent, it.body),
  )
  show heading.where(level: 2): it => block(
    above: gap,
    below: 6pt,
    sticky: true,
    text(size: 12.5pt, weight: "semibold", fill: accent, it.body),
  )
  body
}

// Boxed, or row 2 of a table and its 3 wolves would read as 23.
#let face(number) = box(width: 1.15em, outset: (y: 0.22em), radius: 1.5pt, stroke: 0.5pt + accent, align(center, text(size: 0.85em, weight: "bold", fill: accent, str(number))))

// A step of the clock, as a dial that is so far round.
#let dial(number, count) = box(width: 1.1em, height: 0.65em, place(horizon, {
  let point(share) = (0.55em + 0.55em * calc.sin(share * 360deg), 0.55em - 0.55em * calc.cos(share * 360deg))
  box(width: 1.1em, height: 1.1em, {
    place(top, polygon(fill: accent, (0.55em, 0.55em), ..range(33).map(n => point(n / 32 * number / count))))
    place(top, circle(radius: 0.55em, stroke: 0.7pt + accent))
  })
}))

// A person's own words, in the form in which they were typed.
#let typed(item) = pad(left: item.depth * 1em, if item.form == "table" {
  table(
    columns: item.rows.first().len(),
    stroke: (rest: none, bottom: hairline),
    inset: 4pt,
    ..item.rows.first().map(cell => strong(words(cell))),
    ..item.rows.slice(1).map(row => row.map(cell => [#words(cell)])).flatten(),
  )
} else if item.form == "quote" {
  aloud(words(item.text))
} else if item.form == "heading" {
  text(weight: "bold", fill: accent, words(item.text))
} else if item.form != "item" {
  par([#words(item.text)])
} else if item.number != "" {
  hung(item.number, words(item.text), width: 0.6em + 0.5em * item.number.len())
} else {
  hung(mark(item.kind), words(item.text))
})

#let bearings = (north: -90deg, east: 0deg, south: 90deg, west: 180deg)

// Each way out has a line, and an arrow that points as it does on the map.
#let exits(item) = block(above: 0.7em, width: 100%, inset: (top: 0.55em), stroke: (top: (paint: soft, thickness: 0.4pt, dash: "dotted")), {
  set par(spacing: 0.5em)
  let rows = if item.text.len() > 1 or item.details == () { (item.text,) } else { () } + item.details
  for row in rows {
    let row = if row.first().first() in ("Exit.", "Exits.") and row.len() > 2 and lower(row.at(2).first()) in bearings { row.slice(2) } else { row }
    let turn = bearings.at(lower(row.first().first()), default: none)
    hung(if turn == none { mark("note") } else { box(rotate(turn, mark("exits"))) }, words(row))
  }
})

#let bullet(item, sign: none) = {
  let lead = if item.form != none { typed(item) } else if sign != none { hung(sign, words(item.text), width: 1.6em) } else {
    hung(mark(item.kind), words(item.text, lead: if item.kind in dangers { accent } else { ink }))
  }
  let short = item.text.map(run => run.first().len()).sum(default: 0) < 300
  let body = {
    block(above: 0.8em, sticky: item.form == "heading" or item.details.len() + item.stats.len() > 0 and short, lead)
    if item.stats.len() > 0 { stat-block(breakable: item.stats.sum().len() > 700 or item.stats.len() > 12, for row in item.stats { par(row) }) }
    for row in item.details { detail(words(row)) }
  }
  if item.kind == "exits" and item.form == none { exits(item) } else if item.kind in ("creatures", "trap") {
    block(
      above: 0.75em,
      width: 100%,
      fill: if item.kind == "creatures" { blush },
      stroke: if item.kind == "trap" { (paint: accent, thickness: 0.7pt, dash: "densely-dashed") } else if not inked { 0.6pt + ink },
      inset: (x: 0.4em, y: 0.5em),
      body,
    )
  } else { body }
}

#let die(count) = text(size: 9pt, weight: "regular", style: "italic", fill: soft, if count > 1 [ (d#count)])

#let section(part) = {
  let count = part.bullets.len()
  let timed = part.numbered and part.bullets.all(item => item.kind == "event")
  if part.title != "" { heading(level: 2, part.title + if part.numbered and not timed and data.at("dice", default: true) { die(count) }) }
  if part.read_aloud != "" { aloud(part.read_aloud) }
  for paragraph in part.paragraphs { par(words(paragraph)) }
  for (number, item) in part.bullets.enumerate(start: 1) {
    bullet(item, sign: if timed { dial(number, count) } else if part.numbered { face(number) })
  }
  for svg in part.pictures {
    layout(space => {
      let natural = measure(drawing((svg: svg), width: space.width)).height
      drawing((svg: svg), width: 100%, height: calc.min(natural, 150mm), fit: "contain")
    })
  }
  if part.table.len() > 0 {
    table(
      columns: (1fr,) + (auto,) * (part.table.first().len() - 1),
      stroke: (rest: none, bottom: hairline),
      inset: 4pt,
      table.header(..part.table.first().map(strong)),
      ..part.table.slice(1).flatten(),
    )
  }
}

// What is going on, and how it went for the bots, across the head of the first page.
#let briefing(parts) = if parts == () { block(height: banner-height, heading(level: 1)[The adventure]) } else {
  place(hide(heading(level: 1)[The adventure]))
  block(width: 100%, fill: parchment, stroke: (y: 1.2pt + accent), inset: (x: 9pt, y: 9pt), for (number, part) in parts.enumerate() {
    if number > 0 { line(length: 100%, stroke: hairline) }
    set text(size: if number == 0 { 1.16 } else { 1 } * body-size)
    for (row, paragraph) in part.paragraphs.enumerate() {
      par(if row == 0 { text(weight: "bold", fill: accent, smallcaps(part.title)) + h(0.6em) } + words(paragraph))
    }
  })
}

#let room-heading(room) = [#heading(level: 2, outlined: false, bookmarked: true, room.id + ". " + room.name)#label("area:" + room.id)]

// A passage that only leads from one place to another takes a paragraph.
#let thoroughfare(room) = {
  show heading: it => text(size: body-size, weight: "bold", fill: accent, it.body)
  grid(
    columns: (auto, 1fr),
    column-gutter: 6pt,
    room-heading(room),
    par[#spoken(room.read_aloud) #words(room.bullets.last().text.slice(1))#if "lit" in room.tags [ It is lit.]],
  )
}

#let entry(room) = {
  let paint = if inked { white } else { ink }
  block(below: if room.read_aloud == "" { 0.7em } else { 0pt }, sticky: true, width: 100%, fill: if inked { night }, stroke: if not inked { (y: 1pt + ink) }, inset: (x: 5pt, y: 4pt), {
    show heading: it => text(size: 1.2 * body-size, weight: "bold", fill: paint, it.body)
    grid(
      columns: (1fr, auto),
      column-gutter: 6pt,
      align: bottom,
      room-heading(room),
      text(size: 8pt, fill: paint, room.tags.join(" · ")),
    )
  })
  if room.read_aloud != "" {
    let short = room.read_aloud.len() < 600
    block(above: 0pt, below: 0.7em, sticky: short, breakable: not short, aloud(room.read_aloud))
  }
  for item in room.bullets { bullet(item) }
}

// Whatever the key keeps to one page: a room, an empty passage, or a table.
#let unit(part) = {
  if part.section != none { section(part.section) }
  if part.entry != none { if part.entry.kind == "thoroughfare" { thoroughfare(part.entry) } else { entry(part.entry) } }
}
