"""The choices that make an adventure, before any rule set has given them numbers."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Band, Folk, Location, Purpose, Skill, Threat
from undercroft.content.stories import ClueEntry
from undercroft.content.themes import FactionEntry
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.generator.options import Options

FindKind = Literal["key", "clue", "lore", "wanted", "item"]


class Side(Struct):
    """One of the factions, as it is in this adventure."""

    id: str
    entry: FactionEntry
    chief: str
    rival: int
    court: str = ""
    """The chief's room. An adventure with few encounters has none."""

    @property
    def faction(self) -> str:
        return self.entry.id


class Troop(Struct):
    """Who plays one of a scene's groups."""

    folk: Folk
    threat: Threat
    side: int | None = None
    kind: str = ""
    """A monster that the user has named, in place of the rule set's choice."""


class Placing(Struct):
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
    """The clue that its `clue` gives."""
    echo: str = ""
    talk: Skill | None = None
    """The dice asked for a fight with talk in it, which this skill can settle."""
    names: dict[str, str] = {}
    """Of each group's first member and of the person, where the scene leaves them open."""


class Room(Struct):
    name: str = ""
    side: int = 0
    """Whose territory it is in."""
    placings: list[Placing] = []
    share: float = 0
    """Of the floor's treasure. Most rooms have none."""
    round: list[str] = []
    """That its group patrols, if the story leaves that open."""
    salt: str = ""
    """Changes its dice when it is rerolled."""
    kept: Area | None = None
    """What it is, if it was made before and stays as it is."""
    hoard: Hoard | None = None
    """The treasure that it had before it was rerolled."""
    group_id: str = ""
    """That its first group must bear, since other rooms know the old one by it."""


class Find(Struct):
    """Something that is hidden in a room's stash."""

    kind: FindKind
    area: str
    name: str
    """Its id, or for a wanted thing its name in the scene that wants it."""
    owner: str = ""
    """The area that wants it."""
    entry: ClueEntry | None = None
    """Of a clue that the adventure does not have yet."""


class Storey(Struct):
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
    truth: str = ""
    """The one that was drawn, if the story has any."""
    story_rooms: dict[str, str] = {}
    """The area of each of the story's own scenes, by what the story calls it."""
    heroes: frozenset[str] = frozenset()
    """The names of a group's own characters, which nobody else is given."""
    told: str = ""
    """An imported map's own story."""
    rooms: dict[str, Room] = {}
    """By area. A passage is here only if it holds something."""
    storeys: dict[int, Storey] = {}
    finds: list[Find] = []
    wayside: list[Placing] = []
    warnings: list[str] = []

    def people(self) -> Iterator[str]:
        """The names of all whom it has named."""
        yield from self.cast.values()
        yield from (side.chief for side in self.sides)
        roaming = (placing for storey in self.storeys.values() for placing in storey.wanderers)
        for placing in (*(placing for _, placing in self.placings()), *roaming, *self.wayside):
            yield from placing.names.values()

    def keys_in(self, area: str) -> tuple[str, ...]:
        return tuple(find.name for find in self.finds if (find.kind, find.area) == ("key", area))

    def placings(self) -> Iterator[tuple[str, Placing]]:
        for area, room in self.rooms.items():
            for placing in room.placings:
                yield area, placing


ABSENT = "absent"
"""Stands for any room of the story that there was no space for, and for all that was in it."""


def story_item(name: str) -> str:
    return f"story-{name}"


def evidence_id(name: str) -> str:
    return f"evidence-{name}"
