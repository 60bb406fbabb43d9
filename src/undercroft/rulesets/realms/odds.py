"""The book's modifiers, and the exact chances of its rolls."""

from functools import cache
from itertools import product

HIGHEST_DEFENCE = 18
SAVE = 7
"""A saving throw is 2d6, and this or more succeeds."""
MOST_REROLLS = 3

_THROWS = [tuple(product(range(1, 7), repeat=count)) for count in range(4)]


def modifier(score: int) -> int:
    if score < 14:
        return -1 if score <= 6 else 0
    return 2 if score >= 18 else 1


def level_modifier(level: int) -> int:
    return level - 5


def half_up(level: int) -> int:
    return (level + 1) // 2


def lowest_hit(need: int) -> int:
    """What the dice must show, given that 18 always hits and 3 always misses."""
    return 4 if need < 4 else 18 if need > 18 else need


@cache
def at_most(target: int) -> float:
    """The chance that 3d6 shows `target` or less."""
    return sum(sum(throw) <= target for throw in _THROWS[3]) / 216


@cache
def hit_chance(need: int, rerolls: int = 0) -> float:
    """Of 3d6 reaching `need`, when a miss may reroll up to `rerolls` dice, declared together."""
    need = lowest_hit(need)
    if not rerolls:
        return 1 - at_most(need - 1)
    chances = (
        1.0 if sum(throw) >= need else max(second_chances(tuple(sorted(throw)), need, rerolls))
        for throw in _THROWS[3]
    )
    return sum(chances) / 216


@cache
def second_chances(faces: tuple[int, ...], need: int, most: int) -> tuple[float, ...]:
    """Of reaching `need` by rerolling the first one, two or three of `faces`."""
    return tuple(
        _at_least(count, need - sum(faces[count:]))
        for count in range(1, min(most, MOST_REROLLS) + 1)
    )


@cache
def _at_least(count: int, total: int) -> float:
    return sum(sum(throw) >= total for throw in _THROWS[count]) / len(_THROWS[count])
