"""What the generator asks of these rules."""

from collections.abc import Mapping, Sequence

from undercroft.adventure.model import Adventure
from undercroft.crawl.protocol.stocking import Brief, Hoard, Muster, Order, Stocking
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import Monster, bestiary
from undercroft.rulesets.diceless.stocking import balancing, dressing, mustering, treasure


class Referee(Stocking[Adventurer]):
    wilderness = True

    def __init__(self, monsters: Mapping[str, Monster] | None = None) -> None:
        """`monsters` are added to the bestiary, by name."""
        self._added = monsters or {}

    def muster(self, stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
        return mustering.muster(stream, brief, order, {**bestiary(), **self._added})

    def summon(self, stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
        return mustering.summon(stream, brief, kind, count, {**bestiary(), **self._added})

    def treasure(
        self, stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]
    ) -> list[Hoard]:
        return treasure.hoards(stream, brief, shares)

    def price(self, brief: Brief[Adventurer]) -> int:
        return 5 * len(brief.party)

    def finish(
        self, stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]
    ) -> Adventure:
        return dressing.dress(stream, balancing.balance(stream, adventure, briefs), briefs)
