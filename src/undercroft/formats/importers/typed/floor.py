"""One typed floor, traced into rooms that bear their author's numbers."""

from collections.abc import Container, Mapping
from typing import cast

from undercroft import english
from undercroft.adventure.places import LinkKind
from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.storeys import Storey
from undercroft.formats.importers.survey import Survey, SurveyedDoor, trace
from undercroft.formats.importers.typed.cells import Grid
from undercroft.formats.importers.typed.marks import Marks, marks_on
from undercroft.formats.importers.typed.signs import DOORS, Roles, roles_of
from undercroft.formats.importers.typed.spaces import floor_among_spaces
from undercroft.generator.layouts.grid import (
    COMPASS,
    across,
    ahead,
    bounds,
    in_reading_order,
)


def traced(grid: Grid, legend: Mapping[str, str], listed: Container[str]) -> Storey:
    """`listed` holds the numbers and letters in the list of rooms."""
    survey = Survey(f"{grid.name}, line {grid.lines[0].number}")
    roles = roles_of(grid, legend)
    roles |= dict.fromkeys(floor_among_spaces(grid, roles, survey.warnings), "floor")
    marks = marks_on(grid, roles, listed, legend)
    # The floor starts at the origin, however the map was indented.
    left, top, _, _ = bounds([cell for cell, role in roles.items() if role != "wall"] or [(0, 0)])

    def moved(cell: Cell) -> Cell:
        return cell[0] - left, cell[1] - top

    roles = {(x - left, y - top): role for (x, y), role in roles.items()}
    _survey(roles, survey)
    survey.infer_rooms()
    sure = [cell for cell, label in marks.labels.items() if not label.isalpha() or label in listed]
    if sure:
        survey.give_rooms_to({moved(cell): marks.labels[cell] for cell in sure})
    survey.notes = [
        (moved(cell), f"Marked on the map: {legend[sign]}.")
        for cell, sign in marks.signs.items()
        if sign in legend
    ]
    sketch = trace(survey)
    sketch.water = in_reading_order(cell for cell, role in roles.items() if role == "water")
    sketch.columns = [(x + 0.5, y + 0.5) for (x, y), role in roles.items() if role == "pillar"]
    storey = Storey(sketch, ups={cell for cell, role in roles.items() if role == "up"})
    _label(storey, marks, grid, (left, top))
    if unknown := sorted({sign for sign in marks.signs.values() if sign not in legend}):
        sketch.warnings.append(
            f"The map's {english.listed(unknown[:8])} became plain floor. "
            f'To keep a sign, explain it under the map: "{unknown[0]} = a statue".'
        )
    return storey


def _survey(roles: Roles, survey: Survey) -> None:
    survey.floor = {cell for cell, role in roles.items() if role != "wall"}
    for wanted in ("entrance", "up"):
        survey.stairs |= {cell: "entrance" for cell, role in roles.items() if role == wanted}
    brink = [
        (x, y)
        for (x, y), role in roles.items()
        if role in ("door", "floor")
        and not (
            (x - 1, y) in roles
            and (x + 1, y) in roles
            and (x, y - 1) in roles
            and (x, y + 1) in roles
        )
    ]
    gaps = {cell for cell in brink if _leads_outside(cell, roles)}
    for cell, role in roles.items():
        if role == "down":
            survey.stairs[cell] = "descent"
        elif role in DOORS and cell not in gaps:
            survey.doors[cell] = SurveyedDoor(cast("LinkKind", role))
    survey.stairs |= dict.fromkeys(in_reading_order(gaps), "entrance")


def _leads_outside(cell: Cell, roles: Roles) -> bool:
    """Whether this is a door or a gap in the outer wall."""
    for dx, dy in COMPASS:
        if ahead(cell, (dx, dy)) not in roles:
            jambs = [roles.get(ahead(cell, (dy, dx), n)) for n in (-1, 1)]
            inward = roles.get(ahead(cell, (dx, dy), -1), "wall")
            if inward == "wall" or "wall" not in jambs:
                continue
            if set(jambs) <= {"wall", roles[cell]} - {"floor"}:
                return True
            # A gap of two cells is one entrance.
            second, far = (ahead(cell, across((dx, dy)), n) for n in (1, 2))
            is_open = roles.get(second) == roles[cell] and ahead(second, (dx, dy)) not in roles
            if is_open and roles.get(far) == "wall" and ahead(far, (dx, dy)) not in roles:
                return True
    return False


def _label(storey: Storey, marks: Marks, grid: Grid, origin: Cell) -> None:
    owner = {ahead(cell, origin): room for room in storey.sketch.rooms for cell in room.cells}
    first: dict[str, Cell] = {}
    for cell, label in marks.labels.items():
        room = owner.get(cell)
        if room is None or storey.labels.setdefault(room, label) != label:
            marks.signs[cell] = label
        elif owner[first.setdefault(label, cell)] is not room:
            raise FileError(
                f"{grid.place(cell)}: another room, in line {grid.lines[first[label][1]].number}, "
                f"is {label} too. Give each room on a floor its own number."
            )
    for cell, name in marks.names.items():
        if room := owner.get(cell):
            room.name = f"{room.name} {name}".strip()
        else:
            marks.signs[cell] = name
