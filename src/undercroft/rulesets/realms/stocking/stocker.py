"""The generator's way in."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from undercroft.adventure.contents import Item
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.crawl.toolkit import (
    Brief,
    Conversion,
    Frame,
    Hoard,
    Muster,
    OldMonster,
    Order,
    Species,
    Stocking,
    Stream,
)
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import Kind, kinds
from undercroft.rulesets.realms.catalogue import SETTING
from undercroft.rulesets.realms.kit.gear import as_item
from undercroft.rulesets.realms.stocking.muster import muster, summon
from undercroft.rulesets.realms.stocking.old_school import converted
from undercroft.rulesets.realms.stocking.remedies import place_remedies
from undercroft.rulesets.realms.stocking.treasure import all_gear, treasure


class RealmsStocking(Stocking[Adventurer]):
    layout = "slog"
    species = Kind
    treasure_is_experience = True

    def level(self, start: int, floor: int) -> int:
        return min(start + floor - 1, max(start, 10))

    def frame(self, house: HouseRules) -> Frame | None:
        frame = Frame(SETTING.hooks, SETTING.background, SETTING.towns, SETTING.lords)
        return frame if house.get("arthurian", True) else None

    def muster(self, stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
        return muster(stream, brief, order)

    def bestiary(self) -> Mapping[str, Species]:
        return kinds()

    def converted(self, monster: OldMonster) -> Conversion:
        return converted(monster)

    def summon(self, stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
        return summon(brief, kind, count)

    def treasure(
        self, stream: Stream, brief: Brief[Adventurer], shares: Sequence[float]
    ) -> list[Hoard]:
        return treasure(stream, brief, shares)

    def gear(self, name: str) -> Mapping[str, Item]:
        return {str(gear): as_item(replace(gear, name=name)) for gear in all_gear()}

    def price(self, brief: Brief[Adventurer]) -> int:
        return 10 * brief.level * len(brief.party)

    def finish(
        self, stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]
    ) -> Adventure:
        return place_remedies(stream, adventure, briefs[0].closed)
