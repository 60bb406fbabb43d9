"""A character as players see one."""

from undercroft import english
from undercroft.crawl.toolkit import Meter, Sheet
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import SPELLS, TALENTS


def sheet(hero: Adventurer) -> Sheet:
    linguist = "Linguist" in hero.talents
    sections = [
        ("Talents", [f"{name}: {TALENTS[name].text}" for name in hero.talents]),
        ("Spells, a wound each", list(SPELLS) if hero.apprentice else []),
        ("Gear", [_listed(gear) for gear in hero.gear]),
        ("Story", [hero.story] if hero.story else []),
    ]
    stats = [
        ("Skill points", str(hero.skill_points)),
        ("Water", english.counted(hero.water, "day")),
        ("Languages", "Common and most others" if linguist else "Common"),
        ("Carrying", f"the {hero.duty}" if hero.duty else ""),
        ("Spells last", english.counted(hero.spell_turns, "turn") if hero.apprentice else ""),
        ("Gender", hero.gender),
    ]
    conditions = [f"{c.name} ({c.skill})" if c.skill else c.name for c in hero.conditions]
    return Sheet(
        "Sorcerer's apprentice" if hero.apprentice else english.listed(hero.talents),
        [Meter("Wounds left", hero.wounds_left if hero.living else 0, hero.most_wounds)],
        [stat for stat in stats if stat[1]],
        [section for section in sections if section[1]],
        conditions + ["armour off"] * hero.stripped,
    )


def _listed(gear: Gear) -> str:
    article, name = gear.article, english.capital(gear.name)
    if gear.broken:
        return f"{name} (broken)"
    if article.shots or article.charges:
        return f"{name} ({english.counted(gear.charges, 'shot' if article.shots else 'charge')})"
    return f"{name} (an alchemist's)" if gear.brewed else name
