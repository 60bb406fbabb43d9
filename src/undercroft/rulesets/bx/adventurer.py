"""A character, and the figures that follow from their class, scores, gear and conditions."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.toolkit import Hero

from . import catalogue, dice
from .catalogue import ABILITIES, CLASSES, CONDITIONS, GEAR, MODIFIERS, Ability
from .dice import Dice

Alignment = Literal["Lawful", "Neutral", "Chaotic"]
_GIFTS: dict[Trait, Ability] = {
    "strong": "STR",
    "nimble": "DEX",
    "learned": "INT",
    "linguist": "INT",
}


class Blow(Struct, frozen=True):
    name: str
    dice: Dice
    to_hit: int = 0
    ranged: bool = False
    element: str = ""  # empty for a plain weapon, or else `silver`, `magic`, `fire` and so on
    riders: tuple[str, ...] = ()  # the specials that a hit brings on
    versus: tuple[tuple[catalogue.Nature, int], ...] = ()
    shot: str = ""  # the ammunition that it uses up


class Figures(Struct, eq=False):
    """Of a character or a monster, with every condition, special and piece of gear counted in.

    They are cached, so what follows from a pair of them can be cached by their identity.
    """

    ac: int  # ascending
    to_hit: int
    throws: tuple[int, ...]
    flags: frozenset[str]
    bonus: catalogue.Modifier
    nature: catalogue.Nature
    large: bool


class Build(Figures):
    scores: dict[Ability, int]
    traits: frozenset[Trait]
    move: int
    melee: tuple[Blow, ...]  # the best first, and never empty
    missiles: tuple[Blow, ...]
    usable: tuple[str, ...]  # the gear that casts something


class Adventurer(Hero[str], kw_only=True):
    calling: str
    scores: tuple[int, ...]
    hp: int = 1
    most_hp: int = 1
    level: int = 1
    xp: int = 0
    alignment: Alignment = "Neutral"
    gear: tuple[str, ...] = ()
    charges: dict[str, int] = {}  # how many of each item's have been used
    book: list[str] = []
    prepared: list[str] = []  # what they memorise after each rest
    spells: list[str] = []  # those of them that are left
    coins: int = 0  # until they join a party
    patron: str = ""
    loyalty: int = 0

    @property
    def kind(self) -> catalogue.Class:
        return CLASSES[self.calling]

    @property
    def figures(self) -> Build:
        held = tuple([c.name for c in self.conditions]) if self.conditions else ()
        return _build(self.calling, self.level, self.scores, self.gear, held)

    @property
    def reaction(self) -> int:
        modifier = MODIFIERS[self.scores[-1]]
        return modifier - (modifier > 1) + (modifier < -1) + self.figures.bonus.checks.get("CHA", 0)

    @property
    def shoots(self) -> list[str]:
        """The plain ammunition of their bows."""
        return list(dict.fromkeys(filter(None, (GEAR[name].shoots for name in self.gear))))

    def load(self) -> None:
        """A bow that is found, or typed in from paper, comes with something to shoot."""
        self.gear += tuple(shot for shot in self.shoots if shot not in self.gear)

    def use(self, name: str) -> bool:
        """One of its charges. True if that was the last."""
        self.charges[name] = self.charges.get(name, 0) + 1
        if last := self.charges[name] >= GEAR[name].charges:
            self.drop(name)
        return last

    def drop(self, name: str, to: "Adventurer | None" = None) -> None:
        place, used = self.gear.index(name), self.charges.pop(name, 0)
        self.gear = self.gear[:place] + self.gear[place + 1 :]
        if to:
            to.gear, to.charges[name] = (*to.gear, name), to.charges.get(name, 0) + used


@lru_cache(maxsize=4096)
def _build(
    calling: str, level: int, rolled: tuple[int, ...], owned: tuple[str, ...], held: tuple[str, ...]
) -> Build:
    kind = CLASSES[calling]
    forced = {GEAR[name].kind for name in owned if GEAR[name].seems} - {"kit"}
    usable = (n for n in owned if kind.may_use(n) and (GEAR[n].seems or GEAR[n].kind not in forced))
    gear = {name: GEAR[name] for name in usable}
    bonus = catalogue.combined(
        (kind, *gear.values(), *(CONDITIONS[c] for c in dict.fromkeys(held)))
    )
    flags, scores = bonus.flags, dict(zip(ABILITIES, rolled, strict=True))
    strength = 3 if "feeble" in flags else 18 if "ogre" in flags else scores["STR"]
    scores["STR"] = max(1, strength - held.count("sapped"))
    might, aim = MODIFIERS[scores["STR"]], MODIFIERS[scores["DEX"]]
    worn = [g for g in gear.values() if g.armour and f"no-{g.kind}" not in flags]
    armour, shield = (
        max((g.armour + g.plus for g in worn if g.kind == what), default=0)
        for what in ("armour", "shield")
    )
    hands = not (shield or "cramped" in flags)
    arms = [name for name, g in gear.items() if g.kind == "weapon" and (hands or not g.two_handed)]
    melee = [_blow(name, might, ranged=False) for name in arms]
    missiles = [
        _blow(name, aim + ("small" in flags), ranged=True, shot=shot)
        for name, g in gear.items()
        if g.kind == "bow" or g.thrown
        for shot in ([n for n in gear if (GEAR[n].like or n) == g.shoots] if g.shoots else [""])
    ]
    for blows in (melee, missiles):  # Special arrows are kept until nothing else will do.
        blows.sort(key=lambda b: (b.name == b.shot, -b.dice.mean - b.to_hit / 2, b.element))
    return Build(
        10 + armour + shield + aim + bonus.ac,
        kind.attack[level - 1] + bonus.to_hit,
        kind.throws[level >= kind.better_throws],
        flags,
        bonus,
        "person",
        False,
        scores,
        bonus.traits | {trait for trait, ability in _GIFTS.items() if scores[ability] >= 15},
        min((g.move for g in gear.values()), default=120) * (2 if "hasted" in flags else 1),
        tuple(melee) or (Blow("fists", Dice(1, 2, might), might),),
        tuple(missiles),
        tuple(name for name, g in gear.items() if g.casts),
    )


def _blow(name: str, modifier: int, *, ranged: bool, shot: str = "") -> Blow:
    gear, tip = GEAR[name], GEAR[shot or name]
    plus = gear.plus + tip.plus * bool(shot)
    element = tip.element or ("magic" if plus else "silver" * ("silver" in gear.traits))
    damage = dice.read(gear.damage)._replace(plus=plus + (0 if ranged else modifier))
    called = shot if shot and tip.like else name
    return Blow(called, damage, modifier + plus, ranged, element, (), (*gear.versus.items(),), shot)
