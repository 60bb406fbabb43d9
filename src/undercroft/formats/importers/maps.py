"""Reading a map that was made elsewhere. Its content says what it is, never its name."""

import re

from undercroft import files, limits
from undercroft.adventure.places import Plan
from undercroft.errors import FileError
from undercroft.formats.importers import donjon, donjon_tsv, typed_map, watabou

_READABLE = (
    "Use the JSON of a Watabou One Page Dungeon, donjon's JSON or TSV, "
    "or a text map drawn with # . + S < and >."
)
_JSON = re.compile(r'\s*(\{|\[\s*(?:[\[\]{"\d-]|$))')

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""What comes along when a map is copied out of a chat or a Markdown note."""


def read_map(text: str, name: str) -> Plan:
    """The floor that `text` draws, as `files` decodes it. `name` is the file's, for messages."""
    text = _FENCE.sub("", text) if "```" in text else text
    if _JSON.match(text):
        return _read_json(files.parse_json(text, name), name)
    if '"rects":' in text or '"cell_bit":' in text:
        raise FileError(f"{name}: there is other text before the JSON. Delete all before the {{.")
    head = text[: 2 * limits.FLOOR_SIDE**2]
    if donjon_tsv.recognises(head):
        return donjon_tsv.read(text, name)
    if typed_map.recognises(text, name):
        return typed_map.read(text, name)
    raise FileError(f"{name}: there is no map in this file. {_READABLE}")


def _read_json(data: object, name: str) -> Plan:
    if isinstance(data, dict):
        if "rects" in data:
            return watabou.read(data, name)
        if "cells" in data and ("cell_bit" in data or "settings" in data):
            return donjon.read(data, name)
        if data.get("format") == "undercroft-adventure":
            raise FileError(
                f"{name}: this is a finished adventure, not a map. "
                "Play it as it is, or restock it with `undercroft convert`."
            )
        if "resolution" in data and "line_of_sight" in data:
            raise FileError(
                f"{name}: this is a Universal VTT file, which has a picture and walls but no "
                f"rooms. {_READABLE}"
            )
    raise FileError(f"{name}: this JSON is not a map of a kind that can be read. {_READABLE}")
