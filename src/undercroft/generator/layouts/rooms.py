"""Graph-paper halls and corridors.

Rooms grow outward from the entrance inside a page-shaped frame, often in mirrored pairs. Short
tunnels then close the loops, and the goal is built last, beyond the deepest room.
"""

from math import sqrt

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import outlines
from undercroft.generator.layouts.doors import hang_doors, hide, hide_dead_ends
from undercroft.generator.layouts.grid import COMPASS, across, ahead, back, bounds
from undercroft.generator.layouts.outlines import Outline
from undercroft.generator.layouts.quarry import Quarry, Sill, Tunnel
from undercroft.generator.layouts.sketch import Sketch, Space, Way, depths, loops_for, within_rooms

_CELLS_A_ROOM = 58
_CORRIDORS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 5)
_PATIENCE = 7


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    loops = loops_for(rooms)
    attempt = 0
    while True:
        attempt += 1
        quarry = Quarry()
        _Growth(quarry, stream, rooms).grow(max(1, rooms - 1))
        closers = _close_loops(quarry, stream, loops)
        # Nearly every draft passes within a few tries; the last resort is one with fewer loops.
        if (len(closers) == loops or attempt > 40) and _build_goal(quarry, stream, rooms):
            break
    sketch = quarry.sketch
    if floor == 1 and rooms >= 8 and stream.chance(0.35):
        _add_back_door(quarry, stream)
    for ways in closers[1:]:
        if stream.chance(0.4) and all(way.a.is_room or way.b.is_room for way in ways):
            for way in ways:
                hide(way)
    sketch.merge_passages()
    hide_dead_ends(sketch, stream, int(rooms / 14 + stream.random() * 0.6) if rooms > 4 else 0)
    hang_doors(sketch, stream)
    return sketch


class _Growth:
    def __init__(self, quarry: Quarry, stream: Stream, rooms: int) -> None:
        self.quarry = quarry
        self.stream = stream
        self.inward = stream.pick(COMPASS)
        side = sqrt(_CELLS_A_ROOM * rooms)
        self.length, self.breadth = side * 0.95, side * 1.05
        self.heading: dict[Space, Cell] = {}
        """The step by which each space was first entered."""

    def grow(self, rooms: int) -> None:
        quarry, stream, spaces = self.quarry, self.stream, self.quarry.sketch.spaces
        first = quarry.room(stream.pick(outlines.FIRST), (0, 0), self.inward)
        quarry.stair(Sill(first, back(self.inward), back(self.inward), 0))
        self.heading[first] = self.inward
        built = 1
        tries = {first: 0}
        while built < rooms:
            if not tries:
                self.length += 2
                self.breadth += 2
                tries = dict.fromkeys(quarry.sills, 0)
            # Leaning to the newest rooms gives depth; the older ones fill the gaps.
            parent = list(tries)[-1 - int(stream.random() ** 2 * min(len(tries), 12))]
            known = len(spaces)
            built += self._branch(parent, rooms - built)
            tries[parent] += 1
            if tries[parent] >= _PATIENCE or len(parent.ways) >= 4:
                del tries[parent]
            tries.update((space, 0) for space in spaces[known:] if len(space.cells) >= 3)

    def _branch(self, parent: Space, most: int) -> int:
        """Try to build a room, or a mirrored pair, off `parent`. Says how many were built."""
        stream, sides, onward = self.stream, self.quarry.sills[parent], self.heading[parent]
        step = stream.pick((onward, across(onward), back(across(onward))))
        side = sides[step]
        if parent.is_room and any(sill.cell in self.quarry.floor for sill in side):
            return 0
        sill = side[0] if stream.chance(0.7) else stream.pick(side)
        outline = outlines.any_outline(stream)
        corridor = stream.pick(_CORRIDORS) if parent.is_room else 0
        if not self._build(sill, corridor, outline):
            return 0
        if most == 1 or step == onward or len(outline.cells) > 20 or stream.chance(0.5):
            return 1
        axis = 1 if step[0] else 0
        twins = (other for other in sides[back(step)] if other.cell[axis] == sill.cell[axis])
        return 1 + any(self._build(twin, corridor, outline) for twin in twins)

    def _build(self, sill: Sill, corridor: int, outline: Outline) -> bool:
        cells = self.quarry.cells_for(sill, corridor, outline)
        if cells is None or not self._in_frame(cells):
            return False
        room = self.quarry.extend(sill, corridor, outline)
        self.heading[room] = self.heading[self.quarry.sketch.spaces[-1]] = sill.step
        return True

    def _in_frame(self, cells: list[Cell]) -> bool:
        left, top, right, bottom = bounds(cells)
        dx, dy = self.inward
        return all(
            -1 <= x * dx + y * dy <= self.length and abs(x * dy + y * dx) <= self.breadth / 2
            for x, y in ((left, top), (right, bottom))
        )


def _close_loops(quarry: Quarry, stream: Stream, loops: int) -> list[list[Way]]:
    def cost(tunnel: Tunnel) -> float:
        askew = tunnel.start.off_centre + tunnel.end.off_centre
        return len(tunnel.cells) * 0.6 + askew + stream.random() * 3

    closers: list[list[Way]] = []
    tried: set[tuple[Space, Space]] = set()
    for tunnel in sorted(quarry.tunnels(), key=cost) if loops else ():
        a, b = tunnel.start.space, tunnel.end.space
        if (a, b) in tried or not quarry.can_dig(tunnel):
            continue
        tried.update(((a, b), (b, a)))
        if len(a.ways) < 5 and len(b.ways) < 5 and not within_rooms(a, b, 3):
            closers.append(quarry.dig(tunnel))
            if len(closers) == loops:
                break
    return closers


def _build_goal(quarry: Quarry, stream: Stream, rooms: int) -> bool:
    """Add the last room beyond one of the deepest, where it stretches the map least."""
    sketch = quarry.sketch
    if rooms == 1:
        sketch.goal = sketch.entrance
        return True
    depth = depths(sketch.entrance)
    deepest = max(depth.values())
    left, top, right, bottom = bounds(quarry.floor)
    outline = stream.pick(outlines.LAST)
    choices = []
    for room in sketch.rooms:
        if depth[room] < deepest - max(deepest > 3, deepest // 8):
            continue
        for side in quarry.sills[room].values():
            for corridor in (0, 1, 3):
                if cells := quarry.cells_for(side[0], corridor, outline):
                    x0, y0, x1, y1 = bounds([*cells, (left, top), (right, bottom)])
                    spread = max(x1 - x0, y1 - y0) + (x1 - x0 + y1 - y0) / 2
                    choices.append((spread - 4 * depth[room], side[0], corridor))
                    break
    if not choices:
        return False
    _, sill, corridor = min(choices, key=lambda choice: choice[0])
    sketch.goal = quarry.extend(sill, corridor, outline)
    return True


def _add_back_door(quarry: Quarry, stream: Stream) -> None:
    """A second entrance on the outside of the map, no nearer to the goal than halfway."""
    sketch = quarry.sketch
    assert sketch.goal is not None
    from_front, to_goal = depths(sketch.entrance), depths(sketch.goal)
    far_enough = max(3, to_goal[sketch.entrance] * 2 // 3)
    for room in stream.shuffled(sketch.rooms):
        if from_front[room] < 2 or to_goal[room] < far_enough:
            continue
        for sill, *_ in quarry.sills[room].values():
            outside = (ahead(sill.cell, sill.step, n) for n in range(1, 12))
            if quarry.is_whole(sill) and quarry.taken.isdisjoint(outside):
                quarry.stair(sill)
                return
