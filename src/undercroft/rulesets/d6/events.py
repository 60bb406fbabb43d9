"""What these rules tell. `data/wording.toml` has the words."""

from typing import Literal

from undercroft.crawl.toolkit import AttackRoll, Event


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
    how: str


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
