"""Exact odds. This is the only module that knows icepool."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import comb

from icepool import Die, Pool  # type: ignore[import-untyped]

from undercroft import limits
from undercroft.dice import effort
from undercroft.dice.notation import parse
from undercroft.dice.terms import (
    WILD_DIE,
    Best,
    Dice,
    DieCode,
    Product,
    Quotient,
    Sum,
    Term,
    divide,
)
from undercroft.errors import LimitError, OptionError


@dataclass(frozen=True)
class Odds:
    """What `undercroft.odds` returns."""

    _ways: dict[int, int] = field(repr=False)
    depth: int
    """The extra rolls for which an exploding die was followed; 0 if none explodes."""
    reading: str = ""
    """How the expression was read, if it means something else in other programs."""

    @cached_property
    def _all(self) -> int:
        return sum(self._ways.values())

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each total, from the lowest up."""
        return {total: Fraction(ways, self._all) for total, ways in self._ways.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self._ways.items()), self._all)

    def at_least(self, total: int) -> Fraction:
        if not isinstance(total, int | float | Fraction):
            raise OptionError(f"at_least takes a number, not {total!r}.")
        return Fraction(sum(w for t, w in self._ways.items() if t >= total), self._all)

    def __repr__(self) -> str:
        return f"<Odds from {min(self._ways)} to {max(self._ways)}, mean {float(self.mean):g}>"


def odds(text: str) -> Odds:
    term, reading = parse(text)
    if effort.effort(term).steps > limits.ODDS_SECONDS * effort.STEPS_A_SECOND:
        shown = " ".join(text.split())
        raise LimitError(
            f"The odds of {shown[:60]}{'…' * (len(shown) > 60)} would take over the limit of "
            f"about {limits.ODDS_SECONDS} seconds. Use fewer dice, or dice with fewer sides."
        )
    possible = {total: ways for total, ways in _die(term).items() if ways}
    return Odds(possible, _depth(term), reading)


def _depth(term: Term) -> int:
    match term:
        case int():
            return 0
        case Dice():
            return effort.depth(term)
        case DieCode():
            return effort.depth(WILD_DIE)
        case Sum():
            parts = (*term.added, *term.subtracted)
        case Best():
            parts = term.parts
        case _:
            parts = (term.left, term.right)
    return min(filter(None, map(_depth, parts)), default=0)


def _die(term: Term) -> Die:
    match term:
        case int():
            return Die([term])
        case Dice():
            if term.successes is not None:
                return _counted(term, term.successes)
            return _kept(_one_die(term), term.count, term.keep, highest=term.highest)
        case Best():
            return _best([_die(part) for part in term.parts], term.keep, highest=term.highest)
        case DieCode():
            return _die_code(term.count)
        case Sum():
            total = Die([term.constant])
            for part in term.added:
                total += _die(part)
            for part in term.subtracted:
                total -= _die(part)
            return total
        case Product():
            return _die(term.left) * _die(term.right)
        case Quotient():
            rounded = partial(divide, rounding=term.rounding)
            return _die(term.left).binary_operator(_die(term.right), rounded)


def _kept(die: Die, count: int, keep: int, *, highest: bool) -> Die:
    if keep <= 0:
        return Die([0])
    if keep < count:
        return die.highest(count, keep) if highest else die.lowest(count, keep)
    # icepool's own `count @ die` recurses once for each die.
    total = die
    for _ in range(count - 1):
        total += die
    return total


def _best(parts: list[Die], keep: int, *, highest: bool) -> Die:
    if keep == 1:
        return reduce(partial(_better, highest=highest), parts)
    pool = Pool(parts)
    return (pool.highest(keep) if highest else pool.lowest(keep)).sum()


def _better(one: Die, other: Die, *, highest: bool) -> Die:
    """In one pass from the worst total to the best, where a pool of unlike dice takes far more."""
    ways, ones, others = {}, 0, 0
    for total in sorted({*one, *other}, reverse=not highest):
        worse = ones * others
        ones, others = ones + one.get(total, 0), others + other.get(total, 0)
        ways[total] = ones * others - worse
    return Die(ways)


def _counted(dice: Dice, successes: range) -> Die:
    if dice.keep == dice.count:
        if dice.compounds:
            die = _one_die(dice).map(lambda total: int(total in successes))
        else:
            die = _one_die(dice, lambda face: int(face in successes))
        return _kept(die, dice.count, dice.count, highest=True)
    # Dice that miss on the side that is kept take the places of those that succeed.
    die = _one_die(dice)
    under = sum(ways for total, ways in die.items() if total < successes.start)
    over = sum(ways for total, ways in die.items() if total >= successes.stop)
    within = die.denominator() - under - over
    before, after = (over, under) if dice.highest else (under, over)
    counted: Counter[int] = Counter()
    for ahead in range(dice.count + 1):
        rest, chosen = dice.count - ahead, comb(dice.count, ahead) * before**ahead
        for hits in range(rest + 1):
            ways = chosen * comb(rest, hits) * within**hits * after ** (rest - hits)
            counted[min(hits, max(0, dice.keep - ahead))] += ways
    return Die(counted)


def _one_die(dice: Dice, worth: Callable[[int], int] = int) -> Die:
    """What its faces are worth, added up."""
    if dice.once:
        stands = {face: dice.sides * (face not in dice.rerolled) for face in dice.faces}
        first = {face: ways + len(dice.rerolled) for face, ways in stands.items()}
    else:
        first = {face: 1 for face in dice.faces if face not in dice.rerolled}

    def thrown(faces: dict[int, int], rest: Die | None) -> Die:
        outcomes = [
            rest + worth(face) if rest is not None and face in dice.explodes else worth(face)
            for face in faces
        ]
        return Die(outcomes, times=list(faces.values()))

    rest = None
    for _ in range(effort.depth(dice)):
        rest = thrown(dict.fromkeys(dice.faces, 1), rest)
    return thrown(first, rest)


def _die_code(count: int) -> Die:
    """A Wild 1 takes the highest other die with it."""
    six = Die(list(range(1, 7)))
    wild = Die({face: ways for face, ways in _one_die(WILD_DIE).items() if face > 1})
    failure = _kept(six, count - 1, count - 2, highest=False)
    return Die([failure, wild + _kept(six, count - 1, count - 1, highest=False)], times=[1, 5])
