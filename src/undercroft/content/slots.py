"""Slots in a writer's text: `{chief}`, `{Group} {sleeps/sleep}`. Filling is plain substitution."""

import re
from collections.abc import Callable
from typing import NamedTuple

from undercroft import english

_SLOT = re.compile(r"(\b[Aa]n? )?\{([^{}]*)\}")
_SENTENCE_END = re.compile(r"[.!?][”’\"]? [“‘\"]?$|[“‘]$")

PLACE = (
    *("title", "here", "price", "entrance room", "goal room"),
    *("faction", "chief", "chief room", "rival faction", "rival chief", "rival chief room"),
)
"""The slots that any scene may use, besides the cast."""
CAST = ("place", "builder", "keepers", "prize")
"""The parts that every story casts, so that shared scenes can name them."""
CREATURES = ("group", "others", "creature", "creatures", "name")


class Filling(NamedTuple):
    text: str
    many: int | None = None
    """How many it names, if a verb may have to agree with it."""


def named_in(text: str) -> list[str]:
    """The slots that a text uses. A pair of verb forms counts as the slot "/"."""
    if "{" not in text:
        return []
    return ["/" if "/" in slot else slot.lower() for _, slot in _SLOT.findall(text)]


def has_stray_brace(text: str) -> bool:
    return ("{" in text or "}" in text) and bool(re.search(r"[{}]", _SLOT.sub("", text)))


def fill(text: str, look_up: Callable[[str], Filling], count: int = 1) -> str:
    """`text` with its slots filled.

    `{is/are}` agrees with the last slot before it that has a count, or else with `count`.
    """
    if "{" not in text:
        return text

    def filled(match: re.Match[str]) -> str:
        nonlocal count
        article, slot = match.groups()
        if "/" in slot:
            one, _, many = slot.partition("/")
            return (article or "") + (one if count == 1 else many)
        words, counted = look_up(slot.lower())
        count = count if counted is None else counted
        if article:
            words = english.a(words)
        opens = (article or slot)[0].isupper() or _SENTENCE_END.search(
            text[max(0, match.start() - 4) : match.start()]
        )
        return english.capital(words) if opens else words

    return _SLOT.sub(filled, text)
