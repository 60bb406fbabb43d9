"""A character as players see one."""

from collections import Counter

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Condition, Meter, Sheet
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import (
    ABILITIES,
    DEFENCES,
    RACES,
    WEAPONS,
    ConditionName,
    label,
)
from undercroft.rulesets.realms.fight.weapons import damage_bonus, weapon_bonus
from undercroft.rulesets.realms.kit import money
from undercroft.rulesets.realms.odds import modifier
from undercroft.rulesets.realms.party import levels

_DETAILED = ("blessed", "mighty", "shielded by faith", "strengthened", "enchanted", "drained")


def defence_name(defence: str) -> str:
    return "AC" if defence == "ac" else f"{defence.capitalize()} Defence"


def sheet(hero: Adventurer, house: HouseRules) -> Sheet:
    meters = [Meter("Hit points", max(hero.hp, 0), hero.hit_points)]
    with_plate = bool(house.get("shield-with-half-plate"))
    stats = [
        (defence_name(defence), str(hero.defence(defence, shield_with_plate=with_plate)))
        for defence in DEFENCES
    ]
    stats.insert(1, ("Attack", _attack(hero)))
    if hero.hired:
        calling = f"Hired {hero.job}, level {hero.level}"
        return Sheet(calling, meters, stats, [("Gear", _gear(hero))], _conditions(hero))
    meters.append(Meter("Luck checks", hero.luck_allowance - hero.luck_checks, hero.luck_allowance))
    stats[2:2] = [(ability.capitalize(), _score(hero.score(ability))) for ability in ABILITIES]
    at_top = hero.level >= hero.highest_level(bool(house.get("past-ten")))
    stats.append(
        ("Experience", "highest level" if at_top else f"{hero.experience} of {levels.needed(hero)}")
    )
    sections = [
        ("Gear", _gear(hero)),
        ("Faith powers" if hero.career == "priest" else "Spells", _magic(hero)),
        ("Features", [*_features(hero), *RACES[hero.race].traits]),
        ("Story", _story(hero)),
    ]
    calling = f"{hero.race.capitalize()} {hero.career}, level {hero.level}"
    return Sheet(calling, meters, stats, [s for s in sections if s[1]], _conditions(hero))


def _score(score: int) -> str:
    return f"{score} ({modifier(score):+})" if modifier(score) else str(score)


def _attack(hero: Adventurer) -> str:
    kind = WEAPONS[hero.weapon.kind]
    at_range = kind.missile or (kind.thrown and hero.rank == "back")
    dice = "higher of 2d6" if kind.heavy or hero.paired else "1d6"
    extra = damage_bonus(hero, hero.weapon, at_range)
    return f"{weapon_bonus(hero, hero.weapon, at_range):+}, {dice}{f'{extra:+}' if extra else ''}"


def _gear(hero: Adventurer) -> list[str]:
    plus = hero.plus(hero.weapon)
    weapon = str(hero.weapon) + (" in each hand" if hero.paired else "")
    gear = [weapon + (f", wielded as +{plus}" if plus != hero.weapon.plus else "")]
    gear += [str(hero.armour)] if hero.armour else []
    gear += ["shield"] if hero.shield else []
    gear += [f"spare {weapon}" for weapon in hero.spares]
    wonders = Counter(
        f"{wonder} ({english.counted(wonder.charges, 'charge')})" if wonder.charges else str(wonder)
        for wonder in hero.wonders
    )
    gear += [name if count == 1 else f"{name} × {count}" for name, count in wonders.items()]
    stores = (
        (hero.herbs, "bunch of herbs", "bunches of herbs"),
        (hero.pots, "empty pot", ""),
        (hero.flasks, "flask or parchment", "flasks or parchments"),
    )
    gear += [english.counted(*store) for store in stores if store[0]]
    gear += [english.listed(map(label, hero.kit))] if hero.kit else []
    gear += hero.ingredients
    gear += [money.in_pence(hero.pence)] if hero.pence else []
    return [english.capital(line) for line in gear]


def _magic(hero: Adventurer) -> list[str]:
    return [
        f"{spell.name} ({hero.cost(spell)} HP{', focus' * (spell.name in hero.focus)})"
        for spell in sorted(hero.known_spells(), key=lambda spell: spell.level)
    ]


def _features(hero: Adventurer) -> list[str]:
    level = hero.career_level
    features = []
    if hero.career == "warrior":
        features.append("+1 to attack and damage")
        if level >= 3:
            features.append(f"Field dressing: 2d6/{levels.dressing_divisor(hero)} + 1")
        if level >= levels.LORD_LEVEL:
            features.append("No dragon can control them")
    elif hero.career == "priest":
        features.append(f"Book of Common Prayer: an hour's study eases {level} fatigue")
    else:
        features.append("Tome of Knowledge: +2 on lore, and reads magical writing")
        if level >= levels.HERO_LEVEL and not hero.made_stone:
            features.append(f"Seeks the Philosopher's Stone: {len(hero.ingredients)} of 4 found")
    if hero.other_levels:
        other = "wizard" if hero.career == "warrior" else "warrior"
        features.append(f"{english.counted(hero.other_levels, 'level')} taken as a {other}")
    return features


def _story(hero: Adventurer) -> list[str]:
    nature = english.listed(filter(None, (hero.virtue, hero.flaw)), "but")
    seat = f"Founder of {english.a(hero.seat)}" if hero.seat else ""
    lines = (hero.title, seat, hero.background, nature, f"Aged {hero.age}")
    return [english.capital(line) for line in lines if line]


def _conditions(hero: Adventurer) -> list[str]:
    fatigue = [f"{hero.fatigue} fatigue"] if hero.fatigue else []
    return fatigue + [describe(condition) for condition in hero.conditions]


def describe(condition: Condition[ConditionName]) -> str:
    if condition.name in ("gifted", "dulled"):
        return f"{condition.name} at {condition.skill}"
    return (
        f"{condition.name} {condition.amount:+}" if condition.name in _DETAILED else condition.name
    )
