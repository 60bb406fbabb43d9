"""The referee's outline of an adventure, as `show --json` prints it."""

from collections.abc import Mapping
from typing import TypedDict

from undercroft.adventure.places import Area
from undercroft.adventure.site import Site, effects_in


class FloorOutline(TypedDict):
    number: int
    layout: str
    floor_cells: int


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
    floors: list[FloorOutline]
    areas: list[AreaOutline]
    links: list[LinkOutline]


def outline(site: Site, notes: Mapping[str, str]) -> Outline:
    """`notes` holds the rest of each area's key, which takes a rule set to word."""
    adventure = site.adventure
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


def _items_in(area: Area) -> list[str]:
    gains = (effect for effects in effects_in(area) for effect in effects if effect.do == "gain")
    return list(dict.fromkeys(item for gain in gains for item in gain.items))
