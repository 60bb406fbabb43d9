"""Shares a key out among pages, so that no room is split and each page has space for its map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

_LEAST_CUT = 0.16
"""As a share of the page's height."""
_USELESS_CUT = 60
"""In points, as all lengths are."""
BREAK_WASTE = 70
"""What a column may lose at its foot, where a heading or a box will not divide."""
_RUN_ON = 0.4
"""How much of a page must be saved for a room to run on into the next column."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The space for text on a page."""

    columns: int
    width: float
    column: float
    height: float
    gap: float
    banner: float


@dataclass(frozen=True, slots=True)
class Page:
    columns: tuple[range, ...]
    """The units in each. With only one range on a wider sheet, they flow as they will."""
    cut_column: int
    cut_height: float
    """The most that the map may take, at the head of its column. It is 0 for no map."""
    whole: bool = True
    """Each unit keeps to its column."""


def paginate(heights: Sequence[float], mapped: Sequence[bool], sheet: Sheet) -> list[Page]:
    """The fewest pages, with the largest maps. `mapped` is whether each unit has a place on one."""
    best: list[tuple[float, list[Page]]] = [(0, [])]
    for end in range(1, len(heights) + 1):
        choices = []
        for start in reversed(range(end)):
            tall = sheet.height - sheet.banner * (start == 0)
            if end - start > 1 and sum(heights[start:end]) > sheet.columns * tall:
                break
            wanted = any(mapped[start:end])
            for cost, page in _settings(heights, range(start, end), tall, sheet, wanted):
                choices.append((best[start][0] + cost, start, page))
        cost, start, page = min(choices, key=lambda choice: choice[0])
        best.append((cost, [*best[start][1], page]))
    return [
        _evened(page, heights, sheet.height - sheet.banner * (number == 0), sheet)
        for number, page in enumerate(best[-1][1])
    ]


def _evened(page: Page, heights: Sequence[float], tall: float, sheet: Sheet) -> Page:
    """With its columns as near to one length as leaves the map its size."""
    if not page.whole:
        return page
    units = range(page.columns[0].start, page.columns[-1].stop)
    wanted = min(page.cut_height, sheet.column)

    def lengths(one: Page) -> list[float]:
        return [sum(heights[unit] for unit in column) for column in one.columns]

    def longest(one: Page) -> float:
        return max(max(lengths(one)), lengths(one)[one.cut_column] + wanted)

    for slack, tenths in product(range(sheet.columns), range(10, 1, -1)):
        other = Page(_filled(heights, units, tall * tenths / 10, slack, sheet.columns), slack, 0)
        if other.columns[0] and longest(other) < min(longest(page), tall):
            spare = min(tall - lengths(other)[slack], 0.5 * tall)
            page = replace(other, cut_height=spare * bool(wanted))
    return page


def _settings(
    heights: Sequence[float], units: range, tall: float, sheet: Sheet, mapped: bool
) -> Iterator[tuple[float, Page]]:
    alone, least = len(units) == 1, _LEAST_CUT * sheet.height * mapped

    def cost(spare: float) -> float:
        return 1 + 0.5 * mapped * max(0, 1 - spare / min(sheet.column, 0.4 * tall)) ** 2

    def cut(spare: float) -> float:
        return min(spare, 0.5 * tall) if mapped and spare >= _USELESS_CUT else 0

    for column in reversed(range(sheet.columns)):
        columns = _filled(heights, units, tall + sheet.gap, column, sheet.columns)
        spare = tall - sum(heights[unit] for unit in columns[column])
        if spare >= (-sheet.gap if alone or not mapped else least):
            # A lone unit would otherwise leave its map in a column by itself.
            yield cost(spare) + 0.01 * (not columns[0]), Page(columns, column, cut(spare))
    waste = BREAK_WASTE * (sheet.columns - 1)
    spare = sheet.columns * tall - sum(heights[unit] for unit in units) - waste
    if spare >= least or (alone and spare >= 0):
        yield cost(spare) + _RUN_ON, Page((units,), 0, cut(spare), whole=False)
    elif alone:
        yield 3, Page((units,), 0, cut(least), whole=False)


def _filled(
    heights: Sequence[float], units: range, tall: float, slack: int, count: int
) -> tuple[range, ...]:
    """Every column is as full as it can be, but for the one at `slack`, which takes the rest."""
    before: list[range] = []
    after: list[range] = []
    for _ in range(slack):
        taken = _fitting([heights[unit] for unit in units], tall)
        before, units = [*before, units[:taken]], units[taken:]
    for _ in range(count - slack - 1):
        kept = len(units) - _fitting([heights[unit] for unit in reversed(units)], tall)
        after, units = [units[kept:], *after], units[:kept]
    return (*before, units, *after)


def _fitting(heights: Sequence[float], tall: float) -> int:
    for count, height in enumerate(heights):
        if (tall := tall - height) < 0:
            return count
    return len(heights)
