"""A drawing as a floor of cells. Rooms and doors are kept, and distances give way."""

from itertools import pairwise
from math import dist, floor

from undercroft.adventure.places import Plan, Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.drawn.cells import Cells
from undercroft.formats.importers.drawn.chambers import Chamber, chambers
from undercroft.formats.importers.drawn.drawing import Drawing
from undercroft.formats.importers.drawn.enclosures import enclosures
from undercroft.formats.importers.drawn.sampling import squares_of
from undercroft.formats.importers.drawn.squares import Squares
from undercroft.formats.importers.entrance_and_goal import finish, orient
from undercroft.formats.importers.survey import Survey, SurveyedDoor, trace
from undercroft.generator.layouts.grid import beside, block, bounds, pieces, with_margin


def fit(drawing: Drawing) -> Plan:
    """`drawing` must be within the limits."""
    found = enclosures(drawing)
    squares = squares_of(found, drawing)
    if not squares.owner:
        raise FileError(
            f"{drawing.name}: no walls in this map enclose any floor. "
            "Draw walls round its rooms, and export it again."
        )
    cells = Cells(squares)
    survey = Survey(drawing.name, floor=set(cells.square), warnings=drawing.warnings)
    survey.doors = cells.doors
    _find_rooms(survey, chambers(squares, drawing.outlines), cells)
    _find_stairs(survey, squares, cells, drawing)
    _tidy_nooks(survey)
    survey.warnings.insert(0, _fitted(drawing, squares, survey))
    sketch = trace(survey)
    if sum(room.shape == "cave" for room in sketch.rooms) > len(sketch.rooms) / 2:
        for space in sketch.spaces:
            space.shape = space.shape if space.is_room else "cave"
    sketch.title = drawing.title
    columns = dict.fromkeys(map(cells.point, found.pillars))
    sketch.columns = [(x, y) for x, y in columns if (floor(x), floor(y)) in survey.floor]
    orient(sketch)
    return finish(sketch, drawing.name)


def _find_rooms(survey: Survey, rooms: list[Chamber], cells: Cells) -> None:
    room_of = {square: n for n, room in enumerate(rooms) for square in room.squares}
    held: list[list[Cell]] = [[] for _ in rooms]
    for cell, square in cells.square.items():
        if square in room_of and cell not in survey.doors:
            held[room_of[square]].append(cell)
    for (_, shape), own in zip(rooms, held, strict=True):
        if own:
            whole = max(pieces(own), key=len)
            survey.rooms.append(_rounded(whole, survey) if shape == "round" else (whole, shape))


def _rounded(room: list[Cell], survey: Survey) -> tuple[list[Cell], Shape]:
    """A round room is held as the box about it, if its corners would touch nothing else."""
    left, top, right, bottom = bounds(room)
    square = block(left, top, right - left + 1, bottom - top + 1)
    corners = set(square) - set(room)
    touched = {near for cell in corners for near in (cell, *beside(cell))} - set(room)
    if not survey.floor.isdisjoint(touched):
        return room, "square"
    survey.floor.update(corners)
    return square, "round"


def _find_stairs(survey: Survey, squares: Squares, cells: Cells, drawing: Drawing) -> None:
    """Doors to the outside are entrances, and so are the first stairs if there is no such door."""
    spots = [(square, True) for square in squares.entrances]
    spots += [((floor(x), floor(y)), False) for x, y in drawing.stairs]
    lost = 0
    for square, is_door in spots:
        x, y = cells.point((square[0] + 0.5, square[1] + 0.5))
        near = [
            cell
            for cell in sorted(with_margin([(floor(x), floor(y))]))
            if cell in cells.square and cell not in survey.doors
            if squares.owner.get(cells.square[cell]) == squares.owner.get(square, -1)
        ]
        cell = min(near, key=lambda cell: dist(cells.square[cell], square), default=None)
        lost += cell is None
        if cell and survey.stairs.keys().isdisjoint(with_margin([cell])):
            survey.stairs[cell] = "entrance" if is_door or not survey.stairs else "descent"
    drawing.tell(lost, "way", "in or out stood on no floor, and {was} left out")


def _tidy_nooks(survey: Survey) -> None:
    """A passage of one cell is a doorway, or a part of its room, or else the way in."""
    room_of = {cell: room for room in survey.rooms for cell in room[0]}
    for cell, *more in pieces(survey.floor - room_of.keys() - survey.doors.keys()):
        near = [other for other in beside(cell) if other in survey.floor]
        if more or cell in survey.stairs or not near or not all(n in room_of for n in near):
            continue
        (cells, shape), last = room_of[near[0]], room_of[near[-1]][0]
        if len(near) == 2 and dist(*near) == 2 and cells is not last:
            survey.doors[cell] = SurveyedDoor("opening")
        elif len(near) == 1 and not survey.stairs:
            survey.stairs[cell] = "entrance"
            survey.warnings.append("The map marks no entrance, so a niche was taken for one.")
        elif shape != "round":
            cells.append(cell)


def _fitted(drawing: Drawing, squares: Squares, survey: Survey) -> str:
    def feet(cells: set[Cell], side: int) -> str:
        left, top, right, bottom = bounds(cells)
        return f"{(right - left + 1) * side:,} by {(bottom - top + 1) * side:,} ft"

    before, after = feet(set(squares.owner), 5), feet(survey.floor, 10)
    words = "The map's squares were taken as 5 ft, and fitted to cells of 10 ft."
    if before != after:
        words += f" It was {before} and is now {after}, as a wall or a passage takes a whole cell."
    strokes = (pair for line in drawing.outlines for pair in pairwise(line))
    if sum(min(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in strokes) > 2:
        words += " Curved and slanting walls were squared, or drawn afresh as circles or caves."
    return words
