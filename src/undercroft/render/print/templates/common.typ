// What all our documents share. `data` is JSON, so the adventure's text is only ever a string.

#let data = json(bytes(sys.inputs.content))
#let paper = (letter: "us-letter", "4x6": "a4").at(sys.inputs.paper, default: sys.inputs.paper)
#let inked = sys.inputs.style != "plain"

#let ink = rgb("#1d1a17")
#let accent = if inked { rgb("#7b1e16") } else { ink }
#let soft = rgb("#5f574c")
#let hairline = 0.4pt + rgb("#a79c88")
#let parchment = if inked { rgb("#f5efe1") } else { none }
#let night = rgb("#33302c")
// Blue is said aloud, red is danger and gold is treasure. Each has its own face or mark as well.
#let voice = if inked { rgb("#17446b") } else { ink }
#let sky = if inked { rgb("#e9f0f6") } else { none }
#let blush = if inked { rgb("#f9ebe6") } else { none }
#let gold = if inked { rgb("#b8860b") } else { ink }
#let dangers = ("creatures", "trap", "obstacle", "goal")

#let spoken(body) = text(style: "italic", fill: voice, body)
#let precious(body) = if inked { highlight(fill: rgb("#fbe9a6"), extent: 0.6pt, top-edge: 0.78em, bottom-edge: -0.24em, strong(body)) } else { underline(strong(body)) }

#let basics(body) = {
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", fill: ink, lang: "en", region: "gb")
  body
}

// `linked` holds the ids of the areas that have a heading to link to. `lead` colours the name at the start.
#let runs(line, linked: (:), lead: ink) = for (place, (words, style)) in line.enumerate() {
  if style == "bold" {
    text(weight: "bold", fill: if place == 0 { lead } else { ink }, words)
  } else if style == "treasure" {
    precious(words)
  } else if style == "told" {
    spoken(words)
  } else if style == "italic" {
    emph(words)
  } else if style == "area" {
    let number = text(weight: "bold", fill: accent, words)
    if words in linked { link(label("area:" + words), number) } else { number }
  } else if words == "–" {
    sym.wj + words + sym.wj
  } else {
    words
  }
}

#let diamond(size, ..look) = polygon((0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size), ..look)

// The marks are drawn, so that they need no font. Danger is red, and each kind has its own shape.
#let mark(kind) = box(width: 0.6em, height: 0.55em, align(center + horizon, {
  if kind == "creatures" {
    diamond(0.58em, fill: accent)
  } else if kind == "trap" {
    polygon((0em, 0.52em), (0.29em, 0em), (0.58em, 0.52em), fill: accent)
  } else if kind == "obstacle" {
    rect(width: 0.44em, height: 0.44em, fill: accent)
  } else if kind == "goal" {
    circle(radius: 0.26em, stroke: 0.1em + accent)
  } else if kind == "treasure" {
    circle(radius: 0.3em, fill: gold, stroke: none, inset: 0pt, align(center + horizon, diamond(0.26em, fill: white)))
  } else if kind == "event" {
    diamond(0.52em, stroke: 0.06em + ink)
  } else if kind == "exits" {
    polygon(..((0, 24), (30, 24), (30, 4), (64, 30), (30, 56), (30, 36), (0, 36)).map(point => point.map(n => n * 0.01em)), fill: ink)
  } else {
    circle(radius: 0.15em, fill: ink)
  }
}))

// These two are bare paragraphs: a block round each costs 100 MB in a module of 500 rooms.
#let hung(sign, body, width: 1em) = par(hanging-indent: width, box(width: width, sign) + body)

#let chevron = text(fill: soft, h(1em) + "›" + h(0.42em))
#let detail(body) = par(hanging-indent: 1.7em, chevron + body)

#let stat-block(body, breakable: true) = pad(left: 1em, block(
  breakable: breakable,
  width: 100%,
  fill: white,
  stroke: (y: hairline),
  inset: (x: 0.45em, y: 0.42em),
  text(size: 0.93em, body),
))

#let aloud(body) = block(
  width: 100%,
  fill: sky,
  stroke: (left: 1.4pt + voice),
  outset: (left: -0.7pt),
  inset: (x: 0.65em, y: 0.58em),
  spoken(body),
)

#let drawing(picture, ..size) = image(bytes(picture.svg), format: "svg", alt: "Map", ..size)

#let clipped(words, most) = {
  let letters = words.replace("\n", " ").clusters()
  if letters.len() > most { letters.slice(0, most - 1).join() + "…" } else { letters.join(default: "") }
}

#let small-print(words) = text(size: 6.5pt, fill: soft, {
  set par(leading: 0.4em, spacing: 0.6em)
  for part in words.split("\n\n") { par(part) }
})
