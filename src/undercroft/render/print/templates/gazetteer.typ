// A campaign's region: the map across the first page, and all else in two columns.

#import "common.typ": *
#show: basics

#set page(paper: paper, margin: (x: 14mm, y: 15mm), columns: if paper == "a5" { 1 } else { 2 }, numbering: "1")
#set columns(gutter: 7mm)
#set text(size: 9.6pt)
#set par(leading: 0.5em, spacing: 0.7em)
#show heading.where(level: 1): it => block(above: 1.3em, below: 0.6em, width: 100%, sticky: true,
  stroke: (bottom: 1pt + accent), inset: (bottom: 0.3em), text(size: 13pt, fill: accent, it.body))

#let words(line) = if line.lead == "" { line.text } else { strong(line.lead) + " " + line.text }
#let body(holder) = {
  for line in holder.lines { if line.aloud { aloud(words(line)) } else { par(words(line)) } }
  for line in holder.bullets { hung(mark(if line.lead.ends-with(":") { "goal" } else { "note" }), words(line)) }
}

#place(top + center, scope: "parent", float: true, clearance: 1.2em, {
  text(size: 26pt, weight: "bold", fill: accent, data.title)
  block(above: 0.9em, below: 1em, text(fill: soft, style: "italic", data.subtitle))
  drawing(data, width: 100%)
})

#for part in data.parts {
  heading(part.title)
  body(part)
  for article in part.articles {
    block(above: 1em, below: 0.55em, width: 100%, sticky: true, fill: night, inset: (x: 0.55em, y: 0.42em),
      text(fill: white, strong(article.title) + h(1fr) + text(size: 0.85em, article.tag)))
    body(article)
  }
}
