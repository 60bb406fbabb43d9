"""`undercroft roll`."""

import json as json_format
import sys
from typing import Annotated

from cyclopts import Parameter


def roll(
    *expr: Annotated[str, Parameter(allow_leading_hyphen=True)],
    seed: str | None = None,
    json: bool = False,
) -> None:
    """Roll dice, and show each face. A face in brackets does not count.

    Parameters
    ----------
    expr
        Such as 3d6+1, 4d6kh3, 2d6 x 10, d% or the die code 4D+2. Other programs' forms, such as
        4d6k3, 4d6d1, 4d6-L, 10d6cs>=5 and floor(d6/2), work too.
    seed
        Any text. The same seed gives the same roll.
    json
        Print the total and the faces as JSON.
    """
    from undercroft.api import dice

    rolled = dice.roll(" ".join(expr), seed)
    if json:
        reading = {"reading": rolled.reading} if rolled.reading else {}
        print(json_format.dumps({"total": rolled.total, "faces": rolled.faces, **reading}))
        return
    print(rolled, flush=True)
    if rolled.reading:
        print(rolled.reading, file=sys.stderr)
