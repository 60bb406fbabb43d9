"""What a drawing tool's file says, measured in its own 5 ft squares."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from undercroft import english, limits
from undercroft.errors import LimitError

Point = tuple[float, float]
Line = list[Point]


class Portal(NamedTuple):
    start: Point
    end: Point
    kind: Literal["door", "secret", "opening", "window"] = "door"

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def sides(self) -> list[Point]:
        """A point just before it, and one just behind."""
        (x, y), (ax, ay), (bx, by) = self.middle, self.start, self.end
        return [onward((x, y), (x + n * (by - ay), y - n * (bx - ax)), 0.1) for n in (1, -1)]


def onward(start: Point, through: Point, length: float) -> Point:
    scale = length / (dist(start, through) or 1)
    return start[0] + (through[0] - start[0]) * scale, start[1] + (through[1] - start[1]) * scale


@dataclass(slots=True)
class Drawing:
    name: str
    """The file's, for messages."""
    walls: list[Line] = field(default_factory=list)
    portals: list[Portal] = field(default_factory=list)
    floor: list[list[Line]] = field(default_factory=list)
    """Polygons, each an outline and its holes. With none, the floor is what the walls enclose."""
    stairs: list[Point] = field(default_factory=list)
    frame: tuple[float, float, float, float] | None = None
    """The left, top, right and bottom of the picture, if there is one."""
    title: str = ""
    warnings: list[str] = field(default_factory=list)

    @property
    def outlines(self) -> list[Line]:
        return [*self.walls, *(ring for rings in self.floor for ring in rings)]

    def tell(self, count: int, thing: str, fate: str) -> None:
        """Warn of what was lost, if anything was. `fate` may have {was}, to agree in number."""
        if count:
            things = english.capital(english.some(count, thing))
            self.warnings.append(f"{things} {fate.format(was='was' if count == 1 else 'were')}.")


def check_limits(drawing: Drawing) -> None:
    """Before any geometry, whose cost grows with the number of lines that might cross."""
    name = drawing.name
    limits.within(len(drawing.portals), limits.DRAWN_DOORS, "doors and windows", name)
    lines = drawing.outlines + [[portal.start, portal.end] for portal in drawing.portals]
    limits.within(sum(map(len, lines)), limits.DRAWN_POINTS, "points in a drawing", name)
    for along in zip(*(point for line in lines for point in line), strict=True):
        if (side := max(along) - min(along)) > limits.DRAWN_SIDE:
            raise LimitError(
                f"{name}: the drawing is {side:,.0f} squares across, and the limit is "
                f"{limits.DRAWN_SIDE:,}. Delete any stray wall, or import it in parts."
            )
    strokes = [(a, b, dist(a, b)) for line in lines for a, b in pairwise(line)]
    length = round(sum(length for _, _, length in strokes))
    limits.within(length, limits.DRAWN_LENGTH, "squares of wall", name)
    crowds = Counter(
        (int(ax + (bx - ax) * n / steps), int(ay + (by - ay) * n / steps))
        for (ax, ay), (bx, by), length in strokes
        if length > 0.2
        for steps in [int(length) + 1]
        for n in range(steps)
    )
    pairs = sum(crowd * (crowd - 1) // 2 for crowd in crowds.values())
    limits.within(pairs, limits.DRAWN_CROSSINGS, "pairs of walls that share a square", name)
