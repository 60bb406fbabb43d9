"""A bot's round in a fight, and who takes its wounds."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, Intent
from undercroft.rulesets.diceless.fight.intents import HEAVY, TERRIBLE
from undercroft.rulesets.diceless.fight.specials import CONTAGIONS
from undercroft.rulesets.diceless.fight.state import SeenBattle, View
from undercroft.rulesets.diceless.tactics.estimates import (
    LIKELY_ROUNDS,
    drink,
    fighters,
    first,
    room_left,
    specials_of,
)

LEAST_BONUS = {"plain": 0, "heavy": HEAVY, "terrible": TERRIBLE}


def choose(view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
    attack, flee = options[0], first(options, "flee")
    battle = view.battle
    assert isinstance(battle, SeenBattle) and flee
    terrified = sum(bool(hero.condition("terrified")) for hero in view.present)
    if attack is flee or (style != "reckless" and 2 * terrified > len(view.present)):
        return flee
    heroes, room = fighters(view), room_left(view)
    specials = specials_of([foe.kind for foe in battle.foes])
    bolt = first(options, "lightning") if "missile-proof" not in specials else None
    if "futile" in attack.tags:
        return first(options, "strike-light") or bolt or flee
    if volley := first(options, "volley"):
        return volley
    if style == "reckless":
        return (room < 3 and drink(view, options, "remedy")) or attack
    rank = battle.strength
    if daylight := first(options, "daylight"):
        return daylight
    if rank != "weak" and (dark := first(options, "lanterns")):
        return dark
    if room <= 3 * len(heroes) and (shelter := first(options, "cover")):
        return shelter
    if style != "careful" and (bargain := first(options, "bargain")):
        return bargain
    if room <= 5 and (remedy := drink(view, options, "remedy")):
        return remedy
    if battle.round == 1 and rank != "weak" and (dose := first(options, "holy-water", "poison")):
        return dose
    left = LIKELY_ROUNDS[rank] - battle.round + 1
    if _is_outmatched(view, battle, left) and (escape := _escape(view, battle, options)):
        return escape
    if left >= 4 and (strike := first(options, "leader-wounds")) and battle.round == 1:
        return strike
    if battle.weight != "plain" and (shelter := first(options, "shelter")):
        return shelter
    if battle.weight == "terrible" and (guard := first(options, "give-ground")):
        return guard
    if left >= 3 and room > len(heroes) and (prop := first(options, "topple", "ignite", "plunge")):
        return prop
    lone = len(battle.foes) == 1 and battle.foes[0].count == 1
    caster = next((hero for hero in heroes if bolt and hero.id == bolt.who), None)
    if bolt and caster and caster.wounds_left > 2 and (lone or (left >= 4 and battle.round <= 2)):
        return bolt
    return (left > 1 and rank != "weak" and _way_out(view, battle, options)) or attack


def _a_round(battle: SeenBattle) -> int:
    """The least that the next one can cost."""
    return battle.each_round + LEAST_BONUS[battle.weight]


def _running(battle: SeenBattle) -> int:
    return _a_round(battle) + battle.each_round * battle.chased


def _is_outmatched(view: View, battle: SeenBattle, left: int) -> bool:
    """A hurt party runs at once from a fight that it cannot pay for, unless it has tried that."""
    heroes, room = fighters(view), room_left(view)
    hurt = 4 * room < 3 * sum(hero.most_wounds for hero in heroes)
    dear = _running(battle) + 1 < room < left * (battle.each_round + 1)
    free = not any(hero.condition("held") for hero in view.present)
    return hurt and dear and free and battle.round == 1 and not battle.again


def _escape(view: View, battle: SeenBattle, options: Sequence[Intent]) -> Intent | None:
    decoy = None if battle.strength == "fierce" else first(options, "vanish")
    return decoy or drink(view, options, "stimulant") or first(options, "flee")


def _way_out(view: View, battle: SeenBattle, options: Sequence[Intent]) -> Intent | None:
    """Running costs a round too, so it has to be done with a round's wounds in hand."""
    heroes = fighters(view)
    room = room_left(view) + sum(hero.armoured for hero in heroes)
    held = any(hero.condition("held") for hero in view.present)
    if room > min(4, 2 * len(heroes)) + battle.each_round + _running(battle) - 1:
        return None
    if held or room < _running(battle):
        return first(options, "sacrifice")
    if battle.again and len(heroes) > 1:
        # They hold the only way, or are on the party's heels.
        return None
    return _escape(view, battle, options)


def scapegoat(view: View, options: Sequence[Intent]) -> Intent | None:
    """Where wounds carry something worse, one takes them all: whoever has it already."""
    battle = view.battle
    if not isinstance(battle, SeenBattle):
        return None
    specials = specials_of([foe.kind for foe in battle.foes]).union(battle.signs)
    feared = [name for special, (name, _) in CONTAGIONS.items() if special in specials]
    if not feared:
        return None
    heroes = {hero.as_target: hero for hero in fighters(view)}
    takers = [
        (o, heroes[o.target]) for o in options if o.target in heroes and "fatal" not in o.tags
    ]
    if "held" in feared or "petrified" in feared:
        # Whoever is taken out of the fight should have the least to give.
        takers.sort(key=lambda taker: (-taker[0].amount_paid, taker[1].wounds_left))
    elif infected := [taker for taker in takers if any(map(taker[1].condition, feared))]:
        takers = infected
    elif battle.round > 1:
        return None
    return takers[0][0] if takers else None
