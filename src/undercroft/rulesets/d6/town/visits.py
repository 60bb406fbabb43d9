"""The crawl's way in to town, and the rewards at the end."""

from undercroft import english
from undercroft.adventure.contents import Group, Item
from undercroft.crawl.toolkit import Legacy, Move, Town, clock
from undercroft.rulesets.d6.adventurer import Adventurer, Stance
from undercroft.rulesets.d6.catalogue import label
from undercroft.rulesets.d6.events import Did, Won
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.d6.stocking.treasure import find
from undercroft.rulesets.d6.town import market

ENDING_AWARD = 5
_ROAD_MINUTES = 240
_HEIRLOOMS = ("amulet", "runed whetstone")


class D6Town(Town[Adventurer, D6Fight, D6Records]):
    trip_minutes = 2 * _ROAD_MINUTES + market.NIGHT

    def journey(self, delve: Delve) -> Group | None:
        clock.spend(delve, _ROAD_MINUTES)
        return None

    def arrive(self, delve: Delve) -> None:
        for hero in delve.living():
            advancement.take_leisure(hero, 1)

    def moves(self, delve: Delve) -> list[Move]:
        return [*market.services(delve), *market.shopping(delve), *advancement.moves(delve)]

    def price(self, delve: Delve, goods: Item) -> int:
        connected = any("Contact" in hero.qualities for hero in delve.living())
        return goods.value + connected * (goods.value // 4)

    def died(self, delve: Delve, hero: Adventurer) -> None:
        """Kit goes to a friend. Only what nobody carries away is left for a later party."""
        if hero.kit and (heirs := delve.able()):
            things = english.listed(map(label, dict.fromkeys(hero.kit)))
            delve.table.tell(Did("inherits", heirs[0].name, f"{hero.name}'s {things}"))
            heirs[0].kit, hero.kit = heirs[0].kit + hero.kit, []
        for name in _HEIRLOOMS:
            if name in hero.kit:
                item = find(name).model_copy(update={"id": english.slug(f"{hero.name} {name}")})
                story = f"{hero.name} carried it into {delve.site.adventure.title}, and no further."
                delve.world.legacies.append(Legacy(item, story))

    def ending(self, delve: Delve) -> None:
        if delve.state.over == "won" and (living := delve.living()):
            advancement.award(delve, living, ENDING_AWARD)
            for hero in living:
                hero.fate += 1
            delve.table.tell(Won("fate", "everyone" if living[1:] else living[0].name))

    def between_adventures(self, hero: Adventurer) -> None:
        hero.body, hero.status, hero.stance = hero.most_body, "up", Stance()
        hero.tended, hero.barred, hero.castings = [], [], 0
        advancement.take_leisure(hero, 2)
