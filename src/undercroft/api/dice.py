"""Dice for any table: a roll, and its exact odds."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from undercroft.dice import rolling
from undercroft.dice.rolling import Roll
from undercroft.engine.streams import Stream

if TYPE_CHECKING:
    from undercroft.dice.odds import Odds

# A generator of our own, so that a caller's `random.seed` neither fixes nor is disturbed by it.
_UNSEEDED = Random().random


def roll(expr: str, seed: str | int | None = None) -> Roll:
    """Roll `expr`, such as "3d6+1" or "4D+2". The result has `total`, `faces` and `reading`."""
    return rolling.roll(expr, _UNSEEDED if seed is None else Stream(seed, "roll").random)


def odds(expr: str) -> Odds:
    """The exact odds of `expr`: `at_least(n)`, `mean` and `distribution`, all in fractions."""
    from undercroft.dice import odds as exact

    return exact.odds(expr)
