"""A rule set's own TOML: the `data` folder of its package."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from undercroft.adventure.effects import Afflict, Edge, Spoil, Touch
from undercroft.crawl.protocol.portrait import PlainWords
from undercroft.crawl.protocol.reference import Reference, Topic
from undercroft.engine.phrases import Phrasebook

T = TypeVar("T")
_OPEN_GAME_CONTENT = (
    "The game statistics and rules here are Open Game Content, and may only be Used under and in "
    "terms of the licence below."
)


class Pages(Struct, forbid_unknown_fields=True):
    """`reference.toml`: the rules in words."""

    topics: list[Topic]
    upshots: dict[str, str] = {}
    """What each affliction, spoiling, touch and area rule comes to, and `edge`."""
    specials: dict[str, str] = {}

    def __post_init__(self) -> None:
        self.topics = [Topic(t.title, t.text.strip(), t.summary) for t in self.topics]

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        match effect:
            case Afflict():
                return self.upshots[effect.condition]
            case Spoil():
                return self.upshots[effect.gear]
            case Touch():
                return self.upshots[effect.what]
        return self.upshots["edge"]


class Catalogue:
    """For files that ship with the program. What users write is read by `content`."""

    def __init__(self, package: str) -> None:
        self.folder = files(package) / "data"
        self.phrases = Phrasebook(self.folder / "wording.toml")

    def read(self, name: str, kind: type[T]) -> T:
        text = (self.folder / f"{name}.toml").read_text("utf-8")
        return msgspec.convert(tomllib.loads(text), kind)

    @cached_property
    def pages(self) -> Pages:
        return self.read("reference", Pages)

    @cached_property
    def plain(self) -> PlainWords:
        return self.read("plain", PlainWords)

    def label(self, key: str) -> str:
        """What a piece of gear is called. Its key is saved, and so can never change."""
        return str(self.phrases.templates.get(f"labels.{key}", key))

    def by_label(self, keys: Iterable[str]) -> dict[str, str]:
        return {self.label(key): key for key in keys}


class CatalogueReference(Reference):
    """One whose words are in a catalogue's `reference.toml` and `plain.toml`."""

    data: Catalogue
    coin = "silver"
    open_game = False
    """Whether the catalogue has an `OGL.txt`, which is printed from its second paragraph on."""

    def topics(self) -> Sequence[Topic]:
        return self.data.pages.topics

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        return self.data.pages.upshot(effect)

    @property
    def plain_words(self) -> PlainWords:
        return self.data.plain

    def money(self, coins: int) -> str:
        return f"{coins:,} {self.coin}"

    def notice(self) -> str:
        if not self.open_game:
            return ""
        licence = (self.data.folder / "OGL.txt").read_text("utf-8").split("\n\n", 1)[1]
        return f"{_OPEN_GAME_CONTENT}\n\n{licence.strip()}"
