"""Casting Magic and Miracles, and the spells that work alike in and out of a fight."""

from collections.abc import Collection, Container

from undercroft.adventure.effects import Cure
from undercroft.crawl.toolkit import Used, features, torches
from undercroft.rulesets.d6 import codes, events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import SPELLS, ConditionName
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Did
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.trials import modifiers, rolls

Casters = dict[str, tuple[Adventurer, float]]
"""For each spell, who is likeliest to cast it, and how likely."""

CURED: tuple[ConditionName, ...] = ("poisoned", "envenomed", "diseased", "cursed")
_FREE_CASTINGS = 5
_HOPELESS = 0.05
_GLOW_MINUTES, _LONGEST_GLOW = 10, 600
_KNOWN = {
    power: [name for name, spell in SPELLS.items() if spell.power == power]
    for power in ("magic", "miracles")
}


def terms(delve: Delve, hero: Adventurer, name: str) -> tuple[Code, int]:
    """Each casting past the fifth since a rest is 1 harder than the last."""
    spell = SPELLS[name]
    strain = max(0, hero.castings + 1 - _FREE_CASTINGS)
    difficulty = spell.difficulty + strain + modifiers.harder(delve, hero, spell.skill, (name,))
    return modifiers.dice(delve, hero, spell.skill, (name,)).shifted(-hero.stance.spent), difficulty


def castable(delve: Delve, hero: Adventurer, among: Container[str] = SPELLS) -> dict[str, float]:
    """What the character has any real chance of casting here, with that chance."""
    if not hero.power or delve.ruled("no-magic"):
        return {}
    by_skill: dict[str, tuple[Code, int]] = {}
    chances = {}
    for name in _KNOWN[hero.power]:
        if name not in among:
            continue
        spell = SPELLS[name]
        skill = hero.best_for(spell.skill, (name,))
        if skill not in by_skill:
            code, difficulty = terms(delve, hero, name)
            by_skill[skill] = code, difficulty - spell.difficulty
        code, added = by_skill[skill]
        chance = codes.chance(code, spell.difficulty + added)
        if chance >= _HOPELESS and name not in hero.barred:
            chances[name] = chance
    return chances


def casters(delve: Delve, among: Collection[str] = SPELLS) -> Casters:
    best: Casters = {}
    for hero in delve.able() if among else ():
        if not hero.power:
            continue
        for name, chance in castable(delve, hero, among).items():
            if name not in best or chance > best[name][1]:
                best[name] = hero, chance
    return best


def cast(delve: Delve, hero: Adventurer, name: str) -> int | None:
    """The boost to the effect: half of the margin for Magic, and all of it for a miracle."""
    spell = SPELLS[name]
    code, difficulty = terms(delve, hero, name)
    hero.castings += 1
    total, critical = rolls.act(delve, hero, spell.skill, code)
    if delve.house["ask-always"] or (delve.state.fight and delve.state.fight.climax):
        total += rolls.spend_points(delve, hero, "point-attack", difficulty - total, spell.skill)
    margin = total - difficulty
    if margin >= 0:
        delve.table.tell(events.Cast(hero.name, name, total, difficulty, "works"))
        delve.table.tell(Used(name))
    elif critical and spell.power == "miracles":
        hero.barred.append(name)
        delve.table.tell(events.Cast(hero.name, name, total, difficulty, "barred"))
    else:
        delve.table.tell(events.Cast(hero.name, name, total, difficulty, "fails"))
    rolls.tell_mishap(delve, hero, critical)
    if margin < 0:
        return None
    return margin if spell.power == "miracles" else (margin + 1) // 2


def may_heal(patient: Adventurer, name: str) -> bool:
    return patient.body < patient.most_body and name not in patient.tended


def heal(delve: Delve, hero: Adventurer, name: str, patient: Adventurer) -> None:
    if (boost := cast(delve, hero, name)) is not None:
        patient.tended.append(name)
        total = rolls.throw(delve, "healing", SPELLS[name].effect, hero) + boost
        healing.restore(delve, patient, healing.regained(delve, total))


def may_cure(patient: Adventurer, name: str) -> bool:
    return name not in patient.tended and any(c.name in CURED for c in patient.conditions)


def cure(delve: Delve, hero: Adventurer, name: str, patient: Adventurer) -> None:
    patient.tended.append(name)
    if cast(delve, hero, name) is not None:
        ailments = Cure(conditions=("poisoned", "diseased", "cursed"))
        delve.rules.fortunes.cure(delve, [patient], ailments)


def light(delve: Delve, hero: Adventurer, name: str) -> None:
    """The boost goes on the duration, where 5 points make ten times as long."""
    if (boost := cast(delve, hero, name)) is not None:
        minutes = min(_LONGEST_GLOW, round(_GLOW_MINUTES * 10 ** (boost / 5)))
        delve.table.tell(Did("glows", hero.name, count=minutes))
        torches.glow(delve, minutes)
        if delve.state.fight:
            delve.state.fight.dark = False


def reveal(delve: Delve, hero: Adventurer, name: str) -> None:
    delve.world.attempted.add(f"{name}/{delve.state.area}")
    if cast(delve, hero, name) is not None and not features.uncover(delve):
        delve.table.tell(Did("sees-nothing", hero.name))
