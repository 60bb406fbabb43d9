"""The marks that every part of a map is made of: paths, text and an unsteady hand."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import Literal

from undercroft.adventure.looks import Look

CELL = 100
"""SVG units to the side of a cell. Whole units are fine enough for print, and short to write."""

Point = tuple[float, float]
"""In cells, unless a name says otherwise."""

Style = Literal["ink", "plain", "colour"]

FONT = "'Libertinus Serif', Georgia, 'Times New Roman', serif"
INK = "#1d1a17"
WHITE = "#fff"


@dataclass(frozen=True, slots=True)
class Palette:
    paper: str
    rock: str
    floor: str
    hearsay: str
    """The floor of an area known only from someone else's map."""
    grid: str
    water: str
    ripple: str
    chasm: str
    brink: str
    wall_width: int
    inked: bool
    """With hatching, shadows and cracks."""
    stone: str = WHITE
    coloured: bool = False

    def paint(self, drawing: str) -> str:
        """A drawing in this style's colours."""
        return drawing if self.coloured else uncoloured(drawing)


IN_INK: dict[str, str] = {}
"""What the colour of each material becomes in the other styles."""


@lru_cache(maxsize=512)
def uncoloured(drawing: str) -> str:
    return re.sub(r"#[0-9a-f]{6}", lambda colour: IN_INK.get(colour[0], colour[0]), drawing)


_PALETTES: dict[Style, Palette] = {
    "ink": Palette(
        paper=WHITE,
        rock="#e2ddd2",
        floor=WHITE,
        hearsay="#e4e7ec",
        grid="#a39c90",
        water="#cfe0e6",
        ripple="#4f7482",
        chasm="#4a4641",
        brink="#c9c3b8",
        wall_width=13,
        inked=True,
    ),
    "plain": Palette(
        paper=WHITE,
        rock="#efefef",
        floor=WHITE,
        hearsay="#f5f5f5",
        grid="#b5b5b5",
        water=WHITE,
        ripple="#555",
        chasm=WHITE,
        brink=INK,
        wall_width=8,
        inked=False,
    ),
}
_SHADES = {"sea": "#cfe0e6", "riveted": "#a9a59d", "forest": "#a9a59d"}


def palette_for(style: Style, look: Look) -> Palette:
    if style != "colour":
        shade = _SHADES.get(look.rock) if style == "ink" else None
        return replace(_PALETTES[style], rock=shade) if shade else _PALETTES[style]
    return replace(
        _PALETTES["ink"],
        paper=look.paper_colour,
        rock=look.rock_colour,
        floor=look.floor_colour,
        hearsay="#cfd3da",
        grid="#8d8370",
        water=look.water_colour,
        ripple="#35667a",
        chasm="#2b2724",
        stone="#c9c8bb",
        coloured=True,
    )


class Stock:
    """Drawings that a map holds once, however often it shows them."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._defined: dict[str, str] = {}

    def use(self, name: str, drawing: str, at: Point, turn: int = 0, scale: float = 1) -> str:
        if name not in self._defined:
            self._defined[name] = f'<g id="{self.prefix}-{name}">{drawing}</g>'
        return f'<use href="#{self.prefix}-{name}" transform="{_moves(at, turn, scale)}"/>'

    def pattern(self, name: str, width: int, height: int, drawing: str) -> str:
        """A paint that repeats `drawing`."""
        self._defined[name] = (
            f'<pattern id="{self.prefix}-{name}" width="{width}" height="{height}"'
            f' patternUnits="userSpaceOnUse"><g stroke-linecap="round">{drawing}</g></pattern>'
        )
        return f"url(#{self.prefix}-{name})"

    def definitions(self) -> str:
        return f"<defs>{''.join(self._defined.values())}</defs>" if self._defined else ""


def noise(x: float, y: float, salt: int = 0) -> float:
    """A number in [0, 1) that depends on the place alone.

    So a line never moves as the map grows, and no mark depends on anything out of sight.
    """
    n = (int(x * 64) * 374761393 + int(y * 64) * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    n = ((n ^ (n >> 15)) * 2246822519) & 0xFFFFFFFF
    n = ((n ^ (n >> 13)) * 3266489917) & 0xFFFFFFFF
    return (n ^ (n >> 16)) / 0x100000000


def line(points: Sequence[Point]) -> str:
    """Path data for a line through `points`, which is closed if it ends where it began."""
    closed = len(points) > 2 and points[0] == points[-1]
    units = [(round(x * CELL), round(y * CELL)) for x, y in points[: -1 if closed else None]]
    steps = " ".join(f"{bx - ax} {by - ay}" for (ax, ay), (bx, by) in pairwise(units))
    return f"M{units[0][0]} {units[0][1]}l{steps}".replace(" -", "-") + ("z" if closed else "")


def lines(many: Iterable[Sequence[Point]]) -> str:
    return "".join(map(line, many))


def stroke(data: str, width: float, colour: str = INK, more: str = "") -> str:
    if not data:
        return ""
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:g}"{more}/>'


def fill(data: str, colour: str, more: str = "") -> str:
    return f'<path d="{data}" fill="{colour}" stroke="none"{more}/>' if data else ""


def placed(drawing: str, at: Point, turn: int = 0, scale: float = 1) -> str:
    """A drawing made about the origin in SVG units, moved to `at` and turned clockwise."""
    return f'<g transform="{_moves(at, turn, scale)}">{drawing}</g>'


def _moves(at: Point, turn: int, scale: float) -> str:
    moves = f"translate({round(at[0] * CELL)} {round(at[1] * CELL)})"
    moves += f" rotate({turn})" if turn else ""
    return moves + (f" scale({scale:.3g})" if scale != 1 else "")


def safe(words: str) -> str:
    """Text for an element or an attribute. What XML cannot hold is shown by a stand-in."""
    return escape("".join(map(_printable, words)))


def _printable(letter: str) -> str:
    if letter in "\t\n\r":
        return " "
    if letter < " ":
        return chr(0x2400 + ord(letter))
    if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
        return "\ufffd"
    return letter


def text(words: str, x: float, y: float, size: float, more: str = "") -> str:
    """One line, with the middle of its height at `y`. All measures are in SVG units."""
    return (
        f'<text x="{round(x)}" y="{round(y + size * 0.32)}" font-size="{round(size)}"'
        f' fill="{INK}" stroke="none"{more}>{safe(words)}</text>'
    )


def text_width(words: str, size: float) -> float:
    """A generous guess, since the reader's machine picks the font."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in " iljtfr.,:;'!|()I":
        return 0.38
    if letter in "mwMW@%&" or not " " <= letter < "ɐ" or letter in "ÆæŒœ":
        return 1.05
    return 0.78 if letter.isupper() else 0.62


def wrap(words: str, width: float, size: float, most: int) -> list[str]:
    """At most `most` lines that fit `width`. The last ends in an ellipsis if words are left."""
    rows = [""]
    for word in words.split():
        if rows[-1] and text_width(f"{rows[-1]} {word}", size) > width:
            rows.append("")
        for letter in f" {word}" if rows[-1] else word:
            if rows[-1] and text_width(rows[-1] + letter, size) > width:
                rows.append("")
            rows[-1] += letter
        if len(rows) > most:
            return [*rows[: most - 1], rows[most - 1][:-2] + "…"]
    return rows
