"""Choosing the room where the adventure is won."""

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Approach, Feature, Item, Needs
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import has_writing, remade, signed, within
from undercroft.adventure.places import Area
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part
from undercroft.drawing.canvas import Canvas, Drawn, fresh_id, ids_in
from undercroft.drawing.entrance import move_companions_cues
from undercroft.drawing.furniture import free_cells
from undercroft.drawing.seating import Stretch, nearest, reseat
from undercroft.drawing.writing import writing_in
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import bounds


def set_goal(adventure: Adventure, room: str, prize: str = "") -> Drawn:
    """A generated finale changes places with the room, if it can. Otherwise only the prize moves.

    `prize` names what the party comes for, in an adventure that has no goal yet.
    """
    canvas, had_goal = Canvas(adventure), Site(adventure).has_goal
    old, new = canvas.areas[adventure.goal], canvas.area(room)
    if new.kind != "room":
        raise OptionError("The goal must be in a room, and that is a corridor. Choose a room.")
    if had_goal and old is new:
        return Drawn(adventure, f"area/{room}")
    if had_goal:
        move_companions_cues(canvas, old.id, room)
    moved = _with_prize(canvas.adventure().model_copy(update={"goal": room}), old.id, prize.strip())
    if had_goal and adventure.story.id and _can_change_places(canvas, old, new):
        swapped = _swapped(adventure, old, new)
        if len(prove(swapped).faults) <= len(prove(moved).faults):
            said = f"The finale is here now: rooms {old.id} and {room} have changed places."
            return Drawn(swapped, f"area/{old.id}", said)
    stale = had_goal and old.read_aloud
    said = f"The prize has moved. The text of room {old.id} may still speak of it." if stale else ""
    return Drawn(moved, f"area/{room}", said)


def _can_change_places(canvas: Canvas, old: Area, new: Area) -> bool:
    """A room that a person wrote stays where they put it, as does one that works its own doors."""
    doors = {link.id for link in canvas.links_at(new.id)}
    theirs = new.locked or has_writing(new) or writing_in(new)
    tied = canvas.before.entrance in (old.id, new.id) or any(_works(p, doors) for p in within(new))
    return old.kind == "room" and bool(old.scenes) and not (theirs or tied)


def _works(effect: Part, doors: set[str]) -> bool:
    if isinstance(effect, fx.Reveal):
        return not doors.isdisjoint(effect.links)
    return isinstance(effect, fx.Open | fx.Close) and effect.link in doors


def _swapped(adventure: Adventure, old: Area, new: Area) -> Adventure:
    """Each keeps its number with its contents, so all that is said of it stays true."""
    canvas, other = Canvas(adventure), {old.id: new.id, new.id: old.id}
    doors = {link.id for link in canvas.links_at(old.id)}

    def left_behind(effect: Part) -> Part | None:
        if isinstance(effect, fx.Reveal) and effect.features:
            links = tuple(link for link in effect.links if link not in doors)
            return effect.model_copy(update={"links": links})
        return None if _works(effect, doors) else effect

    canvas.areas[old.id] = remade(old, left_behind)
    for name, link in canvas.links.items():
        ends = {"a": other.get(link.a, link.a), "b": other.get(link.b, link.b)}
        canvas.links[name] = link.model_copy(update=ends)
    for number, floor in canvas.floors.items():
        mouths = (m.model_copy(update={"area": other.get(m.area, m.area)}) for m in floor.mouths)
        canvas.change_floor(number, mouths=tuple(mouths))
    for room, place in ((old, new), (new, old)):
        canvas.change(room.id, floor=place.floor, cells=place.cells, shape=place.shape)
    for room, place in ((old, new), (new, old)):
        reseat(canvas, room.id, Stretch(bounds(room.cells), bounds(place.cells)))
    return canvas.adventure()


def _wins(part: Part) -> bool:
    return any(isinstance(inner, fx.ReachGoal) for inner in within(part))


def _with_prize(adventure: Adventure, old: str, name: str) -> Adventure:
    """Nothing wins but taking the prize, which is in the goal's room and waits for nothing."""
    was = Site(adventure).areas[old]
    prizes = [_freed(f) for f in was.features if f.kind == "goal" and _wins(f)]
    canvas = Canvas(remade(adventure, lambda p: None if isinstance(p, fx.ReachGoal) else p))
    carried = {prize.id for prize in prizes}
    canvas.change(old, features=tuple(f for f in canvas.areas[old].features if f.id not in carried))
    items, story = adventure.items, adventure.story
    if not prizes:
        item = Item(id=fresh_id("prize", ids_in(adventure)), name="the prize", kind="quest")
        items += (signed(item, name=name) if name else item,)
        prizes = [_prize(fresh_id("goal", ids_in(adventure)), item.id)]
        if not story.task:
            story = mentions.noted(story.model_copy(update={"task": f"Find {{name:{item.id}}}."}))
    for prize in prizes:
        room = canvas.areas[adventure.goal]
        middle = nearest(free_cells(canvas, room.id), room.cells[len(room.cells) // 2])
        placed = prize.model_copy(update={"cell": middle if prize.glyph else None})
        canvas.change(room.id, features=(*room.features, placed))
    return canvas.adventure().model_copy(update={"items": items, "story": story})


def _prize(feature: str, item: str) -> Feature:
    name = f"{{name:{item}}}"
    prize = Feature(
        id=feature,
        name=name,
        kind="goal",
        seen=f"You see {name}.",
        glyph="dais",
        approaches=(Approach(label=f"Take {name}"),),
        reward=(fx.Gain(items=(item,)), fx.ReachGoal()),
    )
    return mentions.noted(prize)


def _freed(prize: Feature) -> Feature:
    def free(part: Part) -> Part:
        waits_for_nothing = {"overcome": (), "flags": ()}
        return part.model_copy(update=waits_for_nothing) if isinstance(part, Needs) else part

    return remade(prize, free).model_copy(update={"hidden": False})
