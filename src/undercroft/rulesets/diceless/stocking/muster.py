"""Choosing creatures for a scene, and cutting a fight to a cost in wounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from undercroft.adventure.contents import Creatures
from undercroft.adventure.vocabulary import Threat, Trait
from undercroft.crawl.toolkit import Brief, Muster, Order, Stream
from undercroft.rulesets.diceless.adventurer import WOUNDS, Adventurer
from undercroft.rulesets.diceless.bestiary import Monster, bestiary
from undercroft.rulesets.diceless.catalogue import PEOPLE
from undercroft.rulesets.diceless.fight.enemy import LONGEST_BOSS, LONGEST_STRONG, Band, Plan
from undercroft.rulesets.diceless.fight.specials import SPIKE_FEET

SHARES: dict[Threat, float] = {"weaker": 0.17, "equal": 0.27, "stronger": 0.38, "overwhelming": 1.2}
"""Of the wounds that the party can take."""
FINALE_SHARE = 0.45
GRADES = {"easy": 0.55, "fair": 1.0, "hard": 1.5, "deadly": 2.2}
SILVER_A_WOUND = 10

_TAKES_ALL = {"petrify", "grapple"}
_TAKES_ONE = {"constrict", "web"}
_NEEDS_MEANS = {"bodiless", "silver-only"}
_SLOW_CURSES = {"vampirism", "lycanthropy"}


def budget(brief: Brief[Adventurer]) -> int:
    return WOUNDS * len(brief.party)


def grade(brief: Brief[Adventurer]) -> float:
    """Characters hardly grow, so deeper floors are only a little heavier."""
    return GRADES[brief.difficulty] * brief.pressure * min(1.15, 1 + 0.02 * (brief.floor - 1))


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    wounds, monsters = _wanted(brief, order), {**bestiary(), **brief.homebrew}
    monster = _choose(stream, brief, order, wounds, monsters)
    if order.role in ("finale", "guardian"):
        # A price that is paid later means nothing once the last fight is over.
        tricks = tuple(special for special in monster.specials if special != "bargains")
        monster = monster.model_copy(update={"specials": tricks})
    members = _gather(stream, order, monster, wounds, monsters, len(brief.party))
    return _enrol(stream, brief, order, monster, members, wounds)


def summon(stream: Stream, brief: Brief[Adventurer], kind: str, count: int) -> Muster:
    """Creatures that a user has named. Their cost follows from their number, not from the party."""
    monster = _bred(stream, brief.named(bestiary(), kind), {**bestiary(), **brief.homebrew})
    wounds = (2 + monster.damage_bonus) * (count / monster.gang) ** 0.5
    order = Order(monster.folk[0], "overwhelming")
    muster = _enrol(stream, brief, order, monster, (monster.creatures(count),), wounds)
    return replace(muster, numbers=muster.numbers | {"ordered": 0})


def _enrol(
    stream: Stream,
    brief: Brief[Adventurer],
    order: Order,
    monster: Monster,
    members: tuple[Creatures, ...],
    wounds: float,
) -> Muster:
    band = Band.of(members)
    personas = stream.shuffled(PEOPLE.rivals) if "rivals" in band.specials else []
    draft = Plan(
        rounds=1, personas=tuple(personas[: members[0].count]), role=order.role, ordered=wounds
    )
    plan = cut(stream, band, draft, wounds, len(brief.party))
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
    )


def _wanted(brief: Brief[Adventurer], order: Order) -> float:
    size = len(brief.party)
    if order.role == "wanderer":
        # A patrol undoes a day's healing, however quickly this party heals.
        return size + sum("Healthy" in hero.talents for hero in brief.party)
    share = SHARES[order.threat]
    if order.threat == "overwhelming":
        return share * budget(brief)
    if order.role == "finale":
        share = FINALE_SHARE
    elif order.role == "wayside":
        share = SHARES["weaker"]
    return share * budget(brief) * grade(brief)


def threat_of(wounds: int, party_wounds: int, ordered: Threat) -> Threat:
    share = wounds / party_wounds
    if ordered == "overwhelming" and share > 0.7:
        return "overwhelming"
    return "weaker" if share < 0.22 else "equal" if share < 0.34 else "stronger"


def toll(stream: Stream, wounds: int) -> int:
    """Loose enough that the price does not give the fight's length away."""
    return max(10, 10 * round(wounds * SILVER_A_WOUND * (0.75 + stream.random() / 2) / 10))


def _choose(
    stream: Stream,
    brief: Brief[Adventurer],
    order: Order,
    wounds: float,
    monsters: Mapping[str, Monster],
) -> Monster:
    kin = [_bred(stream, m, monsters) for m in brief.kin(monsters, order)]
    fair = [monster for monster in kin if _fair(monster, brief, order)] or kin
    suited = [monster for monster in fair if _worth(monster, wounds)] or fair
    for monster in suited:
        if monster.name == order.like:
            return monster
    several = 1 if order.number == "one" else 2
    weights = [
        monster.common * min(1, (LONGEST_STRONG + several * monster.damage_bonus) / wounds) ** 4
        for monster in suited
    ]
    return stream.weighted(suited, weights)


def _bred(stream: Stream, monster: Monster, monsters: Mapping[str, Monster]) -> Monster:
    parents = [monsters[name] for name in monster.parents if name in monsters]
    return monster.mixed(*stream.shuffled(parents)[:2]) if len(parents) > 1 else monster


def _fair(monster: Monster, brief: Brief[Adventurer], order: Order) -> bool:
    specials, size = set(monster.specials), len(brief.party)
    unavoidable = order.required or order.role != "ordinary"
    if specials & _NEEDS_MEANS and unavoidable:
        return False
    # New characters have no skill points, so could not save against what they must risk.
    if specials & {*_SLOW_CURSES, "terror"} and unavoidable and brief.floor == brief.level == 1:
        return False
    if order.role in ("wanderer", "wayside") and specials & {*_SLOW_CURSES, "petrify", "terror"}:
        return False
    return size >= (3 if specials & _TAKES_ALL else 2 if specials & _TAKES_ONE else 1)


def _worth(monster: Monster, wounds: float) -> bool:
    """A famous monster that falls in a round or two is a disappointment."""
    grand = monster.damage_bonus >= 9 and "rivals" not in monster.specials
    tricks = Band.of([monster.creatures(1)]).extras()
    return wounds >= max(monster.least, 4 if grand else 0, 2 * tricks)


def _gather(
    stream: Stream,
    order: Order,
    monster: Monster,
    wounds: float,
    monsters: Mapping[str, Monster],
    size: int,
) -> tuple[Creatures, ...]:
    alone = wounds <= LONGEST_STRONG + monster.damage_bonus and monster.gang == 1
    lone = order.number == "one" or (order.number == "any" and alone and not monster.allies[1:])
    crowd = round(wounds * monster.gang / (2 + monster.damage_bonus / 2))
    count = 1 if lone else max(2, min(12, crowd))
    members = [monster.creatures(count)]
    for name in monster.allies if order.number != "one" else ():
        band = Band.of(members)
        reach = LONGEST_STRONG * band.toll_per_round + band.most_bonus + band.extras()
        if "breath" in band.specials:
            reach += monster.damage_bonus
        raises_dead = (
            "lightning" in monster.specials
            and name in monsters
            and monsters[name].nature == "undead"
        )
        if raises_dead and len(members) == 1 and wounds >= 8 and stream.chance(0.4):
            master = monster.model_copy(update={"specials": (*monster.specials, "necromancy")})
            members = [master.creatures(count), monsters[name].creatures(2)]
        elif name in monsters and (reach < wounds or ("rivals" in band.specials and count > 3)):
            ally = monsters[name]
            if size > 1 or not _TAKES_ONE.intersection(ally.specials):
                members.append(ally.creatures(ally.gang if reach * 1.3 > wounds else 2 * ally.gang))
    return tuple(members)


def cut(
    stream: Stream, band: Band, plan: Plan, wounds: float, size: int, feet: int = SPIKE_FEET
) -> Plan:
    """`plan` with the rounds and the bonus that come nearest to `wounds`."""
    left = max(1, round(wounds) - band.extras())
    blast = 0
    if "breath" in band.specials or ("spikes" in band.specials and feet >= SPIKE_FEET):
        blast = min(band.blocks[0].damage_bonus, left * 2 // 5)
        left -= blast
    longest = LONGEST_BOSS if plan.role in ("finale", "guardian") else LONGEST_STRONG
    if _TAKES_ALL.intersection(band.specials):
        # Each round takes someone out of the fight, so a long one could not be won.
        longest = min(longest, max(1, size // 2))
    each = band.toll_per_round
    bonus = min(band.most_bonus, round(left * (0.25 + 0.35 * stream.random())))
    rounds = max(1, min(longest, (left - bonus) // each))
    bonus = max(0, min(band.most_bonus, left - rounds * each))
    schedule = _schedule(stream, bonus, rounds, early=not band.gang)
    return plan.model_copy(update={"rounds": rounds, "bonus": schedule, "blast": blast})


def _schedule(stream: Stream, bonus: int, rounds: int, *, early: bool) -> tuple[int, ...]:
    """A lone foe spends its bonus early, since lightning may cut it short."""
    weights: Sequence[float] = [rounds - n if early else 1 for n in range(rounds)]
    schedule = [0] * rounds
    for _ in range(bonus):
        schedule[stream.weighted(range(rounds), weights)] += 1
    return tuple(schedule)
