"""The rule set's characters, as the crawl asks for them."""

from collections.abc import Collection, Mapping, Sequence

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.toolkit import Characters, Limits, Sheet, Stream, Supplies, party
from undercroft.rulesets.d6.adventurer import Adventurer, Stance
from undercroft.rulesets.d6.catalogue import GEAR, QUALITIES
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.party import creation, paper, templates
from undercroft.rulesets.d6.party.sheet import sheet
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.records import D6Records

_EXPERT = 4
"""So many dice in a skill give its trait."""
_SKILL_TRAITS: dict[str, Trait] = {
    "lifting": "strong",
    "acrobatics": "nimble",
    "scholar": "learned",
    "healing": "healer",
    "speaking": "linguist",
    "stealth": "stealthy",
}
_POWER_TRAITS: dict[str, tuple[Trait, ...]] = {
    "magic": ("arcane", "sorcery"),
    "miracles": ("holy",),
}
_NUMBERS = {
    "body_points": "body",
    "maximum_body_points": "most_body",
    "character_points": "points",
    "fate_points": "fate",
}


class D6Characters(Characters[Adventurer, D6Fight, D6Records]):
    blanks = paper.BLANKS

    def ready_made(
        self, stream: Stream, size: int, level: int, house: HouseRules
    ) -> list[Adventurer]:
        return templates.party(stream, size, level)

    def create(self, delve: Delve, level: int) -> Adventurer:
        return creation.create(delve, level)

    def from_paper(self, lines: Mapping[str, str], house: HouseRules) -> Adventurer:
        return paper.from_paper(lines)

    def vet(self, hero: Adventurer, house: HouseRules) -> None:
        paper.vet(hero)

    def outfit(self, hero: Adventurer) -> Supplies:
        hero.stance = Stance()  # The sheet may have been copied in the middle of a fight.
        coins, hero.coins = hero.coins, 0
        return Supplies(coins, torches=4, rations=5)

    def level(self, party: Sequence[Adventurer]) -> int:
        return (
            min(self.highest_level, round(sum(h.level for h in party) / len(party))) if party else 1
        )

    def experience(self, hero: Adventurer) -> str:
        return english.listed(
            (
                english.counted(hero.points, "Character Point"),
                english.counted(hero.fate, "Fate Point"),
            )
        )

    def sheet(self, hero: Adventurer, house: HouseRules) -> Sheet:
        return sheet(hero, house)

    def traits(self, delve: Delve, hero: Adventurer) -> Collection[Trait]:
        traits = [
            *(GEAR.weapons[name].trait for name in hero.weapons),
            *(GEAR.kit[name].trait for name in hero.kit),
            *(QUALITIES[name].trait for name in hero.qualities),
            *(trait for skill, trait in _SKILL_TRAITS.items() if hero.code(skill).dice >= _EXPERT),
        ]
        if hero.power and not delve.ruled("no-magic"):
            traits += _POWER_TRAITS[hero.power]
        if hero.shield:
            traits.append("shield")
        return [trait for trait in traits if trait]

    def numbers(self, hero: Adventurer) -> dict[str, int]:
        return {name: getattr(hero, field) for name, field in _NUMBERS.items()}

    def limits(self, delve: Delve, hero: Adventurer, name: str) -> Limits:
        limits = {"body": Limits(most=hero.most_body), "most_body": Limits(1)}
        return limits.get(_NUMBERS[name], Limits())

    def set_number(self, delve: Delve, hero: Adventurer, name: str, value: int) -> None:
        field = _NUMBERS[name]
        setattr(hero, field, value)
        hero.body = min(hero.body, hero.most_body)
        if field not in ("body", "most_body"):
            return
        if not hero.body:
            if hero.living:
                party.bury(delve, hero)
        elif hero.wounds == "mortally wounded" and delve.house["wound-levels"]:
            hero.status = "down"
        elif not hero.standing:
            hero.area = hero.area if hero.waiting else delve.state.area
            healing.wake(delve, hero)
