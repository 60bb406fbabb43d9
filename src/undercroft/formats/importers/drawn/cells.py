"""Squares and the edges between them, brought down to cells."""

from bisect import bisect_left

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.drawn.drawing import Point
from undercroft.formats.importers.drawn.shrinking import DOOR, FLOOR, WALL, rows_to_keep
from undercroft.formats.importers.drawn.squares import Squares
from undercroft.formats.importers.survey import SurveyedDoor
from undercroft.generator.layouts.grid import beside, bounds


class Cells:
    """The cells that are left of a fine plan, and where in the drawing each came from."""

    def __init__(self, squares: Squares) -> None:
        left, top, right, bottom = bounds(squares.owner)
        self._left = left - (left - squares.phase[0]) % 2 - 2
        self._top = top - (top - squares.phase[1]) % 2 - 2
        width, height = (4 * (side // 2 + 3) for side in (right - self._left, bottom - self._top))
        fine = [[WALL] * width for _ in range(height)]
        for sign, edges in (
            (FLOOR, [(square, square) for square in squares.owner]),
            (FLOOR, squares.open),
            (DOOR, squares.doors),
        ):
            for edge in edges:
                x, y = self._fine(edge)
                fine[y][x] = sign
        for square in squares.owner:
            x, y = self._fine((square, square))
            if all(fine[j][i] == FLOOR for i, j in beside((x + 1, y + 1))):
                fine[y + 1][x + 1] = FLOOR
        leaves = {edge: [self._fine(edge)] for edge in squares.doors}
        for edge, half in squares.halves.items():
            (ax, ay), (bx, by) = self._fine(edge), self._fine(half)
            x, y = (ax + bx) // 2, (ay + by) // 2
            if half not in leaves and sum(fine[j][i] == FLOOR for i, j in beside((x, y))) == 2:
                leaves[edge] += [(x, y), (bx, by)]
                fine[y][x] = fine[by][bx] = DOOR
        self._ys = rows_to_keep(["".join(row) for row in fine], 3)[1:]
        columns = ["".join(column) for column in zip(*(fine[y] for y in self._ys), strict=True)]
        self._xs = rows_to_keep(columns, 0)[1:]
        column_of, row_of = ({old: n for n, old in enumerate(k)} for k in (self._xs, self._ys))
        self.doors: dict[Cell, SurveyedDoor] = {}
        for edge, leaf in leaves.items():
            kept = [(x, y) for x, y in leaf if x in column_of and y in row_of]
            self.doors.update({(column_of[x], row_of[y]): squares.doors[edge] for x, y in kept[:1]})
        self.square = {
            (i, j): (self._left + (x - 1) // 2, self._top + (y - 1) // 2)
            for i, x in enumerate(self._xs)
            for j, y in enumerate(self._ys)
            if fine[y][x] == FLOOR or (i, j) in self.doors
        }

    def _fine(self, edge: tuple[Cell, Cell]) -> Cell:
        (ax, ay), (bx, by) = edge
        return ax + bx - 2 * self._left + 1, ay + by - 2 * self._top + 1

    def point(self, point: Point) -> Point:
        """To the nearest half of a cell."""

        def along(kept: list[int], fine: float) -> float:
            at = max(0, bisect_left(kept, fine // 4 * 4 + 1))
            return at + round(fine % 4 / 2) / 2

        x, y = 2 * (point[0] - self._left), 2 * (point[1] - self._top)
        return along(self._xs, x), along(self._ys, y)
