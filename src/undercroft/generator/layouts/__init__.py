"""Bare geometry: each layout draws one floor, ready to be stocked."""

from collections.abc import Callable

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.generator.layouts import caves, maze, slog, spiral
from undercroft.generator.layouts import rooms as halls
from undercroft.generator.layouts.numbering import numbered
from undercroft.generator.layouts.sketch import Sketch

_DRAW: dict[str, Callable[[Stream, int, int], Sketch]] = {
    "rooms": halls.draw,
    "slog": slog.draw,
    "spiral": spiral.draw,
    "maze": maze.draw,
    "caves": caves.draw,
}
LAYOUTS = tuple(_DRAW)


def lay_out(
    layout: str,
    stream: Stream,
    rooms: int,
    *,
    floor: int = 1,
    first_room: int = 1,
    first_passage: int = 1,
) -> Plan:
    """A floor of exactly so many rooms, numbered as a party meets them, with the goal last."""
    if layout not in _DRAW:
        raise OptionError(f"There is no layout {layout!r}. Choose {english.listed(LAYOUTS, 'or')}.")
    if rooms < 1:
        raise OptionError(f"A floor cannot have {rooms} rooms. Ask for one or more.")
    limits.within(rooms, limits.ROOMS_ON_A_FLOOR, "rooms on a floor")
    sketch = _DRAW[layout](stream, rooms, floor)
    return numbered(sketch, layout, floor=floor, first_room=first_room, first_passage=first_passage)
