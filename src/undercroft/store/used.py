"""The stories and scenes that a library has had, so that new adventures can do without them."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from undercroft import files
from undercroft.adventure.model import Adventure
from undercroft.errors import FileError

_FILE = "used.json"
_MOST = 3_000


class Used(Struct):
    """The latest of each is last."""

    stories: list[str] = []
    scenes: list[str] = []

    @classmethod
    def read(cls, home: Path) -> "Used":
        """Nothing here is precious, so a damaged file is as good as none."""
        try:
            return msgspec.json.decode((home / _FILE).read_bytes(), type=cls)
        except (OSError, msgspec.MsgspecError):
            return cls()


def note(home: Path, adventure: Adventure) -> None:
    """A library that cannot be written to must not stop an adventure from being made."""
    used = Used.read(home)
    scenes = [scene for area in adventure.areas for scene in area.scenes]
    used = Used(_latest([*used.stories, adventure.story.id]), _latest(used.scenes + scenes))
    with suppress(FileError):
        files.write(home / _FILE, msgspec.json.encode(used), overwrite=True)


def _latest(ids: list[str]) -> list[str]:
    return list(dict.fromkeys(reversed(ids)))[:_MOST][::-1]
