"""Graph-paper halls and corridors.

Rooms grow outward from the entrance inside a page-shaped frame, often in mirrored pairs. Short
tunnels then close the loops, and the goal is built last, beyond the deepest room.
"""

from math import sqrt

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import room_shapes
from undercroft.generator.layouts.doors import hang_doors, hide, hide_dead_ends
from undercroft.generator.layouts.grid import COMPASS, across, ahead, back, bounds
from undercroft.generator.layouts.hewn_rock import DoorSite, HewnRock, Tunnel
from undercroft.generator.layouts.room_shapes import RoomShape
from undercroft.generator.layouts.sketch import Sketch, Space, Way, depths, loops_for, within_rooms

_CELLS_A_ROOM = 58
_CORRIDORS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 5)
_PATIENCE = 7


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    loops = loops_for(rooms)
    attempt = 0
    while True:
        attempt += 1
        rock = HewnRock()
        _Growth(rock, stream, rooms).grow(max(1, rooms - 1))
        closers = _close_loops(rock, stream, loops)
        # Nearly every draft passes within a few tries; the last resort is one with fewer loops.
        if (len(closers) == loops or attempt > 40) and _build_goal(rock, stream, rooms):
            break
    sketch = rock.sketch
    if floor == 1 and rooms >= 8 and stream.chance(0.35):
        _add_back_door(rock, stream)
    for ways in closers[1:]:
        if stream.chance(0.4) and all(way.a.is_room or way.b.is_room for way in ways):
            for way in ways:
                hide(way)
    sketch.merge_passages()
    hide_dead_ends(sketch, stream, int(rooms / 14 + stream.random() * 0.6) if rooms > 4 else 0)
    hang_doors(sketch, stream)
    return sketch


class _Growth:
    def __init__(self, rock: HewnRock, stream: Stream, rooms: int) -> None:
        self.rock = rock
        self.stream = stream
        self.inward = stream.pick(COMPASS)
        side = sqrt(_CELLS_A_ROOM * rooms)
        self.length, self.breadth = side * 0.95, side * 1.05
        self.heading: dict[Space, Cell] = {}
        """The step by which each space was first entered."""

    def grow(self, rooms: int) -> None:
        rock, stream, spaces = self.rock, self.stream, self.rock.sketch.spaces
        first = rock.room(stream.pick(room_shapes.FIRST), (0, 0), self.inward)
        rock.stair(DoorSite(first, back(self.inward), back(self.inward), 0))
        self.heading[first] = self.inward
        built = 1
        tries = {first: 0}
        while built < rooms:
            if not tries:
                self.length += 2
                self.breadth += 2
                tries = dict.fromkeys(rock.door_sites, 0)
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
        stream, sides, onward = self.stream, self.rock.door_sites[parent], self.heading[parent]
        step = stream.pick((onward, across(onward), back(across(onward))))
        side = sides[step]
        if parent.is_room and any(door_site.cell in self.rock.floor for door_site in side):
            return 0
        door_site = side[0] if stream.chance(0.7) else stream.pick(side)
        outline = room_shapes.any_outline(stream)
        corridor = stream.pick(_CORRIDORS) if parent.is_room else 0
        if not self._build(door_site, corridor, outline):
            return 0
        if most == 1 or step == onward or len(outline.cells) > 20 or stream.chance(0.5):
            return 1
        axis = 1 if step[0] else 0
        twins = (other for other in sides[back(step)] if other.cell[axis] == door_site.cell[axis])
        return 1 + any(self._build(twin, corridor, outline) for twin in twins)

    def _build(self, door_site: DoorSite, corridor: int, outline: RoomShape) -> bool:
        cells = self.rock.cells_for(door_site, corridor, outline)
        if cells is None or not self._in_frame(cells):
            return False
        room = self.rock.extend(door_site, corridor, outline)
        self.heading[room] = self.heading[self.rock.sketch.spaces[-1]] = door_site.step
        return True

    def _in_frame(self, cells: list[Cell]) -> bool:
        left, top, right, bottom = bounds(cells)
        dx, dy = self.inward
        return all(
            -1 <= x * dx + y * dy <= self.length and abs(x * dy + y * dx) <= self.breadth / 2
            for x, y in ((left, top), (right, bottom))
        )


def _close_loops(rock: HewnRock, stream: Stream, loops: int) -> list[list[Way]]:
    def cost(tunnel: Tunnel) -> float:
        askew = tunnel.start.off_centre + tunnel.end.off_centre
        return len(tunnel.cells) * 0.6 + askew + stream.random() * 3

    closers: list[list[Way]] = []
    tried: set[tuple[Space, Space]] = set()
    for tunnel in sorted(rock.tunnels(), key=cost) if loops else ():
        a, b = tunnel.start.space, tunnel.end.space
        if (a, b) in tried or not rock.can_dig(tunnel):
            continue
        tried.update(((a, b), (b, a)))
        if len(a.ways) < 5 and len(b.ways) < 5 and not within_rooms(a, b, 3):
            closers.append(rock.lay_out_floors(tunnel))
            if len(closers) == loops:
                break
    return closers


def _build_goal(rock: HewnRock, stream: Stream, rooms: int) -> bool:
    """Add the last room beyond one of the deepest, where it stretches the map least."""
    sketch = rock.sketch
    if rooms == 1:
        sketch.goal = sketch.entrance
        return True
    depth = depths(sketch.entrance)
    deepest = max(depth.values())
    left, top, right, bottom = bounds(rock.floor)
    outline = stream.pick(room_shapes.LAST)
    choices = []
    for room in sketch.rooms:
        if depth[room] < deepest - max(deepest > 3, deepest // 8):
            continue
        for side in rock.door_sites[room].values():
            for corridor in (0, 1, 3):
                if cells := rock.cells_for(side[0], corridor, outline):
                    x0, y0, x1, y1 = bounds([*cells, (left, top), (right, bottom)])
                    spread = max(x1 - x0, y1 - y0) + (x1 - x0 + y1 - y0) / 2
                    choices.append((spread - 4 * depth[room], side[0], corridor))
                    break
    if not choices:
        return False
    _, door_site, corridor = min(choices, key=lambda choice: choice[0])
    sketch.goal = rock.extend(door_site, corridor, outline)
    return True


def _add_back_door(rock: HewnRock, stream: Stream) -> None:
    """A second entrance on the outside of the map, no nearer to the goal than halfway."""
    sketch = rock.sketch
    assert sketch.goal is not None
    from_front, to_goal = depths(sketch.entrance), depths(sketch.goal)
    far_enough = max(3, to_goal[sketch.entrance] * 2 // 3)
    for room in stream.shuffled(sketch.rooms):
        if from_front[room] < 2 or to_goal[room] < far_enough:
            continue
        for door_site, *_ in rock.door_sites[room].values():
            outside = (ahead(door_site.cell, door_site.step, n) for n in range(1, 12))
            if rock.is_whole(door_site) and rock.taken.isdisjoint(outside):
                rock.stair(door_site)
                return
