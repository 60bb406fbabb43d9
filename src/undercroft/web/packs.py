"""The homebrew packs that a library keeps. Each is a folder of the user's own files."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from undercroft import files, limits
from undercroft.api import homebrew
from undercroft.content.packs import Pack
from undercroft.content.sources import SUFFIXES, PackError, read_sources
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.store import names
from undercroft.store.database import explained

_FROM_THE_FORM = "monsters.toml"
_NAME = ".name"
"""The file that holds a pack's name, where its folder's own would not do."""


@dataclass(frozen=True)
class Kept:
    key: str
    name: str
    texts: dict[str, str] = field(default_factory=dict)
    """By the name of each file."""
    pack: Pack | None = None
    """None if its files cannot be read."""
    faults: Sequence[str] = ()
    """Those that are quick to find."""

    @property
    def holds(self) -> list[str]:
        return homebrew.contents(self.pack) if self.pack else []


class Packs:
    def __init__(self, home: Path) -> None:
        self.home = home / "packs"

    def listing(self) -> list[Kept]:
        """One that cannot be read is listed as such, and hides no other."""
        return [self.read(key) for key in self._keys()]

    def usable(self) -> list[Kept]:
        return [kept for kept in self.listing() if not kept.faults]

    def sound(self) -> list[Pack]:
        return [kept.pack for kept in self.usable() if kept.pack]

    def read(self, key: str) -> Kept:
        folder = self._folder(key)
        try:
            sources = read_sources(folder)
        except UndercroftError as error:
            return Kept(key, self._name(key), faults=[str(error)])
        texts = tuple((_within(folder, Path(s.path)), s.text) for s in sources)
        return _parsed(key, self._name(key), texts)

    def chosen(self, keys: Sequence[str]) -> list[Pack]:
        return [self._pack(key) for key in dict.fromkeys(keys)]

    def find(self, name: str) -> Pack:
        """As a key names one: as it is listed, or by the file that it came from."""
        return self._pack(self._called(name) or self._called(Path(name).stem) or name)

    def contents(self, key: str) -> dict[str, bytes]:
        """Its files just as they are, whether or not they can be understood."""
        folder = self._folder(key)
        found = (p for p in sorted(folder.rglob("*")) if p.suffix.lower() in SUFFIXES)
        return {_within(folder, path): files.read_bytes(path) for path in found}

    def add(self, name: str, contents: Mapping[str, bytes]) -> str:
        """Returns its key. A name that is taken gets a number."""
        name = names.first_free(names.checked(name), " ", lambda other: bool(self._called(other)))
        key = self._free_key(name)
        try:
            self._write(key, {}, contents)
            self._label(key, name)
        except UndercroftError:
            shutil.rmtree(self.home / key, ignore_errors=True)
            raise
        return key

    def put(self, key: str, contents: Mapping[str, bytes]) -> None:
        """Add files to a pack, each in place of any of its name."""
        self._write(key, self.read(key).texts, contents)

    def remove_file(self, key: str, name: str) -> None:
        if self.read(key).texts.keys() <= {name}:
            raise OptionError("That is the pack’s only file. Delete the pack instead.")
        with explained(path := self._folder(key) / name):
            path.unlink()

    def add_monster(self, name: str, entry: str) -> str:
        """To the pack called `name`, which is begun if there is none. Returns its key."""
        if not (key := self._called(name)):
            return self.add(name, {_FROM_THE_FORM: entry.encode()})
        if (kept := self.read(key)).faults:
            raise OptionError(f"The pack {kept.name} has faults. Mend them, or name another pack.")
        text = f"{kept.texts.get(_FROM_THE_FORM, '')}\n{entry}".lstrip()
        homebrew.vetted(homebrew.parse(key, kept.texts | {_FROM_THE_FORM: text}))
        self.put(key, {_FROM_THE_FORM: text.encode()})
        return key

    def rename(self, key: str, name: str) -> str:
        """Returns the new key."""
        folder, name = self._folder(key), names.checked(name)
        if self._called(name) not in (None, key):
            raise OptionError(f"There is already a pack called {name}. Choose another name.")
        self._label(key, name)
        if key == names.file_stem(name):
            return key
        with explained(folder):
            return folder.rename(self.home / self._free_key(name)).name

    def delete(self, key: str) -> None:
        with explained(folder := self._folder(key)):
            if folder.is_symlink():
                folder.unlink()
            else:
                shutil.rmtree(folder)

    def _write(self, key: str, others: dict[str, str], contents: Mapping[str, bytes]) -> None:
        """A pack with faults is kept, to be mended. One that is not text, or too large, is not."""
        homebrew.parse(key, others | {n: files.decode(data, n) for n, data in contents.items()})
        files.write_all({self.home / key / n: data for n, data in contents.items()}, overwrite=True)

    def _name(self, key: str) -> str:
        with suppress(FileError):
            return files.read_text(self.home / key / _NAME).strip()[: limits.NAME_LENGTH]
        return key

    def _label(self, key: str, name: str) -> None:
        if name != self._name(key):
            files.write(self.home / key / _NAME, name, overwrite=True)

    def _called(self, name: str) -> str | None:
        wanted = names.folded(name)
        return next((key for key in self._keys() if names.folded(self._name(key)) == wanted), None)

    def _free_key(self, name: str) -> str:
        return names.first_free(names.file_stem(name), "-", lambda key: (self.home / key).exists())

    def _pack(self, key: str) -> Pack:
        if (kept := self.read(key)).pack is None:
            raise FileError(kept.faults[0])
        return kept.pack

    def _keys(self) -> list[str]:
        with explained(self.home):
            folders = (path for path in self.home.glob("[!.]*") if path.is_dir())
            return sorted(folder.name for folder in folders if folder.name.isprintable())

    def _folder(self, key: str) -> Path:
        if key not in self._keys():
            raise FileError(f"There is no pack called {key[:80]!r}. Choose one under Homebrew.")
        return self.home / key


def _within(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


@lru_cache(maxsize=64)
def _parsed(key: str, name: str, texts: tuple[tuple[str, str], ...]) -> Kept:
    pack, faults = None, []
    try:
        pack = homebrew.parse(key, dict(texts))
        homebrew.vetted(pack)
    except PackError as error:
        faults = [str(fault) for fault in error.faults]
    except UndercroftError as error:
        faults = [str(error)]
    return Kept(key, name, dict(texts), pack, faults)
