"""Running away."""

from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.fight import arms, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.fight.strikes import Blow, strike
from undercroft.rulesets.d6.trials import modifiers, rolls

_EACH_MOVE = 5


def flee(delve: Delve, fight: D6Fight, _: Adventurer) -> None:
    """Everyone goes. Those within reach roll running, and whoever fails is attacked once."""
    carrying = any(not hero.standing for hero in delve.present())
    chasers = fight.standing() if fight.gap <= arms.POINT_BLANK else []
    runners = sorted(delve.able(), key=lambda hero: not hero.stance.front)
    for hero, foe in zip(runners, chasers, strict=False):
        outpaced = modifiers.move(delve, foe) > modifiers.move(delve, hero)
        difficulty = _EACH_MOVE * (2 + outpaced + carrying)
        difficulty += modifiers.harder(delve, hero, "running")
        code = foe.stats.attack.shifted(-modifiers.penalty(delve, foe))
        if not rolls.test(delve, hero, "running", difficulty) and code.dice > 0:
            hero.stance.defence = None
            blow = Blow(foe.stats.weapon, "fighting", code, foe.stats.damage, arms.AT_POINT_BLANK)
            blow.unshielded = True
            strike(delve, fight, foe, hero, blow)
    turns.finish(delve, "fled" if delve.able() else "lost")
