"""The roads of England, and the stronghold that a warrior is granted there."""

from collections.abc import Sequence

from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Travel, clock
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit import burden
from undercroft.rulesets.realms.perils import calendar
from undercroft.rulesets.realms.records import RealmsRecords


class RealmsTravel(Travel[Adventurer, RealmsFight, RealmsRecords]):
    building = 600
    pressures = (1.2, 2.3)
    stakes = 1.45

    def __init__(self) -> None:
        self.prices = {"mounts": 300, "wagon": 600, "boat": 900}

    def setting(self, house: HouseRules) -> str:
        return "arthurian" if house.get("arthurian", True) else ""

    def day(self, delve: Delve) -> None:
        """The calendar sees to meals, sickness and wages."""
        burden.reweigh(delve)
        clock.spend(delve, calendar.DAY, burning=False)

    def castellan(self, party: Sequence[Adventurer]) -> Adventurer | None:
        return next((hero for hero in party if hero.seat == "stronghold"), None)
