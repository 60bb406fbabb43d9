"""An adventure on the workbench: saved at each step, with undo, and rerolled around its locks."""

from collections.abc import Collection
from pathlib import Path

from undercroft import files
from undercroft.adventure.model import Adventure
from undercroft.api import making, reading
from undercroft.errors import OptionError

UNDO_DEPTH = 100


class Draft:
    """An adventure's file while it is being worked on. Each step is saved as it is taken."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = files.read_text(path)
        self.adventure = reading.parse(self._text, str(path))
        self.past: list[Adventure] = []
        self.future: list[Adventure] = []

    def catch_up(self) -> None:
        """Take in what another program has done to the file, as a step that can be undone."""
        if (text := files.read_text(self.path)) != self._text:
            changed = reading.parse(text, str(self.path))
            self.past, self.future = [*self.past, self.adventure], []
            self.adventure, self._text = changed, text

    def step(self, changed: Adventure) -> None:
        if (before := self.adventure) != changed:
            self._become(changed)
            self.past, self.future = [*self.past, before][-UNDO_DEPTH:], []

    def undo(self) -> None:
        self._cross(self.past, self.future, "undo")

    def redo(self) -> None:
        self._cross(self.future, self.past, "redo")

    def _cross(self, source: list[Adventure], other: list[Adventure], verb: str) -> None:
        if not source:
            raise OptionError(f"There is nothing to {verb}.")
        before = self.adventure
        self._become(source[-1])
        source.pop()
        other.append(before)

    def _become(self, adventure: Adventure) -> None:
        text = adventure.to_json()
        files.write(self.path, text, overwrite=True)
        self.adventure, self._text = adventure, text


def reroll(adventure: Adventure, area: str, locked: Collection[str] = ()) -> Adventure:
    """A locked room keeps its scenes, though what it says of other rooms is kept true."""
    if area in locked:
        raise OptionError(f"Area {area} is locked. Unlock it first.")
    return making.reroll(adventure, area)


def reroll_rest(adventure: Adventure, locked: Collection[str]) -> tuple[Adventure, list[str]]:
    """Every room that is not locked."""
    rooms = [area.id for area in adventure.areas if area.kind == "room" and area.id not in locked]
    if not rooms:
        raise OptionError("Every room is locked. Unlock those that you want rerolled.")
    return making.reroll_all(adventure, rooms), []
