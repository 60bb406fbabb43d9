"""What the generator asks of these rules."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from undercroft.adventure.contents import Item
from undercroft.adventure.model import Adventure
from undercroft.crawl.toolkit import (
    Brief,
    Conversion,
    Hoard,
    Muster,
    OldMonster,
    Order,
    Species,
    Stocking,
    Stream,
)
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import Monster, bestiary
from undercroft.rulesets.diceless.stocking import balancing, dressing, muster, treasure
from undercroft.rulesets.diceless.stocking.old_school import converted


class DicelessStocking(Stocking[Adventurer]):
    wilderness = True
    species = Monster

    def muster(self, stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
        return muster.muster(stream, brief, order)

    def bestiary(self) -> Mapping[str, Species]:
        return bestiary()

    def converted(self, monster: OldMonster) -> Conversion:
        return converted(monster)

    def summon(self, stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
        return muster.summon(stream, brief, kind, count)

    def treasure(
        self, stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]
    ) -> list[Hoard]:
        return treasure.hoards(stream, brief, shares)

    def gear(self, name: str) -> Mapping[str, Item]:
        called = re.sub(r"(?i)^(an?|the) ", "", name)
        return {
            gear.name: treasure.item(replace(gear, called=called)) for gear in treasure.all_gear()
        }

    def price(self, brief: Brief[Adventurer]) -> int:
        return 5 * len(brief.party)

    def finish(
        self, stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]
    ) -> Adventure:
        return dressing.dress(stream, balancing.balance(stream, adventure, briefs), briefs)
