"""Cutting a web of corridors into passages that make sense to walk one at a time."""

from collections import Counter
from collections.abc import Container, Mapping

from undercroft.adventure.vocabulary import Cell
from undercroft.generator.layouts.grid import beside
from undercroft.generator.layouts.sketch import Sketch, Space

_SMALL_WEB = 24
_MOST_EXITS = 4


def stretches(web: list[Cell], floor: Container[Cell], short: int = 4) -> list[list[Cell]]:
    """Part a connected web so that each stretch, coming from its first cell, ends at a fork.

    A dead end of fewer than `short` cells stays a part of the stretch that it leads from.
    """
    inside = set(web)
    exits = {
        cell: sum(other in floor and other not in inside for other in beside(cell)) for cell in web
    }
    if len(web) <= _SMALL_WEB and sum(exits.values()) <= _MOST_EXITS + 1:
        return [web]
    start = next((cell for cell in web if exits[cell]), web[0])
    parent = {start: start}
    order = [start]
    for cell in order:
        for other in beside(cell):
            if other in inside and other not in parent:
                parent[other] = cell
                order.append(other)
    beyond = dict.fromkeys(order, 1)
    for cell in reversed(order[1:]):
        beyond[parent[cell]] += beyond[cell]
    branches = Counter(parent[cell] for cell in order[1:] if beyond[cell] >= short)

    found, doors, home = [[start]], [exits[start]], {start: 0}
    for cell in order[1:]:
        index = home[parent[cell]]
        at_fork = branches[parent[cell]] > 1 and len(found[index]) >= short
        if beyond[cell] >= short and (at_fork or doors[index] >= _MOST_EXITS):
            index = len(found)
            found.append([])
            doors.append(0)
        found[index].append(cell)
        doors[index] += exits[cell]
        home[cell] = index
    return found


def join_touching(sketch: Sketch, owner: Mapping[Cell, Space]) -> None:
    """Link spaces that lie side by side, once for each gap between them, at its middle."""
    for (dx, dy), (sx, sy) in (((1, 0), (0, 1)), ((0, 1), (1, 0))):
        gaps = {
            (x, y): (space, other)
            for (x, y), space in owner.items()
            if (other := owner.get((x + dx, y + dy), space)) is not space
        }
        for (x, y), pair in gaps.items():
            if gaps.get((x - sx, y - sy)) != pair:
                width = 1
                while gaps.get((x + sx * width, y + sy * width)) == pair:
                    width += 1
                near = x + sx * (width // 2), y + sy * (width // 2)
                sketch.touch(*pair, near, (near[0] + dx, near[1] + dy))
