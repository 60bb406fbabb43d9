"""Natural rock, in which caverns are hollowed and crooked tunnels are found between them."""

from math import atan2, ceil, hypot, sin, tau

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import (
    across,
    ahead,
    beside,
    block,
    pieces,
    towards,
    with_margin,
)
from undercroft.generator.layouts.sketch import Sketch, Space, Way

_NECK = 3
"""A tunnel of no more cells is only a narrowing of its cavern."""


class CaveRock:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.sketch = Sketch()
        self.owner: dict[Cell, Space | None] = {}
        """None for floor that no tunnel may come near."""
        self.centre: dict[Space, Cell] = {}

    def claim(self, space: Space) -> Space:
        self.owner.update(dict.fromkeys(space.cells, space))
        return space

    def blob(self, radius: float) -> list[Cell]:
        """A lumpy shape round the origin."""
        random = self.stream.random
        two, three, reach = random() * tau, random() * tau, ceil(radius * 1.3)
        cells = []
        for x, y in block(-reach, -reach, 2 * reach + 1, 2 * reach + 1):
            turn = atan2(y, x)
            if hypot(x, y) <= radius * (
                1 + 0.2 * sin(2 * turn + two) + 0.13 * sin(3 * turn + three)
            ):
                cells.append((x, y))
        return cells

    def cavern(self, centre: Cell, blob: list[Cell]) -> Space:
        """As much of the blob as leaves a wall between it and other floor."""
        cells = {ahead(centre, cell) for cell in blob}
        cells -= with_margin(cell for cell in with_margin(cells) if cell in self.owner)
        # A cell that sticks out alone would be drawn as a spike.
        cells = {c for c in cells if sum(other in cells for other in beside(c)) > 1}
        largest = max(pieces(cells), key=len)
        room = self.claim(self.sketch.room(largest, "cave"))
        self.centre[room] = min(room.cells, key=lambda c: hypot(c[0] - centre[0], c[1] - centre[1]))
        return room

    def tunnel(self, a: Space, b: Space, end: Cell | None = None) -> bool:
        """Join two caverns if there is a way that touches nothing else. `end` is a cell of `b`."""
        for _ in range(5):
            trail = self._crooked(self.centre[a], end or self.centre[b])
            last = next(n for n, cell in enumerate(trail) if self._borders(cell, b))
            first = max(n for n in range(last + 1) if self._borders(trail[n], a))
            cells = list(dict.fromkeys(trail[first : last + 1]))
            around = (self.owner.get(cell, a) for cell in with_margin(cells))
            if self.owner.keys().isdisjoint(cells) and all(space in (a, b) for space in around):
                break
        else:
            return False
        if len(cells) > _NECK:
            passage = self.claim(self.sketch.passage(cells, "cave"))
            self._touch(passage, a, cells[0])
            self._touch(passage, b, cells[-1])
        else:
            a.cells += cells
            self.owner.update(dict.fromkeys(cells, a))
            self._touch(a, b, cells[-1])
        return True

    def _crooked(self, start: Cell, end: Cell) -> list[Cell]:
        trail, stream = [start], self.stream
        while trail[-1] != end:
            (x, y), (dx, dy) = trail[-1], towards(trail[-1], end)
            wide, tall = abs(end[0] - x), abs(end[1] - y)
            step = (dx, 0) if stream.below(wide + tall) < wide else (0, dy)
            # A straight run is given a kink, but never one that doubles back.
            if wide + tall > 4 and min(wide, tall) < 2 and stream.chance(0.3):
                aside = ahead(trail[-1], across(step), stream.pick((-1, 1)))
                if aside not in trail and ahead(aside, step) not in trail:
                    trail += (aside, ahead(aside, step))
            trail.append(ahead(trail[-1], step))
        return trail

    def _borders(self, cell: Cell, space: Space) -> bool:
        return any(self.owner.get(other) is space for other in beside(cell))

    def _touch(self, a: Space, b: Space, near: Cell) -> None:
        self.sketch.touch(a, b, near, next(c for c in beside(near) if self.owner.get(c) is b))

    def narrow(self, way: Way) -> None:
        """Make a doorway of a tunnel's end, if it runs straight there, so that it can be hidden."""
        cell, far = way.ends
        near = ahead(cell, towards(far, cell))
        flanks = [other for other in beside(cell) if other in self.owner]
        if self.owner.get(near) is way.a and len(flanks) == 2:
            way.a.cells.remove(cell)
            way.ends, way.cell = (near, far), cell
