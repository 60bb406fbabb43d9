"""Reading an adventure's file: its kind, its version, its shape, its size and its references."""

import os
import re
from collections.abc import Callable, Mapping

from pydantic import JsonValue, ValidationError

from undercroft import files
from undercroft.adventure import sizes, version_1
from undercroft.adventure.integrity import broken_references
from undercroft.adventure.json_errors import shape_error
from undercroft.adventure.mentions import reworded
from undercroft.adventure.model import FORMAT_VERSION, Adventure
from undercroft.errors import FileError

Document = dict[str, JsonValue]

MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: version_1.without_recipe}
"""Each turns a document of its version into one of the next. None is ever removed."""

_FORMAT = "undercroft-adventure"
_MAP_KEYS = {
    "a Watabou map": {"rects", "doors"},
    "a donjon map": {"cells", "rooms"},
    "a Universal VTT map": {"resolution", "line_of_sight"},
}


def load(path: str | os.PathLike[str]) -> Adventure:
    """The adventure in a file. Raises `FileError` or `LimitError` if there is none to be had."""
    return parse(files.read_text(path), str(path))


def parse(text: str, name: str) -> Adventure:
    """What `load` gives, for text that came some other way. `name` is for messages."""
    adventure = parse_unlinked(text, name)
    faults = broken_references(adventure)
    if faults:
        more = f" `undercroft check` lists {len(faults) - 1:,} more." if len(faults) > 1 else ""
        raise FileError(f"{name}: {faults[0]} Mend it there.{more}")
    return adventure


def parse_unlinked(text: str, name: str) -> Adventure:
    """An adventure of the right shape and size, whose ids may name things that it lacks."""
    stored = _document(text, name)
    document = migrate(stored, name)
    document.pop("$schema", None)
    document.pop("history", None)
    sizes.check_values(document, name)
    try:
        adventure = Adventure.model_validate(document)
    except ValidationError as error:
        raise shape_error(error, document, name) from None
    sizes.check_floors(adventure, name)
    if broken_references(adventure):
        return adventure
    # A name or a number may have been changed in the file.
    return version_1.traced(adventure) if stored["version"] == 1 else reworded(adventure)


def schema() -> Document:
    """The JSON Schema of the present version of the file."""
    described = Adventure.model_json_schema()
    described["properties"]["$schema"] = {"type": "string", "description": "For your editor."}
    described["properties"]["history"] = {"type": "string", "description": "For undo, packed."}
    # Code may leave these to their defaults, but a file cannot be read without them.
    for part in (described, *described["$defs"].values()):
        if tags := [
            tag for tag in ("format", "version", "do") if tag in part.get("properties", ())
        ]:
            part["required"] = tags + part.get("required", [])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **described}


def migrate(
    document: Document,
    name: str,
    steps: Mapping[int, Callable[[Document], Document]] = MIGRATIONS,
    newest: int = FORMAT_VERSION,
) -> Document:
    """The document as the newest version would have written it."""
    version = document.get("version")
    if not isinstance(version, int | float) or version < 1 or version % 1:
        raise FileError(f'{name}, at "version": it should be a whole number, such as {newest}.')
    if version > newest:
        raise FileError(
            f"{name}: this file is in format version {version}, and this Undercroft reads "
            f"up to version {newest}. Upgrade Undercroft to open it."
        )
    for old in range(int(version), newest):
        document = {**steps[old](document), "version": old + 1}
    return document


def _document(text: str, name: str) -> Document:
    if is_grid(text):
        raise _map_instead("a map", name)
    data = files.parse_json(text, name)
    if isinstance(data, dict):
        if data.get("format") == _FORMAT:
            return data
        for kind, keys in _MAP_KEYS.items():
            if keys <= data.keys():
                raise _map_instead(kind, name)
    raise FileError(
        f'{name}: this is not an Undercroft adventure, as it lacks "format": "{_FORMAT}". '
        "Choose a file that `undercroft new` made."
    )


def is_json(text: str) -> bool:
    """Or was meant to be."""
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{"0-9])', text)) or f'"{_FORMAT}"' in text


def is_grid(text: str) -> bool:
    """Whether it is a donjon TSV or a typed map."""
    head = text[:20_000]
    if head.lstrip().startswith(("{", "[")) or head.count("\n") < 2:
        return False
    drawn = sum(head.count(mark) for mark in "#.+<>\t,;F \n")
    return drawn > 0.85 * len(head)


def _map_instead(kind: str, name: str) -> FileError:
    return FileError(
        f"{name}: this is {kind}, not an adventure. "
        f"Make one from it with `undercroft new --map {name}`."
    )
