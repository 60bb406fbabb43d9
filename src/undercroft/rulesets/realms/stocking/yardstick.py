"""A rough forecast of what a fight would cost a party, for choosing among monsters.

Hit dice alone are a poor guide: a level 1 warrior hits a goblin only on an 18. So the forecast
works from both sides' chances to hit. Playtests of the real rules set the targets that it aims at.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from undercroft.rulesets.realms.bestiary import Monster, fire_dice
from undercroft.rulesets.realms.catalogue import ARMOUR, CAREERS, Career
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE, half_up, hit_chance, level_modifier
from undercroft.rulesets.realms.party.creation import usual_armour

_DIE = 3.5
_PILFERING = 2.5
"""What a hit that only steals is counted as."""
# These were fitted to bots' fights, and stand for all that the arithmetic leaves out.
_NASTINESS = {
    "stun": 1.6,
    "sorcery": 1.4,
    "sleep": 1.15,
    "control": 1.1,
    "curse": 1.3,
    "bony": 1.15,
}
_CRAFT = (1.2, 1.25, 1.55, 1.65)
"""By level: what Luck, Haste and Bless add to a party's offence."""
_EXPOSURE = (1.0, 1.0, 1.0, 1.0, 0.9, 0.9, 0.85, 0.8, 0.65)
"""By level: the share of a foe's harm that gets past a party's curses and conjurings."""
_AT_RANGE = 0.7
_EVIL_BEFORE_A_PRIEST = 0.78


class Yardstick(NamedTuple):
    """An ordinary party with these careers and levels."""

    members: tuple[tuple[Career, int], ...]
    level: int
    front: int
    hit_points: float

    @classmethod
    def of(cls, members: Sequence[tuple[Career, int]]) -> "Yardstick":
        return cls(
            tuple(sorted(members)),
            round(sum(level for _, level in members) / len(members)),
            sum(career != "wizard" for career, _ in members) or len(members),
            sum(CAREERS[career].hit_points + _DIE * level for career, level in members),
        )


class Match(NamedTuple):
    """How one monster fares against a party."""

    monster: Monster
    rounds: float
    """That the whole party needs to fell it."""
    swept: float
    """The same, once area magic has caught it in a crowd."""
    harm: float
    """The share of the party's hit points that it takes in a round."""
    harm_behind: float
    """The same, if it can get past the front rank."""


class Forecast(NamedTuple):
    cost: float
    """As a share of the party's hit points."""
    rounds: float


def forecast(party: Yardstick, ranks: Sequence[tuple[Match, int]]) -> Forecast:
    """The party is taken to fell its foes one at a time, in this order."""
    crowd, front = sum([count for _, count in ranks]) > 2, party.front
    cost = clock = 0.0
    felled = 0
    for match, count in ranks:
        each = match.swept if crowd else match.rounds
        for _ in range(count):
            clock += each
            # Those that fall last are the ones that had no place in the front rank.
            harm = match.harm_behind if felled >= front else match.harm
            cost += harm * (clock - 0.3 if clock > 0.8 else 0.5)
            felled += 1
    return Forecast(cost, clock + 0.5)


def match(party: Yardstick, monster: Monster) -> Match:
    hit_points = _DIE * monster.hit_dice + monster.hit_bonus
    if "rises" in monster.specials:
        hit_points += _DIE
    blow, each_round, sweep = _offence(party, monster.defences, monster.evil)
    wasted = blow / 2
    in_front, behind = _harm(party, monster)
    return Match(
        monster,
        (hit_points + wasted) / each_round,
        (max(hit_points - sweep, hit_points / 3) + wasted) / each_round,
        behind if monster.ranged else in_front,
        behind,
    )


@lru_cache(maxsize=4096)
def _offence(party: Yardstick, defences: Sequence[int], evil: bool) -> tuple[float, float, float]:
    """The size of a blow, the damage dealt in a round, and what area magic does to each foe."""
    ac, might, agility, _ = defences
    blow = each_round = sweep = 0.0
    for career, level in party.members:
        skill = level_modifier(level)
        if career == "warrior":
            plus = max(0, min(3, (level - 3) // 2))
            blow = _DIE + 1.5 + plus
            each_round += hit_chance(ac - skill - 1 - (level > 2), plus) * blow
            continue
        weapon = hit_chance(ac - skill) * _DIE
        if career == "priest":
            each_round += weapon
            if evil and level >= 7:
                sweep += hit_chance(might - skill - 1) * _DIE * level
        else:
            dice = min(half_up(level) - 1, 2)
            each_round += max(weapon, hit_chance(min(ac, agility) - skill - 1) * _DIE * dice)
            if level >= 7:
                sweep += _DIE * (4 if level >= 9 else 3 * hit_chance(agility - skill - 1))
    return blow or _DIE, each_round * _CRAFT[min(party.level, len(_CRAFT)) - 1], sweep


def _harm(party: Yardstick, monster: Monster) -> tuple[float, float]:
    level, size = party.level, len(party.members)
    bare = min(11 + level_modifier(level), HIGHEST_DEFENCE)
    suit = ARMOUR[usual_armour(level)]
    armoured = max(bare, suit.rating + suit.takes_shield)
    unarmoured = sum(career == "wizard" for career, _ in party.members) / size
    attack = monster.attack + ("pack" in monster.specials)
    against_bare = hit_chance(bare - attack)
    in_front = against_bare
    if monster.targets == "ac" and unarmoured < 1:
        in_front = hit_chance(armoured - attack)
    behind = in_front + (against_bare - in_front) * unarmoured
    damage = _DIE * monster.damage_dice * monster.blows or _PILFERING
    burst = 0.0
    if "fireball" in monster.specials:
        burst = _DIE * fire_dice(monster) * min(party.front, 4) * against_bare / 3
    if "breath" in monster.specials:
        burst = _DIE * fire_dice(monster) * size * against_bare / 3
    scale = _EXPOSURE[min(level, len(_EXPOSURE)) - 1] / party.hit_points
    if monster.ranged:
        scale *= _AT_RANGE
    if monster.evil and any(career == "priest" and n >= 3 for career, n in party.members):
        scale *= _EVIL_BEFORE_A_PRIEST
    for special in monster.specials:
        scale *= _NASTINESS.get(special, 1)
    damage *= 2 / 3 if burst else 1
    return (in_front * damage + burst) * scale, (behind * damage + burst) * scale
