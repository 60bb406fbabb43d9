"""Carving a maze out of any graph: first one true path, then offshoots from it."""

from collections.abc import Callable, Container, Iterable, Sequence

from undercroft.engine.streams import Stream

UNREACHED = -1
_HOMING = 0.06


class Carving:
    """Nodes are numbers, and the inner loops are plain ones, to keep a large maze quick."""

    def __init__(self, neighbours: Sequence[Sequence[int]], stream: Stream) -> None:
        self.neighbours = neighbours
        self.random = stream.random
        self.free = bytearray([1]) * len(neighbours)
        self.parent = [UNREACHED] * len(neighbours)
        self.order: list[int] = []
        """What has been carved, each node after its parent."""

    def wander(
        self,
        start: int,
        end: int = UNREACHED,
        *,
        lures: Container[int] = (),
        distance: Callable[[int], int] | None = None,
    ) -> dict[int, int]:
        """Explore free nodes depth first, as far as `end`, and say how each was come to.

        A lure is always taken. Now and then a step is the one that leaves the least `distance`.
        """
        neighbours, random, unseen = self.neighbours, self.random, self.free.copy()
        came_from = {start: UNREACHED}
        unseen[start] = 0
        node = start
        while node != end and node != UNREACHED:
            onward = []
            for other in neighbours[node]:
                if unseen[other]:
                    onward.append(other)
            if not onward:
                node = came_from[node]
                continue
            if lures:
                onward = [other for other in onward if other in lures] or onward
            elif distance and random() < _HOMING:
                onward = [min(onward, key=distance)]
            step = onward[int(random() * len(onward))]
            unseen[step] = 0
            came_from[step] = node
            node = step
        return came_from

    def carve(self, nodes: Iterable[int], after: int = UNREACHED) -> None:
        for node in nodes:
            self.parent[node], self.free[node] = after, 0
            self.order.append(node)
            after = node

    def offshoots(self, roots: Iterable[int], longest: int, stops: Container[int] = ()) -> None:
        """Fill all that can be reached with branches that never rejoin. None passes a stop."""
        neighbours, random = self.neighbours, self.random
        free, parent, order = self.free, self.parent, self.order
        growing = list(roots)
        while growing:
            index = int(random() * len(growing))
            node = growing[index]
            for length in range(longest):
                onward = []
                for other in neighbours[node]:
                    if free[other]:
                        onward.append(other)
                if not length and len(onward) < 2:
                    growing[index] = growing[-1]
                    growing.pop()
                if not onward:
                    break
                step = onward[int(random() * len(onward))]
                parent[step], free[step] = node, 0
                order.append(step)
                if step in stops:
                    break
                if length and len(onward) > 1:
                    growing.append(node)
                node = step
            else:
                growing.append(node)


def route(came_from: dict[int, int], end: int) -> list[int]:
    """From the start of a wander to `end`."""
    nodes = [end]
    while came_from[nodes[-1]] != UNREACHED:
        nodes.append(came_from[nodes[-1]])
    return nodes[::-1]


def square_graph(width: int, height: int) -> list[tuple[int, ...]]:
    """The neighbours of each node of a grid that is numbered row by row."""
    size = width * height
    columns = (
        range(-width, size - width),
        range(1, size + 1),
        range(width, size + width),
        range(-1, size),
    )
    graph: list[tuple[int, ...]] = list(zip(*columns, strict=False))
    sides = (*range(0, size, width), *range(width - 1, size, width))
    for node in (*range(width), *range(size - width, size), *sides):
        y, x = divmod(node, width)
        inside = (y > 0, x < width - 1, y < height - 1, x > 0)
        steps = zip((-width, 1, width, -1), inside, strict=True)
        graph[node] = tuple(node + step for step, fits in steps if fits)
    return graph


def frame(width: int, left: int, top: int, right: int, bottom: int) -> list[int]:
    """The nodes round a rectangle in such a grid, clockwise."""
    return [
        *(top * width + x for x in range(left, right)),
        *(y * width + right for y in range(top, bottom)),
        *(bottom * width + x for x in range(right, left, -1)),
        *(y * width + left for y in range(bottom, top, -1)),
    ]
