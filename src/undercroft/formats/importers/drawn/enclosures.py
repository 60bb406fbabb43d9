"""The enclosures that walls and doors make, and which of them are floor."""

from collections import Counter
from dataclasses import dataclass
from math import dist, inf

import shapely
from shapely import LineString, Point, Polygon, STRtree, affinity
from shapely.geometry.base import BaseGeometry

from undercroft.formats.importers.drawn import drawing as drawn
from undercroft.formats.importers.drawn.drawing import Drawing, Portal, onward
from undercroft.formats.importers.drawn.faces import PILLAR, SLIP, Faces

_PRECISION = 1 / 64
_WIDEST_DOORWAY = 3.1
_CLOSET = 8
"""The area, in squares, below which an enclosure with no way in is solid."""


@dataclass(slots=True)
class Enclosures:
    floors: list[Polygon]
    lines: list[LineString]
    """Every wall and portal."""
    portals: list[Portal]
    pillars: list[drawn.Point]


def enclosures(drawing: Drawing) -> Enclosures:
    outlines = [Polygon(rings[0], rings[1:]) for rings in drawing.floor]
    solid = shapely.make_valid(outlines, method="structure", keep_collapsed=False)
    given = shapely.union_all(solid)
    walls = [LineString(wall) for wall in drawing.walls if len(set(wall)) > 1]
    walls += _lines_of(given.boundary) if not given.is_empty else []
    portals = [portal for portal in drawing.portals if dist(portal.start, portal.end) > 0.1]
    lines = _noded([*walls, *(LineString(portal[:2]) for portal in portals)])
    gaps = _gaps(lines, drawing)
    if drawing.floor:
        gaps = [gap for gap in gaps if dist(*gap) <= SLIP + 2 * _PRECISION]
    portals += [Portal(a, b, "opening") for a, b in gaps if dist(a, b) > SLIP + 2 * _PRECISION]
    lines = _noded([*lines, *map(LineString, gaps)])
    faces = Faces(lines, portals)
    if not drawing.floor and (hidden := faces.hidden_doors()):
        screens = {line for _, ends in hidden for line in ends}
        portals += [portal for portal, _ in hidden]
        kept = [line for line in lines if line not in screens]
        lines = _noded([*kept, *(LineString(portal[:2]) for portal, _ in hidden)])
        faces = Faces(lines, portals)
        drawing.tell(len(hidden), "walled-up doorway", "{was} made secret")
    inside = faces.enclosed()
    if drawing.floor:
        shapely.prepare(given)
        inside = {n for n, f in enumerate(faces.all) if given.intersects(f.representative_point())}
    small = {n for n in inside - faces.entered if faces.all[n].area < _CLOSET}
    if small != inside:
        inside -= small
        lost = sum(faces.all[n].area >= PILLAR for n in small)
        drawing.tell(lost, "small enclosure", "had no way in, and became solid")
    pillars = [f for n, f in enumerate(faces.all) if n not in inside and faces.is_pillar(n, inside)]
    hewn = STRtree(pillars).query(lines, "covered_by")[0].tolist() if pillars else []
    standing = sorted(set(range(len(lines))) - set(hewn))
    return Enclosures(
        [_filled(faces.all[n]) for n in sorted(inside)],
        [lines[n] for n in standing],
        portals,
        [(pillar.centroid.x, pillar.centroid.y) for pillar in pillars],
    )


def _lines_of(shape: BaseGeometry) -> list[LineString]:
    return [p for p in shapely.get_parts(shape) if isinstance(p, LineString) and not p.is_empty]


def _noded(lines: list[LineString]) -> list[LineString]:
    """The same lines, each running from one junction or loose end to the next."""
    return _lines_of(shapely.line_merge(shapely.union_all(lines, grid_size=_PRECISION)))


def _filled(face: Polygon) -> Polygon:
    return Polygon(face.exterior, [r for r in face.interiors if Polygon(r).area >= PILLAR])


def _gaps(lines: list[LineString], drawing: Drawing) -> list[tuple[drawn.Point, drawn.Point]]:
    """What would join each loose end to another, or to the wall that it points at."""
    paths = [[(x, y) for x, y in line.coords] for line in lines]
    meetings = Counter(path[end] for path in paths for end in (0, -1))
    loose = [
        (n, path[end], path[before])
        for n, path in enumerate(paths)
        for end, before in ((0, 1), (-1, -2))
        if meetings[path[end]] == 1 and lines[n].length > SLIP
    ]
    tree, tips = STRtree(lines), STRtree([Point(tip) for _, tip, _ in loose])
    picture = shapely.box(*drawing.frame).buffer(-SLIP) if drawing.frame else None
    gaps = set()
    for n, tip, before in loose:
        here = Point(tip)
        near = [lines[m] for m in tree.query(here, "dwithin", SLIP) if m != n]
        if near:
            x, y = shapely.shortest_line(here, min(near, key=here.distance)).coords[1]
            gaps.add((tip, onward(tip, (x, y), dist(tip, (x, y)) + 2 * _PRECISION)))
            continue
        # A cave may run off the picture by a mouth of any width.
        widest = inf if picture is not None and not picture.contains(here) else _WIDEST_DOORWAY
        other = next((loose[m][1] for m in tips.query_nearest(here, exclusive=True)), None)
        if other and dist(tip, other) <= widest:
            gap = LineString([tip, other])
            if not len(tree.query(affinity.scale(gap, 0.9, 0.9), "intersects")):
                gaps.add((min(tip, other), max(tip, other)))
                continue
        length = dist(before, tip)
        ray = LineString([onward(before, tip, length + step) for step in (0.1, _WIDEST_DOORWAY)])
        if hits := [ray.intersection(lines[m]) for m in tree.query(ray, "intersects")]:
            reach = min(map(here.distance, hits)) + 2 * _PRECISION
            gaps.add((tip, onward(before, tip, length + reach)))
    return sorted(gaps)
