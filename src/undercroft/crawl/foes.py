"""What the foes in a fight are called, in options and in sentences."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from undercroft.adventure.contents import Creatures
from undercroft.engine.choices import Target

_PREFIX = "foe-"
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"),
    *("ninth", "tenth", "eleventh", "twelfth"),
)


class NamedFoe(Struct):
    """A rule set's subclass adds its figures."""

    id: str
    name: str
    """As a sentence has it: "the ogre", "goblin 2"."""

    @property
    def as_target(self) -> Target:
        return Target("foe", self.id, self.name)


FoeT = TypeVar("FoeT", bound=NamedFoe)


def foe_id(number: int) -> str:
    return f"{_PREFIX}{number}"


def is_foe(fighter_id: str) -> bool:
    return fighter_id.startswith(_PREFIX)


def find_foe(among: Iterable[FoeT], fighter_id: str) -> FoeT:
    for foe in among:
        if foe.id == fighter_id:
            return foe
    raise KeyError(fighter_id)


def name_foe(noun: str, number: int, count: int, *, in_words: bool = False) -> str:
    """One of `count` alike: "the ogre", "goblin 2" or, `in_words`, "the second goblin"."""
    if count == 1:
        return f"the {noun}"
    if in_words and number <= len(_ORDINALS):
        return f"the {_ORDINALS[number - 1]} {noun}"
    return f"{noun} {number}"


def name_all(kind: Creatures) -> str:
    """Taken together: "the goblins", or "the ogre" if there is one."""
    return f"the {kind.plural if kind.count > 1 else kind.singular}"
