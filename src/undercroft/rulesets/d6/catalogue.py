"""The rule set's TOML, as types: skills, conditions, qualities, gear, spells and templates."""

from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from undercroft.adventure.vocabulary import Affliction, Band, Cause, Severity, Tag, Trait
from undercroft.crawl.toolkit import Aim, Catalogue
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.codes import Code

DATA = Catalogue("undercroft.rulesets.d6")
read = DATA.read
label = DATA.label
EXTRANORMAL = "extranormal"

Power = Literal["", "magic", "miracles"]
Setback = Literal["dazed", "balked", "off-balance", "prone", "held", "diseased", "cursed"]
"""What befalls a fighter in place of damage."""
ConditionName = Literal[
    Affliction, "jinxed", "envenomed", "unconscious", "notched", "dented", "smudged",
]  # fmt: skip


class _Skills(Struct):
    schooled: frozenset[str]
    attributes: dict[str, list[str]]
    powers: dict[str, list[str]]
    families: dict[str, list[str]]
    ladder: dict[Band, tuple[int, int]]
    harm: dict[Severity, int]
    healing: dict[Severity, int]
    toughness: dict[Tag, int]


SKILLS = read("skills", _Skills)
ATTRIBUTES = tuple(SKILLS.attributes)
ATTRIBUTE_OF = {
    **{skill: name for name, skills in SKILLS.attributes.items() for skill in skills},
    **{skill: EXTRANORMAL for skills in SKILLS.powers.values() for skill in skills},
    **{name: name for name in (*ATTRIBUTES, EXTRANORMAL)},
}
"""An attribute can be rolled like a skill, so it stands here as its own."""


def _by_skill(amounts: dict[str, int]) -> dict[str, int]:
    groups = SKILLS.attributes | SKILLS.powers | SKILLS.families
    return {
        skill: amount for name, amount in amounts.items() for skill in (name, *groups.get(name, ()))
    }


class Modifier(Struct, kw_only=True, forbid_unknown_fields=True):
    """Anything that changes rolls."""

    text: str
    harder: dict[str, int] = {}
    dice: dict[str, int] = {}
    scale: int = 0
    trait: Trait | None = None

    def __post_init__(self) -> None:
        self.harder, self.dice = _by_skill(self.harder), _by_skill(self.dice)


class DisadvantageEffect(Struct, forbid_unknown_fields=True):
    skill: str = ""
    difficulty: int = 0
    damage: int = 0
    condition: Literal["", Affliction, "jinxed"] = ""
    dulls: str = ""


class Quality(Modifier, kw_only=True):
    """A Disadvantage, a Special Ability, a Patron or a Contact."""

    kind: Literal["disadvantage", "ability", "tie"]
    scene: str
    flare: DisadvantageEffect = msgspec.field(default_factory=DisadvantageEffect)
    solves: tuple[Tag, ...] = ()
    aims: tuple[Aim, ...] = ()
    proof: tuple[Cause, ...] = ()


class Kit(Modifier, kw_only=True):
    price: int
    uses: int = 1
    found: str = ""
    """Its name as treasure."""


class Weapon(Struct, forbid_unknown_fields=True, dict=True):
    damage: str
    price: int
    skill: str = "melee combat"
    ranges: tuple[int, ...] = ()
    """Short, medium and long, in metres."""
    long: bool = False
    both_hands: bool = False
    reloads: bool = False
    trait: Trait | None = None

    @cached_property
    def code(self) -> Code:
        return codes.read(self.damage)


class Armour(Struct, forbid_unknown_fields=True, dict=True):
    value: str
    price: int

    @cached_property
    def code(self) -> Code:
        return codes.read(self.value)


# fmt: off
SpellEffect = Literal[
    "bolt", "stun", "curse", "counter", "ward", "agility", "armour", "weapon",
    "heal", "cure", "light", "reveal", "unlock", "solve",
]
# fmt: on


class Spell(Struct, forbid_unknown_fields=True, dict=True):
    power: Power
    skill: str
    difficulty: int
    does: SpellEffect
    text: str
    source: Literal["book", "undercroft"] = "book"
    note: str = ""
    """Shown beside it in a fight."""
    code: str = "0"
    rounds: int = 0
    solves: tuple[Tag, ...] = ()
    aims: tuple[Aim, ...] = ()

    @cached_property
    def effect(self) -> Code:
        return codes.read(self.code)


class Special(Struct, forbid_unknown_fields=True):
    text: str
    when: Literal["", "opening", "wound", "turn"] = ""
    skill: str = ""
    difficulty: int = 0
    result: Setback = "dazed"
    scene: str = ""


class Manoeuvre(Struct, forbid_unknown_fields=True):
    text: str = ""
    harder: int = 0
    dice: int = 0
    result: Literal["", Setback] = ""
    ranged: bool = False
    reach: bool = False


class Template(Struct, forbid_unknown_fields=True):
    attributes: list[str]
    body: int
    gear: list[str]
    buys: list[str]
    veteran: list[str]
    skills: dict[str, str]
    power: Power = ""
    extranormal: str = "0"
    front: bool = False


class _Conditions(Struct):
    conditions: dict[str, Modifier]
    areas: dict[str, Modifier]


class _Gear(Struct):
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    shields: dict[str, Armour]
    kit: dict[str, Kit]
    services: dict[str, int]


class _People(Struct):
    places: list[list[str]]
    names: list[str]
    templates: dict[str, Template]


_CONDITIONS = read("conditions", _Conditions)
CONDITIONS, AREAS = _CONDITIONS.conditions, _CONDITIONS.areas
GEAR = read("gear", _Gear)
PRICES = {
    name: thing.price
    for things in (GEAR.weapons, GEAR.armour, GEAR.shields, GEAR.kit)
    for name, thing in things.items()
    if thing.price
}
MANOEUVRES = read("manoeuvres", dict[str, Manoeuvre])
PEOPLE = read("templates", _People)
QUALITIES = read("qualities", dict[str, Quality])
SPECIALS = read("specials", dict[str, Special])
SPELLS = read("magic", dict[str, Spell])
