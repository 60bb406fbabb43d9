"""A dice expression as a tree. `notation` reads one, `rolling` rolls it and `odds` counts it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Rounding = Literal["down", "up", "nearest"]


@dataclass(frozen=True, slots=True)
class Dice:
    """Each die is rerolled, then explodes, and is then kept or dropped with all that it added."""

    count: int
    faces: Sequence[int]
    """From the lowest up."""
    keep: int
    highest: bool = True
    rerolled: Sequence[int] = ()
    once: bool = False
    explodes: Sequence[int] = ()
    compounds: bool = False
    """A die and all that it added are one success at most, where otherwise each face may be one."""
    successes: range | None = None
    """With these, the result is how many dice came to one of them."""

    @property
    def sides(self) -> int:
        return len(self.faces)


D6 = range(1, 7)
WILD_DIE = Dice(1, D6, 1, explodes=(6,))


@dataclass(frozen=True, slots=True)
class DieCode:
    """Six-sided dice, of which the first is the Wild Die."""

    count: int


@dataclass(frozen=True, slots=True)
class Sum:
    constant: int
    added: tuple["Term", ...] = ()
    subtracted: tuple["Term", ...] = ()


@dataclass(frozen=True, slots=True)
class Product:
    left: "Term"
    right: "Term"


@dataclass(frozen=True, slots=True)
class Quotient:
    left: "Term"
    right: "Term"
    rounding: Rounding = "down"


@dataclass(frozen=True, slots=True)
class Best:
    """The sum of the highest, or the lowest, of several totals."""

    parts: tuple["Term", ...]
    keep: int
    highest: bool = True


Term = int | Dice | DieCode | Sum | Product | Quotient | Best

# No die explodes this often in practice, so it bounds a total well enough to judge its size.
_LONGEST_CHAIN = 1_000


def divide(dividend: int, divisor: int, rounding: Rounding) -> int:
    """To the nearest, a half goes up."""
    if rounding == "up":
        return -(-dividend // divisor)
    if rounding == "nearest":
        return (2 * dividend + divisor) // (2 * divisor)
    return dividend // divisor


def bounds(term: Term) -> tuple[int, int]:
    """No total lies outside these."""
    match term:
        case int():
            return term, term
        case Dice():
            rolls = term.keep * (_LONGEST_CHAIN if term.explodes else 1)
            if term.successes is not None:
                return 0, rolls
            lowest = term.faces[0]
            return min(lowest * term.keep, lowest * rolls), term.faces[-1] * rolls
        case Best():
            lows, highs = zip(*map(bounds, term.parts), strict=True)
            low, high = (sum(sorted(e, reverse=term.highest)[: term.keep]) for e in (lows, highs))
            return low, high
        case DieCode():
            return max(0, term.count - 2), 6 * (term.count + _LONGEST_CHAIN)
        case Sum():
            ends = [bounds(part) for part in term.added]
            ends += [(-high, -low) for low, high in map(bounds, term.subtracted)]
            low, high = (term.constant + sum(end[side] for end in ends) for side in (0, 1))
            return low, high
    lefts, rights = bounds(term.left), bounds(term.right)
    corners = [
        a * b if isinstance(term, Product) else divide(a, b, term.rounding)
        for a in lefts
        for b in rights
    ]
    return min(corners), max(corners)
