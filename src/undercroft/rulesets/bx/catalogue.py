"""The tables in `data/`: classes, conditions, spells, special attacks and gear."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.vocabulary import Tag, Trait
from undercroft.crawl.toolkit import Aim, Catalogue

DATA = Catalogue("undercroft.rulesets.bx")
HIGHEST_LEVEL = 6
AT_WILL = 100  # charges
MODIFIERS = (0, -3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)  # by ability score

Ability = Literal["STR", "INT", "WIS", "DEX", "CON", "CHA"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Save = Literal["death", "wands", "paralysis", "breath", "spells"]
SAVES: tuple[Save, ...] = get_args(Save)
Nature = Literal["person", "animal", "snake", "shapechanger", "monster", "undead", "enchanted"]
Targets = Literal["", "self", "ally", "party", "beasts", "foe", "few", "line", "foes", "weakest"]
Fate = Literal["", "kill", "petrify", "drain", "sap", "rust", "latch", "charm", "rout", "summon"]
Sense = Literal["", "light", "sense", "traps", "hidden", "doors", "scry", "spy", "locate", "feed"]


class Modifier(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a class, a condition, a special or a piece of gear does for as long as one has it."""

    text: str = ""
    to_hit: int = 0
    to_damage: int = 0
    ac: int = 0
    saves: int = 0
    morale: int = 0
    regain: int = 0
    surprise: int = 0
    initiative: int = 0
    checks: dict[Ability, int] = {}
    flags: frozenset[str] = frozenset()
    traits: frozenset[Trait] = frozenset()


def combined(modifiers: Iterable[Modifier]) -> Modifier:
    held, checks = list(modifiers), Counter[Ability]()
    for modifier in held:
        checks.update(modifier.checks)
    numbers = ("to_hit", "to_damage", "ac", "saves", "morale", "regain", "surprise", "initiative")
    sums = {name: sum(getattr(modifier, name) for modifier in held) for name in numbers}
    flags = frozenset(flag for modifier in held for flag in modifier.flags)
    traits = frozenset(trait for modifier in held for trait in modifier.traits)
    return replace(Modifier(checks=dict(checks), flags=flags, traits=traits), **sums)


class Power(Modifier, frozen=True, kw_only=True):
    """A spell, a special attack, or what an item does when it is used."""

    targets: Targets = ""
    pool: str = ""  # creatures for `few`, Hit Dice for `weakest`, or else how many it makes
    only: tuple[Nature, ...] = ()
    living: bool = False
    most_hd: int = 0
    spares: str = ""
    touch: Literal["", "STR", "DEX"] = ""  # it needs a roll to hit, in melee or thrown
    save: Save | None = None
    save_bonus: int = 0
    damage: str = ""
    at_level_6: str = ""
    element: str = "magic"
    heals: str = ""
    cures: tuple[str, ...] = ()
    condition: str = ""
    turns: str = ""
    arcane_turns: str = ""
    rounds: str = ""
    does: Fate = ""
    times: int = 1
    # For monsters. Its `flags` may say that it is a `spell`, or what a fight `opens` with.
    when: Literal["always", "hit", "both", "opening", "surprise", "round", "action"] = "always"
    words: tuple[str, ...] = ()
    natural: int = 0
    one_in: int = 0
    uses: int = 0
    chance: int = 6
    # For characters. Its `flags` may say that it `opens` doors, or is `peaceful`.
    levels: dict[str, int] = {}
    reverses: str = ""
    explores: Sense = ""
    meets: Literal["", "distract", "read", "befriend"] = ""
    senses: tuple[Tag, ...] = ()
    solves: tuple[Tag, ...] = ()
    needs: str = ""  # to solve anything: a tag of the feature's, or a piece of the caster's gear
    aims: tuple[Aim, ...] = ()


class Gear(Modifier, frozen=True, kw_only=True):
    kind: Literal["weapon", "bow", "armour", "shield", "shot", "kit"] = "kit"
    price: int = 0
    damage: str = ""
    two_handed: bool = False
    thrown: bool = False
    shoots: str = ""
    seems: str = ""  # what a cursed thing passes for
    armour: int = 0
    move: int = 120
    like: str = ""
    plus: int = 0
    versus: dict[Nature, int] = {}
    element: str = ""
    casts: str = ""
    charges: int = 0
    magic: tuple[str, ...] = ()  # whose spells one must be able to cast, to use it
    table: str = ""
    often: int = 1
    expert: bool = False  # it is found only from level 4


class Class(Modifier, frozen=True, kw_only=True):
    hit_die: int
    prime: tuple[Ability, ...]
    xp: tuple[int, ...]
    attack: tuple[int, ...]
    throws: tuple[tuple[int, ...], tuple[int, ...]]
    better_throws: int
    favours: tuple[Ability, ...]
    kit: tuple[str, ...]
    finds: dict[str, tuple[str, ...]]  # what a ready-made character has come by, at each level
    least: dict[Ability, int] = {}
    magic: str = ""
    slots: tuple[tuple[int, ...], ...] = ((),) * HIGHEST_LEVEL
    weapons: tuple[str, ...] = ()  # if any are named, the only ones
    barred: tuple[str, ...] = ()
    search: int = 1
    listen: tuple[int, ...] = (1,) * HIGHEST_LEVEL
    rank: Literal["front", "back"] = "front"

    def may_use(self, name: str) -> bool:
        gear = GEAR[name]
        plain = gear.like or name
        armed = gear.damage and self.weapons and plain not in self.weapons
        return not (armed or plain in self.barred or (gear.magic and self.magic not in gear.magic))


class _Tables(Struct, forbid_unknown_fields=True):
    names: list[str]
    line_up: list[list[str]]
    turning: list[list[str]]
    saves: list[tuple[int, ...]]
    attack: list[int]
    xp: list[tuple[float, int, int]]
    ailments: list[str]
    thievery: dict[str, list[int]]
    abilities: dict[str, Ability]
    harm: dict[str, list[str]]
    healing: dict[str, str]
    save_against: dict[str, Save]
    brings: dict[str, str]
    kindred: dict[str, list[str]]
    forms: dict[str, list[str]]
    headings: dict[str, list[str]]
    spellings: dict[str, str]


TABLES = DATA.read("tables", _Tables)
CLASSES = DATA.read("classes", dict[str, Class])
CONDITIONS = DATA.read("conditions", dict[str, Modifier])
SPECIALS = DATA.read("specials", dict[str, Power])
SPELLS = DATA.read("spells", dict[str, Power])
REVERSED = {spell.reverses: name for name, spell in SPELLS.items() if spell.reverses}
POWERS = SPELLS | DATA.read("powers", dict[str, Power])
GEAR = DATA.read("gear", dict[str, Gear])
_SHARED = ("kind", "damage", "two_handed", "thrown", "shoots", "armour", "move", "traits")
GEAR |= {
    name: replace(gear, **{field: getattr(GEAR[gear.like], field) for field in _SHARED})
    for name, gear in GEAR.items()
    if gear.like
} | {
    f"scroll of {name}": Gear(casts=name, magic=(*s.levels,), table="scroll", expert=level > 2)
    for name, s in SPELLS.items()
    if (level := min(s.levels.values(), default=0))
}
SLUGS = {name: english.slug(name) for name in (*POWERS, *GEAR)}


def summary(name: str) -> str:
    """What a piece of gear does, in a few words."""
    gear = GEAR[name]
    plus = f"{gear.plus:+}, and {gear.plus:+} to hit" * bool(gear.plus and gear.damage)
    parts = [gear.text, gear.damage + plus, *["both hands"] * gear.two_handed]
    if gear.armour:
        ac = gear.armour + gear.plus
        shield = f"AC {abs(ac)} {'better' if ac > 0 else 'worse'}"
        parts.append(shield if gear.kind == "shield" else f"AC {both_ways(10 + ac)}")
    text = POWERS[gear.casts].text.rstrip(".") if gear.casts else ""
    return ", ".join(filter(None, (*parts, text[:1].lower() + text[1:])))


def both_ways(ascending: int) -> str:
    return f"{19 - ascending} [{ascending}]"
