"""Rolls an expression. Each is made into a function once, since people roll the same few."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from undercroft.dice.notation import parse
from undercroft.dice.terms import WILD_DIE, Best, Dice, DieCode, Product, Sum, Term, divide
from undercroft.errors import OptionError

Mark = Literal["dropped", "rerolled", "exploded"]
Random = Callable[[], float]


@dataclass(slots=True)
class Throw:
    """The dice of one part of an expression, in the order in which they fell."""

    sides: int
    faces: list[int]
    marks: dict[int, Mark]
    """By position in `faces`. A dropped or rerolled face is not in the total."""
    wild: bool = False
    """The first face is the Wild Die's, and so is each that follows an exploded one."""

    def __str__(self) -> str:
        forms = {None: "{}", "exploded": "{}!", "dropped": "({})", "rerolled": "({})"}
        shown = [forms[self.marks.get(n)].format(face) for n, face in enumerate(self.faces)]
        return f"[{'Wild ' * self.wild}{' '.join(shown)}]"


@dataclass(slots=True)
class Roll:
    """What `undercroft.roll` returns."""

    total: int
    throws: list[Throw]
    reading: str = ""
    """How the expression was read, if it means something else in other programs."""

    @property
    def faces(self) -> list[int]:
        """Every face that was rolled, whether it counts or not."""
        return [face for throw in self.throws for face in throw.faces]

    def __int__(self) -> int:
        return self.total

    def __str__(self) -> str:
        return " ".join(map(str, (self.total, *self.throws)))


Roller = Callable[[Random, list[Throw]], int]


def roll(text: str, random: Random) -> Roll:
    throws: list[Throw] = []
    roller, reading = _read(text)
    return Roll(roller(random, throws), throws, reading)


@lru_cache(maxsize=256)
def _read(text: str) -> tuple[Roller, str]:
    term, reading = parse(text)
    return _roller(term), reading


def _roller(term: Term) -> Roller:
    match term:
        case int():
            return lambda random, throws: term
        case Dice():
            plain = term == Dice(term.count, term.faces, term.count)
            return _plain(term.count, term.faces) if plain else _modified(term)
        case DieCode():
            return _die_code(term.count)
        case Sum():
            return _sum(term)
        case Best():
            return _best(term)
    left, right = _roller(term.left), _roller(term.right)
    if isinstance(term, Product):
        return lambda random, throws: left(random, throws) * right(random, throws)

    def quotient(random: Random, throws: list[Throw]) -> int:
        dividend, divisor = left(random, throws), right(random, throws)
        if not divisor:
            raise OptionError("The divisor came to zero. Divide by something that cannot.")
        return divide(dividend, divisor, term.rounding)

    return quotient


def _sum(term: Sum) -> Roller:
    added, subtracted = list(map(_roller, term.added)), list(map(_roller, term.subtracted))

    def roller(random: Random, throws: list[Throw]) -> int:
        total = term.constant
        for part in added:
            total += part(random, throws)
        for part in subtracted:
            total -= part(random, throws)
        return total

    return roller


def _best(term: Best) -> Roller:
    parts = list(map(_roller, term.parts))

    def roller(random: Random, throws: list[Throw]) -> int:
        rolled = []
        for part in parts:
            first = len(throws)
            rolled.append((part(random, throws), throws[first:]))
        rolled.sort(key=lambda part: part[0], reverse=term.highest)
        for _, dropped in rolled[term.keep :]:
            for throw in dropped:
                throw.marks = dict.fromkeys(range(len(throw.faces)), "dropped")
        return sum(total for total, _ in rolled[: term.keep])

    return roller


def _plain(count: int, numbers: Sequence[int]) -> Roller:
    # Looking up in a tuple is faster than in a range.
    dice, sides = range(count), len(numbers)
    numbers = tuple(numbers) if sides <= 100 else numbers

    def roller(random: Random, throws: list[Throw]) -> int:
        faces = [numbers[int(random() * sides)] for _ in dice]
        throws.append(Throw(sides, faces, {}))
        return sum(faces)

    return roller


def _modified(dice: Dice) -> Roller:
    def roller(random: Random, throws: list[Throw]) -> int:
        throw = Throw(dice.sides, [], {})
        throws.append(throw)
        rolled = [_one_die(dice, random, throw) for _ in range(dice.count)]
        rolled.sort(key=lambda die: die[0], reverse=dice.highest)
        for _, positions in rolled[dice.keep :]:
            throw.marks.update(dict.fromkeys(positions, "dropped"))
        kept = rolled[: dice.keep]
        if dice.successes is None:
            return sum(total for total, _ in kept)
        if dice.compounds:
            return sum(total in dice.successes for total, _ in kept)
        return sum(throw.faces[at] in dice.successes for _, positions in kept for at in positions)

    return roller


def _one_die(dice: Dice, random: Random, throw: Throw) -> tuple[int, range]:
    """Its total, and where its faces lie. Only its first face is ever rerolled."""
    faces = throw.faces

    def again(mark: Mark) -> None:
        throw.marks[len(faces) - 1] = mark
        faces.append(dice.faces[int(random() * dice.sides)])

    faces.append(dice.faces[int(random() * dice.sides)])
    while faces[-1] in dice.rerolled:
        again("rerolled")
        if dice.once:
            break
    first = len(faces) - 1
    while faces[-1] in dice.explodes:
        again("exploded")
    return sum(faces[first:]), range(first, len(faces))


def _die_code(count: int) -> Roller:
    def roller(random: Random, throws: list[Throw]) -> int:
        throw = Throw(6, [], {}, wild=True)
        throws.append(throw)
        wild, _ = _one_die(WILD_DIE, random, throw)
        others = [1 + int(random() * 6) for _ in range(count - 1)]
        throw.faces += others
        if wild > 1:
            return wild + sum(others)
        throw.marks[0] = "dropped"
        if others:
            throw.marks[1 + others.index(max(others))] = "dropped"
        return sum(others) - max(others, default=0)

    return roller
