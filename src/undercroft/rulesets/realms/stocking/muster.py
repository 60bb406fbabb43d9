"""Choosing the monsters for a scene."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from undercroft.adventure.contents import Creatures, Numbers
from undercroft.adventure.vocabulary import Threat
from undercroft.crawl.toolkit import (
    AS_WRITTEN,
    Brief,
    Budget,
    Cost,
    CostTable,
    Guise,
    Muster,
    Order,
    Rank,
    Search,
    Stream,
)
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import Kind, Monster, Special, block_of, kinds, rebuilt
from undercroft.rulesets.realms.catalogue import read
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE
from undercroft.rulesets.realms.stocking import guises

_HIGHEST_AC = (11, 12, 14, 15, 17, 18, 18)
"""By level. A warrior could seldom hit anything that has more."""
_REBUILT_AC = (10, 10, 11, 12, 14, 15, 16)
"""By level. Armour only makes a fight longer, so any more is moved to a rebuilt one's attack."""
_GRADES = (0.2, 0.35, 0.5, 0.7, 0.9, 1.15, 1.45, 1.8, 2.3, 3.0)
"""A rebuilt monster's hit dice, as shares of three more than the party's level."""


def _at(by_level: Sequence[int], level: int) -> int:
    return by_level[min(level, len(by_level)) - 1]


def _grades(kind: Kind, level: int) -> list[Numbers]:
    """As the book's builder remakes it. One far above the party's level strikes more often."""
    usual, level = kind.block(), min(level, 10)
    least = usual.hit_dice - 1 if "vampire" in usual.specials else 1
    blocks = []
    for hit_dice in dict.fromkeys(max(least, ceil(share * (level + 3))) for share in _GRADES):
        monster = rebuilt(usual, hit_dice, _at(_REBUILT_AC, level))
        extra = min(3, max(0, 3 * (hit_dice - level) // (level + 6))) if usual.damage_dice else 0
        monster = monster.model_copy(update={"blows": min(10, monster.blows + extra)})
        blocks.append(monster.numbers())
    return blocks


BUDGET = read("budget", Budget)
COSTS = CostTable("realms", "undercroft.rulesets.realms.stocking", range(1, 11), _grades)


@lru_cache(maxsize=1024)
def _change(guise: Guise, usual: tuple[Special, ...]) -> float:
    """What a guise does to the cost of a fight."""
    return BUDGET.change(usual, guises.specials_in(guise, usual))


class _Search(Search[Kind, Adventurer]):
    escorts = True

    def cost(self, rank: Rank[Kind]) -> Cost:
        kind, brief = rank.species, self.brief
        cost = COSTS.cost(kind, rank.grade, rank.number, brief.level, self.size)
        change = _change(self.guise(kind), kind.specials)
        return cost if change == 1 else Cost(cost.health * change, cost.rounds)

    def might(self, species: Kind) -> float:
        return species.hit_dice

    def most(self, species: Kind) -> int:
        return 1 if "vampire" in species.specials else min(super().most(species), 16)

    def grades(self, species: Kind) -> int:
        return len(COSTS.grades(species, self.brief.level))

    def allows(self, species: Kind) -> bool:
        order, guise = self.order, self.guise(species)
        # Some have figures that mean nothing without their own way of fighting.
        peculiar = not species.damage_dice or species.targets != "ac"
        if peculiar and (guise.attack or guise.own_powers is not None):
            return False
        if "vampire" in species.specials and guise.own_powers is not None:
            return False
        if "vampire" in species.specials:
            # A vampire is somebody: there is only one, with a coffin, and it is worth the trouble.
            return order.number != "several" and order.threat != "weaker"
        return bool(species.damage_dice) or order.threat == "weaker"

    def allows_as_written(self, species: Kind) -> bool:
        armour = species.ac or 10 + species.hit_dice
        fled = self.order.threat == "overwhelming"
        return fled or min(armour, HIGHEST_DEFENCE) <= _at(_HIGHEST_AC, self.brief.level)


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    search = _Search(stream, brief, order, BUDGET.target(brief, order))
    ranks, cost = search.run(kinds())
    threat = BUDGET.threat(brief, cost.health, order)
    met = _mustered(brief, ranks, threat, search.guise(ranks[0].species))
    if order.harmless:
        return met
    if order.required:
        # Every party sets out with torches.
        met = replace(met, means=(), storied="vampire" in block_of(met.members[0]).specials)
    # Stronger monsters alone do not make a place deadly, since a party can walk round them. So
    # the harder it is, the more of them can be neither surprised nor bought.
    wary = stream.chance(min(0.8, 1.5 * BUDGET.even_fight(brief) - 0.4))
    return replace(met, alert=True, toll=0) if wary and met.threat != "overwhelming" else met


def summon(brief: Brief[Adventurer], kind: str, count: int) -> Muster:
    """Just as the bestiary has them, whatever they come to."""
    named = brief.named(kinds(), kind)
    cost = COSTS.cost(named, AS_WRITTEN, count, brief.level, brief.size)
    return _mustered(brief, [Rank(named, count)], BUDGET.threat(brief, cost.health), Guise())


@lru_cache(maxsize=1024)
def _block(kind: Kind, level: int, grade: int, guise: Guise) -> tuple[Monster, Numbers]:
    block = block_of(kind.creatures(1, COSTS.numbers(kind, level, grade)))
    block = block.model_copy(update=guises.changes(guise, block.body, block.specials))
    return block, block.numbers()


def _mustered(
    brief: Brief[Adventurer], ranks: Sequence[Rank[Kind]], threat: Threat, guise: Guise
) -> Muster:
    members: list[Creatures] = []
    blocks = []
    for kind, count, grade in ranks:
        block, numbers = _block(kind, brief.level, grade, Guise() if members else guise)
        members.append(kind.creatures(count, numbers))
        blocks.append(block)
    first = blocks[0]
    bribable = first.mind == "speaks" and first.body == "living"
    hit_dice = sum(block.hit_dice * rank.number for block, rank in zip(blocks, ranks, strict=True))
    rises = any("rises" in block.specials for block in blocks)
    return Muster(
        tuple(members),
        threat,
        first.mind,
        evil=first.family == "evil",
        alert="control" in first.specials,
        means=("fire",) if rises else (),
        toll=5 * hit_dice * (brief.level + 1) if bribable else 0,
        storied=not guise.borrowed and (rises or "vampire" in first.specials),
    )
