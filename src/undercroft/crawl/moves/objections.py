"""Why an idea cannot work, if the party can see as much. Such a try takes no time."""

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.crawl import events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features, ideas, stunts
from undercroft.crawl.moves.ideas import COINS, ITEM, ON_CREATURES, UNAIMED, Deed, Idea, Thing

AT_ANY_WAY: tuple[Deed, ...] = (
    "peek", "poke", "touch", "light", "sniff", "understand", "write", "erase", "clean", "put",
)  # fmt: skip
"""These need no door, and leave the way as it was."""
_SPOILS = ("break", "burn", "douse", "pelt", "erase")


def to(delve: Delve, idea: Idea) -> events.Improvised | None:
    if fight := delve.state.fight:
        return stunts.objection(delve, fight, idea)
    thing = ideas.thing_of(delve, idea)
    if not (how := _why_not(delve, idea, thing)):
        return None
    facing = surroundings.facing(delve)
    name = facing.name if facing and how in ("watched", "seen") else thing and thing.target.name
    means = name if name and how == "needed" and idea.on.startswith(ITEM) else None
    return events.Improvised(name or "", means or ideas.means_name(delve, idea), idea.words, how)


def _why_not(delve: Delve, idea: Idea, thing: Thing | None) -> events.Ruling | None:
    deed, state, facing = idea.deed, delve.state, surroundings.facing(delve)
    if (tool := ideas.means_of(delve, idea)) is None:
        return "no-flame" if idea.means == "fire" else "lacking"
    if deed == "burn" and "burn" not in tool.aims:
        return "no-flame"
    if deed == "hide" and facing and facing.id in delve.world.aware:
        return "seen"
    if thing is None:
        return "absent" if idea.on or deed not in UNAIMED else None
    if deed in UNAIMED:
        return None
    if deed in ("give", "bribe"):
        held = {COINS: state.coins, "food": state.rations, "fire": state.torches}.get(idea.means)
        if held is not None and held < max(1, idea.amount):
            return "short"
        parted = isinstance(thing.it, Group) and ideas.is_needed(delve, idea.means)
        if held is None and (not idea.means.startswith(ITEM) or parted):
            return "needed"
    if deed in _SPOILS and ideas.is_needed(delve, idea.on):
        return "needed"
    if facing and thing.it is not facing and _is_guarded(delve, thing):
        return "watched"
    if ideas.memo(thing, idea) in delve.world.attempted:
        return "again"
    if isinstance(thing.it, Group):
        return _with_creatures(idea, thing.it)
    if isinstance(thing.it, Link):
        return _at_a_door(delve, deed, thing.it)
    return _with_a_thing(delve, deed, thing, thing.it)


def _is_guarded(delve: Delve, thing: Thing) -> bool:
    """The room's furnishings can be got at under a guard's nose. A way on or a prize cannot."""
    it = thing.it
    prize = any(it is feature for _, feature in features.problems(delve))
    return not isinstance(it, Feature) or prize or it.kind == "goal"


def _with_a_thing(delve: Delve, deed: Deed, thing: Thing, it: Feature) -> events.Ruling | None:
    real = it.id in delve.site.features
    may_hear = "alive" in thing.looks or (real and approaches.moves(delve, thing.target, it))
    if deed in ("persuade", "deceive", "ask", "frighten", "distract") and not may_hear:
        return None if it.kind == "obstacle" else "deaf"
    if deed in ("burn", "break") and "gap" in thing.looks and thing.looks & {"wood", "rope"}:
        return "only-way" if it.kind == "obstacle" else None
    if deed == "burn" and delve.ruled("wet"):
        return "too-wet"
    unburnable = thing.looks & {"stone", "metal", "water", "glass", "gap"}
    if deed == "burn" and unburnable and thing.looks.isdisjoint((*ideas.BURNS, "fire")):
        return "fireproof"
    return None


def _with_creatures(idea: Idea, group: Group) -> events.Ruling | None:
    bodily = ("snare", "trip", "move", "pelt", "cross")
    if idea.deed not in (*ON_CREATURES, *bodily):
        return "alive"
    if (
        group.mind == "mindless"
        and idea.deed not in ("distract", "show", *bodily)
        and idea.means != "food"
    ):
        return "mindless"
    wordy = idea.deed in ("ask", "deceive")
    wordy |= idea.deed in ("give", "bribe") and idea.means != "food"
    return "beast" if group.mind == "animal" and wordy else None


def _at_a_door(delve: Delve, deed: Deed, link: Link) -> events.Ruling | None:
    barrier = surroundings.known_barrier(delve, link, delve.state.area)
    if deed in (*AT_ANY_WAY, "pelt", "call"):
        return None
    if deed in ON_CREATURES:
        return "deaf"
    if link.kind in ("opening", "stairs"):
        return "too-wide" if deed in ("wedge", "jam", "tie", "cover", "fill") else "no-door"
    if deed == "knock":
        return None
    if deed in ("wedge", "jam", "tie"):
        return "shut-already" if barrier else None
    if barrier in ("sealed", "blocked", "one-way"):
        return "proof"
    return "fireproof" if deed == "burn" and link.kind == "portcullis" else None
