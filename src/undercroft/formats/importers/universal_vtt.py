"""Universal VTT, as Dungeondraft and others export it: a picture, with walls and doors."""

from typing import Annotated

from pydantic import Field

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.formats.importers.drawn.drawing import Drawing, Portal, check_limits
from undercroft.formats.importers.foreign import Few, Foreign, Point, checked


class _Resolution(Foreign):
    map_origin: Point | None = None
    map_size: Point | None = None


class _Portal(Foreign):
    bounds: Annotated[tuple[Point, ...], Field(min_length=2, max_length=2)]
    closed: bool = True
    """In practice, whether it stops light: a portal that does not is a window."""


class _Map(Foreign):
    resolution: _Resolution
    line_of_sight: Few[Few[Point]]
    portals: Few[_Portal] | None = None


def read(data: dict[str, object], name: str) -> Plan:
    _count_points(data.get("line_of_sight"), name)
    file = checked(_Map, data, name, "your map maker")
    origin, size = file.resolution.map_origin or Point(x=0, y=0), file.resolution.map_size

    def placed(point: Point) -> tuple[float, float]:
        return point.x - origin.x // 1, point.y - origin.y // 1

    drawing = Drawing(name, walls=[list(map(placed, wall)) for wall in file.line_of_sight])
    drawing.portals = [
        Portal(
            placed(portal.bounds[0]),
            placed(portal.bounds[1]),
            "door" if portal.closed else "window",
        )
        for portal in file.portals or ()
    ]
    if size and min(size.x, size.y) > 0:
        left, top = placed(origin)
        drawing.frame = left, top, left + size.x, top + size.y
    parts = {"image": "picture", "objects_line_of_sight": "furniture", "lights": "lights"}
    if lost := [part for key, part in parts.items() if data.get(key)]:
        unread = english.listed(lost, "or")
        drawing.warnings.append(f"The map's walls and doors were read, but not its {unread}.")
    check_limits(drawing)
    from undercroft.formats.importers.drawn.fitting import fit  # shapely is slow to import

    return fit(drawing)


def _count_points(walls: object, name: str) -> None:
    """Before each is checked, which costs far more."""
    if isinstance(walls, list):
        points = sum(len(wall) for wall in walls if isinstance(wall, list))
        limits.within(points, limits.DRAWN_POINTS, "points in a drawing", name)
