"""A character typed in from paper, and the checks on one read from a file."""

import re
from collections.abc import Mapping

from undercroft.crawl.toolkit import Blank, Condition, paper
from undercroft.errors import RuleError

from . import creation, experience
from .adventurer import Adventurer
from .catalogue import ABILITIES, CLASSES, CONDITIONS, DATA, GEAR, HIGHEST_LEVEL, SPELLS, TABLES

MOST_HP = 200
# The party's common stock stands in for these.
_COMMON = "torch|ration|backpack|sack|tinder|waterskin|arrow|bolt|spike|lantern|spell ?book"
_IN_COMMON = rf"(?i)(?!wand|scroll|.*(?:silver arrow|\+)).*\b({_COMMON})"
BLANKS = (
    Blank("name", "Name", example="Hild"),
    Blank("class", "Class", tuple(CLASSES), "Fighter"),
    Blank("level", "Level", example="1"),
    *(Blank(ability.lower(), ability, example="11") for ability in ABILITIES),
    *(Blank("hp", "Hit points"), Blank("xp", "Experience"), Blank("coins", "Gold")),
    Blank("alignment", "Alignment", creation.ALIGNMENTS),
    *(Blank("gear", "Weapons, armour, kit and magic items"), Blank("spells", "Spells")),
)


def from_paper(lines: Mapping[str, str]) -> Adventurer:
    lines = {key: value for key, value in lines.items() if value.strip()}
    name = paper.name(lines)
    if "class" not in lines:
        raise RuleError(f"{name} has no class. Give one of {', '.join(CLASSES)}.")
    calling = paper.one_of(lines["class"], CLASSES, "class", TABLES.spellings)
    scores = tuple(paper.number(lines, ability.lower(), 10, 3, 18) for ability in ABILITIES)
    hero = Adventurer(id="", name=name, calling=calling, scores=scores)
    xp = paper.number(lines, "xp", 0)
    for ability, least in hero.kind.least.items():
        if scores[ABILITIES.index(ability)] < least:
            raise RuleError(f"For the {calling} class, {name} needs {ability} {least} or more.")
    hero.level = paper.number(lines, "level", sum(xp >= n for n in hero.kind.xp), 1, HIGHEST_LEVEL)
    written = paper.entries(lines.get("spells", ""))
    spells = [paper.one_of(entry, SPELLS, "spell", TABLES.spellings) for entry in written]
    if beyond := [spell for spell in spells if not experience.slots(hero, [spell])[0]]:
        raise RuleError(
            f"As a level {hero.level} {calling.lower()}, {name} cannot cast {beyond[0]}."
        )
    # A book may hold more than can be memorised. The first that fit are in memory.
    hero.book = list(dict.fromkeys(spells)) if hero.kind.magic == "Magic-User" else []
    hero.prepared = experience.slots(hero, spells)[0]
    creation.season(hero)
    hero.hp = hero.most_hp = paper.number(lines, "hp", hero.hp, 1, MOST_HP)
    hero.xp, hero.coins = max(xp, hero.xp), paper.number(lines, "coins", 20)
    hero.alignment = paper.one_of(
        lines.get("alignment", "Neutral"), creation.ALIGNMENTS, "alignment"
    )
    # A comma inside an item's name is followed by its bonus: "sword +1, +3 against undead".
    written = paper.entries(re.sub(r", ?(?=\+[0-9] against)| ?\(.*?\)", " ", lines.get("gear", "")))
    if written:
        hero.gear = tuple(n for e in written if not re.match(_IN_COMMON, e) for n in _things(e))
        hero.conditions = [Condition("curse-bound")] * any(GEAR[n].seems for n in hero.gear)
        hero.load()
    if barred := [thing for thing in hero.gear if not hero.kind.may_use(thing)]:
        raise RuleError(f"The {calling} class cannot use {name}'s {barred[0]}.")
    return hero


def _things(entry: str) -> list[str]:
    """Such as "+1 sword" or "3 daggers"."""
    counted = re.match(r"([0-9]{1,2}) ?[x×]? ", entry)
    entry = re.sub(r"^(\+[0-9]) (.+)", r"\2 \1", entry[counted.end() if counted else 0 :])
    spellings = {f"{name}s": name for name in GEAR} | TABLES.spellings | DATA.by_label(GEAR)
    name = paper.one_of(entry, GEAR, "gear", spellings)
    return [name] * (int(counted[1]) if counted and GEAR[name].charges < 2 else 1)


def vet(hero: Adventurer) -> None:
    """It asks only whether the character can be played."""
    for what, things, names in (
        ("class", [hero.calling], CLASSES),
        ("gear", hero.gear, GEAR),
        ("spell", [*hero.book, *hero.prepared, *hero.spells], SPELLS),
        ("condition", [condition.name for condition in hero.conditions], CONDITIONS),
    ):
        for thing in (thing for thing in things if thing not in names):
            raise RuleError(f"Write {thing!r} as {paper.one_of(thing, names, what)!r}.")
    if not (1 <= hero.level <= HIGHEST_LEVEL and min(hero.xp, hero.coins) >= 0):
        raise RuleError(f"{hero.name} needs a level from 1 to 6, and no XP or gold below 0.")
    if len(hero.scores) != len(ABILITIES) or not all(3 <= score <= 18 for score in hero.scores):
        raise RuleError(f"{hero.name} needs six ability scores, each from 3 to 18.")
    if not (0 <= hero.hp <= hero.most_hp <= MOST_HP and hero.most_hp):
        raise RuleError(f"{hero.name}'s hit points must be within a maximum of 1 to {MOST_HP}.")
    if any(experience.slots(hero, spells)[0] != spells for spells in (hero.prepared, hero.spells)):
        raise RuleError(f"{hero.name} has more spells in memory than the class and level allow.")
