"""The steps from each version of a saved state to the next. None is ever changed."""

from msgspec import Struct, convert

from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import SavedState, Version1, from_version_1

_HOUSE_IN_VERSION_1: HouseRules = {
    "death-at-zero": False,
    "luck": "battle",
    "small-gear": False,
    "training": False,
    "ageing": False,
    "past-ten": False,
    "defeat": "bandits",
    "shield-with-half-plate": False,
    "last-act": False,
    "ranks": "two",
    "hit-points": "1d6",
    "literal-checks": False,
    "luck-finds-coin": True,
    "arthurian": True,
}


def _records(old: Version1) -> dict[str, object]:
    return {
        "overloaded": bool(old.records.get("overloaded")),
        "stowed": old.records.get("stowed", 0),
        "study_hours": old.under("study"),
        "grace_day": old.records.get("grace"),
        "stashes": old.under("stash"),
        "vampires": old.under("rises"),
    }


class _Fighter(Struct):
    id: str


class _Queue(Struct):
    creatures: list[_Fighter]
    turns: list[int] = []
    """A character's index, or the complement of a creature's."""


class _Sides(Struct):
    heroes: list[_Fighter] = []
    fight: dict[str, object] | None = None


def _turns_by_id(state: SavedState) -> SavedState:
    old = convert(state, _Sides)
    if old.fight is None:
        return state
    queue = convert(old.fight, _Queue)
    ids = {place: hero.id for place, hero in enumerate(old.heroes)}
    ids |= {~place: creature.id for place, creature in enumerate(queue.creatures)}
    fight = {name: value for name, value in old.fight.items() if name != "turns"}
    return state | {"fight": fight | {"order": [ids.get(turn, "") for turn in queue.turns]}}


def _to_version_2(state: SavedState) -> SavedState:
    return _turns_by_id(from_version_1(_HOUSE_IN_VERSION_1, _records)(state))


MIGRATIONS = (_to_version_2,)
