"""Rooms as battle maps at one inch to five feet, cut into sheets that can be joined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from undercroft import limits
from undercroft.adventure.site import Site
from undercroft.render.charts import area_chart
from undercroft.render.map import Extent, extent, map_svg
from undercroft.render.print import pictures
from undercroft.render.print.typesetting import Pdf, PrintStyle, typeset

INCHES_A_CELL = 2
MOST_SHEETS = 500
_USUAL_ROOMS = 4
_SHEETS = {"a4": (7, 10), "letter": (7, 10), "a5": (5, 7), "a3": (10, 15)}
"""The whole inches that fit, with a margin for the marks."""


@dataclass(frozen=True, slots=True)
class Tiling:
    """All in inches, which are also squares."""

    name: str
    map: pictures.Picture
    left: int
    top: int
    """How much bare rock is left off the picture."""
    width: int
    height: int
    sheet: tuple[int, int]
    landscape: bool
    sheets: tuple[tuple[int, int], ...]
    """The column and row of each that has any floor on it."""


@dataclass(frozen=True, slots=True)
class Tiles:
    title: str
    rooms: tuple[Tiling, ...]


def battlefields(site: Site, areas: Sequence[str]) -> list[str]:
    """The goal and the hardest fights."""
    weights = {"weaker": 1, "equal": 2, "stronger": 3, "overwhelming": 1}

    def weight(area: str) -> int:
        fights = (weights[g.threat] for g in site.areas[area].groups if g.attitude == "hostile")
        return 4 if area == site.adventure.goal else max(fights, default=0)

    chosen = sorted(filter(weight, areas), key=weight, reverse=True)[:_USUAL_ROOMS]
    return [area for area in areas if area in chosen] or [areas[-1]]


def tiles_pdf(site: Site, areas: Sequence[str], look: PrintStyle, *, player: bool = False) -> Pdf:
    rooms: list[Tiling] = []
    for area in areas:
        rooms.append(_tiling(site, area, look, player))
        limits.within(sum(len(room.sheets) for room in rooms), MOST_SHEETS, "sheets of tiles")
    return typeset("tiles", Tiles(site.adventure.title, tuple(rooms)), look)


def _tiling(site: Site, area: str, look: PrintStyle, player: bool) -> Tiling:
    drawn = area_chart(site, area, player=True)
    view: Extent = extent(drawn)

    def squares(cells: Sequence[tuple[int, int]]) -> set[tuple[int, int]]:
        return {
            ((x - view.left) * INCHES_A_CELL + i, (y - view.top) * INCHES_A_CELL + j)
            for x, y in cells
            for i in range(INCHES_A_CELL)
            for j in range(INCHES_A_CELL)
        }

    room, doors = squares(site.areas[area].cells), squares(list(drawn.cells()))
    # The room needs a square of rock round it to show its walls. Its doorways need none.
    wanted = doors | {(x + i, y + j) for x, y in room for i in (-1, 1) for j in (-1, 1)}
    xs, ys = zip(*wanted, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) + 1 - left, max(ys) + 1 - top

    def cut(most: tuple[int, int]) -> tuple[tuple[int, int], list[tuple[int, int]]]:
        wide, deep = (
            math.ceil(side / math.ceil(side / fits))
            for side, fits in zip((width, height), most, strict=True)
        )
        used = {((y - top) // deep, (x - left) // wide) for x, y in wanted}
        return (wide, deep), [(column, row) for row, column in sorted(used)]

    upright, turned = cut(_SHEETS[look.paper]), cut(_SHEETS[look.paper][::-1])
    landscape = len(turned[1]) < len(upright[1])
    sheet, sheets = turned if landscape else upright
    name = site.areas[area].name or "Room"
    return Tiling(
        name=name if player else f"{area}. {name}",
        map=pictures.picture(map_svg(drawn, style=look.style, framed=False, window=view, grid=5)),
        left=left,
        top=top,
        width=view.width * INCHES_A_CELL,
        height=view.height * INCHES_A_CELL,
        sheet=sheet,
        landscape=landscape,
        sheets=tuple(sheets),
    )
