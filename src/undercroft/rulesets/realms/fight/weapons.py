"""What a character attacks with, and at what bonus."""

from msgspec import Struct

from undercroft.rulesets.realms.adventurer import Adventurer, bonus
from undercroft.rulesets.realms.catalogue import WEAPONS, Ability, WeaponKind
from undercroft.rulesets.realms.fight.state import RealmsFight
from undercroft.rulesets.realms.kit.gear import STONE, Weapon, forbids
from undercroft.rulesets.realms.odds import modifier

EDGE = 2
BLIND = 2


class Swing(Struct):
    """An attack that is ready to be made."""

    weapon: Weapon
    at_range: bool
    bonus: int
    plus: int


def ready(fight: RealmsFight, hero: Adventurer, behind: bool) -> Swing | None:
    """With the first weapon that can be used from where they stand, if any can."""
    weapon, kind = hero.weapon, WEAPONS[hero.weapon.kind]
    if behind or fight.rules:
        for weapon in (hero.weapon, *hero.spares, STONE):
            kind = WEAPONS[weapon.kind]
            allowed = weapon is hero.weapon or not forbids(hero.race, hero.career, weapon)
            if allowed and _usable(fight, kind, behind):
                break
        else:
            return None
    at_range = kind.missile or (behind and not kind.reach)
    total = weapon_bonus(hero, weapon, at_range)
    if fight.edge or fight.dark or fight.rules:
        total += situation(fight, hero)
        total -= 2 * ("weightless" in fight.rules and not at_range)
        total -= "wet" in fight.rules and kind.bow
    return Swing(weapon, at_range, total, hero.plus(weapon))


def _usable(fight: RealmsFight, kind: WeaponKind, behind: bool) -> bool:
    if "no-large-weapons" in fight.rules and (kind.two_handed or kind.reach):
        return False
    if kind.missile or (behind and not kind.reach):
        return (kind.missile or kind.thrown) and "no-missiles" not in fight.rules
    return True


def situation(fight: RealmsFight, hero: Adventurer) -> int:
    """What the place and the party's knowledge add to any attack, with weapon or magic."""
    total = EDGE if fight.edge else 0
    if fight.rules and "no-sight" in fight.rules:
        return total - BLIND
    if fight.dark:
        return total - (1 if hero.race == "dwarf" else BLIND)
    return total


def weapon_bonus(hero: Adventurer, weapon: Weapon, at_range: bool) -> int:
    total = hero.level - 5 + _talent(hero, weapon, at_range)
    if hero.paired and hero.race != "halfling" and not at_range:
        total -= 2
    if hero.conditions:
        total += bonus(hero.conditions, "attack") + bonus(hero.conditions, "weapon")
    return total


def damage_bonus(hero: Adventurer, weapon: Weapon, at_range: bool) -> int:
    total = _talent(hero, weapon, at_range) + hero.plus(weapon)
    return total + bonus(hero.conditions, "damage") if hero.conditions else total


def _talent(hero: Adventurer, weapon: Weapon, at_range: bool) -> int:
    """What ability, career and race add to attack and to damage alike."""
    kind, warrior = WEAPONS[weapon.kind], hero.career == "warrior"
    ability: Ability = "agility" if at_range else "might"
    total = modifier(hero.score(ability) if hero.conditions else getattr(hero, ability))
    if warrior and kind.light and not at_range:
        total = max(total, modifier(hero.score("agility")))
    if hero.race != "human":
        if hero.race == "dwarf":
            total += kind.dwarven
        elif hero.race == "elf":
            total += 2 * kind.bow
        else:
            total += 2 * (kind.thrown and at_range)
    return total + warrior - weapon.corroded
