"""Enough treasure for one level a floor, and the magic that goes with it."""

from collections.abc import Iterator, Sequence

from undercroft.crawl.toolkit import Brief, Hoard, Stream
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ARMOUR, MAGIC_ITEMS, SPELLS, WEAPONS
from undercroft.rulesets.realms.kit.gear import Armour, Gear, MagicItem, Weapon, as_item
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.party.creation import usual_armour

SHILLINGS_PER_EXPERIENCE = 10
_SURPLUS = 1.3
"""No party finds it all."""
_MONSTERS_SHARE = 0.06
"""Of a level, for each group on the floor."""
_TRINKETS = ("bag", "pouch", "trap-wand", "treasure-wand", "map", "harp", "horn", "ring")


def treasure(stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]) -> list[Hoard]:
    if not shares:
        return []
    size = sum(not hero.hired for hero in brief.party) or 1
    from_treasure = max(0.4, _SURPLUS - _MONSTERS_SHARE * brief.groups)
    shillings = 100 * brief.level * size * from_treasure * SHILLINGS_PER_EXPERIENCE
    weights = list(shares) if sum(shares) > 0 else [1.0] * len(shares)
    finds: list[list[Gear]] = [[] for _ in shares]
    for gear in _magic(stream, brief.level, size):
        stream.weighted(finds, weights).append(gear)
    hoards = []
    for weight, found in zip(weights, finds, strict=True):
        worth = round(shillings * weight / sum(weights))
        goods = worth * stream.pick((0, 4, 6, 8)) // 100 * 10
        hoards.append(Hoard(worth - goods, goods, tuple(map(as_item, found))))
    return hoards


def all_gear() -> Iterator[Gear]:
    for plus in range(4):
        yield from (Weapon(name, plus) for name, kind in WEAPONS.items() if not kind.makeshift)
        yield from (Armour(name, plus) for name in ARMOUR)
    for spell in SPELLS.values():
        for kind in ("potion", "scroll") if spell.potion else ("scroll",):
            yield MagicItem(kind, spell.name, 2 * spell.level - 1)
    for name in ("healing", *_TRINKETS):
        yield MagicItem(name, level=5, charges=MAGIC_ITEMS[name].charges)


def _magic(stream: Stream, level: int, size: int) -> list[Gear]:
    plus = min(3, 1 + level // 4)
    castable = [spell for spell in SPELLS.values() if spell.level <= half_up(level) + 1]
    finds: list[Gear] = [MagicItem("healing") for _ in range(1 + size // 5)]
    if stream.chance(0.5):
        spell = stream.pick([spell for spell in castable if spell.potion])
        finds.append(MagicItem("potion", spell.name, max(level, 2 * spell.level - 1)))
    else:
        spell = stream.pick([spell for spell in castable if spell.in_fight == "always"])
        finds.append(MagicItem("scroll", spell.name, max(level, 2 * spell.level - 1)))
    if stream.chance(0.6):
        kinds = [name for name, kind in WEAPONS.items() if not kind.makeshift]
        finds.append(Weapon(stream.pick(kinds), plus))
    elif stream.chance(0.6):
        finds.append(Armour(usual_armour(level + 1), plus))
    trinket = stream.pick(_TRINKETS)
    return [*finds, MagicItem(trinket, level=max(level, 5), charges=MAGIC_ITEMS[trinket].charges)]
