"""Reading a map that was made elsewhere. Its content says what it is, never its name."""

import os
import re
from pathlib import Path

from undercroft import files, limits
from undercroft.adventure.places import Plan
from undercroft.errors import FileError
from undercroft.formats.importers import (
    donjon,
    donjon_tsv,
    dungeon_scrawl,
    typed_map,
    universal_vtt,
    watabou,
)

_READABLE = (
    "Use the JSON of a Watabou One Page Dungeon, donjon's JSON or TSV, a Dungeon Scrawl or "
    "Universal VTT file, or a text map drawn with # . + S < and >."
)
_JSON = re.compile(r'\s*(\{|\[\s*(?:[\[\]{"\d-]|$))')

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""What comes along when a map is copied out of a chat or a Markdown note."""


def load_map(path: str | os.PathLike[str]) -> Plan:
    name, data = str(Path(path)), files.read_bytes(path)
    if data.startswith(b"PK\x03\x04") and len(data) <= limits.FILE_BYTES:
        data = dungeon_scrawl.unzipped(data, name) or data
    return read_map(files.decode(data, name), name)


def read_map(text: str, name: str) -> Plan:
    """The floor that `text` draws, as `files` decodes it. `name` is the file's, for messages."""
    text = _FENCE.sub("", text) if "```" in text else text
    if _JSON.match(text):
        return _read_json(files.parse_json(text, name), name)
    if any(f'"{key}":' in text for key in ("rects", "cell_bit", "line_of_sight", "geometryId")):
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
            return universal_vtt.read(data, name)
        if isinstance(state := data.get("state"), dict) and "document" in state:
            return dungeon_scrawl.read(data, name)
        if "layerController" in data:
            raise FileError(
                f"{name}: this is from the first version of Dungeon Scrawl, which cannot be read. "
                "Use a file that the present version has saved."
            )
    raise FileError(f"{name}: this JSON is not a map of a kind that can be read. {_READABLE}")
