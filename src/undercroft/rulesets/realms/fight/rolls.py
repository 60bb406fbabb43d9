"""The attack roll: 3d6 against a defence, with the rerolls that magic and Luck allow."""

from typing import Literal

from msgspec import Struct

from undercroft.crawl.toolkit import Option, Question, yes_or_no
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import Defence
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight.state import Creature, Delve
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE, lowest_hit, second_chances
from undercroft.rulesets.realms.trials import checks

DEFENCE_NAMES = {
    "ac": "AC",
    "might": "Might",
    "agility": "Agility",
    "understanding": "Understanding",
}


class AttackResult(Struct):
    hit: bool
    total: int
    points: int
    dodged: bool = False


def need_against(creature: Creature, defence: Defence, bonus: int) -> int:
    """What the dice must show. Only a natural 3 misses a creature that cannot defend itself."""
    if creature.conditions and creature.condition("restrained"):
        return lowest_hit(0)
    return lowest_hit(creature.defence(defence) - bonus)


def against_creature(
    delve: Delve,
    hero: Adventurer | None,
    creature: Creature,
    defence: Defence,
    bonus: int,
    plus: int = 0,
) -> AttackResult:
    points = creature.defence(defence)
    need = (
        need_against(creature, defence, bonus)
        if creature.conditions
        else lowest_hit(points - bonus)
    )
    faces = delve.table.roll("attack", 3, who=hero.id if hero else None)
    natural = sum(faces)
    if natural < need and plus and hero:
        lowest_first = tuple(sorted(faces))
        chances = second_chances(lowest_first, need, plus)
        natural = _reroll(delve, hero, "weapon-reroll", lowest_first, chances)
    return AttackResult(natural >= need, natural + bonus, points)


def against_hero(
    delve: Delve,
    attacker: str,
    hero: Adventurer,
    defence: Defence,
    bonus: int,
    *,
    magical: bool = False,
) -> AttackResult:
    """`magical` covers fear too: a halfling's two bonuses do not stack."""
    armoured = not delve.ruled("no-armour")
    shielded = defence != "ac" or not hero.shield or _shield_counts(delve, hero)
    points = hero.uncapped(defence, armoured=armoured, shielded=shielded)
    rerolls = hero.armour_plus if armoured else 0
    if points > HIGHEST_DEFENCE:
        points, rerolls = HIGHEST_DEFENCE, rerolls + points - HIGHEST_DEFENCE
    if magical and hero.race == "halfling":
        points = min(points + 2, HIGHEST_DEFENCE)
    need = lowest_hit(points - bonus)
    faces = delve.table.roll("attack", 3)
    natural = sum(faces)
    if natural >= need and rerolls:
        highest_first = tuple(sorted(faces, reverse=True))
        chances = tuple(1 - hit for hit in second_chances(highest_first, need, rerolls))
        natural = _reroll(delve, hero, "armour-reroll", highest_first, chances)
    if natural < need:
        return AttackResult(False, natural + bonus, points)
    if not checks.luck_left(hero):
        return AttackResult(True, natural + bonus, points)
    delve.table.tell(Fought("about-to-hit", attacker, hero.name))
    dodged = checks.tries_luck(delve, hero, "luck-dodge", (hero.name, attacker))
    return AttackResult(not dodged, natural + bonus, points, dodged)


def _shield_counts(delve: Delve, hero: Adventurer) -> bool:
    if delve.ruled("no-shields"):
        return False
    return hero.armour_takes_shield or bool(delve.house["shield-with-half-plate"])


def _reroll(
    delve: Delve,
    hero: Adventurer,
    topic: Literal["weapon-reroll", "armour-reroll"],
    faces: tuple[int, ...],
    chances: tuple[float, ...],
) -> int:
    """How many of `faces` go back in the cup is declared once, before any is thrown."""
    table, best = delve.table, max(chances)
    if not best:
        return sum(faces)
    count = chances.index(best) + 1
    if len(chances) > 1:
        about = (hero.name, f"{faces[0]}, {faces[1]} and {faces[2]}", count)
        if not table.confirm(yes_or_no(topic, about, hero.id, chance=best)):
            options = [
                Option(str(dice), "reroll", (dice,), chance=chance)
                for dice, chance in enumerate(chances, 1)
            ]
            count = int(table.ask(Question("rerolls", options, about, hero.id)).id)
    table.tell(Fought(topic, hero.name, count=count))
    return sum(table.roll(topic.replace("-", " "), count, who=hero.id)) + sum(faces[count:])
