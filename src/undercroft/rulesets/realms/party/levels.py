"""What each new level brings."""

from msgspec.structs import replace

from undercroft.adventure.model import HouseRules
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import (
    CAREERS,
    RACES,
    SPELLS,
    STORY,
    WEAPONS,
    Ability,
    Career,
    Seat,
)
from undercroft.rulesets.realms.party.decisions import ChoiceText, Decisions

HERO_LEVEL = 5
LORD_LEVEL = 9
_WORTH_FOCUS = (
    *("Vacuum", "Magic Blast", "Magic Bolt", "Haste", "Magic Dart", "Enchant Item"),
    *("Change Stone Form", "Death Cloud", "Thunder", "Light", "Breeze"),
)
SEATS: dict[Career, tuple[Seat, ...]] = {
    "warrior": ("stronghold",),
    "priest": ("church", "order"),
    "wizard": ("tower", "university"),
}
_BODILY: tuple[Ability, ...] = ("might", "agility")


def needed(hero: Adventurer) -> int:
    """Experience for the next level. It is earned afresh each time."""
    return 100 * hero.level


def base_hit_points(hero: Adventurer) -> int:
    return RACES[hero.race].hit_points or CAREERS[hero.career].hit_points


def rise(hero: Adventurer, decisions: Decisions, house: HouseRules) -> None:
    first_in_career = hero.level == hero.other_levels
    hero.level += 1
    growth = house.get("hit-points", "1d6")
    hero.hit_points += 1 if growth == "1" else decisions.dice("hit points", 1)
    if growth == "full":
        hero.hit_points += base_hit_points(hero)
    if hero.level == HERO_LEVEL:
        hero.title = "Hero"
    if hero.career_level == HERO_LEVEL:
        _come_into_strength(hero, decisions)
    if hero.career_level == LORD_LEVEL:
        hero.seat = decisions.pick("seat", SEATS[hero.career])
        if hero.career == "warrior":
            hero.title = decisions.word("title", STORY["titles"])
    if hero.career == "wizard" and not (first_in_career and hero.focus):
        choose_focus(hero, decisions)


def _come_into_strength(hero: Adventurer, decisions: Decisions) -> None:
    if hero.career == "warrior":
        hero.might += 2
        name_weapon(hero, decisions)
    elif hero.career == "priest":
        hero.understanding += 1
        ability = decisions.pick(
            "priest-score", _BODILY, lambda name: ChoiceText("score", (getattr(hero, name),))
        )
        setattr(hero, ability, getattr(hero, ability) + 1)
    else:
        hero.understanding += 2


def name_weapon(hero: Adventurer, decisions: Decisions) -> None:
    if not WEAPONS[hero.weapon.kind].makeshift:
        name = hero.weapon.name or decisions.word("weapon-name", STORY["weapon_names"])
        hero.weapon = replace(hero.weapon, name=name, favourite=True)


def choose_focus(hero: Adventurer, decisions: Decisions) -> None:
    unfocused = [spell.name for spell in hero.known_spells() if spell.name not in hero.focus]
    best = [name for name in _WORTH_FOCUS if name in unfocused]
    if unfocused:
        hero.focus.append(
            decisions.pick("focus", list(dict.fromkeys(best + unfocused)), _show_spell)
        )


def _show_spell(name: str) -> ChoiceText:
    return ChoiceText("spell", (SPELLS[name].level,), SPELLS[name].text)


def dressing_divisor(warrior: Adventurer) -> int:
    """Field dressing heals 2d6 divided by this, plus 1."""
    return max(2, 5 - warrior.career_level // 3)
