"""A bot's round in a fight, and who takes its wounds."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, Option
from undercroft.rulesets.diceless.fight.specials import CONTAGIONS, SIGNS
from undercroft.rulesets.diceless.fight.state import View
from undercroft.rulesets.diceless.tactics.sizing import (
    LIKELY_ROUNDS,
    drink,
    fighters,
    first,
    room_left,
    specials_of,
)


def choose(view: View, options: Sequence[Option], style: BotStyle) -> Option:
    attack, flee = options[0], first(options, "flee")
    battle = view.battle
    assert battle and flee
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
    if study := first(options, "study"):
        return study
    rank = next((word for word in ("weak", "average", "strong") if word in battle.note), "")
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
    if left >= 4 and (strike := first(options, "leader-wounds")) and battle.round == 1:
        return strike
    lone = len(battle.foes) == 1 and "(" not in battle.foes[0].name
    caster = next((hero for hero in heroes if bolt and hero.id == bolt.who), None)
    if bolt and caster and caster.wounds_left > 2 and (lone or (left >= 4 and battle.round <= 2)):
        return bolt
    return (left > 1 and rank != "weak" and _way_out(view, options, room)) or attack


def _way_out(view: View, options: Sequence[Option], room: int) -> Option | None:
    """Running costs a round too, so it has to be done with a round's wounds in hand."""
    heroes = fighters(view)
    room += sum(hero.armoured for hero in heroes)
    held = any(hero.condition("held") for hero in view.present)
    if room > min(4, 2 * len(heroes)) + 1:
        return None
    if held or room == 0:
        return first(options, "sacrifice")
    return first(options, "vanish") or drink(view, options, "stimulant") or first(options, "flee")


def scapegoat(view: View, options: Sequence[Option]) -> Option | None:
    """Where wounds carry something worse, one takes them all: whoever has it already."""
    battle = view.battle
    specials = specials_of([foe.kind for foe in battle.foes]) if battle else set()
    signs = battle.foes[0].conditions if battle else ()
    specials.update(special for special, sign in SIGNS.items() if sign in signs)
    feared = [name for special, (name, _) in CONTAGIONS.items() if special in specials]
    if not feared:
        return None
    heroes = {f"take:{hero.id}": hero for hero in fighters(view) if hero.wounds_left}
    takers = [option for option in options if option.id in heroes and "left" in option.note]
    if "held" in feared or "petrified" in feared:
        # Whoever is taken out of the fight should have the least to give.
        wounds = max((int(option.about[1]) for option in takers), default=0)
        able = [option for option in takers if option.about[1] == wounds]
        return min(able, key=lambda option: heroes[option.id].wounds_left, default=None)
    infected = [option for option in takers if any(map(heroes[option.id].condition, feared))]
    return next(iter(infected or (takers if battle and battle.round == 1 else ())), None)
