"""Resisting damage, losing Body Points, and the wound levels that follow."""

from typing import Literal

from undercroft.crawl.toolkit import Condition, party
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.codes import NOTHING, Code
from undercroft.rulesets.d6.events import Suffered
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.trials import rolls

MOST_ARMOUR = Code(6)
STAYING_CONSCIOUS = 15
_UNCONSCIOUS_MINUTES = Code(10)
_SHORT_BY_FOR_FATE = 4


def armour(delve: Delve, hero: Adventurer, *, magical: bool = False) -> Code:
    """All but a shield."""
    code = NOTHING if delve.ruled("no-armour") else hero.worn
    if hero.conditions and hero.condition("dented"):
        code = code.shifted(-1) if code.dice else NOTHING
    if "amulet" in hero.kit and not magical:
        code = code.shifted(1)
    for name in ("armour", "ward"):
        if boon := hero.stance.boons.get(name):
            code = code.plus(boon.code)
    return code


def resist(
    delve: Delve, hero: Adventurer, damage: int, code: Code, bonus: int = 0, cause: str = "this"
) -> int:
    """Physique counts only with a Fate Point. Points are offered only against a killing blow."""
    if code.dice >= MOST_ARMOUR.dice:
        code = MOST_ARMOUR
    needed = damage - bonus - hero.body + 1
    physique, short = hero.code("physique"), needed - code.mean
    fated = hero.stance.fated
    past_points = short > (_SHORT_BY_FOR_FATE if hero.points else 0)
    if hero.fate and not fated and past_points and short <= 1.5 * physique.mean:
        fated = rolls.spend_fate(delve, hero, "fate-life", damage, cause)
    total = rolls.throw(delve, "resistance", code.plus(physique) if fated else code, hero)
    if not fated and total < needed:
        total += rolls.spend_points(delve, hero, "point-life", needed - total, cause)
    elif not fated and delve.house["ask-always"]:
        total += rolls.spend_points(delve, hero, "point-wound", damage - bonus - total, cause)
    return total + bonus


def outcome(damage: int, resistance: int) -> Literal["stopped", "bare", "resisted"]:
    return "stopped" if resistance >= damage else "resisted" if resistance else "bare"


def harm(delve: Delve, hero: Adventurer, code: Code, protection: Code = NOTHING) -> None:
    """Damage that needs no attack roll."""
    damage = rolls.throw(delve, "damage", code)
    resistance = resist(delve, hero, damage, protection)
    net = max(0, damage - resistance)
    delve.table.tell(events.Harmed(hero.name, damage, resistance, net, outcome(damage, resistance)))
    hurt(delve, hero, net)


def hurt(delve: Delve, hero: Adventurer, net: int) -> None:
    if net <= 0:
        return
    before = hero.wounds
    hero.body = max(0, hero.body - net)
    level, fight = hero.wounds, delve.state.fight
    if level == "dead":
        party.bury(delve, hero)
        return
    if not delve.house["wound-levels"] or level == "bruised" or level == "unhurt":
        return
    if level == "stunned" and fight:
        hero.stance.dazed = fight.round + 1
    if level != before and (fight or level != "stunned"):
        delve.table.tell(events.Wounded(hero.name, hero.body, hero.most_body, level))
    if level == "mortally wounded":
        hero.status = "down"
        hero.shed("unconscious")
    elif level == "incapacitated" and level != before and hero.standing:
        skill = max("stamina", "mettle", key=hero.code)
        if not rolls.test(delve, hero, skill, STAYING_CONSCIOUS, code=hero.code(skill)):
            knock_out(delve, hero)


def knock_out(delve: Delve, hero: Adventurer) -> None:
    minutes = rolls.throw(delve, "minutes unconscious", _UNCONSCIOUS_MINUTES)
    hero.status = "down"
    hero.shed("unconscious")
    hero.conditions.append(Condition("unconscious", delve.state.minutes + minutes))
    delve.table.tell(Suffered("unconscious", hero.name, count=minutes))
