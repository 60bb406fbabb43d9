"""Index cards, one a room. The players see the front, and the back is the referee's."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Direction
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.charts import area_chart
from undercroft.render.key import Entry, Line, Run, make_key
from undercroft.render.map import map_svg
from undercroft.render.print import pictures
from undercroft.render.print.typesetting import Pdf, PrintStyle, typeset

_FRONT_LETTERS = 480
_NAME_LETTERS = 60
_PIECE_LETTERS = 700
"""No piece of the back is longer, so that each is sure to fit on a card."""


@dataclass(frozen=True, slots=True)
class Piece:
    role: Literal["aloud", "bullet", "more", "stats", "detail"]
    text: Line
    kind: str = "note"


@dataclass(frozen=True, slots=True)
class IndexCard:
    id: str
    name: str
    tags: tuple[str, ...]
    read_aloud: str
    map: pictures.Picture
    exits: tuple[tuple[Direction, str], ...]
    back: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Deck:
    title: str
    player: bool
    cards: tuple[IndexCard, ...]
    notice: str


def cards_pdf(
    site: Site, ruleset: Ruleset, areas: Sequence[str], look: PrintStyle, *, player: bool = False
) -> Pdf:
    floors = make_key(site, ruleset, loose_leaf=True).floors
    entries = {entry.id: entry for floor in floors for entry in floor.entries + floor.passages}
    cards = []
    for entry in map(entries.__getitem__, areas):
        room = map_svg(area_chart(site, entry.id, player=True), style=look.style, framed=False)
        fits = len(entry.read_aloud) <= _FRONT_LETTERS and entry.read_aloud.count("\n") < 4
        cards.append(
            IndexCard(
                id="" if player else entry.id,
                name=_clipped(entry.name, _NAME_LETTERS),
                tags=entry.tags,
                read_aloud=entry.read_aloud if fits else "",
                map=pictures.picture(room),
                exits=tuple(
                    (way.direction, _clipped(way.seen, 36)) for way in entry.exits if not way.secret
                ),
                back=() if player else tuple(_back(entry, with_read_aloud=not fits)),
            )
        )
    notice = "" if player else ruleset.reference.notice()
    return typeset("cards", Deck(site.adventure.title, player, tuple(cards), notice), look)


def _clipped(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _back(entry: Entry, *, with_read_aloud: bool) -> Iterator[Piece]:
    if with_read_aloud:
        yield from (Piece("aloud", part) for part in _parts((Run(entry.read_aloud, "told"),)))
    for bullet in entry.bullets:
        for number, part in enumerate(_parts(bullet.text)):
            yield Piece("more" if number else "bullet", part, bullet.kind)
        stats = Run(" ".join(map(english.sentence, bullet.stats)))
        yield from (Piece("stats", part) for part in _parts((stats,)))
        for detail in bullet.details:
            yield from (Piece("detail", part) for part in _parts(detail))


def _parts(line: Line) -> Iterator[Line]:
    part: list[Run] = []
    for text, style in line:
        for words in textwrap.wrap(text, _PIECE_LETTERS, drop_whitespace=False):
            if len(words) + sum(len(run.text) for run in part) > _PIECE_LETTERS:
                yield tuple(part)
                part = []
            part.append(Run(words, style))
    if part:
        yield tuple(part)
