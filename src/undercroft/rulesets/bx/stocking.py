"""Choosing monsters to meet an order: which kind and how many. Their figures are never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from undercroft.adventure.contents import Creatures, Item, Numbers
from undercroft.adventure.vocabulary import Threat, Trait
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import AS_WRITTEN, Cost, Hoard, Muster, Order, Rank, Stream

from . import dice, guises, health, old_school, treasure
from .adventurer import Adventurer
from .bestiary import Monster, monsters, stats_of
from .catalogue import DATA, GEAR, HIGHEST_LEVEL, SPECIALS

Brief = toolkit.Brief[Adventurer]
_LENT = 0  # the one grade in the table: a monster's figures with none of its specials
_TOO_FAR = 2.0  # a scene's choice of species gives way if it misses its cost by this factor


def _grades(monster: Monster, level: int) -> list[Numbers]:
    return [guises.plain(monster)] if monster.specials and guises.can_lend(monster.attacks) else []


BUDGET = DATA.read("budget", toolkit.Budget)
COSTS = toolkit.CostTable("bx", "undercroft.rulesets.bx", (1, 3, 6), _grades)
_cost = lru_cache(maxsize=65_536)(COSTS.cost)


def _means(brief: Brief, specials: tuple[str, ...]) -> tuple[Trait, ...]:
    """What it takes to harm a monster, unless half of the party has a weapon that would."""
    flags = frozenset(flag for name in specials for flag in SPECIALS[name].flags)
    armed = (any(health.harmed_by(flags, b.element) for b in h.figures.melee) for h in brief.party)
    if not flags or 2 * sum(armed) >= len(brief.party):
        return ()
    if "fire-only" in flags:
        return ("fire",)
    return ("sorcery",) if "magic-only" in flags else ("silver",)


class _Search(toolkit.Search[Monster, Adventurer]):
    escorts = True

    def __init__(self, stream: Stream, brief: Brief, order: Order) -> None:
        super().__init__(stream, brief, order, BUDGET.target(brief, order))
        self._costs: dict[tuple[str, int], Cost] = {}

    def cost(self, rank: Rank[Monster]) -> Cost:
        (kind, count, _), brief = rank, self.brief
        if (kind.name, count) not in self._costs:
            guise = self.guise(kind)
            grade = _LENT if guise.borrowed and COSTS.grades(kind, 1) else AS_WRITTEN
            share, rounds = _cost(kind, grade, count, brief.level, brief.size)
            share *= BUDGET.change((), guises.added(kind, guise))
            self._costs[kind.name, count] = Cost(share, rounds)
        return self._costs[kind.name, count]

    def might(self, species: Monster) -> float:
        return dice.hit_dice(species.hit_dice).rank + len(species.specials)

    def allows(self, species: Monster) -> bool:
        if self.guise(species).borrowed:
            return guises.can_lend(species.attacks)
        return self.order.threat == "overwhelming" or not _means(self.brief, species.specials)


class BxStocking(toolkit.Stocking[Adventurer]):
    inhabited, species = 1 / 3, Monster
    treasure_is_experience = True

    def level(self, start: int, floor: int) -> int:
        return min(HIGHEST_LEVEL, start + (floor - 1) // 3)

    def muster(self, stream: Stream, brief: Brief, order: Order) -> Muster:
        if order.required and order.threat == "overwhelming":
            order = replace(order, threat="stronger")
        ranks, cost = (search := _Search(stream, brief, order)).run(monsters())
        too_weak = order.role == "finale" and cost.health < search.target / _TOO_FAR**2
        too_strong = order.threat != "overwhelming" and cost.health > search.target * _TOO_FAR
        if (order.words or order.rejected) and not order.harmless and (too_weak or too_strong):
            ranks, cost = _Search(stream, brief, replace(order, words=(), rejected=())).run(
                monsters()
            )
        threat = BUDGET.threat(brief, cost.health, order)
        threat = "stronger" if order.required and threat == "overwhelming" else threat
        first, guise = ranks[0].species, search.guise(ranks[0].species)
        members = [first.creatures(ranks[0].number, guises.dressed(first, guise))]
        members += (rank.species.creatures(rank.number) for rank in ranks[1:])
        met = self._mustered(brief, first, members, threat)
        mind = "speaks" if guise.mind else met.mind
        return replace(met, mind=mind, toll=0 if order.role == "finale" else met.toll)

    def summon(self, stream: Stream, brief: Brief, kind: str, count: int) -> Muster:
        monster = brief.named(monsters(), kind)
        threat = BUDGET.threat(
            brief, _cost(monster, AS_WRITTEN, count, brief.level, brief.size).health
        )
        return self._mustered(brief, monster, [monster.creatures(count)], threat)

    def _mustered(
        self, brief: Brief, kind: Monster, members: list[Creatures], threat: Threat
    ) -> Muster:
        stats = stats_of(members[0])
        bought = stats.nature not in ("undead", "enchanted") and kind.mind in ("speaks", "foreign")
        toll = self.price(brief) * (1 + get_args(Threat).index(threat)) * bought
        evil, means = kind.alignment == "Chaotic", _means(brief, stats.specials)
        return Muster(tuple(members), threat, kind.mind, evil, means=means, toll=toll)

    def bestiary(self) -> Mapping[str, Monster]:
        return monsters()

    def converted(self, monster: toolkit.OldMonster) -> toolkit.Conversion:
        return old_school.converted(monster)

    def treasure(self, stream: Stream, brief: Brief, shares: Sequence[float]) -> list[Hoard]:
        return treasure.hoards(stream, min(brief.level, HIGHEST_LEVEL), brief.size, shares)

    def gear(self, name: str) -> Mapping[str, Item]:
        return {gear: treasure.find(gear, name) for gear in GEAR}

    def price(self, brief: Brief) -> int:
        return 20 * brief.level
