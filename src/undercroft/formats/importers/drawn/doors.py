"""Putting the doors and windows of a drawing on the edges between its squares."""

from collections import Counter
from math import dist, floor

import shapely
from shapely import STRtree

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.drawn.drawing import Drawing, Portal
from undercroft.formats.importers.drawn.squares import Edge, Parts, Squares, middle_of
from undercroft.formats.importers.survey import SurveyedDoor
from undercroft.generator.layouts.grid import across, ahead, beside, block, towards


def hang(
    crossing: dict[Portal, list[Edge]],
    floors: STRtree,
    squares: Squares,
    parts: Parts,
    drawing: Drawing,
) -> None:
    """Each door takes one edge. A window is wall, unless there is no other way through."""
    owner, tally = squares.owner, Counter[str]()
    hung: dict[Cell, Edge] = {}
    for portal in sorted(crossing, key=lambda portal: (portal.kind == "window", portal.middle)):
        spans = crossing[portal] = _nudged(crossing[portal], portal, squares, parts)
        edge = min(spans, key=lambda edge: _unfitness(edge, portal, squares), default=None)
        if portal.kind == "window":
            if edge and parts.join(edge):
                squares.doors[edge] = SurveyedDoor("opening")
            tally["way" if edge in squares.doors else "window"] += 1
            continue
        if edge is None:
            is_outer = len(floors.query(shapely.points(portal.sides), "intersects")[0]) == 1
            inside = _square_by(portal, owner) if is_outer else None
            squares.entrances += [inside] if inside else []
            tally["lost"] += not inside and portal.kind != "opening"
            continue
        others = (hung.get(near) for first, _ in spans for near in (first, *beside(first)))
        twin = next((other for other in others if _is_twin(other, edge, owner)), None)
        if twin is None:
            squares.doors[edge] = SurveyedDoor(portal.kind)
            parts.join(edge)
            step = across(towards(*edge))
            half = ahead(edge[0], step), ahead(edge[1], step)
            if half in spans and {*zip(edge, half, strict=True)} <= squares.open:
                squares.halves[edge] = half
        elif squares.doors[twin].kind == portal.kind == "door":
            squares.doors[twin] = SurveyedDoor("door", "double")
        hung.update({first: twin or edge for first, _ in spans})
    drawing.tell(tally["window"], "window", "became wall")
    drawing.tell(tally["way"], "window", "{was} the only way into a room, and {was} left open")
    drawing.tell(tally["lost"], "door", "stood between no two squares of floor, and {was} left out")


def _nudged(spans: list[Edge], portal: Portal, squares: Squares, parts: Parts) -> list[Edge]:
    """A door in the middle of a square may take either edge. The one within a cell costs no row."""
    if (
        not spans
        or len({(towards(*edge), edge[1][edge[0][0] == edge[1][0]]) for edge in spans}) > 1
    ):
        return spans
    step = towards(*spans[0])
    axis = step[1]
    past = portal.middle[axis] - spans[0][1][axis]
    if (spans[0][1][axis] - squares.phase[axis]) % 2 or abs(past) < 0.25:
        return spans
    way = 1 if past > 0 else -1
    moved = [(ahead(a, step, way), ahead(b, step, way)) for a, b in spans]
    sill = {edge[past > 0]: edge[past < 0] for edge in spans}
    sides = {(s, ahead(s, across(step), n)) for s in sill for n in (-1, 1)}
    if not squares.open.issuperset(moved) or any(
        near not in sill and (min(s, near), max(s, near)) in squares.open for s, near in sides
    ):
        return spans
    squares.open.difference_update(moved)
    squares.open.update(spans)
    squares.owner.update({square: squares.owner[behind] for square, behind in sill.items()})
    for edge in spans:
        parts.join(edge)
    return moved


def _unfitness(edge: Edge, portal: Portal, squares: Squares) -> tuple[bool, bool, float, Edge]:
    """Best is square to the door, in the half of a cell that is most often kept, and central."""
    (x, y), (east, _) = edge
    upright = abs(portal.start[1] - portal.end[1]) > abs(portal.start[0] - portal.end[0])
    along = 1 if east > x else 0
    second_half = (edge[0][along] - squares.phase[along]) % 2 == 1
    centre = (x + 1, y + 0.5) if along else (x + 0.5, y + 1)
    far = dist(centre, portal.middle)
    return upright != bool(along), second_half or far > 1.6, far, edge


def _is_twin(other: Edge | None, edge: Edge, owner: dict[Cell, int]) -> bool:
    """Whether two doors stand in one wall, between the same two enclosures."""
    if other is None or [owner[s] for s in other] != [owner[s] for s in edge]:
        return False
    axis = int(edge[0][0] == edge[1][0])
    return [s[axis] for s in other] == [s[axis] for s in edge]


def _square_by(portal: Portal, owner: dict[Cell, int]) -> Cell | None:
    x, y = portal.middle
    near = [s for s in block(floor(x) - 1, floor(y) - 1, 3, 3) if s in owner]
    best = min(near, key=lambda square: dist(middle_of(square), (x, y)), default=None)
    return best if best and dist(middle_of(best), (x, y)) < 1.2 else None
