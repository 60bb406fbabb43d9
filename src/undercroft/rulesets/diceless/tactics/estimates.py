"""What a bot can tell at a glance: of its options, its party and its foes."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import Intent
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import bestiary
from undercroft.rulesets.diceless.fight.state import View

LIKELY_ROUNDS = {"weak": 2, "average": 4, "strong": 7, "fierce": 7, "": 4}


def first(options: Sequence[Intent], *verbs: str) -> Intent | None:
    """The first option of the first of these verbs that has one."""
    best = None
    for option in options:
        if option.verb in verbs:
            best, verbs = option, verbs[: verbs.index(option.verb)]
    return best


def fighters(view: View) -> list[Adventurer]:
    return [
        hero
        for hero in view.present
        if hero.status == "up" and not (hero.condition("held") or hero.condition("terrified"))
    ]


def room_left(view: View) -> int:
    return sum(hero.wounds_left for hero in fighters(view))


def specials_of(kinds: Sequence[str]) -> set[str]:
    known = bestiary()
    return {special for kind in kinds if kind in known for special in known[kind].specials}


def drink(view: View, options: Sequence[Intent], key: str) -> Intent | None:
    for option in options:
        if option.verb == "drink" and option.means == key:
            hero = view.hero(option.who)
            if key != "remedy" or hero.wounds >= 3:
                return option
    return None
