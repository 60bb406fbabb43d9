"""Small adventures drawn in code: rooms of 3 by 3 cells on a grid, a doorway apart."""

from undercroft.adventure.contents import Approach, Creatures, Feature, Group, Item
from undercroft.adventure.effects import Gain, ReachGoal
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Link

_HEADINGS = {(1, 0): "east", (-1, 0): "west", (0, 1): "south", (0, -1): "north"}

PRIZE = Feature(
    id="prize",
    name="the crown",
    kind="goal",
    approaches=[Approach(label="Take it", success=[ReachGoal()])],
)


def sketch(grid, ways, *, goal=None, layout="rooms", rooms=None, **fields):
    """`grid` is rows of room ids, such as "1 2 / 4 3". `ways` is "1-2 2-3:sealed:key-id".

    `rooms` gives further fields by room. The goal is the highest number unless it is named.
    """
    at = {
        name: (x, y)
        for y, row in enumerate(grid.split("/"))
        for x, name in enumerate(row.split())
        if name != "."
    }
    goal = goal or max(at, key=int)
    areas = []
    for name in sorted(at, key=int):
        x, y = at[name]
        own = {"name": f"Room {name}", **(rooms or {}).get(name, {})}
        if name == goal and not any(f.kind == "goal" for f in own.get("features", ())):
            own["features"] = [*own.get("features", ()), PRIZE]
        cells = [(4 * x + i, 4 * y + j) for i in range(3) for j in range(3)]
        areas.append(Area(**{"id": name, "cells": cells, **own}))
    links = [_link(way, at) for way in ways.split()]
    keys = dict.fromkeys(key for link in links for key in link.keys)
    items = [Item(id=key, name=f"the {key} key", kind="key") for key in keys]
    return Adventure(
        **{
            "title": "The Sketch",
            "rules": "realms",
            "entrance": "1",
            "goal": goal,
            "floors": [Floor(layout=layout)],
            "areas": areas,
            "links": links,
            "party": [{"name": "Ada"}],
            **fields,
            "items": [*items, *fields.get("items", ())],
        }
    )


def _link(way, at):
    name, kind, *keys = way.split(":") if ":" in way else (way, "door")
    a, b = name.split("-")
    (x, y), (bx, by) = at[a], at[b]
    dx, dy = bx - x, by - y
    cells = [(4 * x + 1 + dx * n, 4 * y + 1 + dy * n) for n in (1, 2, 3)]
    return Link(
        id=name,
        a=a,
        b=b,
        kind=kind,
        keys=keys,
        direction=_HEADINGS[dx, dy],
        ends=(cells[0], cells[2]),
        cell=cells[1],
    )


def cache(item, **fields):
    """A room's fields, with a box in it that gives `item` to whoever searches it."""
    box = Feature(id=f"box-{item}", name="the box", on_search=[Gain(items=[item])], **fields)
    return {"features": [box]}


def ogre(**fields):
    members = [Creatures(name="Ogre", singular="ogre", plural="ogres")]
    return Group(
        **{"id": "ogre", "name": "the ogre", "folk": "giants", "members": members, **fields}
    )
