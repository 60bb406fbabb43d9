"""What a bot does between fights: heal, rest and train."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, Intent
from undercroft.rulesets.d6.catalogue import SPELLS
from undercroft.rulesets.d6.fight.state import View
from undercroft.rulesets.d6.magic.casting import CURED
from undercroft.rulesets.d6.party import advancement

_RESTS_BELOW: dict[BotStyle, float] = {"careful": 0.7, "talker": 0.7, "greedy": 0.55, "reckless": 0}
POINTS_KEPT: dict[BotStyle, int] = {"careful": 3, "talker": 2, "greedy": 4, "reckless": 0}
_SAFE_RESTS = 2
_TREATS_BELOW = 0.7
_UPKEEP = frozenset(("cast-on", "cast", "treat", "dose", "healer", "inn", "smith", "train"))


def choose(view: View, options: Sequence[Intent], style: BotStyle, health: float) -> Intent | None:
    worst = min([hero.health for hero in view.present], default=1.0)
    tired = min(health, worst + 0.15) < _RESTS_BELOW[style]
    if not tired and _is_idle(view, worst):
        return None
    rest = None
    for option in options:
        verb = option.verb
        if verb == "rest":
            rest = option
        elif verb in _UPKEEP and _worth_doing(view, option, style):
            return option
    return rest if tired and view.rests < _SAFE_RESTS and view.rations else None


def _is_idle(view: View, worst: float) -> bool:
    """Reading the options takes time, so they are left alone if none could be of use."""
    if worst < _TREATS_BELOW or view.phase != "dungeon":
        return False
    for hero in view.present:
        if hero.leisure or (hero.conditions and hero.suffers(CURED)):
            return False
    return view.light != "dark"


def _worth_doing(view: View, option: Intent, style: BotStyle) -> bool:
    """Each of these uses something up, or makes the next casting harder, so the list runs out."""
    likely = (option.chance or 0) >= 0.35
    match option.verb:
        case "cast":
            return likely and SPELLS[option.means].does == "light" and view.light == "dark"
        case "cast-on" if SPELLS[option.means].does == "cure":
            return True
        case "cast-on" | "treat" | "dose" if option.target:
            limit = 0.35 if option.verb == "dose" or style == "reckless" else _TREATS_BELOW
            hurt = view.hero(option.target.id).health < limit
            return hurt and (likely or option.chance is None)
        case "inn":
            return any(
                hero.castings
                or hero.tended
                or (hero.health < 0.8 and not hero.condition("diseased"))
                for hero in view.present
            )
        case "train":
            hero = view.hero(option.who)
            best = advancement.affordable(hero)[0]
            return hero.points - advancement.cost(hero, best) >= POINTS_KEPT[style]
    return True
