"""Choosing the room where the adventure is won."""

import re
from contextlib import suppress

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Approach, Clue, Feature, Item, Needs
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, signed, within
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part, Worded
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.drawing.canvas import Canvas, Drawn, fresh_id, ids_in
from undercroft.drawing.entrance import move_companions_cues
from undercroft.drawing.furniture import free_cells
from undercroft.drawing.seating import nearest
from undercroft.drawing.writing import writing_in
from undercroft.errors import OptionError
from undercroft.generator import rerolling


def set_goal(adventure: Adventure, rules: Ruleset, room: str, prize: str, seed: str) -> Drawn:
    """A generated finale is made anew there. Where a person wrote, only the prize is moved.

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
    moved = canvas.adventure().model_copy(update={"goal": room})
    if had_goal:
        moved = _pointing_at(moved, old.id, room)
    leaves = had_goal and bool(old.scenes) and _can_be_remade(old)
    if adventure.story.id and not prize and _can_be_remade(new) and (leaves or not had_goal):
        with suppress(OptionError):
            made = rerolling.reroll(moved, rules, [room, *[old.id] * leaves], seed)
            if any(map(_wins, Site(made).areas[room].things)):
                said = f"Room {room} has the finale now." + _refilled(old.id) * leaves
                return Drawn(made, f"area/{room}", said)
    moved = _with_prize(moved, old.id, prize.strip())
    if leaves:
        with suppress(OptionError):
            made = rerolling.reroll(moved, rules, [old.id], seed)
            return Drawn(made, f"area/{room}", f"The prize is in room {room}.{_refilled(old.id)}")
    stale = had_goal and old.read_aloud
    said = f"The text of room {old.id} may still speak of the prize." if stale else ""
    return Drawn(moved, f"area/{room}", said)


def _refilled(room: str) -> str:
    return f" Room {room} has new contents."


def _can_be_remade(area: Area) -> bool:
    by_hand = any(isinstance(part, Worded) and part.written for part in within(area))
    return not (area.locked or by_hand or writing_in(area))


def _wins(part: Part) -> bool:
    return any(isinstance(inner, fx.ReachGoal) for inner in within(part))


def _pointing_at(adventure: Adventure, old: str, new: str) -> Adventure:
    """Rumours and tips about the last room are about the new one. Exits still lead to the old."""
    slot = re.compile(rf"(\{{(?:[Rr]oom|[Tt]ip):|\[\[){re.escape(old)}(\}}|\]\])")

    def turn(part: Part) -> Part:
        if isinstance(part, fx.Edge) and part.target == old:
            return part.model_copy(update={"target": new})
        if isinstance(part, Clue) and part.about == old:
            part = part.model_copy(update={"about": new})
        if not isinstance(part, Worded) or isinstance(part, Link) or not part.mentions:
            return part
        turned = ((t, slot.sub(lambda m: m[1] + new + m[2], p)) for t, p in part.mentions)
        return part.model_copy(update={"mentions": tuple(turned)})

    ends = {area.id: area for area in adventure.areas if area.id in (old, new)}
    turned = remade(adventure, turn)
    return turned.model_copy(update={"areas": tuple(ends.get(a.id, a) for a in turned.areas)})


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
