"""A bot's turn in a fight."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, Intent
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import SPELLS
from undercroft.rulesets.d6.fight.state import View

_RUNS_BELOW: dict[BotStyle, float] = {"careful": 0.3, "talker": 0.4, "greedy": 0.25}
_RUNS_FROM_THE_FEARSOME = 0.9
_USUAL_ARMOUR = 3.0
_A_DIE = 3.5
# What a success is worth, in Body Points of damage.
_SPELL_WORTH = {
    "stun": 14.0,
    "counter": 25.0,
    "light": 30.0,
    "weapon": 9.0,
    "armour": 5.0,
    "agility": 4.0,
    "curse": 3.0,
}


def choose(view: View, options: Sequence[Intent], style: BotStyle, health: float) -> Intent:
    hero, verbs = view.hero(options[0].who), {option.verb: option for option in options}
    if _would_run(view, style, health) and not _nearly_won(view):
        return verbs["flee"]
    present = view.present
    in_need = style != "reckless" and any(ally.health < 0.4 for ally in present)
    if in_need and "draught" in verbs:
        return verbs["draught"]
    screened = any(ally.standing and ally.stance.front for ally in present)
    best, most = None, 0.0
    for option in options:
        if option.chance is None or (screened and _keeps_back(hero, option, style)):
            continue
        worth = option.chance * _worth(view, hero, option, in_need=in_need)
        worth *= 1.1 if "menace" in option.tags else 1
        if worth > most:
            best, most = option, worth
    fate = verbs.get("fate")
    if (
        best
        and fate
        and best.verb != "fight-cast"
        and ("climax" in fate.tags or style == "reckless")
    ):
        return fate
    if "water" in verbs and (most < 6 or (fate and "climax" in fate.tags)):
        return verbs["water"]
    if best is None and "shelter" in verbs and not verbs.keys() & {"reload", "advance"}:
        return verbs["shelter"]
    return best or verbs.get("reload") or verbs.get("advance") or verbs["defend"]


def _would_run(view: View, style: BotStyle, health: float) -> bool:
    """From what it was warned of, a party runs as soon as the warning has proved true."""
    if style == "reckless" or health >= _RUNS_FROM_THE_FEARSOME:
        return False
    return health < _RUNS_BELOW[style] or any(
        group.fearsome and group.bars for group in view.groups
    )


def _nearly_won(view: View) -> bool:
    battle = view.battle
    left = [foe.health for foe in battle.foes if foe.health != "down"] if battle else []
    return left == ["badly hurt"]


def _keeps_back(hero: Adventurer, option: Intent, style: BotStyle) -> bool:
    return "exposes" in option.tags and style != "reckless" and "melee combat" not in hero.skills


def _worth(view: View, hero: Adventurer, option: Intent, *, in_need: bool) -> float:
    """Of a success."""
    if option.verb == "fight-cast":
        does = SPELLS[option.means].does
        if does == "bolt":
            return SPELLS[option.means].effect.mean - _USUAL_ARMOUR + 1
        if does == "heal":
            worst = min(view.present, key=lambda hero: hero.health)
            return 20.0 if in_need and option.means not in worst.tended else 0.0
        if does == "ward":
            return 9.0 if hero.health < 0.6 else 0.0
        return _SPELL_WORTH.get(does, 0.0)
    damage = max(1.0, option.amount - _USUAL_ARMOUR)
    return damage + _A_DIE if option.verb == "all-out" else damage * option.times
