"""The rule set's part in exploring: its pace, and what spells, talents and gear add."""

from collections.abc import Callable
from typing import Generic, Literal

from msgspec import Struct

from undercroft.adventure.contents import Group
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import F, H, R
from undercroft.engine.choices import Move, Words

Aim = Literal["break", "move", "burn", "cross", "open", "jam", "understand", "distract", "frighten"]


class Means(Struct, Generic[H]):
    """A spell, talent or item that can be turned to a purpose nobody foresaw."""

    id: str
    name: Words
    hero: H
    aims: tuple[Aim, ...]
    """What it is good for."""
    spend: Callable[[], object] | None = None
    """Pays its cost."""


class Exploring(Generic[H, F, R]):
    turn_minutes = 10
    """What a search, a listen or a try at a lock takes."""
    torch_minutes = 60

    def moves(self, delve: Delve[H, F, R], facing: Group | None) -> list[Move]:
        """The rule set's own moves outside a fight. `facing` is the group that bars the way.

        A move against one of `problems.here` ends with `problems.solve`. Give it the tag `solves`
        and the problem's `target` and `subject`, so that bots find it.
        """
        return []

    def solutions(self, delve: Delve[H, F, R]) -> list[Move]:
        """At least those of `moves` that have the tag `solves`. Bots ask for these often."""
        return self.moves(delve, None)

    def means(self, delve: Delve[H, F, R]) -> list[Means[H]]:
        """For "Try something else", besides bare skill and the party's traits."""
        return []

    def walking_minutes(self, delve: Delve[H, F, R], feet: int) -> int:
        return 1 + feet // 60

    def entered(self, delve: Delve[H, F, R], first: bool) -> None:
        """The party has come into an area and had it described."""

    def size_up(self, delve: Delve[H, F, R], group: Group) -> None:
        """Tell what can be told for nothing of a group that bars the way. It is called often."""

    def new_floor(self, delve: Delve[H, F, R]) -> None:
        """The party has reached a floor for the first time, other than the one it began on."""

    def judged(self, delve: Delve[H, F, R], group: str) -> str:
        """How strong the party takes the group of this name to be, in a word, if it has a view."""
        return ""

    def noticed(self, delve: Delve[H, F, R], group: Group) -> bool:
        """Whether a waking group that did not know of the party notices it come in."""
        return group.alert or (delve.state.torch_lit and not delve.area.lit)

    def attacks(self, delve: Delve[H, F, R], group: Group) -> bool:
        """Whether a hostile group that has just seen the party falls on it, or bars its way."""
        return group.attacks

    def can_carry_light(self, delve: Delve[H, F, R]) -> bool:
        return True

    def mapping(self, delve: Delve[H, F, R]) -> bool:
        """Whether the area that is being entered goes on the map."""
        return True

    def toll(self, delve: Delve[H, F, R], group: Group) -> int:
        """What this party would have to pay."""
        return group.toll
