"""Bringing a file into the library, whatever kind it is."""

from undercroft import files
from undercroft.api import reading
from undercroft.store import campaigns, database
from undercroft.store.library import Kind, Library


def bring_in(library: Library, data: bytes, name: str) -> tuple[Kind, str]:
    """A file is known by what it holds, whatever it is called. Returns its kind and its key."""
    if data.startswith(database.MAGIC) or name.lower().endswith(".game"):
        return "game", library.import_game(data, name, reading.parse)
    text = files.decode(data, name)
    plain = files.parse_json(text, name) if campaigns.FORMAT in text else None
    if isinstance(plain, dict) and plain.get("format") == campaigns.FORMAT:
        return "campaign", library.import_campaign(text, name)
    return "adventure", library.add_adventure(reading.parse(text, name))
