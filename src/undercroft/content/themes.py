"""What a pack holds besides scenes. docs/content.md describes every field."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.vocabulary import Folk, Location, Purpose
from undercroft.content.entries import Entry, Name, OneOrMore, Prose, Some
from undercroft.content.scenes import Folks, Scene, Size, Terrain

Cast = dict[Name, OneOrMore[Prose]]
Zone = Literal["entrance", "outer", "inner", "later"]


class Theme(Entry):
    name: Prose
    blurb: Prose
    purposes: OneOrMore[Purpose]
    folk: Annotated[Folks, Field(min_length=1)]
    where: Annotated[dict[Location, OneOrMore[Prose]], Field(min_length=1)]
    scale: dict[Literal["small", "middling", "great"], Prose] = Field(default_factory=dict)
    later: dict[Purpose, Prose] = Field(default_factory=dict)
    cast: Cast = Field(default_factory=dict)
    floors: Some[Prose] = ()
    passages: Some[Prose] = ()
    doors: Some[Prose] = ()
    seals: Some[Prose] = ()
    keys: Some[Prose] = ()
    goods: Some[Prose] = ()


class ClueEntry(Entry):
    thing: Prose
    text: Prose


class StoryEntry(Entry):
    id: Name
    purpose: Purpose | None = None
    titles: OneOrMore[Prose]
    cast: Cast = Field(default_factory=dict)
    origin: Prose
    madness: Prose = ""
    since: Prose
    secret: Prose
    hooks: OneOrMore[Prose]
    task: Prose
    ending: Prose
    escape: bool = False
    rumours: Some[Prose] = ()
    lies: Some[Prose] = ()
    clues: Annotated[tuple[ClueEntry, ...], Field(min_length=3)]
    chapters: tuple[ClueEntry, ...] = ()


class FactionEntry(Entry):
    id: Name
    name: Prose
    folk: Folk
    chief: OneOrMore[Prose]
    want: Prose
    quarrel: Prose
    signs: OneOrMore[Prose]
    bargains: bool = False
    stories: Some[Name] = ()


class RoomKind(Entry):
    id: Name
    name: Prose
    zone: Zone = "outer"
    sense: Prose = ""
    size: Size | None = None
    terrain: Terrain | None = None
    serves: Purpose | Location | None = None


class Mystery(Entry):
    """A floor with a riddle of its own. The scene of the same id lays it to rest."""

    id: Name
    name: Prose
    folk: Folks
    arrival: Prose
    truth: Prose
    signs: OneOrMore[Prose]
    clues: Annotated[tuple[ClueEntry, ...], Field(min_length=2)]


class Names(Entry):
    she: OneOrMore[Prose]
    he: OneOrMore[Prose]


class Page(Entry):
    """One TOML file."""

    theme: Theme | None = None
    story: tuple[StoryEntry, ...] = ()
    faction: tuple[FactionEntry, ...] = ()
    room: tuple[RoomKind, ...] = ()
    scene: tuple[Scene, ...] = ()
    mystery: tuple[Mystery, ...] = ()
    names: dict[Folk | Literal["people"], Names] = Field(default_factory=dict)
    words: dict[Name, OneOrMore[Prose]] = Field(default_factory=dict)
    """Stock phrases that the generator falls back on."""
