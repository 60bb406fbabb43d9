"""What the generator asks of these rules."""

from collections.abc import Mapping, Sequence

from undercroft.adventure.contents import Item
from undercroft.adventure.model import Adventure
from undercroft.crawl.protocol.stocking import Brief, Hoard, Muster, Order, Stocking
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import Monster
from undercroft.rulesets.diceless.stocking import balancing, dressing, mustering, treasure


class Referee(Stocking[Adventurer]):
    wilderness = True
    species = Monster

    def muster(self, stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
        return mustering.muster(stream, brief, order)

    def summon(self, stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
        return mustering.summon(stream, brief, kind, count)

    def treasure(
        self, stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]
    ) -> list[Hoard]:
        return treasure.hoards(stream, brief, shares)

    def gear(self, name: str) -> Mapping[str, Item]:
        return {gear.name: treasure.item(gear) for gear in treasure.all_gear()}

    def price(self, brief: Brief[Adventurer]) -> int:
        return 5 * len(brief.party)

    def finish(
        self, stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]
    ) -> Adventure:
        return dressing.dress(stream, balancing.balance(stream, adventure, briefs), briefs)
