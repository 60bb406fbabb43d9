"""Choosing creatures to meet an order: which kind, how seasoned and how many."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import log
from typing import NamedTuple, get_args

from msgspec import Struct

from undercroft.adventure.vocabulary import Difficulty, Threat
from undercroft.crawl.toolkit import Brief, Muster, Order, Stream
from undercroft.rulesets.d6 import bestiary, catalogue
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.bestiary import Monster, Stats
from undercroft.rulesets.d6.stocking import yardstick
from undercroft.rulesets.d6.stocking.yardstick import Member

LOWEST_GRADE, HIGHEST_GRADE = -5, 40
_SHORT_FIGHT, _LONG_FIGHT = 1.5, 7
_CLIMAX_POINTS = 4
_DEEPER_FLOORS = 0.8
"""Risk adds up, so each floor of a longer adventure is gentler."""
_CLOSE_ENOUGH = 0.25
_AS_WRITTEN = 0.8
"""Whoever asks for a monster by name wants the one that they wrote."""


class _Parties(Struct):
    sizes: list[float]


class _Budgets(Struct):
    threats: dict[Threat, float]
    roles: dict[str, float]
    difficulties: dict[Difficulty, float]
    parties: _Parties


BUDGETS = catalogue.read("stocking", _Budgets)


class Troop(NamedTuple):
    misfit: float
    monster: Monster
    number: int
    cost: float


def budget(brief: Brief[Adventurer], order: Order) -> float:
    threat = order.threat
    if threat == "overwhelming" and not order.required:
        return BUDGETS.threats[threat] * max(1, BUDGETS.difficulties[brief.difficulty])
    if order.role == "finale" or threat == "overwhelming":
        threat = "stronger"
    return BUDGETS.threats[threat] * BUDGETS.roles[order.role] * _scale(brief)


def _scale(brief: Brief[Adventurer]) -> float:
    sizes = BUDGETS.parties.sizes
    scale = BUDGETS.difficulties[brief.difficulty] * sizes[min(len(brief.party), len(sizes)) - 1]
    return scale * brief.pressure * (_DEEPER_FLOORS if brief.floors > 1 else 1)


def threat_of(brief: Brief[Adventurer], cost: float) -> Threat:
    if cost >= 0.8 * BUDGETS.threats["overwhelming"]:
        return "overwhelming"
    threats: tuple[Threat, ...] = get_args(Threat)[:3]
    return min(threats, key=lambda threat: _gap(cost, BUDGETS.threats[threat] * _scale(brief)))


def _gap(cost: float, target: float) -> float:
    return abs(log(max(cost, 1e-6) / target))


@lru_cache(maxsize=8192)
def _graded(usual: Monster, grade: int, champion: bool) -> tuple[Monster, Stats]:
    monster = usual.graded(grade)
    if champion:
        monster = monster.model_copy(update={"points": _CLIMAX_POINTS, "fate": 1})
    return monster, monster.stats()


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    party, target = yardstick.members(brief.party), budget(brief, order)
    kin = brief.kin(bestiary.monsters(), order)
    troops = [min(_troops(party, m, order, target), key=lambda t: t.misfit) for m in kin]
    liked = [t for t in troops if t.monster.name == order.like and t.misfit < 1.2]
    best = min(troop.misfit for troop in troops)
    troop = stream.pick(liked or [t for t in troops if t.misfit <= best + _CLOSE_ENOUGH])
    threat = order.threat
    if _gap(troop.cost, target) > log(2) or (order.required and threat == "overwhelming"):
        threat = threat_of(brief, troop.cost)
    if order.role == "finale" and threat != "overwhelming":
        threat = "stronger"
    if order.required and threat == "overwhelming":
        threat = "stronger"
    return gathered(brief, troop.monster, troop.number, threat, climax=order.role == "finale")


def gathered(
    brief: Brief[Adventurer], monster: Monster, count: int, threat: Threat, *, climax: bool = False
) -> Muster:
    worldly = not {"undead", "spirits"}.issuperset(monster.folk)
    bought = worldly and monster.mind in ("speaks", "foreign") and not climax
    toll = 10 * (2 + brief.level) * (1 + get_args(Threat).index(threat)) if bought else 0
    numbers = {"climax": True} if climax else {}
    members = (monster.creatures(count),)
    return Muster(members, threat, monster.mind, monster.evil, toll=toll, numbers=dict(numbers))


def _troops(
    party: tuple[Member, ...], monster: Monster, order: Order, target: float
) -> Iterator[Troop]:
    """At each number, the two grades that lie either side of the target."""
    most = 1 if order.number == "one" else max(2, monster.most * max(len(party), 3) // 4)
    grade = 0
    for count in range(2 if order.number == "several" else 1, most + 1):
        troop = partial(_troop, party, monster, count, order, target)
        while grade < HIGHEST_GRADE and troop(grade).cost < target:
            grade += 1
        while grade > LOWEST_GRADE and troop(grade).cost > target:
            grade -= 1
        yield from (troop(grade), troop(grade + 1))
        if order.kind:
            yield troop(0)
        if grade < -1:
            return


def _troop(
    party: tuple[Member, ...], usual: Monster, count: int, order: Order, target: float, grade: int
) -> Troop:
    """A monster as printed suits better than a graded one, and so does a fight of fair length."""
    monster, stats = _graded(usual, grade, order.role == "finale" and count == 1)
    cost = yardstick.cost(party, stats, count)
    rounds = count * yardstick.measure(party, stats).rounds
    pace = 0.1 * max(0, rounds - _LONG_FIGHT) + 0.3 * max(0, _SHORT_FIGHT - rounds)
    misfit = 2 * _gap(cost, target) + (0.07 * grade if grade > 0 else -0.2 * grade) + pace
    if order.kind and not grade:
        misfit -= _AS_WRITTEN
    return Troop(misfit, monster, count, cost)
