"""A map that anyone can type, with a title and a few lines of story above or below it.

The Old Well
#########
#<..+...#
#...#..>#
#########
"""

import re
import textwrap
import unicodedata

from undercroft import limits
from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.entrance_and_goal import finish, orient
from undercroft.formats.importers.survey import Survey, SurveyedDoor, check_size, trace
from undercroft.generator.layouts.grid import COMPASS, ahead, beside, bounds

_LEGEND = "Use # for wall, . for floor, + for a door, S for a secret door, and < and > for stairs."
_STRAY = re.compile(r"[^#.+Ss<> ]")
_WALLED = re.compile(
    r"#[.+S<>…·]|[.+S<>…·]#|# [.<>] [.#<>]|^[ \t]*[.<>…]{2,}[ \t]*\n[ \t]*[.<>…]{2}", re.M
)


def recognises(text: str) -> bool:
    return bool(_WALLED.search(text)) and any(map(_is_row, text.split("\n", 200)[:200]))


def read(text: str, name: str) -> Plan:
    rows, captions = _rows(text, name)
    starts = [(len(r) - len(r.lstrip("# ")), y) for y, r in enumerate(rows) if r.strip("# ")]
    left, top, _, _ = bounds(starts or [(0, 0)])
    signs = {
        (x, y): sign
        for y, row in enumerate(rows, -top)
        for x, sign in enumerate(row, -left)
        if sign != " "
    }
    survey = Survey(name, floor={cell for cell, sign in signs.items() if sign != "#"})
    survey.stairs = {cell: "entrance" for cell, sign in signs.items() if sign == "<"}
    by_walls = {near for cell, sign in signs.items() if sign == "#" for near in beside(cell)}
    for cell, sign in signs.items():
        if sign == ">":
            survey.stairs[cell] = "descent"
        elif sign in "+." and cell in by_walls and _leads_outside(cell, signs):
            survey.stairs[cell] = "entrance"
        elif sign in "+Ss":
            survey.doors[cell] = SurveyedDoor("door" if sign == "+" else "secret")
    survey.infer_rooms()
    sketch = trace(survey)
    if captions:
        sketch.title, sketch.story = captions[0].lstrip("# "), " ".join(captions[1:])
    orient(sketch)
    return finish(sketch, name)


def _leads_outside(cell: Cell, signs: dict[Cell, str]) -> bool:
    """Whether this is a door or a gap in the outer wall."""
    for dx, dy in COMPASS:
        if ahead(cell, (dx, dy)) not in signs:
            jambs = [signs.get(ahead(cell, (dy, dx), n)) for n in (-1, 1)]
            inward = signs.get(ahead(cell, (dx, dy), -1), "#")
            if inward != "#" and "#" in jambs and set(jambs) <= {"#", signs[cell]} - {"."}:
                return True
    return False


def _is_row(line: str) -> bool:
    """Whether it is meant as a row of the map, though it may have a slip in it."""
    signs = "".join(line.lstrip()[: 4 * limits.FLOOR_SIDE].split())
    if not _STRAY.search(signs):
        return bool(signs)
    return len(signs) > 2 and sum(map(signs.count, "#.…·+<>")) > len(signs) / 2


def _rows(text: str, name: str) -> tuple[list[str], list[str]]:
    """The rows of the map with no indent, and the lines of words around it."""
    if text.count("\n") > 4 * limits.FLOOR_SIDE:
        check_size(1, text.rstrip().count("\n") + 1, name)
    lines = text.rstrip().split("\n")
    drawn = [number for number, line in enumerate(lines) if _is_row(line)]
    first, last = drawn[0], drawn[-1]
    captions = [" ".join(line.split()) for line in (*lines[:first], *lines[last + 1 :])]
    rows = []
    for number, line in enumerate(lines[first : last + 1], first + 1):
        check_size(len(line.rstrip()) // 2, len(drawn), name)
        # A word processor turns three dots into an ellipsis, and spaces into ones that don't break.
        row = unicodedata.normalize("NFKC", line.rstrip()).replace("·", ".").expandtabs()
        if stray := _STRAY.search(row):
            raise FileError(
                f"{name}, line {number}, column {stray.start() + 1}: {stray[0]!r} has no meaning "
                f"on a text map. {_LEGEND}"
            )
        rows.append(row)
    if len(rows) > 2 and not any(rows[1::2]):
        rows = rows[::2]
    rows = textwrap.dedent("\n".join(rows)).split("\n")
    # Some people put a space after each sign, to make the cells look square.
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    check_size(max(map(len, rows)), len(rows), name)
    return rows, [line for line in captions if line]
