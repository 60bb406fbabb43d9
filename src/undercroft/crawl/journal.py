"""The story so far, in words. It is stored as words, so it outlives any change to the events."""

from collections.abc import Iterable

from msgspec import Struct

from undercroft.engine.events import Audience, Rolled, Told
from undercroft.engine.phrases import Narrator


class Entry(Struct, frozen=True, omit_defaults=True):
    text: str
    """Empty where there are only dice to show."""
    tone: str = "story"
    dice: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """The rolls that led to it: the sides and the faces of each."""
    audience: Audience = None
    revision: int = 0

    def plain(self) -> str:
        """One line, with its dice."""
        rolls = " ".join("[" + " ".join(map(str, faces)) + "]" for _, faces in self.dice)
        return f"{self.text} {rolls}".strip()


def write_up(told: Iterable[Told], narrator: Narrator, revision: int) -> list[Entry]:
    entries = []
    rolls: dict[Audience, list[tuple[int, tuple[int, ...]]]] = {}
    # Counted for each audience, or a secret event would change the wording of public ones.
    counts: dict[Audience, int] = {}
    for event, audience in told:
        if isinstance(event, Rolled):
            rolls.setdefault(audience, []).append((event.sides, event.faces))
        elif text := narrator.event(event, revision + counts.get(audience, 0)):
            counts[audience] = counts.get(audience, 0) + 1
            dice = tuple(rolls.pop(audience, ()))
            entries.append(Entry(text, event.tone, dice, audience, revision))
    entries += (Entry("", "aside", tuple(dice), who, revision) for who, dice in rolls.items())
    return entries
