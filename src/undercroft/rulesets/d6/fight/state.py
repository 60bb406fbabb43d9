"""A fight in progress."""

from msgspec import field

from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import FightInTurns, NamedFoe
from undercroft.rulesets.d6.adventurer import (
    Adventurer,
    Level,
    Stance,
    passive_defence,
    wound_level,
)
from undercroft.rulesets.d6.bestiary import Stats
from undercroft.rulesets.d6.records import D6Records


class Enemy(NamedFoe):
    kind: str
    stats: Stats
    body: int
    points: int
    fate: int
    standing: bool = True
    unlucky: bool = False
    stance: Stance = field(default_factory=Stance)

    @property
    def wounds(self) -> Level:
        return wound_level(self.body, self.stats.body)

    @property
    def scale(self) -> int:
        return self.stats.scale

    @property
    def passive_defence(self) -> int:
        return passive_defence(self.stats.dodge)


class D6Fight(FightInTurns, kw_only=True):
    foes: list[Enemy] = []
    plurals: dict[str, str] = {}
    gap: int = 0
    """Metres between the front ranks."""
    advanced: dict[str, int] = {}
    """The last round in which "party" and "foes" each closed the gap, since a side moves as one."""
    surprised: str = ""
    dark: bool = False
    edge: bool = False
    climax: bool = False
    countered: int = 0
    """What the enemy's spells must beat."""
    shaken: bool = False
    """The enemy's nerve has been tested."""
    performed: int = 0
    """The last round in which a foe sang or spun."""

    def standing(self) -> list[Enemy]:
        return [foe for foe in self.foes if foe.standing]


Fighter = Adventurer | Enemy
Delve = toolkit.Delve[Adventurer, D6Fight, D6Records]
View = toolkit.View[Adventurer]
