"""Choosing creatures for a scene, and cutting a fight to a cost in wounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from undercroft.adventure.contents import Creatures
from undercroft.adventure.vocabulary import Threat, Trait
from undercroft.crawl.toolkit import Brief, Cost, Muster, Order, Rank, Search, Stream
from undercroft.rulesets.diceless.adventurer import WOUNDS, Adventurer
from undercroft.rulesets.diceless.bestiary import Monster, bestiary
from undercroft.rulesets.diceless.catalogue import PEOPLE
from undercroft.rulesets.diceless.fight.enemy import (
    LONGEST_AVERAGE,
    LONGEST_BOSS,
    LONGEST_STRONG,
    Band,
    Plan,
)
from undercroft.rulesets.diceless.fight.specials import SPIKE_FEET
from undercroft.rulesets.diceless.stocking import guises, menace

SHARES: dict[Threat, float] = {"weaker": 0.17, "equal": 0.27, "stronger": 0.38, "overwhelming": 1.2}
"""Of the wounds that the party can take."""
FINALE_SHARE = 0.45
GRADES = {"easy": 0.55, "fair": 1.0, "hard": 1.5, "deadly": 2.2}
SILVER_A_WOUND = 10

_TAKES_ALL = {"petrify", "grapple"}
_TAKES_ONE = {"constrict", "web"}
_NEEDS_MEANS = {"bodiless", "silver-only"}
_SLOW_CURSES = {"vampirism", "lycanthropy"}
_FAMOUS = {*_NEEDS_MEANS, *_SLOW_CURSES, "petrify"}
"""A monster with one of these is no good for lending its figures to another."""
_BLASTS = {"breath", "spikes"}
_ROUNDS_AFTER_A_BLAST = 3
_NEAR_ENOUGH = 2
_ROAMING = ("wanderer", "wayside")


def budget(brief: Brief[Adventurer]) -> int:
    return WOUNDS * len(brief.party)


def grade(brief: Brief[Adventurer]) -> float:
    """Characters hardly grow, so deeper floors are only a little heavier."""
    return GRADES[brief.difficulty] * brief.pressure * min(1.15, 1 + 0.02 * (brief.floor - 1))


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    wounds, monsters = _wanted(brief, order), brief.known(bestiary())
    bred = {name: _bred(stream, monster, monsters) for name, monster in monsters.items()}
    # A user's monster is as they wrote it.
    for name in [n for n in bred if n not in brief.homebrew and order.folk in bred[n].folk]:
        if order.guise.own_powers is not None and _FAMOUS.intersection(bred[name].specials):
            del bred[name]
        else:
            bred[name] = guises.dressed(bred[name], order.guise, wounds)
    brief = replace(brief, homebrew={name: bred[name] for name in brief.homebrew})
    search = _Search(stream, brief, order, wounds)
    ((monster, count, _),), _ = search.run(bred)
    if order.role in ("finale", "guardian"):
        # A price that is paid later means nothing once the last fight is over.
        tricks = tuple(special for special in monster.specials if special != "bargains")
        monster = monster.model_copy(update={"specials": tricks})
    sorcerer = "lightning" in monster.specials and not order.alone
    necromancer = sorcerer and wounds >= 8 and stream.chance(0.4)
    members = search.gathered(Rank(monster, count), necromancer=necromancer)
    return _enrol(stream, brief, order, monster, members, wounds)


def summon(stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
    """Creatures that a user has named. Their cost follows from their number, not from the party."""
    monster = _bred(stream, brief.named(bestiary(), kind), brief.known(bestiary()))
    wounds = (2 + monster.damage_bonus) * (count / monster.gang) ** 0.5
    order = Order(monster.folk[0], "overwhelming")
    return _enrol(stream, brief, order, monster, (monster.creatures(count),), wounds, fixed=True)


def _enrol(
    stream: Stream,
    brief: Brief[Adventurer],
    order: Order,
    monster: Monster,
    members: tuple[Creatures, ...],
    wounds: float,
    *,
    fixed: bool = False,
) -> Muster:
    band = Band.of(members)
    personas = stream.shuffled(PEOPLE.rivals) if "rivals" in band.specials else []
    draft = Plan(
        rounds=1,
        personas=tuple(personas[: members[0].count]),
        role=order.role,
        ordered=0 if fixed or order.harmless else wounds,
        prowls=menace.prowling(brief) if order.role == "wanderer" and not order.harmless else 0,
    )
    plan = cut(stream, band, draft, wounds, brief)
    means: tuple[Trait, ...] = ()
    if "bodiless" in band.specials:
        means = ("sorcery",)
    elif "silver-only" in band.specials:
        means = ("silver", "sorcery")
    # The dead and the made bargain only when a master compels them.
    bargains = monster.mind in ("speaks", "foreign") and monster.nature in ("living", "infernal")
    return Muster(
        members=members,
        threat=threat_of(band.cost(plan), budget(brief), order.threat),
        mind=monster.mind,
        evil=monster.evil,
        alert="watchful" in band.specials,
        means=means,
        toll=toll(stream, band.cost(plan)) if bargains else 0,
        numbers=plan.model_dump(mode="json"),
        storied=bool(means) or "vampirism" in monster.specials,
        implacable=monster.mind == "mindless" and monster.nature in ("undead", "construct"),
    )


def _wanted(brief: Brief[Adventurer], order: Order) -> float:
    size = len(brief.party)
    if order.harmless:
        return 1
    if order.role == "wanderer":
        # Intruders undo at least a day's healing, however quickly this party heals.
        healing = size + sum("Healthy" in hero.talents for hero in brief.party)
        return max(healing, menace.wanderers_share(brief) * budget(brief))
    share = SHARES[order.threat]
    if order.threat == "overwhelming":
        return share * budget(brief)
    if order.role == "finale":
        share = FINALE_SHARE
    elif order.role == "wayside":
        share = SHARES["weaker"]
    return min(menace.MOST_SHARE, share * grade(brief)) * budget(brief)


def threat_of(wounds: int, party_wounds: int, ordered: Threat) -> Threat:
    share = wounds / party_wounds
    if ordered == "overwhelming" and share > 0.7:
        return "overwhelming"
    return "weaker" if share < 0.22 else "equal" if share < 0.34 else "stronger"


def toll(stream: Stream, wounds: int) -> int:
    """Loose enough that the price does not give the fight's length away."""
    return max(10, 10 * round(wounds * SILVER_A_WOUND * (0.75 + stream.random() / 2) / 10))


def _bred(stream: Stream, monster: Monster, monsters: Mapping[str, Monster]) -> Monster:
    parents = [monsters[name] for name in monster.parents if name in monsters]
    return monster.mixed(*stream.shuffled(parents)[:2]) if len(parents) > 1 else monster


class _Search(Search[Monster, Adventurer]):
    """The referee sets a fight's length, so a group costs what is wanted as far as it can reach."""

    def cost(self, rank: Rank[Monster]) -> Cost:
        band = Band.of(self.gathered(rank))
        return Cost(min(self.target, _reach(band)), LONGEST_AVERAGE)

    def counts(self, species: Monster) -> Sequence[int]:
        number, wounds = self.order.number, self.target
        alone = wounds <= LONGEST_STRONG + species.damage_bonus and species.gang == 1
        if number == "one" or (number == "any" and alone and not species.allies[1:]):
            return (1,)
        return (max(2, min(12, round(wounds * species.gang / (2 + species.damage_bonus / 2)))),)

    def allows(self, species: Monster) -> bool:
        brief, order = self.brief, self.order
        specials, size = set(species.specials), len(brief.party)
        unavoidable = order.required or order.role != "ordinary"
        if specials & _BLASTS and species.damage_bonus + _ROUNDS_AFTER_A_BLAST > self.target:
            return False
        if specials & _NEEDS_MEANS and unavoidable:
            return False
        # New characters have no skill points, so could not save against what they must risk.
        if specials & {*_SLOW_CURSES, "terror"} and unavoidable and brief.floor == brief.level == 1:
            return False
        if order.role in _ROAMING and specials & {*_SLOW_CURSES, "petrify", "terror"}:
            return False
        return size >= (3 if specials & _TAKES_ALL else 2 if specials & _TAKES_ONE else 1)

    def prefers(self, species: Monster) -> bool:
        """A famous monster that falls in a round or two is a disappointment."""
        grand = species.damage_bonus >= 9 and "rivals" not in species.specials
        tricks = Band.of([species.creatures(1)]).extras()
        return self.target >= max(species.least, 4 if grand else 0, 2 * tricks)

    def might(self, species: Monster) -> float:
        return species.damage_bonus + len(species.specials)

    def weight(self, species: Monster) -> float:
        return 1 if self.order.guise.borrowed else species.common

    def gathered(self, rank: Rank[Monster], *, necromancer: bool = False) -> tuple[Creatures, ...]:
        """With those of its allies that it needs. A `necromancer` has any that are undead."""
        (monster, count, _), wounds = rank, self.target
        members, known = [monster.creatures(count)], self.brief.known(bestiary())
        for name in () if self.order.number == "one" or self.order.alone else monster.allies:
            band, ally = Band.of(members), known.get(name)
            if ally is None or (len(self.brief.party) == 1 and _TAKES_ONE & set(ally.specials)):
                continue
            if necromancer and len(members) == 1 and ally.nature == "undead":
                master = monster.model_copy(update={"specials": (*monster.specials, "necromancy")})
                members = [master.creatures(count), ally.creatures(2)]
            elif _reach(band) < wounds or ("rivals" in band.specials and count > 3):
                members.append(
                    ally.creatures(ally.gang * (1 if _reach(band) * 1.3 > wounds else 2))
                )
        return tuple(members)


def _blast(band: Band, feet: int = SPIKE_FEET) -> int:
    """Breath and spikes deal the whole of the bonus, besides the bonus that the fight has."""
    thrown = _BLASTS if feet >= SPIKE_FEET else {"breath"}
    return max((b.damage_bonus for b in band.blocks if thrown & set(b.specials)), default=0)


def _reach(band: Band) -> int:
    """The most that it can cost."""
    return LONGEST_STRONG * band.toll_per_round + band.most_bonus + band.extras() + _blast(band)


def cut(
    stream: Stream,
    band: Band,
    plan: Plan,
    wounds: float,
    brief: Brief[Adventurer],
    feet: int = SPIKE_FEET,
) -> Plan:
    """`plan` with the rounds and the bonus that come nearest to `wounds`."""
    blast = _blast(band, feet)
    left = max(1, round(wounds) - band.extras() - blast)
    longest = LONGEST_BOSS if plan.role in ("finale", "guardian") else LONGEST_STRONG
    fury = 0
    if _TAKES_ALL.intersection(band.specials):
        # Each round takes someone out of the fight, so a long one could not be won.
        longest = min(longest, max(1, len(brief.party) // 2))
    elif plan.ordered and band.members[0].name not in brief.homebrew:
        # A monster that a user wrote or chose is no fiercer than its kind.
        short = left - longest * band.toll_per_round - band.most_bonus
        fury = max(0, -(-(short - _NEAR_ENOUGH) // longest))
    each = band.toll_per_round + fury
    bonus = min(band.most_bonus, round(left * (0.25 + 0.35 * stream.random())))
    rounds = max(1, min(longest, (left - bonus) // each))
    bonus = max(0, min(band.most_bonus, left - rounds * each))
    schedule = _schedule(stream, bonus, rounds, early=not band.gang)
    figures = {"rounds": rounds, "bonus": schedule, "fury": fury, "blast": blast}
    return plan.model_copy(update=figures)


def _schedule(stream: Stream, bonus: int, rounds: int, *, early: bool) -> tuple[int, ...]:
    """A lone foe spends its bonus early, since lightning may cut it short."""
    weights: Sequence[float] = [rounds - n if early else 1 for n in range(rounds)]
    schedule = [0] * rounds
    for _ in range(bonus):
        schedule[stream.weighted(range(rounds), weights)] += 1
    return tuple(schedule)
