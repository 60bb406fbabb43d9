"""Cutting the rows of a typed map into cells, however they were spaced."""

import re
import textwrap
from dataclasses import dataclass
from itertools import pairwise

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.survey import check_size
from undercroft.formats.importers.typed.alphabet import FLOORS
from undercroft.formats.importers.typed.lines import Line

_SPACED_CELL = re.compile(r"\d{2,3} ?|. |.$")
_FIELD = re.compile(r".?|\d{2,3}")


@dataclass(frozen=True, slots=True)
class Grid:
    name: str
    lines: list[Line]
    rows: list[list[str]]
    signs: dict[Cell, str]
    """All but the spaces. A sign is one character, or a number in a map with spaced cells."""

    def place(self, cell: Cell) -> str:
        """Where it was typed, for messages."""
        x, y = cell
        number, text = self.lines[y]
        column = 0
        for sign in "".join(self.rows[y][:x]).replace(" ", "") + self.rows[y][x][0]:
            column = text.index(sign, column) + 1
        return f"{self.name}, line {number}, column {column}"


def grid_of(lines: list[Line], name: str) -> Grid:
    texts = [line.text for line in lines]
    where = f"{name}, line {lines[0].number}"
    check_size(max(len(text.strip()) for text in texts) // 2, len(texts), where)
    rows = _fields(texts) or _characters(texts)
    check_size(max(map(len, rows)), len(rows), where)
    signs = {(x, y): s for y, row in enumerate(rows) for x, s in enumerate(row) if s != " "}
    return Grid(name, lines, rows, signs)


def _fields(texts: list[str]) -> list[list[str]]:
    """A map pasted from a spreadsheet has a tab between each cell and the next."""
    if not any("\t" in text.strip() for text in texts):
        return []
    rows = [[field.strip() for field in text.split("\t")] for text in texts]
    if not all(_FIELD.fullmatch(field) for row in rows for field in row):
        return []
    return [[field or " " for field in row] for row in rows]


def _characters(texts: list[str]) -> list[list[str]]:
    if any("\t" in text for text in texts):
        texts = min(([text.expandtabs(n) for text in texts] for n in (8, 4, 2)), key=_leaks)
    texts = textwrap.dedent("\n".join(texts)).split("\n")
    # Some people put a space after each sign, to make the cells look square.
    if all("".join(_SPACED_CELL.findall(text)) == text for text in texts):
        return [[cell.strip() or " " for cell in _SPACED_CELL.findall(text)] for text in texts]
    return [list(text) for text in texts]


def _leaks(texts: list[str]) -> tuple[int, int]:
    """With tabs of the wrong width, floor has no wall above or below it, and walls are broken."""
    width = max(map(len, texts))
    rows = [text.ljust(width) for text in texts]
    pairs = [
        a + b
        for upper, lower in pairwise(rows)
        for a, b in zip(upper, lower, strict=True)
        if (a == " ") != (b == " ")
    ]
    return sum(pair.strip() in FLOORS for pair in pairs), len(pairs)
