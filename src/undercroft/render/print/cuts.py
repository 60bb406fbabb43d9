"""The cut of the map on a page of the key: the rooms on that page, with their neighbours paler."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell
from undercroft.render.charts import window_chart
from undercroft.render.map import CELL, Extent, Style, map_svg

_LARGEST_CELL, _NUMBER = 19, 12
"""In points."""
_WORTH_CUTTING = 1.3
"""How much larger the rooms must come out, for them to be shown apart and not as they lie."""
_BETWEEN = 4


@dataclass(frozen=True, slots=True)
class Piece:
    svg: str
    width: float
    height: float


def cut(
    site: Site, areas: Sequence[str], width: float, height: float, style: Style
) -> tuple[tuple[Piece, ...], ...]:
    """Rows of pictures at one scale, which together fit in `width` by `height` points."""
    whole = _around([cell for area in areas for cell in site.areas[area].cells])
    rows, scale = _shelved([whole], width, height)
    apart, larger = _shelved(_clusters(site, areas), width, height)
    if larger > _WORTH_CUTTING * scale:
        rows, scale = apart, larger
    else:
        # The ground round about fills the column, and shows where these rooms lie.
        across = max(whole.width, int(width / scale))
        down = max(whole.height, int(min(height, 0.6 * width) / scale))
        left, top = whole.left - (across - whole.width) // 2, whole.top - (down - whole.height) // 2
        rows = [[Extent(left, top, across, down)]]
    return tuple(
        tuple(
            Piece(_drawn(site, areas, view, scale, style), view.width * scale, view.height * scale)
            for view in row
        )
        for row in rows
    )


def _around(cells: Sequence[Cell]) -> Extent:
    xs, ys = zip(*cells, strict=True)
    return Extent(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)


def _clusters(site: Site, areas: Sequence[str]) -> list[Extent]:
    """Rooms that are near each other share a picture."""
    clusters: list[list[Cell]] = []
    for area in areas:
        cells = list(site.areas[area].cells)
        near = [other for other in clusters if _touch(_around(other), _around(cells))]
        clusters = [other for other in clusters if other not in near]
        clusters.append([*cells, *(cell for other in near for cell in other)])
    return list(map(_around, clusters))


def _touch(a: Extent, b: Extent) -> bool:
    across = a.left <= b.left + b.width and b.left <= a.left + a.width
    return across and a.top <= b.top + b.height and b.top <= a.top + a.height


def _shelved(
    views: Sequence[Extent], width: float, height: float
) -> tuple[list[list[Extent]], float]:
    """The rows, and the most points to a cell at which they fit."""
    scale = min(_LARGEST_CELL, *(min(width / v.width, height / v.height) for v in views))
    while True:
        rows: list[list[Extent]] = [[]]
        for view in views:
            taken = sum(other.width * scale + _BETWEEN for other in rows[-1])
            if rows[-1] and taken + view.width * scale > width:
                rows.append([])
            rows[-1].append(view)
        tall = sum(max(view.height for view in row) * scale + _BETWEEN for row in rows)
        if tall - _BETWEEN <= height + 0.01 or scale < 1:
            return rows, scale
        scale *= 0.96


def _drawn(site: Site, areas: Sequence[str], view: Extent, scale: float, style: Style) -> str:
    drawn = window_chart(site, site.areas[areas[0]].floor, view)
    # At this size a name could not be read, and the key beside it has them all.
    drawn = replace(drawn, regions=tuple(replace(region, name="") for region in drawn.regions))
    numbers = min(round(_NUMBER / scale * CELL), 150)
    svg = map_svg(drawn, style=style, framed=False, window=view, numbers=numbers)
    return svg.removesuffix("</svg>") + _veil(site, areas, view) + "</svg>"


def _veil(site: Site, areas: Sequence[str], view: Extent) -> str:
    """It pales the rooms that are on other pages, and spares the walls and doors of these."""
    rooms = "".join(
        f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z"
        for area in areas
        for x, y in site.areas[area].cells
    )
    left, top, width, height = (side * CELL for side in view)
    box = f'x="{left}" y="{top}" width="{width}" height="{height}"'
    return (
        f'<mask id="others"><rect {box} fill="#fff"/><path d="{rooms}" fill="#000" stroke="#000"'
        f' stroke-width="{1.5 * CELL}" stroke-linejoin="round"/></mask>'
        f'<rect {box} fill="#fff" fill-opacity=".62" mask="url(#others)"/>'
    )
