"""Carving a maze out of any graph: first one true path, then offshoots from it."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import permutations

from undercroft.engine.streams import Stream

UNREACHED = -1
_HOMING = 0.06


class Carving:
    """Nodes are numbers. A step is what is added to a node to give one of its neighbours.

    Each node's steps come already shuffled, and the first that leads to a free node is taken.
    That spares a list and a draw at every move, which is most of the cost of a large maze.
    """

    def __init__(self, steps: Sequence[Sequence[int]], stream: Stream) -> None:
        self.steps = steps
        self.random = stream.random
        self.free = bytearray([1]) * len(steps)
        self.parent = [UNREACHED] * len(steps)
        self.order: list[int] = []
        """What has been carved, each node after its parent."""

    def neighbours(self, node: int) -> list[int]:
        return [node + step for step in self.steps[node]]

    def wander(
        self, start: int, end: int = UNREACHED, distance: Callable[[int], int] | None = None
    ) -> dict[int, int]:
        """Explore free nodes depth first, as far as `end`, and say how each was come to.

        Now and then a step is the one that leaves the least `distance`.
        """
        steps, random, unseen = self.steps, self.random, self.free.copy()
        came_from = {start: UNREACHED}
        unseen[start] = 0
        node = start
        while node != end and node != UNREACHED:
            choices = steps[node]
            if distance and random() < _HOMING:
                choices = [other - node for other in sorted(self.neighbours(node), key=distance)]
            for step in choices:
                if unseen[node + step]:
                    came_from[node + step] = node
                    node += step
                    unseen[node] = 0
                    break
            else:
                node = came_from[node]
        return came_from

    def carve(self, nodes: Iterable[int], after: int = UNREACHED) -> None:
        for node in nodes:
            self.parent[node], self.free[node] = after, 0
            self.order.append(node)
            after = node

    def offshoots(self, roots: Iterable[int], stops: Container[int] = ()) -> None:
        """Fill all that can be reached with branches that never rejoin. None passes a stop."""
        steps, random = self.steps, self.random
        free, parent, order = self.free, self.parent, self.order
        forks = list(roots)
        while forks:
            index = int(random() * len(forks))
            node, forks[index] = forks[index], forks[-1]
            del forks[-1]
            while True:
                taken = 0
                for step in steps[node]:
                    if free[node + step]:
                        if taken:
                            forks.append(node)
                            break
                        taken = step
                if not taken:
                    break
                parent[node + taken] = node
                node += taken
                free[node] = 0
                order.append(node)
                if node in stops:
                    break


def route(came_from: dict[int, int], end: int) -> list[int]:
    """From the start of a wander to `end`."""
    nodes = [end]
    while came_from[nodes[-1]] != UNREACHED:
        nodes.append(came_from[nodes[-1]])
    return nodes[::-1]


def square_steps(width: int, height: int, stream: Stream) -> list[tuple[int, ...]]:
    """The shuffled steps from each node of a grid that is numbered row by row."""
    size, random = width * height, stream.random
    orders = list(permutations((-width, 1, width, -1)))
    steps = [orders[int(random() * 24)] for _ in range(size)]
    edges = {
        -width: range(width),
        width: range(size - width, size),
        -1: range(0, size, width),
        1: range(width - 1, size, width),
    }
    for outward, nodes in edges.items():
        for node in nodes:
            steps[node] = tuple(step for step in steps[node] if step != outward)
    return steps


def frame(width: int, left: int, top: int, right: int, bottom: int) -> list[int]:
    """The nodes round a rectangle in such a grid, clockwise."""
    return [
        *(top * width + x for x in range(left, right)),
        *(y * width + right for y in range(top, bottom)),
        *(bottom * width + x for x in range(right, left, -1)),
        *(y * width + left for y in range(bottom, top, -1)),
    ]
