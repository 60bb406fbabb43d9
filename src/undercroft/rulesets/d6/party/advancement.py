"""Earning Character Points, and spending them on skills and attributes."""

from undercroft.crawl.toolkit import Move, Option, Phrase, menus
from undercroft.english import slug
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import Adventurer, parent, specialization
from undercroft.rulesets.d6.catalogue import ATTRIBUTE_OF, EXTRANORMAL, GEAR, SKILLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Did, Won
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.trials import rolls

FIRST_EXTRANORMAL_DIE = 20
HIGHEST_SCORE = 15 * codes.PIPS_IN_A_DIE
_HUMAN_LIMIT = Code(4)
_FEATS_ON_A_FLOOR = 2


def award(delve: Delve, heroes: list[Adventurer], points: int) -> None:
    if not heroes:
        return
    name = heroes[0].name if len(heroes) == 1 else "everyone"
    delve.table.tell(Won("points", name, count=points))
    for hero in heroes:
        if hero.studying:
            _study(delve, hero, points)
        else:
            hero.points += points


def _study(delve: Delve, hero: Adventurer, points: int) -> None:
    hero.saved += points
    if hero.saved >= FIRST_EXTRANORMAL_DIE:
        hero.points += hero.saved - FIRST_EXTRANORMAL_DIE
        hero.power, hero.studying, hero.saved = hero.studying, "", 0
        hero.attributes[EXTRANORMAL] = codes.PIPS_IN_A_DIE
        delve.table.tell(Won("power", hero.name, hero.power.title()))


def begin_study(delve: Delve, hero: Adventurer, power: str) -> None:
    hero.studying = "magic" if power == "magic" else "miracles"
    delve.table.tell(Won("studies", hero.name, power.title(), FIRST_EXTRANORMAL_DIE))


def reward_feat(delve: Delve, hero: Adventurer, skill: str, difficulty: int) -> None:
    """An obstacle of four times the skill's dice. A few a floor, as some can be tried for ever."""
    feats = delve.records.feats.setdefault(delve.floor.number, {})
    if difficulty >= 4 * hero.code(skill).dice and feats.get(hero.id, 0) < _FEATS_ON_A_FLOOR:
        feats[hero.id] = feats.get(hero.id, 0) + 1
        award(delve, [hero], 1)


def take_leisure(hero: Adventurer, areas: int) -> None:
    """The character may train until the party has entered this many more areas."""
    hero.leisure, hero.raised = areas, []


def cost(hero: Adventurer, name: str) -> int:
    """Of one pip in a skill, a specialization or an attribute."""
    dice = hero.code(name).dice
    if name != parent(name):
        return (dice + 1) // 2
    if ATTRIBUTE_OF[name] == name:
        return 10 * dice
    return 2 * dice if ATTRIBUTE_OF[name] == EXTRANORMAL else dice


def affordable(hero: Adventurer) -> list[str]:
    """One pip in each at a time, and in only one Extranormal skill. Known skills come first.

    A new specialization can be taken in any weapon that the character carries.
    """
    powers = SKILLS.powers.get(hero.power, [])
    if any(skill in hero.raised for skill in powers):
        powers = []
    ordinary = [skill for skills in SKILLS.attributes.values() for skill in skills]
    names = sorted((*powers, *ordinary), key=lambda skill: -hero.skills.get(skill, 0))
    narrow = [name for name in hero.skills if name != parent(name)]
    narrow += (specialization(GEAR.weapons[name].skill, name) for name in hero.weapons)
    return [
        name
        for name in (*names, *dict.fromkeys(narrow), *hero.attributes)
        if name not in hero.raised
        and name not in hero.capped
        and 0 < cost(hero, name) <= hero.points
        and hero.code(name).score < HIGHEST_SCORE
    ]


def moves(delve: Delve) -> list[Move]:
    return [
        Move(
            f"train:{hero.id}",
            "train",
            (hero.name, hero.points),
            Phrase("training"),
            who=hero.id,
            act=_train,
            args=(hero,),
        )
        for hero in delve.state.heroes
        if hero.leisure and hero.standing and not hero.waiting and affordable(hero)
    ]


def _train(delve: Delve, hero: Adventurer) -> None:
    def offer(name: str) -> tuple[Option, str]:
        raised = str(codes.of_score(hero.code(name).score + 1))
        return Option(slug(name), "raise", (name, raised, cost(hero, name))), name

    offers = map(offer, affordable(hero))
    if name := menus.pick(delve, "train", offers, (hero.name, hero.points), hero.id):
        improve(delve, hero, name)


def improve(delve: Delve, hero: Adventurer, name: str) -> None:
    price = cost(hero, name)
    hero.points -= price
    hero.raised.append(name)
    if name not in hero.attributes:
        hero.skills[name] = hero.skills.get(name, 0) + 1
    elif name != EXTRANORMAL and _reaches_the_limit(delve, hero, name):
        hero.points += price // 2
        hero.capped.append(name)
        delve.table.tell(Did("capped", hero.name, name))
        return
    else:
        hero.attributes[name] += 1
    hero.experience += 1
    delve.table.tell(Won("raised", hero.name, f"{name} {hero.code(name)}"))
    if name == "physique" and not hero.code(name).pips:
        gain = delve.table.roll("Body Points", who=hero.id)[0]
        hero.body, hero.most_body = hero.body + gain, hero.most_body + gain
        delve.table.tell(Won("hardier", hero.name, count=gain))


def _reaches_the_limit(delve: Delve, hero: Adventurer, attribute: str) -> bool:
    new = codes.of_score(hero.attributes[attribute] + 1)
    return rolls.throw(delve, attribute, new, hero) > rolls.throw(delve, "limit", _HUMAN_LIMIT)
