"""Plans the first two facing pages: the story on the left, and the rest of it under the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from undercroft.render.print.paging import BREAK_WASTE, Sheet

SCALES = (1.1, 1.05, 1.0, 0.95, 0.9)
"""The sizes of type to try, against that of the key."""
_LEAST_MAP = 0.5
"""As a share of the page's height."""


@dataclass(frozen=True, slots=True)
class Spread:
    """Sections are given by their place in the list."""

    scale: float
    left: tuple[int, ...]
    right: tuple[int, ...]
    later: tuple[int, ...]
    """Those that wait for the back of the book."""
    map_height: float
    """It is 0 if the story is too long for a spread, and the map has a page to itself."""
    one_page: bool = False
    """The story is so short that the map goes under it."""


def plan_spread(
    heights: Sequence[Sequence[float]],
    needed: Sequence[bool],
    briefing: float,
    map_shape: float,
    sheet: Sheet,
) -> Spread:
    """`heights` has each section's at each of `SCALES`. `map_shape` is height over width."""
    natural = min(sheet.width * map_shape, sheet.height)
    usual = heights[SCALES.index(1.0)]
    text = briefing + sum(usual) / sheet.columns + BREAK_WASTE * (sheet.columns - 1) + sheet.gap
    if sheet.height - text >= min(natural, _LEAST_MAP * sheet.height):
        return Spread(1, tuple(range(len(usual))), (), (), min(natural, sheet.height - text), True)
    plans = [
        plan
        for scale, tall in zip(SCALES, heights, strict=True)
        if (plan := _at_one_size(scale, tall, needed, briefing, natural, sheet))
    ]
    if not plans:
        first = tuple(n for n, must in enumerate(needed) if must)
        return Spread(1, first, (), tuple(n for n in range(len(needed)) if n not in first), 0)
    # Smaller type is worth it for a larger map, or to keep more of the story in view.
    return max(plans, key=lambda p: p.scale + p.map_height / natural - 0.06 * len(p.later))


def _at_one_size(
    scale: float,
    tall: Sequence[float],
    needed: Sequence[bool],
    briefing: float,
    natural: float,
    sheet: Sheet,
) -> Spread | None:
    waste = BREAK_WASTE * 0.7 * (sheet.columns - 1)
    least = min(natural, _LEAST_MAP * sheet.height)

    def map_over(sections: Sequence[int]) -> float:
        text = (sum(tall[n] for n in sections) + waste) / sheet.columns + sheet.gap
        return min(natural, sheet.height - text * bool(sections))

    left, later, right = [], [], [n for n, must in enumerate(needed) if must]
    space = sheet.columns * (sheet.height - briefing) - waste
    while right and tall[right[0]] <= space:
        space -= tall[right[0]]
        left.append(right.pop(0))
    if map_over(right) < least:
        return None
    enough = min(map_over(right), max(least, 0.88 * natural))
    for extra in (n for n, must in enumerate(needed) if not must):
        under = map_over([*right, extra])
        roomy = space - tall[extra] > sheet.height / 2
        if tall[extra] <= space and (roomy or under < map_over(right)):
            space -= tall[extra]
            left.append(extra)
        elif under >= enough:
            right.append(extra)
        else:
            later.append(extra)
    return Spread(scale, tuple(left), tuple(right), tuple(later), map_over(right))
