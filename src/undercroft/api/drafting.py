"""An adventure on the workbench: saved at each step, with an undo history that lasts."""

from pathlib import Path

from undercroft import files
from undercroft.adventure.model import Adventure
from undercroft.api import reading
from undercroft.errors import OptionError
from undercroft.store import history
from undercroft.store.history import Difference, History


class Draft:
    """An adventure's file while it is being worked on. `step` is the one way to change it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._take_in(text := files.read_text(path), History(text))

    @property
    def past(self) -> tuple[Difference, ...]:
        return self._history.past

    @property
    def future(self) -> tuple[Difference, ...]:
        return self._history.future

    def catch_up(self) -> None:
        """Take in what another program has done to the file, as a step that can be undone."""
        if (text := files.read_text(self.path)) != self._history.text:
            self._take_in(text, self._history)

    def step(self, changed: Adventure) -> None:
        """It is refused if the file could not be opened again."""
        if changed != self.adventure:
            self._become(self._history.then(changed.to_json()), "That change cannot be made")

    def undo(self) -> None:
        if not self.past:
            raise OptionError("There is nothing to undo.")
        self._become(self._history.undone(), "That step cannot be undone")

    def redo(self) -> None:
        if not self.future:
            raise OptionError("There is nothing to redo.")
        self._become(self._history.redone(), "That step cannot be redone")

    def _take_in(self, text: str, otherwise: History) -> None:
        self.adventure = reading.parse(text, str(self.path))
        self._history = (history.read(self.path) or otherwise).then(text)

    def _become(self, new: History, refusal: str) -> None:
        adventure = reading.parse(new.text, refusal)
        history.write(self.path, new)
        self.adventure, self._history = adventure, new
