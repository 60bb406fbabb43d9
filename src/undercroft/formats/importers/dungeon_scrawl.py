"""Dungeon Scrawl's .ds file: a zip that holds a tree of layers, and their shapes in pixels."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Annotated

from pydantic import Field

from undercroft import limits
from undercroft.adventure.places import Plan
from undercroft.errors import FileError, LimitError
from undercroft.formats.importers.drawn.drawing import (
    Drawing,
    Line,
    Point,
    Portal,
    check_limits,
    onward,
)
from undercroft.formats.importers.foreign import Few, Foreign, checked

_Pixels = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
_Line = Few[tuple[_Pixels, _Pixels]]
_Transform = tuple[_Pixels, _Pixels, _Pixels, _Pixels, _Pixels, _Pixels]
_AGAIN = "Save it from Dungeon Scrawl again."


class _Grid(Foreign):
    type: str = "square"
    side: Annotated[_Pixels, Field(ge=1, alias="cellDiameter")] = 36


class _Node(Foreign):
    type: str = ""
    name: str | None = None
    visible: bool = True
    children: Few[str] = ()
    geometry: str | None = Field(None, alias="geometryId")
    selected: str | None = Field(None, alias="selectedPage")
    grid: _Grid | None = None
    transform: object = None
    """Six numbers, on a door or stairs. Other kinds of node have other things here."""


class _Placed(Foreign):
    transform: _Transform


class _Document(Foreign):
    nodes: dict[str, _Node]


class _State(Foreign):
    document: _Document


class _Geometry(Foreign):
    polygons: Few[Few[_Line]] = ()
    polylines: Few[_Line] = ()


class _Data(Foreign):
    geometry: dict[str, _Geometry]


class _Map(Foreign):
    state: _State
    data: _Data


def unzipped(data: bytes, name: str) -> bytes | None:
    """The map in a zip archive, or None if the archive is something else."""
    limits.within(data.count(b"PK\x01\x02"), limits.ARCHIVE_FILES, "files in an archive", name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "map" not in archive.namelist():
                return None
            # Other methods of packing cannot be stopped at a size.
            if archive.getinfo("map").compress_type not in (
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            ):
                raise FileError(f"{name}: this zip archive is packed in an unusual way. {_AGAIN}")
            with archive.open("map") as packed:
                text = packed.read(limits.FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise FileError(f"{name}: this zip archive is cut off or damaged. {_AGAIN}") from None
    if len(text) > limits.FILE_BYTES:
        raise LimitError(
            f"{name}: unpacked, the map is over the limit of {limits.FILE_BYTES // 10**6} MB. "
            "Delete its pictures, and save it again."
        )
    return text


def read(data: object, name: str) -> Plan:
    file = checked(_Map, data, name, "Dungeon Scrawl")
    nodes, drawing = file.state.document.nodes, Drawing(name)
    pages = {key: node for key, node in nodes.items() if node.type == "PAGE"}
    if not pages:
        raise FileError(f"{name}: the map has no page. {_AGAIN}")
    shown = next((node.selected for node in nodes.values() if node.selected in pages), None)
    page = pages[shown or next(iter(pages))]
    grid, layers, points = page.grid or _Grid(), 0, 0
    drawing.title = page.name or ""
    drawing.tell(len(pages) - 1, "other page", "{was} left out. Save with a page open to import it")
    if grid.type != "square":
        drawing.warnings.append("The map's grid is not square, and its shapes were laid on one.")
    others = 0
    for node, moves in _visible(page, nodes, name):
        others += node.type == "TEXT" or (node.type == "IMAGES" and bool(node.children))
        if not (shape := file.data.geometry.get(node.geometry or "")):
            continue
        points += sum(len(line) for lines in (shape.polylines, *shape.polygons) for line in lines)
        limits.within(points, limits.DRAWN_POINTS, "points in a drawing", name)
        lines = [_placed(line, moves, grid.side) for line in shape.polylines]
        polygons = [[_placed(r, moves, grid.side) for r in rings] for rings in shape.polygons]
        corners = [p for line in (*lines, *(rings[0] for rings in polygons if rings)) for p in line]
        if not corners:
            continue
        if node.name == "Door geometry":
            drawing.portals.append(_door(corners))
        elif node.name == "Stairs geometry":
            xs, ys = zip(*corners, strict=True)
            drawing.stairs.append(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
        else:
            layers += bool(polygons)
            drawing.walls += lines
            drawing.floor += [
                [ring for ring in rings if len(set(ring)) > 2]
                for rings in polygons
                if rings and len(set(rings[0])) > 2
            ]
    if layers > 1:
        drawing.warnings.append(
            f"The map's {layers:,} layers became one floor, without their colours or the outlines "
            "of one upon another."
        )
    if others:
        drawing.warnings.append("The map's labels and pictures were left out.")
    check_limits(drawing)
    from undercroft.formats.importers.drawn.fitting import fit  # shapely is slow to import

    return fit(drawing)


def _visible(
    page: _Node, nodes: dict[str, _Node], name: str
) -> Iterator[tuple[_Node, tuple[_Transform, ...]]]:
    """Each node under the page, once, with the moves that place it, innermost first."""
    queue: list[tuple[_Node, tuple[_Transform, ...]]] = [(page, ())]
    seen = set()
    for node, moves in queue:
        if node.type == "DUNGEON_ASSET" and node.transform is not None:
            placed = checked(_Placed, {"transform": node.transform}, name, "Dungeon Scrawl")
            moves = (placed.transform, *moves)
            limits.within(len(moves), limits.NESTING, "things placed one within another", name)
        yield node, moves
        for key in node.children:
            if key in nodes and key not in seen and nodes[key].visible:
                seen.add(key)
                queue.append((nodes[key], moves))


def _placed(line: _Line, moves: tuple[_Transform, ...], side: float) -> Line:
    for a, b, c, d, dx, dy in moves:
        line = tuple((_held(a * x + c * y + dx), _held(b * x + d * y + dy)) for x, y in line)
    return [(x / side, y / side) for x, y in line]


def _held(pixels: float) -> float:
    return max(-limits.NUMBER, min(limits.NUMBER, pixels))


def _door(corners: list[Point]) -> Portal:
    """A door is a slab, with or without a stub of wall at each end. This is its long axis."""
    corners = list(dict.fromkeys(corners))[:24]
    a, b = max(combinations(corners * 2, 2), key=lambda pair: dist(*pair))

    def middle(end: Point) -> Point:
        near = [point for point in corners if dist(point, end) <= dist(a, b) / 2]
        return sum(x for x, _ in near) / len(near), sum(y for _, y in near) / len(near)

    start, end = middle(a), middle(b)
    centre, reach = Portal(start, end).middle, dist(a, b) / 2
    return Portal(onward(centre, start, reach), onward(centre, end, reach))
