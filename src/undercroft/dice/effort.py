"""How long exact odds would take, judged before any of the work is done.

It is a count of steps and not a clock, so an expression is accepted or refused on every machine
alike. A step is about a microsecond; benchmarks/fuzz.py reports the slowest that gets by.
"""

from math import ceil, log, log2, sqrt
from typing import NamedTuple

from undercroft.dice.terms import D6, WILD_DIE, Best, Dice, DieCode, Sum, Term, bounds

STEPS_A_SECOND = 1_000_000
_NEGLIGIBLE = 1e-9
_STEPS_AN_OUTCOME = 8


class Effort(NamedTuple):
    outcomes: float
    bits: float
    """In the count of all the ways that the dice can fall. Long numbers are slow to multiply."""
    steps: float


def depth(dice: Dice) -> int:
    """The extra rolls to follow, so that a die goes further less than once in a billion."""
    if not dice.explodes:
        return 0
    return ceil(log(_NEGLIGIBLE) / log(len(dice.explodes) / dice.sides))


def effort(term: Term) -> Effort:
    match term:
        case int():
            return Effort(1, 0, 0)
        case Dice():
            return _dice(term)
        case DieCode():
            others = _dice(Dice(term.count, D6, term.count))
            lowest = _dice(Dice(term.count, D6, term.count - 1))
            total = _joined(others, _dice(WILD_DIE), term)
            return total._replace(steps=total.steps + lowest.steps)
        case Sum():
            total = Effort(1, 0, 0)
            parts = (*term.added, *term.subtracted)
            for count, part in enumerate(parts, 1):
                total = _joined(total, effort(part), Sum(0, parts[:count]))
            return total
        case Best():
            return _best(term)
    return _joined(effort(term.left), effort(term.right), term)


def _joined(left: Effort, right: Effort, result: Term) -> Effort:
    low, high = bounds(result)
    pairs = left.outcomes * right.outcomes
    outcomes = min(pairs, high - low + 1)
    if _close_packed(result):
        outcomes = min(outcomes, left.outcomes + right.outcomes)
    bits = left.bits + right.bits
    steps = pairs * _weight(bits) + outcomes * _STEPS_AN_OUTCOME * _weight(bits)
    return Effort(outcomes, bits, left.steps + right.steps + steps)


def _close_packed(term: Term) -> bool:
    """Whether its totals have no wide gaps, so that adding two ranges only adds their widths."""
    if isinstance(term, Sum):
        return all(map(_close_packed, (*term.added, *term.subtracted)))
    return isinstance(term, int | Dice | DieCode)


def _best(term: Best) -> Effort:
    """At each total, each part has fallen there, has fallen already or is yet to fall."""
    parts = list(map(effort, term.parts))
    totals, bits = sum(part.outcomes for part in parts), sum(part.bits for part in parts)
    low, high = bounds(term)
    if term.keep == 1:
        outcomes, steps = min(totals, high - low + 1), totals * len(parts) * _STEPS_AN_OUTCOME
    else:
        outcomes = min(totals ** min(term.keep, 20), high - low + 1)
        if all(map(_close_packed, term.parts)):
            outcomes = min(outcomes, totals * 2 ** min(len(parts), 40))
        steps = totals * 3 ** min(len(parts), 40) * (outcomes / 40 + 2)
    return Effort(outcomes, bits, sum(part.steps for part in parts) + steps * _weight(bits))


def _dice(dice: Dice) -> Effort:
    rolls = depth(dice) + 1
    faces, count, keep = (dice.faces[-1] - dice.faces[0] + 1) * rolls, dice.count, dice.keep
    bits = count * (rolls + dice.once) * log2(dice.sides)
    steps = faces * (_STEPS_AN_OUTCOME + rolls * (2 + len(dice.explodes)))
    if dice.successes is not None:
        faces = 1 + (1 if dice.compounds else rolls)
    if dice.successes is not None and keep < count:
        steps += count**2 * 2
    elif keep == count:
        steps += (count - 1) * count * faces**2 // 4 + 20 * count
    else:
        steps += faces**2 * keep**3 // 5 + faces * count * keep * 4 + count**2
    outcomes = keep * faces
    return Effort(outcomes, bits, (steps + outcomes * _STEPS_AN_OUTCOME) * _weight(bits))


def _weight(bits: float) -> float:
    return 1 + sqrt((bits / 900) ** 3)
