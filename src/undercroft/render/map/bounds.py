"""How much ground a picture covers."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from undercroft.adventure.chart import Chart, Doorway
from undercroft.adventure.vocabulary import OPPOSITE, Cell
from undercroft.errors import OptionError
from undercroft.render.map.labels import Label, Placer
from undercroft.render.map.outline import WallOutline, way_of
from undercroft.render.map.symbols import symbols
from undercroft.render.map.tracing import beside


class Extent(NamedTuple):
    """In whole cells."""

    left: int
    top: int
    width: int
    height: int


def extent(chart: Chart) -> Extent:
    """All that an unframed map of `chart` shows, with a cell of rock all round."""
    outline = WallOutline(chart)
    return enclosing(outline.floor, Placer(outline, symbols(outline, chart.doorways)).labels())


def enclosing(floor: Iterable[Cell], labels: Iterable[Label]) -> Extent:
    corners: list[tuple[float, float]] = [
        corner for x, y in floor for corner in ((x - 1, y - 1), (x + 2, y + 2))
    ]
    corners += [corner for label in labels for corner in (label.box[:2], label.box[2:])]
    xs, ys = zip(*corners or [(0, 0), (2, 2)], strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return Extent(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top)


def crop(chart: Chart, area: str) -> Chart:
    """One area and its doorways, with nothing of its neighbours."""
    regions = tuple(region for region in chart.regions if area and region.id == area)
    if not regions:
        raise OptionError(f"There is no area {area!r} on floor {chart.floor}. Name one that is.")
    room = set(regions[0].cells)
    doorways = tuple(filter(None, (_seen_from(room, door) for door in chart.doorways)))
    cells = room | {door.cell for door in doorways if door.cell}
    return replace(
        chart,
        regions=regions,
        doorways=doorways,
        mouths=tuple(mouth for mouth in chart.mouths if mouth.area == area),
        furniture=tuple(piece for piece in chart.furniture if piece.cell in room),
        water=tuple(cell for cell in chart.water if cell in cells),
        chasm=tuple(cell for cell in chart.chasm if cell in cells),
        columns=tuple((x, y) for x, y in chart.columns if (x // 1, y // 1) in room),
        marks=tuple(mark for mark in chart.marks if mark.area == area),
        patrols=(),
        party=tuple(here for here in chart.party if here == area),
    )


def _seen_from(room: set[Cell], door: Doorway) -> Doorway | None:
    if door.near in room:
        return door
    way = way_of(door)
    if way and door.far_known and (far := beside(door.cell or door.near, way.out)) in room:
        return replace(door, near=far, direction=OPPOSITE[door.direction], far_known=False)
    return None
