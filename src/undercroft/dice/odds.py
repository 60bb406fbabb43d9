"""Exact odds. This is the only module that knows icepool."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

from icepool import Die  # type: ignore[import-untyped]

from undercroft import limits
from undercroft.dice import effort
from undercroft.dice.notation import parse
from undercroft.dice.terms import Dice, DieCode, Product, Quotient, Sum, Term, divide
from undercroft.errors import LimitError, OptionError


@dataclass(frozen=True)
class Odds:
    """What `undercroft.odds` returns."""

    _ways: dict[int, int] = field(repr=False)
    depth: int
    """The extra rolls for which an exploding die was followed; 0 if none explodes."""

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
    term = parse(text)
    if effort.effort(term).steps > limits.ODDS_SECONDS * effort.STEPS_A_SECOND:
        shown = " ".join(text.split())
        raise LimitError(
            f"The odds of {shown[:60]}{'…' * (len(shown) > 60)} would take over the limit of "
            f"about {limits.ODDS_SECONDS} seconds. Use fewer dice, or dice with fewer sides."
        )
    return Odds({total: ways for total, ways in _die(term).items() if ways}, _depth(term))


def _depth(term: Term) -> int:
    match term:
        case int():
            return 0
        case Dice():
            return effort.depth(term)
        case DieCode():
            return effort.depth(effort.WILD_DIE)
        case Sum():
            parts = (*term.added, *term.subtracted)
        case _:
            parts = (term.left, term.right)
    return min(filter(None, map(_depth, parts)), default=0)


def _die(term: Term) -> Die:
    match term:
        case int():
            return Die([term])
        case Dice():
            return _kept(_one_die(term), term.count, term.keep, highest=term.highest)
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


def _one_die(dice: Dice) -> Die:
    faces = range(1, dice.sides + 1)
    if dice.once:
        stands = {face: dice.sides * (face not in dice.rerolled) for face in faces}
        first = {face: ways + len(dice.rerolled) for face, ways in stands.items()}
    else:
        first = {face: 1 for face in faces if face not in dice.rerolled}
    if not dice.explodes:
        return Die(first)
    rest = Die(list(faces))
    for _ in range(effort.depth(dice) - 1):
        rest = _exploded(dict.fromkeys(faces, 1), dice.explodes, rest)
    return _exploded(first, dice.explodes, rest)


def _exploded(first: dict[int, int], explodes: range, rest: Die) -> Die:
    outcomes = [rest + face if face in explodes else face for face in first]
    return Die(outcomes, times=list(first.values()))


def _die_code(count: int) -> Die:
    """A Wild 1 takes the highest other die with it."""
    six = Die(list(range(1, 7)))
    wild = Die({face: ways for face, ways in _one_die(effort.WILD_DIE).items() if face > 1})
    failure = _kept(six, count - 1, count - 2, highest=False)
    return Die([failure, wild + _kept(six, count - 1, count - 1, highest=False)], times=[1, 5])
