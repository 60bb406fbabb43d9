"""Facts that a move tells, and who may hear them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from msgspec import Struct

Tone = Literal["story", "place", "read-aloud", "fight", "harm", "gain", "clue", "aside", "ending"]
WhyTakenBack = Literal["cancelled", "rules-changed"]

Audience = tuple[str, ...] | None
"""The characters whose players may know. The referee always may."""
EVERYONE: Audience = None
REFEREE: Audience = ()


class Event(Struct, gc=False):
    """A typed fact. It holds names and numbers; the phrasebook words it when someone reads it."""

    tone: ClassVar[Tone] = "story"


class Rolled(Event):
    """The table tells this itself. The journal shows the dice beside the next event."""

    sides: int
    faces: tuple[int, ...]


class TakenBack(Event):
    """An unfinished move was undone."""

    tone = "aside"
    why: WhyTakenBack


Told = tuple[Event, Audience]


@dataclass(frozen=True, slots=True)
class Seat:
    """Whose eyes a view is for. The default is one player who has every character."""

    characters: tuple[str, ...] | None = None
    """None for all of them; empty for someone who only watches."""
    referee: bool = False
    person: str = ""
    """Who sits there, at a table that tells people apart."""

    def hears(self, audience: Audience) -> bool:
        if audience is None or self.referee:
            return True
        return any(self.plays(character) for character in audience)

    def plays(self, character: str | None) -> bool:
        """Whether it may choose for `character`, or for the party as a whole if that is None."""
        if self.characters is None or self.referee:
            return True
        return bool(self.characters) if character is None else character in self.characters
