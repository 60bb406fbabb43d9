"""What these rules tell. `data/wording.toml` has the words."""

from typing import Literal

from undercroft.crawl.toolkit import AttackRoll, Event, SimpleEvent

Deed = Literal[
    "no-better", "wakes", "treats", "drinks", "capped", "glows", "sees-nothing", "proof", "drifts",
    "nothing-to-lose", "too-slow", "dodges-trap", "caught", "inherits", "latent", "declined",
    "solved", "inn", "healer", "smith",
]  # fmt: skip
FightDeed = Literal[
    "climax", "edge", "slain", "destroyed", "collapses", "knocked-out", "foe-wounded", "joins",
    "leaves", "dazed", "balked", "off-balance", "prone", "held", "rises", "loses-turn",
    "breaks-free", "still-held", "regains", "closes", "advances", "dodges", "parries", "falters",
    "breathes", "fizzles", "countered", "counters", "unlucky", "ward", "armour", "weapon",
    "agility", "fades", "reloads", "aims", "stalemate", "steady", "yields", "breaks",
]  # fmt: skip
Suffering = Literal[
    "fumbles", "jinxed", "unconscious", "envenomed", "venom", "slips-away", "diminished",
    "notched", "dented", "smudged", "loses",
]  # fmt: skip
Gain = Literal["points", "fate", "power", "studies", "raised", "hardier", "carries", "buys"]
Note = Literal["wanderers", "no-wanderers"]


class Did(SimpleEvent[Deed]):
    """Whatever has no tone of its own."""


class Fought(SimpleEvent[FightDeed]):
    tone = "fight"


class Suffered(SimpleEvent[Suffering]):
    tone = "harm"


class Won(SimpleEvent[Gain]):
    tone = "gain"


class Noted(SimpleEvent[Note]):
    """What came of a secret roll. It is told to the referee alone."""

    tone = "aside"


class Tested(Event):
    name: str
    skill: str
    code: str
    total: int
    difficulty: int
    how: Literal["passed", "failed", "unable", "helps", "hinders"]


class Spent(Event):
    tone = "aside"
    name: str
    how: Literal["point", "fate", "wager", "round"]
    added: int = 0


class Initiative(Event):
    tone = "fight"
    names: tuple[str, ...]


class RoundBegan(Event):
    tone = "aside"
    round: int


class Struck(AttackRoll):
    name: str
    target: str
    weapon: str
    total: int
    difficulty: int
    how: Literal["missed", "stopped", "bare", "resisted", "touched"]
    damage: int = 0
    resistance: int = 0
    net: int = 0


class Harmed(Event):
    tone = "harm"
    name: str
    damage: int
    resistance: int
    net: int
    how: Literal["stopped", "bare", "resisted"]


class Wounded(Event):
    tone = "harm"
    name: str
    body: int
    most: int
    how: Literal["stunned", "wounded", "severely wounded", "incapacitated", "mortally wounded"]


class Healed(Event):
    tone = "gain"
    name: str
    amount: int
    body: int
    most: int


class Cast(Event):
    name: str
    spell: str
    total: int
    difficulty: int
    how: Literal["works", "fails", "barred"]


class Smashed(Event):
    name: str
    thing: str
    points: int
    how: Literal["wrecked", "weakened", "unmarked"]
