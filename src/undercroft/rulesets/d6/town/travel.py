"""Days on the road."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import Travel
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.fight.state import D6Fight
from undercroft.rulesets.d6.records import D6Records


class D6Travel(Travel[Adventurer, D6Fight, D6Records]):
    building = 250
    pressures = (0.92, 0.92)

    def eaters(self, party: Sequence[Adventurer]) -> list[Adventurer]:
        return [hero for hero in party if "Omnivorous" not in hero.qualities]
