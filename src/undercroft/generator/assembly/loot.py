"""Shares what the rule set gives for a floor among its hoards, its foes and the patron's fee."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from undercroft.adventure.contents import Item
from undercroft.content.scenes import PEOPLE
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.figures import fee_from
from undercroft.generator.planning.holdings import SHARES, has_chest, padded

_BULKY = 1
"""In pounds. Potions, scrolls and rings weigh less."""
_USED_UP = re.compile(r"potion|draught|remedy|elixir|flask|salve|scroll", re.IGNORECASE)
_OF_THINGS = re.compile(
    r"\b(?:plunder|loot|treasure|presents|gifts|pledges|ransoms|gleanings|arm|buri\w+|took|take)\b"
)


class Loot(NamedTuple):
    hoards: dict[str, Hoard]
    carried: list[tuple[PlacedScene, Item]]


def dealt(context: BuildContext, placed_scenes: PlacedScenes) -> Loot:
    """The fee goes into the context."""
    loot = Loot({}, [])
    for floor in context.briefs:
        _deal(context, placed_scenes, floor, loot)
    return loot


def _deal(context: BuildContext, placed_scenes: PlacedScenes, floor: int, loot: Loot) -> None:
    """Gear is dealt round the hoards that are no mere purses, and arms lie only in chests."""
    rooms, dungeon, story = context.design.rooms, context.dungeon, context.story
    shares = {a: share for a in dungeon.rooms[floor] if (share := rooms[a].share)}
    new = [area for area in shares if area in placed_scenes and rooms[area].hoard is None]
    paid = bool(story and story.promises_a_fee) and floor == dungeon.floor(dungeon.goal)
    if not (new or paid):
        return
    rolled = context.treasure(floor, padded(list(shares.values()), fee=paid))
    if paid:
        context.fee, context.worth = fee_from(context.rules, rolled[-1], context.price(floor))
    hoards = dict(zip(shares, rolled, strict=False))
    chests = [a for a in new if any(has_chest(placed.scene) for placed in placed_scenes[a])]
    richest = sorted(new, key=lambda area: (area not in chests, -shares[area]))
    roomy = [area for area in richest if shares[area] >= SHARES["bag"]] or richest[:1]
    own = {treasure.id for treasure in context.homebrew.items}
    gear = [item for area in new for item in hoards[area].gear]
    gear += (i for hoard in rolled[len(shares) :] for i in hoard.gear if paid or i.id in own)
    gear = [item for item in gear if chests or item.id in own or item.pounds < _BULKY]
    held: dict[str, list[Item]] = {area: [] for area in new}
    if story:
        foes = [
            p for a in dungeon.rooms[floor] for p in placed_scenes.get(a, ()) if _has_pockets(p)
        ]
        finds = [item for item in gear if item.id not in own]
        gear = [item for item in gear if item.id in own]
        mixed = bool(chests) and any(map(_is_plunder, placed_scenes[richest[0]]))
        carried, hidden = _apportioned(finds, len(foes), chest=mixed)
        loot.carried.extend(zip(foes, carried, strict=False))
        for area, item in zip(roomy, hidden, strict=False):
            held[area].append(item)
    gear.sort(key=lambda item: (-item.pounds, -item.value))
    for item, turn in zip(gear, cycle(roomy), strict=False):
        held[richest[0] if item.pounds >= _BULKY else turn].append(item)
    loot.hoards.update((area, replace(hoards[area], gear=tuple(held[area]))) for area in new)


def _apportioned(finds: Sequence[Item], foes: int, *, chest: bool) -> tuple[list[Item], list[Item]]:
    """What a story's foes carry, and what lies in its hoards, one thing to each.

    The best thing is in a `chest` of plunder. Nobody keeps a wand with the wages, so any other
    hoard has only a bottle or a paper, and that only if there is nobody to carry it.
    """
    finds = sorted(finds, key=lambda item: (not _USED_UP.search(item.name), item.value))
    best = [finds.pop()] if chest and finds else []
    small = [item for item in finds if item.pounds < _BULKY]
    return small[:foes], best + [item for item in small[foes:] if _USED_UP.search(item.name)]


def _is_plunder(placed: PlacedScene) -> bool:
    """Whether it has a hoard of many people's things, and not a sum of money."""
    return any(_OF_THINGS.search(feature.hoard) for feature in placed.scene.feature.values())


def _has_pockets(placed: PlacedScene) -> bool:
    group = placed.scene.group
    if not group or group.mood != "hostile" or group.hidden or group.mind in ("animal", "mindless"):
        return False
    troop = placed.placing.troops["group"]
    return troop.folk in PEOPLE and troop.threat != "overwhelming"
