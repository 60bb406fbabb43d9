"""What the days, weeks and months bring: meals, sickness, wages and income."""

from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import HIRELINGS
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.trials import checks

DAY = 24 * 60
WEEK, MONTH = 7, 30
_DAWN_TO_START = 2 * 60
"""An adventure begins at eight in the morning. Dawn and dusk are at six."""


def until_twilight(minutes: int) -> int:
    return -(minutes + _DAWN_TO_START) % (DAY // 2)


def days_pass(delve: Delve, last: int, today: int) -> None:
    checks.luck_returns(delve, "day")
    for day in range(last + 1, today + 1):
        if delve.state.phase != "town":
            _eat(delve)
        for hero in delve.living():
            health.sicken(delve, hero)
        if day % WEEK == 0:
            _pay_wages(delve)
        if day % MONTH == 0:
            checks.luck_returns(delve, "month")
            for hero in delve.living():
                month_passes(hero)


def month_passes(hero: Adventurer) -> None:
    if hero.seat in ("church", "order", "university"):
        hero.months_owed += 1
    hero.stone_spent = False


def _eat(delve: Delve) -> None:
    state, living = delve.state, delve.living()
    if state.rations < len(living) and any(hero.owns("pouch") for hero in living):
        state.rations = len(living)
        delve.table.tell(Did("pouch"))
    for hero in living:
        if state.rations:
            state.rations -= 1
            health.cure(delve, hero, "hungry")
        elif not hero.condition("hungry"):
            health.afflict(delve, hero, "hungry")


def _pay_wages(delve: Delve) -> None:
    for hireling in [hero for hero in delve.living() if hero.hired]:
        wage = HIRELINGS[hireling.job].wage
        if delve.state.coins >= wage:
            delve.state.coins -= wage
            delve.table.tell(Did("wages", hireling.name, count=wage))
        elif any(not hero.hired for hero in delve.living()):
            hireling.status = "retired"
            delve.table.tell(Did("unpaid", hireling.name))
