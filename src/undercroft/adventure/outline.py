"""The referee's outline of an adventure, as `show --json` prints it."""

from collections.abc import Callable, Mapping
from typing import TypedDict

from undercroft.adventure.contents import Creatures, Feature, Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site, effects_in


class FloorOutline(TypedDict):
    number: int
    layout: str
    floor_cells: int


class StepOutline(TypedDict):
    id: str
    minutes: int
    text: str
    sign: str


class EndingOutline(TypedDict):
    id: str
    rank: str
    text: str


class GroupOutline(TypedDict):
    name: str
    species: str
    number: int
    as_listed: bool


class AreaOutline(TypedDict):
    id: str
    floor: int
    kind: str
    name: str
    read_aloud: str
    notes: str
    encounters: list[str]
    inhabited: bool
    premade: str | None
    keys: list[str]
    scenes: list[str]
    traps: int
    coins: int
    groups: list[GroupOutline]


LinkOutline = TypedDict(
    "LinkOutline",
    {
        "from": str,
        "to": str,
        "kind": str,
        "secret": bool,
        "one_way": bool,
        "key": str | None,
        "keys": list[str],
        "forceable": bool,
    },
)


class Outline(TypedDict):
    title: str
    rules: str
    seed: str
    theme: str
    entrance: str
    goal: str
    purposes: list[str]
    locations: list[str]
    story: str | None
    shape: str | None
    truth: str | None
    clock: list[StepOutline]
    endings: list[EndingOutline]
    floors: list[FloorOutline]
    areas: list[AreaOutline]
    links: list[LinkOutline]


def outline(
    site: Site, notes: Mapping[str, str], as_listed: Callable[[Creatures], bool]
) -> Outline:
    """`notes` holds the rest of each area's key. That and `as_listed` take a rule set to tell."""
    adventure, story = site.adventure, site.adventure.story
    keys = {key for link in adventure.links for key in link.keys}
    keys.update(item.id for item in adventure.items if item.kind == "key")
    return {
        "title": adventure.title,
        "rules": adventure.rules,
        "seed": adventure.seed,
        "theme": adventure.theme,
        "entrance": adventure.entrance,
        "goal": adventure.goal,
        "purposes": list(adventure.purposes),
        "locations": list(adventure.locations),
        "story": story.id or None,
        "shape": story.shape,
        "truth": story.truth,
        "clock": [
            {"id": s.id, "minutes": s.minutes, "text": s.text or s.sign, "sign": s.sign}
            for s in story.steps
        ],
        "endings": [{"id": e.id, "rank": e.rank, "text": e.text} for e in story.endings],
        "floors": [
            {"number": number, "layout": floor.layout, "floor_cells": site.floor_cells(number)}
            for number, floor in site.floors.items()
        ],
        "areas": [
            {
                "id": area.id,
                "floor": area.floor,
                "kind": area.kind,
                "name": area.name,
                "read_aloud": area.read_aloud,
                "notes": notes.get(area.id, ""),
                "encounters": list(area.encounters),
                "inhabited": any(not group.hidden for group in area.groups),
                "premade": area.premade,
                "keys": [item for item in _items_in(area) if item in keys],
                "scenes": list(area.scenes),
                "traps": sum(feature.kind == "trap" for feature in area.features),
                "coins": _coins_in(area),
                "groups": [
                    {
                        "name": (group.leader or group.name) if place == 0 else kind.plural,
                        "species": kind.name,
                        "number": kind.count,
                        "as_listed": as_listed(kind),
                    }
                    for group in area.groups
                    for place, kind in enumerate(group.members)
                ],
            }
            for area in adventure.areas
        ],
        "links": [
            {
                "from": link.a,
                "to": link.b,
                "kind": link.kind,
                "secret": link.secret,
                "one_way": link.one_way,
                "key": link.keys[0] if link.keys else None,
                "keys": list(link.keys),
                "forceable": link.forceable,
            }
            for link in adventure.links
        ],
    }


def _coins_in(area: Area) -> int:
    events = [trigger.effects for trigger in area.triggers] + [c.effects for c in area.changes]
    things: tuple[Feature | Group, ...] = (*area.features, *area.groups)
    return sum(map(_coins, events)) + sum(map(_coins_of, things))


def _coins_of(thing: Feature | Group) -> int:
    """Of the approaches that deal with a thing only one can be taken, so only the best counts."""
    own = (
        thing.on_look + thing.on_search
        if isinstance(thing, Feature)
        else thing.on_greet + thing.loot
    )
    sums = [(a.overcomes, max(_coins(a.success), _coins(a.failure))) for a in thing.approaches]
    besides = sum(coins for overcomes, coins in sums if overcomes == "never")
    best = max((coins for overcomes, coins in sums if overcomes != "never"), default=0)
    return _coins(own + thing.reward) + besides + best


def _coins(effects: Effects) -> int:
    return sum(effect.coins for effect in effects if effect.do == "gain")


def _items_in(area: Area) -> list[str]:
    gains = (effect for effects in effects_in(area) for effect in effects if effect.do == "gain")
    return list(dict.fromkeys(item for gain in gains for item in gain.items))
