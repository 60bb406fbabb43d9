"""What a pack holds besides scenes. docs/content.md describes every field."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.looks import WrittenLook
from undercroft.adventure.vocabulary import Folk, Form, Location, Purpose, Trait
from undercroft.content.entries import Entry, Name, OneOrMore, Prose, Some
from undercroft.content.scenes import Folks, Props, Scene, Size, Terrain
from undercroft.content.stories import Cast, ClueEntry, StoryEntry

Zone = Literal["entrance", "outer", "inner", "later"]


class Theme(Entry):
    name: Prose
    blurb: Prose
    style: WrittenLook | None = None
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
    tools: Some[Prose] = ()
    chambers: Some[Prose] = ()
    outdoors: bool = False
    passage: Prose = ""
    arches: Some[Prose] = ()
    secret_doors: Some[Prose] = Field((), alias="secret-doors")


class FactionEntry(Entry):
    id: Name
    name: Prose
    folk: Folk
    chief: Some[Prose] = ()
    leader: Name | None = None
    want: Prose
    quarrel: Prose = ""
    signs: OneOrMore[Prose]
    members: tuple[Prose, Prose] | None = None
    bargains: bool = False
    stories: Some[Name] = ()


class RoomKind(Entry):
    id: Name
    name: Prose
    zone: Zone = "outer"
    sense: Prose = ""
    form: Form | None = None
    props: Props | None = None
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


class Treasure(Entry):
    """A thing to be found among a floor's treasure."""

    id: Name
    name: Annotated[Prose, Field(min_length=1, max_length=100)]
    text: Prose = ""
    worth: Annotated[int, Field(ge=0, le=100)] = 0
    pounds: Annotated[int, Field(ge=0, le=100_000)] = 0
    trait: Trait | None = None
    acts_as: dict[Name, Prose] = Field(default_factory=dict)
    """Some gear of each rule set."""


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
    """Tables for scenes to roll on, and the generator's stock phrases, as in `shared/words.toml`.
    `bad-signs` and `dire-signs` warn of strong groups."""
    item: tuple[Treasure, ...] = ()
    monster: tuple[dict[str, object], ...] = ()
    house_rules: dict[Name, dict[str, bool | int | str]] = Field(
        default_factory=dict, alias="house-rules"
    )
