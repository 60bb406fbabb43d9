"""What wounds, conditions, gear and the place do to a roll and to its difficulty."""

from collections.abc import Sequence
from functools import lru_cache

from undercroft.adventure.vocabulary import Band
from undercroft.rulesets.d6.adventurer import MOVE, PENALTIES, Adventurer
from undercroft.rulesets.d6.catalogue import (
    AREAS,
    ATTRIBUTE_OF,
    CONDITIONS,
    GEAR,
    QUALITIES,
    SKILLS,
)
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.fight.state import Delve, Enemy, Fighter

UNTRAINED = 5
EDGE = 5
DARKNESS = 12
_ENCUMBERED = {"climbing", "stealth", "swimming", *SKILLS.powers["magic"]} - {"divination"}
_code = lru_cache(maxsize=1024)(Code)
_HELPED_BY_KIT = {skill for kit in GEAR.kit.values() for skill in kit.dice}


def difficulty(band: Band, level: int) -> int:
    """A veteran party meets harder tests: 5 harder by level 10."""
    return SKILLS.ladder[band][0] + level // 2


def band_name(number: int) -> str:
    bands = (band for band, (_, top) in SKILLS.ladder.items() if number <= top)
    return next(bands, "legendary").title()


def penalty(delve: Delve, fighter: Fighter) -> int:
    """Dice lost to wounds. Only the present level counts, and never against resistance."""
    fight = delve.state.fight
    lost = 0
    if delve.house["wound-levels"] and not (isinstance(fighter, Enemy) and fighter.stats.mindless):
        lost = PENALTIES.get(fighter.wounds, 0)
    return lost or int(fight is not None and fighter.stance.dazed >= fight.round)


def dice(delve: Delve, hero: Adventurer, skill: str, subjects: Sequence[str] = ()) -> Code:
    """A Fate Point doubles the character's own dice, before anything is added or taken away.

    `subjects` are what a specialization could name: the weapon, the spell, an obstacle's tags.
    """
    count, pips = hero.code(hero.best_for(skill, subjects) if subjects else skill)
    stance = hero.stance
    if stance.fated:
        count, pips = 2 * count, 2 * pips
    if hero.body < hero.most_body or delve.state.fight:
        count -= penalty(delve, hero)
    for condition in hero.conditions:
        if condition.skill == skill:
            count += 1 if condition.name == "gifted" else -1
        elif modifier := CONDITIONS.get(condition.name):
            count += modifier.dice.get(skill, 0)
    for name in hero.qualities:
        count += QUALITIES[name].dice.get(skill, 0)
    if skill in _HELPED_BY_KIT and (skill in hero.skills or skill not in SKILLS.schooled):
        count += any(skill in GEAR.kit[name].dice for name in hero.kit)
    if ATTRIBUTE_OF[skill] == "agility":
        count -= 2 * stance.off_balance
        if boon := stance.boons.get("agility"):
            count, pips = count + boon.code.dice, pips + boon.code.pips
    return _code(count, pips)


def harder(delve: Delve, hero: Adventurer, skill: str, subjects: Sequence[str] = ()) -> int:
    """What is added to the difficulty when this character tries, here."""
    added = of_the_place(delve, skill)
    if skill in SKILLS.schooled and hero.best_for(skill, subjects) not in hero.skills:
        added += UNTRAINED
    for condition in hero.conditions:
        if modifier := CONDITIONS.get(condition.name):
            added += modifier.harder.get(skill, 0)
    for name in hero.qualities:
        added += QUALITIES[name].harder.get(skill, 0)
    if skill in _ENCUMBERED and not delve.ruled("no-armour"):
        added += 2 * max(0, hero.worn.dice - 1)
    return added


def of_the_place(delve: Delve, skill: str) -> int:
    added = 0
    for rule in delve.places[delve.state.area].rules if delve.state.phase == "dungeon" else ():
        added += AREAS[rule].harder.get(skill, 0) * delve.ruled(rule)
    return added


def move(delve: Delve, fighter: Fighter) -> int:
    """Metres in a round."""
    if isinstance(fighter, Enemy):
        metres = fighter.stats.move
    else:
        metres = MOVE // 2 if fighter.condition("hindered") else MOVE
    return max(1, metres // 2) if delve.ruled("slow") else metres
