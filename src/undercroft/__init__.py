"""Undercroft makes a dungeon adventure, has bots play it, prints it and referees it.

The names in `__all__` are the public interface. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from undercroft.errors import UndercroftError

if TYPE_CHECKING:
    from undercroft.adventure.model import Adventure
    from undercroft.api.playing import Game
    from undercroft.api.reading import load
    from undercroft.api.testing import playtest

__all__ = ["Adventure", "Game", "UndercroftError", "load", "playtest"]

# Imported on first use, so that rolling a die does not wait for the typesetter.
_HOMES = {
    "Adventure": "adventure.model",
    "Game": "api.playing",
    "generate": "api.making",
    "load": "api.reading",
    "map_svg": "api.exporting",
    "odds": "api.dice",
    "outline": "api.reading",
    "playtest": "api.testing",
    "roll": "api.dice",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'undercroft' has no attribute {name!r}")
        return getattr(import_module(f"undercroft.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
