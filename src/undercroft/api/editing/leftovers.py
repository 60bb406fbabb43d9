"""Text that could not follow a change, and may still tell of what is gone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import texts_by_field, within
from undercroft.adventure.places import Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Worded
from undercroft.api.editing.labels import label_of, title_of

_MOST = 20
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


class Leftover(NamedTuple):
    area: str | None
    """Whose editor has the text. None for the story's."""
    place: str
    words: str


def leftovers(before: Adventure, after: Adventure) -> list[Leftover]:
    """A person's text anywhere, and the generator's in the room where the thing was."""
    old, new = Site(before), Site(after)
    gone = _names(old) - _names(new)
    living = {name for name, _ in _names(new)}
    # A word that is still true of something elsewhere is suspect only in its old room.
    everywhere = _any_of({name for name, _ in gone} - living)
    by_room: dict[str | None, set[str]] = {}
    for name, room in gone:
        by_room.setdefault(room, set()).add(name)
    rerolled = {
        a.id for a in after.areas if a.id in old.areas and a.scenes != old.areas[a.id].scenes
    }
    found: dict[Leftover, None] = {}
    for room, part in _placed(after) if gone else ():
        nearby = _any_of(by_room.get(room, set())) if room else None
        for field, text in _fixed(part):
            theirs = field in part.written
            for pattern in (everywhere,) * theirs + (nearby,) * (theirs or room not in rerolled):
                if pattern and (match := pattern.search(text)):
                    place = f"{label_of(field)} ({title_of(part)})"
                    editor = part.a if isinstance(part, Link) else room
                    found[Leftover(editor, place, match[0])] = None
    # A name may live on inside its successor, as "Hall" does in "Great Hall".
    successors = " | ".join(name for name, _ in _names(new) - _names(old))
    return [one for one in found if not re.search(_whole(one.words.lower()), successors)][:_MOST]


def _names(site: Site) -> set[tuple[str, str | None]]:
    """What each thing is called, and its area."""
    named: list[tuple[str, str | None]] = [(area.name, area.id) for area in site.areas.values()]
    named += ((feature.name, site.home[feature.id]) for feature in site.features.values())
    for group in site.groups.values():
        species = (word for kind in group.members for word in (kind.singular, kind.plural))
        named += ((word, site.home.get(group.id)) for word in (*species, group.leader))
    for table in (site.items, site.people, site.factions):
        named += ((thing.name, None) for thing in table.values())
    named += ((faction.leader, None) for faction in site.factions.values())
    named += ((name, None) for name in site.adventure.story.names.values())
    return {(_ARTICLE.sub("", name).lower(), area) for name, area in named if len(name) > 2}


def _placed(adventure: Adventure) -> Iterator[tuple[str | None, Worded]]:
    for area in adventure.areas:
        yield from ((area.id, part) for part in (area, *area.things, *area.changes))
    for part in within(adventure.model_copy(update={"areas": ()})):
        if isinstance(part, Worded):
            yield None, part


def _fixed(part: Worded) -> Iterator[tuple[str, str]]:
    """Each text that has no pattern to follow, with the field that holds it."""
    following = {text for text, _ in part.mentions}
    for field, text in texts_by_field(part):
        if text not in following:
            yield field, text


def _any_of(names: set[str]) -> re.Pattern[str] | None:
    ordered = sorted(names, key=lambda name: (-len(name), name))
    return re.compile("|".join(map(_whole, ordered)), re.IGNORECASE) if names else None


def _whole(words: str) -> str:
    return rf"(?<!\w){re.escape(words)}(?!\w)"
