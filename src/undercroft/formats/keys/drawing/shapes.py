"""The size and outline of a room, from what its entry says and how many doors it needs."""

import re
from typing import NamedTuple

from undercroft.adventure.places import Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import block

_UNIT = r"(?: ?(?:ft\.?|feet|foot|['’′]))"
_SIZE = re.compile(rf"\b([0-9]{{1,3}}){_UNIT}? ?(?:[x×]|by) ?([0-9]{{1,3}})({_UNIT})?")
_ACROSS = re.compile(rf"\b([0-9]{{2,3}}){_UNIT} (?:across|square|in diameter)")
_ROUND = re.compile(r"\b(round|circular|rotunda|tower|well|dome|lamp|lantern)\b")
_CAVE = re.compile(r"\b(caves?|caverns?|grotto|tunnels?|den|burrow|hole|aquifer|ledge|beach\w*)\b")
_GREAT = re.compile(r"\b(hall|temple|nave|throne|great|vast|large|main|gallery|court\w*|arena)\b")
_SMALL = re.compile(r"\b(cell|closet|alcove|privy|niche|small|tiny|cupboard|pantry)\b")
_LONG = re.compile(r"\b(corridor|passage|hallway|bridge|tunnel)\b")
_LARGEST = 30


class Outline(NamedTuple):
    width: int
    depth: int
    shape: Shape = "square"
    notched: bool = False
    pillared: bool = False
    stated: bool = False

    def cells(self, left: int, top: int) -> list[Cell]:
        xs, ys = (left, left + self.width - 1), (top, top + self.depth - 1)
        every = block(left, top, self.width, self.depth)
        return [(x, y) for x, y in every if not (self.notched and x in xs and y in ys)]

    def doorsteps(self, step: Cell) -> list[Cell]:
        """The cells from which a door could lead that way, from its top left, the middle first."""
        length = self.depth if step[0] else self.width
        along = range(self.notched, length - self.notched)
        spots = sorted(along, key=lambda spot: abs(2 * spot - length + 1))
        far = (self.width - 1) * (step[0] > 0) + (self.depth - 1) * (step[1] > 0)
        return [
            (far, n) if step[0] else (n, far) for n in spots[: 1 if self.shape == "round" else None]
        ]

    def columns(self, left: int, top: int) -> list[tuple[float, float]]:
        if not self.pillared:
            return []
        if self.width >= self.depth:
            return [(left + x, top + y) for x in range(1, self.width) for y in (1, self.depth - 1)]
        return [(left + x, top + y) for x in (1, self.width - 1) for y in range(1, self.depth)]


def stated_size(text: str) -> tuple[int, int] | None:
    """In cells, from "30 x 20 ft" or "40 ft across"."""
    if across := _ACROSS.search(text):
        feet = [int(across[1])] * 2
    elif (size := _SIZE.search(text)) and (size[3] or min(int(size[1]), int(size[2])) >= 10):
        feet = [int(size[1]), int(size[2])]
    else:
        return None
    width, depth = (min(max(1, (side + 5) // 10), _LARGEST) for side in feet)
    return width, depth


def outline_of(name: str, size: tuple[int, int] | None, doors: int, stream: Stream) -> Outline:
    name = name.lower()
    shape: Shape = "cave" if _CAVE.search(name) else "square"
    is_round = bool(_ROUND.search(name)) and doors <= 4 and shape != "cave"
    if size:
        circle = is_round and size[0] == size[1] > 1 and size[0] % 2
        return Outline(*size, "round" if circle else shape, stated=True)
    if is_round:
        side = 5 if doors > 2 or _GREAT.search(name) else stream.pick((3, 5))
        return Outline(side, side, "round")
    if _GREAT.search(name):
        sides = stream.pick(((7, 5), (6, 5), (7, 4)))
    elif _LONG.search(name):
        sides = (6, 2)
    elif _SMALL.search(name):
        sides = stream.pick(((2, 2), (3, 2)))
    else:
        sides = stream.pick(((3, 3), (4, 3), (4, 3), (5, 3), (4, 4), (5, 4), (5, 5)))
    # Each room that opens off it takes about four cells of its walls.
    least = min(_LARGEST, max(4, doors * 7 // 8)) if doors > 3 else doors
    width, depth = (max(side, least) for side in stream.shuffled(list(sides)))
    roomy = min(width, depth) >= 4
    pillared = roomy and shape == "square" and bool(_GREAT.search(name))
    notched = roomy and not pillared and (shape == "cave" or stream.chance(0.45))
    return Outline(width, depth, shape, notched, pillared)
