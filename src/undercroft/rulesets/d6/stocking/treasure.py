"""A floor's silver, goods and finds."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Brief, Hoard, Stream
from undercroft.english import slug
from undercroft.rulesets.d6 import catalogue
from undercroft.rulesets.d6.adventurer import Adventurer

_IN_GOODS = 0.6
_LEAST_WITH_GOODS = 60
"""In a smaller hoard, a tiara would be worth less than a bribe."""


class _Treasure(Struct):
    silver: int
    finds: dict[str, float]


class _Stocking(Struct):
    treasure: _Treasure


_TREASURE = catalogue.read("stocking", _Stocking).treasure


def find(name: str) -> Item:
    kit = catalogue.GEAR.kit[name]
    return Item(
        id=slug(name),
        name=kit.found,
        kind="gear",
        text=kit.text,
        value=kit.price,
        numbers={"kit": name},
    )


def hoards(stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]) -> list[Hoard]:
    silver = _TREASURE.silver * len(brief.party) * (2 + brief.level) / 3
    gear: list[list[Item]] = [[] for _ in shares]
    for name, chance in _TREASURE.finds.items():
        if stream.chance(chance):
            gear[stream.weighted(range(len(shares)), [share**3 for share in shares])].append(
                find(name)
            )
    found = []
    for share, items in zip(shares, gear, strict=True):
        worth = max(1, round(silver * share / (sum(shares) or 1) * (0.7 + 0.6 * stream.random())))
        goods = round(worth * 0.8) if worth >= _LEAST_WITH_GOODS and stream.chance(_IN_GOODS) else 0
        found.append(Hoard(worth - goods, goods, tuple(items)))
    return found
