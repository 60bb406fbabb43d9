"""Stories as writers give them. docs/content.md describes every field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from undercroft.adventure.story import Rank, Shape
from undercroft.adventure.vocabulary import Location, Purpose
from undercroft.content import slots
from undercroft.content.entries import Entry, Name, OneOrMore, Prose, Some, Steps, Wants, shortened
from undercroft.content.scenes import ItemEntry, Tone


def _filled(name: str) -> str:
    if not name:
        raise ValueError("a name here is empty. Fill it in")
    return name


CastNames = OneOrMore[Annotated[Prose, AfterValidator(_filled)]]
Cast = dict[Name, CastNames]

SOLVED = "solved"
"""The flag that the right conclusion sets."""
OWN_WORDS: tuple[Literal["passages", "doors", "goods"], ...] = ("passages", "doors", "goods")


class ClueEntry(Entry):
    thing: Prose
    text: Prose


class EvidenceEntry(Entry):
    text: Prose
    also: Some[Name] = ()
    """The other truths that it leaves open."""


class TruthEntry(Entry):
    """One that has no `secret` is never drawn: it is only a conclusion to jump to."""

    claim: Prose
    secret: Prose = ""
    evidence: dict[Name, Annotated[EvidenceEntry, shortened("text")]] = Field(default_factory=dict)
    words: dict[Name, Prose] = Field(default_factory=dict)
    right: Steps = ()
    wrong: Steps = ()


class CastEntry(Entry):
    name: CastNames
    role: Prose
    want: Prose
    manner: Prose
    knows: Prose
    home_room: Name | None = Field(None, alias="in")


class StepEntry(Entry):
    id: Name
    name: Prose
    sign: Prose
    text: Prose
    trace: Prose = ""
    needs: Wants = ()
    then: Steps = ()


class EndingEntry(Entry):
    id: Name
    rank: Rank
    when: Prose
    text: Prose
    needs: Wants = ()


class SealEntry(Entry):
    door: Prose
    key: Name


class StoryEntry(Entry):
    id: Name
    theme: Name | None = None
    """Of ours, if its pack has none."""
    purpose: Purpose | None = None
    location: Location | None = None
    shape: Shape | None = None
    tone: Tone | None = None
    titles: OneOrMore[Prose]
    cast: Cast = Field(default_factory=dict)
    situation: Prose = ""
    origin: Prose
    madness: Prose = ""
    since: Prose = ""
    hooks: OneOrMore[Prose]
    arrival: Prose = ""
    task: Prose
    escape: bool = False
    shut_in: bool = False
    bare: bool = False
    rumours: Some[Prose] = ()
    lies: Some[Prose] = ()
    chapters: tuple[ClueEntry, ...] = ()
    passages: Some[Prose] = ()
    doors: Some[Prose] = ()
    goods: Some[Prose] = ()
    traces: Some[Prose] = ()

    question: Prose = ""
    evidence: dict[Name, Prose] = Field(default_factory=dict)
    truth: dict[Name, TruthEntry] = Field(default_factory=dict)
    who: dict[Name, CastEntry] = Field(default_factory=dict)
    item: dict[Name, Annotated[ItemEntry, shortened("name")]] = Field(default_factory=dict)
    seal: SealEntry | None = None
    clock: tuple[StepEntry, ...] = ()
    endings: tuple[EndingEntry, ...] = ()

    # A story with no truths has one secret, which any two of its clues give away.
    secret: Prose = ""
    clues: tuple[ClueEntry, ...] = ()
    ending: Prose = ""

    @property
    def parts(self) -> Cast:
        """Every part that it casts, with the names for each."""
        return self.cast | {part: member.name for part, member in self.who.items()}

    @property
    def promises_a_fee(self) -> bool:
        return any("fee" in slots.named_in(text) for text in (*self.hooks, self.task))

    @property
    def drawable(self) -> list[str]:
        return [name for name, truth in self.truth.items() if truth.secret]
