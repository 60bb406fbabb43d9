"""What the generator asks of these rules."""

from collections.abc import Mapping, Sequence

from undercroft.adventure.contents import Item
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
from undercroft.rulesets.d6 import bestiary, catalogue
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.bestiary import monsters
from undercroft.rulesets.d6.stocking import muster, treasure
from undercroft.rulesets.d6.stocking.old_school import converted


class D6Stocking(Stocking[Adventurer]):
    layout = "spiral"
    inhabited = 0
    species = bestiary.Monster

    def rooms(self, stream: Stream) -> int:
        """The size of the chapter's own example."""
        return 25

    def muster(self, stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
        return muster.muster(stream, brief, order)

    def bestiary(self) -> Mapping[str, Species]:
        return monsters()

    def converted(self, monster: OldMonster) -> Conversion:
        return converted(monster)

    def summon(self, stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
        return muster.summon(brief, kind, count)

    def treasure(
        self, stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]
    ) -> list[Hoard]:
        return treasure.hoards(stream, brief, shares)

    def gear(self, name: str) -> Mapping[str, Item]:
        return {kit: treasure.find(kit) for kit in catalogue.GEAR.kit}

    def price(self, brief: Brief[Adventurer]) -> int:
        return 10 * (2 + brief.level)
