"""Reads dice notation as people type it, and points at what it cannot read.

sum      = product {("+" | "-") product}
product  = atom {"*" atom | "/" atom [rounding]}
atom     = "-" atom | "(" sum ")" | function "(" division ")" | number | dice
dice     = [number] "d" [(number | "%") {modifier}]
"""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple, NoReturn

from undercroft import limits
from undercroft.dice.terms import Dice, DieCode, Product, Quotient, Rounding, Sum, Term, bounds
from undercroft.errors import LimitError, OptionError, UndercroftError

SIDES = 1_000_000
LARGEST_TOTAL = 10**15

_SPELLINGS = str.maketrans("−–—‐‑×·⋅x÷[]", "-----****/()")
_TOKEN = re.compile(
    r"[0-9]+|floor|ceil|round(?:ed|ing)?|down|up|nearest|k[hl]?|d[hl]?|ro?|[<>]=?|\S"
)
_FUNCTIONS: dict[str, Rounding] = {"floor": "down", "ceil": "up", "round": "nearest"}
_ROUNDINGS: dict[str, Rounding] = {"down": "down", "up": "up", "nearest": "nearest"}
_KEEPING = ("k", "kh", "kl", "dh", "dl")
_EXAMPLES = "Try 3d6+1, 4d6kh3 or 4D+2."
_SHOWN = 30


class Token(NamedTuple):
    text: str
    at: int


def parse(text: str) -> Term:
    """Raises `OptionError` or `LimitError`, with a caret under the fault."""
    if not isinstance(text, str):
        raise OptionError(f"Dice are written as text. {_EXAMPLES}")
    limits.within(len(text), limits.EXPRESSION_LENGTH, "characters in a dice expression")
    if not text.strip():
        raise OptionError(f"There is nothing to roll. {_EXAMPLES}")
    return _Reader(text).whole()


def _plain(character: str) -> str:
    """One character for one, so that the caret stays in place."""
    if character in "\ufeff\u200b":
        return " "
    if character in "≤≥":
        return character
    # Full-width forms are folded, but not superscripts: 2d6² is not 2d62.
    wide = unicodedata.east_asian_width(character) == "F"
    folded = (unicodedata.normalize("NFKC", character) if wide else character).lower()
    return folded if len(folded) == 1 else character


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = "".join(map(_plain, text)).translate(_SPELLINGS)
        words = {"≤": "<=", "≥": ">="}
        self.tokens = [Token(words.get(m[0], m[0]), m.start()) for m in _TOKEN.finditer(plain)]
        self.tokens.append(Token("", len(text.rstrip())))
        self.tokens.reverse()
        self.dice = 0.0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *wanted: str) -> Token | None:
        return self.tokens.pop() if self.next.text in wanted else None

    def refuse(self, at: Token, why: str, kind: type[UndercroftError] = OptionError) -> NoReturn:
        start = max(0, at.at - _SHOWN)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : at.at + _SHOWN])
        raise kind(f"At character {at.at + 1}: {why}\n  {shown}\n  {' ' * (at.at - start)}^")

    def whole(self) -> Term:
        term = self.sum()
        if self.next.text == ")":
            self.refuse(self.next, "this bracket closes nothing. Take it out.")
        if self.next.text:
            self.refuse(self.next, f"expected +, -, x or / here. {_EXAMPLES}")
        return term

    def sum(self) -> Term:
        """Die codes that are added or subtracted make one pool, with one Wild Die."""
        start = self.next
        parts = [(1, self.product())]
        while sign := self.take("+", "-"):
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
        while sign := self.take("*", "/"):
            self.deepen(sign)
            start = self.next
            right = self.atom()
            if sign.text == "*":
                term = self.sized(sign, Product(term, right))
                continue
            low, high = bounds(right)
            if low <= 0 <= high:
                self.refuse(start, "this could be zero. Divide by something that cannot.")
            term = Quotient(term, right, self.rounding())
        self.depth = depth
        return term

    def rounding(self) -> Rounding:
        introduced = self.take("round", "rounded", "rounding")
        if word := self.take(*_ROUNDINGS):
            return _ROUNDINGS[word.text]
        if introduced:
            self.refuse(self.next, "expected up, down or nearest here.")
        return "down"

    def atom(self) -> Term:
        start = self.next
        if start.text not in ("+", "-", "(", *_FUNCTIONS):
            count = self.number()
            if self.take("d"):
                return self.some_dice(start, 1 if count is None else count)
            if count is None:
                self.refuse(start, f"expected a number or some dice here. {_EXAMPLES}")
            return count
        self.deepen(start)
        term: Term
        if self.take("+"):
            term = self.atom()
        elif self.take("-"):
            term = Sum(0, (), (self.atom(),))
        elif self.take(*_FUNCTIONS):
            term = self.bracketed()
            if not isinstance(term, Quotient):
                self.refuse(start, f"this rounds one division, as in {start.text}(1d6/2).")
            term = replace(term, rounding=_FUNCTIONS[start.text])
        else:
            term = self.bracketed()
        self.depth -= 1
        return term

    def bracketed(self) -> Term:
        opening = self.take("(") or self.refuse(self.next, "expected an opening bracket here.")
        term = self.sum()
        if not self.take(")"):
            if self.next.text:
                self.refuse(self.next, "expected +, -, x, / or a closing bracket here.")
            self.refuse(opening, "this bracket is never closed. Add a ).")
        return term

    def number(self) -> int | None:
        token = self.next
        if not (token.text.isascii() and token.text.isdigit()):
            return None
        self.tokens.pop()
        if int(token.text) > LARGEST_TOTAL:
            self.refuse(token, f"this is over the limit of {LARGEST_TOTAL:,}.", LimitError)
        return int(token.text)

    def some_dice(self, start: Token, count: int) -> Term:
        at = self.next
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            if start.text == "d":
                self.refuse(at, "say how many sides, as in d6, or how many dice, as in 4D.")
            self.count(start, count)
            return self.die_code(start, count)
        if sides == 0:
            self.refuse(at, "a die needs at least one side.")
        if sides > SIDES:
            self.refuse(at, f"a die may have {SIDES:,} sides at most.", LimitError)
        dice = self.modified(Dice(count, sides, count))
        rerolled = len(dice.rerolled) / sides
        throws = 1 + rerolled if dice.once else 1 / (1 - rerolled)
        throws += len(dice.explodes) / (sides - len(dice.explodes))
        self.count(start, count * throws)
        return dice

    def modified(self, dice: Dice) -> Dice:
        seen = set()
        while token := self.take("!", "r", "ro", *_KEEPING):
            kind = "keep" if token.text in _KEEPING else token.text[0]
            if kind in seen:
                self.refuse(token, "these dice already have a rule of this kind. Keep one.")
            seen.add(kind)
            if kind == "keep":
                dice = self.kept(token, dice)
                continue
            faces = self.faces(dice.sides, dice.sides if kind == "!" else 1)
            if not faces:
                self.refuse(token, f"a d{dice.sides} has no such face.")
            if len(faces) == dice.sides and token.text != "ro":
                self.refuse(token, "this holds for every face, so the roll would never end.")
            if kind == "!":
                dice = replace(dice, explodes=faces)
            else:
                dice = replace(dice, rerolled=faces, once=token.text == "ro")
        return dice

    def kept(self, token: Token, dice: Dice) -> Dice:
        number = self.number()
        number = 1 if number is None else number
        keep = number if token.text[0] == "k" else dice.count - number
        if not 0 < keep <= dice.count:
            self.refuse(token, f"keep at least one die, and no more than the {dice.count} rolled.")
        return replace(dice, keep=keep, highest=token.text in ("k", "kh", "dl"))

    def faces(self, sides: int, default: int) -> range:
        sign = self.take("<", "<=", ">", ">=", "=")
        face = self.number()
        if face is None:
            if sign:
                self.refuse(self.next, "expected a face here, as in r<3.")
            face = default
        low, high = {
            "<": (1, face - 1),
            "<=": (1, face),
            ">": (face + 1, sides),
            ">=": (face, sides),
            "=": (face, face),
        }[sign.text if sign else "="]
        return range(max(low, 1), min(high, sides) + 1)

    def die_code(self, start: Token, count: int) -> DieCode:
        if count < 1:
            self.refuse(start, "this leaves no dice, and a die code needs at least 1D.")
        return DieCode(count)

    def count(self, start: Token, dice: float) -> None:
        """Rerolls and explosions count as the dice that they add on average."""
        self.dice += dice
        if self.dice > limits.DICE:
            why = f"this takes the roll over the limit of {limits.DICE:,} dice. Use fewer."
            self.refuse(start, why, LimitError)

    def deepen(self, at: Token) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.refuse(at, f"this is nested over the limit of {limits.NESTING} deep.", LimitError)

    def sized(self, at: Token, term: Term) -> Term:
        if max(map(abs, bounds(term))) > LARGEST_TOTAL:
            why = f"the total could pass the limit of {LARGEST_TOTAL:,}. Use smaller numbers."
            self.refuse(at, why, LimitError)
        return term
