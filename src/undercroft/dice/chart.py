"""Odds as the rows of a bar chart, short enough to read."""

from itertools import groupby
from typing import NamedTuple

from undercroft.dice.odds import Odds

ROWS = 48
_TAIL = 0.0005


class Bar(NamedTuple):
    label: str
    chance: float
    at_least: float
    """Of the lowest total that the bar stands for."""


def bars(odds: Odds) -> list[Bar]:
    """Long thin tails are gathered into one bar each, and wide ranges into even steps."""
    rows, left = [], 1.0
    for total, fraction in odds.distribution.items():
        rows.append((total, float(fraction), max(left, float(fraction))))
        left -= float(fraction)
    start, stop = 0, len(rows)
    if len(rows) > ROWS:
        start = sum(1 - at_least + chance < _TAIL for _, chance, at_least in rows)
        stop -= sum(at_least < _TAIL for _, _, at_least in rows)
    middle = rows[start:stop]
    lowest = middle[0][0]
    width = 1 if len(middle) <= ROWS else -(-(middle[-1][0] - lowest + 1) // ROWS)
    steps = [list(step) for _, step in groupby(middle, lambda row: (row[0] - lowest) // width)]
    return [
        Bar(_label(step[0][0], step[-1][0]), sum(row[1] for row in step), step[0][2])
        for step in (rows[:start], *steps, rows[stop:])
        if step
    ]


def _label(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def percent(chance: float) -> str:
    """It never rounds a mere possibility to 0% or to 100%."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{chance:.2%}"
