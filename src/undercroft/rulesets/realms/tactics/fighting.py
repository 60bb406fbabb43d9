"""A bot's turn in a fight."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, Intent
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.fight.combat import SeenBattle, SeenFoe
from undercroft.rulesets.realms.fight.state import View
from undercroft.rulesets.realms.magic.magic_items import REMEDIES
from undercroft.rulesets.realms.tactics.spells import WORTH, Battlefield, hit_points_left

_RESERVE: dict[BotStyle, float] = {"careful": 0.4, "talker": 0.4, "greedy": 0.3, "reckless": 0.1}
"""The share of hit points that a caster keeps."""
_NERVE: dict[BotStyle, float] = {"careful": 0.3, "talker": 0.35, "greedy": 0.2, "reckless": 0.0}
"""The share of the party's hit points below which it thinks of running."""
_PRICE_OF_FATIGUE = 0.35
_PRICE_OF_A_THING = 3.0
_A_BLOW = 4
"""The damage of one that lands, roughly."""
_PROPS = ("topple", "ignite", "plunge")
_URGENT = ("burn", "breathe", "load")
_UNUSUAL = frozenset(("cast", "use", *_URGENT))
_HEALING = frozenset(("Create Medicine", "Healing Touch", "Healing Aura", *REMEDIES))


def choose(view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
    best, shielding, odds, extras = None, None, 0.0, []
    for option in options:
        verb = option.verb
        if verb == "strike":
            chance = (option.chance or 0) + (0.1 if "hurt" in option.tags else 0)
            chance += 0.05 if "menace" in option.tags else 0
            if chance > odds:
                best, odds = option, chance
        elif verb in _PROPS:
            if (chance := (option.chance or 0) * option.amount * option.times / _A_BLOW) > odds:
                best, odds = option, chance
        elif verb == "protect":
            shielding = option
        elif verb in _UNUSUAL:
            if verb in _URGENT:
                return option
            extras.append(option)
    heroes, who = view.heroes, options[0].who
    actor, dire = heroes[0], False
    for hero in heroes:
        if hero.id == who:
            actor = hero
        if 3 * (hero.wounds + hero.fatigue) > 2 * hero.hit_points:
            dire = True
    if dire and _is_losing(view, style):
        return _by_verb(options, "flee")
    if extras and (better := _magic(view, extras, actor, odds * _A_BLOW, style, dire)):
        return better
    if shielding and dire and style != "reckless" and _worth_shielding(view, actor, shielding):
        return shielding
    return best or _by_verb(options, _idle_move(actor))


def _worth_shielding(view: View, actor: Adventurer, option: Intent) -> bool:
    """One blow would fell the friend, and the protector can spare two."""
    friend = view.hero(option.target.id if option.target else None)
    return friend.hp <= _A_BLOW and not friend.hired and actor.hp > 2 * _A_BLOW


def _by_verb(options: Sequence[Intent], verb: str) -> Intent:
    return next((option for option in options if option.verb == verb), options[0])


def _idle_move(actor: Adventurer) -> str:
    """For someone with nothing to attack."""
    if actor.rank == "back" and actor.career != "wizard":
        return "step-up"
    return "hold" if actor.condition("hiding") else "hide-self"


def health(party: Sequence[Adventurer]) -> float:
    """The share of their hit points that they have left."""
    lost = whole = 0
    for hero in party:
        lost, whole = lost + hero.wounds + hero.fatigue, whole + hero.hit_points
    return (whole - lost) / whole if whole else 0.0


def _is_losing(view: View, style: BotStyle) -> bool:
    if (share := health(view.present)) >= _NERVE[style]:
        return False
    battle = view.battle
    foes = [f for f in (battle.foes if battle else ()) if isinstance(f, SeenFoe) and not f.ally]
    left = sum(hit_points_left(foe) for foe in foes if foe.health not in ("down", "fled"))
    return left > 1.2 * share * sum(3.5 * foe.block.hit_dice for foe in foes)


def _magic(
    view: View,
    options: Sequence[Intent],
    actor: Adventurer,
    to_beat: float,
    style: BotStyle,
    dire: bool,
) -> Intent | None:
    """The spell, power or thing that would do more than a blow, if there is one."""
    budget = actor.hp - _RESERVE[style] * actor.hit_points
    field, best = None, None
    for option in options:
        name, cost = option.means, option.amount_paid
        if cost and cost > budget:
            continue
        worth, price = WORTH.get(name), _PRICE_OF_FATIGUE * cost or _PRICE_OF_A_THING
        # Sizing up the field takes time, so what cannot be worth it is passed over first.
        if worth is None or (name in _HEALING and not dire):
            continue
        if name == "Slow Enemy" and actor.level < 3:
            continue
        if field is None:
            battle = view.battle
            assert isinstance(battle, SeenBattle)
            field = Battlefield(battle, view.present, actor)
            if not field.foes:
                return None
        if (gain := worth(field) - price) > to_beat:
            best, to_beat = option, gain
    return best
