"""Undercroft makes a dungeon adventure, has bots play it, prints it and referees it.

The names in `__all__` are the public interface. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from undercroft.errors import UndercroftError

if TYPE_CHECKING:
    from undercroft.adventure.model import Adventure
    from undercroft.api.dice import odds, roll
    from undercroft.api.exporting import export, map_svg
    from undercroft.api.making import generate
    from undercroft.api.playing import Game
    from undercroft.api.reading import load, outline
    from undercroft.api.testing import playtest

__all__ = [
    "Adventure",
    "Game",
    "UndercroftError",
    "export",
    "generate",
    "load",
    "map_svg",
    "odds",
    "outline",
    "playtest",
    "roll",
]

# Imported on first use, so that rolling a die does not wait for the typesetter.
_HOMES = {
    "Adventure": "adventure.model",
    "Game": "api.playing",
    "export": "api.exporting",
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
        globals()[name] = getattr(import_module(f"undercroft.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
