"""Everything on a chart that is drawn as a symbol, with its place and its name in the legend."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from undercroft.adventure.chart import Doorway, Furniture
from undercroft.adventure.furniture.kinds import KINDS
from undercroft.adventure.places import Mouth
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.render.map import doors, glyphs, pieces
from undercroft.render.map.outline import WallOutline, door_centre, way_of
from undercroft.render.map.pen import Point, placed
from undercroft.render.map.tracing import SIDES, beside, centre

_TURNS = {side: 90 * n for n, side in enumerate(SIDES)}


@dataclass(frozen=True, slots=True)
class Symbol:
    drawing: str
    at: Point
    turn: int = 0
    size: tuple[float, float] = (2 * glyphs.RADIUS, 2 * glyphs.RADIUS)
    """Of the ground that it takes, in cells."""
    legend: tuple[tuple[str, str], ...] = ()
    """The names and drawings that explain it."""
    name: str = ""
    """Set if every symbol of this name has the same drawing."""
    scale: float = 1


def symbols(outline: WallOutline, doorways: Iterable[Doorway]) -> list[Symbol]:
    chart = outline.chart
    pillar = (("Pillar", glyphs.COLUMN),)
    # Where a track runs through every room, a loose length of it would be a second one.
    furniture = (
        p for p in chart.furniture if p.keyed or p.glyph != "rails" or not chart.look.rails
    )
    return [
        *(Symbol(glyphs.COLUMN, at, 0, (0.4, 0.4), pillar, "column") for at in columns(outline)),
        *(symbol for door in doorways for symbol in _doorway(door, outline)),
        *(symbol for mouth in chart.mouths for symbol in _mouth(mouth, outline)),
        *(_furniture(piece, outline) for piece in furniture),
    ]


def columns(outline: WallOutline) -> list[Point]:
    return [outline.settle(point, 0.4) for point in outline.chart.columns]


def _doorway(door: Doorway, outline: WallOutline) -> Iterator[Symbol]:
    way, at = way_of(door), door_centre(door)
    if way is None:
        at = outline.settle(at, 0.6)
    turn = _TURNS[way.out] if way else _towards_a_wall(door.near, outline)
    if door.kind != "trapdoor" and (way is None or door.kind == "stairs"):
        up = door.direction == "up"
        name, drawing = ("Stairs up", doors.STAIRS_UP) if up else ("Stairs down", doors.STAIRWELL)
        yield Symbol(drawing, at, turn, legend=((name, drawing),))
        return
    # A one-way door that was tried and not passed was tried from the wrong side.
    if door.kind == "one-way" and not door.far_known:
        turn = (turn + 180) % 360
    if not (drawing := doors.door_drawing(door.kind, door.style, turn)):
        return
    legend = []
    if door.kind in doors.KIND_NAMES:
        legend.append((doors.KIND_NAMES[door.kind], doors.door_drawing(door.kind, "plain")))
    if door.style in doors.STYLE_NAMES and door.kind not in ("secret", "trapdoor"):
        sample = doors.door_drawing(
            "opening" if door.style in ("arch", "steps") else "door", door.style
        )
        legend.append((doors.STYLE_NAMES[door.style], sample))
    yield Symbol(drawing, at, turn, legend=tuple(legend))


def _mouth(mouth: Mouth, outline: WallOutline) -> Iterator[Symbol]:
    step = STEPS.get(mouth.direction, SIDES[0])
    at, turn = centre(mouth.cell), _TURNS[step]
    if mouth.kind == "descent":
        drawing = doors.STAIRWELL if mouth.cell in outline.owner else doors.STAIRS_DOWN
        yield Symbol(
            drawing, outline.settle(at, 0.6), turn, legend=(("Stairs down", doors.STAIRWELL),)
        )
    elif beside(mouth.cell, step) in outline.floor:
        legend = (("Stairs up", doors.STAIRS_UP),)
        yield Symbol(doors.STAIRS_UP, outline.settle(at, 0.6), turn, legend=legend)
    else:
        if outline.chart.look.rock != "forest":
            yield Symbol(doors.ENTRANCE, at, turn, (0.96, 0.96))
        outside = (at[0] + step[0] * 0.85, at[1] + step[1] * 0.85)
        yield Symbol(
            doors.ENTRANCE_ARROW, outside, turn, (0.5, 0.5), (("Way in", doors.ENTRANCE_ARROW),)
        )


def _furniture(piece: Furniture, outline: WallOutline) -> Symbol:
    drawing, at = pieces.DRAWINGS[piece.glyph], piece.at
    if piece.keyed and piece.glyph != "span":
        at = outline.settle(at, min(piece.size) / 2)
    legend: tuple[tuple[str, str], ...] = ()
    if piece.keyed and piece.glyph != "sunk":
        _, width, depth, _ = KINDS[piece.glyph]
        name = "Bridge" if piece.glyph == "span" else piece.glyph.capitalize()
        legend = ((name, placed(drawing, (0, 0), scale=min(1.3, 9 / max(width, depth)))),)
    size = (0, 0) if piece.glyph in ("flight", "sunk") else piece.size
    return Symbol(drawing, at, piece.turn, size, legend, piece.glyph, piece.scale)


def _towards_a_wall(cell: Cell, outline: WallOutline) -> int:
    """The turn that puts a thing's back to the nearest wall of its room."""

    def distance(side: Cell) -> int:
        steps, here = 0, cell
        while steps < 4 and outline.owner.get(here := beside(here, side), -1) == room:
            steps += 1
        return steps

    room = outline.owner.get(cell)
    return _TURNS[min(SIDES, key=distance)]
