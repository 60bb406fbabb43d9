"""A dice expression as a tree. `notation` reads one, `rolling` rolls it and `odds` counts it."""

from dataclasses import dataclass
from typing import Literal

Rounding = Literal["down", "up", "nearest"]


@dataclass(frozen=True, slots=True)
class Dice:
    """Each die is rerolled, then explodes, and is then kept or dropped with all that it added."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    rerolled: range = range(0)
    once: bool = False
    explodes: range = range(0)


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


Term = int | Dice | DieCode | Sum | Product | Quotient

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
            return term.keep, term.keep * term.sides * (_LONGEST_CHAIN if term.explodes else 1)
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
