"""A maze on its own, with thin walls, to be solved with a pencil from the edge to the centre.

The first island is made by a closed walk round the centre, which the true path crosses at just
one point. Whoever follows a wall turns on to that walk, goes round, and is led out again.
"""

from dataclasses import dataclass
from itertools import pairwise

from undercroft import english, limits
from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.generator.layouts.carving import UNREACHED, Carving, frame, route, square_steps

_SMALLEST = 2
_SMALLEST_WITH_ISLANDS = 5


@dataclass(frozen=True, slots=True)
class Puzzle:
    width: int
    height: int
    east: bytes
    """For each cell, row by row, 1 if it has a wall on the east side."""
    south: bytes
    solution: tuple[Cell, ...]
    """From the entrance, in the north wall, to the centre. There is no other way."""
    islands: int


def make_puzzle(width: int, height: int, stream: Stream, islands: int | None = None) -> Puzzle:
    """With no number of islands given, it has one if there is room."""
    islands = _checked(width, height, islands)
    carving = Carving(square_steps(width, height, stream), stream)
    centre = height // 2 * width + width // 2
    start = stream.below(width)

    def walk(start: int, end: int) -> list[int]:
        def distance(node: int) -> int:
            return abs(node % width - end % width) + abs(node // width - end // width)

        return route(carving.wander(start, end, distance), end)

    ring: list[int] = []
    if islands:
        ring, way_in, way_on = _moat(carving, width, height, stream)
        path = [*walk(start, way_in[0]), *way_in[1:], ring[0]]
        path += [*way_on[:-1], *walk(way_on[-1], centre)]
    else:
        path = walk(start, centre)
    carving.carve(path)
    carving.carve(ring[1:], after=ring[0] if ring else UNREACHED)
    carving.offshoots([node for node in carving.order if node != centre])
    carving.offshoots([centre])

    walls = _Walls(width, carving.parent)
    if ring:
        walls.open(ring[0], ring[-1])
    made = 1 + _more_islands(carving, path, walls, islands - 1, stream) if islands > 1 else islands
    if made < islands:
        raise OptionError(
            f"This {width}x{height} maze has room for only {english.counted(made, 'island')}. "
            "Ask for fewer, or for a larger maze."
        )
    solution = tuple((node % width, node // width) for node in path)
    return Puzzle(width, height, bytes(walls.east), bytes(walls.south), solution, islands)


def _checked(width: int, height: int, islands: int | None) -> int:
    if min(width, height) < _SMALLEST:
        raise OptionError(f"A maze of {width}x{height} is too small. The smallest is 2x2.")
    limits.within(max(width, height), limits.FLOOR_SIDE, "cells along a side")
    roomy = min(width, height) >= _SMALLEST_WITH_ISLANDS
    if islands is None:
        return int(roomy)
    if islands < 0:
        raise OptionError(f"A maze cannot have {islands} islands. Ask for 0 or more.")
    if islands and not roomy:
        raise OptionError(
            f"A {width}x{height} maze has no room for an island. It takes 5x5 or more."
        )
    return islands


def _moat(
    carving: Carving, width: int, height: int, stream: Stream
) -> tuple[list[int], list[int], list[int]]:
    """Reserve a closed walk that starts where it is crossed, and the straight ways in and on."""
    cx, cy = width // 2, height // 2
    rx, ry = max(1, (width - 1) // 4), max(1, (height - 1) // 4)
    band = min(rx // 2, ry // 2, 3)
    ring = frame(width, cx - rx, cy - ry, cx + rx, cy + ry)
    out, distance = stream.pick(((width, ry), (1, rx), (-1, rx)))
    gate = cy * width + cx + out * distance
    ring = ring[ring.index(gate) :] + ring[: ring.index(gate)]
    way_in = [gate + out * n for n in range(band + 1, 0, -1)]
    way_on = [gate - out * n for n in range(1, band + 2)]
    free = carving.free
    for node in (*ring, *way_in, *way_on):
        free[node] = 0

    def in_band(node: int) -> bool:
        dx, dy = abs(node % width - cx) - rx, abs(node // width - cy) - ry
        return abs(max(dx, dy)) <= band and bool(free[node])

    # Bulge the walk out and in, within a band, until it no longer shows as a rectangle.
    for _ in range(band + 1 if band else 0):
        bulged = []
        for node, after in pairwise([*ring, gate]):
            bulged.append(node)
            aside = stream.pick((-1, 1)) * (width if abs(after - node) == 1 else 1)
            if stream.chance(0.4) and in_band(node + aside) and in_band(after + aside):
                bulged += (node + aside, after + aside)
                free[node + aside] = free[after + aside] = 0
        ring = bulged
    free[way_in[0]] = 1
    return ring, way_in, way_on


class _Walls:
    def __init__(self, width: int, parents: list[int]) -> None:
        """Walls stand everywhere but between a node and its parent."""
        self.width = width
        east, south = bytearray([1]) * len(parents), bytearray([1]) * len(parents)
        for node, parent in enumerate(parents):
            if parent != UNREACHED:
                first = node if node < parent else parent
                (east if node + parent == 2 * first + 1 else south)[first] = 0
        self.east, self.south = east, south

    def open(self, node: int, other: int) -> None:
        if node > other:
            node, other = other, node
        (self.east if other - node == 1 else self.south)[node] = 0

    def stands(self, node: int, other: int) -> bool:
        """Between a cell and the next to the east or south."""
        return bool((self.east if other - node == 1 else self.south)[node])

    def is_tip(self, node: int, other: int) -> bool:
        """Whether the wall between them has a free end, so that it would leave only a post."""
        aside = self.width if other - node == 1 else 1
        for shift in (-aside, aside):
            near, far = sorted((0, shift))
            if 0 <= node + shift < other + shift < len(self.east) and not (
                self.stands(node + shift, other + shift)
                or self.stands(node + near, node + far)
                or self.stands(other + near, other + far)
            ):
                return True
        return False


def _more_islands(
    carving: Carving, path: list[int], walls: _Walls, wanted: int, stream: Stream
) -> int:
    """Cut walls adrift inside single offshoots, where no loop can offer a second way."""
    branch = [UNREACHED] * len(carving.parent)
    for node in carving.order[len(path) :]:
        above = branch[carving.parent[node]]
        branch[node] = node if above == UNREACHED else above
    made = 0
    nodes = carving.order[len(path) :]
    while nodes and made < wanted:
        index = stream.below(len(nodes))
        node, nodes[index] = nodes[index], nodes[-1]
        nodes.pop()
        for other in carving.neighbours(node):
            pair = node, other
            if (
                other > node
                and branch[other] == branch[node]
                and walls.stands(*pair)
                and not walls.is_tip(*pair)
            ):
                walls.open(*pair)
                made += 1
                break
    return made
