"""Halving a fine plan by dropping whole rows, but never one that a wall or a way depends on.

A fine plan has a row for each line of squares, and one for the edges between each line and the
next. So a cell starts as four rows: the edge before it, a square, its middle edge and a square.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

WALL, FLOOR, DOOR = "#", ".", "+"
_STRETCH = re.compile(r"[^#]+")
_DOORS = re.compile(r"\+")
_ORDERS = ((0, 2, 3, 1), (0, 2, 1, 3), (0, 1, 3, 2))
"""Ways to thin a cell's rows. What comes last is the one to keep."""


def rows_to_keep(rows: Sequence[str], stub: int) -> list[int]:
    """The first and the last four must be rock. A wall of `stub` signs or less may be lost."""
    kept = [0]
    for start in range(4, len(rows) - 4, 4):
        best: list[int] = []
        for order in _ORDERS:
            left = [kept[-1], *range(start, start + 5)]
            for row in (start + n for n in (*order, *order[:-1])):
                # A wall between cells is added to them, and does not stand in for one.
                if row in left and sum(start < other < start + 4 for other in left) > (row > start):
                    at = left.index(row)
                    below = rows[left[at + 1]]
                    if _can_go(rows[left[at - 1]], rows[row], below, stub):
                        left.remove(row)
            if not best or len(left) - 2 < len(best):
                best = left[1:-1]
            if len(best) == 1:
                break
        kept += best
    return kept


def _can_go(above: str, row: str, below: str, stub: int) -> bool:
    if row in (above, below):
        return True
    for at in {found.start() for line in (above, row, below) for found in _DOORS.finditer(line)}:
        # A wide door may be narrowed. Any door must keep its jambs, and floor before and behind.
        if row[at] not in (above[at], below[at]):
            return False
    parting = "".join(
        WALL if sign == WALL and WALL not in (a, b) else FLOOR
        for a, sign, b in zip(above, row, below, strict=True)
    )
    if WALL * (stub + 1) in parting:
        return False
    before = _groups([above, row, below])
    outer = [*before[0], *before[2]]
    if not set(before[1]) <= set(outer):
        return False
    after = [group for stretches in _groups([above, below]) for group in stretches]
    return len(set(outer)) == len(set(zip(outer, after, strict=True))) == len(set(after))


def _groups(rows: Sequence[str]) -> list[list[int]]:
    """For each stretch of floor in each row, a number that it shares with all that it joins."""
    spans = [[found.span() for found in _STRETCH.finditer(row)] for row in rows]
    parent = list(range(sum(map(len, spans))))

    def root(n: int) -> int:
        while parent[n] != n:
            parent[n] = parent[parent[n]]
            n = parent[n]
        return n

    firsts = [sum(map(len, spans[:y])) for y in range(len(rows))]
    for (upper, first), (lower, second) in pairwise(zip(spans, firsts, strict=True)):
        a = b = 0
        while a < len(upper) and b < len(lower):
            if max(upper[a][0], lower[b][0]) < min(upper[a][1], lower[b][1]):
                parent[root(first + a)] = root(second + b)
            a, b = (a + 1, b) if upper[a][1] < lower[b][1] else (a, b + 1)
    return [
        [root(first + n) for n in range(len(row))] for row, first in zip(spans, firsts, strict=True)
    ]
