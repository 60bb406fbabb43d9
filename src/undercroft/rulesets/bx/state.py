"""A fight in progress, what else these rules keep track of, and the events that they tell."""

from typing import Literal

from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Condition, Event, HasConditions, NamedFoe, SimpleEvent

from .adventurer import Adventurer, Figures
from .bestiary import Stats

FOES = "foes"  # in the order of a round: the turn of all the monsters


class Enemy(NamedFoe, HasConditions[str]):
    kind: str
    stats: Stats
    hp: int
    most_hp: int
    conditions: list[Condition[str]] = []
    out: Literal["", "down", "fled"] = ""
    ally: Literal["", "charmed", "conjured"] = ""
    holding: str = ""
    plan: str = ""  # the special that it will use on its turn
    used: dict[str, int] = {}
    burnt: bool = False

    @property
    def living(self) -> bool:
        return not self.out

    @property
    def figures(self) -> Figures:
        stats = self.stats
        return stats.under(*[c.name for c in self.conditions]) if self.conditions else stats.figures


class BxFight(toolkit.FightInTurns, kw_only=True):
    """A condition that lasts for rounds has the last of them as its `amount`, below zero."""

    foes: list[Enemy] = []
    front: list[str] = []  # the characters in the front rank
    surprised: str = ""
    closed: bool = False  # the sides have come to blows
    tested: int = 0  # how many morale checks the enemy has passed
    struck: list[str] = []  # those who have been hit in this round, and so cannot cast
    rebuffed: list[str] = []  # clerics who have failed to turn these undead
    thrown: list[tuple[str, str]] = []  # who has thrown what
    mauled: dict[str, int] = {}  # the hit points that each has lost to shapechangers

    def standing(self) -> list[Enemy]:
        return [foe for foe in self.foes if not (foe.out or foe.ally)]


class BxRecords(toolkit.Records):
    xp: int = 0  # earned, and not yet shared out
    haul: int = 0  # the coins that have been found since the party was last in town
    rested: int = 0  # the minute of the party's last rest
    checked: int = 0  # and of the last check for wanderers
    curses: list[tuple[str, str]] = []  # who carries which cursed thing unawares


Fighter = Adventurer | Enemy
Delve = toolkit.Delve[Adventurer, BxFight, BxRecords]
View = toolkit.View[Adventurer]

Deed = Literal[
    "casts", "uses", "spent", "solved", "glows", "senses", "senses-nothing", "scries", "locates",
    "feeds", "reads", "drawn-off", "break", "prepares", "inn", "temple", "smith", "hired",
    "refused", "quits", "share", "inherits", "hands", "unharmed", "nothing-to-lose", "rolled",
    "fletcher", "last-shot", "forages",
]  # fmt: skip
FightDeed = Literal[
    "party-first", "foes-first", "ambushed", "slain", "destroyed", "joins", "leaves", "runs",
    "regains", "power", "steady", "breaks", "yields", "stalemate", "turns", "unturned", "charmed",
    "summoned", "image", "kept-off", "steps-back", "waits", "retreats", "chased", "distracted",
    "at-mercy", "latches", "divides", "buds",
]  # fmt: skip
Landing = Literal["missed", "hit", "wounded", "touched", "harmless", "helpless"]
Suffering = Literal[
    "hurt", "foe-hurt", "petrify", "kill", "drained", "rusts", "loses", "cursed", "found-out",
    "changes", "succumbs",
]  # fmt: skip


class Did(SimpleEvent[Deed]):
    tone = "story"


class Fought(SimpleEvent[FightDeed]):
    tone = "fight"


class Suffered(SimpleEvent[Suffering]):
    tone = "harm"


class Won(SimpleEvent[Literal["healed", "xp", "level", "learns", "carries", "buys"]]):
    tone = "gain"


class Noted(SimpleEvent[Literal["reaction", "succeeds", "fails"]]):
    tone = "aside"


class Affected(Event):
    names: tuple[str, ...]
    condition: str
    text: str
    how: Literal["one", "several"]


class Tested(Event):
    name: str
    what: str
    roll: int
    target: int
    how: Literal["passed", "failed", "saved", "unsaved"]


class Struck(toolkit.AttackRoll):
    name: str
    target: str
    weapon: str
    roll: int
    needed: int
    how: Landing
    damage: int = 0
    left: int = 0
