"""A bot's turn in a fight."""

from collections.abc import Sequence

from undercroft.crawl.protocol.tactics import Temper
from undercroft.engine.choices import Option
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.fight.combat import Sighted
from undercroft.rulesets.realms.state import View
from undercroft.rulesets.realms.tactics.spells import WORTH, WORTH_OF_THINGS, Field, hit_points_left

_RESERVE: dict[Temper, float] = {"careful": 0.4, "talker": 0.4, "greedy": 0.3, "reckless": 0.1}
"""The share of hit points that a caster keeps."""
_NERVE: dict[Temper, float] = {"careful": 0.3, "talker": 0.35, "greedy": 0.2, "reckless": 0.0}
"""The share of the party's hit points below which it thinks of running."""
_PRICE_OF_FATIGUE = 0.35
_PRICE_OF_A_THING = 3.0
_URGENT = ("burn", "breathe", "load")


def choose(view: View, options: Sequence[Option], temper: Temper) -> Option:
    best, odds, extras, who = None, -1.0, False, options[0].who
    for option in options:
        verb = option.verb
        if verb == "strike":
            if (chance := (option.chance or 0) + 0.1 * len(option.tags)) > odds:
                best, odds = option, chance
        elif verb == "cast" or verb == "use":
            extras = True
        elif verb in _URGENT:
            return option
    left = whole = 0
    actor = view.heroes[0]
    for hero in view.heroes:
        if hero.id == who:
            actor = hero
        if hero.living and not hero.waiting:
            left += hero.hit_points - hero.wounds - hero.fatigue
            whole += hero.hit_points
    if left < _NERVE[temper] * whole and _is_losing(view, left / whole):
        return _by_verb(options, "flee")
    if extras and (better := _magic(view, options, actor, max(odds, 0) * 4, temper)):
        return better
    return best or _by_verb(options, "step-up" if _would_step_up(view, actor) else "hold")


def _by_verb(options: Sequence[Option], verb: str) -> Option:
    return next((option for option in options if option.verb == verb), options[0])


def _would_step_up(view: View, actor: Adventurer) -> bool:
    return actor.rank == "back" and actor.career != "wizard"


def _is_losing(view: View, share: float) -> bool:
    battle = view.battle
    foes = [f for f in (battle.foes if battle else ()) if isinstance(f, Sighted) and not f.ally]
    left = sum(hit_points_left(foe) for foe in foes if foe.health not in ("down", "fled"))
    return left > 1.2 * share * sum(3.5 * foe.block.hit_dice for foe in foes)


def _magic(
    view: View, options: Sequence[Option], actor: Adventurer, to_beat: float, temper: Temper
) -> Option | None:
    """The spell, power or thing that would do more than a blow, if there is one."""
    budget = actor.hp - _RESERVE[temper] * actor.hit_points
    field, best = None, None
    for option in options:
        if option.verb == "cast":
            name, cost = option.about[:2]
            if not isinstance(cost, int) or cost > budget:
                continue
            worth, price = WORTH.get(str(name)), _PRICE_OF_FATIGUE * cost
        elif option.verb == "use":
            _, _, kind, spell = option.about
            worth = WORTH.get(str(spell)) if spell else WORTH_OF_THINGS.get(str(kind))
            price = _PRICE_OF_A_THING
        else:
            continue
        if worth is None:
            continue
        if field is None:
            battle = view.battle
            assert battle is not None
            field = Field(battle, view.present, actor)
            if not field.foes:
                return None
        if (gain := worth(field) - price) > to_beat:
            best, to_beat = option, gain
    return best
