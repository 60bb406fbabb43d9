"""Named random streams. All of them rest on `Random.random()`, which Python keeps stable."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import repeat, starmap
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Random choices that depend on a seed and a name alone: `Stream(seed, "room", 7)`."""

    def __init__(self, *name: object) -> None:
        self.name = "/".join(map(str, name))

    @cached_property
    def random(self) -> Callable[[], float]:
        """Seeding is slow, and many a stream is only branched."""
        return Random(self.name).random

    def branch(self, *name: object) -> "Stream":
        """A stream of its own, whatever has been drawn from this one."""
        return Stream(self.name, *name)

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def die(self, sides: int = 6) -> int:
        return 1 + int(self.random() * sides)

    def dice(self, count: int, sides: int = 6) -> int:
        return count + sum([int(self.random() * sides) for _ in range(count)])

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, things: Sequence[T]) -> T:
        return things[int(self.random() * len(things))]

    def weighted(self, things: Sequence[T], weights: Sequence[float]) -> T:
        point = self.random() * sum(weights)
        for thing, weight in zip(things, weights, strict=True):
            point -= weight
            if point < 0:
                return thing
        return things[-1]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        for last in range(len(order) - 1, 0, -1):
            other = int(self.random() * (last + 1))
            order[last], order[other] = order[other], order[last]
        return order


class DiceStream:
    """A game's dice. Its whole state is a count of dice drawn, so it is cheap to save and rewind.

    The draws come in blocks, each from a stream of its own, so any position is reached at once.
    """

    __slots__ = ("_draws", "_random", "drawn", "seed")
    _BLOCK, _AHEAD = 512, 32

    def __init__(self, seed: str, drawn: int = 0) -> None:
        self.seed = seed
        self.drawn = drawn
        self._draws: dict[int, float] = {}
        """The first of one block, by their places in the stream."""

    def face(self, sides: int) -> int:
        place = self.drawn
        self.drawn = place + 1
        return 1 + floor((self._draws.get(place) or self._draw(place)) * sides)

    def faces(self, count: int, sides: int) -> tuple[int, ...]:
        if count == 1:
            return (self.face(sides),)
        if count == 2:
            return self.face(sides), self.face(sides)
        return tuple(map(self.face, repeat(sides, count)))

    def _draw(self, place: int) -> float:
        """It draws only a little ahead, since a fight seldom uses a block up."""
        block, within = divmod(place, self._BLOCK)
        if (first := place - within) not in self._draws:
            self._draws, self._random = {}, Stream(self.seed, "dice", block).random
        places = range(first + len(self._draws), first + min(self._BLOCK, within + self._AHEAD))
        self._draws.update(zip(places, starmap(self._random, repeat(())), strict=False))
        return self._draws[place]
