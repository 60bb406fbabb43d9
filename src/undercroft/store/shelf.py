"""The folder of one kind of saved thing: what is in it, and which file a name means.

Names are inside the files. So that none need be opened to find one, what was read of each is kept
in an index, and trusted until the file changes. The index can be deleted at any time.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from undercroft import english, files, limits
from undercroft.errors import FileError
from undercroft.store import database, listings, names
from undercroft.store.listings import Kind, Listing

_SUFFIXES: dict[Kind, str] = {"adventure": ".json", "game": ".game", "campaign": ".campaign"}
WORTH_INDEXING = 20
"""Fewer files than this are quick to read, and their index is kept in memory alone."""
_SECOND = 10**9
_Stamp = tuple[int, ...]
_Index = dict[str, tuple[_Stamp, Listing]]


class Shelf:
    def __init__(self, home: Path, kind: Kind) -> None:
        self.kind, self.folder, self._suffix = kind, home / f"{kind}s", _SUFFIXES[kind]
        self._index_file = home / "cache" / f"{kind}s-1.json"
        self._index: _Index | None = None

    def path(self, key: str) -> Path:
        if Path(key).name != key or "\0" in key or len(key.encode(errors="replace")) > 240:
            raise self._missing(key)
        return self.folder / (key + self._suffix)

    def existing(self, key: str) -> Path:
        if not os.path.lexists(path := self.path(key)):
            raise self._missing(key)
        return path

    def listing(self) -> list[Listing]:
        """The latest first. One that is damaged is listed as such, and hides no other."""
        known = self._read_index() if self._index is None else self._index
        found, index = [], _Index()
        for name, stamp in self._stamps().items():
            if stamp and name in known and known[name][0] == stamp:
                item = known[name][1]
            else:
                item = listings.describe(self.kind, self.folder / name)
            found.append(item)
            if stamp and not item.fault and name == names.clean(name):
                index[name] = stamp, item
        self._index = index
        if index != known and len(index) >= WORTH_INDEXING:
            with suppress(FileError):
                files.write(self._index_file, msgspec.json.encode(index), overwrite=True)
        return sorted(found, key=lambda item: (-item.saved, item.key))

    def item(self, key: str) -> Listing:
        return listings.describe(self.kind, self.existing(key))

    def called(self, name: str) -> Listing | None:
        """A file too damaged to give its name is known by the name of the file."""
        limits.within(len(name), limits.NAME_LENGTH, "characters in a name")
        listing, wanted = self.listing(), names.folded(name)
        found = [item for item in listing if names.folded(item.name) == wanted]
        if len(found) > 1:  # one has been copied by hand
            among = english.listed((repr(item.key + self._suffix) for item in found), "or")
            raise FileError(f"Several {self.kind}s are called {name!r}. Name a file: {among}.")
        for item in listing:
            nameless = item.fault and item.name == item.key
            if name == item.key + self._suffix or (nameless and item.key == names.file_stem(name)):
                found.append(item)
        return found[0] if found else None

    def find(self, name: str, *, exactly: bool = False) -> Listing:
        """Unless `exactly`, the name of a file that is still named after it will do."""
        if item := self.called(name):
            return item
        for item in () if exactly else self.listing():
            if name == item.key == names.file_stem(item.name):
                return item
        raise self._missing(name)

    def free_name(self, name: str) -> str:
        """`name`, with a number after it if it is taken."""
        taken = {names.folded(item.name) for item in self.listing()}
        name = names.clean(name).strip() or self.kind.capitalize()
        if len(name) > limits.NAME_LENGTH - 10 * (names.folded(name) in taken):
            name = name[: limits.NAME_LENGTH - 11] + "…"  # with room for a number
        return names.first_free(name, " ", lambda other: names.folded(other) in taken)

    def free_path(self, name: str) -> Path:
        """Where something new that is called this can go."""
        stem = names.file_stem(name)
        return self.path(names.first_free(stem, "-", lambda key: os.path.lexists(self.path(key))))

    def refuse_taken(self, name: str, other_cure: str = "", *, by_another_than: str = "") -> None:
        if (item := self.called(name)) and item.key != by_another_than:
            raise FileError(
                f"There is already a saved {self.kind} called {item.name!r}. "
                f"Choose another name{other_cure}."
            )

    def _missing(self, name: str) -> FileError:
        some = [repr(item.name) for item in self.listing()[:8]]
        known = f"Choose from {english.listed(some)}." if some else f"{self.folder} has none."
        return FileError(f"There is no saved {self.kind} called {name[:200]!r}. {known}")

    def _stamps(self) -> dict[str, _Stamp]:
        """What changes when each file does. It is empty if another change might not show."""
        with database.explained(self.folder):
            present = set(os.listdir(self.folder)) if self.folder.is_dir() else set()  # noqa: PTH208
        stamps, now, folder = {}, time.time_ns(), str(self.folder)
        for name in (name for name in present if name.endswith(self._suffix)):
            stamp: _Stamp = ()
            with suppress(OSError):
                for part in (name, f"{name}-wal") if f"{name}-wal" in present else (name,):
                    status = os.stat(f"{folder}/{part}")  # noqa: PTH116 (a Path costs more)
                    changed = status.st_mtime_ns
                    # A disk's clock ticks every few milliseconds, or on some every two seconds.
                    if now - changed < (_SECOND // 20 if changed % _SECOND else 2 * _SECOND):
                        stamp = ()
                        break
                    stamp += (changed, status.st_ctime_ns, status.st_size)
            stamps[name] = stamp
        return stamps

    def _read_index(self) -> _Index:
        try:
            return msgspec.json.decode(self._index_file.read_bytes(), type=_Index)
        except (OSError, msgspec.MsgspecError):
            return {}
