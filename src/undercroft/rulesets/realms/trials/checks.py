"""Ability checks, saving throws and Luck."""

from undercroft.crawl.toolkit import About, yes_or_no
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer, bonus
from undercroft.rulesets.realms.catalogue import Ability
from undercroft.rulesets.realms.fight.state import Combatant, Delve
from undercroft.rulesets.realms.odds import SAVE, at_most, level_modifier

LEAST_LUCK = 0.1
"""A Luck check with less of a chance than this is not offered."""


def check_target(delve: Delve, hero: Adventurer, ability: Ability, help: int = 0) -> int:
    """The highest that 3d6 may show."""
    target = hero.target(ability) + help
    if hero.conditions:
        target += bonus(hero.conditions, "checks")
    if delve.house["literal-checks"]:
        target -= 2 * level_modifier(hero.level)
    return target


def check(
    delve: Delve, hero: Adventurer, ability: Ability, help: int = 0, *, luck: bool = True
) -> bool:
    target = check_target(delve, hero, ability, help)
    if _roll_under(delve, hero, ability, target):
        return True
    if luck and target >= 3 and tries_luck(delve, hero, "luck-check", (hero.name,)):
        return _roll_under(delve, hero, ability, target)
    return False


def _roll_under(delve: Delve, hero: Adventurer, ability: str, target: int) -> bool:
    roll = sum(delve.table.roll(f"{ability} check", 3, who=hero.id))
    passed = roll <= target
    delve.table.tell(events.Checked("pass" if passed else "fail", hero.name, ability, roll, target))
    return passed


def saves(delve: Delve, victim: Combatant) -> bool:
    if not isinstance(victim, Adventurer):
        return sum(delve.table.roll("saving throw", 2)) >= SAVE
    roll = sum(delve.table.roll("saving throw", 2, who=victim.id))
    return roll + (victim.owns("relic") is not None) >= SAVE


def luck_chance(hero: Adventurer) -> float:
    """Luck must be rolled strictly under. The cursed have none."""
    if hero.conditions and hero.condition("cursed"):
        return 0.0
    return at_most(hero.target("luck") - 1)


def luck_left(hero: Adventurer) -> float:
    """The chance of a Luck check, or 0 if there is none worth spending."""
    return _worth_offering(hero) if hero.luck_checks < hero.luck_allowance else 0.0


def _worth_offering(hero: Adventurer) -> float:
    chance = luck_chance(hero)
    return chance if chance >= LEAST_LUCK else 0.0


def tries_luck(delve: Delve, hero: Adventurer, topic: str, about: About) -> bool:
    """Offer a Luck check. It is spent whether or not it succeeds."""
    if not (chance := luck_left(hero)):
        return False
    if not delve.table.confirm(yes_or_no(topic, about, hero.id, chance=chance)):
        return False
    hero.luck_checks += 1
    return is_lucky(delve, hero)


def is_lucky(delve: Delve, hero: Adventurer) -> bool:
    roll, under = sum(delve.table.roll("Luck check", 3, who=hero.id)), hero.target("luck")
    lucky = roll < under and luck_chance(hero) > 0
    delve.table.tell(events.Checked("lucky" if lucky else "unlucky", hero.name, "", roll, under))
    return lucky


def lucky_strike(delve: Delve, hero: Adventurer, target: str) -> int:
    """The extra damage, if the attempt is made and succeeds."""
    if hero.lucky_strikes >= hero.luck_allowance or not (chance := _worth_offering(hero)):
        return 0
    if not delve.table.confirm(
        yes_or_no("lucky-strike", (hero.name, target), hero.id, chance=chance)
    ):
        return 0
    hero.lucky_strikes += 1
    return delve.table.roll("lucky strike", who=hero.id)[0] if is_lucky(delve, hero) else 0


def luck_returns(delve: Delve, interval: str) -> None:
    if delve.house["luck"] == interval:
        for hero in delve.state.heroes:
            hero.luck_checks = 0
