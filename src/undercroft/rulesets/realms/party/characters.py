"""The crawl's way in to making and showing characters."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.toolkit import Characters, Limits, Sheet, Stream, Supplies
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ABILITIES, KIT, WEAPONS
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit.money import PENCE_IN_SHILLING
from undercroft.rulesets.realms.party import creation, paper, refusals, sheet
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.records import RealmsRecords

_OF_CAREER: dict[str, tuple[Trait, ...]] = {
    "priest": ("holy", "healer", "learned"),
    "wizard": ("arcane", "sorcery", "learned", "linguist"),
}
_OF_RACE: dict[str, tuple[Trait, ...]] = {
    "dwarf": ("darkvision",),
    "elf": ("stealthy",),
    "halfling": ("small", "stealthy"),
}
_NUMBERS = ("wounds", "fatigue", *ABILITIES, "level", "experience", "herbs", "age")


class RealmsCharacters(Characters[Adventurer, RealmsFight, RealmsRecords]):
    blanks = paper.BLANKS

    def ready_made(
        self, stream: Stream, size: int, level: int, house: HouseRules
    ) -> list[Adventurer]:
        return creation.ready_made(stream, size, level, house)

    def create(self, delve: Delve, level: int) -> Adventurer:
        taken = [hero.name for hero in delve.state.heroes]
        return creation.step_by_step(delve.table, min(level, 10), delve.house, taken)

    def from_paper(self, lines: Mapping[str, str], house: HouseRules) -> Adventurer:
        return paper.from_paper(lines, house)

    def vet(self, hero: Adventurer, house: HouseRules) -> None:
        # Whoever has passed level 10 at one table keeps it at the next.
        paper.vet(hero, house | {"past-ten": True})

    def outfit(self, hero: Adventurer) -> Supplies:
        shillings, hero.pence = divmod(hero.pence, PENCE_IN_SHILLING)
        return Supplies(shillings, torches=4, rations=7)

    def level(self, party: Sequence[Adventurer]) -> int:
        levels = [hero.level for hero in party if not hero.hired] or [1]
        return round(sum(levels) / len(levels))

    def experience(self, hero: Adventurer) -> str:
        return f"level {hero.level}, with {hero.experience} experience"

    def sheet(self, hero: Adventurer, house: HouseRules) -> Sheet:
        return sheet.sheet(hero, house)

    def traits(self, delve: Delve, hero: Adventurer) -> Collection[Trait]:
        traits = [*_OF_CAREER.get(hero.career, ()), *_OF_RACE.get(hero.race, ())]
        traits += [trait for name in hero.kit if (trait := KIT[name].trait)]
        for weapon in (hero.weapon, *hero.spares):
            kind = WEAPONS[weapon.kind]
            if kind.missile or (kind.thrown and not kind.makeshift):
                traits.append("missile")
            if "cutting" in kind.harms or weapon.kind == "dagger":
                traits.append("blade")
            if "bashing" in kind.harms and not kind.makeshift:
                traits.append("hammer")
            if kind.reach or weapon.kind == "staff":
                traits.append("pole")
        if hero.score("might") >= 14:
            traits.append("strong")
        if hero.score("agility") >= 14:
            traits.append("nimble")
        if hero.shield:
            traits.append("shield")
        if hero.career == "warrior" and hero.career_level >= 3:
            traits.append("healer")
        return traits

    def refusal(self, delve: Delve, typed: str) -> str:
        return refusals.refusal(delve, typed)

    def numbers(self, hero: Adventurer) -> dict[str, int]:
        return {
            "hit_points": max(0, hero.hp),
            "maximum_hit_points": hero.hit_points,
            **{name: getattr(hero, name) for name in _NUMBERS},
        }

    def limits(self, delve: Delve, hero: Adventurer, name: str) -> Limits:
        limits = {
            "hit_points": Limits(most=hero.hit_points),
            "maximum_hit_points": Limits(1),
            "wounds": Limits(most=hero.hit_points - hero.fatigue),
            "fatigue": Limits(most=hero.hit_points - hero.wounds),
            "level": Limits(1, hero.highest_level(bool(delve.house["past-ten"]))),
        }
        return Limits(1, paper.HIGHEST_SCORE) if name in ABILITIES else limits.get(name, Limits())

    def set_number(self, delve: Delve, hero: Adventurer, name: str, value: int) -> None:
        if name == "hit_points":
            _leave_with(hero, value)
        elif name == "maximum_hit_points":
            left, hero.hit_points = max(0, min(hero.hp, value)), value
            _leave_with(hero, left)
        else:
            setattr(hero, name, value)
        hero.undressed = min(hero.undressed, hero.wounds)
        hero.other_levels = min(hero.other_levels, hero.level)
        health.settle(delve, hero)


def _leave_with(hero: Adventurer, hit_points: int) -> None:
    """Wounds make up the difference, and fatigue is eased only when there are none left."""
    lost = hero.hit_points - hit_points
    hero.fatigue = min(hero.fatigue, lost)
    hero.wounds = lost - hero.fatigue
