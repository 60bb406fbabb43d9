"""What a test costs those who have no talent for it, and the choice of how to pay."""

from typing import NamedTuple

from undercroft.adventure.vocabulary import ATTRIBUTE_OF, Skill
from undercroft.crawl.toolkit import Option, Phrase, Price, Question, clock, reactions
from undercroft.rulesets.diceless.adventurer import TURN, WOUNDS, Adventurer, Gear
from undercroft.rulesets.diceless.events import Did, Suffered
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.perils import wounds

WOUNDS_BY_BAND = (0, 1, 2, 3, 4, 6)
SILVER_A_WOUND = 10
TURNS_A_WOUND = 6
_MOST_PATIENCE = 3


class PriceToPass(NamedTuple):
    """Any one of these pays it. What is 0 will not serve."""

    wounds: int
    silver: int
    minutes: int
    worth: int
    """Of an item that is given up."""
    point: bool = False
    """A skill point will do."""

    @property
    def words(self) -> Phrase:
        if self.silver:
            return Phrase("silver", (self.silver,))
        return Phrase("wounds", (self.wounds,)) if self.wounds else Phrase("worth", (self.worth,))


def social(skill: Skill) -> bool:
    return skill in ("trading", "speaking") or (
        ATTRIBUTE_OF[skill] == "charisma" and skill != "mettle"
    )


def price(skill: Skill, step: int, against_foes: int = 0) -> PriceToPass:
    """`against_foes` multiplies it when a whole party is trying to get past a group."""
    base = WOUNDS_BY_BAND[step]
    silver = base * SILVER_A_WOUND * max(1, against_foes)
    if social(skill):
        return PriceToPass(0, silver, 0, silver)
    if against_foes:
        blood = base * -(-against_foes // 2)
        return PriceToPass(blood if blood < WOUNDS else 0, 0, 0, silver)  # none that would kill
    patient = ATTRIBUTE_OF[skill] in ("intellect", "acumen", "coordination") or skill == "lifting"
    minutes = base * TURNS_A_WOUND * TURN if patient and base <= _MOST_PATIENCE else 0
    return PriceToPass(base, 0, minutes, base * (base - 1) + 1, base <= _MOST_PATIENCE)


def ways_to_pay(delve: Delve, hero: Adventurer, cost: PriceToPass) -> list[Option]:
    options, own = [], (hero.id,)
    if 0 < cost.silver <= delve.state.coins:
        options.append(
            Option("silver", "pay-silver", (cost.silver,), price=Price(cost.silver, "coins"))
        )
    if 0 < cost.wounds <= hero.wounds_left:
        left, price = (
            Phrase("left-after", (hero.wounds_left - cost.wounds,)),
            Price(cost.wounds, "health"),
        )
        options.append(
            Option(
                "wounds", "pay-wounds", (hero.name, cost.wounds), note=left, price=price, costs=own
            )
        )
    if cost.minutes:
        options.append(
            Option("time", "pay-time", (cost.minutes,), price=Price(cost.minutes, "minutes"))
        )
    if spare := _spare(hero, cost):
        verb = "pay-gift" if cost.silver else "pay-gear"
        options.append(
            Option(
                "gear", verb, (hero.name, spare.name), price=Price(spare.value, "gear"), costs=own
            )
        )
    if cost.point and hero.skill_points:
        options.append(
            Option("point", "pay-point", (hero.name,), price=Price(1, "points"), costs=own)
        )
    return options


def _spare(hero: Adventurer, cost: PriceToPass) -> Gear | None:
    spares = (gear for gear in hero.gear if gear.key != "backpack" and gear.value >= cost.worth)
    return min(spares, key=lambda gear: gear.value, default=None)


def pay(delve: Delve, hero: Adventurer, skill: Skill, cost: PriceToPass) -> bool:
    """False if the player cannot pay, or would rather fail."""
    chosen = "fail"
    if options := ways_to_pay(delve, hero, cost):
        options.append(Option("fail", "pay-nothing"))
        chosen = delve.table.ask(Question("price", options, (hero.name, skill), hero.id)).id
    match chosen:
        case "silver":
            delve.state.coins -= cost.silver
            delve.table.tell(Did("paid", count=cost.silver))
        case "wounds":
            hero.earn("sacrifice")
            wounds.wound(delve, hero, cost.wounds)
        case "time":
            delve.table.tell(Did("toiled", hero.name, count=cost.minutes))
            clock.spend(delve, cost.minutes)
            reactions.noise(delve)
        case "gear" if spare := _spare(hero, cost):
            hero.earn("sacrifice")
            hero.part_with(spare)
            delve.table.tell(Suffered("given" if cost.silver else "cost", hero.name, spare.name))
        case "point":
            hero.skill_points -= 1
            delve.table.tell(Did("by-skill", hero.name))
        case _:
            delve.table.tell(Did("beyond", hero.name))
    return chosen != "fail"
