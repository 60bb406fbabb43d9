"""Slots in a writer's text: `{chief}`, `{Group} {sleeps/sleep}`. Filling is plain substitution."""

import re
from collections.abc import Callable
from functools import lru_cache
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
    return ["/" if "/" in slot else slot for _, _, slot, _ in _parsed(text)[0]]


def has_stray_brace(text: str) -> bool:
    return ("{" in text or "}" in text) and bool(re.search(r"[{}]", _SLOT.sub("", text)))


def fill(text: str, look_up: Callable[[str], Filling], counted: str = "") -> str:
    """`text` with its slots filled, by words or by the adventure's own slots.

    `{is/are}` agrees with the last slot before it that is counted, or else with `counted`.
    """
    if "{" not in text:
        return text
    slots, rest = _parsed(text)
    pieces: list[str] = []
    for before, article, slot, opens in slots:
        if "/" in slot:
            words = f"{article}{{{counted}|{slot}}}"
        else:
            words, count = look_up(slot)
            counted = count or counted
            words = english.a(words) if article else words
            words = mentions.capital(words) if opens else words
        pieces += before, words
    return "".join(pieces) + rest


@lru_cache(maxsize=8192)
def _parsed(text: str) -> tuple[list[tuple[str, str, str, bool]], str]:
    """For each slot: the text before it, its article, its name and whether it takes a capital.

    Then the text after the last.
    """
    slots, end = [], 0
    for match in _SLOT.finditer(text):
        start, (article, slot) = match.start(), match.groups("")
        opens = (article or slot)[:1].isupper() or _SENTENCE_END.search(
            text[max(0, start - 4) : start]
        )
        slots.append((text[end:start], article, slot if "/" in slot else slot.lower(), bool(opens)))
        end = match.end()
    return slots, text[end:]
