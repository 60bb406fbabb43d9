"""The shape of a key. The terminal, the browser and all print lay out this one structure."""

from dataclasses import dataclass
from typing import Literal

from undercroft.adventure.manuscript import BlockKind
from undercroft.adventure.vocabulary import Direction
from undercroft.render.key.runs import Line, plain

BulletKind = Literal[
    "note", "creatures", "trap", "obstacle", "goal", "feature", "treasure", "event", "exits"
]


@dataclass(frozen=True, slots=True)
class Bullet:
    """One thing to act on. Its text starts with its name, in bold."""

    text: Line
    kind: BulletKind = "note"
    stats: tuple[str, ...] = ()
    """The rule set's stat block."""
    details: tuple[Line, ...] = ()
    """What can be tried, and what comes of it."""
    form: BlockKind | None = None
    """For a person's own words, how they were typed. These then have no name in bold."""
    depth: int = 0
    number: str = ""
    """Of an item in their numbered list."""
    rows: tuple[tuple[Line, ...], ...] = ()
    """Of their table, for those who can lay one out in place of its `text`."""


@dataclass(frozen=True, slots=True)
class Exit:
    link: str | None
    """None for a way off the map."""
    direction: Direction
    leads_to: tuple[str, ...]
    """The nearest areas that have an entry."""
    secret: bool
    seen: str
    """What players make of it: "an oak door"."""
    text: Line


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    kind: Literal["room", "passage", "thoroughfare"]
    """A thoroughfare is a passage that holds nothing, and has just two ends."""
    name: str
    tags: tuple[str, ...]
    """For beside the name: "entrance", "goal", "lit", "30 × 20 ft"."""
    read_aloud: str
    bullets: tuple[Bullet, ...]
    """The last lists the exits."""
    exits: tuple[Exit, ...]
    summary: Line
    """The whole room in a line, for when there is no space for more."""
    gist: Line
    """Shorter still: its creatures, traps and keys by name, and its best trick."""

    def notes(self) -> str:
        """The bullets as plain text."""
        lines = []
        for bullet in self.bullets:
            lines.append(f"{bullet.number or '-'} {plain(bullet.text)}")
            lines += (f"  {line}" for line in bullet.stats)
            lines += (f"  - {plain(line)}" for line in bullet.details)
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Section:
    """A part of what comes before the rooms."""

    title: str
    read_aloud: str = ""
    paragraphs: tuple[Line, ...] = ()
    bullets: tuple[Bullet, ...] = ()
    numbered: bool = False
    """The bullets are a table to roll on."""
    table: tuple[tuple[str, ...], ...] = ()
    """Rows of figures, under a row of headings."""
    pictures: tuple[str, ...] = ()
    """SVGs of our own making, which go into a PDF or a web page as they are."""


@dataclass(frozen=True, slots=True)
class FloorKey:
    number: int
    title: str
    notes: Line
    entries: tuple[Entry, ...]
    """Its rooms, then those passages that hold something."""
    passages: tuple[Entry, ...]
    """Its bare passages. Print leaves them to the map."""
    wanderers: tuple[Bullet, ...]
    prose: tuple[Bullet, ...] = ()
    """What its author wrote before its rooms."""


@dataclass(frozen=True, slots=True)
class Key:
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    floors: tuple[FloorKey, ...]
    appendices: tuple[Section, ...] = ()
