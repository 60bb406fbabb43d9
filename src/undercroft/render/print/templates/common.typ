// What all our documents share. `data` is JSON, so the adventure's text is only ever a string.

#let data = json(bytes(sys.inputs.content))
#let paper = if sys.inputs.paper == "letter" { "us-letter" } else { "a4" }
#let inked = sys.inputs.style == "ink"

#let ink = rgb("#1d1a17")
#let accent = if inked { rgb("#7b1e16") } else { ink }
#let soft = rgb("#5f574c")
#let hairline = 0.4pt + rgb("#a79c88")
#let parchment = if inked { rgb("#f5efe1") } else { none }
#let slate = if inked { rgb("#eceeec") } else { none }

#let basics(body) = {
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", fill: ink, lang: "en", region: "gb")
  body
}

// `linked` holds the ids of the areas that have a heading to link to.
#let runs(line, linked: (:)) = for (words, style) in line {
  if style in ("bold", "treasure") {
    text(weight: "bold", words)
  } else if style in ("told", "italic") {
    text(style: "italic", words)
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
  } else if kind == "event" {
    diamond(0.52em, stroke: 0.06em + ink)
  } else if kind == "exits" {
    polygon((0em, 0em), (0.5em, 0.25em), (0em, 0.5em), fill: ink)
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
  fill: slate,
  stroke: (y: hairline),
  inset: (x: 0.45em, y: 0.42em),
  text(size: 0.93em, body),
))

#let aloud(body) = block(
  width: 100%,
  fill: parchment,
  stroke: (left: 1.4pt + accent),
  inset: (x: 0.7em, y: 0.6em),
  text(style: "italic", body),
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
