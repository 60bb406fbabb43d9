"""What a fight would cost a party, worked out from both sides' average blows.

The party fells foes one at a time, and each foe strikes until it falls, so the cost of a group
grows as the square of its number.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import erf, exp, pi, sqrt
from typing import NamedTuple

from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import PASSIVE_DEFENCE, Adventurer
from undercroft.rulesets.d6.bestiary import Stats
from undercroft.rulesets.d6.catalogue import GEAR, SPECIALS, SPELLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.fight import actions, arms, foes

_VARIANCE_OF_A_DIE, _OF_THE_WILD_DIE = 35 / 12, 13
_BACK_RANK_SHARE = 0.4
"""Of their Body Points that a fight can draw on."""
_FIRST_BLOWS = 0.3
"""Rounds that each foe gets in before the party's blows tell."""
_LONE_FOE = 0.48
"""Fitted to bots' fights, like the fourth root of the number: one foe's wounds tell sooner."""
_FOR_A_POWER = 1.15


class Member(NamedTuple):
    """What the yardstick needs of a character."""

    attack: Code
    damage: Code
    melee: bool
    casting: float
    """The chance of the spell that the attack rests on; 1 for a weapon."""
    armour: Code
    shield: Code
    body: int
    front: bool


class Measure(NamedTuple):
    rounds: float
    """That the party takes to fell one."""
    hurt: float
    """The share of the party's Body Points that one takes in a round."""


def members(party: Sequence[Adventurer]) -> tuple[Member, ...]:
    return tuple(map(_member, party))


def _member(hero: Adventurer) -> Member:
    in_hand = hero.weapons[0] if hero.weapons else arms.FISTS
    weapon = GEAR.weapons[in_hand]
    skill = hero.best_for(weapon.skill, (in_hand,))
    attack, damage, casting = hero.code(skill), hero.damage(weapon), 1.0
    melee = not weapon.ranges
    if hero.power == "magic":
        bolt = SPELLS["Mystic Bolt"]
        casting = codes.chance(
            hero.code(hero.best_for(bolt.skill, ("Mystic Bolt",))), bolt.difficulty
        )
        attack, damage, melee = hero.code("marksmanship"), bolt.effect.shifted(1), False
    shield = GEAR.shields[hero.shield].code if hero.shield and not weapon.both_hands else Code()
    front = hero.rank == "front"
    return Member(attack, damage, melee, casting, hero.worn, shield, hero.most_body, front)


def _net(damage: Code, armour: Code, scale: int, most: float) -> float:
    """The mean of what gets through, up to `most`, taking both rolls as normal."""
    mean = damage.mean + scale - armour.mean
    wild = _OF_THE_WILD_DIE * (1 + bool(armour.dice))
    spread = sqrt(_VARIANCE_OF_A_DIE * (damage.dice + armour.dice) + wild)

    def over(floor: float) -> float:
        z = (mean - floor) / spread
        return spread * (z * (1 + erf(z / sqrt(2))) / 2 + exp(-z * z / 2) / sqrt(2 * pi))

    return over(0) - over(most)


@lru_cache(maxsize=4096)
def measure(party: tuple[Member, ...], stats: Stats) -> Measure:
    body = stats.body + 2 * min(stats.points, 4) + stats.fate * stats.physique.mean
    if not stats.mindless:
        body *= 0.85  # Wounds weaken it, and it faints before it dies.
    dealt = sum(_dealt(member, stats) for member in party)
    dealt -= 3 * ("regeneration" in stats.specials)
    front = [member for member in party if member.front] or list(party)
    reaches_all = "flying" in stats.specials or "sorcery" in stats.specials
    targets = party if reaches_all else front
    taken = sum(_taken(member, stats, len(front)) for member in targets) / len(targets)
    taken *= _FOR_A_POWER ** sum(
        bool(SPECIALS[name].when) or name == "drain" for name in stats.specials
    )
    pool = sum(m.body * (1 if m in front else _BACK_RANK_SHARE) for m in party)
    return Measure(body / max(dealt, 0.5), taken / pool)


def _dealt(member: Member, stats: Stats) -> float:
    defence: float = PASSIVE_DEFENCE
    if stats.dodge.dice >= foes.GOOD_DODGE:
        defence = (defence + 2 * stats.dodge.shifted(-stats.actions).mean) / 3
    needed = max(3, round(defence) + arms.AT_POINT_BLANK * member.melee - min(0, stats.scale))
    needed -= max(0, stats.scale)
    blows = range(1, actions.MOST_BLOWS + 1) if member.melee else (1,)
    hits = max(n * codes.chance(member.attack.shifted(1 - n), needed) for n in blows)
    return member.casting * hits * _net(member.damage, stats.armour, -stats.scale, stats.body)


def _taken(member: Member, stats: Stats, front: int) -> float:
    def blow(code: Code, damage: Code, harder: int, shielded: float) -> float:
        hit = codes.chance(code, PASSIVE_DEFENCE + harder + stats.scale)
        bare = _net(damage, member.armour, stats.scale, member.body)
        covered = _net(damage, member.armour.plus(member.shield), stats.scale, member.body)
        return hit * (shielded * covered + (1 - shielded) * bare)

    if "sorcery" in stats.specials:
        cast = codes.chance(stats.marksmanship, 10)
        return cast * blow(stats.marksmanship, stats.missile_damage, -2, 0.8)
    others = stats.actions - 1 + (stats.dodge.dice >= foes.GOOD_DODGE)
    code = stats.attack.shifted(-min(others, max(0, stats.attack.dice - 2)))
    taken = stats.actions * blow(code, stats.damage, arms.AT_POINT_BLANK, 0.7)
    if "breath" in stats.specials:
        breath = front * blow(stats.marksmanship, stats.missile_damage, arms.AT_POINT_BLANK, 0)
        taken = (2 * taken + breath) / 3
    return taken + 2 * ("venom" in stats.specials)


def cost(party: tuple[Member, ...], stats: Stats, count: int) -> float:
    """As a share of the party's Body Points."""
    rounds, hurt = measure(party, stats)
    strikers = 1 if "swarm" in stats.specials else count
    blows = strikers * (rounds * (count + 1) / 2 + _FIRST_BLOWS)
    return hurt * blows * _LONE_FOE * sqrt(sqrt(count))
