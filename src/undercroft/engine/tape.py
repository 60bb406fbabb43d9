"""The record of an unfinished move, from which it is run again when its answer comes."""

from msgspec import Struct

from undercroft.engine.choices import Answer


class Tape(Struct):
    """Every roll and answer so far, each under a key that says what it was for."""

    rolls: dict[str, tuple[int, ...]] = {}
    answers: dict[str, Answer] = {}

    def copy(self) -> "Tape":
        return Tape(dict(self.rolls), dict(self.answers))


class TapeMismatch(BaseException):
    """The move no longer asks for what the tape holds: the rules changed since it was saved."""


class Playhead:
    """Numbers the keys of one run of a move, and notices when the run leaves the tape."""

    def __init__(self, tape: Tape) -> None:
        self._unplayed = {*tape.rolls, *tape.answers}
        self._counts: dict[str, int] = {}

    def key(self, purpose: str) -> str:
        self._counts[purpose] = count = self._counts.get(purpose, 0) + 1
        key = f"{purpose}#{count}"
        self._unplayed.discard(key)
        return key

    def expect_end(self) -> None:
        """Something new is about to happen, which is right only if the whole tape was played."""
        if self._unplayed:
            raise TapeMismatch
