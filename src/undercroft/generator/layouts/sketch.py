"""A floor while it is being drawn. Layouts and importers fill one in, and it is then numbered."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from undercroft.adventure.places import LinkKind, Shape
from undercroft.adventure.vocabulary import Band, Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import ahead

Style = Literal["plain", "arch", "steps", "double", "barred"]


@dataclass(eq=False, slots=True)
class Space:
    """An area that has no number yet."""

    kind: Literal["room", "passage"]
    cells: list[Cell]
    shape: Shape = "square"
    note: str = ""
    ways: list["Way"] = field(default_factory=list, repr=False)
    name: str = ""

    @property
    def is_room(self) -> bool:
        return self.kind == "room"


@dataclass(eq=False, slots=True)
class Way:
    a: Space
    b: Space
    ends: tuple[Cell, Cell]
    cell: Cell | None
    kind: LinkKind = "opening"
    style: Style = "plain"
    name: str = ""
    notes: str = ""
    band: Band = "moderate"
    keys: tuple[str, ...] = ()

    def beyond(self, space: Space) -> Space:
        return self.b if space is self.a else self.a


@dataclass(frozen=True, slots=True)
class Stair:
    """A `Mouth`, with the step that leaves by it."""

    space: Space
    cell: Cell
    step: Cell
    kind: Literal["entrance", "descent"] = "entrance"


def any_way(way: Way) -> bool:
    return True


def in_plain_sight(way: Way) -> bool:
    return way.kind != "secret"


def depths(start: Space, passable: Callable[[Way], bool] = any_way) -> dict[Space, int]:
    """How many rooms must be entered to reach each space that can be reached."""
    found = {start: 0}
    queue = deque([start])
    while queue:
        space = queue.popleft()
        for way in space.ways:
            other = way.beyond(space)
            if other not in found and passable(way):
                found[other] = found[space] + other.is_room
                if other.is_room:
                    queue.append(other)
                else:
                    queue.appendleft(other)
    return found


def within_rooms(start: Space, end: Space, rooms: int) -> bool:
    """Whether some route takes in no more than so many rooms, counting both of its ends."""
    found = {start: int(start.is_room)}
    queue = [start]
    for space in queue:
        for way in space.ways:
            other = way.beyond(space)
            count = found[space] + other.is_room
            if count < found.get(other, rooms + 1):
                if other is end:
                    return True
                found[other] = count
                queue.append(other)
    return start is end


def loops_for(rooms: int) -> int:
    """One loop to every six to eight rooms."""
    return 0 if rooms < 6 else max(1, round(rooms / 7))


def goal_is_deep(sketch: "Sketch") -> bool:
    """Whether the goal lies in the deepest third."""
    depth = depths(sketch.entrance)
    return sketch.goal in depth and depth[sketch.goal] * 3 >= max(depth.values()) * 2


@dataclass(slots=True)
class Sketch:
    spaces: list[Space] = field(default_factory=list)
    stairs: list[Stair] = field(default_factory=list)
    """The first is the main entrance."""
    goal: Space | None = None
    water: list[Cell] = field(default_factory=list)
    chasm: list[Cell] = field(default_factory=list)
    columns: list[tuple[float, float]] = field(default_factory=list)
    keys: dict[str, Space] = field(default_factory=dict)
    path: list[Space] = field(default_factory=list)
    banks: list[list[Space]] = field(default_factory=list)
    title: str = ""
    story: str = ""
    notes: str = ""
    warnings: list[str] = field(default_factory=list)

    @property
    def entrance(self) -> Space:
        return self.stairs[0].space

    @property
    def rooms(self) -> list[Space]:
        return [space for space in self.spaces if space.is_room]

    @property
    def ways(self) -> list[Way]:
        return [way for space in self.spaces for way in space.ways if way.a is space]

    def room(self, cells: Iterable[Cell], shape: Shape = "square") -> Space:
        self.spaces.append(Space("room", list(cells), shape))
        return self.spaces[-1]

    def passage(self, cells: Iterable[Cell], shape: Shape = "square") -> Space:
        self.spaces.append(Space("passage", list(cells), shape))
        return self.spaces[-1]

    def doorway(self, a: Space, b: Space, cell: Cell, step: Cell) -> Way:
        """Join two spaces through the cell between them, by a `step` from `a` to `b`."""
        return _attached(Way(a, b, (ahead(cell, step, -1), ahead(cell, step)), cell))

    def touch(self, a: Space, b: Space, near: Cell, far: Cell) -> Way:
        """Join two spaces where a cell of one lies beside a cell of the other."""
        return _attached(Way(a, b, (near, far), None))

    def merge_passages(self) -> None:
        """Make one passage of any two that have no more than a gap or steps between them."""
        merged = set()
        for way in self.ways:
            kept, lost = way.a, way.b
            if kept is lost or kept.is_room or lost.is_room:
                continue
            if len(kept.cells) < len(lost.cells):
                kept, lost = lost, kept
            between = [other for other in lost.ways if other.beyond(lost) is kept]
            if any(other.kind != "opening" or other.style == "arch" for other in between):
                continue
            kept.cells += [*lost.cells, *(other.cell for other in between if other.cell)]
            kept.note = "\n".join(note for note in (kept.note, lost.note) if note)
            for other in lost.ways:
                other.a = kept if other.a is lost else other.a
                other.b = kept if other.b is lost else other.b
            kept.ways = [other for other in (*kept.ways, *lost.ways) if other.a is not other.b]
            self.stairs = [
                Stair(kept, stair.cell, stair.step, stair.kind) if stair.space is lost else stair
                for stair in self.stairs
            ]
            merged.add(lost)
        self.spaces = [space for space in self.spaces if space not in merged]

    def turn(self, stream: Stream) -> None:
        """Rotate or mirror the whole floor at random, so that a layout need only face one way."""
        sx, sy, swap = stream.pick((1, -1)), stream.pick((1, -1)), stream.chance(0.5)

        def turned(cell: Cell) -> Cell:
            return (cell[1] * sy, cell[0] * sx) if swap else (cell[0] * sx, cell[1] * sy)

        for cells in (self.water, self.chasm, *(space.cells for space in self.spaces)):
            cells[:] = map(turned, cells)
        for way in self.ways:
            way.ends = turned(way.ends[0]), turned(way.ends[1])
            way.cell = way.cell and turned(way.cell)
        self.stairs = [Stair(s.space, turned(s.cell), turned(s.step), s.kind) for s in self.stairs]
        points = [(x if sx > 0 else 1 - x, y if sy > 0 else 1 - y) for x, y in self.columns]
        self.columns = [(y, x) if swap else (x, y) for x, y in points]


def _attached(way: Way) -> Way:
    way.a.ways.append(way)
    way.b.ways.append(way)
    return way
