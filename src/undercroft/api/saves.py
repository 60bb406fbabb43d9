"""Bringing a file into the library, whatever kind it is."""

import re
from contextlib import suppress

from undercroft import files
from undercroft.api import keys, reading
from undercroft.errors import FileError
from undercroft.store import campaigns, database, history
from undercroft.store.library import Kind, Library

_PACK_TABLE = re.compile(rb"^\[\[(?:monster|scene|item|faction)\]\]", re.MULTILINE)
_NAME_COLUMN = re.compile(rb"(?:^|[,;\t\xbf])\W?name\W?[,;\t]", re.MULTILINE | re.IGNORECASE)


def is_pack(data: bytes, name: str) -> bool:
    """Whether it is a file of homebrew, which is kept apart from what `bring_in` takes."""
    if name.lower().endswith(".csv"):
        return bool(_NAME_COLUMN.search(data[:2000].replace(b"\0", b"")))
    return name.lower().endswith(".toml") or (
        not data.startswith(database.MAGIC) and bool(_PACK_TABLE.search(data[:20_000]))
    )


def is_key(data: bytes, name: str) -> bool:
    with suppress(FileError):
        return not data.startswith(database.MAGIC) and keys.is_key(files.decode(data, name), name)
    return False


def bring_in(
    library: Library, data: bytes, name: str, find_pack: keys.FindPack | None = None
) -> tuple[Kind, str]:
    """A file is known by what it holds, whatever it is called. Returns its kind and its key."""
    if data.startswith(database.MAGIC) or name.lower().endswith(".game"):
        return "game", library.import_game(data, name, reading.parse)
    if is_pack(data, name):
        raise FileError(f"{name}: this is a homebrew pack. Use it with `undercroft new --pack`.")
    text = files.decode(data, name)
    plain = files.parse_json(text, name) if campaigns.FORMAT in text else None
    if isinstance(plain, dict) and plain.get("format") == campaigns.FORMAT:
        return "campaign", library.import_campaign(text, name)
    adventure = reading.parse(text, name, find_pack)
    return "adventure", library.import_adventure(adventure, history.carried_by(text, name))
