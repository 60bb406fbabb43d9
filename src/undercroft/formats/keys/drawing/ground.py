"""The rock of one floor, as rooms and corridors are cut from it with a wall between any two."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.keys.drawing.shapes import Outline
from undercroft.generator.layouts.grid import COMPASS, ahead, back, with_margin

_TURN = 2
_LONGEST_SEARCH = 2_500


class Ground:
    def __init__(self, effort: int) -> None:
        self.rooms: dict[str, tuple[Cell, Outline]] = {}
        self.near: dict[Cell, frozenset[str]] = {}
        """For each cell that is cut or touches one: whose. A corridor is nobody's, which is ""."""
        self.box = 0, 0, 0, 0
        self.effort = effort
        """The steps that are left for finding routes."""

    def cut(self, owner: str, cells: Iterable[Cell]) -> None:
        own = frozenset((owner,))
        for cell in with_margin(cells):
            self.near[cell] = self.near.get(cell, own) | own

    def place(self, room: str, corner: Cell, outline: Outline) -> None:
        self.rooms[room] = corner, outline
        self.cut(room, outline._replace(notched=False).cells(*corner))
        (x, y), (left, top, right, bottom) = corner, self.box
        self.box = (
            min(left, x),
            min(top, y),
            max(right, x + outline.width),
            max(bottom, y + outline.depth),
        )

    def fits(self, corner: Cell, outline: Outline) -> bool:
        xs, ys = (
            range(corner[0], corner[0] + outline.width),
            range(corner[1], corner[1] + outline.depth),
        )
        return not any((x, y) in self.near for x in xs for y in ys)

    def centre(self, room: str) -> tuple[float, float]:
        (x, y), outline = self.rooms[room]
        return x + outline.width / 2, y + outline.depth / 2

    def doorways(self, room: str, step: Cell, *, beside: str = "") -> Iterator[Cell]:
        """The cells of its wall that could be a door, touching no room but itself and `beside`."""
        (x, y), outline = self.rooms[room]
        for dx, dy in outline.doorsteps(step):
            cell = ahead((x + dx, y + dy), step)
            if self.near[cell] == {room, beside or room}:
                yield cell

    def is_open(self, cell: Cell, step: Cell) -> bool:
        """Whether nothing lies that way, as far as the edge of all that has been cut."""
        left, top, right, bottom = self.box
        while left - 2 <= cell[0] <= right + 2 and top - 2 <= cell[1] <= bottom + 2:
            if cell in self.near:
                return False
            cell = ahead(cell, step)
        return True

    def route(self, a: str, b: str, steps: Sequence[Cell] = COMPASS) -> list[Cell] | None:
        """The cells from a door of `a` that faces one of `steps`, to a door of `b`."""
        for step in steps:
            facing = set(self.doorways(b, back(step), beside=a))
            if shared := [cell for cell in self.doorways(a, step, beside=b) if cell in facing]:
                return shared[:1]
        ends = {
            ahead(door, step): door
            for step in (COMPASS if len(steps) > 1 else map(back, steps))
            for door in self.doorways(b, step)
            if ahead(door, step) not in self.near
        }
        starts = [(door, step) for step in steps for door in self.doorways(a, step)]
        return self._search(starts, ends) if ends else None

    def _search(
        self, starts: Sequence[tuple[Cell, Cell]], ends: dict[Cell, Cell]
    ) -> list[Cell] | None:
        xs, ys = zip(*ends, strict=True)
        west, east, north, south = min(xs), max(xs), min(ys), max(ys)
        left, top, right, bottom = self.box
        came: dict[Cell, Cell] = {}
        order = count()
        queue = [(0, next(order), 0, ahead(door, step), step, door) for door, step in starts]
        while queue and self.effort > 0 and len(came) < _LONGEST_SEARCH:
            _, _, cost, cell, heading, last = heapq.heappop(queue)
            if cell in came or cell in self.near:
                continue
            came[cell] = last
            self.effort -= 1
            if cell in ends:
                path = [ends[cell], cell]
                while path[-1] in came:
                    path.append(came[path[-1]])
                return path[::-1]
            for step in COMPASS:
                x, y = onward = ahead(cell, step)
                if left - 6 <= x <= right + 6 and top - 6 <= y <= bottom + 6 and onward not in came:
                    paid = cost + 1 + _TURN * (step != heading)
                    rest = max(west - x, x - east, 0) + max(north - y, y - south, 0)
                    heapq.heappush(queue, (paid + rest, next(order), paid, onward, step, cell))
        return None
