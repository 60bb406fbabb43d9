"""Choosing the monsters for a scene."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import log
from operator import attrgetter
from typing import NamedTuple

from undercroft.adventure.vocabulary import Threat
from undercroft.crawl.toolkit import Brief, Muster, Order, Stream
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import (
    MOST_HIT_DICE,
    Kind,
    Monster,
    epithet,
    kinds,
    rebuilt,
)
from undercroft.rulesets.realms.stocking import danger
from undercroft.rulesets.realms.stocking.yardstick import (
    Forecast,
    Match,
    Yardstick,
    forecast,
    match,
)

_HIGHEST_AC = (10, 11, 13, 14, 16, 17, 18)
"""By level. Armour past this makes a fight longer without making it more dangerous."""
_ROUNDS = (3.5, 6.0)
_LEADERS_SHARE = 0.5
_AS_WRITTEN = 1.6
"""How far over its budget a monster that is asked for by name may go before it is rebuilt."""


class Candidate(NamedTuple):
    """Some monsters of one kind that could be sent."""

    match: Match
    size: int
    forecast: Forecast
    oddness: float
    """How far it strays from the bestiary."""
    kind: Kind
    name: str
    """The kind's, which is asked for too often to look up."""


def yardstick(brief: Brief[Adventurer]) -> Yardstick:
    past_ten = bool(brief.house.get("past-ten"))
    members = [
        (hero.career, min(brief.level, hero.highest_level(past_ten)))
        for hero in brief.party
        if not hero.hired
    ]
    return Yardstick.of(members or [("warrior", brief.level)])


def muster(stream: Stream, brief: Brief[Adventurer], order: Order) -> Muster:
    party = yardstick(brief)
    even = danger.even_fight(brief, party)
    target = danger.cost(even, order)
    packs = _candidates(brief, party, order)
    led = order.role in ("guardian", "finale") and order.number != "several"
    if order.number == "several":
        choice = [pack for pack in packs if pack.size > 1]
    elif led or order.number == "one":
        choice = [pack for pack in packs if pack.size == 1]
    else:
        choice = packs
    led = led and order.number == "any" and len(party.members) > 1
    if order.kind:
        usual = choice[0].kind.block()
        written = [pack for pack in choice if pack.match.monster == usual]
        choice = [pack for pack in written if pack.forecast.cost < _AS_WRITTEN * target] or choice
        others = _candidates(brief, party, replace(order, kind=""))
        packs = [pack for pack in others if pack.kind.name != order.kind]
    first = _best(stream, choice, target * (_LEADERS_SHARE if led else 1), order, led)
    ranks = [first]
    if first.forecast.cost < 0.7 * target:
        ranks += _escort(party, first, packs, target)
    met = _mustered(party, ranks, danger.threat(even, _outlook(party, ranks).cost, order))
    if order.required:
        # Every party sets out with torches, and more are left on any floor that has trolls.
        met = replace(met, means=(), storied="vampire" in first.match.monster.specials)
    wary = stream.chance(danger.wariness(even)) and met.threat != "overwhelming"
    return replace(met, alert=True, toll=0) if wary else met


def _candidates(brief: Brief[Adventurer], party: Yardstick, order: Order) -> list[Candidate]:
    grand = order.number != "several" and order.threat in ("stronger", "overwhelming")
    packs: list[Candidate] = []
    harmful: list[Candidate] = []
    for kind in brief.kin(kinds(), order):
        sent = _packs(party, kind, kind.folk[0] != order.folk, bool(order.kind))
        if "vampire" in kind.specials and not order.kind:
            # A vampire is somebody: it comes alone, with a coffin, and is worth the trouble.
            sent = [pack for pack in sent if grand and pack.size == 1]
        packs += sent
        harmful += sent if kind.damage_dice else ()
    return packs if order.threat == "weaker" else harmful or packs


def summon(brief: Brief[Adventurer], kind: str, count: int) -> Muster:
    """Just as the bestiary has them, whatever they come to."""
    party = yardstick(brief)
    named = brief.named(kinds(), kind)
    matched = match(party, named.block())
    pack = Candidate(matched, count, forecast(party, [(matched, count)]), 0, named, named.name)
    even = danger.even_fight(brief, party)
    return _mustered(party, [pack], danger.nearest_threat(even, pack.forecast.cost))


def _outlook(party: Yardstick, ranks: Sequence[Candidate]) -> Forecast:
    return forecast(party, [(pack.match, pack.size) for pack in ranks])


def _mustered(party: Yardstick, ranks: Sequence[Candidate], threat: Threat) -> Muster:
    monster = ranks[0].match.monster
    bribable = monster.mind == "speaks" and monster.body == "living"
    hit_dice = sum(pack.match.monster.hit_dice * pack.size for pack in ranks)
    rises = any("rises" in pack.match.monster.specials for pack in ranks)
    return Muster(
        tuple(pack.kind.creatures(pack.size, pack.match.monster.numbers()) for pack in ranks),
        threat,
        monster.mind,
        monster.evil,
        alert="control" in monster.specials,
        means=("fire",) if rises else (),
        toll=5 * hit_dice * (party.level + 1) if bribable else 0,
        storied=rises or "vampire" in monster.specials,
    )


def _best(
    stream: Stream, packs: Sequence[Candidate], target: float, order: Order, led: bool
) -> Candidate:
    """Each kind has its luck drawn once, so a kind with many variants has no more chances."""
    names = dict.fromkeys(map(attrgetter("name"), packs))
    luck: dict[str, float] = {
        name: 0.45 * stream.random() - 0.6 * (name == order.like) for name in names
    }
    patient = order.threat == "overwhelming"

    def fault(pack: Candidate) -> float:
        cost, rounds = pack.forecast
        miss = _miss(cost, rounds * 1.5 if led else rounds, target, patient)
        return miss + pack.oddness + luck[pack.name] + 0.12 * stream.random()

    least, most = target / 3, target * 2
    near = [pack for pack in packs if least < pack.forecast.cost < most]
    return min(near or packs, key=fault)


def _miss(cost: float, rounds: float, target: float, patient: bool = False) -> float:
    shortest, longest = _ROUNDS
    miss = 2 * abs(log(cost / target))
    if rounds < shortest:
        return miss + (shortest - rounds) * 0.25
    overrun = rounds - longest - 3 * target
    return miss + overrun * 0.15 if overrun > 0 and not patient else miss


def _escort(
    party: Yardstick, leader: Candidate, packs: Sequence[Candidate], target: float
) -> list[Candidate]:
    chief = leader.match.monster
    lesser = [
        pack
        for pack in packs
        if pack.forecast.cost < target
        and pack.match.monster.hit_dice <= chief.hit_dice
        and pack.match.monster.blows <= chief.blows
        and (pack.match.monster.name != chief.name or pack.match.monster.epithet != chief.epithet)
    ]

    def fault(pack: Candidate) -> float:
        sameness = 0.4 * (pack.match.monster.name == chief.name)
        return _miss(*_outlook(party, [leader, pack]), target) + pack.oddness + sameness

    escort = min(lesser, key=fault, default=None)
    if escort is None or fault(escort) > _miss(*leader.forecast, target) + 0.6:
        return []
    return [escort]


@lru_cache(maxsize=2048)
def _packs(party: Yardstick, kind: Kind, stranger: bool, named: bool) -> list[Candidate]:
    """A `stranger` belongs first to another folk. A `named` one has been asked for."""
    size, packs = len(party.members), []
    most = min(2 * size + 1, 16)
    for monster, oddness in _variants(kind, party.level, size, named):
        matched = match(party, monster)
        oddness += 0.05 * stranger
        for count in range(1, 2 if monster.blows > kind.blows else most + 1):
            outlook = forecast(party, [(matched, count)])
            # A crowd is slow to play at a table.
            crowding = 0.08 * max(0, count - size - 1)
            packs.append(Candidate(matched, count, outlook, oddness + crowding, kind, kind.name))
            if count > 1 and (outlook.cost > 4 or outlook.rounds > 14):
                break
    return packs


@lru_cache(maxsize=1024)
def _variants(kind: Kind, level: int, party_size: int, named: bool) -> list[tuple[Monster, float]]:
    """Each with its oddness."""
    usual = kind.block()
    highest_ac = _HIGHEST_AC[min(level, len(_HIGHEST_AC)) - 1]
    written = [usual] if named or usual.defences[0] <= highest_ac + 1 else []
    variants = []
    top = min(level + 4 + (level + 2) * party_size // 4, MOST_HIT_DICE)
    least = usual.hit_dice - 1 if "vampire" in usual.specials else usual.hit_dice // 3
    for hit_dice in range(min(top, max(1, level // 2, least)), top + 1):
        if hit_dice > 10 and hit_dice % (2 if hit_dice <= 20 else 4):
            continue
        monster = rebuilt(usual, hit_dice, highest_ac)
        if hit_dice != usual.hit_dice or not written:
            variants.append(monster)
        if hit_dice <= 8 and usual.targets == "ac" and level > 1:
            # A brute: against good armour, nothing else can land a blow.
            variants.append(rebuilt(usual, hit_dice, monster.defences[0] - 3))
        if hit_dice > level and monster.damage_dice:
            extras = range(1, 2 + party_size // 4)
            variants += [monster.model_copy(update={"blows": usual.blows + n}) for n in extras]
    written += (m.model_copy(update={"epithet": epithet(m, usual)}) for m in variants)
    return [(monster, _oddness(monster, usual)) for monster in written]


def _oddness(monster: Monster, usual: Monster) -> float:
    if monster == usual:
        return -0.35 if usual.source == "book" else -0.1
    stretch = abs(log(monster.hit_dice / usual.hit_dice))
    return (
        0.15 + 0.4 * stretch + 0.1 * (monster.blows - usual.blows) - 0.2 * (usual.source == "book")
    )
