"""Reading an adventure's file: its kind, its version, its shape, its size and its references."""

import math
import os
from collections import Counter
from collections.abc import Callable, Mapping

from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails

from undercroft import files, limits
from undercroft.adventure.integrity import broken_references
from undercroft.adventure.model import FORMAT_VERSION, Adventure
from undercroft.errors import FileError, LimitError

Document = dict[str, JsonValue]

MIGRATIONS: dict[int, Callable[[Document], Document]] = {}
"""Each turns a document of its version into one of the next. None is ever removed."""

_FORMAT = "undercroft-adventure"
_MAP_KEYS = {"a Watabou map": {"rects", "doors"}, "a donjon map": {"cells", "rooms"}}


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
    document = migrate(_document(text, name), name)
    try:
        adventure = Adventure.model_validate(document)
    except ValidationError as error:
        raise _misshapen(error, document, name) from None
    _check_size(adventure, name)
    return adventure


def schema() -> Document:
    """The JSON Schema of the present version of the file."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **Adventure.model_json_schema(),
    }


def migrate(
    document: Document,
    name: str,
    steps: Mapping[int, Callable[[Document], Document]] = MIGRATIONS,
    newest: int = FORMAT_VERSION,
) -> Document:
    """The document as the newest version would have written it."""
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise FileError(f'{name}, at "version": it must be a whole number from 1 to {newest}.')
    if version > newest:
        raise FileError(
            f"{name}: this adventure is in format version {version}, and this Undercroft reads "
            f"up to version {newest}. Upgrade Undercroft to open it."
        )
    for old in range(version, newest):
        document = {**steps[old](document), "version": old + 1}
    return document


def _document(text: str, name: str) -> Document:
    if _is_grid(text):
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


def _is_grid(text: str) -> bool:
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


def _misshapen(error: ValidationError, document: Document, name: str) -> FileError | LimitError:
    first = error.errors(include_url=False)[0]
    place = f"{name}, at {_path(document, first['loc'])}"
    if first["type"] in ("too_long", "string_too_long"):
        unit = "characters" if first["type"] == "string_too_long" else "entries"
        limit = first.get("ctx", {}).get("max_length", 0)
        return LimitError(f"{place}: it is over the limit of {limit:,} {unit}. Shorten it.")
    return FileError(f"{place}: {_complaint(first)}")


def _complaint(detail: ErrorDetails) -> str:
    match detail["type"]:
        case "missing":
            return "it is missing. Add it."
        case "extra_forbidden":
            return "there is no such field. Check its spelling, or take it out."
        case "too_short" | "string_too_short":
            return "it is empty. Fill it in."
        case "union_tag_not_found":
            return 'the effect has no "do". Add it.'
        case "tuple_type":
            wanted = "it should be a list"
        case "model_type" | "model_attributes_type" | "dict_type":
            wanted = "it should be an object"
        case "union_tag_invalid":
            return 'its "do" is not a known effect. The schema lists them.'
        case _:
            wanted = detail["msg"].replace("Input should", "it should")
    found = repr(detail["input"])
    return f"{wanted}, not {found if len(found) < 40 else found[:36] + '...'}. Mend it there."


def _path(document: JsonValue, steps: tuple[int | str, ...]) -> str:
    """Where an editor would find it: `areas[6] (id "7").features[0].kind`."""
    path, here = "", document
    for number, step in enumerate(steps, 1):
        if isinstance(here, list) and isinstance(step, int):
            path += f"[{step}]"
            here = here[step] if step < len(here) else None
            if isinstance(here, dict) and isinstance(here.get("id"), str):
                path += f' (id "{str(here["id"])[:40]}")'
        # Any other step is pydantic's name for a branch of a union, and is not in the file.
        elif isinstance(here, dict) and (step in here or number == len(steps)):
            path += f".{str(step)[:40]}"
            here = here.get(str(step))
    return path.lstrip(".") or "the top"


def _check_size(adventure: Adventure, name: str) -> None:
    rooms = Counter(area.floor for area in adventure.areas if area.kind == "room")
    cells: dict[int, list[tuple[float, float]]] = {}
    floor_of = {area.id: area.floor for area in adventure.areas}
    for area in adventure.areas:
        cells.setdefault(area.floor, []).extend(area.cells)
    for link in adventure.links:
        for area_id, end in zip((link.a, link.b), link.ends, strict=True):
            if area_id in floor_of:
                cells[floor_of[area_id]] += [end, link.cell or end]
    for area in adventure.areas:
        cells[area.floor] += (feature.cell for feature in area.features if feature.cell)
    for floor in adventure.floors:
        cells.setdefault(floor.number, []).extend(mouth.cell for mouth in floor.mouths)
        if not all(math.isfinite(x) and math.isfinite(y) for x, y in floor.columns):
            raise FileError(f"{name}, floor {floor.number}: a column is off the map. Take it out.")
    for number, drawn in cells.items():
        place = f"{name}, floor {number}"
        limits.within(rooms[number], limits.ROOMS_ON_A_FLOOR, "rooms on a floor", place)
        for axis in zip(*drawn, strict=True):
            side = int(max(axis) - min(axis)) + 1
            limits.within(side, limits.FLOOR_SIDE, "cells along the side of a floor", place)
