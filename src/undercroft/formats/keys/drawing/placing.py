"""Places a floor's rooms one at a time, each off a neighbour, and routes the ways that are left.

Rooms on loops go first, each near those that it must come round to. Several floors are tried, and
the one is kept that has the fewest ways that could not be cut, and then the least corridor.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.formats.keys.drawing.ground import Ground
from undercroft.formats.keys.drawing.shapes import Outline
from undercroft.generator.layouts.grid import COMPASS, ahead, back

_PITCH = 5.5
"""About how many cells apart the middles of two neighbours are."""
_EFFORT = 120_000
_ROOMS_TRIED = 400
_APPROACH = 40
"""Cells that are kept clear outside the entrance, so that it stays at the edge of the map."""


class Join(NamedTuple):
    a: str
    b: str
    step: Cell | None = None
    """From `a`, if its direction is stated."""
    close: bool = False
    """It has a door of some note, which is best with a room on each side."""


@dataclass(slots=True)
class Placement:
    rooms: dict[str, tuple[Cell, Outline]]
    paths: dict[Join, list[Cell]] = field(default_factory=dict)
    """The cells from the door of `a` to that of `b`. A join that could not be cut has none."""
    askew: list[Join] = field(default_factory=list)
    """Those that do not lead the way that was stated."""
    mouth: tuple[Cell, Cell] | None = None


@lru_cache(maxsize=32)
def placed(
    rooms: tuple[tuple[str, Outline], ...], joins: tuple[Join, ...], seed: str, *, entered: bool
) -> Placement:
    """If it is `entered` from outside, that is by its first room."""
    tried: list[tuple[float, int, Placement]] = []
    effort = _EFFORT
    for attempt in range(max(2, min(40, _ROOMS_TRIED // len(rooms)))):
        placer = _Placer(dict(rooms), joins, Stream(seed, "map", attempt), effort)
        made = placer.run(entered=entered)
        effort, (left, top, right, bottom) = placer.ground.effort, placer.ground.box
        flaws = 3 * (len(joins) - len(made.paths)) + len(made.askew)
        sprawl = sum(len(path) for path in made.paths.values() if len(path) > 6)
        tried.append((1000 * flaws + sprawl + max(right - left, bottom - top), attempt, made))
        if effort <= 0 or (attempt >= 3 and min(tried)[0] < 1000):
            break
    return min(tried)[2]


class _Placer:
    def __init__(
        self, rooms: dict[str, Outline], joins: tuple[Join, ...], stream: Stream, effort: int
    ) -> None:
        self.outlines, self.stream, self.ground = rooms, stream, Ground(effort)
        self.made = Placement(self.ground.rooms)
        self.joins: dict[str, dict[str, Join]] = {room: {} for room in rooms}
        for join in joins:
            self.joins[join.a][join.b] = self.joins[join.b][join.a] = join

    def run(self, *, entered: bool) -> Placement:
        ground = self.ground
        for room in self._order():
            placed = [other for other in self.joins[room] if other in ground.rooms]
            placed.sort(key=lambda other: self.joins[room][other].step is None)
            if not ground.rooms:
                ground.place(room, (0, 0), self.outlines[room])
                if entered:
                    self._open_mouth(room)
            elif not any(self._attached(room, other) for other in placed[:3]):
                self._set_apart(room, placed[0] if placed else next(iter(ground.rooms)))
            for other in placed:
                self._route(self.joins[room][other])
        return self.made

    def _order(self) -> list[str]:
        """Each after a neighbour. Dead ends come last, so that they cut no loop."""
        first = next(iter(self.joins))
        degree = {room: len(near) for room, near in self.joins.items()}
        ends = [room for room in degree if degree[room] == 1 and room != first]
        for room in ends:
            for other in self.joins[room]:
                degree[other] -= 1
                ends += [other] * (degree[other] == 1 and other != first)
        order, seen = [], set()
        for start in self.joins:
            queue = [] if start in seen else [start]
            seen.add(start)
            for spared in (set(ends), set()):
                for room in queue:
                    fresh = [r for r in self.joins[room] if r not in seen and r not in spared]
                    fresh = self.stream.shuffled(fresh)
                    queue += sorted(fresh, key=lambda r: self.joins[room][r].step is None)
                    seen.update(fresh)
            order += queue
        return order

    def _open_mouth(self, room: str) -> None:
        taken = {self._step(room, other) for other in self.joins[room]}
        step = next((s for s in ((0, 1), (-1, 0), (0, -1)) if s not in taken), (1, 0))
        door = next(self.ground.doorways(room, step))
        self.made.mouth = door, step
        self.ground.cut("", (ahead(door, step, n) for n in range(_APPROACH)))

    def _step(self, start: str, end: str) -> Cell | None:
        join = self.joins[start][end]
        return join.step and (join.step if join.a == start else back(join.step))

    def _attached(self, room: str, host: str) -> bool:
        """Whether it could be put straight out from a door of `host`."""
        ground, outline, join = self.ground, self.outlines[room], self.joins[room][host]
        wanted = any(other not in ground.rooms for other in self.joins[room])
        spots = sorted(self._spots(room, host))
        for must_be_open in (True, False) if wanted else (False,):
            for _, corner, door, step, gap in spots:
                path = [ahead(door, step, n) for n in range(gap)]
                if any(cell in ground.near for cell in path[1:]) or not ground.fits(
                    corner, outline
                ):
                    continue
                if must_be_open and not self._has_outlook(corner, outline, back(step)):
                    continue
                ground.place(room, corner, outline)
                ground.cut("", path)
                self.made.paths[join] = path if join.a == host else path[::-1]
                return True
        return False

    def _has_outlook(self, corner: Cell, outline: Outline, behind: Cell) -> bool:
        """Whether it could not be walled in by what is there already."""
        for step in COMPASS:
            dx, dy = outline.doorsteps(step)[0]
            start = ahead((corner[0] + dx, corner[1] + dy), step)
            if step != behind and self.ground.is_open(start, step):
                return True
        return False

    def _spots(self, room: str, host: str) -> Iterator[tuple[float, Cell, Cell, Cell, int]]:
        ground, outline, stated = self.ground, self.outlines[room], self._step(host, room)
        left, top, right, bottom = ground.box
        pulls = [(ground.centre(other), hops) for other, hops in self._to_rejoin(room, host)]
        lanes = [
            (ground.centre(other), step)
            for other in self.joins[room]
            if other != host and other in ground.rooms and (step := self._step(other, room))
        ]
        reserved = {self._step(host, o) for o in self.joins[host] if o not in ground.rooms}
        close = self.joins[room][host].close
        usual = 1 if close else self.stream.pick((1, 1, 3, 3, 4, 5))
        for step in (stated,) if stated else COMPASS:
            whim = self.stream.below(40) / 10 + 8 * (not stated and step in reserved)
            for rank, door in enumerate(ground.doorways(host, step)):
                for offset, (dx, dy) in enumerate(outline.doorsteps(back(step))[:5]):
                    for gap in (1, 3, 4, 5, 8):
                        x, y = ahead(door, step, gap)
                        x, y = x - dx, y - dy
                        mx, my = x + outline.width / 2, y + outline.depth / 2
                        cost = (
                            whim + 0.5 * (rank + offset) + abs(gap - usual) * (3 if close else 0.7)
                        )
                        cost += 0.3 * (abs(mx - (left + right) / 2) + abs(my - (top + bottom) / 2))
                        for (px, py), hops in pulls:
                            cost += abs(abs(mx - px) + abs(my - py) - _PITCH * (hops + 0.3)) / hops
                        for (px, py), (sx, sy) in lanes:
                            cost += 2 * abs((mx - px) * sy - (my - py) * sx)
                            cost += 20 * ((mx - px) * sx + (my - py) * sy < 3)
                        yield cost, (x, y), door, step, gap

    def _to_rejoin(self, room: str, host: str) -> list[tuple[str, int]]:
        """The placed rooms that it leads to by way of unplaced ones, and in how many steps."""
        hops, queue, found = {room: 0}, [room], []
        for here in queue:
            for other in self.joins[here]:
                if other not in hops and (here, other) != (room, host) and len(hops) < 40:
                    hops[other] = hops[here] + 1
                    if other in self.ground.rooms:
                        found.append((other, hops[other]))
                    else:
                        queue.append(other)
        return found[:4]

    def _set_apart(self, room: str, near: str) -> None:
        """At the nearest spot that has space for corridors all round it."""
        outline, (x, y) = self.outlines[room], self.ground.rooms[near][0]
        padded = Outline(outline.width + 4, outline.depth + 4)
        for reach in count(3, 3):
            span = range(-reach, reach + 1, 3)
            ring = [
                (x + a, y + b) for n in span for e in (-reach, reach) for a, b in ((n, e), (e, n))
            ]
            for left, top in sorted(ring, key=lambda c: abs(c[0] - x) + abs(c[1] - y)):
                if self.ground.fits((left - 2, top - 2), padded):
                    self.ground.place(room, (left, top), outline)
                    return

    def _route(self, join: Join) -> None:
        if join in self.made.paths:
            return
        path = self.ground.route(join.a, join.b, (join.step,) if join.step else COMPASS)
        if not path and join.step and (path := self.ground.route(join.a, join.b)):
            self.made.askew.append(join)
        if path:
            self.made.paths[join] = path
            self.ground.cut("", path)
