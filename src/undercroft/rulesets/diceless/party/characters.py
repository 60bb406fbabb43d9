"""The crawl's way in to making and showing characters."""

from collections.abc import Collection, Mapping

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.toolkit import Characters, Limits, Sheet, Stream, Supplies
from undercroft.rulesets.diceless.adventurer import (
    POCKET_MONEY,
    RATIONS,
    TORCHES,
    Adventurer,
    talents_of,
)
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, TALENTS
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.party import creation, paper, sheet
from undercroft.rulesets.diceless.perils import wounds
from undercroft.rulesets.diceless.records import DicelessRecords

_GEAR_TRAITS = {key: kind.traits for key, kind in GEAR_KINDS.items() if kind.traits}


class DicelessCharacters(Characters[Adventurer, DicelessFight, DicelessRecords]):
    blanks = paper.BLANKS

    def ready_made(
        self, stream: Stream, size: int, level: int, house: HouseRules
    ) -> list[Adventurer]:
        return creation.ready_made(stream, size, level, house)

    def create(self, delve: Delve, level: int) -> Adventurer:
        return creation.create(delve, level)

    def from_paper(self, lines: Mapping[str, str], house: HouseRules) -> Adventurer:
        return paper.from_paper(lines, house)

    def vet(self, hero: Adventurer, house: HouseRules) -> None:
        paper.vet(hero, house)

    def outfit(self, hero: Adventurer) -> Supplies:
        return Supplies(POCKET_MONEY, TORCHES, RATIONS)

    def experience(self, hero: Adventurer) -> str:
        return english.counted(hero.skill_points, "skill point")

    def sheet(self, hero: Adventurer, house: HouseRules) -> Sheet:
        return sheet.sheet(hero)

    def traits(self, delve: Delve, hero: Adventurer) -> Collection[Trait]:
        traits: set[Trait] = set()
        for gear in hero.gear:
            if gear.key in _GEAR_TRAITS and not gear.broken:
                traits.update(_GEAR_TRAITS[gear.key])
        for name in talents_of([hero]):
            traits.update(TALENTS[name].traits)
        if hero.condition("enlarged"):
            traits.add("strong")
        if hero.apprentice:
            traits.update(("arcane", "sorcery"))
        return traits

    def numbers(self, hero: Adventurer) -> dict[str, int]:
        return {
            "wounds_left": hero.wounds_left if hero.living else 0,
            "wounds_taken": hero.wounds,
            "skill_points": hero.skill_points,
            "days_of_water": hero.water,
        }

    def limits(self, delve: Delve, hero: Adventurer, name: str) -> Limits:
        return Limits(most=hero.most_wounds) if name == "wounds_left" else Limits()

    def set_number(self, delve: Delve, hero: Adventurer, name: str, value: int) -> None:
        if name == "wounds_left":
            hero.wounds = hero.most_wounds - value
        elif name == "wounds_taken":
            hero.wounds = value
            if hero.living and value > hero.most_wounds:
                wounds.die(delve, hero)
        elif name == "skill_points":
            hero.skill_points = value
        else:
            hero.water = value
