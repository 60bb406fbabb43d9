"""Fights. The crawl starts one; the rule set runs it, and calls `fighting.end`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal

from msgspec import Struct

from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.characters import Limits
from undercroft.crawl.protocol.stunts import Stunts
from undercroft.crawl.state import F, H, R, Surprised
from undercroft.engine.choices import Move


class Opening(Struct):
    surprised: Surprised
    feet: int
    """Between the sides: the length of the area."""
    lit: bool
    """The whole area is lit, and not just by the party's torch."""
    dark: bool
    """The party has no light at all."""
    edge: bool
    """The party knows something that helps against this group."""


class Foe(Struct):
    """A foe as players see it."""

    id: str
    name: str
    kind: str
    """Its name in the bestiary."""
    rank: Literal["front", "back"] = "front"
    health: Literal["unhurt", "hurt", "badly hurt", "down", "fled"] = "unhurt"
    conditions: tuple[str, ...] = ()
    ally: bool = False
    """Summoned to the party's side."""
    count: int = 1
    """If foes of one kind are fought as one."""
    intent: str = ""
    """What it is about to do, in words: "going for Edda"."""


class Battle(Struct):
    """A fight as players see it."""

    round: int
    foes: list[Foe]
    turn: str | None = None
    """The character whose turn it is."""
    note: str = ""


class Combat(ABC, Generic[H, F, R]):
    """Attack events subclass `events.AttackRoll`, so that playtests count them."""

    stunts: Stunts[H, F, R] | None = None
    """Without this, nothing is improvised in a fight."""

    @abstractmethod
    def begin(self, delve: Delve[H, F, R], group: Group, opening: Opening) -> None:
        """Set `delve.state.fight`."""

    @abstractmethod
    def moves(self, delve: Delve[H, F, R], fight: F) -> list[Move]:
        """Never empty unless a move is forced. Running away has the id and verb `flee`."""

    def forced(self, delve: Delve[H, F, R], fight: F) -> Move | None:
        """The one action that is due and needs no player: a foe's, or a lost turn."""
        return None

    @abstractmethod
    def battle(self, delve: Delve[H, F, R], fight: F) -> Battle: ...

    def in_order(self, heroes: Sequence[H], fight: F) -> bool:
        """Whether each turn belongs to somebody. Asked of a fight that a stranger saved."""
        return True

    def alarm(self, delve: Delve[H, F, R], fight: F) -> int | None:
        """How badly things stand. "Fight on" stops when it rises; None does not offer it."""
        return None

    @abstractmethod
    def numbers(self, fight: F) -> dict[str, dict[str, int]]:
        """By foe id, the numbers that a human referee may change, named as a character's are."""

    def limits(self, name: str) -> Limits:
        return Limits()

    @abstractmethod
    def set_number(
        self, delve: Delve[H, F, R], fight: F, foe: str, name: str, value: int
    ) -> None: ...

    @abstractmethod
    def add_foe(self, delve: Delve[H, F, R], fight: F, kind: Creatures) -> None:
        """One more foe joins the fight. `kind.count` is 1."""

    @abstractmethod
    def remove_foe(self, delve: Delve[H, F, R], fight: F, foe: str) -> None:
        """Ends the fight if it was the last."""
