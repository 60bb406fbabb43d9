"""Finding which squares of a drawing are floor, and which are open to each other."""

from collections import Counter
from itertools import pairwise
from math import ceil, dist, floor

import shapely
from shapely import LineString, Polygon, STRtree

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.drawn.doors import hang
from undercroft.formats.importers.drawn.drawing import Drawing, Point
from undercroft.formats.importers.drawn.enclosures import Enclosures
from undercroft.formats.importers.drawn.squares import Parts, Squares, middle_of
from undercroft.generator.layouts.grid import beside, block, pieces


def squares_of(found: Enclosures, drawing: Drawing) -> Squares:
    squares, parts = Squares(), Parts()
    owner = squares.owner
    for number, face in enumerate(found.floors):
        owner.update(dict.fromkeys(_within(face), number))
    held: dict[int, list[Cell]] = {}
    for square, number in owner.items():
        held.setdefault(number, []).append(square)
    for number, face in enumerate(found.floors):
        _bridge(held.get(number, []), face, number, owner)
    cut_off = _crop(owner, drawing)
    if not owner:
        return squares
    _tell_of_stray_walls(found, owner, drawing)
    squares.phase = _phase(owner)
    edges = [((x, y), b) for x, y in owner for b in ((x + 1, y), (x, y + 1)) if b in owner]
    paths = [[middle_of(a), middle_of(b)] for a, b in edges]
    steps = STRtree(shapely.linestrings(paths) if paths else [])
    walled = {edges[n] for n in steps.query(found.lines, "intersects")[1].tolist()}
    inner = [edge for edge in edges if owner[edge[0]] == owner[edge[1]]]
    squares.open = {edge for edge in inner if edge not in walled}
    for edge in squares.open:
        parts.join(edge)
    crossing = {
        portal: [edges[n] for n in steps.query(LineString(portal[:2]), "intersects")]
        for portal in found.portals
        if _in_frame(portal.middle, drawing)
    }
    hang(crossing, STRtree(found.floors), squares, parts, drawing)
    # Where a wall bulges between two squares, the floor may still get round it.
    shut = {edge for spans in crossing.values() for edge in spans}
    squares.open.update(edge for edge in inner if edge not in shut and parts.join(edge))
    squares.entrances += cut_off
    return squares


def _around(face: Polygon) -> list[Cell]:
    left, top, right, bottom = face.bounds
    return block(floor(left), floor(top), ceil(right) - floor(left), ceil(bottom) - floor(top))


def _within(face: Polygon) -> list[Cell]:
    near = _around(face)
    shapely.prepare(face)
    inside = shapely.contains_xy(face, [middle_of(square) for square in near])
    return [square for square, is_in in zip(near, inside.tolist(), strict=True) if is_in]


def _bridge(held: list[Cell], face: Polygon, number: int, owner: dict[Cell, int]) -> None:
    """Keep an enclosure in one piece, though it narrows to less than a square."""
    first, *rest = pieces(held) or [[]]
    if not rest:
        return
    near = [square for square in _around(face) if square not in owner]
    passable = {
        (x, y)
        for x, y in near
        if face.intersects(shapely.box(x + 0.05, y + 0.05, x + 0.95, y + 0.95))
    }
    passable.update(held)
    heads = {square: piece for piece in rest for square in piece}
    came_from: dict[Cell, Cell | None] = dict.fromkeys(first)
    queue = list(first)
    for square in queue:
        for other in beside(square):
            if other in passable and other not in came_from:
                piece = heads.get(other, [other])
                came_from.update(dict.fromkeys(piece, square))
                queue += piece
                back = square if other in heads else None
                while back and back not in owner:
                    owner[back] = number
                    back = came_from[back]


def _in_frame(point: Point, drawing: Drawing, margin: float = 0.2) -> bool:
    if not drawing.frame:
        return True
    left, top, right, bottom = drawing.frame
    return left - margin < point[0] < right + margin and top - margin < point[1] < bottom + margin


def _crop(owner: dict[Cell, int], drawing: Drawing) -> list[Cell]:
    """Keep what the picture shows, and give a square at each place where the floor runs off it."""
    beyond = {s: owner.pop(s) for s in list(owner) if not _in_frame(middle_of(s), drawing, 0)}
    if beyond:
        drawing.warnings.append(
            "The map goes on beyond the edge of its picture. Only what the picture shows is kept."
        )
    brink = [n for s, face in beyond.items() for n in beside(s) if owner.get(n) == face]
    return [sorted(piece)[(len(piece) - 1) // 2] for piece in pieces(brink)]


def _tell_of_stray_walls(found: Enclosures, owner: dict[Cell, int], drawing: Drawing) -> None:
    """They are all that is left of a room whose wall has a wide gap."""
    stray = sum(
        dist(a, b)
        for line in found.lines
        for a, b in pairwise(line.segmentize(1).coords)
        if (floor(a[0]), floor(a[1])) not in owner and _in_frame((a[0], a[1]), drawing)
        if not any(square in owner for square in block(floor(a[0]) - 2, floor(a[1]) - 2, 5, 5))
    )
    if stray > 4:
        drawing.warnings.append(
            f"About {round(stray) * 5:,} ft of wall encloses no floor, and was left out. "
            "If it is a room, close the gap in it."
        )


def _phase(owner: dict[Cell, int]) -> Cell:
    """That which puts most of the outer wall between cells."""
    across, down = Counter[int](), Counter[int]()
    for x, y in owner:
        for side in (0, 1):
            across[(x + side) % 2] += (x + 2 * side - 1, y) not in owner
            down[(y + side) % 2] += (x, y + 2 * side - 1) not in owner
    return int(across[1] > across[0]), int(down[1] > down[0])
