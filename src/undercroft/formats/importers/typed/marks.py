"""The numbers, letters and names that are typed in rooms."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.typed.alphabet import WORD
from undercroft.formats.importers.typed.cells import Grid
from undercroft.formats.importers.typed.signs import Roles
from undercroft.generator.layouts.grid import beside

NUMBER = re.compile(r"(?<![A-Za-z])[A-Z]\d+|\d+(?:[a-z](?![a-z]))?")
_MARK = re.compile(
    rf"(?P<number>{NUMBER.pattern})|(?P<name>[^\W\d_](?:[^\W\d_]|['’]| (?=[^\W\d_]{{2}}))+)"
    r"|(?P<sign>[^\0 ()\[\]])"
)
_DIGITS = 4


class Marks(NamedTuple):
    labels: dict[Cell, str]
    names: dict[Cell, str]
    signs: dict[Cell, str]
    """Letters that label no room, and the signs of the author's legend."""


def marks_on(grid: Grid, roles: Roles, listed: Container[str], legend: Container[str]) -> Marks:
    """A letter labels a room if the list has it, or else if it is used once and no number is."""
    marks = Marks({}, {}, {})
    for y in sorted({y for (_, y), role in roles.items() if role == "mark"}):
        row = [
            s if roles.get((x, y), "mark") == "mark" else "\0" for x, s in enumerate(grid.rows[y])
        ]
        columns = [x for x, sign in enumerate(row) for _ in sign]
        for found in _MARK.finditer("".join(row)):
            cell = columns[found.start()], y
            if found["number"]:
                marks.labels[cell] = _number(found[0], cell, grid, roles)
            elif found["name"] and WORD.search(found[0]):
                marks.names[cell] = found[0]
            else:
                spots = zip(columns[found.start() : found.end()], found[0], strict=True)
                marks.signs.update({(x, y): sign for x, sign in spots if sign != " "})
    numbered, uses = bool(marks.labels), Counter(marks.signs.values())
    for cell, sign in list(marks.signs.items()):
        if sign.isalpha() and uses[sign] == 1:
            plain = sign.isupper() and not numbered and sign not in legend
            if sign in listed or plain:
                marks.labels[cell] = marks.signs.pop(cell)
    return marks


def _number(typed: str, cell: Cell, grid: Grid, roles: Roles) -> str:
    if len(typed) > _DIGITS:
        raise FileError(
            f"{grid.place(cell)}: {typed[:12]} is too long for a room's number. "
            "Type the number once, and the rest of the floor as dots."
        )
    x, y = cell
    around = (near for n in range(len(typed)) for near in beside((x + n, y)))
    if all(roles.get(near, "wall") in ("wall", "mark") for near in around):
        raise FileError(
            f"{grid.place(cell)}: the number {typed} is not in a room. "
            "Move it onto the room's floor, or delete it."
        )
    return re.sub(r"^0+(?=\d)", "", typed)
