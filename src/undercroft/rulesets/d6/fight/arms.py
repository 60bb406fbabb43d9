"""Which weapon and shield a character can use here, and how far off the enemy is."""

from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import GEAR
from undercroft.rulesets.d6.codes import NOTHING, Code
from undercroft.rulesets.d6.fight.state import D6Fight, Delve

FISTS = "fists"
WHETSTONE = "runed whetstone"
POINT_BLANK = 3
"""Metres."""
AT_POINT_BLANK = -5
UNWIELDY = 5
_BETWEEN_RANKS = 4


def usable(delve: Delve, hero: Adventurer) -> list[str]:
    if not delve.area.rules:
        return hero.weapons
    cramped, no_missiles = delve.ruled("no-large-weapons"), delve.ruled("no-missiles")
    return [
        name
        for name in hero.weapons
        if not (no_missiles if GEAR.weapons[name].ranges else cramped and GEAR.weapons[name].long)
    ]


def in_hand(delve: Delve, hero: Adventurer, *, melee: bool = False) -> str:
    for name in usable(delve, hero):
        if not (melee and GEAR.weapons[name].ranges):
            return name
    return FISTS


def damage(hero: Adventurer, name: str) -> Code:
    weapon, stance = GEAR.weapons[name], hero.stance
    code = hero.damage(weapon)
    if stance.fated and weapon.damage[0] == "+":
        code = code.shifted(hero.strength_damage)
    if name == FISTS:
        return code
    code = code.shifted((WHETSTONE in hero.kit) - (hero.condition("notched") is not None))
    blessing = stance.boons.get("weapon")
    return code.plus(blessing.code) if blessing else code


def enchanted(hero: Adventurer) -> bool:
    return WHETSTONE in hero.kit or "weapon" in hero.stance.boons


def shield(delve: Delve, hero: Adventurer, attacker: str) -> Code:
    """It faces the first to hit its bearer in each round, and no one else."""
    if not hero.shield or delve.ruled("no-shields"):
        return NOTHING
    if GEAR.weapons[in_hand(delve, hero)].both_hands:
        return NOTHING
    hero.stance.shield_faces = hero.stance.shield_faces or attacker
    return GEAR.shields[hero.shield].code if hero.stance.shield_faces == attacker else NOTHING


def metres(fight: D6Fight, hero: Adventurer) -> int:
    return fight.gap + (0 if hero.stance.front else _BETWEEN_RANKS)


def at_range(distance: int, ranges: tuple[int, ...]) -> int | None:
    """What the range adds to the difficulty; None beyond long range."""
    if distance <= POINT_BLANK:
        return AT_POINT_BLANK
    for step, limit in enumerate(ranges):
        if distance <= limit:
            return 5 * step
    return None


def closing(fight: D6Fight, side: str, move: int) -> int | None:
    """The actions that coming to blows takes: half a Move is free. None if it is too far."""
    run = fight.gap - POINT_BLANK
    if run > 0 and fight.advanced.get(side) == fight.round:
        return None
    return 0 if 2 * run <= move else 1 if run <= move else None


def may_advance(fight: D6Fight, side: str) -> bool:
    return fight.gap > POINT_BLANK and fight.advanced.get(side) != fight.round


def advance(fight: D6Fight, side: str, move: int) -> None:
    fight.gap, fight.advanced[side] = max(0, fight.gap - move), fight.round
