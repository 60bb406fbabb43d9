"""Runs moves, for people and bots alike."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from undercroft import limits
from undercroft.engine.choices import Answer, Move, Option, Question
from undercroft.engine.events import EVERYONE, TakenBack, Told, WhyTakenBack
from undercroft.engine.streams import DiceStream
from undercroft.engine.table import Suspended, Table
from undercroft.engine.tape import Tape, TapeMismatch
from undercroft.errors import NotOfferedError, UndercroftError

W = TypeVar("W")
OptionT = TypeVar("OptionT", bound=Option)

Source = Literal["player", "forced", "referee"]
_STANDING = {"always": "yes", "never": "no"}


class Rules(Protocol[W]):
    """A game, as the runner sees it. `W` is all that its moves read and change."""

    def copy(self, world: W) -> W: ...

    def moves(self, world: W) -> list[Move]:
        """Those on offer. The runner accepts these and no others."""

    def forced(self, world: W) -> Move | None:
        """The move that needs no decision, such as a monster's turn, if one is due."""

    def ruling(self, world: W, text: str) -> Move:
        """A human referee's command, as a move."""

    def answer(self, world: W, question: Question) -> Answer | None:
        """An answer that the players have left to the game."""

    def name_of(self, world: W, character: str) -> str: ...

    def perform(self, world: W, table: Table, move: Move, text: str) -> None: ...


class Pending(Struct):
    """A move that waits for an answer."""

    source: Source
    move: str
    text: str
    tape: Tape
    drawn: int
    """Dice drawn, this move's included."""
    told: int = 0
    """How many of its events have been passed on."""


class Progress(Struct):
    """What a runner must save besides the world."""

    seed: str
    drawn: int = 0
    pending: Pending | None = None
    standing: dict[str, str] = {}
    """By `CHARACTER/TOPIC`, or `/TOPIC` for the whole party: "yes" or "no"."""
    by_hand: list[str] = []
    """Characters whose players type in their own dice."""


class Runner(Generic[W]):
    """Each move runs on a copy of the world, which replaces it only if the move finishes.

    A `disposable` runner skips the copy and the tape. Its `answerer` must answer every question,
    and an error leaves it useless.
    """

    def __init__(
        self,
        rules: Rules[W],
        world: W,
        progress: Progress,
        answerer: Callable[[W, Question], Answer | None] | None = None,
        *,
        disposable: bool = False,
        dice: DiceStream | None = None,
    ) -> None:
        self.rules = rules
        self.world = world
        """As it was before any unfinished move."""
        self.shown = world
        """With the unfinished move so far. Views read this one."""
        self.progress = progress
        self.answerer = answerer
        self.questions: dict[str, Question] = {}
        """Those that are open, by key."""
        self.told: list[Told] = []
        """Events that nobody has collected. Clear it in place."""
        self._dice = dice or DiceStream(progress.seed, progress.drawn)
        self._moves: list[Move] | None = None
        self._bare: Table | None = None
        if disposable:
            self._bare = Table(self._dice, lambda question: self._answer(world, question))
            self._bare.told = self.told
        self.resume()

    def moves(self) -> list[Move]:
        """Empty while a question is open, and once the game is over."""
        if self._moves is None:
            self._moves = [] if self.questions else self.rules.moves(self.world)
        return self._moves

    def play(self, move_id: str, text: str = "") -> None:
        self.take(_offered(self.moves(), move_id), text)

    def take(self, move: Move, text: str = "") -> None:
        """For a move that the rules have just listed, from the world as it is."""
        if text or move.default is not None:
            text = _input(move, text)
        if self._bare:
            self.rules.perform(self.world, self._bare, move, text)
        else:
            self._run(Pending("player", move.id, text, Tape(), self.progress.drawn))
        self._settle()

    def answer(
        self, key: str, option_id: str, text: str = "", holds_for: Sequence[str] = ("",)
    ) -> None:
        """A standing answer `holds_for` these characters. The empty id is the whole party."""
        pending, question = self.progress.pending, self.questions.get(key)
        if pending is None or question is None:
            raise NotOfferedError("That question is no longer open.")
        option = _offered(options_of(question), option_id)
        standing = _STANDING.get(option_id) if question.standing else None
        tape = pending.tape.copy()
        tape.answers[key] = Answer(standing or option_id, _input(option, text))
        if standing:
            for who in holds_for if question.who else ("",):
                self.progress.standing[f"{who}/{question.topic}"] = standing
        self._run(
            Pending(pending.source, pending.move, pending.text, tape, pending.drawn, pending.told)
        )
        self._settle()

    def rule(self, text: str, *, aside: bool = False) -> None:
        """Carry out a human referee's command. An unfinished move is cancelled to make way.

        After an `aside`, the move goes on with its answers if they still fit, unless players have
        been told something of it that the aside could have changed.
        """
        paused, drawn, start = self.progress.pending, self.progress.drawn, len(self.told)
        self._run(Pending("referee", "", text, Tape(), drawn))
        if paused:
            untouched = aside and not self.questions and self.progress.drawn == drawn
            if untouched and (paused.source == "referee" or not paused.told):
                self._run_again(paused, "cancelled")
            else:
                self.told.insert(start, (TakenBack("cancelled"), EVERYONE))
        self._settle()

    def cancel(self) -> None:
        """Go back to before the unfinished move. The dice go back too."""
        if self.progress.pending:
            self._take_back("cancelled")
            self._settle()

    def resume(self) -> None:
        """Put open questions to the sources of answers again, and run whatever is due."""
        if self.progress.pending:
            self._run_again(self.progress.pending, "rules-changed")
        self._settle()

    def _run_again(self, pending: Pending, otherwise: WhyTakenBack) -> None:
        try:
            self._run(pending, otherwise)
        except UndercroftError:
            self._take_back(otherwise)

    def _settle(self) -> None:
        self._moves = None
        while not self.questions and (move := self.rules.forced(self.world)):
            if self._bare:
                self.rules.perform(self.world, self._bare, move, "")
            else:
                self._run(Pending("forced", move.id, "", Tape(), self.progress.drawn))

    def _run(self, pending: Pending, otherwise: WhyTakenBack = "rules-changed") -> None:
        world = self.rules.copy(self.world)
        self._dice.drawn = pending.drawn
        table = Table(
            self._dice,
            partial(self._answer, world),
            pending.tape,
            self.progress.by_hand,
            partial(self.rules.name_of, world),
        )
        try:
            self.rules.perform(world, table, self._find(world, pending), pending.text)
            table.close()
        except TapeMismatch:
            self._take_back(otherwise)
        except Suspended as pause:
            self.told += table.told[pending.told :]
            pending.told, pending.drawn = len(table.told), self._dice.drawn
            self.progress.pending, self.questions, self.shown = pending, pause.questions, world
        else:
            self.told += table.told[pending.told :]
            self.progress.pending, self.questions = None, {}
            self.progress.drawn = self._dice.drawn
            self.world = self.shown = world

    def _find(self, world: W, pending: Pending) -> Move:
        """The pending move, made afresh so that its arguments are parts of the copied world."""
        if pending.source == "referee":
            return self.rules.ruling(world, pending.text)
        moves = (
            self.rules.moves(world) if pending.source == "player" else [self.rules.forced(world)]
        )
        for move in moves:
            if move and move.id == pending.move:
                return move
        raise TapeMismatch

    def _take_back(self, why: WhyTakenBack) -> None:
        self.progress.pending, self.questions, self.shown = None, {}, self.world
        self.told.append((TakenBack(why), EVERYONE))

    def _answer(self, world: W, question: Question) -> Answer | None:
        if question.standing and (given := self.progress.standing):
            topic = question.topic
            if standing := given.get(f"{question.who or ''}/{topic}") or given.get(f"/{topic}"):
                return Answer(standing)
        if answer := self.rules.answer(world, question):
            return answer
        return self.answerer(world, question) if self.answerer else None


def options_of(question: Question) -> list[Option]:
    """A question's own options, and the two that answer it for good."""
    if not question.standing:
        return question.options
    return [*question.options, *(Option(word, word) for word in _STANDING)]


def _offered(options: Sequence[OptionT], option_id: str) -> OptionT:
    for option in options:
        if option.id == option_id:
            return option
    raise NotOfferedError(f"{option_id[:80]!r} is not one of the options.")


def _input(option: Option, text: str) -> str:
    if option.default is None:
        if text:
            raise NotOfferedError(f"{option.id!r} takes no text after it.")
        return ""
    limits.within(len(text), limits.TEXT_LENGTH, "characters of text")
    # Half a surrogate pair could be neither saved nor shown.
    return text.encode(errors="replace").decode().strip() or option.default
