// The whole module: cover, first spread, each floor's key, and then all that is looked up.

#import "key.typ": *
#import "sheets.typ": blank-sheet, character-sheet, slips
#show: basics
#show: styled

#let book = data.book
#let booklet = paper == "a5"

#let footer(middle: none, thumb: none) = context {
  set text(size: 8pt, fill: soft)
  let folio = (text(weight: "bold", fill: accent, thumb), counter(page).display())
  let about = if middle == none { emph(clipped(data.title, if booklet { 55 } else { 80 })) } else { middle }
  // The number is at the outer edge, to thumb to.
  block(width: 100%, stroke: (top: hairline), inset: (top: 5pt), if calc.even(here().page()) {
    folio.rev().join(h(4mm)) + h(1fr) + about
  } else {
    about + h(1fr) + folio.join(h(4mm))
  })
}

#let legend = (
  spoken[Say aloud],
  ..(creatures: "Creatures", trap: "Trap", obstacle: "Obstacle", treasure: "Treasure", event: "Event").pairs().map(((kind, name)) => mark(kind) + h(2pt) + name),
  [› Try],
).join(h(if booklet { 5pt } else { 10pt }))

#set page(paper: paper, margin: (x: leaf.side, top: leaf.top, bottom: leaf.bottom), footer: footer())

#let across(body) = place(top, float: true, scope: "parent", clearance: gap, body)
#let banner(title) = across(block(height: banner-height, heading(level: 1, clipped(title, if booklet { 40 } else { 58 }))))
#let bookmark(title) = place(hide(heading(level: 1, title)))

#let map-page(picture, title: none) = page(columns: 1, flipped: picture.width > 1.25 * picture.height, margin: (x: 11mm, top: 11mm, bottom: 18mm), {
  if title != none { bookmark(title) }
  if picture.caption != "" { place(top, dy: -5mm, text(size: 8pt, fill: soft, picture.caption)) }
  place[#metadata(none)<last>]
  drawing(picture, width: 100%, height: 100%, fit: "contain")
})

#let cut(rows) = block(below: gap, width: 100%, breakable: false, stack(spacing: 4pt, ..rows.map(row => align(center, stack(
  dir: ltr,
  spacing: 4pt,
  ..row.map(piece => {
    let size = (width: piece.width * 1pt, height: piece.height * 1pt)
    block(..size, place(top + left, drawing(piece, ..size)) + place(top + left, rect(..size, stroke: 0.6pt + night)))
  }),
)))))

#let key-page(sheet, title: none) = {
  let thumb = if sheet.rooms.len() > 1 [Rooms #clipped(sheet.rooms.first(), 8)–#clipped(sheet.rooms.last(), 8)] else if sheet.rooms != () [Room #clipped(sheet.rooms.first(), 8)]
  page(footer: footer(middle: legend, thumb: thumb), {
    if title != none { banner(title) }
    for (number, units) in sheet.columns.enumerate() {
      if number > 0 { colbreak(weak: true) }
      if number == sheet.cut_column and sheet.cut != () { cut(sheet.cut) }
      for part in units { block(above: gap, below: gap, width: 100%, breakable: not sheet.whole, unit(part)) }
    }
  })
}

#let ornament = align(center, stack(
  dir: ltr,
  spacing: 7pt,
  ..(line(length: 32mm, stroke: 0.6pt + accent), diamond(6pt, fill: accent), line(length: 32mm, stroke: 0.6pt + accent)).map(align.with(horizon)),
))

// The players are told nothing else, and it would have a page to itself.
#let hook-on-cover = book.player and book.task.len() < 300 and book.sections.first().read_aloud.len() in range(1, if booklet { 500 } else { 900 })

#page(
  footer: none,
  margin: if booklet { 16mm } else { 24mm },
  background: pad(if booklet { 8mm } else { 11mm }, rect(width: 100%, height: 100%, stroke: 1.8pt + accent, inset: 3.5pt, rect(width: 100%, height: 100%, stroke: 0.5pt + accent))),
  {
    set align(center)
    v(6mm)
    text(size: 11pt, tracking: 2pt, fill: soft, smallcaps(if book.player [The players’ book] else [The referee’s book]))
    v(5mm)
    layout(space => {
      let size = (if data.title.len() > 60 { 22pt } else { 38pt }) * (if booklet { 0.7 } else { 1 })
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
    text(size: 12.5pt, style: "italic", book.subtitle)
    block(height: 1fr, inset: (y: 8mm), drawing(data.cover, width: 100%, height: 100%, fit: "contain"))
    if hook-on-cover { block(width: 90%, below: 6mm, align(left, text(size: 11pt, aloud(book.sections.first().read_aloud)))) }
    block(width: 80%, text(size: 13pt, clipped(book.task, 300)))
    v(7mm)
    if not book.player and data.floors.len() <= 4 and not booklet {
      set text(size: 9.5pt)
      set outline.entry(fill: repeat(text(fill: soft, "."), gap: 3pt))
      block(width: 55%, align(left, outline(title: none, depth: 1)))
      v(5mm)
    }
    text(size: 8pt, fill: soft)[Made with Undercroft#if book.seed != "" [ from the seed #clipped(book.seed, 60)]]
  },
)

#set page(columns: leaf.across)

#let sections(places) = places.map(place => section(book.sections.at(place))).join()

// Columns of much the same length, if they can be had by breaking between sections.
#let balanced(parts, room) = context {
  let heights = parts.map(part => measure(block(width: column, part)).height + gap)
  let longer(at) = calc.max(heights.slice(0, at).sum(default: 0pt), heights.slice(at).sum(default: 0pt))
  let at = range(parts.len() + 1).rev().sorted(key: longer).first()
  if leaf.across == 2 and longer(at) <= room and at < parts.len() {
    parts.slice(0, at).join() + colbreak(weak: true) + parts.slice(at).join()
  } else { parts.join() }
}

#let first-map() = {
  if data.floors.first().maps == () or data.floors.first().maps.first() != data.map { bookmark("The map") }
  drawing(data.map, width: 100%, height: data.spread.map_height * 1pt, fit: "contain")
}

#if not hook-on-cover and book.briefing.len() + book.sections.len() > 0 {
  set text(size: data.spread.scale * body-size)
  across(briefing(book.briefing))
  if data.spread.one_page { place(bottom, float: true, scope: "parent", clearance: gap, first-map()) }
  sections(data.spread.left)
}
#if data.map != none and (not data.spread.one_page or book.briefing.len() + book.sections.len() == 0) {
  set text(size: data.spread.scale * body-size)
  pagebreak(weak: true)
  across(first-map())
  balanced(data.spread.right.map(place => section(book.sections.at(place))), tall - data.spread.map_height * 1pt - gap)
}
#if not book.player and data.floors.len() > 4 {
  pagebreak(weak: true)
  heading(level: 2)[Contents]
  outline(title: none, depth: 1)
}

#for floor in data.floors {
  let title = if data.floors.len() > 1 { "Map of floor " + str(floor.number) } else { "The map" }
  for picture in floor.maps { map-page(picture, title: if picture.caption == "" { title }) }
  for (number, sheet) in floor.pages.enumerate() { key-page(sheet, title: if number == 0 { floor.title }) }
}

#if book.report.len() > 0 {
  pagebreak(weak: true)
  banner("Playtest report")
  for part in book.report { section(part) }
}

#let fits(body, size) = measure(text(size: size, body), width: column).height / leaf.across + 40pt + 4 * size < tall

// At the largest size that keeps it to one page, if any does.
#let chapter(title, body) = if body != none {
  pagebreak(weak: true)
  banner(title)
  let size = (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt).find(fits.with(body))
  set text(size: size) if size != none
  body
  [#metadata(none)<last>]
}

#context {
  let notes = sections(data.spread.later) + book.appendices.map(section).join()
  let rules = (book.rules + book.abilities).map(section).join()
  if notes != none and fits(notes + rules, 9pt) {
    chapter(if book.written { "Appendix, and " + lower(book.rules_title) } else { book.rules_title }, notes + rules)
  } else {
    chapter(if book.written { "Appendix" } else { "At the table" }, notes)
    chapter(book.rules_title, rules)
  }
}

#set page(columns: 1)

#if book.characters != () {
  heading(level: 1, if book.own_party [The party] else [Ready-made characters])
  grid(columns: (1fr,) * leaf.across, gutter: 5mm, ..book.characters.map(character-sheet))
}

#if book.handouts.len() > 0 {
  page({
    heading(level: 1)[Handouts]
    slips(book.handouts)
    [#metadata(none)<last>]
  })
}

#let blanks = if booklet { 1 } else { 2 }
#let blank-page(title: none) = page({
  if title != none [#metadata(none)<last>]
  if title != none { bookmark(title) }
  grid(rows: (1fr,) * blanks, gutter: 8mm, ..(blank-sheet(book.blank, book.game),) * blanks)
})

#if book.characters != () { blank-page(title: "Blank sheets") }

#if book.notice != "" {
  pagebreak(weak: true)
  heading(level: 1)[Licence]
  set text(size: 8pt)
  for part in book.notice.split("\n\n") { par(part) }
  [#metadata(none)<last>]
}

// A folded sheet has four pages, so a booklet is made up with blank character sheets.
#if booklet {
  context for _ in range(calc.rem-euclid(-query(<last>).last().location().page(), 4)) {
    if book.characters != () { blank-page() } else { page(heading(level: 2, outlined: false)[Notes]) }
  }
}
