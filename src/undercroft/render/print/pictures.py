"""The maps that print needs: any one with its size, a large floor in parts, and the cover."""

import math
from dataclasses import dataclass

from undercroft.adventure.chart import Knowledge, chart, referee_chart
from undercroft.adventure.site import Site
from undercroft.render.charts import window_chart
from undercroft.render.map import CELL, Extent, Style, extent, map_svg
from undercroft.render.picture import svg_size

_LEGIBLE = (56, 76)
"""The most cells, across and down, that a page can show with numbers that can be read."""
_MOST_PARTS = 30
_COVER_ROOMS = 7


@dataclass(frozen=True, slots=True)
class Picture:
    svg: str
    width: float
    height: float
    caption: str = ""


def picture(svg: str, caption: str = "") -> Picture:
    return Picture(svg, *svg_size(svg), caption)


def cell_size(drawn: Picture, height: float) -> float:
    """The side of a map's cell, when the map is `height` tall."""
    return height / drawn.height * CELL


def floor_parts(site: Site, floor: int, style: Style) -> list[Picture]:
    """The referee's map again, a page at a time, if one page makes it too small to read."""
    whole = extent(referee_chart(site, floor))
    short, long = sorted((whole.width, whole.height))
    if short <= _LEGIBLE[0] * 1.25 and long <= _LEGIBLE[1] * 1.25:
        return []
    across, down = math.ceil(whole.width / _LEGIBLE[0]), math.ceil(whole.height / _LEGIBLE[1])
    while across * down > _MOST_PARTS:
        across, down = (across - 1, down) if across > down else (across, down - 1)
    width, height = math.ceil(whole.width / across), math.ceil(whole.height / down)
    parts = []
    for row in range(down):
        for column in range(across):
            # Neighbouring parts overlap by two cells.
            left, top = whole.left + column * width - 1, whole.top + row * height - 1
            window = Extent(left, top, width + 2, height + 2)
            if (part := window_chart(site, floor, window)).regions:
                svg = map_svg(part, style=style, framed=False, window=window)
                parts.append(
                    picture(svg, f"Row {row + 1} of {down}, column {column + 1} of {across}")
                )
    return parts


def cover(site: Site, style: Style) -> Picture:
    """The first few rooms, as a party would have mapped them."""
    entrance = site.areas[site.adventure.entrance]
    seen, rooms = [entrance.id], 1
    for here in seen:
        for link in site.exits(here):
            there = site.areas[link.beyond(here)]
            if (
                rooms < _COVER_ROOMS
                and not link.secret
                and there.floor == entrance.floor
                and there.id not in seen
            ):
                seen.append(there.id)
                rooms += there.kind == "room"
    drawn = chart(site, entrance.floor, Knowledge(set(seen), numbered=False))
    return picture(map_svg(drawn, style=style, framed=False))
