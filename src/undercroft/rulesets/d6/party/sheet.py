"""A character as players see one."""

from collections import Counter

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Meter, Sheet
from undercroft.rulesets.d6.adventurer import MOVE, PENALTIES, Adventurer
from undercroft.rulesets.d6.catalogue import ATTRIBUTES, EXTRANORMAL, GEAR, QUALITIES, SPELLS, label
from undercroft.rulesets.d6.party.advancement import FIRST_EXTRANORMAL_DIE


def sheet(hero: Adventurer, house: HouseRules) -> Sheet:
    stats = [(name.title(), str(hero.code(name))) for name in ATTRIBUTES]
    if hero.power:
        stats.append((hero.power.title(), str(hero.code(EXTRANORMAL))))
    stats += [
        ("Defence", str(hero.passive_defence)),
        ("Strength Damage", f"{hero.strength_damage}D"),
        ("Move", str(MOVE)),
        ("Character Points", str(hero.points)),
        ("Fate Points", str(hero.fate)),
    ]
    spells = [
        f"{name} ({spell.skill} {spell.difficulty})"
        for name, spell in SPELLS.items()
        if spell.power == hero.power
    ]
    sections = [
        ("Skills", [f"{skill} {hero.code(skill)}" for skill in sorted(hero.skills)]),
        ("Gear", _gear(hero)),
        (hero.power.title(), spells),
        ("Qualities", [f"{name} ({QUALITIES[name].text.rstrip('.')})" for name in hero.qualities]),
    ]
    calling = hero.template or "Adventurer"
    return Sheet(
        calling if hero.level == 1 else f"{calling}, level {hero.level}",
        [Meter("Body Points", hero.body, hero.most_body)],
        stats,
        [(title, lines) for title, lines in sections if lines],
        _conditions(hero, house) if hero.living else [],
    )


def _gear(hero: Adventurer) -> list[str]:
    lines = []
    for name in hero.weapons:
        weapon = GEAR.weapons[name]
        ranges = f", {'/'.join(map(str, weapon.ranges))} m" if weapon.ranges else ""
        lines.append(f"{label(name)} (damage {hero.damage(weapon)}{ranges})")
    for name, table in ((hero.armour, GEAR.armour), (hero.shield, GEAR.shields)):
        if name:
            lines.append(f"{label(name)} (armour {table[name].value})")
    lines += (
        name if n == 1 else f"{name} ×{n}" for name, n in Counter(map(label, hero.kit)).items()
    )
    return lines


def _conditions(hero: Adventurer, house: HouseRules) -> list[str]:
    shown = [f"{c.name} at {c.skill}" if c.skill else c.name for c in hero.conditions]
    if house["wound-levels"] and (dice := PENALTIES.get(hero.wounds)):
        shown.insert(0, f"{hero.wounds} (-{dice}D)" if hero.standing else hero.wounds)
    stance = hero.stance
    shown += (boon.spell for boon in stance.boons.values())
    moment = {
        "Fate Point in play": stance.fated,
        "stunned (-1D)": stance.dazed and hero.wounds not in PENALTIES,
        "prone": stance.prone,
        "held": bool(stance.held_by),
        f"defence {stance.defence}": stance.defence is not None,
        f"studying {hero.studying.title()}: {hero.saved} of {FIRST_EXTRANORMAL_DIE}": hero.studying,
        f"barred from {english.listed(hero.barred)}": hero.barred,
    }
    return shown + [text for text, holds in moment.items() if holds]
