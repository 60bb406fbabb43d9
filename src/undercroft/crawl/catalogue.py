"""A rule set's own TOML: the `data` folder of its package."""

import tomllib
from collections.abc import Iterable
from functools import cached_property
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from undercroft.adventure.effects import Afflict, Edge, Spoil, Touch
from undercroft.crawl.protocol.portrait import PlainWords
from undercroft.crawl.protocol.reference import Topic
from undercroft.engine.phrases import Phrasebook

T = TypeVar("T")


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
