"""The Wild Die, and the points that can be spent on a roll."""

from functools import cache
from typing import Literal

from undercroft.crawl.toolkit import Condition, DicePrompt, Phrase, yes_or_no
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Suffered
from undercroft.rulesets.d6.fight.state import Delve, Fighter
from undercroft.rulesets.d6.trials import modifiers

_JINX_MINUTES = 60
_WILD_AGAIN = "Wild Die again"
_WILD_SIXES = (DicePrompt("wild-again"), DicePrompt("wild-again"))
_POINT_SIXES = (DicePrompt("point"), DicePrompt("point-again"))
_WORTH_OF_A_POINT = {"point-test": 3, "point-attack": 2, "point-life": 5, "point-wound": 99}
"""A player is asked only when the roll is short by no more than this for each point to hand."""


def throw(delve: Delve, purpose: str, code: Code, roller: Fighter | None = None) -> int:
    return wild_throw(delve, purpose, code, roller)[0]


def wild_throw(delve: Delve, purpose: str, code: Code, roller: Fighter | None) -> tuple[int, bool]:
    """The total, and whether it is a Critical Failure. The first die is the Wild Die."""
    count, pips = code
    if count < 1:
        return pips, False
    hero = roller if isinstance(roller, Adventurer) else None
    faces = delve.table.roll(
        purpose, count, who=hero.id if hero else None, asking=_wild_die_first(count)
    )
    if faces[0] == 1:
        return sum(faces) - 1 - (max(faces) if count > 1 else 0) + pips, True
    total = sum(faces) + pips
    if faces[0] == 6 and not (hero and hero.condition("jinxed")):
        total += exploding_die(delve, hero)
    return total, False


@cache
def _wild_die_first(count: int) -> DicePrompt:
    if count == 1:
        return DicePrompt("wild-alone")
    others = Phrase("other-die") if count == 2 else Phrase("other-dice", (count - 1,))
    return DicePrompt("wild", (Phrase("wild-die"), others))


def exploding_die(delve: Delve, hero: Adventurer | None, purpose: str = _WILD_AGAIN) -> int:
    """The Wild Die after a six, or a die that a point has bought. Each six is rolled again."""
    first, again = _WILD_SIXES if purpose == _WILD_AGAIN else _POINT_SIXES
    total = face = delve.table.roll(purpose, who=hero.id if hero else None, asking=first)[0]
    while face == 6:
        face = delve.table.roll(purpose, who=hero.id if hero else None, asking=again)[0]
        total += face
    return total


def act(delve: Delve, roller: Fighter, skill: str, code: Code) -> tuple[int, bool]:
    """The roll for an action, on which Bad Luck can bite."""
    total, critical = wild_throw(delve, skill, code, roller)
    if critical and roller.unlucky:
        if delve.state.fight:
            roller.stance.balked = True
        elif isinstance(roller, Adventurer):
            roller.shed("jinxed")
            roller.conditions.append(Condition("jinxed", delve.state.minutes + _JINX_MINUTES))
    return total, critical


def tell_mishap(delve: Delve, roller: Fighter, critical: bool) -> None:
    if critical and roller.unlucky:
        delve.table.tell(Suffered("fumbles" if delve.state.fight else "jinxed", roller.name))


def spend_points(
    delve: Delve,
    hero: Adventurer,
    topic: Literal["point-test", "point-attack", "point-life", "point-wound"],
    short: int,
    about: str,
) -> int:
    """What Character Points add to a roll that is `short`. They are offered one at a time."""
    limit = delve.house["point-limit"]
    left = min(hero.points, limit) if isinstance(limit, int) else hero.points
    worth, added = _WORTH_OF_A_POINT["point-wound" if delve.house["ask-always"] else topic], 0
    while not hero.stance.fated and 0 < short - added <= left * worth:
        question = yes_or_no(topic, (hero.name, short - added, hero.points, about), hero.id)
        if not delve.table.confirm(question):
            break
        left, hero.points = left - 1, hero.points - 1
        die = exploding_die(delve, hero, "Character Point")
        delve.table.tell(events.Spent(hero.name, "point", die))
        added += die
    return added


def spend_fate(delve: Delve, hero: Adventurer, topic: str, *about: str | int) -> bool:
    if not delve.table.confirm(yes_or_no(topic, (hero.name, *about), hero.id)):
        return False
    hero.fate -= 1
    delve.table.tell(events.Spent(hero.name, "fate"))
    return True


def test(
    delve: Delve,
    hero: Adventurer,
    skill: str,
    difficulty: int,
    *,
    code: Code | None = None,
    bonus: int = 0,
    points: bool = False,
) -> bool:
    """Roll a skill against a difficulty, and tell how it went."""
    code = code or modifiers.dice(delve, hero, skill)
    if code.dice < 1:
        delve.table.tell(events.Tested(hero.name, skill, "", 0, difficulty, "unable"))
        return False
    total, critical = act(delve, hero, skill, code)
    total += bonus
    if points:
        total += spend_points(delve, hero, "point-test", difficulty - total, skill)
    how: Literal["passed", "failed"] = "passed" if total >= difficulty else "failed"
    delve.table.tell(events.Tested(hero.name, skill, str(code), total, difficulty, how))
    tell_mishap(delve, hero, critical)
    return total >= difficulty
