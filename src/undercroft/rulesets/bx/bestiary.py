"""Monsters: as a bestiary gives them, as a group carries them, and as a fight reads them."""

import re
from functools import cache, cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from undercroft import english
from undercroft.adventure.contents import Creatures, Numbers
from undercroft.adventure.vocabulary import Part
from undercroft.crawl.toolkit import Species, cached_by_identity
from undercroft.errors import RuleError

from . import dice, stat_blocks
from .adventurer import Blow, Figures
from .catalogue import CONDITIONS, DATA, SPECIALS, TABLES, Nature, combined


def _number(typed: object) -> object:
    """The 7 of "7 (9 with king)", and the 120 of "120' (40')"."""
    found = isinstance(typed, str) and re.match(r"-?[0-9][0-9,]{0,8}", typed.strip())
    return found[0].replace(",", "") if found else typed


def _known(special: str) -> str:
    if special not in SPECIALS:
        raise ValueError(f"use {english.listed(SPECIALS, 'or')}")
    return special


_NUMBER = BeforeValidator(_number)
_ASCENDING = AfterValidator(lambda ac: ac if ac >= 10 else 19 - ac)
_AS_PRINTED = BeforeValidator(lambda hd: str(dice.hit_dice(re.sub(r"\(.*|\.0$", "", str(hd))[:20])))
_READABLE = AfterValidator(lambda attacks: stat_blocks.routines(attacks) and attacks)
_SIDES = {"l": "Lawful", "n": "Neutral", "c": "Chaotic", "a": "Any"}
_BY_INITIAL = BeforeValidator(lambda typed: _SIDES.get(str(typed)[:1].lower(), typed))
_BY_HD = Field(None, description="By Hit Dice, if it is left out.")
Special = Annotated[str, AfterValidator(_known), Field(json_schema_extra={"enum": list(SPECIALS)})]


class Stats(Struct, frozen=True, dict=True):
    """A block with its figures worked out, which is quick to copy with each move."""

    ac: int
    hit_dice: dice.HitDice
    hp: int
    to_hit: int
    throws: tuple[int, ...]
    move: int
    morale: int
    melee: tuple[Blow, ...]
    missiles: tuple[Blow, ...]
    specials: tuple[str, ...]
    nature: Nature
    large: bool
    xp: int

    def under(self, *conditions: str) -> Figures:
        own = self.ac, self.to_hit, self.throws, self.nature, self.large, self.specials
        return _figures(*own, conditions)

    figures = cached_property(under)

    @cached_property
    def stirs(self) -> bool:
        """Whether it has a special to attend to in each round."""
        own = [SPECIALS[name] for name in self.specials]
        return any(s.when in ("round", "action") or s.regain or s.does == "latch" for s in own)


@lru_cache(maxsize=2048)
def _figures(
    ac: int,
    to_hit: int,
    throws: tuple[int, ...],
    nature: Nature,
    large: bool,
    *held: tuple[str, ...],
) -> Figures:
    bonus = combined((*(SPECIALS[name] for name in held[0]), *(CONDITIONS[c] for c in held[1])))
    return Figures(ac + bonus.ac, to_hit + bonus.to_hit, throws, bonus.flags, bonus, nature, large)


class Block(Part):
    """All that play needs to know of one kind of monster."""

    ac: Annotated[int, Field(ge=-10, le=30), _NUMBER, _ASCENDING] = Field(
        12, description="Descending up to 9, and ascending from 10."
    )
    hit_dice: Annotated[str, _AS_PRINTED] = Field(examples=["3+1*"])
    hp: Annotated[int, Field(ge=1, le=1_000), _NUMBER] | None = _BY_HD
    attacks: Annotated[str, Field(max_length=400), _READABLE] = Field(
        "1 × weapon (1d6)", examples=["2 × claw (1d3), 1 × bite (1d6 + poison)"]
    )
    thac0: Annotated[int, Field(ge=1, le=21), _NUMBER] | None = _BY_HD
    move: Annotated[int, Field(ge=0, le=1_000), _NUMBER] = Field(90, description="Feet a turn.")
    saves: Annotated[str, AfterValidator(stat_blocks.saves)] | None = _BY_HD
    morale: Annotated[int, Field(ge=2, le=12), _NUMBER] = 8
    alignment: Annotated[Literal["Lawful", "Neutral", "Chaotic", "Any"], _BY_INITIAL] = "Neutral"
    xp: Annotated[int, Field(ge=0, le=100_000), _NUMBER] | None = _BY_HD
    treasure: Annotated[str, Field(max_length=40)] = Field("", description="Its treasure type.")
    specials: tuple[Special, ...] = ()
    nature: Nature | None = Field(None, description="Decides which spells work on it.")
    large: bool = False

    def stats(self) -> Stats:
        hit_dice, (near, afar) = dice.hit_dice(self.hit_dice), stat_blocks.routines(self.attacks)
        specials = stat_blocks.with_implied(self.attacks, self.specials)
        hp, thac0, xp = hit_dice.usual()
        throws = (*map(int, re.findall("[0-9]+", self.saves or "")),) or dice.saves_as(
            int(hit_dice.rank)
        )
        melee = _blows(near, specials, ranged=False)
        missiles = _blows(afar or near[:1], (), ranged=True) if "missile" in specials else ()
        figures = self.ac, hit_dice, self.hp or hp, 19 - (self.thac0 or thac0), throws, self.move
        kind = specials, self.nature or "monster", self.large, xp if self.xp is None else self.xp
        return Stats(*figures, self.morale, melee, missiles, *kind)


def _blows(
    attacks: list[stat_blocks.Attack], specials: tuple[str, ...], *, ranged: bool
) -> tuple[Blow, ...]:
    """A special goes with the attacks that name it, or else with the first."""
    riders: list[list[str]] = [[] for _ in attacks]
    for name in (name for name in specials if SPECIALS[name].when == "hit"):
        named = [
            n for n, a in enumerate(attacks) if any(w in a.rider for w in SPECIALS[name].words)
        ]
        for place in named or [0]:
            riders[place].append(name)
    real = ((a, own) for a, own in zip(attacks, riders, strict=True) if a.damage.mean or own)
    return tuple(
        Blow(a.name, a.damage, 0, ranged, "", (*own,)) for a, own in real for _ in range(a.times)
    )


class Monster(Block, Species):
    headings = {word: field for field, words in TABLES.headings.items() for word in words}

    def numbers(self) -> Numbers:
        block = self.model_dump(mode="json", include=set(Block.model_fields), exclude_none=True)
        person = self.mind in ("speaks", "foreign") and dice.hit_dice(self.hit_dice)[:2] <= (4, 1)
        likely = "person" if person else "animal" if self.mind == "animal" else "monster"
        likely = "enchanted" if "constructs" in self.folk else likely
        return block | {"nature": self.nature or ("undead" if "undead" in self.folk else likely)}


@cache
def monsters() -> dict[str, Monster]:
    entries = DATA.read("bestiary", dict[str, list[dict[str, object]]])["monster"]
    return {monster.name: monster for monster in map(Monster.model_validate, entries)}


@cached_by_identity
def stats_of(creatures: Creatures) -> Stats:
    try:
        return Block.model_validate(creatures.numbers).stats()
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise RuleError(f"The numbers of {creatures.name}, at {place}: {fault['msg']}.") from None
