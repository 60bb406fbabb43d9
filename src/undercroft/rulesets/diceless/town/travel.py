"""The wilderness between the town and its dungeons. Nothing in it is left to a die."""

from collections.abc import Collection, Sequence

from undercroft.crawl.toolkit import Company, Going, Stream, Travel, Used, Way
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.records import DicelessRecords


def _guided(party: Sequence[Adventurer]) -> bool:
    return any(hero.has("Trailblazer") for hero in party)


class DicelessTravel(Travel[Adventurer, DicelessFight, DicelessRecords]):
    building = 100
    stakes = 1.05
    pressures = (1.0, 1.17)

    def __init__(self) -> None:
        self.prices = {"mounts": 100, "wagon": 150, "boat": 200}  # luxuries cost 100 or more

    def pace(self, party: Sequence[Adventurer], going: Going, owned: Collection[str]) -> int:
        """A Trailblazer finds a trail as good as a road."""
        return super().pace(party, "road" if going == "wild" and _guided(party) else going, owned)

    def meeting(self, stream: Stream, party: Sequence[Adventurer], way: Way) -> Company:
        """Brigands or beasts wait in all wild country, unless a Trailblazer leads round them."""
        return "foes" if way.going == "wild" and not _guided(party) else "travellers"

    def eaters(self, party: Sequence[Adventurer]) -> list[Adventurer]:
        """A Trailblazer feeds everyone off the land."""
        return [] if _guided(party) else list(party)

    def day(self, delve: Delve) -> None:
        if _guided(delve.living()):
            delve.table.tell(Used("Trailblazer"))
        super().day(delve)
