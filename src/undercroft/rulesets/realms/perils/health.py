"""Wounds, falling, dying and healing, and sickness day by day."""

from undercroft.adventure.vocabulary import Affliction
from undercroft.crawl.toolkit import OPPOSITE_SIZE, Afflicted, Condition, party
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ConditionName
from undercroft.rulesets.realms.events import Did, Suffered, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit import burden
from undercroft.rulesets.realms.perils.conditions import AFFLICTIONS, FOR_THE_BATTLE, release
from undercroft.rulesets.realms.trials import checks

SICKNESS: dict[ConditionName, int] = {"poisoned": 2, "diseased": 1}
"""The points that each takes on a day when the saving throw fails."""


def wound(delve: Delve, hero: Adventurer, damage: int) -> None:
    damage = min(damage, hero.hp)
    hero.wounds += damage
    if delve.state.fight:
        hero.undressed += damage
    if hero.hp <= 0:
        settle(delve, hero)
    elif hero.conditions and (sleep := hero.condition("asleep")):
        release(delve, hero, sleep)


def settle(delve: Delve, hero: Adventurer) -> None:
    """Make a character's state agree with their hit points."""
    if hero.hp > 0:
        if hero.status == "down":
            hero.status = "up"
            delve.table.tell(Won("gets-up", hero.name))
    elif hero.status == "up":
        if delve.house["death-at-zero"]:
            party.bury(delve, hero)
            return
        hero.status = "down"
        hero.conditions = [c for c in hero.conditions if c.name not in FOR_THE_BATTLE]
        delve.table.tell(Suffered("falls", hero.name))
        if delve.state.fight is None:
            wake_or_die(delve, hero)


def wake_or_die(delve: Delve, hero: Adventurer) -> None:
    if checks.saves(delve, hero):
        wake(hero)
        delve.table.tell(Did("wakes", hero.name))
    else:
        party.bury(delve, hero)


def wake(hero: Adventurer) -> None:
    """With 1 hit point."""
    hero.fatigue = min(hero.fatigue, hero.hit_points - 1)
    hero.wounds, hero.status = hero.hit_points - hero.fatigue - 1, "up"


def mend(delve: Delve, hero: Adventurer, amount: int) -> None:
    """Healing closes wounds. It never touches fatigue."""
    amount = min(amount, hero.wounds)
    hero.wounds -= amount
    hero.undressed = min(hero.undressed, hero.wounds)
    if amount:
        delve.table.tell(events.Healed(hero.name, amount, hero.hp))
        settle(delve, hero)


def restore(hero: Adventurer) -> None:
    hero.wounds = hero.fatigue = hero.undressed = 0
    hero.status = "up"


def afflict(
    delve: Delve, hero: Adventurer, name: Affliction, minutes: int = 0, skill: str = ""
) -> None:
    if name in SICKNESS and hero.condition(name):
        return
    figures, amount = AFFLICTIONS.get(name, (skill, 1 if name == "gifted" else -1))
    hero.shed(name, OPPOSITE_SIZE.get(name, name))
    until = delve.state.minutes + minutes if minutes else 0
    hero.conditions.append(Condition(name, until, figures, amount))
    delve.table.tell(Afflicted(hero.name, name, skill))
    if is_brief(name, minutes):
        sicken(delve, hero, name)


def is_brief(name: Affliction, minutes: int) -> bool:
    """A sickness that would be over before its first daily save takes that save at once."""
    return name in SICKNESS and 0 < minutes < 24 * 60


def cure(delve: Delve, hero: Adventurer, *names: ConditionName) -> None:
    """The scores that a sickness took come back with the cure."""
    for condition in [c for c in hero.conditions if c.name in names]:
        release(delve, hero, condition)


def is_sick(hero: Adventurer) -> bool:
    return hero.suffers(SICKNESS)


def sicken(delve: Delve, hero: Adventurer, only: Affliction | None = None) -> None:
    """A day has passed."""
    for condition in [c for c in hero.conditions if c.name in SICKNESS and only in (None, c.name)]:
        if checks.saves(delve, hero):
            delve.table.tell(Did("no-worse", hero.name, condition.name))
            continue
        condition.amount -= SICKNESS[condition.name]
        delve.table.tell(
            Suffered(
                "worse-poisoned" if condition.name == "poisoned" else "worse-diseased", hero.name
            )
        )
        if hero.score("might") <= 0 or hero.score("understanding") <= 0:
            party.bury(delve, hero)
            return
        burden.strength_changed(delve)
