"""Turning a neutral test into the game's own roll, talent or price."""

from abc import ABC, abstractmethod
from typing import Generic, Literal

from msgspec import Struct

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Band, Skill, Tag
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import F, H, R
from undercroft.engine.choices import Move, Words

TrialPurpose = Literal[
    "approach",
    "improvise",
    "force",
    "pick",
    "listen",
    "search",  # of a whole area. It is made whether or not anything is there
    "sneak",
    "steal",
    "parley",
    "referee",  # a human referee called for it
]


class Trial(Struct):
    skill: Skill
    band: Band
    purpose: TrialPurpose = "approach"
    tags: tuple[Tag, ...] = ()
    edge: bool = False
    """The party knows something that helps: +5 in the terms of the D6 chapter."""
    group: Group | None = None
    """Who is being sneaked past, robbed or talked to. Only `attempt` may read its secrets."""


class Prospect(Struct, Generic[H]):
    hero: H
    chance: float | None = None
    note: Words = ""
    costs: tuple[str, ...] = ()
    """Those who are sure to pay for the try, however it goes."""

    def onto(self, move: Move) -> Move:
        """The move that makes this test, with who would try it and how it looks."""
        move.actor, move.chance = self.hero.id, self.chance
        move.note, move.costs = self.note, self.costs
        return move


class Trials(ABC, Generic[H, F, R]):
    @abstractmethod
    def prospect(self, delve: Delve[H, F, R], trial: Trial) -> Prospect[H] | None:
        """Who would try, and how it looks. Players see it, so it may rest on no secret.

        None means that nobody here can, and is not allowed for the purpose `approach`.
        """

    @abstractmethod
    def attempt(self, delve: Delve[H, F, R], trial: Trial, hero: H) -> bool:
        """Make the test and tell how it went. The crawl tells what comes of it."""
