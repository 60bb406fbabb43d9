"""Typing at the key of an adventure in the library. Each new text is read afresh."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from undercroft.adventure.contents import Feature
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import has_writing, replaced, signed
from undercroft.adventure.places import Area, Floor, Link, Plan
from undercroft.api import keys
from undercroft.api.keys import FindPack, Reading, Remark
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError
from undercroft.generator.rerolling import is_blank

STARTER = """\
---
rules: realms
level: 1
---
# My Dungeon

> Why the party comes here. Type over all of this.

## 1. Gatehouse
> A line that starts like this is read aloud.

Plain text is for the referee.

- **The winch.** What a closer look at it shows.
- Exits: 2, 3 (locked, the iron key)

## 2. Guard Room
- Monsters: 2 goblins, asleep
- Treasure: 20 shillings, the iron key

## 3. Cell
- Goal: free the prisoner
"""
_SETTINGS = re.compile(r"\A\s*---+[ \t]*\n(?=[\w -]+:)(?:.*\n)*?(?=---|\.\.\.)")


def starter(rules: str) -> str:
    """The example that an author types over."""
    return STARTER.replace("rules: realms", f"rules: {find_ruleset(rules).name}")


class Opened(NamedTuple):
    text: str
    reading: Reading
    """Of that text, on the map as it now is."""
    plan: Plan | None
    """A map that was imported or drawn by hand, and so is not made from the text."""
    changed_besides: bool
    """The adventure holds changes that its text does not tell, which a new text would drop."""


def can_write(adventure: Adventure) -> bool:
    """It has a key, or is a map whose rooms have yet to be written."""
    rooms = (area for area in adventure.areas if area.kind == "room")
    return bool(adventure.manuscript) or all(map(is_blank, rooms))


def read(text: str, plan: Plan | None, find_pack: FindPack) -> Reading:
    return keys.read(text, "The key", plan=plan, find_pack=find_pack, unfinished=True)


def opened(adventure: Adventure, find_pack: FindPack) -> Opened:
    if not can_write(adventure):
        raise OptionError("This adventure was not written as a key. Use Edit, beside each room.")
    if not adventure.manuscript:
        text, drawn = _headings(adventure), _plan_of(adventure)
        besides = has_writing(adventure.story) or _contents(adventure)[0] != {}
        return Opened(text, read(text, drawn, find_pack), drawn, besides)
    text, plan = adventure.manuscript.markdown, keys.kept_plan(adventure.manuscript.plan)
    reading = read(text, plan, find_pack)
    besides = _contents(adventure) != _contents(reading.adventure)
    if (drawn := _plan_of(adventure)) != _plan_of(reading.adventure):
        reading, plan = read(text, drawn, find_pack), drawn
    return Opened(text, reading, plan, besides)


def carried_over(adventure: Adventure, was: Opened, new: Adventure) -> Adventure:
    """`new`, with the locks, and with a name given in the library unless the title was retyped."""
    if new.title == was.reading.adventure.title != adventure.title:
        new = signed(new, title=adventure.title)
    locked = {area.id for area in adventure.areas if area.locked}
    return replaced(
        new, *(a.model_copy(update={"locked": True}) for a in new.areas if a.id in locked)
    )


def stocked(was: Opened) -> str:
    """The text, with the setting that fills its blank rooms."""
    if was.reading.stock:
        raise OptionError("Blank rooms are stocked already. To stop it, delete `stock: yes`.")
    if not any(map(is_blank, was.reading.adventure.areas)):
        raise OptionError("No room is blank. Add one with only its number and its exits.")
    if found := _SETTINGS.match(was.text):
        return f"{found[0]}stock: yes\n{was.text[found.end() :]}"
    return f"---\nstock: yes\n---\n{was.text}"


def unkeyed(reading: Reading) -> Iterator[Remark]:
    for area in reading.adventure.areas:
        if area.kind == "room" and area.id not in reading.lines:
            yield Remark(0, "suggestion", f"Room {area.id} has no entry. Add `## {area.id}. Name`.")


def _headings(adventure: Adventure) -> str:
    level, party = adventure.floors[0].level, len(adventure.party)
    lines = ["---", f"rules: {adventure.rules}", f"level: {level}", f"party: {party}"]
    lines += [f"theme: {adventure.theme}"] * (adventure.theme in bundled.theme_names())
    lines += ("---", f"# {adventure.title}")
    for area in (area for area in adventure.areas if area.kind == "room"):
        lines += ("", f"## {area.id}. {area.name}")
        lines += (f"- Goal: take {f.name}" for f in area.features if f.kind == "goal")
    return "\n".join((*lines, ""))


def _is_furniture(area: Area, feature: Feature) -> bool:
    """It was put on the map by hand, and has been given nothing more than a name."""
    bare = Feature(**feature.model_dump(include={"id", "name", "tags", "cell", "glyph", "written"}))
    keyed = any(feature.id in block.stands_for for block in area.blocks)
    return "glyph" in feature.written and feature == bare and not keyed


def _contents(adventure: Adventure) -> tuple[dict[str, object], object]:
    """All that can be changed, but for the map, the title and the locks: by place, and the rest."""
    places: dict[str, object] = {}
    for area in adventure.areas:
        features = [
            feature.model_copy(update={"cell": None})
            for feature in area.features
            if not _is_furniture(area, feature) and (adventure.manuscript or feature.kind != "goal")
        ]
        name = area.name if area.blocks else ""
        told = [getattr(area, field) for field in ("afterwards", "sense", "tip", "lit")]
        if any(held := (name, area.read_aloud, area.notes, features, area.groups, *told)):
            places[area.id] = held
    doors = {
        (link.notes, link.hints * ("hints" in link.written), link.keys) for link in adventure.links
    }
    places |= {"doors": own} if (own := set(filter(any, doors))) else {}
    places |= {f"floor {floor.number}": floor.notes for floor in adventure.floors if floor.notes}
    wanderers = [group for floor in adventure.floors for group in floor.wanderers]
    whole = (adventure.rules, adventure.party, adventure.story, adventure.items, adventure.clues)
    return places, (*whole, wanderers)


def _plan_of(adventure: Adventure) -> Plan:
    """Its map and furniture alone."""
    floor_of = {area.id: area.floor for area in adventure.areas}
    links = [_bare(link) for link in adventure.links]
    words = {"notes", "level", "price", "wanderers", "blocks", "written", "mentions"}
    first, *below = (
        Plan(
            floor=Floor(**floor.model_dump(exclude=words)),
            areas=tuple(_emptied(a) for a in adventure.areas if a.floor == floor.number),
            links=tuple(link for link in links if floor_of[link.a] == floor.number),
            entrance=adventure.entrance,
            goal=adventure.entrance,
        )
        for floor in adventure.floors
    )
    return first.model_copy(update={"below": tuple(below)})


def _emptied(area: Area) -> Area:
    shape = area.model_dump(include={"id", "floor", "kind", "cells", "shape", "apse", "map_note"})
    furniture = tuple(feature for feature in area.features if _is_furniture(area, feature))
    empty = Area(**shape, features=furniture)
    named = "name" in area.written and not area.blocks
    return signed(empty, name=area.name) if named else empty


def _bare(link: Link) -> Link:
    return Link(**link.model_dump(exclude={"keys", "hints", "notes", "mentions"}))
