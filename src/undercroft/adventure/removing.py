"""Taking things out of an adventure, with everything that would be left pointing at them."""

from collections.abc import Collection, Iterable
from typing import Any

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import (
    Approach,
    Clue,
    Faction,
    Feature,
    Group,
    Item,
    Needs,
    Person,
    Test,
    Trigger,
)
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, within
from undercroft.adventure.places import Link, Mouth
from undercroft.adventure.story import CastMember, ClockStep, Ending, Story
from undercroft.adventure.vocabulary import Part, Worded

NEVER = "never"
"""A flag that nothing sets."""

_THINGS = {Feature, Group, Item, Clue, Person, Faction, Trigger}
_SOLE: dict[type[Part], str] = {
    fx.Learn: "clue",
    fx.Sway: "group",
    fx.Fight: "group",
    fx.Dismiss: "group",
    fx.Remove: "feature",
    fx.Overcome: "target",
    fx.Join: "person",
    fx.Leave: "person",
}
"""The effects that mean nothing without the one thing that they name."""


def without(
    adventure: Adventure,
    things: Collection[str] = (),
    *,
    areas: Collection[str] = (),
    links: Collection[str] = (),
) -> Adventure:
    """An area goes with its links and all that stands in it. Mentions are left for `reworded`."""
    going = [area for area in adventure.areas if area.id in areas]
    gone = {*things, *(thing.id for area in going for thing in area.things)}
    ways = {*links, *(k.id for k in adventure.links if k.a in areas or k.b in areas)}
    if going:
        staying = tuple(area for area in adventure.areas if area.id not in areas)
        adventure = adventure.model_copy(update={"areas": staying})
    return remade(adventure, _Forgetting(gone, set(areas), ways, _theirs(adventure)).apply)


def _theirs(adventure: Adventure) -> set[int]:
    """The `id` of each `Needs` that guards something which a person wrote."""
    guarded: list[object] = []
    for part in within(adventure, Worded):
        if written := getattr(part, "written", ()):
            ways = getattr(part, "approaches", ()) if "approaches" in written else ()
            guarded += (getattr(one, "needs", None) for one in (part, *ways))
    return {id(needs) for needs in guarded if needs}


def given(parts: Iterable[Part]) -> set[str]:
    """The items, clues and people that can be had from these parts."""
    return given_by(inner for part in parts for inner in within(part))


def given_by(parts: Iterable[Part]) -> set[str]:
    """The same, without looking inside them."""
    found: set[str] = set()
    for inner in parts:
        if type(inner) is fx.Gain:
            found.update(inner.items)
        elif type(inner) is fx.Learn:
            found.add(inner.clue)
        elif type(inner) is fx.Join:
            found.add(inner.person)
        elif type(inner) is Story:
            found.update(inner.rumours)
    return found


def wanted(parts: Iterable[Part]) -> set[str]:
    """The things that something in these parts needs or takes."""
    found: set[str] = set()
    for inner in (inner for part in parts for inner in within(part)):
        if type(inner) is Needs:
            found.update(inner.items, inner.clues, inner.people, inner.overcome)
            found.update(inner.slain, inner.living, inner.unbeaten)
        elif type(inner) is Link:
            found.update(inner.keys)
        elif type(inner) is fx.Lose:
            found.update(inner.items)
    return found


class _Forgetting:
    def __init__(
        self, things: set[str], areas: set[str], links: set[str], theirs: set[int]
    ) -> None:
        self.things, self.areas, self.links, self.theirs = things, areas, links, theirs

    def apply(self, part: Any) -> Any:
        kind, things, areas = type(part), self.things, self.areas
        if kind is fx.Say or kind is Test:  # the commonest
            return part
        if kind in _THINGS and part.id in things:
            return None
        if kind in _SOLE:
            return None if getattr(part, _SOLE[kind]) in things else part
        if kind is fx.Send:
            return None if part.group in things or part.area in areas else part
        if kind is CastMember:
            return _cleared(_cleared(part, "group", things), "area", areas)
        if kind in (Approach, Trigger, ClockStep, Ending):
            return self._attempt(part)
        if kind is fx.Gain or kind is fx.Lose:
            return _pruned(part, items=things)
        if kind is fx.Reveal:
            left = _pruned(part, features=things, links=self.links)
            return left if left.features or left.links else None
        if kind is fx.MapOut:
            notes = {area: note for area, note in part.notes.items() if area not in areas}
            left = _pruned(part, areas=areas)
            return left if notes == part.notes else left.model_copy(update={"notes": notes})
        if kind is fx.Open or kind is fx.Close:
            return None if part.link in self.links else part
        if kind is fx.MoveTo or kind is Mouth:
            return None if part.area in areas else part
        if kind is fx.Edge:
            return None if part.target in things or part.target in areas else part
        if kind is Link:
            return None if part.id in self.links else _pruned(part, keys=things)
        if kind is Clue:
            return _cleared(_cleared(part, "about", things), "about", areas)
        if kind is Group:
            return _cleared(_pruned(part, round=areas), "faction", things)
        if kind is Faction:
            return _cleared(_pruned(part, territory=areas), "court", areas)
        return _pruned(part, rumours=things) if kind is Story else part

    def _attempt(self, part: Approach | Trigger | ClockStep | Ending) -> Part | None:
        """What waited for something to be dealt with waits no more. What needs it cannot be.

        The best ending stays, and asks less.
        """
        if not (needs := part.needs):
            return part
        lacking = not self.things.isdisjoint(
            (*needs.items, *needs.clues, *needs.people, *needs.slain)
        )
        if lacking and id(needs) not in self.theirs:
            if not (type(part) is Ending and part.rank == "best"):
                return None
            gone = self.things
            eased = _pruned(needs, items=gone, clues=gone, people=gone, slain=gone)
            return self._attempt(part.model_copy(update={"needs": eased}))
        if lacking:  # its words are kept, though they will never be told
            return part.model_copy(update={"needs": Needs(flags=(NEVER,))})
        freed = _pruned(needs, overcome=self.things, living=self.things, unbeaten=self.things)
        return part if freed is needs else part.model_copy(update={"needs": freed})


def _pruned(part: Any, **gone: set[str]) -> Any:
    kept = {
        name: tuple(one for one in getattr(part, name) if one not in ids)
        for name, ids in gone.items()
        if not ids.isdisjoint(getattr(part, name))
    }
    return part.model_copy(update=kept) if kept else part


def _cleared(part: Any, name: str, gone: set[str]) -> Any:
    return part.model_copy(update={name: None}) if getattr(part, name) in gone else part
