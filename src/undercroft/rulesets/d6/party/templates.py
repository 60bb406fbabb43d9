"""Ready-made characters, from the ten templates."""

from itertools import cycle

from undercroft.crawl.toolkit import Stream
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import PIPS_IN_A_LEVEL, Adventurer, parent
from undercroft.rulesets.d6.catalogue import (
    ATTRIBUTES,
    EXTRANORMAL,
    GEAR,
    PEOPLE,
    PRICES,
    QUALITIES,
)

SILVER_A_DIE = 60
_LEVELS_A_YEAR = 5


def funds(hero: Adventurer) -> int:
    """In silver."""
    trades = ("trading", *(name for name in hero.skills if parent(name) == "trading"))
    dice = 3 + any(hero.code(name).dice >= 8 for name in trades)
    for attribute in ("charisma", "intellect"):
        code = hero.code(attribute)
        dice += (code.dice >= 4) - (code.dice <= 1)
    return SILVER_A_DIE * dice


def bare(name: str, template: str) -> Adventurer:
    """The template as printed, with no skills yet."""
    printed = PEOPLE.templates[template]
    scores = [codes.read(code).score for code in printed.attributes]
    hero = Adventurer(
        id="",
        name=name,
        template=template,
        attributes=dict(zip(ATTRIBUTES, scores, strict=True)),
        power=printed.power,
        body=printed.body,
        most_body=printed.body,
        rank="front" if printed.front else "back",
    )
    if printed.power:
        hero.attributes[EXTRANORMAL] = codes.read(printed.extranormal).score
    for thing in printed.gear:
        hero.take(thing)
    hero.coins = funds(hero)
    return hero


def suggested_skills(template: str) -> dict[str, int]:
    skills = PEOPLE.templates[template].skills
    return {skill: codes.read(code).score for skill, code in skills.items()}


def ready(name: str, template: str, level: int) -> Adventurer:
    hero, printed = bare(name, template), PEOPLE.templates[template]
    hero.skills = suggested_skills(template)
    for thing in printed.buys:
        hero.take(thing)
        hero.coins -= PRICES[thing]
    for thing in printed.veteran if level >= _LEVELS_A_YEAR else ():
        hero.take(thing)
    season(hero, level)
    ready_weapons(hero)
    return hero


def season(hero: Adventurer, level: int) -> None:
    """Give the experience of `level`: pips to each skill in turn, and some points in hand."""
    hero.experience = PIPS_IN_A_LEVEL * (level - 1)
    for skill, _ in zip(cycle(list(hero.skills)), range(hero.experience)):
        hero.skills[skill] += 1
    hero.points += level - 1
    hero.fate += 2 * (level - 1) // _LEVELS_A_YEAR


def ready_weapons(hero: Adventurer) -> None:
    """The best goes in hand."""

    def worth(name: str) -> tuple[bool, float]:
        weapon = GEAR.weapons[name]
        return hero.best_for(weapon.skill, (name,)) in hero.skills, hero.damage(weapon).mean

    hero.weapons.sort(key=worth, reverse=True)


def party(stream: Stream, size: int, level: int) -> list[Adventurer]:
    """Each has a Disadvantage, balanced in turn by a Special Ability and by a tie."""
    flaws, gifts, ties = (
        cycle(stream.shuffled(name for name, q in QUALITIES.items() if q.kind == kind))
        for kind in ("disadvantage", "ability", "tie")
    )
    heroes: list[Adventurer] = []
    for place, name in zip(cycle(PEOPLE.places), stream.shuffled(PEOPLE.names)[:size]):
        hero = ready(name, stream.pick(place), level)
        hero.qualities = [next(flaws), next(ties if len(heroes) % 2 else gifts)]
        heroes.append(hero)
    return heroes
