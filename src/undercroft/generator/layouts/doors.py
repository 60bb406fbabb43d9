"""What hangs in each doorway of a built place."""

from collections.abc import Iterable

from undercroft.adventure.places import FORCEABLE, LinkKind
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.sketch import Sketch, Space, Style, Way

_DOORS: tuple[tuple[LinkKind, Style], ...] = (
    ("door", "plain"),
    ("opening", "arch"),
    ("opening", "plain"),
    ("opening", "steps"),
    ("stuck", "plain"),
    ("portcullis", "plain"),
    ("locked", "plain"),
)
_BETWEEN_ROOMS = (53, 22, 4, 4, 6, 4, 7)
_OFF_A_PASSAGE = (36, 12, 34, 8, 3, 2, 5)


def hang_doors(sketch: Sketch, stream: Stream) -> None:
    """Give a door, or none, to every doorway that is still a bare gap."""
    for way in sketch.ways:
        if way.cell is None or way.kind != "opening" or not (way.a.is_room or way.b.is_room):
            continue
        if sketch.goal in (way.a, way.b):
            way.kind, way.style = "door", "double"
        else:
            odds = _BETWEEN_ROOMS if way.a.is_room and way.b.is_room else _OFF_A_PASSAGE
            kind, style = stream.weighted(_DOORS, odds)
            if kind in FORCEABLE and _would_weary(way, sketch.entrance):
                kind = "door"
            way.kind, way.style = kind, style


def _would_weary(way: Way, entrance: Space) -> bool:
    """Nobody wants to force the very first door, or two in the same corridor."""
    return any(
        len(space.ways) == 1
        if space is entrance
        else not space.is_room and any(other.kind in FORCEABLE for other in space.ways)
        for space in (way.a, way.b)
    )


def hide(way: Way) -> None:
    way.kind, way.style = "secret", "plain"


def hide_dead_ends(sketch: Sketch, stream: Stream, count: int, spare: Iterable[Space] = ()) -> None:
    """Put some of the smaller rooms that lead nowhere behind secret doors."""
    needed = {sketch.goal, *spare, *(stair.space for stair in sketch.stairs)}
    ends = [room for room in sketch.rooms if len(room.ways) == 1 and room not in needed]
    ends.sort(key=lambda room: len(room.cells) * (0.5 + stream.random()))
    for room in ends[:count]:
        way = room.ways[0]
        outside = way.beyond(room)
        # A corridor that ran up to a blank wall would give the secret away.
        if not outside.is_room and len(outside.ways) == 2 and outside not in needed:
            way = next(other for other in outside.ways if other is not way)
        if way.cell:
            hide(way)
