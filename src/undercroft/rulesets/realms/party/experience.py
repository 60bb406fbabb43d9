"""Earning experience, and spending it on levels."""

from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import CAREERS
from undercroft.rulesets.realms.events import BecameHero, Founded, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.party import levels
from undercroft.rulesets.realms.party.decisions import PlayerDecisions

PER_HIT_DIE = 10
SHILLINGS_PER_POINT = 10
_GIFTED = 15


def award(delve: Delve, points: int) -> None:
    """Split evenly among the living. A hireling who fights takes half a share."""
    living = delve.living()
    halves = sum(2 if not hero.hired else hero.job != "bearer" for hero in living)
    if not halves or not (share := 2 * points // halves):
        return
    for hero in living:
        if not hero.hired:
            hero.experience += share * (10 + _tenths(hero)) // 10
    delve.table.tell(Won("experience", count=share))


def _tenths(hero: Adventurer) -> int:
    prime: int = getattr(hero, CAREERS[hero.career].prime)
    return (prime >= _GIFTED) + (hero.understanding >= _GIFTED)


def is_due(delve: Delve, hero: Adventurer) -> bool:
    below_cap = hero.level < hero.highest_level(bool(delve.house["past-ten"]))
    return not hero.hired and below_cap and hero.experience >= levels.needed(hero)


def level_up(delve: Delve, hero: Adventurer) -> None:
    hero.experience -= levels.needed(hero)
    before, title, seat = hero.hit_points, hero.title, hero.seat
    delve.table.tell(Won("level", hero.name, count=hero.level + 1))
    levels.rise(hero, PlayerDecisions(delve.table, hero), delve.house)
    delve.table.tell(Won("hit-points", hero.name, count=hero.hit_points - before))
    if hero.title != title:
        delve.table.tell(Won("title", hero.name, hero.title))
    if hero.seat and hero.seat != seat:
        delve.table.tell(Founded(hero.seat, hero.name))
    if hero.career_level == levels.HERO_LEVEL and hero.career != "hireling":
        delve.table.tell(BecameHero(hero.career, hero.name, hero.weapon.name))


def take_stock(delve: Delve) -> None:
    """At the stairs, in town and at the end: one level each, unless the Guild must train them."""
    if not delve.house["training"]:
        for hero in delve.present():
            if is_due(delve, hero):
                level_up(delve, hero)
