"""Which of the spaces on a typed map are floor."""

from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.typed.alphabet import FLOORS
from undercroft.formats.importers.typed.cells import Grid
from undercroft.formats.importers.typed.signs import Roles
from undercroft.generator.layouts.grid import ahead, beside, block, bounds, pieces, with_margin


def floor_among_spaces(grid: Grid, roles: Roles, warnings: list[str]) -> set[Cell]:
    if not any(sign in FLOORS for sign in set(grid.signs.values())):
        return _enclosed(grid, roles, warnings)
    # Among dots a space is rock, unless it sets off a number or parts the words of a name.
    return {
        gap
        for cell, role in roles.items()
        if role == "mark"
        for n in (-1, 1)
        if (gap := ahead(cell, (n, 0))) not in roles and ahead(gap, (n, 0)) in roles
        if any(roles.get(near, "wall") != "wall" for near in beside(gap)[::2])
    }


def _enclosed(grid: Grid, roles: Roles, warnings: list[str]) -> set[Cell]:
    """The outside is all that a block of three by three can reach, so a doorway is no leak."""
    left, top, right, bottom = bounds(roles)
    page = set(block(left - 2, top - 2, right - left + 5, bottom - top + 5))
    outside = with_margin(pieces(page - with_margin(roles))[0])
    for cell, role in roles.items():
        if role in ("mark", "up", "down") and len(outside.intersection(beside(cell))) > 1:
            raise FileError(
                f"{grid.place(cell)}: no wall closes the room around this. "
                "Close the wall, or type its floor as dots."
            )
    if leaks := _hemmed_in(outside, roles):
        warnings.append(
            f"The spaces in line {grid.lines[min(y for _, y in leaks)].number} lie open to the "
            "outside, and were read as rock. If they are a room, close its wall."
        )
    found = pieces(page - outside - roles.keys())
    largest = max(found, key=len, default=[])
    floor: set[Cell] = set()
    sealed = []
    for piece in found:
        around = {near for cell in piece for near in beside(cell)}
        if piece is largest or any(roles.get(near, "wall") != "wall" for near in around):
            floor.update(piece)
        elif around.isdisjoint(outside):
            sealed.append(piece[0])
    if sealed:
        warnings.append(
            f"Spaces that are walled in and have no door, first in line "
            f"{grid.lines[sealed[0][1]].number}, were read as rock."
        )
    return floor


def _hemmed_in(cells: set[Cell], roles: Roles) -> list[Cell]:
    """Those that have something drawn to the north, south, east and west."""
    rows: dict[int, list[int]] = {}
    columns: dict[int, list[int]] = {}
    for x, y in sorted(roles):
        rows.setdefault(y, []).append(x)
        columns.setdefault(x, []).append(y)
    return [
        (x, y)
        for x, y in cells
        if y in rows and rows[y][0] < x < rows[y][-1]
        if x in columns and columns[x][0] < y < columns[x][-1]
    ]
