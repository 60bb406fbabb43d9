// The whole module: cover, story, a map and a key for each floor, rules and characters.

#import "common.typ": *
#import "sheets.typ": blank-sheet, character-sheet
#show: basics

#let linked = data.chapters.map(c => c.key.entries.map(e => (e.id, true))).sum(default: ()).to-dict()
#let words = runs.with(linked: linked)

#let rooms-by-page() = {
  let pages = (:)
  for room in query(<room>) {
    let page = str(room.location().page())
    pages.insert(page, (pages.at(page, default: (room.value,)).first(), room.value))
  }
  pages
}

// Such as "Rooms 5–7", to thumb to. At 500 rooms it would cost 130 MB.
#let rooms-here() = if linked.len() <= 200 {
  let (first, last) = rooms-by-page().at(str(here().page()), default: (none, none))
  if first != last [Rooms #first–#last] else if first != none [Room #first]
}

#set text(size: 9.5pt)
#set par(leading: 0.48em, spacing: 0.72em)
#let (gutter, margin) = (7mm, (x: 16mm, top: 17mm, bottom: 20mm))
#set columns(gutter: gutter)
#set page(
  paper: paper,
  margin: margin,
  footer: context text(size: 8pt, fill: soft, grid(
    columns: (1fr, auto, 12mm),
    align: (left, right, right),
    stroke: (top: hairline),
    inset: (top: 5pt),
    emph(clipped(data.title, 80)), text(weight: "bold", fill: accent, rooms-here()), counter(page).display(),
  )),
)

#show heading.where(level: 1): it => block(
  width: 100%,
  below: 9pt,
  inset: (bottom: 6pt),
  stroke: (bottom: 1.2pt + accent),
  sticky: true,
  text(size: 20pt, weight: "semibold", fill: accent, it.body),
)
#show heading.where(level: 2): it => block(
  above: 13pt,
  below: 6pt,
  sticky: true,
  text(size: 12.5pt, weight: "semibold", fill: accent, it.body),
)

#let banner(title, outlined: true) = place(
  top,
  float: true,
  scope: "parent",
  clearance: 10pt,
  heading(level: 1, outlined: outlined, bookmarked: outlined, clipped(title, 150)),
)

// Boxed, or row 2 of a table and its 3 wolves would read as 23.
#let face(number) = box(width: 1.15em, outset: (y: 0.22em), radius: 1.5pt, stroke: 0.5pt + accent, align(center, text(size: 0.85em, weight: "bold", fill: accent, str(number))))

// A person's own words, in the form in which they were typed.
#let typed(item) = pad(left: item.depth * 1em, if item.form == "table" {
  table(
    columns: item.rows.first().len(),
    stroke: (bottom: hairline),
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

#let bullets(items, numbered: false) = for (number, item) in items.enumerate(start: 1) {
  let sign = if numbered { face(number) } else { mark(item.kind) }
  block(
    above: 0.95em,
    sticky: item.form == "heading" or item.details.len() + item.stats.len() > 0 and item.text.map(r => r.at(0).len()).sum(default: 0) < 300,
    if item.form != none { typed(item) } else { hung(sign, words(item.text), width: if numbered { 1.6em } else { 1em }) },
  )
  if item.stats.len() > 0 { stat-block(breakable: item.stats.sum().len() > 700 or item.stats.len() > 12, for row in item.stats { par(row) }) }
  for row in item.details { detail(words(row)) }
}

#let die(count) = text(size: 9pt, weight: "regular", style: "italic", fill: soft, if count > 1 [ (d#count)])

#let section(part) = {
  if part.title != "" { heading(level: 2, part.title + if part.numbered { die(part.bullets.len()) }) }
  if part.read_aloud != "" { aloud(part.read_aloud) }
  for paragraph in part.paragraphs { par(words(paragraph)) }
  bullets(part.bullets, numbered: part.numbered)
  for svg in part.pictures {
    layout(space => {
      let natural = measure(drawing((svg: svg), width: space.width)).height
      drawing((svg: svg), width: 100%, height: calc.min(natural, 150mm), fit: "contain")
    })
  }
  if part.table.len() > 0 {
    table(
      columns: (1fr,) + (auto,) * (part.table.first().len() - 1),
      stroke: (bottom: hairline),
      inset: 4pt,
      table.header(..part.table.first().map(strong)),
      ..part.table.slice(1).flatten(),
    )
  }
}

#let room-heading(room) = [#heading(level: 2, outlined: false, bookmarked: true, room.id + ". " + room.name)#label("area:" + room.id)]

// A passage that only leads from one place to another takes a paragraph.
#let thoroughfare(room) = block(above: 0.95em, {
  show heading: it => text(size: 9.5pt, weight: "bold", fill: accent, it.body)
  grid(
    columns: (auto, 1fr),
    column-gutter: 6pt,
    room-heading(room),
    par[#emph(room.read_aloud) #words(room.bullets.last().text.slice(1))#if "lit" in room.tags [ It is lit.]],
  )
})

#let entry(room) = {
  block(above: 15pt, below: 6pt, sticky: true, width: 100%, inset: (bottom: 3.5pt), stroke: (bottom: 0.6pt + accent), {
    show heading: it => text(size: 12pt, weight: "semibold", fill: accent, it.body)
    grid(
      columns: (1fr, auto),
      column-gutter: 6pt,
      align: bottom,
      room-heading(room) + if room.kind == "room" [#metadata(clipped(room.id, 8))<room>],
      text(size: 8pt, fill: soft, room.tags.join(" · ")),
    )
  })
  if room.read_aloud != "" {
    let short = room.read_aloud.len() < 600
    block(sticky: short, breakable: not short, aloud(room.read_aloud))
  }
  bullets(room.bullets)
}

#let map-page(picture, title: none) = page(columns: 1, flipped: picture.width > 1.25 * picture.height, margin: (x: 11mm, top: 11mm, bottom: 18mm), {
  if title != none { place(hide(heading(level: 1, clipped(title, 60)))) }
  if picture.caption != "" { place(top, dy: -5mm, text(size: 8pt, fill: soft, picture.caption)) }
  drawing(picture, width: 100%, height: 100%, fit: "contain")
})

#let ornament = align(center, stack(
  dir: ltr,
  spacing: 7pt,
  ..(line(length: 32mm, stroke: 0.6pt + accent), diamond(6pt, fill: accent), line(length: 32mm, stroke: 0.6pt + accent)).map(align.with(horizon)),
))

// The players are told nothing else, and it would have a page to itself.
#let hook-on-cover = data.player and data.task.len() < 300 and data.sections.first().read_aloud.len() in range(1, 900)

#page(
  footer: none,
  margin: 24mm,
  background: pad(11mm, rect(width: 100%, height: 100%, stroke: 1.8pt + accent, inset: 3.5pt, rect(width: 100%, height: 100%, stroke: 0.5pt + accent))),
  {
    set align(center)
    v(6mm)
    text(size: 11pt, tracking: 2pt, fill: soft, smallcaps(if data.player [The players’ book] else [The referee’s book]))
    v(5mm)
    layout(space => {
      let size = if data.title.len() > 60 { 22pt } else { 38pt }
      let title = text(size: size, weight: "semibold", fill: accent, clipped(data.title, 150))
      let set-in(width) = block(width: width, par(leading: 0.42 * size, title))
      // The narrowest measure that takes no more lines, so that no word is left alone on the last.
      let tall(share) = measure(set-in(space.width * share)).height
      let share = (0.55, 0.62, 0.7, 0.8, 0.9, 1).find(share => tall(share) <= tall(1))
      set-in(space.width * share)
    })
    v(3mm)
    ornament
    v(3mm)
    text(size: 12.5pt, style: "italic", data.subtitle)
    block(height: 1fr, inset: (y: 8mm), drawing(data.cover, width: 100%, height: 100%, fit: "contain"))
    if hook-on-cover { block(width: 90%, below: 6mm, align(left, text(size: 11pt, aloud(data.sections.first().read_aloud)))) }
    block(width: 80%, text(size: 13pt, clipped(data.task, 300)))
    v(7mm)
    if not data.player and data.chapters.len() <= 4 {
      set text(size: 9.5pt)
      set outline.entry(fill: repeat(text(fill: soft, "."), gap: 3pt))
      block(width: 55%, align(left, outline(title: none, depth: 1)))
      v(5mm)
    }
    text(size: 8pt, fill: soft)[Made with Undercroft#if data.seed != "" [ from the seed #clipped(data.seed, 60)]]
  },
)

#set page(columns: 2)

// About how many pages `body` takes, in two columns under a banner.
#let pages(body, size) = {
  let column = (page.width - 2 * margin.x - gutter) / 2
  let tall = measure(text(size: size, body), width: column).height / 2 + 40pt + 4 * size
  tall / (page.height - margin.top - margin.bottom)
}

// At the largest of `sizes` that keeps them to one page, if any does.
#let on-one-page(parts, sizes) = context {
  let body = parts.map(section).join()
  let size = sizes.find(size => pages(body, size) < 1)
  set text(size: size) if size != none
  body
}

// A little smaller, where that is likely to save a page with only a few lines on it.
#let without-a-tail(body) = context {
  let length = 1.03 * pages(body, 9.5pt)
  let whole = calc.floor(length + 0.12)
  set text(size: 9pt) if length * 0.91 < whole
  body
}

#if not hook-on-cover and data.sections.len() > 0 {
  banner("The adventure")
  on-one-page(data.sections, (9.5pt, 9pt, 8.5pt))
}
#if not data.player and data.chapters.len() > 4 {
  heading(level: 2)[Contents]
  outline(title: none, depth: 1)
}

#for chapter in data.chapters {
  let floor = chapter.key
  map-page(chapter.map, title: if data.chapters.len() > 1 { "Map of floor " + str(floor.number) } else { "The map" })
  for part in chapter.parts { map-page(part) }
  if floor.entries.len() > 0 {
    banner(floor.title)
    let key = {
      if floor.notes.len() > 0 { par(words(floor.notes)) }
      bullets(floor.prose)
      for room in floor.entries.filter(room => room.kind != "thoroughfare") { entry(room) }
      let ways = floor.entries.filter(room => room.kind == "thoroughfare")
      if ways.len() > 0 {
        heading(level: 2)[Empty passages]
        for way in ways { thoroughfare(way) }
      }
      if floor.wanderers.len() > 0 {
        heading(level: 2, [Wandering monsters] + die(floor.wanderers.len()))
        bullets(floor.wanderers, numbered: true)
      }
      if floor.number == data.chapters.last().key.number {
        data.wayside.map(section).join()
        if data.appendices.len() > 0 { block(above: 15pt, line(length: 100%, stroke: 0.6pt + accent)) }
        data.appendices.map(section).join()
      }
    }
    if floor.entries.len() <= 30 { without-a-tail(key) } else { key }
  }
}

#if data.report.len() > 0 {
  pagebreak(weak: true)
  banner("Playtest report")
  for part in data.report { section(part) }
}

#if data.rules.len() + data.abilities.len() > 0 {
  pagebreak(weak: true)
  banner("The rules in brief")
  on-one-page(data.rules + data.abilities, (11pt, 10pt, 9.5pt, 9pt, 8.5pt))
}

#set page(columns: 1)

#heading(level: 1)[Ready-made characters]
#grid(columns: (1fr, 1fr), gutter: 5mm, ..data.characters.map(character-sheet))

#page({
  place(hide(heading(level: 1)[Blank sheets]))
  grid(rows: (1fr, 1fr), gutter: 8mm, ..(blank-sheet(data.blank, data.game),) * 2)
})

#if data.notice != "" {
  heading(level: 1)[Licence]
  set text(size: 8pt)
  for part in data.notice.split("\n\n") { par(part) }
}
