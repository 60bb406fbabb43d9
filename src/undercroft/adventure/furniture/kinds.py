"""How much floor each kind of furniture takes, and how it stands. Measures are in feet."""

from functools import lru_cache
from math import ceil, cos, floor, radians, sin
from typing import Literal, NamedTuple, cast

from undercroft.adventure.vocabulary import Cell, Glyph

Stance = Literal["head", "middle", "rows", "pairs", "wall", "corner", "loose"]
"""At the head of the room, facing down it; in its middle; in rows that face the head; on both
sides of the aisle; with its back to a wall; heaped in a corner; or anywhere."""

Fitting = Literal["cell", "bay", "flight", "stones", "span", "sunk", "trap"]
"""What a room's form brings. `sunk` holds the place of a pool or pit that fills the room."""


class Kind(NamedTuple):
    stance: Stance
    width: float
    depth: float
    usual: int
    """How many stand together, where no number is given."""


# A glyph, its width and depth, and how many are usual if that is more than one.
_SIZES: dict[Stance, str] = {
    "head": """altar 8 4.6; throne 6.6 6.6; dais 11.8 8.6; organ 10.6 4.6; lectern 3.6 2.8;
        counter 14.2 3; gong 6 4; gallows 9 9; steps 6.6 6.2; target 4.6 4.6; gate 8.6 2""",
    "middle": """table 9.2 4.4; rug 12 7.4; fountain 11.4 11.4; well 7 6.8; pool 13.2 9.8;
        pit 7.4 7.4; circle 11.4 11.4; sarcophagus 5 9; slab 8.2 4.2; plinth 3.8 3.8; font 4.8 4.8;
        bell 6 6; cauldron 5.4 5.4; anvil 5.2 4.4; machine 7.8 7.6; wheel 9.4 9.4; winch 6.4 3.8;
        boat 14.2 5.4; rails 19.4 4.2; campfire 5 5; sundial 4.6 4.6; telescope 6 6; globe 4.4 4.4;
        grate 4.6 4.6; stocks 6.8 2.2; bridge 9.6 10.6; signpost 4.4 3; scales 6.6 2.6;
        coffin 3.8 7.2; harpsichord 5.4 7.4; tub 6.6 4.2""",
    "rows": "pews 8 2.4 12; grave 3.8 7; dummy 5.4 2.4; hive 3.2 3; hedge 9.4 3.6",
    "pairs": "statue 5.2 5.2; brazier 4.6 4.6; pillar 4 4; candles 3.2 3.2 2; menhir 4.4 3.4",
    "wall": """bed 4.4 7.4; bunks 3.6 6.8 6; straw 3.8 6.2; shelves 8.6 2.6 3; cabinet 5.8 2.8;
        chest 4.4 3.2; bench 7.4 2; chair 2.4 2.4; desk 6.6 5.4; workbench 9.2 3.6;
        curtain 9.4 1.8; mirror 5.2 1.6; painting 5.6 1.6; clock 3.8 3.6; hearth 7.8 5;
        oven 6.6 6.2; trough 7.8 2.6; loom 6.4 5.2; lever 2.8 3; ladder 2.6 6.2; stall 8.6 5.4;
        rack 7.4 3.6; armour 4 2; banner 4.6 4.2; cage 6.8 6.8; chains 4.2 3.6 3; tablet 5.6 2;
        niches 9 2.8 6; nets 7.8 4.2 2; timbers 8.2 2 3; lantern 4 4; cart 5.6 7; tent 7.8 8.6""",
    "corner": """barrels 3.2 3.2 4; crates 3.6 3.6 4; sacks 3 3.2 4; urn 3.4 2.6; logs 6.4 3.6;
        rope 3.6 3.6; ore 5.2 5.2; web 7.6 7.6; coins 4.8 4; tools 4.4 4.4; nest 6 6;
        books 4.2 4""",
    "loose": """bones 3.8 4.4 2; corpse 3.8 6.4; rubble 6 5.8 2; boulder 6 5.8; crack 8.6 3.6;
        stalagmites 5 5 5; crystals 4.8 4.8 4; mushrooms 4.6 4.6 4; plants 5.4 5.2 4;
        flowers 4.2 4.2 4; tree 9.4 9.4; stump 4.8 4.8; seaweed 4.6 4.6 4; shells 4.2 4 3;
        puddle 6.8 4.6; anchor 4.4 5""",
}
KINDS: dict[Glyph | Fitting, Kind] = {
    cast(Glyph, glyph): Kind(stance, float(width), float(depth), int(usual[0]) if usual else 1)
    for stance, sizes in _SIZES.items()
    for glyph, width, depth, *usual in map(str.split, sizes.split(";"))
} | {
    "trap": Kind("middle", 5.8, 5.4, 1),
    "cell": Kind("wall", 10, 10, 1),
    "bay": Kind("wall", 10, 10, 1),
    "flight": Kind("middle", 10, 10, 1),
    "stones": Kind("middle", 4, 10, 1),
    "span": Kind("middle", 6.4, 10, 1),
    "sunk": Kind("middle", 2, 2, 1),
}
FLAT = ("trap", "crack", "rails", "puddle", "pool", "rug", "grate")
"""These are walked over or waded, so they may lie before a door if there is nowhere else."""
HAIR = 0.01
"""By which a piece may overhang its box."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, cell: Cell, inset: int = 0) -> "Box":
        x, y = cell[0] * 10, cell[1] * 10
        return cls(x + inset, y + inset, x + 10 - inset, y + 10 - inset)

    @classmethod
    def about(cls, x: float, y: float, width: float, height: float) -> "Box":
        across, down = width / 2 - HAIR, height / 2 - HAIR
        return cls(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down))

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Piece(NamedTuple):
    glyph: Glyph | Fitting
    x: float
    y: float
    turn: int = 0
    """Degrees clockwise from having its back to the north."""
    scale: float = 1
    """Under 1 where the room is too small for one of the usual size."""
    feature: str = ""

    @property
    def cell(self) -> Cell:
        return int(self.x // 10), int(self.y // 10)

    @property
    def size(self) -> tuple[float, float]:
        """From west to east, and from north to south."""
        return size_of(self.glyph, self.turn, self.scale)

    @property
    def box(self) -> Box:
        return Box.about(self.x, self.y, *self.size)


@lru_cache(maxsize=4096)
def size_of(glyph: Glyph | Fitting, turn: int, scale: float) -> tuple[float, float]:
    _, width, depth, _ = KINDS[glyph]
    if turn % 90:
        across, along = abs(sin(radians(turn))), abs(cos(radians(turn)))
        width, depth = width * along + depth * across, width * across + depth * along
    elif turn % 180:
        width, depth = depth, width
    return width * scale, depth * scale
