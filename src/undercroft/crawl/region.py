"""A campaign's region as it is saved. The package `region` makes one, and moves it on.

A site is a few words and numbers until it is played, so that a large region stays cheap to save.
Defaults are left out of the file, so none of them may change.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from undercroft.adventure.story import Rank
from undercroft.adventure.vocabulary import Attitude, Difficulty, Folk
from undercroft.crawl.state import Bequest

SiteState = Literal["unknown", "open", "worse", "done"]
DeedKind = Literal[
    "best", "mixed", "poor", "left", "lost", "fell", "retired", "slew", "spared", "rescued",
    "betrayed", "befriended", "solved", "mistaken", "token", "trophy", "built",
]  # fmt: skip
Reason = Literal["spared", "beaten", "betrayed", "befriended"]
EntryKind = Literal["line", "heading", "ending", "news", "note"]
Miles = Annotated[int, Meta(ge=-500, le=500)]
Day = Annotated[int, Meta(ge=0, le=10_000_000)]


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """None is ever part of a cycle, and a long campaign has thousands."""


class Unfinished(Record, frozen=True):
    """A site as a party left it."""

    world: bytes
    """Packed."""
    minutes: Annotated[int, Meta(ge=0, le=100_000)]
    """On the story's clock."""
    mark: int
    """Of the dungeon that it is true of."""
    company: int = 0


class Place(Record, frozen=True):
    """A site: somewhere on the map that holds one adventure."""

    id: str
    name: str
    story: str
    theme: str
    endings: tuple[str, ...]
    x: Miles
    y: Miles
    """East and south of the town."""
    keeps: Day = 12
    """The days for which it can be left before it gets worse."""
    wild: bool = False
    river: bool = False
    last: bool = False
    """The thread ends here."""
    known: Day = 0
    """The day on which the party heard of it. 0 until then."""
    patron: str = ""
    """The id of the townsperson who asks for it to be seen to."""
    worse: Annotated[int, Meta(ge=0, le=2)] = 0
    road: Literal["", "mended", "broken", "beset"] = ""
    rank: Rank | None = None
    """Of its ending, once it is done."""
    ending: str = ""
    outcome: str = ""
    """That ending's words."""
    token: bool = False
    """The party got what the opponent wanted from here."""
    shelved: str = ""
    """The key of its adventure in the library, where it can be edited."""
    origin: str = ""
    """That adventure's seed."""
    kept: bytes = b""
    """Its adventure, packed, if it was placed by a person or has been left half done."""
    unfinished: Unfinished | None = None
    bequests: tuple[Bequest, ...] = ()
    """What the dead left here."""

    @property
    def state(self) -> SiteState:
        if self.rank:
            return "done"
        return "unknown" if not self.known else "worse" if self.worse else "open"


class Resident(Record, frozen=True):
    id: str
    name: str
    part: str
    """Their entry in the region's content."""
    regard: Annotated[int, Meta(ge=-3, le=3)] = 0
    alive: bool = True
    content: bool = False
    """They have been brought what they wanted."""
    came_from: str = ""
    """The name of the site from which they were rescued."""
    fate: str = ""
    """How they died."""

    @property
    def attitude(self) -> Attitude:
        return "friendly" if self.regard > 0 else "hostile" if self.regard < 0 else "neutral"


class Deed(Record, frozen=True):
    kind: DeedKind
    place: str
    day: Day
    who: str = ""
    """The person, faction or thing that it concerns."""
    detail: str = ""
    company: int = 0
    """How many parties had been wiped out before this one."""


class Comeback(Record, frozen=True):
    """Somebody from an earlier site, who will be met again."""

    why: Reason
    name: str
    place: str
    folk: Folk
    singular: str
    plural: str


class Echo(Record, frozen=True):
    """What one ending leaves in a room of a later site."""

    change: str
    """Its entry in the region's content."""
    place: str


class Entry(Record, frozen=True):
    """A line of the chronicle."""

    day: Day
    text: str
    kind: EntryKind = "line"
    """`news` is told in town at the next setting out. A `note` is for the referee alone."""


class Region(Record, frozen=True):
    seed: str
    name: str
    town: str
    lord: str
    thread: str
    foes: tuple[str, ...]
    """The opponent and whoever would succeed them, for as long as each lives."""
    sites: tuple[Place, ...]
    people: tuple[Resident, ...]
    setting: str = ""
    difficulty: Difficulty = "fair"
    day: Day = 1
    prosperity: Annotated[int, Meta(ge=-3, le=3)] = 0
    owned: tuple[str, ...] = ()
    """The party's conveyances, and the improvements to its base."""
    company: int = 0
    deeds: tuple[Deed, ...] = ()
    """The latest, for people to talk of."""
    graves: tuple[Deed, ...] = ()
    dead: tuple[str, ...] = ()
    """Everybody who is known to have died, by name."""
    comebacks: tuple[Comeback, ...] = ()
    strangers: tuple[str, ...] = ()
    """The ids of the latest groups to be met on the road, so that others are met first."""
    echoes: tuple[Echo, ...] = ()
    fetched: tuple[Bequest, ...] = ()
    """Legacies that the party has gone back for, and will take on its next outing."""
    beyond: str = ""
    """The site into which the party has just come, by a way from another."""
    epilogue: str = ""
    chronicle: tuple[Entry, ...] = ()
    """Its latest lines, which always take in the last adventure."""
    annals: bytes = b""
    """All its earlier lines, packed."""
    packs: bytes = b""
    """A copy of the users' packs that its sites are made with, packed."""
    changes: tuple[str, ...] = ()
    """The latest that endings have made, so that others are told first."""
    allies: tuple[str, ...] = ()
    inheritance: Annotated[int, Meta(ge=0)] = 0
    """Coins that wait in the strongroom for a new party."""

    def site(self, site_id: str) -> Place | None:
        return next((site for site in self.sites if site.id == site_id), None)

    @property
    def jobs(self) -> list[Place]:
        """Any that the party stands in comes first, and the last site last."""
        waiting = (site for site in self.sites if site.known and not site.rank)
        return sorted(waiting, key=lambda site: (site.id != self.beyond, site.last))

    @property
    def last_chapter(self) -> tuple[Entry, ...]:
        """The chronicle from the last adventure's heading on, or all of it if there is none."""
        starts = [n for n, entry in enumerate(self.chronicle) if entry.kind == "heading"]
        return self.chronicle[max(starts, default=0) :]

    @property
    def living(self) -> list[Resident]:
        return [person for person in self.people if person.alive]

    def with_site(self, site: Place) -> "Region":
        return replace(self, sites=tuple(site if s.id == site.id else s for s in self.sites))

    def with_person(self, person: Resident) -> "Region":
        return replace(self, people=tuple(person if p.id == person.id else p for p in self.people))

    def noting(self, text: str, kind: EntryKind = "line") -> "Region":
        return replace(self, chronicle=(*self.chronicle, Entry(self.day, text, kind)))
