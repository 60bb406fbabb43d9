"""Reads dice notation as people type it, and points at what it cannot read.

sum      = product {("+" | "-") product}
product  = atom {"*" atom | "/" atom [rounding]}
atom     = ("-" atom | "(" sum ")" | function "(" division ")" | group | number | dice) {label}
group    = "{" sum {"," sum} "}" [keep]
dice     = [number] "d" [(number | "%" | "f") {modifier}]
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from undercroft import limits
from undercroft.dice import modifiers
from undercroft.dice.terms import (
    D6,
    Best,
    Dice,
    DieCode,
    Product,
    Quotient,
    Rounding,
    Sum,
    Term,
    bounds,
)
from undercroft.dice.tokens import LARGEST_TOTAL, Token, Tokens
from undercroft.errors import LimitError, OptionError

SIDES = 1_000_000

_FUNCTIONS: dict[str, Rounding] = {"floor": "down", "ceil": "up", "round": "nearest"}
_ROUNDINGS: dict[str, Rounding] = {"down": "down", "up": "up", "nearest": "nearest"}
_FATE = range(-1, 2)
_DIGITS = {66: 2, 666: 3}
_EXAMPLES = "Try 3d6+1, 4d6kh3 or 4D+2."


class Expression(NamedTuple):
    term: Term
    reading: str
    """How it was read, if it means something else in other programs. Otherwise empty."""


def parse(text: str) -> Expression:
    """Raises `OptionError` or `LimitError`, with a caret under the fault."""
    if not isinstance(text, str):
        raise OptionError(f"Dice are written as text. {_EXAMPLES}")
    limits.within(len(text), limits.EXPRESSION_LENGTH, "characters in a dice expression")
    if not text.strip():
        raise OptionError(f"There is nothing to roll. {_EXAMPLES}")
    reader = _Reader(Tokens(text))
    return Expression(reader.whole(), " ".join(dict.fromkeys(reader.notes)))


class _Reader:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.notes: list[str] = []
        self.dice = 0.0
        self.depth = 0

    def whole(self) -> Term:
        term = self.sum()
        if self.tokens.next.text == ")":
            self.tokens.refuse(self.tokens.next, "this bracket closes nothing. Take it out.")
        if self.tokens.next.text in modifiers.SIGNS:
            self.tokens.refuse(
                self.tokens.next, "successes are counted straight after dice, as in 10d6>=5."
            )
        if self.tokens.next.text:
            self.tokens.refuse(self.tokens.next, f"expected +, -, x or / here. {_EXAMPLES}")
        return term

    def sum(self) -> Term:
        """Die codes that are added or subtracted make one pool, with one Wild Die."""
        start = self.tokens.next
        parts = [(1, self.product())]
        while sign := self.tokens.take("+", "-"):
            parts.append((1 if sign.text == "+" else -1, self.product()))
        if len(parts) == 1:
            return parts[0][1]
        constant = sum(sign * part for sign, part in parts if isinstance(part, int))
        others = [(sign, part) for sign, part in parts if not isinstance(part, int | DieCode)]
        added: list[Term] = [part for sign, part in others if sign > 0]
        subtracted: list[Term] = [part for sign, part in others if sign < 0]
        codes = [sign * part.count for sign, part in parts if isinstance(part, DieCode)]
        if codes and max(codes) > 0:
            added.insert(0, self.die_code(start, sum(codes)))
        elif codes:
            subtracted.append(DieCode(-sum(codes)))
        return self.sized(start, Sum(constant, tuple(added), tuple(subtracted)))

    def product(self) -> Term:
        term, depth = self.atom(), self.depth
        while sign := self.tokens.take("*", "/"):
            self.deepen(sign)
            start = self.tokens.next
            right = self.atom()
            if sign.text == "*":
                term = self.sized(sign, Product(term, right))
                continue
            low, high = bounds(right)
            if low <= 0 <= high:
                self.tokens.refuse(start, "this could be zero. Divide by something that cannot.")
            term = Quotient(term, right, self.rounding())
        self.depth = depth
        return term

    def rounding(self) -> Rounding:
        introduced = self.tokens.take("round", "rounded", "rounding")
        if word := self.tokens.take(*_ROUNDINGS):
            return _ROUNDINGS[word.text]
        if introduced:
            self.tokens.refuse(self.tokens.next, "expected up, down or nearest here.")
        return "down"

    def atom(self) -> Term:
        term = self.unlabelled()
        self.tokens.skip_labels()
        return term

    def unlabelled(self) -> Term:
        start = self.tokens.next
        if start.text not in ("+", "-", "(", "{", *_FUNCTIONS):
            count = self.tokens.number()
            if self.tokens.take("d"):
                return self.some_dice(start, 1 if count is None else count)
            if count is None:
                self.tokens.refuse(start, f"expected a number or some dice here. {_EXAMPLES}")
            return count
        self.deepen(start)
        term: Term
        if self.tokens.take("+"):
            term = self.atom()
        elif self.tokens.take("-"):
            term = Sum(0, (), (self.atom(),))
        elif self.tokens.take("{"):
            term = self.group(start)
        elif self.tokens.take(*_FUNCTIONS):
            term = self.bracketed()
            if not isinstance(term, Quotient):
                self.tokens.refuse(start, f"this rounds one division, as in {start.text}(1d6/2).")
            term = replace(term, rounding=_FUNCTIONS[start.text])
        else:
            term = self.bracketed()
        self.depth -= 1
        return term

    def bracketed(self) -> Term:
        opening = self.tokens.take("(") or self.tokens.refuse(
            self.tokens.next, "expected an opening bracket here."
        )
        term = self.sum()
        if not self.tokens.take(")"):
            if self.tokens.next.text:
                self.tokens.refuse(
                    self.tokens.next, "expected +, -, x, / or a closing bracket here."
                )
            self.tokens.refuse(opening, "this bracket is never closed. Add a ).")
        return term

    def group(self, opening: Token) -> Term:
        parts = [self.sum()]
        while self.tokens.take(","):
            parts.append(self.sum())
        if not self.tokens.take("}"):
            if self.tokens.next.text:
                self.tokens.refuse(self.tokens.next, "expected a comma or a } here.")
            self.tokens.refuse(opening, "this brace is never closed. Add a }.")
        if self.tokens.next.text not in modifiers.KEEPING:
            return self.sized(opening, Sum(0, tuple(parts)))
        if len(parts) == 1:
            self.tokens.refuse(
                opening, "put commas between the rolls to choose from, as in {d8,d6}kh1."
            )
        keep, highest = modifiers.kept(self.tokens, len(parts), self.notes)
        return self.sized(opening, Best(tuple(parts), keep, highest))

    def faces(self) -> Sequence[int] | None:
        at = self.tokens.next
        if self.tokens.take("f"):
            return _FATE
        sides = 100 if self.tokens.take("%") else self.tokens.number()
        if sides is None:
            return None
        if sides == 0:
            self.tokens.refuse(at, "a die needs at least one side.")
        if sides > SIDES:
            self.tokens.refuse(at, f"a die may have {SIDES:,} sides at most.", LimitError)
        if sides not in _DIGITS:
            return range(1, sides + 1)
        faces = tuple(int("".join(map(str, d))) for d in product(D6, repeat=_DIGITS[sides]))
        self.notes.append(f"d{sides} is a d6 for each digit, from {faces[0]} to {sides}.")
        return faces

    def some_dice(self, start: Token, count: int) -> Term:
        faces = self.faces()
        if faces is None:
            if start.text == "d":
                why = "say how many sides, as in d6, or how many dice, as in 4D."
                self.tokens.refuse(self.tokens.next, why)
            self.count(start, count)
            return self.die_code(start, count)
        dice = modifiers.modified(self.tokens, Dice(count, faces, count), self.notes)
        sides = dice.sides
        rerolled = len(dice.rerolled) / sides
        throws = 1 + rerolled if dice.once else 1 / (1 - rerolled)
        throws += len(dice.explodes) / (sides - len(dice.explodes))
        self.count(start, count * throws)
        return dice

    def die_code(self, start: Token, count: int) -> DieCode:
        if count < 1:
            self.tokens.refuse(start, "this leaves no dice, and a die code needs at least 1D.")
        return DieCode(count)

    def count(self, start: Token, dice: float) -> None:
        """Rerolls and explosions count as the dice that they add on average."""
        self.dice += dice
        if self.dice > limits.DICE:
            why = f"this takes the roll over the limit of {limits.DICE:,} dice. Use fewer."
            self.tokens.refuse(start, why, LimitError)

    def deepen(self, at: Token) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.tokens.refuse(
                at, f"this is nested over the limit of {limits.NESTING} deep.", LimitError
            )

    def sized(self, at: Token, term: Term) -> Term:
        if max(map(abs, bounds(term))) > LARGEST_TOTAL:
            why = f"the total could pass the limit of {LARGEST_TOTAL:,}. Use smaller numbers."
            self.tokens.refuse(at, why, LimitError)
        return term
