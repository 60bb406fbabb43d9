"""Drawing an adventure's map, one step at a time."""

import secrets
from typing import NamedTuple, assert_never

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import signed
from undercroft.adventure.places import Area, Floor, Mouth
from undercroft.adventure.story import Story
from undercroft.api import making
from undercroft.drawing import corridors, doors, entrance, erasing, furniture, rooms, stairs, steps
from undercroft.drawing.canvas import Drawn
from undercroft.drawing.deleting import delete
from undercroft.drawing.finishing import finished, question_about
from undercroft.drawing.goal import set_goal


class Outcome(NamedTuple):
    adventure: Adventure
    chosen: str
    said: str
    question: str
    """If it is not empty, the step loses a person's words, and they must be asked this first."""


def blank(
    title: str = "",
    *,
    rules: str | None = None,
    theme: str | None = None,
    party_size: int | None = None,
    level: int | None = None,
    seed: str | int | None = None,
) -> Adventure:
    """One empty room with a way in, and no goal yet. The theme is for rooms that get stocked."""
    limits.within(len(title), limits.NAME_LENGTH, "characters in a title")
    like = making.generate(
        rules=rules, theme=theme, party_size=party_size, level=level, seed=seed, rooms=1
    )
    way_in = Mouth(area="1", cell=(1, 3), direction="south")
    adventure = Adventure(
        title="A New Dungeon",
        rules=like.rules,
        seed=like.seed,
        theme=like.theme,
        purposes=like.purposes,
        locations=like.locations,
        story=Story(names=like.story.names),
        entrance="1",
        goal="1",
        floors=(Floor(level=like.floors[0].level, price=like.floors[0].price, mouths=(way_in,)),),
        areas=(Area(id="1", cells=tuple(rooms.cells_of((0, 0, 2, 2)))),),
        party=like.party,
    )
    return signed(adventure, title=title.strip()) if title.strip() else adventure


def draw(adventure: Adventure, step: steps.Step, seed: str | None = None) -> Outcome:
    """Raises `OptionError`, saying why, if the step cannot be taken."""
    drawn = _take(adventure, step, seed or secrets.token_hex(8))
    after = finished(adventure, drawn.adventure)
    retyped = isinstance(step, steps.Describe | steps.PlaceKey)
    question = "" if retyped else question_about(adventure, after)
    return Outcome(after, drawn.chosen, drawn.said, question)


def _take(adventure: Adventure, step: steps.Step, seed: str) -> Drawn:
    match step:
        case steps.AddRoom():
            return rooms.add_room(adventure, step.floor, step.box, step.shape)
        case steps.Reshape():
            reshape = rooms.extend_room if step.do == "extend" else rooms.resize_room
            return reshape(adventure, step.area, step.box)
        case steps.MoveRoom():
            return rooms.move_room(adventure, step.area, step.by)
        case steps.Describe():
            return rooms.describe_area(adventure, step.area, step.name, step.shape)
        case steps.Join():
            return corridors.join(adventure, step.area, step.to, step.door)
        case steps.Dig():
            return corridors.dig(adventure, step.floor, step.points, step.door)
        case steps.Bend():
            return corridors.bend(adventure, step.area, step.cell)
        case steps.PlaceDoor():
            return doors.place_door(adventure, step.floor, step.cell, step.kind)
        case steps.ChangeDoor():
            return doors.change_door(adventure, step.link, step.kind)
        case steps.TurnDoor():
            return doors.turn_door(adventure, step.link)
        case steps.UseKey():
            return doors.use_key(adventure, step.link, step.key)
        case steps.PlaceKey():
            return doors.place_key(adventure, step.link, step.name, step.holder)
        case steps.PlaceStairs():
            if step.kind == "way-in":
                return entrance.place_way_in(adventure, step.floor, step.cell)
            return stairs.place_stairs(adventure, step.floor, step.cell, step.kind)
        case steps.AddFloor():
            return stairs.add_floor(adventure)
        case steps.PlaceFurniture():
            return furniture.place_furniture(adventure, step.floor, step.cell, step.glyph)
        case steps.MoveFurniture():
            return furniture.move_furniture(adventure, step.feature, step.cell)
        case steps.Erase():
            return erasing.erase(adventure, step.floor, step.box)
        case steps.Delete():
            if step.kind == "link":
                return erasing.remove_link(adventure, step.id)
            if step.kind == "area":
                return delete(adventure, areas=[step.id])
            return delete(adventure, features=[step.id])
        case steps.SetEntrance():
            return entrance.set_entrance(adventure, step.area)
        case steps.SetGoal():
            return set_goal(adventure, step.area, step.prize)
        case steps.Stock():
            stocked = making.stock(adventure, [step.area] if step.area else None, seed)
            return Drawn(stocked, f"area/{step.area}" if step.area else "")
        case _:
            assert_never(step)
