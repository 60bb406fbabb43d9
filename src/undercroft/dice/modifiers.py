"""Reads the rules that follow some dice: reroll, explode, keep and count.

Tabletops and chat bots disagree about a few of them. Each of those adds a note, which says in words
how it was read.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from undercroft.dice.terms import Dice
from undercroft.dice.tokens import LARGEST_TOTAL, Token, Tokens

KEEPING = ("k", "kh", "kl", "d", "dh", "dl", "-h", "-l")
SIGNS = ("<", "<=", ">", ">=", "=")
_KINDS = {
    **dict.fromkeys(KEEPING, "keep"),
    **dict.fromkeys(("!", "!!"), "explode"),
    **dict.fromkeys(("r", "ro"), "reroll"),
    **dict.fromkeys(("cs", *SIGNS), "count"),
}
# Foundry writes an explosion as x, which we and the printed books use to multiply.
_TIMES = re.compile(r"x\s*(?:([0-9]{1,7})(?!\s*[0-9d])|(?=[<>=]|$))")


def modified(tokens: Tokens, dice: Dice, notes: list[str]) -> Dice:
    seen: dict[str, Token] = {}
    while kind := _KINDS.get(tokens.next.text):
        if kind in seen:
            tokens.refuse(tokens.next, "these dice already have a rule of this kind. Keep one.")
        seen[kind] = tokens.next
        if kind == "keep":
            keep, highest = kept(tokens, dice.count, notes)
            dice = replace(dice, keep=keep, highest=highest)
        elif kind == "count":
            dice = replace(dice, successes=_successes(tokens, notes))
        else:
            dice = _rolled_again(tokens, dice, notes)
    if dice.successes is not None:
        _check_count(tokens, seen["count"], dice)
    elif dice.explodes and not dice.compounds and dice.keep < dice.count:
        notes.append("A die that explodes is kept or dropped together with all that it added.")
    if times := tokens.ahead(_TIMES):
        if not times[1]:
            tokens.refuse(tokens.next, "x multiplies. Give a number, or write ! to explode.")
        if int(times[1]) in dice.faces:
            notes.append(
                f"x{times[1]} multiplies by {times[1]}. To explode on it, write !{times[1]}."
            )
    return dice


def kept(tokens: Tokens, count: int, notes: list[str]) -> tuple[int, bool]:
    """How many of `count` are kept, and whether those are the highest."""
    token = tokens.next
    tokens.take(*KEEPING)
    number = tokens.number()
    number = 1 if number is None else number
    keep = number if token.text[0] == "k" else count - number
    if not 0 < keep <= count:
        tokens.refuse(token, f"keep at least one die, and no more than the {count} rolled.")
    if token.text == "d" and number > 1:  # as in 8d6 d4, where a + may have been left out
        notes.append(f"d{number} drops the lowest {number}. To add a die, write +d{number}.")
    return keep, token.text in ("k", "kh", "d", "dl", "-l")


def _rolled_again(tokens: Tokens, dice: Dice, notes: list[str]) -> Dice:
    token = tokens.next
    tokens.take(token.text)
    explodes = token.text[0] == "!"
    sign, face = _comparison(tokens, dice.faces[-1 if explodes else 0])
    faces = _among(dice.faces, _meeting(sign, face))
    if not faces:
        tokens.refuse(token, f"these dice have no such face.{_or_equal(token.text, sign, face)}")
    if len(faces) == dice.sides and token.text != "ro":
        tokens.refuse(token, "this holds for every face, so the roll would never end.")
    if sign in ("<", ">"):
        shown = str(faces[0]) if len(faces) == 1 else f"{faces[0]} to {faces[-1]}"
        notes.append(
            f"{token.text}{sign}{face} {'explodes on' if explodes else 'rerolls'} {shown}, "
            f"and not {face}.{_or_equal(token.text, sign, face)}"
        )
    if explodes:
        return replace(dice, explodes=faces, compounds=token.text == "!!")
    return replace(dice, rerolled=faces, once=token.text == "ro")


def _successes(tokens: Tokens, notes: list[str]) -> range:
    tokens.take("cs")
    sign, face = _comparison(tokens, None)
    shown = {"<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "{} or more"}
    notes.append(
        f"{sign}{face} counts the dice that show {shown.get(sign, '{}').format(face)}, "
        f"and does not add them up.{_or_equal('', sign, face)}"
    )
    return _meeting(sign, face)


def _check_count(tokens: Tokens, at: Token, dice: Dice) -> None:
    if not (dice.compounds or _among(dice.faces, dice.successes or range(0))):
        tokens.refuse(
            at,
            "this counts the dice that show a face, and these have no such face. "
            "For the chance of a total, ask for the odds of the dice alone.",
        )
    if dice.explodes and not dice.compounds and dice.keep < dice.count:
        tokens.refuse(at, "to keep some exploding dice and count them, write !! in place of !.")


def _comparison(tokens: Tokens, usual: int | None) -> tuple[str, int]:
    sign = tokens.take(*SIGNS)
    face = tokens.number()
    if face is not None:
        return sign.text if sign else "=", face
    if sign or usual is None:
        tokens.refuse(tokens.next, "expected a face here, as in r<3 or >=5.")
    return "=", usual


def _meeting(sign: str, face: int) -> range:
    low = {">": face + 1, ">=": face, "=": face}.get(sign, -LARGEST_TOTAL)
    high = {"<": face - 1, "<=": face, "=": face}.get(sign, LARGEST_TOTAL)
    return range(low, high + 1)


def _among(faces: Sequence[int], wanted: range) -> Sequence[int]:
    return faces[bisect_left(faces, wanted.start) : bisect_right(faces, wanted.stop - 1)]


def _or_equal(rule: str, sign: str, face: int) -> str:
    """Roll20 reads < and > as <= and >=."""
    return f" To include {face}, write {rule}{sign}={face}." if sign in ("<", ">") else ""
