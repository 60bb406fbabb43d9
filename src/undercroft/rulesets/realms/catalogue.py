"""The rule set's TOML: weapons, armour, prices, peoples and the list of spells and powers."""

from typing import Literal

from msgspec import Struct

from undercroft.adventure.vocabulary import Affliction, Tag, Trait
from undercroft.crawl.toolkit import Aim, Catalogue

DATA = Catalogue("undercroft.rulesets.realms")
read = DATA.read
label = DATA.label

Ability = Literal["might", "agility", "understanding", "luck"]
Defence = Literal["ac", "might", "agility", "understanding"]
Career = Literal["warrior", "priest", "wizard", "hireling"]
Race = Literal["human", "dwarf", "elf", "halfling"]
HarmKind = Literal["piercing", "cutting", "bashing", "fire", "acid", "other"]
Seat = Literal["stronghold", "church", "order", "tower", "university"]
Helplessness = Literal["stunned", "restrained", "terrified", "beguiled", "asleep", "slowed"]
Imposable = Literal[
    Helplessness, "deafened", "silenced", "blinded", "plagued", "controlled", "drained",
    "weakened", "corroded", "hasted", "blessed", "mighty", "strengthened", "shielded by faith",
    "enchanted", "invisible", "flying", "gilled", "disguised", "shrunk", "enlarged", "hiding",
    "off balance", "smudged", "shaken", "heartened", "in cover",
]  # fmt: skip
"""The conditions that are told of as they take hold."""
ConditionName = Literal[Affliction, Imposable, "unloaded", "airless", "making off", "petrified"]

ABILITIES: tuple[Ability, ...] = ("might", "agility", "understanding", "luck")
DEFENCES: tuple[Defence, ...] = ("ac", "might", "agility", "understanding")


class WeaponKind(Struct, frozen=True, forbid_unknown_fields=True):
    harms: tuple[HarmKind, ...]
    price: int
    pounds: int
    light: bool = False
    two_handed: bool = False
    heavy: bool = False
    """Its damage is the higher of two dice."""
    reach: bool = False
    thrown: bool = False
    missile: bool = False
    bow: bool = False
    loads: bool = False
    dwarven: bool = False
    scholarly: bool = False
    """A wizard may use it."""
    makeshift: bool = False


class ArmourKind(Struct, frozen=True, forbid_unknown_fields=True):
    rating: int
    price: int
    pounds: int
    takes_shield: bool = False


class KitKind(Struct, frozen=True, forbid_unknown_fields=True):
    pence: int
    pounds: int
    trait: Trait | None = None
    standard: bool = False
    """Everyone is taken to have it, unless small gear is tracked."""


class HirelingKind(Struct, frozen=True, forbid_unknown_fields=True):
    hit_dice: int
    wage: int
    """For a week."""
    carries: int = 0
    weapon: str = "stone"
    armour: str = ""


class MagicItemKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    value: int
    text: str
    charges: int = 0


class _Gear(Struct):
    weapons: dict[str, WeaponKind]
    armour: dict[str, ArmourKind]
    kit: dict[str, KitKind]
    hirelings: dict[str, HirelingKind]
    prices: dict[str, int]
    wonders: dict[str, MagicItemKind]


class CareerKind(Struct, frozen=True, forbid_unknown_fields=True):
    hit_points: int
    prime: Ability
    schooled_until: int = 0


class RaceKind(Struct, frozen=True, forbid_unknown_fields=True):
    careers: tuple[Career, ...]
    highest_level: int
    retires: int
    traits: tuple[str, ...]
    names: tuple[str, ...]
    hit_points: int = 0
    """Replaces the career's, if it is given."""


class _Setting(Struct):
    hooks: tuple[str, ...]
    background: str
    towns: tuple[str, ...]
    lords: tuple[str, ...]


class _People(Struct):
    careers: dict[Career, CareerKind]
    races: dict[Race, RaceKind]
    story: dict[str, tuple[str, ...]]
    setting: _Setting


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    """A wizard's spell or a priest's faith power."""

    name: str
    school: str
    level: int
    text: str
    book_name: str = ""
    in_fight: str = ""
    timely: str = ""
    potion: bool = False
    aims: tuple[Aim, ...] = ()
    solves: dict[Tag, str] = {}

    @property
    def listed_name(self) -> str:
        return self.book_name or self.name


class _Magic(Struct):
    powers: tuple[Spell, ...]
    spells: tuple[Spell, ...]


_gear, _people, _magic = read("gear", _Gear), read("people", _People), read("magic", _Magic)

WEAPONS, ARMOUR, KIT = _gear.weapons, _gear.armour, _gear.kit
HIRELINGS, PRICES, MAGIC_ITEMS = _gear.hirelings, _gear.prices, _gear.wonders
CAREERS, RACES, STORY, SETTING = _people.careers, _people.races, _people.story, _people.setting
POWERS = {power.name: power for power in _magic.powers}
SPELLS = {spell.name: spell for spell in _magic.spells}
ALL_SPELLS = POWERS | SPELLS
