"""The limits on an adventure that its schema cannot state."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from undercroft import limits
from undercroft.adventure.json_errors import place
from undercroft.adventure.model import Adventure
from undercroft.errors import LimitError


def check_values(document: object, name: str) -> None:
    """Refuse an endless text or number, even in a part whose shape only a rule set knows."""

    def visit(value: object, steps: tuple[int | str, ...]) -> None:
        fault = ""
        if isinstance(value, list):
            for index, entry in enumerate(value):
                visit(entry, (*steps, index))
        elif isinstance(value, dict):
            for key, entry in value.items():
                visit(key, steps)
                # Cells are most of a large file, and the schema bounds them.
                if key != "cells" or steps[:-1] != ("areas",):
                    visit(entry, (*steps, key))
        elif isinstance(value, str):
            if len(value) > limits.TEXT_LENGTH and not _is_kept_file(steps):
                fault = f"it is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it."
        elif isinstance(value, int | float) and not abs(value) <= limits.NUMBER:
            fault = f"the number is past the limit of {limits.NUMBER:,}. Use a smaller one."
        if fault:
            raise LimitError(f"{place(document, steps, name)}: {fault}")

    visit(document, ())


def _is_kept_file(steps: tuple[int | str, ...]) -> bool:
    return steps[:1] == ("packs",) or steps[-1:] == ("markdown",) or steps == ("manuscript", "plan")


def check_floors(adventure: Adventure, name: str) -> None:
    """Refuse a floor with too many areas, or on which anything is drawn too far from the rest."""
    counts = Counter((area.floor, area.kind) for area in adventure.areas)
    for number, points in _drawn(adventure).items():
        where = f"{name}, floor {number}"
        check_areas(counts[number, "room"], counts[number, "passage"], where)
        for axis in (0, 1) if points else ():
            along = {point[axis] for point in points}
            side = int(max(along) - min(along)) + 1
            limits.within(side, limits.FLOOR_SIDE, "cells along the side of a floor", where)


def check_areas(rooms: int, passages: int, where: str) -> None:
    limits.within(rooms, limits.ROOMS_ON_A_FLOOR, "rooms on a floor", where)
    limits.within(passages, limits.PASSAGES_ON_A_FLOOR, "passages on a floor", where)


def _drawn(adventure: Adventure) -> dict[int, list[Sequence[int]]]:
    cells: dict[int, list[Sequence[int]]] = defaultdict(list)
    floor_of = {area.id: area.floor for area in adventure.areas}
    for area in adventure.areas:
        cells[area.floor] += area.cells
        cells[area.floor] += (feature.cell for feature in area.features if feature.cell)
    for link in adventure.links:
        for area_id, end in zip((link.a, link.b), link.ends, strict=True):
            if area_id in floor_of:
                cells[floor_of[area_id]] += [end, link.cell or end]
    for floor in adventure.floors:
        cells[floor.number] += (mouth.cell for mouth in floor.mouths)
    return cells
