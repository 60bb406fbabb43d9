"""A character typed in from paper, and the rules that any character must keep."""

import re
from collections.abc import Mapping

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Blank, paper
from undercroft.errors import RuleError
from undercroft.rulesets.diceless.adventurer import MOST_ITEMS, WOUNDS, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, PICKS, SPELLS, TALENTS
from undercroft.rulesets.diceless.party.creation import PICKS_AT_START, TALENTS_AT_START, equipped

BLANKS = (
    Blank("name", "Name", example="Maud"),
    Blank("calling", "Calling", ("adventurer", "apprentice")),
    Blank("talents", "Three talents (none for an apprentice)", example="Frugal, Healthy, Mighty"),
    Blank("picks", "Two items", example="armour, axe"),
    Blank("wounds", "Wounds taken", example="0"),
    Blank("skill_points", "Skill points", example="0"),
    Blank("gender", "Gender"),
    Blank("story", "Story"),
)
_PICKS = {GEAR_KINDS[key].name: key for key in PICKS}
_OTHER_SPELLINGS = {
    spelling: GEAR_KINDS[key].name
    for spelling, key in (
        ("armor", "armour"),
        ("staff", "quarterstaff"),
        ("lockpick", "lock-pick"),
        ("crossbow", "bow"),
    )
}


def from_paper(lines: Mapping[str, str], house: HouseRules) -> Adventurer:
    name = paper.name(lines)
    calling = lines.get("calling", "").strip() or "adventurer"
    apprentice = paper.one_of(calling, ("adventurer", "apprentice"), "calling") == "apprentice"
    talents = [paper.one_of(word, TALENTS, "talent") for word in _entries(lines, "talents")]
    picks = [
        _PICKS[paper.one_of(word, _PICKS, "item", _OTHER_SPELLINGS)]
        for word in _entries(lines, "picks")
    ]
    if len(picks) > PICKS_AT_START:
        raise RuleError(f"{name}: a character chooses two items, not {len(picks)}.")
    hero = equipped(name, talents, picks, apprentice=apprentice)
    hero.talents = talents or hero.talents
    hero.wounds = paper.number(lines, "wounds", 0, high=WOUNDS)
    hero.skill_points = paper.number(lines, "skill_points", 0, high=999)
    hero.gender, hero.story = lines.get("gender", "").strip(), lines.get("story", "").strip()
    vet(hero, house)
    if barred := [GEAR_KINDS[key].name.lower() for key in picks if not hero.may_use(key)]:
        raise RuleError(f"{name}: an apprentice may not use {english.listed(barred, 'or')}.")
    return hero


def _entries(lines: Mapping[str, str], line: str) -> list[str]:
    return paper.entries(re.sub(r"\band\b", ",", lines.get(line, "")))


def vet(hero: Adventurer, house: HouseRules) -> None:
    if fault := _fault(hero, house):
        raise RuleError(f"{hero.name}: {fault}.")


def _fault(hero: Adventurer, house: HouseRules) -> str:
    if hero.apprentice and not house.get("apprentices", True):
        return "apprentices are not allowed in this game. Turn on the house rule apprentices"
    if hero.apprentice and hero.talents != ["Bookish"]:
        return "an apprentice has the Bookish talent and no other"
    if not hero.apprentice and len(set(hero.talents)) < max(TALENTS_AT_START, len(hero.talents)):
        return "an adventurer has at least three talents, all different"
    for talent in hero.talents:
        if talent not in TALENTS:
            return f"there is no talent called {talent!r}. Use {english.listed(TALENTS, 'or')}"
    for gear in hero.gear:
        if fault := gear_fault(gear):
            return fault
    if len(hero.gear) > MOST_ITEMS:
        return f"nobody can carry more than {MOST_ITEMS} items"
    if min(hero.wounds, hero.skill_points, hero.water, hero.forfeit, hero.spell_turns - 1) < 0:
        return "no figure on the sheet may be negative, and spells last at least a turn"
    if hero.living and (hero.wounds > WOUNDS + 5 or hero.forfeit >= WOUNDS):
        return f"nobody lives with {hero.wounds + hero.forfeit} wounds"
    return ""


def gear_fault(gear: Gear) -> str:
    if gear.key not in GEAR_KINDS:
        return f"there is no item called {gear.key!r}. Use {english.listed(GEAR_KINDS, 'or')}"
    powers = {"ring": TALENTS, "scroll": SPELLS}.get(gear.key)
    if powers and gear.power not in powers:
        return f"a {gear.key} holds one of {english.listed(powers, 'or')}, not {gear.power!r}"
    most = {"magic-armour": 3, "magic-shield": 2}.get(gear.key, 0)
    if not 0 <= gear.bonus <= most or gear.charges < 0:
        return f"the bonus of {gear.article.name.lower()} is 0 to {most}, and no charge is negative"
    return ""
