"""What works on a character as time passes: poison, the fatal disease and the slow curses."""

from typing import get_args

from undercroft.crawl.toolkit import Condition, Recovered, Used
from undercroft.rulesets.diceless.adventurer import DAY, Adventurer
from undercroft.rulesets.diceless.catalogue import SPELLS, TALENTS, ConditionName, Fatal
from undercroft.rulesets.diceless.events import Did, Suffered, Turned
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.perils import wounds

COMMON: tuple[ConditionName, ...] = (
    "diseased",
    "ring-drained",
    "poisoned",
    "cursed",
    "marked",
    "hindered",
    "dulled",
)
FATAL: tuple[Fatal, ...] = get_args(Fatal)
DISEASES: tuple[ConditionName, ...] = ("diseased", "ring-drained")
NO_HEALING: tuple[ConditionName, ...] = (*DISEASES, "plague-stricken")
POISON_HOURS = 3
TURNING_WOUNDS = {"plague-stricken": 2, "vampire-bitten": 4, "wolf-bitten": 4}


def run_their_course(delve: Delve, minutes: int) -> None:
    """A condition's `amount` is the minutes that it has been at work."""
    for hero in delve.living():
        for condition in list(hero.conditions):
            if condition.name in ("poisoned", "plague-stricken") and hero.living:
                before, condition.amount = condition.amount, condition.amount + minutes
                if condition.name == "poisoned":
                    _poison(delve, hero, condition, before)
                else:
                    _plague(delve, hero, condition.amount // DAY - before // DAY)


def _poison(
    delve: Delve, hero: Adventurer, condition: Condition[ConditionName], before: int
) -> None:
    """A wound an hour for three hours. It stops short of killing."""
    hours = [min(minutes // 60, POISON_HOURS) for minutes in (before, condition.amount)]
    if hours[0] < hours[1] and hero.has("Resistant"):
        delve.table.tell(Used("Resistant"))
    dealt = [hour // 2 if hero.has("Resistant") else hour for hour in hours]
    if count := min(hero.wounds_left, dealt[1] - dealt[0]):
        delve.table.tell(Suffered("poison", hero.name))
        wounds.wound(delve, hero, count)
    if hours[1] == POISON_HOURS:
        end(delve, hero, condition)


def _poison_runs_out(delve: Delve, hero: Adventurer, condition: Condition[ConditionName]) -> None:
    """One with a short term has done its work when that is up."""
    if condition.amount < 60 and not hero.has("Resistant") and hero.wounds_left:
        delve.table.tell(Suffered("poison", hero.name))
        wounds.wound(delve, hero, 1)


def _plague(delve: Delve, hero: Adventurer, days: int) -> None:
    if days:
        delve.table.tell(Suffered("plague-worsens", hero.name))
        wounds.wound(delve, hero, days, armour_helps=False)
        if not hero.living:
            _turn(delve, hero, "plague-stricken")


def end(delve: Delve, hero: Adventurer, condition: Condition[ConditionName]) -> None:
    """It is cured, or its time is up. For a slow curse, those are very different things."""
    if condition not in hero.conditions:
        return
    hero.conditions.remove(condition)
    name = condition.name
    if name == "poisoned" and 0 < condition.until <= delve.state.minutes:
        _poison_runs_out(delve, hero, condition)
    if name in FATAL and 0 < condition.until <= delve.state.minutes:
        wounds.die(delve, hero)
        _turn(delve, hero, name)
    elif name in TALENTS or name in SPELLS:
        delve.table.tell(Did("fades", hero.name, name))
    else:
        if name == "petrified":
            hero.status = "up"
        delve.table.tell(Recovered(hero.name, name))


def _turn(delve: Delve, hero: Adventurer, name: Fatal) -> None:
    """What they have become falls on their friends."""
    delve.table.tell(Turned(name, hero.name))
    if not hero.waiting:
        wounds.share_out(delve, TURNING_WOUNDS[name], delve.able())
