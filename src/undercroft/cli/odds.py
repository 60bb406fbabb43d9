"""`undercroft odds`."""

import json as json_format
from typing import Annotated

from cyclopts import Parameter

_LONGEST_BAR = 40


def odds(
    *expr: Annotated[str, Parameter(allow_leading_hyphen=True)],
    at_least: int | None = None,
    json: bool = False,
) -> None:
    """Work out the exact odds of a roll, and chart them.

    Parameters
    ----------
    expr
        Such as 3d6+1, 4d6kh3, 2d6 x 10, d% or the die code 4D+2.
    at_least
        Also give the chance of this total or more.
    json
        Print the mean and the chance of every total as JSON.
    """
    from undercroft.api import dice
    from undercroft.dice.chart import bars, percent

    found = dice.odds(" ".join(expr))
    chance = None if at_least is None else found.at_least(at_least)
    if json:
        figures = {
            "mean": float(found.mean),
            "at_least": None if chance is None else float(chance),
            "distribution": {total: float(share) for total, share in found.distribution.items()},
            "depth": found.depth,
        }
        print(json_format.dumps(figures | ({"reading": found.reading} if found.reading else {})))
        return
    rows = bars(found)
    width, tallest = max(5, *(len(row.label) for row in rows)), max(row.chance for row in rows)
    print(f"{'Total':>{width}}   Chance  At least")
    for row in rows:
        bar = "█" * round(_LONGEST_BAR * row.chance / tallest)
        line = f"{row.label:>{width}}  {percent(row.chance):>7}  {percent(row.at_least):>8}  {bar}"
        print(line.rstrip())
    print(f"\nMean: {float(found.mean):,.2f}")
    if chance is not None:
        exactly = f" ({chance})" if 1 < chance.denominator < 10**9 else ""
        print(f"At least {at_least}: {percent(float(chance))}{exactly}")
    if found.depth:
        print(f"An exploding die is followed for {found.depth} more rolls.")
    if found.reading:
        print(found.reading)
