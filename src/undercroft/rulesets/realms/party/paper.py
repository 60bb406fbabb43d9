"""A character typed in from paper, and the rules that any character must keep."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Blank, paper
from undercroft.errors import RuleError
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import (
    ABILITIES,
    ARMOUR,
    CAREERS,
    DATA,
    HIRELINGS,
    KIT,
    RACES,
    SPELLS,
    WEAPONS,
)
from undercroft.rulesets.realms.kit import money
from undercroft.rulesets.realms.kit.gear import Armour, Weapon, forbids, vet_gear
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.party import creation, levels

HIGHEST_SCORE = 30
_OFF_HAND = ("nothing", "shield", "second weapon")
_OTHER_SPELLINGS = {"chain mail": "mail", "chainmail": "mail", "plate": "full plate"}

BLANKS = (
    Blank("name", "Name", example="Aldith"),
    Blank("race", "Race", tuple(RACES), "human"),
    Blank("career", "Career", tuple(CAREERS), "warrior"),
    Blank("level", "Level", example="1"),
    Blank("might", "Might", example="14"),
    Blank("agility", "Agility", example="11"),
    Blank("understanding", "Understanding", example="9"),
    Blank("luck", "Luck", example="12"),
    Blank("hit_points", "Hit points", example="11"),
    Blank("weapon", "Weapon, with any bonus", example="longsword"),
    Blank("armour", "Armour, with any bonus", example="leather"),
    Blank("off_hand", "Other hand", _OFF_HAND, "shield"),
    Blank("money", "Money: a gold is 16 shillings", example="1 gold 8 shillings"),
    Blank("experience", "Experience towards the next level", example="0"),
    Blank("focus", "A wizard's focus spells"),
    Blank("weapon_name", "The name of a warrior's favourite weapon"),
    Blank("age", "Age, if older than the Guild's youngest"),
    Blank("background", "Background", example="a ferry keeper"),
    Blank("virtue", "Virtue", example="steadfast"),
    Blank("flaw", "Flaw", example="quick to anger"),
)


def from_paper(written: Mapping[str, str], house: HouseRules) -> Adventurer:
    lines = {blank.name: " ".join(written.get(blank.name, "").split()) for blank in BLANKS}
    hero = Adventurer(
        id="",
        name=paper.name(lines),
        race=paper.one_of(lines["race"] or "human", RACES, "race"),
        career=paper.one_of(lines["career"], CAREERS, "career"),
        level=paper.number(lines, "level", 1),
        experience=paper.number(lines, "experience", 0),
        pence=money.read_pence(lines["money"]),
        background=lines["background"],
        virtue=lines["virtue"],
        flaw=lines["flaw"],
    )
    for ability in ABILITIES:
        setattr(hero, ability, paper.number(lines, ability, None))
    average = levels.base_hit_points(hero) + (7 * hero.level + 1) // 2
    hero.hit_points = paper.number(lines, "hit_points", average)
    creation.graduate(hero, house)
    hero.age = paper.number(lines, "age", hero.age, hero.age, RACES[hero.race].retires - 1)
    _arm(hero, lines)
    spells = paper.entries(lines["focus"])
    hero.focus = list(dict.fromkeys(paper.one_of(name, SPELLS, "spell") for name in spells))
    if hero.level >= levels.HERO_LEVEL:
        hero.title = "Hero"
    if hero.level >= levels.LORD_LEVEL:
        hero.seat = levels.SEATS[hero.career][0]
    vet(hero, house)
    if hero.level == 1 and house.get("hit-points") != "full":
        base = levels.base_hit_points(hero)
        if not base < hero.hit_points <= base + 6:
            raise RuleError(
                f"{hero.name}: {english.a(hero.race)} {hero.career} begins with {base} + 1d6 hit "
                f"points, so {hero.hit_points} is not possible at level 1."
            )
    return hero


def _arm(hero: Adventurer, lines: Mapping[str, str]) -> None:
    if lines["weapon"].lower() not in ("", "none"):
        kind, plus = _with_bonus(lines["weapon"])
        hero.weapon = Weapon(paper.one_of(kind, WEAPONS, "weapon", DATA.by_label(WEAPONS)), plus)
    if lines["armour"].lower() not in ("", "none", "no armour"):
        kind, plus = _with_bonus(lines["armour"])
        hero.armour = Armour(
            paper.one_of(kind, ARMOUR, "armour", _OTHER_SPELLINGS | DATA.by_label(ARMOUR)), plus
        )
    off_hand = paper.one_of(lines["off_hand"] or "nothing", _OFF_HAND, "use for the other hand")
    hero.shield, hero.paired = off_hand == "shield", off_hand == "second weapon"
    named = hero.career == "warrior" and hero.level >= levels.HERO_LEVEL
    if named or lines["weapon_name"]:
        name = paper.short(lines["weapon_name"]) or f"{hero.name}'s Own"
        hero.weapon = replace(hero.weapon, name=name, favourite=named)
    if hero.career == "wizard" or WEAPONS[hero.weapon.kind].missile:
        hero.rank = "back"


def vet(hero: Adventurer, house: HouseRules) -> None:
    try:
        for gear in (hero.weapon, *hero.spares, *hero.wonders, hero.armour, hero.put_by):
            if gear:
                vet_gear(gear)
        broken = _broken_by_person(hero, house) or _broken_by_gear(hero) or _broken_by_magic(hero)
    except RuleError as error:
        broken = str(error)
    if broken:
        raise RuleError(f"{hero.name}: {broken}")


def _broken_by_person(hero: Adventurer, house: HouseRules) -> str:
    race = RACES[hero.race]
    a_race = english.capital(english.a(hero.race))
    if hero.hired or hero.career == "hireling":
        if not (hero.hired and hero.career == "hireling" and hero.job in HIRELINGS):
            return f"A hireling is hired as {english.listed(map(english.a, HIRELINGS), 'or')}."
    elif hero.career not in race.careers:
        return f"{a_race} may only be {english.listed(map(english.a, race.careers), 'or')}."
    highest = hero.highest_level(bool(house.get("past-ten")))
    if not 1 <= hero.level <= highest:
        return f"{a_race} may only be of level 1 to {highest}."
    if not 0 <= hero.other_levels <= (hero.level if hero.race == "elf" else 0):
        return "Only an elf has levels in two careers, and they count towards its own level."
    for ability in ABILITIES:
        # Age wears scores down, and poison is kept apart from them, so 1 is the true floor.
        if not 1 <= getattr(hero, ability) <= HIGHEST_SCORE:
            return f"{ability.capitalize()} is rolled on 3d6, and never passes {HIGHEST_SCORE}."
    stores = (hero.pence, hero.herbs, hero.pots, hero.flasks, hero.months_owed)
    if hero.hit_points < 1 or min(hero.wounds, hero.fatigue, *stores) < 0:
        return "Hit points start at 1, and wounds, fatigue, money and stores at 0."
    if hero.status == "up" and hero.hp < 1:
        return "Nobody is on their feet at 0 hit points."
    return ""


def _broken_by_gear(hero: Adventurer) -> str:
    for gear in (hero.weapon, hero.armour):
        if gear and (rule := forbids(hero.race, hero.career, gear)):
            return rule
    weapon = WEAPONS[hero.weapon.kind]
    if hero.shield and hero.career == "wizard" and hero.race != "elf":
        return "A wizard cannot use armour of any kind, a shield included."
    if hero.paired and not (hero.career == "warrior" and weapon.light):
        return "Only a warrior may use a weapon in each hand, and both must be light."
    if unknown := [name for name in hero.kit if name not in KIT]:
        return f"There is no such small gear as {unknown[0]!r}. Use {english.listed(KIT, 'or')}."
    return ""


def _broken_by_magic(hero: Adventurer) -> str:
    for name in (*hero.focus, *hero.learned):
        if name not in SPELLS:
            return f"There is no spell called {name!r}."
    studied = [name for name in hero.focus if name not in hero.learned]
    as_wizard = hero.career_level if hero.career == "wizard" else hero.other_levels
    if hero.race == "elf":
        as_wizard = as_wizard or 1
    if studied and not as_wizard:
        return "Only a wizard has focus spells."
    for name in studied:
        if SPELLS[name].level > half_up(as_wizard):
            return (
                f"A wizard casts spells of up to half their level, rounded up. {name} is a level "
                f"{SPELLS[name].level} spell, which is beyond a level {as_wizard} wizard."
            )
    return "A wizard has one focus spell for each level." if len(studied) > as_wizard else ""


def _with_bonus(typed: str) -> tuple[str, int]:
    """Splits "+1 longsword" or "longsword +1"."""
    bonus = re.search(r"\+ ?([0-9]{1,3})", typed)
    return (typed.replace(bonus[0], "").strip(), int(bonus[1])) if bonus else (typed, 0)
