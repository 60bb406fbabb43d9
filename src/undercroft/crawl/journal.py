"""The story so far, in words. It is stored as words, so it outlives any change to the events."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from undercroft.crawl.events import Concealed, Entered, Revealing
from undercroft.engine.events import Audience, Rolled, Seat, Told
from undercroft.engine.phrases import Narrator


class JournalEntry(Struct, frozen=True, omit_defaults=True):
    text: str
    """Empty if a rule set rolled dice and said nothing of them."""
    tone: str = "story"
    dice: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """The rolls that led to it: the sides and the faces of each."""
    audience: Audience = None
    revision: int = 0
    readers: tuple[str, ...] | None = None
    """The people who were told, at a table. It stays theirs, whoever takes their characters."""
    about: str = ""
    """The area, door or feature whose revealing it tells."""
    hides: str = ""
    """The players lose all that they were told `about` this until now."""

    def plain(self) -> str:
        """One line, with its dice."""
        rolls = " ".join("[" + " ".join(map(str, faces)) + "]" for _, faces in self.dice)
        return f"{self.text} {rolls}".strip()

    def reaches(self, seat: Seat) -> bool:
        if self.readers is None or seat.referee:
            return seat.hears(self.audience)
        return seat.person in self.readers


def read_back(latest_first: Iterable[JournalEntry], seat: Seat) -> Iterator[JournalEntry]:
    """Those that are in this seat's story."""
    hidden: set[str] = set()
    for entry in latest_first:
        if entry.hides and not seat.referee:
            hidden.add(entry.hides)
        elif entry.about not in hidden and entry.reaches(seat):
            yield entry


def write_up(told: Iterable[Told], narrator: Narrator, revision: int) -> list[JournalEntry]:
    entries, about = [], ""
    rolls: dict[Audience, list[tuple[int, tuple[int, ...]]]] = {}
    # Counted for each audience, or a secret event would change the wording of public ones.
    counts: dict[Audience, int] = {}
    for event, audience in told:
        if isinstance(event, Entered | Revealing):
            about = event.area if isinstance(event, Entered) else event.id
        if isinstance(event, Rolled):
            rolls.setdefault(audience, []).append((event.sides, event.faces))
        elif text := narrator.event(event, revision + counts.get(audience, 0)):
            counts[audience] = counts.get(audience, 0) + 1
            dice = tuple(rolls.pop(audience, ()))
            hides = event.id if isinstance(event, Concealed) else ""
            entries.append(
                JournalEntry(text, event.tone, dice, audience, revision, None, about, hides)
            )
    entries += (
        JournalEntry("", "aside", tuple(dice), who, revision) for who, dice in rolls.items()
    )
    return entries
