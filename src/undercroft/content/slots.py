"""Slots in a writer's text: `{chief}`, `{Group} {sleeps/sleep}`. Filling is plain substitution."""

import re
from collections.abc import Callable
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import mentions

_SLOT = re.compile(r"(\b[Aa]n? )?\{([^{}]*)\}")
_SENTENCE_END = re.compile(r"[.!?][”’\"]? [“‘\"]?$|[“‘]$")

PLACE = (
    *("title", "here", "price", "entrance room", "goal room"),
    *("faction", "chief", "chief room", "rival faction", "rival chief", "rival chief room"),
)
"""The slots that any scene may use, besides the cast."""
CAST = ("place", "builder", "keepers", "prize")
"""The parts that every story casts, so that shared scenes can name them."""
SETTING = ("town", "lord")
"""The parts that a game's own setting may cast."""
CREATURES = ("group", "others", "creature", "creatures", "name")


class Filling(NamedTuple):
    text: str
    counted: str = ""
    """The adventure's slot for the creatures that it names, if a verb may agree with them."""


def named_in(text: str) -> list[str]:
    """The slots that a text uses. A pair of verb forms counts as the slot "/"."""
    if "{" not in text:
        return []
    return ["/" if "/" in slot else slot.lower() for _, slot in _SLOT.findall(text)]


def has_stray_brace(text: str) -> bool:
    return ("{" in text or "}" in text) and bool(re.search(r"[{}]", _SLOT.sub("", text)))


def fill(text: str, look_up: Callable[[str], Filling], counted: str = "") -> str:
    """`text` with its slots filled, by words or by the adventure's own slots.

    `{is/are}` agrees with the last slot before it that is counted, or else with `counted`.
    """
    if "{" not in text:
        return text

    def filled(match: re.Match[str]) -> str:
        nonlocal counted
        article, slot = match.groups()
        if "/" in slot:
            return f"{article or ''}{{{counted}|{slot}}}"
        words, count = look_up(slot.lower())
        counted = count or counted
        if article:
            words = english.a(words)
        opens = (article or slot)[0].isupper() or _SENTENCE_END.search(
            text[max(0, match.start() - 4) : match.start()]
        )
        return mentions.capital(words) if opens else words

    return _SLOT.sub(filled, text)
