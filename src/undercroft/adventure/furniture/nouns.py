"""Furniture and forms that are read from words, where a writer has given none."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, get_args

from undercroft.adventure.furniture.kinds import KINDS
from undercroft.adventure.places import Prop
from undercroft.adventure.vocabulary import Form, Glyph

_NUMBERS = {
    word: number
    for number, words in enumerate(
        (
            *("a an one", "two pair", "three", "four", "five", "six", "seven", "eight", "nine"),
            *("ten", "eleven", "twelve dozen twenty thirty forty fifty hundred rows dozens"),
        ),
        1,
    )
    for word in words.split()
}
# fmt: off
_JOINING = {
    "of", "in", "on", "at", "by", "with", "and", "or", "is", "are", "has", "have", "was", "that",
    "which", "for", "from", "to", "under", "over", "beside", "behind", "before", "round", "as",
    "against", "along", "across", "between", "near", "into", "full", "cut", "set", "hung", "built",
    "still", "here", "where", "whose", "the", "a", "an", "but", "above", "below", "through",
}
_NOT_THERE = {
    "no", "not", "without", "like", "as", "painted", "drawing", "picture", "model", "toy", "shape",
    "shaped", "smell", "smells", "sound", "tiny", "his", "her", "their", "your", "once", "for",
}
_ALSO_OTHER_WORDS = {
    "well", "steps", "circle", "scales", "rock", "seat", "stage", "standard", "flag", "safe",
    "gate", "settle", "rose", "straw", "rope", "ore", "drain", "forge", "harness", "coins", "rails",
    "book",
}
# fmt: on
"""These count only straight after `a` or `an`."""


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("nouns.toml").read_text("utf-8"))


@cache
def _nouns() -> dict[str, tuple[Glyph, bool]]:
    """Each word's glyph, and whether the word is a plural."""
    nouns: dict[str, tuple[Glyph, bool]] = {}
    for glyph in get_args(Glyph):
        for word in (glyph, *_tables()["glyphs"].get(glyph, "").split()):
            plural = (
                re.sub(r"(?<=[^aeiou])y$", "ie", word) + "e" * word.endswith(("ch", "sh")) + "s"
            )
            nouns[plural] = glyph, True
            nouns[word] = glyph, word.endswith("s") and KINDS[glyph].usual > 1
    return nouns


@cache
def _names() -> list[tuple[set[str], Form, tuple[Prop, ...]]]:
    return [
        (set(words.split()), form, tuple(map(_prop, props)))
        for words, (form, *props) in _tables()["names"].items()
    ]


def _prop(text: str) -> Prop:
    glyph, _, count = text.partition(" ")
    return Prop.model_validate({"glyph": glyph, "count": count or None})


def props_in(text: str) -> tuple[Prop, ...]:
    """The furniture that `text` says is there."""
    found: dict[Glyph, Prop] = {}
    for clause in re.split(r"[.,;:!?]", re.sub(r"\{[^}]*\}|“[^”]*”", " ", text.lower())):
        words = re.findall(r"[a-z'’-]+", clause)
        for n, word in enumerate(words):
            if word not in _nouns():
                continue
            glyph, plural = _nouns()[word]
            before, after = words[max(0, n - 3) : n], "".join(words[n + 1 : n + 2])
            # In "a bell rope", the bell is not there.
            ends = plural or not after or after in _JOINING or after.endswith(("s", "ed", "ing"))
            doubtful = not _ALSO_OTHER_WORDS.isdisjoint((word, word.removesuffix("s")))
            if doubtful and before[-1:] not in (["a"], ["an"]):
                continue
            if ends and _NOT_THERE.isdisjoint(before) and after not in _nouns():
                count = _count(before, KINDS[glyph].usual) if plural else 1
                found.setdefault(glyph, Prop(glyph=glyph, count=count))
    return tuple(found.values())


def _count(before: list[str], usual: int) -> int:
    for word in reversed(before):
        if _NUMBERS.get(word, 1) > 1:
            return _NUMBERS[word]
        if word in _JOINING and word != "of":
            break
    return max(3, usual)


@lru_cache(maxsize=4096)
def glyph_named(name: str) -> Glyph | None:
    """For a feature: by the noun that its name turns on, as `shelf` in "the shelf of jars"."""
    words = re.findall(r"[a-z'’-]+", name.lower())[1:]
    end = next((n for n, word in enumerate(words) if word in _JOINING), len(words))
    word = words[end - 1] if end else ""
    return _nouns()[word][0] if word in _nouns() and _NOT_THERE.isdisjoint(words[:end]) else None


@lru_cache(maxsize=4096)
def room_named(name: str) -> tuple[Form | None, tuple[Prop, ...]]:
    words = set(re.findall(r"[a-z]+", name.lower()))
    return next(((f, props) for known, f, props in _names() if known & words), (None, ()))
