"""Choosing where the party comes in."""

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Mouth
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas, Drawn
from undercroft.drawing.seating import nearest, put_mouth
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import bounds, with_margin


def set_entrance(adventure: Adventure, area: str, cell: Cell | None = None) -> Drawn:
    """The way in goes to its outer wall: near `cell`, or else to the south."""
    old = adventure.entrance
    goal = adventure.goal if Site(adventure).has_goal else area
    canvas = Canvas(adventure.model_copy(update={"entrance": area, "goal": goal}))
    left, _, right, bottom = bounds(canvas.area(area).cells)
    for number, floor in canvas.floors.items():
        kept = (m for m in floor.mouths if m.kind != "entrance" or m.area not in (old, area))
        canvas.change_floor(number, mouths=tuple(kept))
    wish = cell or ((left + right) // 2, bottom + 1)
    put_mouth(canvas, Mouth(area=area, cell=wish, direction="south"))
    move_companions_cues(canvas, old, area)
    stale = old != area and canvas.areas[old].read_aloud and canvas.is_room(old)
    said = f"The text of room {old} may still speak of the way in." if stale else ""
    return Drawn(canvas.adventure(), f"area/{area}", said)


def place_way_in(adventure: Adventure, floor: int, cell: Cell) -> Drawn:
    owner = Canvas(adventure).ground(floor).owner
    if not (inside := nearest(with_margin([cell]) & owner.keys(), cell)):
        raise OptionError("The way in goes in an outer wall. Choose a square beside a room.")
    return set_entrance(adventure, owner[inside], cell)


def move_companions_cues(canvas: Canvas, old: str, new: str) -> None:
    """What a companion does on reaching the way out, or the goal, goes where that does."""
    triggers = canvas.areas[old].triggers
    cues = [t for t in triggers if t.on == "enter" and t.needs and t.needs.people and not t.written]
    canvas.change(old, triggers=tuple(t for t in triggers if t not in cues))
    canvas.change(new, triggers=(*cues, *canvas.areas[new].triggers))
