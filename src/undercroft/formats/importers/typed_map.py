"""A map that anyone can type, with its title, story, legend and list of rooms around it.

The Old Well
#########
#<1.+.2.#
#...#..>#
#########
1. Winch room
"""

from collections.abc import Iterable, Sequence

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.errors import FileError
from undercroft.formats.importers.storeys import Storey, stacked
from undercroft.formats.importers.typed.alphabet import USUAL
from undercroft.formats.importers.typed.captions import Captions, Entry, read_captions
from undercroft.formats.importers.typed.cells import grid_of
from undercroft.formats.importers.typed.floor import traced
from undercroft.formats.importers.typed.lines import floors_in
from undercroft.formats.importers.typed.marks import NUMBER
from undercroft.formats.importers.typed.signs import role_meant


def recognises(text: str, name: str) -> bool:
    return bool(floors_in(text, name, 1))


def read(text: str, name: str, first_line: int = 1) -> Plan:
    """The top floor, with any others `below` it. `text` starts at `first_line` of the file `name`.

    A room has the number or letter typed in it as its id, unless a floor above has used that.
    `Plan.labels` says what each room bore.
    """
    return read_blocks([(text, first_line)], name)


def read_blocks(blocks: Iterable[tuple[str, int]], name: str) -> Plan:
    """As `read`, for floors that lie apart in their file. Each comes with its first line."""
    floors = []
    for text, first_line in blocks:
        found = floors_in(text, name, first_line)
        if not found:
            raise FileError(f"{name}, line {first_line}: there is no map here. {USUAL}.")
        floors += found
    limits.within(len(floors), limits.FLOORS, "floors", name)
    grids = [grid_of(floor.rows, name) for floor in floors]
    cells = sum(len(grid.rows) * max(map(len, grid.rows)) for grid in grids)
    limits.within(cells, limits.FLOOR_SIDE**2, "cells in a typed map", name)
    drawn = {sign for grid in grids for sign in grid.signs.values()}
    drawn |= {n for floor in floors for row in floor.rows for n in NUMBER.findall(row.text)}
    captions = [read_captions(floor.words, drawn) for floor in floors]
    _list_lettered_rooms(captions, drawn)
    legend = {sign: meaning for each in captions for sign, meaning in each.legend.items()}
    listed = {entry.label for each in captions for entry in each.entries}
    storeys = [
        traced(grid, legend | each.legend, listed)
        for grid, each in zip(grids, captions, strict=True)
    ]
    for storey, floor, each in zip(storeys, floors, captions, strict=True):
        storey.name = floor.name
        _name_rooms(each.entries, storey, storeys)
    if prose := [line for each in captions for line in each.prose if line]:
        storeys[0].sketch.title, storeys[0].sketch.story = prose[0], " ".join(prose[1:])
    return stacked(storeys, name)


def _list_lettered_rooms(captions: Sequence[Captions], drawn: set[str]) -> None:
    """A legend that explains A, B, C and so on in turn is a list of rooms."""
    for each in captions:
        for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if {"A", "B"} <= each.legend.keys() else "":
            if (
                letter not in each.legend
                or letter not in drawn
                or role_meant(each.legend[letter]) == "door"
            ):
                break
            each.entries.append(Entry(0, letter, each.legend.pop(letter), ""))


def _name_rooms(entries: Sequence[Entry], home: Storey, storeys: Sequence[Storey]) -> None:
    """One list may serve every floor, so a number that comes again is for the next that has it."""
    if not entries:
        return
    labels = [entry.label for entry in entries]
    order = storeys if len(set(labels)) < len(labels) else [home, *storeys]
    rooms = [{label: room for room, label in storey.labels.items()} for storey in order]
    named, strays = set(), []
    for entry in entries:
        bearers = (found[entry.label] for found in rooms if entry.label in found)
        if room := next((room for room in bearers if room not in named), None):
            named.add(room)
            room.name = entry.name or room.name
            room.note = "\n".join(note for note in (entry.note, room.note) if note)
        else:
            strays.append(entry)
    if strays:
        kept = (f"{e.label}. {': '.join(filter(None, (e.name, e.note)))}" for e in strays)
        home.sketch.notes = "\n".join(filter(None, (home.sketch.notes, *kept)))
        home.sketch.warnings.append(
            f"The list has {english.listed([entry.label for entry in strays[:8]])} for no room on "
            "the map, and those lines are kept as notes. Type each number in its room."
        )
