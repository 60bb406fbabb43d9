"""What each sign on a typed map stands for. Several depend on what is drawn beside them."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from undercroft.adventure.vocabulary import Cell
from undercroft.errors import FileError
from undercroft.formats.importers.typed.alphabet import FLOORS, LINES, SOLID, USUAL, WALLS
from undercroft.formats.importers.typed.cells import Grid
from undercroft.generator.layouts.grid import ahead, beside

Role = Literal[
    "wall", "floor", "water", "pillar", "mark", "up", "down", "entrance",
    "door", "secret", "locked", "stuck", "portcullis",
]  # fmt: skip
"""A mark is floor that bears a number, a letter or a sign of the author's own."""
Roles = dict[Cell, Role]

DOORS: tuple[Role, ...] = ("door", "secret", "locked", "stuck", "portcullis")
_USUAL: dict[str, Role] = {"+": "door", "S": "secret", "s": "secret", "D": "door", "~": "water"}
_USUAL |= {"<": "up", ">": "down", "@": "entrance"}
_USUAL.update((sign, "wall" if sign in WALLS else "floor") for sign in WALLS + FLOORS)
_MEANINGS: dict[Role, str] = {
    "secret": r"(secret|hidden|concealed)( (door|passage)s?)?",
    "locked": r"locked( \w+)? (door|gate)s?|locked",
    "stuck": r"(stuck|barred)( doors?)?",
    "portcullis": r"portcullis(es)?|gates?|bars",
    "door": r"(\w+ )?(door|doorway)s?",
    "up": r"((stair|ladder|step|way)\w* )?\(?up\)?( ?stair\w*)?",
    "down": r"((stair|ladder|step|way)\w* )?\(?down\)?( ?stair\w*)?",
    "entrance": r"(main )?(entrance|entry|way in|start)",
    "wall": r"((solid|stone) )?(walls?|rock|stone)",
    "water": r"(\w+ )?water|river|stream",
    "pillar": r"(pillar|column)s?",
    "floor": r"(open )?(floor|corridor|passage|hallway|tunnel)s?",
}
_AXES = (((1, 0), (0, 1)), ((0, 1), (1, 0)))


def role_meant(meaning: str) -> Role | None:
    plain = re.split(r" ?[(,;](?!up|down)| (?:to|with|behind) ", meaning.lower())[0]
    plain = plain.removeprefix("a ").removeprefix("the ")
    found = (role for role, words in _MEANINGS.items() if re.fullmatch(words, plain))
    return next(found, None)


def roles_of(grid: Grid, legend: Mapping[str, str]) -> Roles:
    counts = Counter(grid.signs.values())
    told = {sign: role for sign, meaning in legend.items() if (role := role_meant(meaning))}
    ruled = _is_ruled(grid.signs, counts)
    table: dict[str, Role] = {s: "mark" for s in counts if s.isalnum() or s in legend}
    table |= _USUAL
    table |= {sign: "mark" for sign in legend if sign in "~@"}
    if ruled:
        table["#"] = "floor"
    elif counts["X"] > sum(counts[sign] for sign in WALLS):
        table["X"] = "wall"
    table |= told
    roles: Roles = {}
    for cell, sign in grid.signs.items():
        if sign not in table and not _in_a_name(cell, grid.signs):
            raise FileError(
                f"{grid.place(cell)}: {sign!r} has no meaning on a text map. {USUAL}, "
                f'or explain it under the map in a line such as "{sign} = rubble".'
            )
        roles[cell] = table.get(sign, "mark")
    changes: Roles = {}
    for cell, sign in grid.signs.items():
        if sign in "SsD" and roles[cell] in DOORS and _is_a_letter(cell, grid.signs, roles):
            changes[cell] = "mark"
        elif sign == "+" and ruled and _is_a_corner(cell, roles):
            changes[cell] = "wall"
        elif sign in LINES and not ruled and sign not in told and _is_a_leaf(cell, grid, roles):
            changes[cell] = "door"
    return roles | changes


def _is_ruled(signs: Mapping[Cell, str], counts: Counter[str]) -> bool:
    """Whether walls are drawn as lines, which leaves # to be a corridor, as in Rogue."""
    lines = [cell for cell, sign in signs.items() if sign in LINES]
    if len(lines) < 6 or len({y for _, y in lines}) < 3:
        return False
    faced = Counter(
        signs.get(near, " ") in LINES
        for cell, sign in signs.items()
        if sign in FLOORS
        for near in beside(cell)
        if signs.get(near, " ") in WALLS
    )
    return faced[True] > faced[False] if faced else len(lines) > sum(counts[s] for s in SOLID)


def _in_a_name(cell: Cell, signs: Mapping[Cell, str]) -> bool:
    """As the apostrophe in "King's" is, or the brackets in "(3)"."""
    near = (signs.get(ahead(cell, (1, 0), n), "") for n in (-1, 1))
    return signs[cell] in "'’()[]" and any(sign.isalnum() for sign in near)


def _is_a_letter(cell: Cell, signs: Mapping[Cell, str], roles: Roles) -> bool:
    """An S or a D is a door only where it stands in a wall, and is not part of a word."""
    sides = [signs.get(ahead(cell, (1, 0), n), "") for n in (-1, 1)]
    if any(sign.isalpha() and sign not in "SsDX" for sign in sides):
        return True
    for along, through in _AXES:
        # Beside a corridor, rock may be left blank.
        shut = all(roles.get(ahead(cell, along, n), "wall") == "wall" for n in (-1, 1))
        led_to = all(roles.get(ahead(cell, through, n), "wall") != "wall" for n in (-1, 1))
        if _has_jambs(cell, along, roles) or (shut and led_to):
            return False
    return True


def _has_jambs(cell: Cell, along: Cell, roles: Roles) -> bool:
    return all(roles.get(ahead(cell, along, n)) in ("wall", *DOORS) for n in (-1, 1))


def _is_a_corner(cell: Cell, roles: Roles) -> bool:
    """As in +---+, where a + is a door only if wall runs straight through it."""

    def is_open(near: Cell, along: Cell) -> bool:
        role = roles.get(near)
        return role != "wall" and (role not in DOORS or _has_jambs(near, along, roles))

    return any(roles.get(near) == "wall" for near in beside(cell)) and not any(
        _has_jambs(cell, along, roles)
        and all(is_open(ahead(cell, through, n), along) for n in (-1, 1))
        for along, through in _AXES
    )


def _is_a_leaf(cell: Cell, grid: Grid, roles: Roles) -> bool:
    """A lone | or - in a wall of # is a door."""
    return any(
        all(grid.signs.get(ahead(cell, along, n), " ") in SOLID for n in (-1, 1))
        and all(roles.get(ahead(cell, through, n)) != "wall" for n in (-1, 1))
        for along, through in _AXES
    )
