"""A character typed in from paper, and the checks on one read from a file."""

from collections.abc import Mapping

from undercroft.crawl.toolkit import Blank, paper
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import PIPS_IN_A_LEVEL, Adventurer
from undercroft.rulesets.d6.catalogue import (
    ATTRIBUTES,
    DATA,
    EXTRANORMAL,
    GEAR,
    PEOPLE,
    PRICES,
    QUALITIES,
    SKILLS,
)
from undercroft.rulesets.d6.party import building, templates
from undercroft.rulesets.d6.party.advancement import HIGHEST_SCORE

_MOST_BODY, _MOST_POINTS, _MOST_COINS, _HIGHEST_LEVEL = 200, 1_000, 1_000_000, 30

BLANKS = (
    Blank("name", "Name", example="Rohese"),
    Blank("template", "Template, which fills in any blanks", tuple(PEOPLE.templates), "Ranger"),
    Blank("level", "Level: 1, and 5 more for each year of adventuring", example="1"),
    *(Blank(name, name.title()) for name in (*ATTRIBUTES, *SKILLS.powers)),
    Blank(
        "skills",
        "Skills, and specializations like throwing (sling) +2D",
        example="marksmanship 5D+1, search 4D, stealth +1D",
    ),
    Blank("body", "Body Points"),
    Blank("points", "Character Points"),
    Blank("fate", "Fate Points"),
    Blank("gear", "Weapons, armour and kit"),
    Blank("qualities", "Disadvantages, Special Abilities and ties"),
    Blank("coins", "Silver"),
)


def from_paper(lines: Mapping[str, str]) -> Adventurer:
    lines = {key: value for key, value in lines.items() if value.strip()}
    name = paper.name(lines)
    if "template" in lines:
        hero = templates.bare(name, paper.one_of(lines["template"], PEOPLE.templates, "template"))
    elif missing := [attribute for attribute in ATTRIBUTES if attribute not in lines]:
        raise RuleError(f"{name} has no {missing[0].title()}. Give it, like 3D+1, or a template.")
    else:
        hero = Adventurer(id="", name=name, attributes={}, body=0, most_body=0)
    _attributes(hero, lines)
    hero.experience = PIPS_IN_A_LEVEL * (paper.number(lines, "level", 1, 1, _HIGHEST_LEVEL) - 1)
    hero.skills = building.read_skills(hero, lines.get("skills", ""))
    building.check_build(hero)
    average = building.BASE_BODY + round(hero.code("physique").mean)
    hero.body = hero.most_body = paper.number(lines, "body", hero.body or average, 1, _MOST_BODY)
    hero.points = paper.number(lines, "points", hero.points, 0, _MOST_POINTS)
    hero.fate = paper.number(lines, "fate", hero.fate, 0, _MOST_POINTS)
    hero.coins = paper.number(lines, "coins", templates.funds(hero), 0, _MOST_COINS)
    if "gear" in lines:
        hero.weapons, hero.armour, hero.shield, hero.kit = [], "", "", []
        for thing in paper.entries(lines["gear"]):
            hero.take(paper.one_of(thing, PRICES, "gear", DATA.by_label(PRICES)))
    qualities = paper.entries(lines.get("qualities", ""))
    hero.qualities = list(dict.fromkeys(paper.one_of(q, QUALITIES, "quality") for q in qualities))
    templates.ready_weapons(hero)
    if hero.fights_close:
        hero.rank = "front"
    elif not hero.template:
        hero.rank = "back"
    vet(hero)
    return hero


def _attributes(hero: Adventurer, lines: Mapping[str, str]) -> None:
    scores = {
        name: codes.read(lines[name]).score
        for name in (*ATTRIBUTES, *SKILLS.powers)
        if name in lines
    }
    magic, miracles = scores.pop("magic", 0), scores.pop("miracles", 0)
    if magic and miracles:
        raise RuleError("A character has dice in Magic or in Miracles, and not in both.")
    hero.attributes |= scores
    if magic or miracles:
        hero.power, hero.attributes[EXTRANORMAL] = (
            "magic" if magic else "miracles",
            magic or miracles,
        )


def vet(hero: Adventurer) -> None:
    """It asks only whether the character can be played, since play can take one past the limits."""
    wanted = {*ATTRIBUTES, *[EXTRANORMAL] * bool(hero.power)}
    if set(hero.attributes) != wanted:
        raise RuleError(f"{hero.name} must have these attributes: {', '.join(sorted(wanted))}.")
    building.check_skills(hero)
    for name, pips in (*hero.attributes.items(), *hero.skills.items()):
        if not 0 < pips <= 2 * HIGHEST_SCORE:
            raise RuleError(f"{hero.name}'s {name} must be from 1 to {2 * HIGHEST_SCORE} pips.")
    if not (0 <= hero.body <= hero.most_body <= _MOST_BODY and hero.most_body):
        raise RuleError(f"{hero.name}'s Body Points must be within a maximum of 1 to {_MOST_BODY}.")
    if hero.living and not hero.body:
        raise RuleError(f"{hero.name} is alive with no Body Points. Give at least 1.")
    if min(hero.points, hero.fate, hero.coins, hero.experience, hero.castings) < 0:
        raise RuleError(f"{hero.name}'s points, coins and experience cannot be below 0.")
    for what, things, names in (
        ("weapon", hero.weapons, GEAR.weapons),
        ("armour", [hero.armour] * bool(hero.armour), GEAR.armour),
        ("shield", [hero.shield] * bool(hero.shield), GEAR.shields),
        ("kit", hero.kit, GEAR.kit),
        ("quality", hero.qualities, QUALITIES),
    ):
        for thing in things:
            if thing not in names:
                raise RuleError(f"Write {thing!r} as {paper.one_of(thing, names, what)!r}.")
