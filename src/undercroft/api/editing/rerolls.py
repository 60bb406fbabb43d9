"""Locks, and rerolls that respect what a person wrote."""

from typing import NamedTuple

from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import has_writing, replaced
from undercroft.adventure.places import Area
from undercroft.api import making
from undercroft.api.editing.labels import label_of, title_of
from undercroft.errors import OptionError
from undercroft.generator.rerolling import LASTING, keeps_scene


class Rerolled(NamedTuple):
    adventure: Adventure
    spared: list[str]
    """The unlocked rooms that were left, because they hold a person's writing."""


def area_of(adventure: Adventure, area_id: str) -> Area:
    for area in adventure.areas:
        if area.id == area_id:
            return area
    raise OptionError(f"There is no area {area_id[:80]!r}.")


def set_locked(adventure: Adventure, area_id: str, locked: bool) -> Adventure:
    return replaced(adventure, area_of(adventure, area_id).model_copy(update={"locked": locked}))


def at_stake(adventure: Adventure, area: Area) -> list[str]:
    """What a person wrote that a reroll of the area would replace, each in a few words."""
    if keeps_scene(adventure, area.id):
        return []
    going = [label_of(field) for field in area.written if field not in LASTING]
    for thing in area.things:
        going += (f"{label_of(field)} ({title_of(thing)})" for field in thing.written)
    return going


def reroll_unlocked(adventure: Adventure, seed: str | int | None = None) -> Rerolled:
    unlocked = [area for area in adventure.areas if area.kind == "room" and not area.locked]
    spared = [area.id for area in unlocked if has_writing(area)]
    if not (rooms := {area.id for area in unlocked}.difference(spared)):
        raise OptionError(
            "Every room is locked or holds your own writing. Unlock some, or reroll them singly."
        )
    return Rerolled(making.reroll_all(adventure, sorted(rooms), seed), spared)
