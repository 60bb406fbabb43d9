"""Checks on drawn furniture, in shapely's geometry and against the walls as they are drawn."""

from itertools import combinations

from shapely import LineString, Point, Polygon, box
from shapely.affinity import rotate, translate

from undercroft.adventure.chart import referee_chart
from undercroft.adventure.furniture.kinds import FLAT, KINDS
from undercroft.adventure.site import Site
from undercroft.render.map.outline import WallOutline

BUILT_IN = ("cell", "bay", "flight", "stones", "span", "sunk")
TOUCH = 0.02
"""In cells: so much may overlap, which is less than the width of a line."""


def footprint(piece):
    kind = KINDS[piece.glyph]
    x, y = (side * piece.scale / 20 - TOUCH for side in (kind.width, kind.depth))
    return translate(rotate(box(-x, -y, x, y), piece.turn), *piece.at)


def doorsteps(site, floor):
    """The five feet before each door, secret ones too, and the whole cell of a stair."""
    for link in site.adventure.links:
        for area, (x, y), other in zip((link.a, link.b), link.ends, link.ends[::-1], strict=True):
            if site.areas[area].floor != floor or (link.kind == "trapdoor" and area == link.b):
                continue
            if link.direction in ("up", "down"):
                yield link, box(x + 0.1, y + 0.1, x + 0.9, y + 0.9)
            else:
                dx, dy = (link.cell or other)[0] - x, (link.cell or other)[1] - y
                way = LineString([(x + 0.5, y + 0.5), (x + 0.5 + dx / 2, y + 0.5 + dy / 2)])
                yield link, way.buffer(0.35, cap_style="flat")


def faults(adventure):
    """Each way in which its furniture is misplaced, and how many features were looked at."""
    site, found, count = Site(adventure), [], 0
    for floor in site.floors:
        chart = referee_chart(site, floor)
        walls = [LineString(loop) for loop in WallOutline(chart).loops]
        steps = list(doorsteps(site, floor))
        for area in (area for area in adventure.areas if area.floor == floor):
            here = [piece for piece in chart.furniture if piece.cell in area.cells]
            for feature in (f for f in area.features if f.glyph or f.kind == "trap"):
                count += 1
                if not any(piece.keyed and piece.cell == feature.cell for piece in here):
                    found.append(f"{feature.id} ({feature.glyph}) is not in area {area.id}")
            # A trap's mark lies on the thing that is trapped.
            loose = {p.at: p for p in reversed(here) if p.glyph not in BUILT_IN}.values()
            built = {p.at for p in here if p.glyph in ("span", "sunk") and p.keyed}
            loose = [p for p in loose if p.at not in built]
            shapes = [(piece, footprint(piece)) for piece in loose]
            for piece, shape in shapes:
                name = f"{piece.glyph} at {piece.at} in area {area.id}"
                inside = sum(Polygon(wall).contains(Point(piece.at)) for wall in walls) % 2
                if not inside or any(map(shape.intersects, walls)):
                    found.append(f"{name} is in a wall")
                doors = [s for k, s in steps if piece.keyed or not k.secret]
                underfoot = area.kind == "passage" and piece.glyph in FLAT
                if not underfoot and len(area.cells) > 3 and any(map(shape.intersects, doors)):
                    found.append(f"{name} blocks a door")
                if any(shape.distance(Point(column)) < 0.15 for column in chart.columns):
                    found.append(f"{name} is on a pillar")
                if piece.cell in chart.chasm:
                    found.append(f"{name} is over a drop")
            found += (
                f"{one.glyph} overlaps {other.glyph} in area {area.id}"
                for (one, a), (other, b) in combinations(shapes, 2)
                if a.intersects(b)
            )
            drawn = {piece.glyph for piece in here}
            sunk = (
                {"pool", "pit", "bridge", "steps"} if drawn & set(BUILT_IN) or area.form else set()
            )
            found += (
                f"the {prop.glyph} of area {area.id} is missing"
                for prop in area.props
                if prop.glyph not in drawn | sunk
            )
    return found, count
