"""The four things that rules can do to the world outside them: roll, ask, ask all and tell."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Literal, NamedTuple

from undercroft.engine.choices import Answer, Option, Question, Words
from undercroft.engine.events import EVERYONE, Audience, Event, Rolled, Told
from undercroft.engine.streams import DiceStream
from undercroft.engine.tape import Playhead, Tape, TapeMismatch
from undercroft.errors import RuleError

Answerer = Callable[[Question], Answer | None]
"""A source of answers. None leaves the question to a person."""


class DicePrompt(NamedTuple):
    """How a player who rolls by hand is asked for the faces."""

    how: str = "plain"
    """Picks the wording from the phrasebook's `questions.dice`."""
    boxes: tuple[Words, ...] = ()


_PLAINLY = DicePrompt()


class Counted(Event):
    """The base of events that playtests count, and that have no words."""


class Thrown(Event):
    """Words for dice that have had none when a question or the end of the move comes."""

    tone = "aside"
    how: Literal["named", "unnamed"]
    name: str
    purposes: tuple[str, ...]


class Suspended(BaseException):
    """A move needs answers that nobody has given yet. No rule may catch it."""

    def __init__(self, questions: dict[str, Question]) -> None:
        self.questions = questions


class Table:
    """With no tape it cannot be suspended, so `answerer` must answer everything."""

    def __init__(
        self,
        dice: DiceStream,
        answerer: Answerer,
        tape: Tape | None = None,
        by_hand: Container[str] = (),
        name_of: Callable[[str], str] = str,
    ) -> None:
        self.told: list[Told] = []
        self._dice = dice
        self._answerer = answerer
        self._tape = tape
        self._playhead = Playhead(tape or Tape())
        self._by_hand = by_hand
        self._name_of = name_of
        self._unworded: dict[Audience, list[tuple[str, str]]] = {}
        """The roller and the purpose of each roll that no words have yet followed."""

    def tell(self, event: Event, audience: Audience = EVERYONE) -> None:
        self.told.append((event, audience))
        if self._unworded and not isinstance(event, Counted):
            self._unworded.pop(audience, None)

    def roll(
        self,
        purpose: str,
        count: int = 1,
        sides: int = 6,
        *,
        who: str | None = None,
        audience: Audience = EVERYONE,
        asking: DicePrompt = _PLAINLY,
    ) -> tuple[int, ...]:
        """The faces of `count` dice. `who` is the id of a character, whose player may roll them."""
        if self._tape is None:
            return self._dice.faces(count, sides)
        faces = None
        if who is not None and who in self._by_hand and audience is None and count:
            faces = self._typed_in(purpose, count, sides, who, asking)
        if faces is None:
            key = self._playhead.key(f"{purpose}/{count}d{sides}/{who or ''}")
            faces = self._tape.rolls.get(key)
            if faces is None:
                self._playhead.expect_end()
                faces = self._tape.rolls[key] = self._dice.faces(count, sides)
        self.told.append((Rolled(sides, faces), audience))
        self._unworded.setdefault(audience, []).append((self._name_of(who) if who else "", purpose))
        return faces

    def die(self, purpose: str, sides: int = 6, who: str | None = None) -> int:
        """The face of one die that everyone sees. It is quicker than `roll`."""
        if self._tape is None:
            return self._dice.face(sides)
        return self.roll(purpose, 1, sides, who=who)[0]

    def ask(self, question: Question) -> Answer:
        return self.ask_all((question,))[0]

    def confirm(self, question: Question) -> bool:
        """Ask a `yes_or_no` question."""
        return self.ask(question).id == "yes"

    def ask_all(self, questions: Sequence[Question]) -> list[Answer]:
        """Ask several players at once. They may answer in any order."""
        if self._tape is None:
            return [self._answerer(question) or _unanswered(question) for question in questions]
        # Whether or not the move pauses here, so that every run of it tells the same.
        self._word_the_dice()
        asked = {self._playhead.key(f"{q.topic}?/{q.who or ''}"): q for q in questions}
        answers = self._tape.answers
        waiting = {}
        for key, question in asked.items():
            if key in answers:
                if all(option.id != answers[key].id for option in question.options):
                    raise TapeMismatch
                continue
            self._playhead.expect_end()
            if answer := self._answerer(question):
                answers[key] = answer
            else:
                waiting[key] = question
        if waiting:
            raise Suspended(waiting)
        return [answers[key] for key in asked]

    def close(self) -> None:
        """The move has ended."""
        self._playhead.expect_end()
        self._word_the_dice()

    def _word_the_dice(self) -> None:
        for audience, rolls in list(self._unworded.items()):
            names, purposes = (tuple(dict.fromkeys(part)) for part in zip(*rolls, strict=True))
            name = names[0] if len(names) == 1 else ""
            self.tell(Thrown("named" if name else "unnamed", name, purposes), audience)

    def _typed_in(
        self, purpose: str, count: int, sides: int, who: str, asking: DicePrompt
    ) -> tuple[int, ...] | None:
        options = [Option("dice", "dice", default="roll", boxes=asking.boxes)]
        about = (self._name_of(who), count, sides, purpose)
        text = self.ask(Question("dice", options, about, who, how=asking.how)).text
        if text.lower() == "roll":
            return None
        typed = re.findall(r"[^\s,;+]+", text)
        if sides < 10:
            typed = list("".join(typed))
        faces = {str(face): face for face in range(1, sides + 1)}
        if len(typed) != count or any(face not in faces for face in typed):
            raise RuleError(
                f"Type the faces of {count}d{sides}, each from 1 to {sides}, or 'roll'."
            )
        return tuple(faces[face] for face in typed)


def _unanswered(question: Question) -> Answer:
    raise RuntimeError(f"nobody can answer {question.topic!r} in a run that cannot pause")
