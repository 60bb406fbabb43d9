"""A drawing as 5 ft squares, with a wall, a door or nothing between each and the next."""

from dataclasses import dataclass, field

from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.drawn.drawing import Point
from undercroft.formats.importers.survey import SurveyedDoor

Edge = tuple[Cell, Cell]
"""A square, and the one to the east or the south of it."""

_MIDDLE = 0.5113, 0.5171
"""Just off the centre, where walls and doors are often drawn."""


@dataclass(slots=True)
class Squares:
    owner: dict[Cell, int] = field(default_factory=dict)
    """The enclosure of each square of floor."""
    open: set[Edge] = field(default_factory=set)
    doors: dict[Edge, SurveyedDoor] = field(default_factory=dict)
    halves: dict[Edge, Edge] = field(default_factory=dict)
    """The other half of each door that is a whole cell wide."""
    entrances: list[Cell] = field(default_factory=list)
    phase: Cell = (0, 0)
    """Whether cells are to start at even or odd squares, across and down."""


class Parts:
    """Which squares are joined so far."""

    def __init__(self) -> None:
        self._parent: dict[Cell, Cell] = {}

    def _root(self, square: Cell) -> Cell:
        while (parent := self._parent.get(square, square)) != square:
            self._parent[square] = self._parent.get(parent, parent)
            square = parent
        return square

    def join(self, edge: Edge) -> bool:
        """Whether they were apart."""
        a, b = map(self._root, edge)
        if a != b:
            self._parent[b] = a
        return a != b


def middle_of(square: Cell) -> Point:
    return square[0] + _MIDDLE[0], square[1] + _MIDDLE[1]
