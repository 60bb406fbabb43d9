"""A maze of narrow passages with rooms in it, and the goal on an island at its centre.

It is carved on a grid of nodes two cells apart, in which a whole room counts as one node. The
goal stands inside a closed walk, so a party that follows one wall goes round it and out again.
"""

from collections import Counter
from math import ceil, sqrt

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.carving import UNREACHED, Carving, frame, route, square_steps
from undercroft.generator.layouts.doors import hang_doors, hide_dead_ends
from undercroft.generator.layouts.grid import across, ahead, block, pieces, towards, with_margin
from undercroft.generator.layouts.passages import join_touching, stretches
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, goal_is_deep

_ON_THE_PATH = 0.6
_ROOM_NODES = ((2, 2), (2, 2), (2, 2), (3, 2), (2, 3))
_SHORT_DEAD_END = 8
"""In cells. One that is shorter can be seen to its end, and takes no move to explore."""

Plot = tuple[int, int, int, int]
"""A room's left, top, width and height, in nodes."""


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    side = max(7, ceil(sqrt(11 * rooms + 16)))
    if rooms == 1:
        sketch = Sketch()
        sketch.goal = sketch.room(block(0, 0, 5, 5))
        sketch.stairs, sketch.path = [Stair(sketch.goal, (2, -1), (0, -1))], [sketch.goal]
        return sketch
    while True:
        tries = (_plots(side, rooms - 1, stream) for _ in range(4))
        if not (plots := next(filter(None, tries), None)):
            side += 1 + side // 40
        elif goal_is_deep(sketch := _Maze(side, plots, stream).sketch()):
            break
    _cut_islands(sketch, stream)
    hide_dead_ends(sketch, stream, int(rooms / 25 + stream.random() * 0.6) if rooms > 8 else 0)
    hang_doors(sketch, stream)
    sketch.turn(stream)
    return sketch


def _plots(side: int, count: int, stream: Stream) -> list[Plot]:
    """Places for so many rooms, the first on the north edge, and then one for the goal."""
    middle = side // 2
    taken = set(block(middle - 2, middle - 2, 5, 5))
    plots: list[Plot] = []
    corners = stream.shuffled(block(0, 0, side - 1, side - 1))
    for x, y in [(stream.below(side - 1), 0), *corners]:
        width, height = stream.pick(_ROOM_NODES)
        nodes = block(x, y, width, height)
        if max(x + width, y + height) <= side and taken.isdisjoint(nodes) and (plots or not y):
            taken |= with_margin(nodes)
            plots.append((x, y, width, height))
            if len(plots) == count:
                return [*plots, (middle - 1, middle - 1, 3, 3)]
    return []


class _Maze:
    def __init__(self, side: int, plots: list[Plot], stream: Stream) -> None:
        self.side, self.stream = side, stream
        self.plots = {plot[1] * side + plot[0]: plot for plot in plots}
        """Each room, under the node that stands for it."""
        self.grid = square_steps(side, side, stream)
        self.parts = {node: [node] for node in range(side * side)}
        self.whole = list(range(side * side))
        for room, plot in self.plots.items():
            nodes = [y * side + x for x, y in block(*plot)]
            for node in nodes:
                self.whole[node], self.parts[node] = room, []
            self.parts[room] = nodes
        self.neighbours = [
            sorted({self.whole[part + step] for part in parts for step in self.grid[part]} - {node})
            for node, parts in self.parts.items()
        ]
        self.carving = Carving(self._shuffled_steps(), stream)
        self.start, *_, self.goal = self.plots
        middle = side // 2
        self.ring = frame(side, middle - 2, middle - 2, middle + 2, middle + 2)

    def _shuffled_steps(self) -> list[list[int]]:
        """A step into a room comes before any other, so that the true path takes in many."""
        random, rooms = self.stream.random, self.plots
        return [
            [other - node for other in sorted(others, key=lambda n: random() - (n in rooms))]
            for node, others in enumerate(self.neighbours)
        ]

    def sketch(self) -> Sketch:
        carving = self.carving
        path, door = self._true_path()
        turn = self.ring.index(path[-1])
        ring = self.ring[turn:] + self.ring[:turn]
        carving.carve(path)
        carving.carve(ring[1:], after=ring[0])
        carving.carve([self.goal], after=door)
        # Offshoots end at the rooms that they find; only what is walled in is reached through one.
        carving.offshoots([n for n in path if n not in self.plots], stops=self.plots)
        carving.offshoots([n for n in carving.order if n != self.goal])
        joins = [(carving.parent[node], node) for node in self._worth_keeping()]
        # The walk is three passages, so that a party can really go round it.
        arcs = dict.fromkeys(ring[2:9], 1) | dict.fromkeys(ring[9:-1], 2) | {ring[-1]: 0}
        for before, node in joins:
            arcs.setdefault(node, arcs.get(before, 0))
        return self._drawn([*joins, (ring[-1], ring[0])], arcs)

    def _true_path(self) -> tuple[list[int], int]:
        """Through most of the rooms to the walk round the goal, and the node at the goal's door."""
        carving, ring = self.carving, set(self.ring)
        for node in (*ring, self.goal):
            carving.free[node] = 0
        wanted = len(self.plots) * _ON_THE_PATH
        choices = []
        for _ in range(3):
            came_from = carving.wander(self.start)
            carving.steps = self._shuffled_steps()
            rooms, length = {UNREACHED: 0}, {UNREACHED: 0}
            for node, before in came_from.items():
                rooms[node], length[node] = rooms[before] + (node in self.plots), length[before] + 1
                for gate in ring.intersection(self.neighbours[node]):
                    miss = abs(rooms[node] - wanted) + length[node] / 30
                    choices.append((miss, node, gate, came_from))
        _, last, gate, came_from = min(choices, key=lambda choice: choice[:3])
        # The door is on the far side, so that neither way round is a shortcut.
        opposite = self.ring.index(gate) + len(ring) // 2
        door = self.ring[(opposite // 4 * 4 + 2) % len(ring)]
        return [*route(came_from, last), gate], door

    def _worth_keeping(self) -> list[int]:
        """All that was carved, but for any door out of a room that leads to nothing."""
        parent, order = self.carving.parent, self.carving.order
        rooms = Counter(self.plots.keys())
        for node in reversed(order):
            rooms[parent[node]] += rooms[node]
        kept = {self.start: None}
        for node in order[1:]:
            if parent[node] in kept and (rooms[node] or parent[node] not in self.plots):
                kept[node] = None
        return list(kept)[1:]

    def _cell(self, node: int) -> Cell:
        return node % self.side * 2, node // self.side * 2

    def _with_rooms(self) -> Sketch:
        sketch = Sketch()
        for left, top, width, height in self.plots.values():
            sketch.room(block(left * 2, top * 2, width * 2 - 1, height * 2 - 1))
        sketch.goal = sketch.spaces[-1]
        x, y = sketch.goal.cells[0]
        if self.stream.chance(0.5):
            sketch.goal.shape = "round"
        else:
            sketch.columns = [(x + dx, y + dy) for dx in (1, 4) for dy in (1, 4)]
        x, y = sketch.spaces[0].cells[1]
        sketch.stairs = [Stair(sketch.spaces[0], (x, y - 1), (0, -1))]
        return sketch

    def _drawn(self, joins: list[tuple[int, int]], arcs: dict[int, int]) -> Sketch:
        """No passage takes in nodes from two of the `arcs`."""
        sketch = self._with_rooms()
        owner = {cell: room for room in sketch.spaces for cell in room.cells}
        corridor: dict[Cell, int] = {}
        doorways = {}
        for before, node in joins:
            contacts = [
                (self._cell(part), self._cell(part + step))
                for part in self.parts[before]
                for step in self.grid[part]
                if self.whole[part + step] == node
            ]
            near, far = self.stream.pick(contacts)
            between = (near[0] + far[0]) // 2, (near[1] + far[1]) // 2
            if near in owner or far in owner:
                doorways[between] = near, far
            else:
                corridor[between] = arcs[node]
            if far not in owner:
                corridor[far] = arcs[node]
        floor = corridor.keys() | doorways.keys()
        carved = {cell: number for number, cell in enumerate(corridor)}
        for arc in range(3):
            for web in pieces([cell for cell in corridor if corridor[cell] == arc]):
                web.sort(key=carved.__getitem__)
                for stretch in stretches(web, floor, _SHORT_DEAD_END):
                    owner |= dict.fromkeys(stretch, sketch.passage(stretch))
        for cell, (near, far) in doorways.items():
            sketch.doorway(owner[near], owner[far], cell, towards(near, far))
        join_touching(sketch, owner)
        sketch.path = _shortest(sketch.entrance, sketch.rooms[-1])
        return sketch


def _cut_islands(sketch: Sketch, stream: Stream) -> None:
    """Set walls adrift off the true path, each by a loop that stays within one passage."""
    on_path = set(sketch.path)
    for passage in sketch.spaces:
        if passage.is_room or passage in on_path:
            continue
        cells = set(passage.cells)
        walls = [
            ahead(node, step)
            for node in passage.cells
            for step in ((1, 0), (0, 1))
            if node[0] % 2 == node[1] % 2 == 0
            and ahead(node, step, 2) in cells
            # A wall with a passage just past its end would leave no more than a post.
            and cells.isdisjoint(ahead(ahead(node, step), across(step), n) for n in (-2, 0, 2))
        ]
        if walls:
            passage.cells.append(stream.pick(walls))


def _shortest(start: Space, end: Space) -> list[Space]:
    came_from = {end: end}
    queue = [end]
    for space in queue:
        for way in space.ways:
            if (other := way.beyond(space)) not in came_from:
                came_from[other] = space
                queue.append(other)
    path = [start]
    while path[-1] is not end:
        path.append(came_from[path[-1]])
    return path
