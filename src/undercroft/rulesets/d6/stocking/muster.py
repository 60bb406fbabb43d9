"""Choosing creatures to meet an order: which kind, how seasoned and how many."""

from dataclasses import replace
from typing import get_args

from undercroft.adventure.contents import Numbers
from undercroft.adventure.vocabulary import Threat
from undercroft.crawl.toolkit import (
    AS_WRITTEN,
    Brief,
    Budget,
    Cost,
    CostTable,
    Muster,
    Order,
    Rank,
    Search,
    Stream,
)
from undercroft.rulesets.d6 import bestiary, catalogue
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.bestiary import Monster
from undercroft.rulesets.d6.stocking import guises

_SEASONING = (-5, -2, 2, 4, 6, 8, 10, 12, 15, 18, 22, 28, 40)
_CLIMAX_POINTS: Numbers = {"points": 4, "fate": 1}


def _grades(monster: Monster, level: int) -> list[Numbers]:
    return [monster.graded(pips).numbers() for pips in _SEASONING]


BUDGET = catalogue.read("budget", Budget)
# Ready-made characters have better gear from level 5.
COSTS = CostTable("d6", "undercroft.rulesets.d6.stocking", (1, 4, 5, 10), _grades)


class _Search(Search[Monster, Adventurer]):
    def cost(self, rank: Rank[Monster]) -> Cost:
        kind, brief = rank.species, self.brief
        health, rounds = COSTS.cost(kind, rank.grade, rank.number, brief.level, brief.size)
        specials = guises.specials_in(self.guise(kind), kind.specials)
        return Cost(health * BUDGET.change(kind.specials, specials), rounds)

    def might(self, species: Monster) -> float:
        return species.body

    def allows(self, species: Monster) -> bool:
        kept = guises.specials_in(self.guise(species), species.specials)
        return guises.PECULIAR.intersection(species.specials).issubset(kept)

    def most(self, species: Monster) -> int:
        return max(2, species.most * max(self.brief.size, 3) // 4)

    def grades(self, species: Monster) -> int:
        return len(_SEASONING)

    def weight(self, species: Monster) -> float:
        return 1


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    climax = order.role == "finale"
    beatable = order.required or order.threat != "overwhelming"
    if beatable and (climax or order.threat == "overwhelming") and not order.harmless:
        order = replace(order, threat="stronger")
    search = _Search(stream, brief, order, BUDGET.target(brief, order))
    (rank,), cost = search.run(bestiary.monsters())
    threat = BUDGET.threat(brief, cost.health, order)
    if order.required if threat == "overwhelming" else climax and not order.harmless:
        threat = "stronger"
    met = _mustered(brief, rank, threat, climax=climax and not order.harmless)
    (kind,), guise = met.members, search.guise(rank.species)
    kind = kind.model_copy(update={"numbers": guises.dressed(kind.numbers, guise)})
    return replace(met, members=(kind,))


def summon(brief: Brief[Adventurer], kind: str, count: int) -> Muster:
    monster = brief.named(bestiary.monsters(), kind)
    cost = COSTS.cost(monster, AS_WRITTEN, count, brief.level, brief.size)
    return _mustered(brief, Rank(monster, count), BUDGET.threat(brief, cost.health))


def _mustered(
    brief: Brief[Adventurer], rank: Rank[Monster], threat: Threat, *, climax: bool = False
) -> Muster:
    monster, count, grade = rank
    block = COSTS.numbers(monster, brief.level, grade)
    if climax and count == 1:
        block = block | _CLIMAX_POINTS
    worldly = not {"undead", "spirits"}.issuperset(monster.folk)
    bought = worldly and monster.mind in ("speaks", "foreign") and not climax
    toll = 10 * (2 + brief.level) * (1 + get_args(Threat).index(threat)) if bought else 0
    numbers: Numbers = {"climax": True} if climax else {}
    members = (monster.creatures(count, block),)
    return Muster(members, threat, monster.mind, monster.evil, toll=toll, numbers=numbers)
