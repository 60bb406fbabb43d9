"""What each monster costs to fight: a table of real fights, and fresh ones for any that it lacks.

The table holds each monster as written and at each of its grades, against a party of four, met
alone, in threes and in nines. `scripts/write-costs.py` writes it.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from math import log
from typing import Generic, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct

from undercroft.adventure.contents import Numbers
from undercroft.crawl.encounters.sparring import Cost, Sparring
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.species import Species
from undercroft.engine.caching import cached_by_identity

S = TypeVar("S", bound=Species)
Row = tuple[Cost, ...]
"""For each of `COUNTS`, as far as the first that is more than a party can beat."""

PARTY = 4
COUNTS = (1, 3, 9)
AS_WRITTEN = -1
"""The grade of a monster whose figures are the bestiary's."""
_CROWDING = log(6, 3)
"""Foes fall one at a time and strike until they do, so three cost 1 + 2 + 3 times as much as one.

Beyond what was measured, the cost is taken to grow as at least this power of the number.
"""
_UNBEATABLE, _HOPELESS = 1.5, 12.0
_FIGHTS_AS_WRITTEN, _FIGHTS_FOR_A_GRADE, _FIGHTS_WHILE_WAITING = (16, 40), (8, 20), (6, 10)


class Measured(Struct, array_like=True):
    """One line of the table: a monster against one level of party."""

    name: str
    fingerprint: int
    level: int
    written: Row
    grades: tuple[Row, ...]
    """As far as the first that is hopeless even alone."""


class CostTable(Generic[S]):
    """`grades` gives a monster's other stat blocks for a level of party, the weakest first.

    If `levels` leaves any out, a grade must mean the same at every level.
    """

    def __init__(
        self,
        rules: str,
        package: str,
        levels: Sequence[int],
        grades: Callable[[S, int], Sequence[Numbers]],
    ) -> None:
        self.rules, self.levels = rules, levels
        self.file = files(package) / "costs.jsonl"
        self.grades = lru_cache(maxsize=1024)(grades)
        self._line = lru_cache(maxsize=2048)(self._look_up)
        self._row = lru_cache(maxsize=8192)(self._find_row)
        self._known: Callable[[S], dict[tuple[int, ...], Cost]] = cached_by_identity(lambda _: {})

    def numbers(self, species: S, level: int, grade: int) -> Numbers:
        return species.numbers() if grade == AS_WRITTEN else self.grades(species, level)[grade]

    def cost(self, species: S, grade: int, count: int, level: int, size: int) -> Cost:
        """Of `count` of them, for `size` characters. Twice as many of each cost the same."""
        known, key = self._known(species), (grade, count, level, size)
        if key not in known:
            known[key] = self._cost(species, grade, count * PARTY / size, level)
        return known[key]

    def _cost(self, species: S, grade: int, against_four: float, level: int) -> Cost:
        level = min(level, self.levels[-1])
        place = bisect_left(self.levels, level)
        high = self.levels[place]
        # Fights that are played on the spot can be at the very level.
        if high == level or not self._line(species, high):
            return _read(self._row(species, level, grade), against_four)
        low = self.levels[place - 1]
        below, above = (_read(self._row(species, at, grade), against_four) for at in (low, high))
        return _between(below, above, (level - low) / (high - low))

    def measure(self, species: S, level: int) -> Measured:
        """Its line of the table, from fights played now."""
        grades: list[Row] = []
        for grade in range(len(self.grades(species, level))):
            grades.append(tuple(self._fights(species, level, grade, _FIGHTS_FOR_A_GRADE)))
            if grades[-1][0].health > _HOPELESS:
                break
        written = tuple(self._fights(species, level, AS_WRITTEN, _FIGHTS_AS_WRITTEN))
        return Measured(species.name, fingerprint(species), level, written, tuple(grades))

    @cached_property
    def lines(self) -> dict[tuple[str, int], Measured]:
        lines = msgspec.json.Decoder(Measured).decode_lines(self.file.read_bytes())
        return {(line.name, line.level): line for line in lines}

    def _look_up(self, species: S, level: int) -> Measured | None:
        """A user's monster may have the name of one of ours, so the figures must match too."""
        line = self.lines.get((species.name, level))
        return line if line and line.fingerprint == fingerprint(species) else None

    def _find_row(self, species: S, level: int, grade: int) -> Row:
        line = self._line(species, level)
        if line is None:
            return tuple(self._fights(species, level, grade, _FIGHTS_WHILE_WAITING))
        if grade == AS_WRITTEN:
            return line.written
        if grade < len(line.grades):
            return line.grades[grade]
        health, rounds = line.grades[-1][0]
        return (Cost(health * 2 ** (grade + 1 - len(line.grades)), rounds),)

    def _fights(
        self, species: S, level: int, grade: int, fights: tuple[int, int]
    ) -> Iterator[Cost]:
        sparring = _sparring(self.rules, level)
        numbers = self.numbers(species, level, grade)
        for count in COUNTS:
            health, rounds = sparring.cost([species.creatures(count, numbers)], fights, str(grade))
            yield Cost(float(f"{health:.2g}"), round(rounds, 1))
            if health > _UNBEATABLE:
                return


@cache
def _sparring(rules: str, level: int) -> Sparring:
    return Sparring(find_ruleset(rules), level, PARTY)


def fingerprint(species: Species) -> int:
    """Of the figures that a fight depends on."""
    figures = {key: value for key, value in species.numbers().items() if key != "text"}
    return crc32(msgspec.json.encode(figures, order="sorted"))


def together(first: Cost, second: Cost) -> Cost:
    """Two kinds of foe in one fight."""
    health = first.health ** (1 / _CROWDING) + second.health ** (1 / _CROWDING)
    return Cost(health**_CROWDING, first.rounds + second.rounds - 1)


def _read(row: Row, count: float) -> Cost:
    place = bisect_left(COUNTS, count)
    if 0 < place < len(row):
        low, high = COUNTS[place - 1], COUNTS[place]
        return _between(row[place - 1], row[place], log(count / low, high / low))
    place = min(place, len(row) - 1)
    ratio = count / COUNTS[place]
    # Against one foe, twice the party has twice the health and wins in half the time.
    power = 2.0 if ratio < 1 else _CROWDING
    if place:
        power = max(power, log(row[place].health / row[place - 1].health, 3))
    return Cost(row[place].health * ratio**power, 1 + (row[place].rounds - 1) * ratio)


def _between(low: Cost, high: Cost, share: float) -> Cost:
    health = low.health * (high.health / low.health) ** share
    return Cost(health, low.rounds * (high.rounds / low.rounds) ** share)
