"""Silver and magic objects. Things that are used up are common, and the rest are very rare."""

from collections.abc import Iterator, Sequence

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Brief, Hoard, Stream, to_plain
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, POTIONS, SPELLS, TALENTS

SILVER_A_HEAD = (100, 150)
LONG_FORGOTTEN = 1 / 3
"""The share of magic armour that has lain so long as to need repair."""
_NO_USE_FOR_A_TURN = ("Frugal", "Healthy")
_MOST_BONUS = {"magic-armour": 3, "magic-shield": 2}
_RICHEST_FINDS = ("amulet", "ring", "magic-armour", "magic-shield", "magic-weapon", "staff")


def hoards(stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]) -> list[Hoard]:
    if not shares:
        return []
    size = len(brief.party)
    weights = shares if sum(shares) else [1.0] * len(shares)
    gear: list[list[Item]] = [[] for _ in shares]
    for find in _common_finds(stream, size):
        gear[stream.weighted(range(len(shares)), weights)].append(item(find))
    if stream.chance(0.5):
        gear[weights.index(max(weights))].append(item(_rare_find(stream, brief)))
    silver = size * stream.between(*SILVER_A_HEAD) / sum(weights)
    found = []
    for weight, finds in zip(weights, gear, strict=True):
        worth = round(silver * weight)
        goods = worth // 20 * 10 if worth >= 60 and stream.chance(0.5) else 0
        found.append(Hoard(worth - goods, goods, tuple(finds)))
    return found


def item(gear: Gear) -> Item:
    name = gear.name if gear.article.kind == "armour" else english.a(gear.name)
    if gear.key in ("holy-water", "poison"):
        name = f"a flask of {gear.name}"
    return Item(
        id=gear.key,
        name=f"broken {gear.name}" if gear.broken else name,
        kind="gear",
        text=gear.article.text,
        value=gear.value,
        numbers=to_plain(gear),
    )


def all_gear() -> Iterator[Gear]:
    powers = {"ring": TALENTS, "scroll": SPELLS}
    for key in GEAR_KINDS:
        for power in powers.get(key, [""]):
            for bonus in range(1, _MOST_BONUS[key] + 1) if key in _MOST_BONUS else [0]:
                yield Gear.new(key, bonus, power)


def _common_finds(stream: Stream, size: int) -> list[Gear]:
    finds = [Gear.new("remedy")]
    for _ in range(1 + size // 4):
        if stream.chance(0.25):
            finds.append(Gear.new("scroll", power=stream.pick(list(SPELLS))))
        else:
            fresh = [potion for potion in POTIONS if Gear.new(potion) not in finds]
            finds.append(Gear.new(stream.pick(fresh or POTIONS)))
    if stream.chance(0.25):
        finds.append(Gear("armour", broken=True))
    return finds


def _rare_find(stream: Stream, brief: Brief[Adventurer]) -> Gear:
    sorcery = any(hero.apprentice for hero in brief.party)
    key = stream.pick([key for key in _RICHEST_FINDS if sorcery or key != "staff"])
    if key == "ring":
        known = {talent for hero in brief.party for talent in hero.talents}
        known.update(_NO_USE_FOR_A_TURN)
        return Gear.new(
            key, power=stream.pick([t for t in TALENTS if t not in known] or ["Oracle"])
        )
    most = _MOST_BONUS.get(key)
    gear = Gear.new(key, stream.between(1, most) if most else 0)
    gear.broken = key == "magic-armour" and stream.chance(LONG_FORGOTTEN)
    return gear
