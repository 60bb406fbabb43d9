"""Talents, spells, gear and names, read from the package's data."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct

from undercroft.adventure.vocabulary import Skill, Tag, Trait
from undercroft.crawl.protocol.exploring import Aim

DATA = files("undercroft.rulesets.diceless") / "data"


class Power(Struct, frozen=True, forbid_unknown_fields=True):
    """A talent or a spell."""

    name: str
    text: str
    unarmoured: bool = False
    skills: tuple[Skill, ...] = ()
    solves: dict[Tag, str] = {}
    traits: tuple[Trait, ...] = ()
    aims: tuple[Aim, ...] = ()


class Article(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of gear."""

    name: str
    kind: Literal["kit", "tool", "weapon", "armour", "shield", "amulet", "ring", "scroll", "potion"]
    price: int
    text: str
    source: Literal["book", "undercroft"] = "book"
    pick: bool = False
    """A new character may choose it."""
    magic: bool = False
    large: bool = False
    loud: bool = False
    spent: bool = False
    """Solving a feature uses it up."""
    shots: int = 0
    charges: int = 0
    skills: tuple[Skill, ...] = ()
    solves: dict[Tag, str] = {}
    traits: tuple[Trait, ...] = ()
    strokes: tuple[str, ...] = ()


class Role(Struct, frozen=True):
    """Each talent and pick of a ready-made character is one of a short list."""

    talents: list[list[str]]
    picks: list[list[str]]


class People(Struct, frozen=True):
    names: list[str]
    stories: list[str]
    apprentice_stories: list[str]
    rivals: list[str]
    demons: list[str]
    roles: list[Role]


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def _powers(section: str) -> dict[str, Power]:
    return {power.name: power for power in msgspec.convert(read("talents")[section], list[Power])}


TALENTS = _powers("talents")
SPELLS = _powers("spells")
ARTICLES = msgspec.convert(read("gear"), dict[str, Article])
PEOPLE = msgspec.convert(read("people"), People)

PICKS = tuple(key for key, article in ARTICLES.items() if article.pick)
POTIONS = tuple(key for key, article in ARTICLES.items() if article.kind == "potion")
