"""A grid of rooms with one true path, which spirals or winds, and dead ends around it."""

from math import ceil, sqrt

from undercroft.engine.streams import Stream
from undercroft.generator.layouts import lattice
from undercroft.generator.layouts.doors import hang_doors, hide_dead_ends
from undercroft.generator.layouts.grid import beside
from undercroft.generator.layouts.lattice import Slot
from undercroft.generator.layouts.sketch import Sketch, goal_is_deep

_SIZES = (3, 4, 4, 5)
_ON_THE_PATH = 0.7


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    sketch = _draft(stream, rooms)
    # On a small grid, a dead end can outrun a spiral that turns in early.
    while not goal_is_deep(sketch):
        sketch = _draft(stream, rooms)
    hide_dead_ends(sketch, stream, int(rooms / 30 + stream.random() * 0.6) if rooms > 8 else 0)
    hang_doors(sketch, stream)
    sketch.turn(stream)
    return sketch


def _draft(stream: Stream, rooms: int) -> Sketch:
    columns = ceil(sqrt(rooms))
    rings = _rings(columns, ceil(rooms / columns))
    # A grid that is not full lacks the start of its top row.
    del rings[0][: sum(map(len, rings)) - rooms]
    slots = [slot for ring in rings for slot in ring]
    if len(rings) > 1 and stream.chance(0.55):
        path = _spiral(rings, stream)
    else:
        tries = [_winding(slots, stream) for _ in range(6)]
        path = min(tries, key=lambda path: abs(len(path) - rooms * _ON_THE_PATH))
    sketch, spaces = lattice.build(
        _with_dead_ends(path, slots, stream), path[-1], (0, -1), _SIZES, stream
    )
    sketch.path = [spaces[slot] for slot in path]
    return sketch


def _rings(columns: int, rows: int) -> list[list[Slot]]:
    """The grid from the outside in, each ring clockwise from its top left."""
    rings = []
    for inset in range((min(columns, rows) + 1) // 2):
        xs, ys = range(inset, columns - inset), range(inset, rows - inset)
        ring = [(x, ys[0]) for x in xs] + [(xs[-1], y) for y in ys]
        ring += [(x, ys[-1]) for x in xs[::-1]] + [(xs[0], y) for y in ys[::-1]]
        rings.append(list(dict.fromkeys(ring)))
    return rings


def _spiral(rings: list[list[Slot]], stream: Stream) -> list[Slot]:
    """Most of the way round each ring, and then in."""
    path: list[Slot] = []
    lap = rings[0]
    for ring in rings[1:]:
        inner = set(ring)
        wanted = len(lap) * (0.55 + stream.random() * 0.25)
        turns = [n for n, slot in enumerate(lap) if not inner.isdisjoint(beside(slot))]
        path += lap[: 1 + min(turns, key=lambda n: abs(n + 1 - wanted))]
        start = next(n for n, slot in enumerate(ring) if slot in beside(path[-1]))
        lap = ring[start:] + ring[:start]
    # The last ring may be a single row, which has an end.
    for slot in lap:
        if slot not in beside(path[-1]):
            break
        path.append(slot)
    return path


def _winding(slots: list[Slot], stream: Stream) -> list[Slot]:
    """The longest route that a wanderer finds who turns back only when there is no way on."""
    unseen = set(slots[1:])
    trail, longest = [slots[0]], [slots[0]]
    while trail:
        if onward := [slot for slot in beside(trail[-1]) if slot in unseen]:
            trail.append(stream.pick(onward))
            unseen.remove(trail[-1])
        else:
            if len(trail) > len(longest):
                longest = trail.copy()
            trail.pop()
    return longest


def _with_dead_ends(path: list[Slot], slots: list[Slot], stream: Stream) -> dict[Slot, list[Slot]]:
    """Hang every other room off the path, by as short a branch as can be."""
    doors = {slot: path[max(n - 1, 0) : n] + path[n + 1 : n + 2] for n, slot in enumerate(path)}
    loose = set(slots) - set(path)
    queue = stream.shuffled(path[:-1])
    for slot in queue:
        for other in beside(slot):
            if other in loose:
                loose.remove(other)
                doors[slot].append(other)
                doors[other] = [slot]
                queue.append(other)
    if loose:
        # These can be reached only through the last room, so the path goes on into them.
        return _with_dead_ends(
            [*path, next(s for s in beside(path[-1]) if s in loose)], slots, stream
        )
    return doors
