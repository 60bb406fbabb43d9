"""The choices that make an adventure, before any rule set has given them numbers.

A design is kept in the adventure's `recipe`, so a new field needs a default.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from undercroft.adventure.vocabulary import Band, Folk, Location, Purpose, Threat
from undercroft.generator.options import Options


class Side(Struct):
    """One of the factions, as it is in this adventure."""

    faction: str
    chief: str
    rival: int
    court: str = ""
    """The chief's room. An adventure with few encounters has none."""


class Troop(Struct, omit_defaults=True):
    """Who plays one of a scene's groups."""

    folk: Folk
    threat: Threat
    side: int | None = None
    kind: str = ""
    """A monster that the user has named, in place of the rule set's choice."""
    count: int = 0
    """0 for as many as suit the party."""


class Placing(Struct, omit_defaults=True):
    """One scene in one place."""

    scene: str
    side: int = 0
    """Whom `{faction}` means."""
    troops: dict[str, Troop] = {}
    bands: list[Band] = []
    """For its obstacles and traps, in order."""
    tips: dict[str, str] = {}
    """The area that each kind of `tip` tells of."""
    clue: str = ""
    """The number of the clue that its `clue` gives."""
    echo: str = ""
    names: dict[str, str] = {}
    """Of each group's first member and of the person, where the scene leaves them open."""


class Room(Struct, omit_defaults=True):
    name: str = ""
    side: int = 0
    """Whose territory it is in."""
    placings: list[Placing] = []
    share: float = 0
    """Of the floor's treasure."""
    salt: str = ""
    """Changes its dice when it is rerolled."""


class Find(Struct, omit_defaults=True):
    """Something that is hidden in a room's stash."""

    kind: Literal["key", "clue", "chapter", "mystery", "wanted"]
    area: str
    name: str
    """The key's id, the clue's number, or the item's name in the scene that wants it."""
    owner: str = ""
    """The area that wants it."""


class Storey(Struct, omit_defaults=True):
    groups: int = 0
    wanderers: list[Placing] = []
    mystery: str = ""


class Design(Struct, kw_only=True):
    options: Options
    theme: str
    story: str
    title: str
    purposes: list[Purpose]
    locations: list[Location]
    cast: dict[str, str]
    sides: list[Side]
    told: str = ""
    """An imported map's own story."""
    mustering: int = 0
    """Changes the dice for every creature, when the first lot would not do."""
    rooms: dict[str, Room] = {}
    """By area. A passage is here only if it holds something."""
    storeys: dict[int, Storey] = {}
    finds: list[Find] = []
    wayside: list[Placing] = []
    warnings: list[str] = []
    packs: dict[str, list[tuple[str, str]]] = {}
    """The name and the text of each file of the user's packs."""

    def keys_in(self, area: str) -> tuple[str, ...]:
        return tuple(find.name for find in self.finds if (find.kind, find.area) == ("key", area))

    def placings(self) -> Iterator[tuple[str, Placing]]:
        for area, room in self.rooms.items():
            for placing in room.placings:
                yield area, placing
