"""The Dungeon Slog: rooms side by side, no hallways, and a last room that only its key opens."""

from math import ceil, sqrt

from undercroft.engine.streams import Stream
from undercroft.generator.layouts import lattice
from undercroft.generator.layouts.doors import hang_doors, hide_dead_ends
from undercroft.generator.layouts.grid import beside, bounds
from undercroft.generator.layouts.lattice import Slot
from undercroft.generator.layouts.sketch import Sketch, depths, loops_for

_SIZES = (3, 3, 4, 4, 4, 5)


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    goal: Slot | None = None
    while goal is None:
        doors = _grow(stream, max(1, rooms - 1))
        _add_loops(doors, stream, loops_for(rooms))
        goal = _add_goal(doors, stream) if rooms > 1 else next(iter(doors))
    sketch, spaces = lattice.build(doors, goal, (0, -1), _SIZES, stream)
    hang_doors(sketch, stream)
    if rooms > 1:
        last = spaces[goal]
        gate, key = last.ways[0], f"stair-key-{floor}"
        gate.kind, gate.keys = "sealed", (key,)
        # The key is worth a search: at a dead end if there is one, and well away from its door.
        from_gate, from_start = depths(last), depths(sketch.entrance)
        sketch.keys[key] = max(
            (room for room in stream.shuffled(sketch.rooms) if room is not last),
            key=lambda room: (
                room is not sketch.entrance,
                min(from_gate[room], 3),
                len(room.ways) == 1,
                min(from_start[room], 3),
            ),
        )
    secrets = int(rooms / 20 + stream.random() * 0.6) if rooms > 6 else 0
    hide_dead_ends(sketch, stream, secrets, spare=sketch.keys.values())
    sketch.turn(stream)
    return sketch


def _grow(stream: Stream, rooms: int) -> dict[Slot, list[Slot]]:
    """A tree of rooms in a frame a little too large for it, so that its edge is ragged."""
    columns = ceil(sqrt(rooms * 1.2))
    rows = ceil(rooms * 1.2 / columns)
    doors: dict[Slot, list[Slot]] = {(stream.below(columns), 0): []}
    growing = list(doors)
    while len(doors) < rooms:
        slot = growing[-1] if stream.chance(0.55) else stream.pick(growing)
        free = [
            (x, y)
            for x, y in beside(slot)
            if 0 <= x < columns and 0 <= y < rows and (x, y) not in doors
        ]
        if free:
            growing.append(stream.pick(free))
            _connect(doors, slot, growing[-1])
        else:
            growing.remove(slot)
    return doors


def _connect(doors: dict[Slot, list[Slot]], slot: Slot, other: Slot) -> None:
    doors[slot].append(other)
    doors.setdefault(other, []).append(slot)


def _add_loops(doors: dict[Slot, list[Slot]], stream: Stream, loops: int) -> None:
    """On a square lattice, any loop takes in four rooms or more."""
    walls = [
        (slot, other)
        for slot in doors
        for other in beside(slot)[1:3]
        if other in doors and other not in doors[slot]
    ]
    for slot, other in stream.shuffled(walls)[:loops]:
        _connect(doors, slot, other)


def _add_goal(doors: dict[Slot, list[Slot]], stream: Stream) -> Slot | None:
    depth = dict.fromkeys(list(doors)[:1], 0)
    queue = list(depth)
    for slot in queue:
        for other in doors[slot]:
            if other not in depth:
                depth[other] = depth[slot] + 1
                queue.append(other)
    left, _, right, bottom = bounds(doors)
    places = [
        (slot, (x, y))
        for slot in queue
        if depth[slot] >= depth[queue[-1]] * 0.75
        for x, y in beside(slot)
        if (x, y) not in doors and y >= 0
    ]
    if not places:
        return None

    def fitness(place: tuple[Slot, Slot]) -> int:
        slot, (x, y) = place
        return depth[slot] + 2 * (left <= x <= right and y <= bottom)

    slot, goal = max(stream.shuffled(places), key=fitness)
    _connect(doors, slot, goal)
    return goal
