"""The author's tools. They read only the key that they are sent. Assistants read the docstrings."""

from pathlib import Path
from typing import Any

from undercroft import files, limits
from undercroft.adventure.model import Adventure
from undercroft.api import exporting, keys, testing
from undercroft.errors import OptionError
from undercroft.store.library import Library

_NAME = "key.md"
_MOST_RUNS = 2_000


class Author:
    def __init__(self, library: Library) -> None:
        self._library = library

    def check_key(self, key: str) -> dict[str, Any]:
        """Prove that a written key can be finished, and say by line what is played and what is not.

        `key` is Markdown. Only the numbered rooms are required:

            ---
            rules: realms
            level: 1
            ---
            # The Title
            > The hook, which is read aloud.

            ## 1. Oil Store
            > What the players see.

            - **The clean jars.** What a closer look shows.
            - Trap: a tripwire at the stair head; serious fall
            - Exits: 2

            ## 2. Counting Room
            - Monsters: 2 thieves, neutral
            - Treasure: 40 shillings, the cell key
            - Clue: The keeper's daughter is in the cell.

            ## 3. Wet Cell
            - Exits: 2 (locked, the cell key)
            - Goal: free Wenna and bring her out

        A monster is a name from the bestiary, which the tool `rules` lists under "monsters".
        """
        remarks = keys.checked(keys.read(key, _NAME))
        faults, warnings = keys.verdict(remarks)
        notes = [
            f"{r.place}: {r.kind}: {r.text}" for r in remarks if r.kind not in ("fault", "warning")
        ]
        return {"sound": not faults, "faults": faults, "warnings": warnings, "notes": notes}

    def playtest_key(self, key: str, runs: int = 100, bot: str = "careful") -> dict[str, Any]:
        """Have a bot play a written key `runs` times, and report how the parties fared."""
        limits.within(runs, _MOST_RUNS, "runs")
        return testing.playtest(_adventure(key), runs, bot).summary()

    def export_key(
        self, key: str, folder: str, to: str = "pdf", player: bool = False
    ) -> dict[str, Any]:
        """Write a key into `folder` as `undercroft export --to` would: pdf, html, md, svg, png...

        With `player`, it has no secrets. No file is ever replaced.
        """
        made = exporting.export(_adventure(key), to, player=player)
        written = {Path(folder).expanduser() / name: data for name, data in made.files.items()}
        files.write_all(written, overwrite=False)
        return {"files": [str(path.resolve()) for path in written], "warnings": made.warnings}

    def keep_key(self, key: str) -> dict[str, Any]:
        """Add a written key to the saved adventures, for `start_game` or the browser."""
        kept = self._library.import_adventure(_adventure(key))
        return {"adventure": self._library.adventures.item(kept).name}


def _adventure(key: str) -> Adventure:
    reading = keys.read(key, _NAME)
    if faults := keys.verdict(keys.checked(reading)).faults:
        raise OptionError(f"The key has a fault. {faults[0]} Call check_key for the rest.")
    return reading.adventure
