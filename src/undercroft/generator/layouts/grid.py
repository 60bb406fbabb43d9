"""Steps and neighbours on the square grid."""

from collections.abc import Collection, Iterable
from operator import itemgetter

from undercroft.adventure.vocabulary import STEPS, Cell, Direction

COMPASS: tuple[Cell, ...] = tuple(STEPS.values())
HEADING: dict[Cell, Direction] = {step: name for name, step in STEPS.items()}


def ahead(cell: Cell, step: Cell, distance: int = 1) -> Cell:
    return cell[0] + step[0] * distance, cell[1] + step[1] * distance


def back(step: Cell) -> Cell:
    return -step[0], -step[1]


def across(step: Cell) -> Cell:
    """East or south, whichever is at right angles to `step`."""
    return abs(step[1]), abs(step[0])


def towards(start: Cell, end: Cell) -> Cell:
    """The step that leads from one cell to another in the same row or column."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def beside(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four neighbours, in the order of `COMPASS`."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def with_margin(cells: Iterable[Cell]) -> set[Cell]:
    """The cells and all that touch them, even at a corner."""
    wide = {(x + dx, y) for x, y in cells for dx in (-1, 0, 1)}
    return {(x, y + dy) for x, y in wide for dy in (-1, 0, 1)}


def block(left: int, top: int, width: int, height: int) -> list[Cell]:
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """The least x and y, then the greatest."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def pieces(cells: Collection[Cell]) -> list[list[Cell]]:
    """The groups of cells that are joined side to side, in reading order."""
    left = set(cells)
    found = []
    # Only a cell with nothing above it or to its left can be the first of its piece.
    corners = [(x, y) for x, y in left if (x, y - 1) not in left and (x - 1, y) not in left]
    for start in in_reading_order(corners):
        if start in left:
            left.remove(start)
            piece = [start]
            for cell in piece:
                for neighbour in beside(cell):
                    if neighbour in left:
                        left.remove(neighbour)
                        piece.append(neighbour)
            found.append(piece)
    return found


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=itemgetter(1, 0))
