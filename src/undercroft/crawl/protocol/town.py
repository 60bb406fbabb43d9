"""The rule set's part in the campaign: town, replacements and endings."""

from collections.abc import Collection
from typing import Generic

from undercroft.adventure.contents import Group, Item
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import F, H, R
from undercroft.engine.choices import Move
from undercroft.engine.streams import Stream


class Town(Generic[H, F, R]):
    """The crawl itself offers rumours, torches, rations, the sale of goods and the way back."""

    lingering: Collection[str] = ()
    """The conditions that go with a survivor into the next adventure, unless they have a term."""

    trip_minutes = 0
    """To town and back, with a night's mending. Players weigh it against the story's clock."""

    def journey(self, delve: Delve[H, F, R]) -> Group | None:
        """Spend the time that the road takes, either way. Who is met on it, of `wayside`?"""
        return None

    def arrive(self, delve: Delve[H, F, R]) -> None:
        """The party has come into town."""

    def depart(self, delve: Delve[H, F, R]) -> None:
        """The party is going back to the dungeon."""

    def moves(self, delve: Delve[H, F, R]) -> list[Move]:
        """Market, healer, inn, guild. Group them by `subject`."""
        return []

    def asking_price(self, delve: Delve[H, F, R], price: int) -> int:
        """What this party is charged for equipment that is listed at `price`."""
        return price

    def price(self, delve: Delve[H, F, R], goods: Item) -> int:
        """What `goods` fetch. It may roll."""
        return goods.value

    def died(self, delve: Delve[H, F, R], hero: H) -> None:
        """Append to `world.legacies` whatever this death leaves."""

    def may_replace(self, delve: Delve[H, F, R], fallen: H) -> bool:
        """Whether a new character may take this one's place now."""
        return delve.state.phase == "town"

    def may_promote(self, delve: Delve[H, F, R], fallen: H) -> bool:
        """Whether a freed captive may, where nobody else could be found."""
        return True

    def newcomer(self, delve: Delve[H, F, R], fallen: H, hireling: H | None) -> H:
        """The character who takes `fallen`'s place: `hireling` promoted, or someone new."""
        characters = delve.rules.characters
        stream = Stream("newcomer", fallen.name, len(delve.state.heroes))
        return characters.ready_made(stream, 1, characters.level([fallen]), delve.house)[0]

    def recruited(self, delve: Delve[H, F, R], hero: H) -> None:
        """A replacement has joined, however they were made."""

    def ending(self, delve: Delve[H, F, R]) -> None:
        """The adventure is over, as `state.over` says: rewards, retirement, legacies."""

    def between_adventures(self, hero: H) -> None:
        """Make a survivor ready for the next adventure. Only `lingering` conditions are left."""
