"""A few rooms with things to talk about, under any rule set."""

from functools import cache

import undercroft
from tests.crawl.pluck_scenes import KEY, do, thing
from tests.scenes import row
from undercroft.api import editing

LEDGER = thing(
    "ledger",
    kind="curiosity",
    glyph="books",
    approaches=[{"label": "Compare the old signatures", "success": [do("say", text="Forged.")]}],
)
HOOK = thing(
    "hook",
    kind="container",
    approaches=[{"label": "Take the key", "success": [do("gain", items=["key"])]}],
)
TABLE = thing("table", glyph="table", on_search=[do("gain", coins=3)])
BRIDGE = thing("bridge", kind="obstacle", tags=["gap", "rope"]) | {"name": "the rope bridge"}
DOOR = {"kind": "door"}


@cache
def party(rules):
    return undercroft.generate(rules=rules, seed="den", rooms=3, story="hatch").party


def place(*rooms, rules="realms", **fields):
    fields = {"items": [KEY], "links": [DOOR, DOOR], "party": party(rules)} | fields
    return row(*(rooms or ({"features": [LEDGER, HOOK, TABLE]}, {}, {})), rules=rules, **fields)


def peopled(adventure, area, **fields):
    """With two of the first monster that the rule set lists as able to speak."""
    for monster in ("Thief", "Thieves", "Bandit", "Bandits", "Goblin", "Goblins"):
        try:
            adventure = editing.change(adventure, area, {"new/monster": monster, "new/count": "2"})
        except undercroft.UndercroftError:
            continue
        break
    data = adventure.model_dump()
    (group,) = next(room for room in data["areas"] if room["id"] == area)["groups"]
    group |= {"id": "g", "name": "the porters", "mind": "speaks", "attacks": False} | fields
    return type(adventure).model_validate(data)


def game(*rooms, **fields):
    return undercroft.Game(place(*rooms, **fields), seed=1)


def told(game):
    return " ".join(game.prompt()["text"])


def offered(game):
    return [option["id"] for option in game.prompt()["options"]]
