"""A `Goal:` line: "free Wenna and bring her out". With none, the goal is the last room."""

import re

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature
from undercroft.adventure.manuscript import Block
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.remarks import UnplayableError

_ESCAPE = re.compile(
    r"\b(bring|get|carry|take|lead)\b.*\b(out|back|home)\b|\b(escape|return (it|with))\b", re.I
)
_OBJECT = re.compile(
    r"(?:to )?(\w+) (?:out |up |down |off )?(.+?)(?:[,.;(]| (?:and|from|before|to) |$)"
)
_FIGHTS = ("kill", "slay", "defeat", "beat", "destroy", "drive", "clear")
_FINISH = "Finish the adventure"


def add_goal(context: KeyContext, room: Room, block: Block, text: str) -> None:
    if "task" in context.story:
        raise UnplayableError("an adventure has one goal, and an earlier line gives it. Keep one.")
    task, escape = english.sentence(text), bool(_ESCAPE.search(text))
    context.story |= {"task": task, "escape": escape}
    name, label = "the task", task.rstrip(".")
    if found := _OBJECT.match(text):
        if found[1].lower() in ("the", "a", "an"):
            name, label = label[0].lower() + label[1:], _FINISH
        elif found[1].lower() in _FIGHTS:
            label = _FINISH
        else:
            name = found[2].strip() or name
    goal = _add(context, room, name, label)
    out = ", and then the way out" * escape
    context.played(block, f"the goal, in room {room.id}{out}.", goal)


def add_last_room(context: KeyContext, room: Room) -> Block:
    """Returns an empty block that stands for it, so that nothing of it is printed."""
    block = Block(line=room.line)
    context.played(
        block, "the goal, as it is the last room.", _add(context, room, "the last room", _FINISH)
    )
    return block


def _add(context: KeyContext, room: Room, name: str, label: str) -> str:
    goal = Feature(
        id=context.new_id(room.id, "goal"),
        name=name,
        kind="goal",
        approaches=(Approach(label=label),),
        reward=(fx.ReachGoal(),),
    )
    return context.add(room.id, typed(goal, "approaches"))
