"""Opponents: as a bestiary gives them, as a group carries them, and as a fight reads them."""

from functools import cache
from typing import Annotated

from msgspec import Struct
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from undercroft import english
from undercroft.adventure.contents import Creatures, Numbers
from undercroft.adventure.vocabulary import Id, Part
from undercroft.crawl.toolkit import Mind, Species, cached_by_identity
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import catalogue, codes
from undercroft.rulesets.d6.codes import Code


def _known(special: str) -> str:
    if special not in catalogue.SPECIALS:
        raise ValueError(f"use {english.listed(catalogue.SPECIALS, 'or')}")
    return special


def _die_code(typed: object) -> str:
    try:
        return str(codes.read(str(typed)))
    except RuleError as error:
        raise ValueError(str(error).rstrip(".")) from None


DieCode = Annotated[str, BeforeValidator(_die_code), Field(examples=["3D+1"])]
Special = Annotated[
    str, AfterValidator(_known), Field(json_schema_extra={"enum": list(catalogue.SPECIALS)})
]


class Ranged(Part):
    weapon: Id
    attack: DieCode
    damage: DieCode


class Stats(Struct, frozen=True):
    """A block with its codes read, which is quick to copy with each move."""

    physique: Code
    acumen: Code
    mettle: Code
    attack: Code
    dodge: Code
    weapon: str
    damage: Code
    armour: Code
    body: int
    move: int
    scale: int
    actions: int
    points: int
    fate: int
    specials: tuple[str, ...]
    mindless: bool
    evil: bool
    missile: str = ""
    marksmanship: Code = codes.NOTHING
    missile_damage: Code = codes.NOTHING


class Block(Part):
    """All that play needs to know of one kind of creature."""

    agility: DieCode = "2D"
    physique: DieCode = "2D"
    acumen: DieCode = "2D"
    mettle: DieCode = "2D"
    attack: DieCode
    dodge: DieCode | None = Field(None, description="Agility, if it is left out.")
    weapon: Id = "claws"
    damage: DieCode = Field(description="With Strength Damage.")
    ranged: Ranged | None = None
    armour: DieCode = "0"
    body: Annotated[int, Field(ge=1, le=10_000)]
    move: Annotated[int, Field(ge=1, le=1_000)] = 10
    scale: Annotated[int, Field(ge=-30, le=30)] = Field(0, description="Below 0 is small.")
    actions: Annotated[int, Field(ge=1, le=5)] = Field(1, description="Attacks in a turn.")
    points: Annotated[int, Field(ge=0, le=100)] = 0
    fate: Annotated[int, Field(ge=0, le=10)] = 0
    specials: tuple[Special, ...] = ()
    mind: Mind = "speaks"
    evil: bool = False

    def stats(self) -> Stats:
        read, ranged = codes.read, self.ranged
        return Stats(
            physique=read(self.physique),
            acumen=read(self.acumen),
            mettle=read(self.mettle),
            attack=read(self.attack),
            dodge=read(self.dodge or self.agility),
            weapon=self.weapon,
            damage=read(self.damage),
            armour=read(self.armour),
            body=self.body,
            move=self.move,
            scale=self.scale,
            actions=self.actions,
            points=self.points,
            fate=self.fate,
            specials=self.specials,
            mindless=self.mind == "mindless",
            evil=self.evil,
            missile=ranged.weapon if ranged else "",
            marksmanship=read(ranged.attack if ranged else "0"),
            missile_damage=read(ranged.damage if ranged else "0"),
        )


class Monster(Block, Species):
    """An entry in a bestiary."""

    headings = {
        "body_points": "body",
        "armor": "armour",
        "fighting": "attack",
    }

    most: Annotated[int, Field(ge=2, le=100)] = Field(10, description="Met together, by four.")

    def numbers(self) -> Numbers:
        return self.model_dump(mode="json", include=set(Block.model_fields))

    def graded(self, grade: int) -> "Monster":
        """A more seasoned one, or below 0 a poorer one."""
        if not grade:
            return self

        def raised(code: str, pips: int, least: int = codes.PIPS_IN_A_DIE) -> str:
            return str(codes.of_score(max(least, codes.read(code).score + pips)))

        # Staying power grows faster than damage, so that a hard fight is long and not a coin toss.
        force, bulk = (2 * grade // 3, 0.3 * grade) if grade > 0 else (grade, 0.12 * grade)
        ranged = self.ranged and Ranged(
            weapon=self.ranged.weapon,
            attack=raised(self.ranged.attack, grade),
            damage=raised(self.ranged.damage, force),
        )
        actions = min(3, self.actions + grade // 4) if grade > 0 else self.actions
        if grade < -2:
            actions = 1
        extra_actions = codes.PIPS_IN_A_DIE * (actions - self.actions)
        return self.model_copy(
            update={
                "physique": raised(self.physique, grade),
                "mettle": raised(self.mettle, grade),
                "attack": raised(self.attack, max(grade, -3) + extra_actions, least=6),
                "damage": raised(self.damage, force),
                "ranged": ranged,
                "armour": raised(self.armour, grade // 2, least=0),
                "body": max(3, round(self.body * (1 + bulk))),
                "actions": actions,
            }
        )


@cache
def monsters() -> dict[str, Monster]:
    entries = catalogue.read("bestiary", dict[str, list[dict[str, object]]])["monster"]
    return {monster.name: monster for monster in map(Monster.model_validate, entries)}


@cached_by_identity
def block_of(creatures: Creatures) -> Block:
    try:
        return Block.model_validate(creatures.numbers)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise RuleError(f"The numbers of {creatures.name}, at {place}: {fault['msg']}.") from None
