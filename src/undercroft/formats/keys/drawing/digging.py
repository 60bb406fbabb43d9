"""Turns a floor's placed rooms and paths into areas and links."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from undercroft.adventure import prose
from undercroft.adventure.places import Area, Floor, Link, LinkKind, Mouth
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.engine.streams import Stream
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.drawing.placing import Join, placed
from undercroft.formats.keys.drawing.shapes import outline_of, stated_size
from undercroft.formats.keys.exits import Exit
from undercroft.formats.keys.phrases import label_of
from undercroft.generator.layouts.grid import HEADING, beside, towards


class Dug(NamedTuple):
    floor: Floor
    areas: list[Area]
    links: list[Link]
    uncut: list[Exit]
    """Those that would have had to cross another."""
    askew: list[Exit]


def dig(
    number: int, rooms: Sequence[Room], exits: Sequence[Exit], seed: str, passages: Iterator[str]
) -> Dug:
    """`exits` are those that lie flat on this floor. `passages` gives ids."""
    joins = {
        Join(
            way.a, way.b, way.heading and STEPS.get(way.heading), way.kind not in (None, "opening")
        ): way
        for way in exits
    }
    doors = {room.id: int(number == 1 and room is rooms[0]) for room in rooms}
    for end in (end for way in exits for end in (way.a, way.b)):
        doors[end] += 1
    outlines = tuple(
        (room.id, outline_of(room.name, _size(room), doors[room.id], Stream(seed, "room", room.id)))
        for room in rooms
    )
    made = placed(outlines, tuple(joins), seed, entered=number == 1)
    areas = {
        room: Area(id=room, floor=number, cells=tuple(outline.cells(*corner)), shape=outline.shape)
        for room, (corner, outline) in made.rooms.items()
    }
    links: list[Link] = []
    for join, path in made.paths.items():
        a, b = areas[join.a], areas[join.b]
        natural = a.shape == b.shape == "cave"
        kind = joins[join].kind or ("opening" if "cave" in (a.shape, b.shape) else "door")
        if len(path) == 1:
            links.append(_link(a, b, path[0], kind))
            continue
        shape = "cave" if natural else "square"
        between = Area(
            id=next(passages), floor=number, kind="passage", cells=tuple(path[1:-1]), shape=shape
        )
        areas[between.id] = between
        links += _link(a, between, path[0], kind), _link(between, b, path[-1], "opening")
    mouths = [
        Mouth(area=rooms[0].id, cell=m[0], direction=HEADING[m[1]]) for m in [made.mouth] if m
    ]
    columns = (
        point for corner, outline in made.rooms.values() for point in outline.columns(*corner)
    )
    return Dug(
        Floor(number=number, layout="written", mouths=tuple(mouths), columns=tuple(columns)),
        list(areas.values()),
        links,
        [way for join, way in joins.items() if join not in made.paths],
        [joins[join] for join in made.askew],
    )


def _size(room: Room) -> tuple[int, int] | None:
    """From its name, a `Size:` line or its first words. A size further on may be a rug's."""
    stated = [text for label, text in map(label_of, room.blocks) if label == "size"]
    opening = [prose.words_of(block.markdown)[:40] for block in room.blocks[:2]]
    return next(filter(None, map(stated_size, (*stated, room.name, *opening))), None)


def _link(a: Area, b: Area, door: Cell, kind: LinkKind) -> Link:
    near = next(
        cell for cell in beside(door) if cell in a.cells and _opposite(cell, door) in b.cells
    )
    return Link(
        id=f"{a.id}-{b.id}",
        a=a.id,
        b=b.id,
        kind=kind,
        direction=HEADING[towards(near, door)],
        ends=(near, _opposite(near, door)),
        cell=door,
    )


def _opposite(cell: Cell, middle: Cell) -> Cell:
    return 2 * middle[0] - cell[0], 2 * middle[1] - cell[1]
