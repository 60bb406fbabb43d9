"""Rooms in rows and columns, one wall apart, with a door in the middle of a shared wall."""

from collections.abc import Iterable, Mapping, Sequence

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import room_shapes
from undercroft.generator.layouts.grid import COMPASS, ahead, block, towards
from undercroft.generator.layouts.room_shapes import RoomShape
from undercroft.generator.layouts.sketch import Sketch, Space, Stair

Slot = Cell
"""A room's column and row."""

Doors = Mapping[Slot, Sequence[Slot]]
"""For each room, the entrance first, the rooms that it opens on."""


def build(
    doors: Doors, goal: Slot, outside: Cell, sizes: Sequence[int], stream: Stream
) -> tuple[Sketch, dict[Slot, Space]]:
    """`outside` is the step that leaves by the entrance. Rows and columns take one of `sizes`."""
    columns = _spans((x for x, _ in doors), goal[0], sizes, stream)
    rows = _spans((y for _, y in doors), goal[1], sizes, stream)
    sketch = Sketch()
    entrance = next(iter(doors))

    def door_site(slot: Slot, step: Cell) -> Cell:
        xs, ys = columns[slot[0]], rows[slot[1]]
        return (
            (xs[len(xs) // 2], xs.stop, xs.start - 1)[step[0]],
            (ys[len(ys) // 2], ys.stop, ys.start - 1)[step[1]],
        )

    spaces = {}
    for slot, others in doors.items():
        xs, ys = columns[slot[0]], rows[slot[1]]
        exits = [towards(slot, other) for other in others] + [outside] * (slot == entrance)
        outline = _outline(len(xs), len(ys), exits, slot == goal, stream)
        origin = xs[len(xs) // 2], ys.start
        spaces[slot] = sketch.room(outline.cells_at(origin, (0, 1)), outline.shape)
        sketch.columns += outline.columns_at(origin, (0, 1))
        for other in others:
            if other in spaces:
                step = towards(other, slot)
                sketch.doorway(spaces[other], spaces[slot], door_site(other, step), step)
    sketch.stairs.append(Stair(spaces[entrance], door_site(entrance, outside), outside))
    sketch.goal = spaces[goal]
    return sketch, spaces


def _spans(
    used: Iterable[int], goal: int, sizes: Sequence[int], stream: Stream
) -> dict[int, range]:
    spans, start = {}, 0
    for index in sorted(set(used)):
        size = max(sizes) if index == goal else stream.pick(sizes)
        spans[index] = range(start, start + size)
        start += size + 1
    return spans


def _outline(width: int, depth: int, exits: list[Cell], grand: bool, stream: Stream) -> RoomShape:
    """A shape that fits the slot and reaches the middle of each wall that has a door."""
    shapes = [] if grand else [_drawn_in(width, depth, exits, stream)] * 3
    if width == depth and width % 2:
        shapes.append(room_shapes.rotunda(width, 8 if grand else 0))
    if min(width, depth) >= 4:
        corners = "abcd" if grand else stream.pick(("abcd", "ab", "cd", "ad", "c"))
        shapes.append(room_shapes.notched(width, depth, 1, corners))
        if width % 2:
            shapes.append(room_shapes.pillared(width, depth))
    return stream.pick(shapes)


def _drawn_in(width: int, depth: int, exits: list[Cell], stream: Stream) -> RoomShape:
    """A box, with some of its blank walls brought in, so that rooms in a row differ."""
    north, east, south, west = (
        step not in exits and (width if step[0] else depth) > 4 and stream.chance(0.45)
        for step in COMPASS
    )
    corner = ahead((-(width // 2), 0), (west, north))
    return RoomShape(tuple(block(*corner, width - east - west, depth - north - south)))
