"""Acting on what one player says, and remembering what they were last asked."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from undercroft.api.understanding import lexicon, ranking, reading, replying
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.moves import improvising, trying
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.playthrough import Choice, Playthrough, Prompt
from undercroft.errors import FileError, NotOfferedError, UndercroftError

LETTERS = "abc"
_MOST_MOVES = 10
"""From one line."""


class Turn(Struct):
    """What came of a line."""

    done: list[Meant] = []
    told: list[JournalEntry] = []
    """For every audience."""
    offered: list[Meant] = []
    """One to confirm, or a few to pick from."""
    reply: str | None = None
    refused: bool = False
    """Nothing was done, offered or answered, and `reply` says why."""
    idea: str = ""
    """Words that are left for a human referee."""

    def plain(self) -> dict[str, object]:
        offered = [{"id": meant.choice, "label": meant.label} for meant in self.offered]
        return {"did": [m.label for m in self.done], "offered": offered, "reply": self.reply}


class Conversation:
    """It is handed the game as it stands, the player's prompt, and their way to choose."""

    def __init__(
        self,
        play: Callable[[], Playthrough],
        choose: Callable[[str], Sequence[JournalEntry]],
        prompt: Callable[[], Prompt] | None = None,
    ) -> None:
        self._play, self._choose = play, choose
        self._prompt = prompt or (lambda: play().prompt())
        self._asked: tuple[int, Understanding] = -1, Understanding()

    @property
    def offered(self) -> list[Meant]:
        """They lapse when the game moves on."""
        revision, understanding = self._asked
        return understanding.options if revision == self._play().revision else []

    def say(self, words: str, numbered: Sequence[Choice] = (), *, refereed: bool = False) -> Turn:
        """If the game is `refereed` by a person, an idea is handed back and not tried."""
        if self.offered and len(words) < 80 and (turn := self._reply_to_offer(words)):
            return turn
        understanding = reading.understand(words, self._play(), self._prompt(), numbered)
        return self._carry_out(understanding, Turn(), refereed)

    def pick(self, place: int, *, refereed: bool = False) -> Turn:
        """Take one of those `offered`, by its place. Something final is first put alone."""
        offered, asked = self.offered, self._asked[1]
        if not 0 <= place < len(offered):
            raise NotOfferedError("That is no longer on offer. Say what you do.")
        sure = len(offered) == 1 or not offered[place].final
        idea = offered[place].choice.startswith(f"{improvising.VERB} ")
        picked = replace(asked, options=[offered[place]], sure=sure, reply=None, idea=idea)
        return self._carry_out(picked, Turn(), refereed)

    def drop(self) -> None:
        """Forget what was offered."""
        self._asked = -1, Understanding()

    def _reply_to_offer(self, words: str) -> Turn | None:
        """Such as "yes", "b" or "the north one"."""
        offered, plain = self.offered, " ".join(lexicon.words_of(words))
        scene = Scene(self._play(), self._prompt())
        said = Sentence(words, scene)
        if plain in tuple(LETTERS[: len(offered)]):
            return self.pick(LETTERS.index(plain))
        plain = words.strip().lower() if plain == "north" and not offered[1:] else plain
        for kind in ("no", "yes"):
            if lexicon.pattern(kind).fullmatch(
                plain.removesuffix(" please").removesuffix(" thanks")
            ):
                if kind == "yes":
                    return self.pick(0) if len(offered) == 1 else Turn(offered=offered)
                self.drop()
                return Turn(reply="Very well: you do not.")
        if said.head is None and said.terms and not said.numbers and offered[1:]:
            fit = [
                all(t.fit(lexicon.named(m.label)) > ranking.PLAIN for t in said.terms)
                for m in offered
            ]
            if sum(fit) == 1 and not offered[fit.index(True)].costly:
                return self.pick(fit.index(True))
        return None

    def _carry_out(self, heard: Understanding, turn: Turn, refereed: bool) -> Turn:
        self.drop()
        for _ in range(_MOST_MOVES):
            if refereed and heard.idea:
                turn.idea = heard.words
                return turn
            turn.reply = " ".join(filter(None, (turn.reply, heard.reply))) or None
            if heard.options and not heard.sure:
                self._asked, turn.offered = (self._play().revision, heard), heard.options
                return turn
            if not heard.options and not heard.answered:
                turn.refused = not turn.done
                return turn
            if heard.options and not self._act(heard, turn):
                break
            if not heard.rest:
                return turn
            heard = reading.understand(heard.rest, self._play(), self._prompt())
        if heard.rest and not turn.offered:
            turn.reply = f"You stop there, and do not go on to “{heard.rest[:80]}”."
        return turn

    def _act(self, heard: Understanding, turn: Turn) -> bool:
        """False if something has happened that the player would want to hear of first."""
        meant, before, start = heard.options[0], self._situation(), len(turn.told)
        option_id = meant.choice.partition(" ")[0]
        choice = next(c for c in self._prompt().choices if c.id == option_id)
        place, revision = self._play().view.area, self._play().revision
        try:
            for _ in range(meant.times):
                turn.told += self._choose(meant.choice)
        except UndercroftError as error:
            if isinstance(error, FileError) or not (turn.done or self._play().revision > revision):
                raise
            turn.reply = "You can go no further with that."
            return False
        turn.done.append(meant)
        if self._play().revision == revision:  # it waits for another player's consent
            return False
        self._answer_what_follows(heard, choice, turn)
        stuck = choice.verb in WALKING and self._play().view.area == place
        hurt = any(entry.tone == "harm" and entry.audience is None for entry in turn.told[start:])
        return not (stuck or hurt or self._prompt().interrupts) and self._situation() <= before

    def _answer_what_follows(self, heard: Understanding, chosen: Choice, turn: Turn) -> None:
        meant, prompt = heard.options[0], self._prompt()
        agreed = chosen.verb == improvising.VERB and any(
            choice.verb == trying.WHO_PAYS for choice in prompt.choices
        )
        if (answer := "yes" if agreed else meant.answer) and prompt.interrupts:
            if any(choice.id == answer for choice in prompt.choices):
                turn.told += self._choose(answer)
            prompt = self._prompt()
        if not prompt.interrupts or heard.words.partition(" ")[0] == chosen.id == heard.words:
            return
        anyone = not (chosen.who or chosen.actor)
        if target := replying.follow_up(heard.words[:200], self._play(), prompt, by_anyone=anyone):
            if target.costly:
                self._asked = self._play().revision, Understanding([target], rest=heard.rest)
                turn.offered = [target]
            elif not turn.told or all(e.revision != self._play().revision for e in turn.told):
                turn.told += self._choose(target.choice)
                turn.done.append(target)

    def _situation(self) -> set[str]:
        """Whatever is new in this gives a party pause."""
        view = self._play().view
        marks = {"over": view.over, "fight": view.fighting, "footsteps": view.hears_someone}
        return {
            *(mark for mark, holds in marks.items() if holds),
            *(f"{group.name}/{group.bars}" for group in view.groups if group.bars),
            *(group.name for group in view.groups),
            *(target.id for target in view.barring),
            *(view.lateness.signs if view.lateness else ()),
        }
