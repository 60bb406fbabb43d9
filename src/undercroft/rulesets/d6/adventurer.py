"""A character's sheet, and the figures that follow from it alone."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from undercroft.crawl.toolkit import Hero
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.catalogue import (
    ATTRIBUTE_OF,
    CONDITIONS,
    GEAR,
    QUALITIES,
    ConditionName,
    Power,
    Weapon,
)
from undercroft.rulesets.d6.codes import Code

PASSIVE_DEFENCE = 10
MOVE = 10
PIPS_IN_A_LEVEL = 9
"""A year of adventuring is 15 dice of skills, which we count as five levels."""

Level = Literal[
    "unhurt",
    "bruised",
    "stunned",
    "wounded",
    "severely wounded",
    "incapacitated",
    "mortally wounded",
    "dead",
]
_LEVELS: tuple[tuple[int, Level], ...] = (
    (100, "unhurt"),
    (81, "bruised"),
    (60, "stunned"),
    (40, "wounded"),
    (20, "severely wounded"),
    (10, "incapacitated"),
)
PENALTIES: dict[Level, int] = {
    "wounded": 1,
    "severely wounded": 2,
    "incapacitated": 3,
    "mortally wounded": 3,
}


@lru_cache(maxsize=4096)
def wound_level(body: int, most: int) -> Level:
    percent = 100 * body // most
    for least, level in _LEVELS:
        if percent >= least:
            return level
    return "mortally wounded" if body > 0 else "dead"


def passive_defence(dodge: Code) -> int:
    """It is 1 higher for every two dice of dodge over 4D, or part of two."""
    return PASSIVE_DEFENCE + max(0, (dodge.dice - 3) // 2)


@lru_cache(maxsize=4096)
def specialization(skill: str, subject: str) -> str:
    return f"{skill} ({subject.lower()})"


def parent(name: str) -> str:
    """The skill that a specialization belongs to. A skill is its own."""
    return name.partition(" (")[0]


class ActiveSpell(Struct, frozen=True):
    spell: str
    code: Code
    until: int
    """Its last round."""


class Stance(Struct, omit_defaults=True):
    """What lasts no longer than a fight, for either side."""

    defence: int | None = None
    """An active defence, until the next turn."""
    front: bool = True
    spent: int = 0
    """Actions of this turn that went on getting up or getting free."""
    dazed: int = 0
    """The last round at -1D."""
    off_balance: bool = False
    prone: bool = False
    balked: bool = False
    """The next turn is lost."""
    held_by: str = ""
    aim: int = 0
    unloaded: bool = False
    shield_faces: str = ""
    fated: bool = False
    fate_spent: bool = False
    wagered: int = 0
    """Character Points spent on the damage of the next hit."""
    boons: dict[str, ActiveSpell] = {}
    covered: bool = False
    """Behind something, until they come out to fight hand to hand."""


class Adventurer(Hero[ConditionName], kw_only=True):
    template: str = ""
    attributes: dict[str, int]
    """In pips."""
    skills: dict[str, int] = {}
    """In pips over the attribute. A specialization, "throwing (sling)", is over its skill."""
    power: Power = ""
    body: int
    most_body: int
    points: int = 5
    fate: int = 1
    weapons: list[str] = []
    armour: str = ""
    shield: str = ""
    kit: list[str] = []
    """A thing with several uses stands here once for each."""
    qualities: list[str] = []
    coins: int = 0
    """Until they go into the common purse."""
    experience: int = 0
    """Pips gained since the character was made."""
    studying: Power = ""
    saved: int = 0
    """Character Points paid towards the power being studied."""
    capped: list[str] = []
    leisure: int = 0
    """While above 0, the character may train. Each area entered takes one off."""
    raised: list[str] = []
    """In this spell of leisure."""
    tended: list[str] = []
    """By which healers and miracles, since the last rest."""
    castings: int = 0
    barred: list[str] = []
    stance: Stance = field(default_factory=Stance)

    @property
    def level(self) -> int:
        return 1 + self.experience // PIPS_IN_A_LEVEL

    @property
    def wounds(self) -> Level:
        return wound_level(self.body, self.most_body)

    @property
    def health(self) -> float:
        """The share of Body Points that is left."""
        return self.body / self.most_body

    @property
    def fights_close(self) -> bool:
        return any(parent(name) in ("melee combat", "fighting") for name in self.skills)

    @property
    def standing(self) -> bool:
        return self.status == "up"

    @property
    def scale(self) -> int:
        if not self.conditions:
            return 0
        return sum(CONDITIONS[c.name].scale for c in self.conditions if c.name in CONDITIONS)

    @property
    def unlucky(self) -> bool:
        return "Bad Luck" in self.qualities or self.condition("cursed") is not None

    def code(self, skill: str) -> Code:
        """As the sheet has it."""
        attribute = ATTRIBUTE_OF.get(skill)
        base = self.attributes.get(attribute, 0) if attribute else self.code(parent(skill)).score
        return codes.of_score(base + self.skills.get(skill, 0))

    def best_for(self, skill: str, subjects: Iterable[str]) -> str:
        """The highest specialization in any of these subjects, or else the skill itself."""
        best, most = skill, 0
        for subject in subjects:
            if (pips := self.skills.get(name := specialization(skill, subject), 0)) > most:
                best, most = name, pips
        return best

    @property
    def strength_damage(self) -> int:
        """In dice."""
        return (self.code("lifting").dice + 1) // 2

    def damage(self, weapon: Weapon) -> Code:
        return weapon.code.shifted(self.strength_damage) if weapon.damage[0] == "+" else weapon.code

    @property
    def worn(self) -> Code:
        return GEAR.armour[self.armour].code if self.armour else codes.NOTHING

    @property
    def passive_defence(self) -> int:
        return passive_defence(self.code("dodge"))

    def quality(self, kind: str) -> str | None:
        return next((name for name in self.qualities if QUALITIES[name].kind == kind), None)

    def take(self, name: str) -> None:
        """Armour and shields replace the old ones. The newest weapon is the one in hand."""
        if name in GEAR.weapons:
            self.weapons = [name, *(other for other in self.weapons if other != name)]
        elif name in GEAR.armour:
            self.armour = name
        elif name in GEAR.shields:
            self.shield = name
        else:
            self.kit += [name] * GEAR.kit[name].uses
