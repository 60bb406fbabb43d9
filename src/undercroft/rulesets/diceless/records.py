"""What these rules keep track of besides characters and fights."""

from typing import Literal

from undercroft.crawl.toolkit import Records


class DicelessRecords(Records):
    floors: int = 0
    """Reached since the first."""
    trips: int = 0
    """To town and back, on this floor."""
    legs: int = 0
    """Of the road to town, either way."""
    running: bool = False
    winded: int = 0
    """Minutes run since the last stop for breath."""
    unmapped: bool = False
    """The party has put its map away."""
    unwatched: bool = False
    """Intruders have come upon a camp where nobody kept watch."""
    pacts: dict[str, Literal["kept", "broken"]] = {}
    """By faction."""
    understood: list[str] = []
    """Groups whose feelings have been read."""
    hunters: list[str] = []
    """Groups that are on the party's trail."""
    fled: list[str] = []
    """Groups that it has run from since it was last in town."""
    unvisited: int = 0
    """New places entered since prowlers last came."""

    @property
    def oathbroken(self) -> bool:
        return "broken" in self.pacts.values()
