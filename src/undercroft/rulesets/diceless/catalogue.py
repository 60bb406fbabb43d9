"""Talents, spells, gear and names, read from the package's data."""

from typing import Literal, get_args

from msgspec import Struct

from undercroft.adventure.vocabulary import Affliction, Skill, Tag, Trait
from undercroft.crawl.toolkit import Aim, Catalogue

DATA = Catalogue("undercroft.rulesets.diceless")
read = DATA.read

PowerName = Literal[
    "Acrobatic", "Bookish", "Cunning", "Dowser", "Empathetic", "Frugal", "Gregarious", "Healthy",
    "Inspired", "Jailer", "Linguist", "Mighty", "Nocturnal", "Oracle", "Pickpocket", "Resistant",
    "Stealthy", "Trailblazer", "Illusion", "Levitation", "Lightning Bolt",
]  # fmt: skip
"""A talent or a spell. One that is lent by magic is held as a condition."""
Fatal = Literal["plague-stricken", "vampire-bitten", "wolf-bitten"]
ConditionName = Literal[
    Affliction, Fatal, PowerName, "petrified", "held", "terrified", "ring-drained", "invisible",
    "quickened",
]  # fmt: skip
Drink = Literal["remedy", "elixir", "draught", "libation", "stimulant", "tincture"]


class Power(Struct, frozen=True, forbid_unknown_fields=True):
    """A talent or a spell."""

    name: PowerName
    text: str
    unarmoured: bool = False
    skills: tuple[Skill, ...] = ()
    solves: dict[Tag, str] = {}
    traits: tuple[Trait, ...] = ()
    aims: tuple[Aim, ...] = ()


class GearKind(Struct, frozen=True, forbid_unknown_fields=True):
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
    two_handed: bool = False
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


_POWERS = read("talents", dict[str, list[Power]])
TALENTS: dict[str, Power] = {talent.name: talent for talent in _POWERS["talents"]}
SPELLS: dict[str, Power] = {spell.name: spell for spell in _POWERS["spells"]}
GEAR_KINDS = read("gear", dict[str, GearKind])
PEOPLE = read("people", People)

PICKS = tuple(key for key, article in GEAR_KINDS.items() if article.pick)
POTIONS = tuple(key for key, article in GEAR_KINDS.items() if article.kind == "potion")
DRINKS: dict[str, Drink] = {key: key for key in get_args(Drink)}
"""The potions that are drunk, and not thrown or smeared."""
