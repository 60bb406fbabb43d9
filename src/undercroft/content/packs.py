"""A pack: the entries of one folder of TOML files, or of one file."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from undercroft import english, files
from undercroft.content import scenes, themes
from undercroft.content.entries import Entry
from undercroft.content.scenes import Scene
from undercroft.content.themes import (
    FactionEntry,
    Mystery,
    Names,
    Page,
    RoomKind,
    StoryEntry,
    Theme,
)
from undercroft.errors import FileError

_SHOWN = 40


class Fault(NamedTuple):
    place: str
    """The file, the line and the entry."""
    text: str
    """What is wrong, and the cure."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class PackError(FileError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        lines = [str(fault) for fault in faults[:_SHOWN]]
        if len(faults) > _SHOWN:
            lines.append(f"There are {len(faults) - _SHOWN:,} more.")
        super().__init__("\n".join(lines))
        self.faults = tuple(faults)


@dataclass
class Pack:
    id: str
    theme: Theme | None = None
    stories: dict[str, StoryEntry] = field(default_factory=dict)
    factions: dict[str, FactionEntry] = field(default_factory=dict)
    rooms: dict[str, RoomKind] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)
    mysteries: dict[str, Mystery] = field(default_factory=dict)
    names: dict[str, Names] = field(default_factory=dict)
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    sources: dict[tuple[str, str], tuple[Path, str]] = field(default_factory=dict)
    """The file of each entry, and that file's text, by the entry's table and id."""

    def place(self, table: str, entry: str = "", key: str = "") -> str:
        path, text = self.sources[table, entry]
        return _place(path, text, table, entry, key)


def read_pack(path: Path) -> Pack:
    """Raises `PackError` with every entry that is ill formed. `checks` looks deeper."""
    pack = Pack(english.slug(path.stem))
    paths = sorted(path.glob("[!.]*.toml")) if path.is_dir() else [path]
    if not paths:
        raise FileError(f"{path}: this folder holds no .toml file. Name the pack's own folder.")
    faults: list[Fault] = []
    for file in paths:
        text = files.read_text(file)
        try:
            faults += _add(pack, read_page(file, text), file, text)
        except PackError as error:
            faults += error.faults
    if faults:
        raise PackError(faults)
    return pack


def read_page(path: Path, text: str) -> Page:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, ValueError) else "it is nested too deeply"
        raise PackError([Fault(str(path), f"broken TOML: {cause}. Mend it there.")]) from None
    files.check_nesting(data, str(path))
    try:
        return Page.model_validate(data)
    except ValidationError as error:
        details = error.errors()
        # A list whose only entry is at fault is also reported as too short.
        inner = {detail["loc"][:-1] for detail in details}
        kept = [d for d in details if d["type"] != "too_short" or d["loc"] not in inner]
        raise PackError([_fault(path, text, data, detail) for detail in kept]) from None


def _add(pack: Pack, page: Page, path: Path, text: str) -> list[Fault]:
    faults = []

    def claim(table: str, entry: str) -> str:
        if (table, entry) in pack.sources:
            other = pack.sources[table, entry][0].name
            cure = f"{other} has one already. Give each its own id, and a pack one theme."
            faults.append(Fault(_place(path, text, table, entry), cure))
        pack.sources[table, entry] = path, text
        return entry

    if page.theme:
        claim("theme", "")
        pack.theme = page.theme
    pack.stories.update((claim("story", story.id), story) for story in page.story)
    pack.factions.update((claim("faction", faction.id), faction) for faction in page.faction)
    pack.rooms.update((claim("room", room.id), room) for room in page.room)
    pack.scenes.update((claim("scene", scene.id), scene) for scene in page.scene)
    pack.mysteries.update((claim("mystery", mystery.id), mystery) for mystery in page.mystery)
    pack.names.update((str(folk), names) for folk, names in page.names.items())
    pack.words.update(page.words)
    return faults


def _place(path: Path, text: str, table: str, entry: str, key: str = "") -> str:
    start = rf"^\[\[{re.escape(table)}\]\][^\[]*?^id *= *[\"']{re.escape(entry)}[\"']"
    found = re.search(start, text, re.MULTILINE) if entry else None
    line = text.count("\n", 0, found.end()) + 1 if found else 0
    parts = (str(path), line and f"line {line}", f"{table} {entry!r}" if entry else table, key)
    return ", ".join(part for part in parts if part)


def _fault(path: Path, text: str, data: dict[str, object], detail: ErrorDetails) -> Fault:
    table, *keys = detail["loc"]
    entries, entry = data.get(str(table)), ""
    if keys and isinstance(keys[0], int) and isinstance(entries, list):
        number = keys[0]
        named = entries[number].get("id") if isinstance(entries[number], dict) else None
        entry = str(named or f"number {number + 1}")
    path_of_keys = [key for key in keys if isinstance(key, str) and "[" not in key]
    last = path_of_keys[-1] if path_of_keys else str(table)
    return Fault(_place(path, text, str(table), entry, ".".join(path_of_keys)), _cure(detail, last))


def _cure(detail: ErrorDetails, key: str) -> str:
    kind = detail["type"]
    if kind == "missing":
        return f"this is missing. Add `{key} = ...`."
    if kind == "extra_forbidden":
        if key in _known_keys():
            return f"`{key}` does not belong in this table. Move it under the right heading."
        near = difflib.get_close_matches(key, _known_keys(), 1)
        return f"there is no key `{key}`. " + (f"Did you mean `{near[0]}`?" if near else "Drop it.")
    if kind == "value_error":
        return detail["msg"].removeprefix("Value error, ") + "."
    if kind == "tuple_type":
        return f"this should be a list. Head each entry [[{key}]], with double brackets."
    if kind in ("model_type", "dict_type"):
        return "this should be a table of keys. Use single brackets in its heading."
    return f"{str(detail['input'])[:60]!r} will not do. {detail['msg'].replace('Input', 'It')}."


def _known_keys() -> list[str]:
    kinds = (*vars(scenes).values(), *vars(themes).values())
    models = (kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Entry))
    return [info.alias or name for model in models for name, info in model.model_fields.items()]
