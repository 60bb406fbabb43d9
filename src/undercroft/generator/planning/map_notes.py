"""Where an imported map's own note says that its key lies, so that play agrees with the note."""

import re
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Feature
from undercroft.adventure.places import Area

_KEY = re.compile(
    r"\ban? (?:(?!with |an? |and |holds |containing )[a-z-]+ ){0,2}key\b", re.IGNORECASE
)
_HOLDER = re.compile(
    r"\b(?:basket|chest|crate|strongbox|box|trunk|locker|safe|case|sack|bag|pedestal|table|altar"
    r"|shelf|lectern|statue|corpse|body|skeleton|remains|crack|niche|hook)\b",
    re.IGNORECASE,
)


class NotedKey(NamedTuple):
    name: str
    """Empty if the note says only "a key"."""
    holder: str


def noted_key(area: Area) -> NotedKey | None:
    key, holder = _KEY.search(area.map_note), _HOLDER.search(area.map_note)
    if not key or not holder:
        return None
    return NotedKey(key[0].lower() if key[0].count(" ") > 1 else "", holder[0].lower())


def key_holder(area: Area, noted: NotedKey, keys: tuple[str, ...]) -> Feature:
    thing = "someone's remains" if noted.holder == "remains" else english.a(noted.holder)
    return Feature(
        id=f"{area.id}-key-holder",
        name=f"the {noted.holder}",
        seen=f"To one side you see {thing}.",
        closer="You can make out the shape of a key.",
        on_search=(fx.Gain(items=keys),),
    )
