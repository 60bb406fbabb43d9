"""What the browser front end remembers about a library between runs."""

from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from undercroft import files
from undercroft.adventure.parts import replaced
from undercroft.api.drafting import Draft
from undercroft.errors import FileError, UndercroftError
from undercroft.store.library import Library
from undercroft.store.listings import Listing

_FILE = "browser.json"
_DEPARTURES_KEPT = 200

Departure = Literal["removed", "left", "closed"]


class Memory(Struct):
    hosted: list[str] = []
    """The games that are open to guests."""
    moved: dict[str, str] = {}
    """For each game whose table has gone on to another adventure, the game that it is at now."""
    departed: dict[str, Departure] = {}
    """Why each former guest has no seat, by the digest of their token."""
    locked: dict[str, list[str]] = {}
    """Each adventure's locked rooms, as release 1.0 kept them."""

    @classmethod
    def read(cls, library: Library) -> "Memory":
        """Nothing here is precious, so a damaged file is as good as none."""
        try:
            memory = msgspec.json.decode((library.home / _FILE).read_bytes(), type=cls)
        except (OSError, msgspec.MsgspecError):
            return cls()
        if memory.hosted:
            present = {game.key for game in library.listing("game")}
            memory.hosted = [key for key in memory.hosted if key in present]
        return memory

    def keep(self, library: Library) -> None:
        """A full disk must not stop a game from being deleted, or a table from being closed."""
        self.departed = dict(list(self.departed.items())[-_DEPARTURES_KEPT:])
        with suppress(FileError):
            files.write(library.home / _FILE, msgspec.json.encode(self), overwrite=True)

    def hand_over_locks(self, library: Library) -> None:
        """They belong in the adventures themselves."""
        for key, rooms in list(self.locked.items()):
            with suppress(UndercroftError):
                draft = Draft(library.adventure_path(key))
                areas = (area for area in draft.adventure.areas if area.id in rooms)
                locked = (area.model_copy(update={"locked": True}) for area in areas)
                draft.step(replaced(draft.adventure, *locked))
                del self.locked[key]
                self.keep(library)

    def move(self, old: str, new: str) -> None:
        self.moved = {key: new if to == old else to for key, to in self.moved.items()} | {old: new}
        self.moved.pop(new, None)

    def forget(self, game: Listing) -> None:
        """It has been deleted, and its key may be given to another."""
        self.moved = {key: to for key, to in self.moved.items() if to != game.key}
