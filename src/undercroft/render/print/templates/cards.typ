// Cards of 6 by 4 inches: each on a page of its own, or several to a sheet with their backs overleaf.

#import "common.typ": *
#show: basics

#let (wide, tall, rim) = (6in, 4in, 0.22in)
#let loose = sys.inputs.paper == "4x6"
#set page(margin: 0pt, ..if loose { (width: wide, height: tall) } else { (paper: paper, flipped: paper == "a5") })
#let on-a-sheet = if loose or paper == "a5" { 1 } else if paper == "a3" { 4 } else { 2 }
#set par(leading: 0.45em, spacing: 0.55em)

#let card(body) = block(width: wide, height: tall, stroke: if not loose { (paint: soft, thickness: 0.3pt, dash: "dashed") }, body)

// An exit is at the middle of its edge, so that it meets its other half on the next card.
#let edge(ways, side, length, turn) = if ways.len() > 0 {
  let tab = polygon((0pt, 13pt), (11pt, 0pt), (22pt, 13pt), fill: accent)
  let signs = ways.map(name => {
    let words = text(size: if ways.len() > 3 { 6pt } else { 8pt }, clipped(name, calc.max(6, int(110 * (length / wide) / ways.len()))))
    align(center, stack(spacing: 2.5pt, ..if side == bottom { (words, rotate(180deg, tab)) } else { (tab, words) }))
  })
  let strip = block(width: length, inset: (y: 3pt), grid(columns: (1fr,) * ways.len(), ..signs))
  place(side + if turn == 0deg { center } else { horizon }, rotate(turn, reflow: true, strip))
}

#let front(room) = card({
  let facing(way) = room.exits.filter(((to, _)) => to == way).map(((_, name)) => name)
  edge(facing("north"), top, wide - 1in, 0deg)
  edge(facing("south"), bottom, wide - 1in, 0deg)
  edge(facing("west"), left, tall - 1in, -90deg)
  edge(facing("east"), right, tall - 1in, 90deg)
  let stairs = room.exits.filter(((to, _)) => to in ("up", "down")).map(((to, name)) => to + ": " + name)
  place(top + left, dx: rim, dy: rim, text(size: 9pt, weight: "bold", fill: soft, clipped(room.id, 5)))
  place(center + horizon, block(width: wide - 0.9in, height: tall - 0.9in, stroke: 0.8pt + accent, inset: 8pt, {
    set align(left + top)
    let about = {
      text(size: if room.name.len() > 28 { 12pt } else { 16pt }, weight: "semibold", fill: accent, room.name)
      v(2pt)
      par(text(size: if room.read_aloud.len() > 330 { 8.5pt } else { 10pt }, style: "italic", room.read_aloud))
      if stairs.len() > 0 { par(text(size: 8pt, weight: "bold", clipped(stairs.map(way => upper(way.first()) + way.slice(1)).join(". "), 90))) }
    }
    grid(columns: (1fr, 1fr), rows: 100%, column-gutter: 8pt, align: horizon, drawing(room.map, width: 100%, height: 100%, fit: "contain"), about)
  }))
})

#let piece(part) = {
  let words = runs(part.text)
  if part.role == "aloud" { aloud(words) }
  else if part.role == "bullet" { hung(mark(part.kind), words) }
  else if part.role == "more" { hung(none, words) }
  else if part.role == "stats" { stat-block(words) }
  else { detail(words) }
}

#let title(room, more) = block(width: 100%, below: 5pt, inset: (bottom: 3pt), stroke: (bottom: 0.6pt + accent), {
  text(size: 11pt, weight: "semibold", fill: accent, clipped(room.id, 12) + ". " + room.name)
  h(1fr)
  text(size: 7.5pt, fill: soft, if more [continued] else { room.tags.join(" · ") })
})

// The type shrinks to keep a room on one card. What still will not fit goes on to another.
#let backs(room) = {
  let face(parts, size, more) = {
    set text(size: size)
    title(room, more)
    parts.map(piece).join()
  }
  let fits(parts, size) = measure(face(parts, size, false), width: wide - 2 * rim).height <= tall - 2 * rim
  // Measuring is slow, so sizes at which the letters alone would overfill the card are not tried.
  let letters = room.back.map(part => 45 + part.text.map(run => run.at(0).len()).sum()).sum(default: 0)
  let size = (10pt, 9pt, 8pt, 7pt).find(size => letters * size.pt() * size.pt() < 200000 and fits(room.back, size))
  let faces = (room.back,)
  if size == none {
    size = 7.6pt
    faces = ((),)
    for part in room.back {
      if fits(faces.last() + (part,), size) { faces.last().push(part) } else { faces.push((part,)) }
    }
  }
  faces.enumerate().map(((number, parts)) => card(pad(rim, face(parts, size, number > 0))))
}

#context {
  let cards = ()
  for room in data.cards {
    let faces = if data.player { (none,) } else { backs(room) }
    let spare = card(align(center + horizon, text(fill: soft, room.name + ", continued")))
    cards += faces.enumerate().map(((number, back)) => (if number == 0 { front(room) } else { spare }, back))
  }
  for sheet in cards.chunks(on-a-sheet) {
    for side in if data.player { (0,) } else { (0, 1) } {
      pagebreak(weak: true)
      let faces = sheet.map(pair => pair.at(side))
      place(center + horizon, block(height: on-a-sheet * tall, align(top + left, stack(..faces))))
      box()
    }
  }
}

#if data.notice != "" { page(margin: if loose { rim } else { 20mm }, small-print(data.notice)) }
