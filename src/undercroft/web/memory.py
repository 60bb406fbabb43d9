"""What the browser front end remembers about a library between runs."""

import time
from contextlib import closing, suppress

import msgspec
from msgspec import Struct

from undercroft import files
from undercroft.errors import FileError, UndercroftError
from undercroft.store.library import Library

_FILE = "browser.json"


class Memory(Struct):
    hosted: list[str] = []
    """The games that are open to guests."""
    locked: dict[str, list[str]] = {}
    """Each adventure's rooms that a reroll leaves alone."""
    met: list[str] = []
    """The scenes that this player has been in, the latest last."""
    met_as_of: float = 0

    @classmethod
    def read(cls, library: Library) -> "Memory":
        """Nothing here is precious, so a damaged file is as good as none."""
        try:
            memory = msgspec.json.decode((library.home / _FILE).read_bytes(), type=cls)
        except (OSError, msgspec.MsgspecError):
            return cls()
        if memory.hosted:
            # A game that is over is no reason to listen to the network again.
            going = {game.key for game in library.listing("game") if not game.ending}
            memory.hosted = [key for key in memory.hosted if key in going]
        return memory

    def keep(self, library: Library) -> None:
        """A full disk must not stop a game from being deleted, or a table from being closed."""
        with suppress(FileError):
            files.write(library.home / _FILE, msgspec.json.encode(self), overwrite=True)

    def scenes_met(self, library: Library) -> list[str]:
        """Brought up to date from the saved games, so those played in a terminal count too."""
        began = time.time()
        for saved in reversed(library.listing("game")):
            # Some file systems round the time of a change down, by up to two seconds.
            if saved.saved >= self.met_as_of - 2:
                with suppress(UndercroftError), closing(library.resume(saved.key)) as game:
                    areas = game.play.site.areas
                    new = [scene for a in game.play.view.entered for scene in areas[a].scenes]
                    self.met = [*(s for s in self.met if s not in new), *dict.fromkeys(new)]
        self.met_as_of = began
        self.keep(library)
        return self.met
