"""A pack: the entries of one folder of files, or of one file."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from undercroft import english, files, limits
from undercroft.content import scenes, spreadsheet, stories, themes
from undercroft.content.cures import cures, key_of
from undercroft.content.entries import Entry
from undercroft.content.scenes import Scene
from undercroft.content.sources import Fault, PackError, Source, Spot, read_sources
from undercroft.content.stories import StoryEntry
from undercroft.content.themes import (
    FactionEntry,
    Mystery,
    Names,
    Page,
    RoomKind,
    Theme,
    Treasure,
)
from undercroft.errors import LimitError

# tomllib's work on a dotted key grows with the square of its length.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}"""
)
_LISTS = ("story", "faction", "room", "scene", "mystery", "item")
_MOST_FAULTS = 200
"""Of form, in one file. Each takes a search of the file to place."""


class Figures(NamedTuple):
    """An entry that only a rule set can read."""

    spot: Spot
    values: dict[str, Any]


@dataclass(eq=False)
class Pack:
    id: str
    sources: Sequence[Source] = ()
    theme: Theme | None = None
    stories: dict[str, StoryEntry] = field(default_factory=dict)
    factions: dict[str, FactionEntry] = field(default_factory=dict)
    rooms: dict[str, RoomKind] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)
    mysteries: dict[str, Mystery] = field(default_factory=dict)
    items: dict[str, Treasure] = field(default_factory=dict)
    names: dict[str, Names] = field(default_factory=dict)
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    monsters: list[Figures] = field(default_factory=list)
    house_rules: list[Figures] = field(default_factory=list)
    """Each is for the rule set that its spot's `entry` names."""
    spots: dict[tuple[str, str], Spot] = field(default_factory=dict)
    """By table and id. An ill-formed entry has one too, though it is in no table above."""
    faults: list[Fault] = field(default_factory=list)
    """Of form. `checks` looks deeper."""

    def fault(self, table: str, entry: str, key: str, cure: str) -> Fault:
        return self.spots[table, entry].fault(key, cure)

    def rooms_of(self, story: str) -> dict[str, Scene]:
        """A story's own scenes, by what it calls them."""
        return {s.local: s for s in self.scenes.values() if s.at and s.stories == (story,)}

    def ids(self, table: str) -> list[str]:
        return [entry for held, entry in self.spots if held == table]


def read_pack(path: str | os.PathLike[str]) -> Pack:
    return parse_pack(id_of(path), read_sources(path))


def id_of(path: str | os.PathLike[str]) -> str:
    return english.slug(Path(os.path.abspath(path)).stem)  # noqa: PTH100 (a link keeps its name)


def parse_pack(name: str, sources: Sequence[Source]) -> Pack:
    """All that is well formed. What is not is among the pack's `faults`."""
    pack, counts = Pack(name, sources), Counter[str]()
    for source in sources:
        try:
            if _is_sheet(source):
                for row, cells in spreadsheet.read_rows(source):
                    _count(counts, "monster", 1, source)
                    spot = Spot(source, "monster", cells.get("name", ""), row=row)
                    pack.monsters.append(Figures(spot, cells))
            else:
                for table, entries in (data := _toml(source)).items():
                    _count(counts, table, len(entries) if isinstance(entries, list) else 0, source)
                _add(pack, source, data)
        except PackError as error:
            pack.faults += error.faults
    return pack


def _count(counts: Counter[str], table: str, more: int, source: Source) -> None:
    counts[table] += more
    limit = limits.PACK_STORIES if table == "story" else limits.PACK_ENTRIES
    limits.within(counts[table], limit, f"{table[:60]} entries in a pack", source.path)


def _is_sheet(source: Source) -> bool:
    suffix = Path(source.path).suffix.lower()
    return suffix in (".csv", ".tsv") or (suffix != ".toml" and spreadsheet.is_table(source.text))


def _toml(source: Source) -> dict[str, Any]:
    try:
        if _DEEP_KEY.search(source.text):
            raise RecursionError
        data = tomllib.loads(source.text)
        files.check_nesting(data, source.path)
    except (RecursionError, LimitError):
        cure = f"it is nested deeper than the limit of {limits.NESTING} levels. Flatten it."
        raise PackError([Fault(source.path, cure)]) from None
    except ValueError as error:
        cure = "Mend it there."
        if re.search(r"= *[“”‘’]", source.text):
            cure = "Put straight quotation marks round each text, not curly ones."
        raise PackError([Fault(source.path, f"broken TOML: {error}. {cure}")]) from None
    return data


def _spots(source: Source, table: str, entries: object) -> Iterator[Spot]:
    for index, entry in enumerate(entries if isinstance(entries, list) else ()):
        named = entry.get("id") or entry.get("name") if isinstance(entry, dict) else None
        yield Spot(source, table, named if isinstance(named, str) else f"number {index + 1}", index)


def _claimed(source: Source, data: dict[str, Any]) -> dict[str, Any]:
    """A scene with `at` belongs to the story above it, and its id need differ only there."""
    match data:
        case {"story": [*told], "scene": [*listed]} if told:
            for index, scene in enumerate(listed):
                above = source.count_before("story", "scene", index)
                match told[min(max(above, 1), len(told)) - 1], scene:
                    case {"id": str(story)}, {"id": str(local), "at": _}:
                        listed[index] = scene | {"id": f"{story}-{local}", "stories": story}
            return data | {"scene": listed}
    return data


def _add(pack: Pack, source: Source, data: dict[str, Any]) -> None:
    data = _claimed(source, data)
    spots = {table: list(_spots(source, table, entries)) for table, entries in data.items()}
    page = _page(pack, source, data, spots)
    claims = [spot for table in _LISTS for spot in spots.get(table, ())]
    claims += [Spot(source, "theme")] if "theme" in data else []
    for spot in claims:
        if other := pack.spots.get((spot.table, spot.entry)):
            cure = (
                f"{other.source.name} has one already. Give each its own id, and a pack one theme."
            )
            pack.faults.append(spot.fault("id" if spot.entry else "", cure))
        pack.spots[spot.table, spot.entry] = spot
    pack.theme = page.theme or pack.theme
    pack.stories.update((story.id, story) for story in page.story)
    pack.factions.update((faction.id, faction) for faction in page.faction)
    pack.rooms.update((room.id, room) for room in page.room)
    pack.scenes.update((scene.id, scene) for scene in page.scene)
    pack.mysteries.update((mystery.id, mystery) for mystery in page.mystery)
    pack.items.update((item.id, item) for item in page.item)
    pack.names.update((str(folk), names) for folk, names in page.names.items())
    pack.words.update(page.words)
    pack.spots.update((("words", table), Spot(source, "words")) for table in page.words)
    pack.spots.update((("names", folk), Spot(source, "names")) for folk in page.names)
    if page.monster:
        listed = zip(spots["monster"], data["monster"], strict=True)
        pack.monsters += (Figures(*entry) for entry in listed if isinstance(entry[1], dict))
    pack.house_rules += (
        Figures(Spot(source, "house-rules", rules), switches)
        for rules, switches in page.house_rules.items()
    )


def _page(pack: Pack, source: Source, data: dict[str, Any], spots: dict[str, list[Spot]]) -> Page:
    """The file without its ill-formed entries, so that the rest can be checked in the same pass."""
    try:
        return Page.model_validate(data)
    except ValidationError as error:
        found = list(islice(cures(error, _known_keys()), _MOST_FAULTS))
    dropped: set[tuple[object, ...]] = set()
    for (table, *steps), cure in found:
        listed = spots.get(str(table), [])
        index = steps[0] if steps and isinstance(steps[0], int) and listed else None
        spot = Spot(source, str(table)) if index is None else listed[index]
        pack.faults.append(spot.fault(key_of(tuple(steps)), cure))
        dropped.add((table, index))
    if len(found) == _MOST_FAULTS:
        raise PackError([Fault(source.path, "it was read no further. Mend these faults first.")])
    kept = {
        table: [entry for index, entry in enumerate(value) if (table, index) not in dropped]
        if isinstance(value, list)
        else value
        for table, value in data.items()
        if (table, None) not in dropped
    }
    return Page.model_validate(kept)


def _known_keys() -> list[str]:
    kinds = (*vars(scenes).values(), *vars(stories).values(), *vars(themes).values())
    models = (kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Entry))
    return [info.alias or name for model in models for name, info in model.model_fields.items()]
