"""One game and its seats: who plays whom, and whose choice is whose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.playthrough import SOLO, Choice, Playthrough, Prompt
from undercroft.engine.events import Seat
from undercroft.engine.streams import Stream
from undercroft.errors import NotOfferedError
from undercroft.playtesting.bot import Bot
from undercroft.store.games import SavedGame
from undercroft.web.memory import Departure
from undercroft.web.refusals import ForbiddenError, StaleError
from undercroft.web.tables.seating import BOT, HOST, Guest, Request, Seating

if TYPE_CHECKING:
    from undercroft.api.understanding import Conversation

WATCHER = Seat(())
_THE_PARTY = ""
"""No character has this id. It gives a seat with nobody to play a say in the party's moves."""
_FOR_THE_HOST = ("withdraw", "begin", "ready-made", "house")
"""These settle something for the whole table."""


class SeatedGame:
    def __init__(self, game: SavedGame) -> None:
        self.game, self.seating = game, Seating.of(game)
        self.told: list[JournalEntry] = []
        """What has happened since the seats were last sent anything."""
        self.retold = False
        """Part of the story has been taken back, so the seats need it afresh."""
        self.departures: list[tuple[Guest, Departure]] = []
        game.address = self._address
        self._asked_at = game.play.revision
        """When the questions that are open were put."""
        self._chose_at: dict[str, int] = {}
        self._conversations: dict[str, Conversation] = {}
        self._bot = Bot(game.play.rules.tactics, "careful", Stream(game.label.id, "bot"))

    @property
    def play(self) -> Playthrough:
        return self.game.play

    def referees(self, member: str) -> bool:
        return member == HOST and self.seating.referee != "automatic"

    def characters(self, member: str) -> list[str]:
        return [h.id for h in self.play.view.heroes if self.seating.holder(h.id) == member]

    def seat(self, member: str) -> Seat:
        seating, play = self.seating, self.play
        if self.referees(member):
            return Seat(referee=True)
        if member == HOST and not seating.holders:
            return SOLO
        characters, guest = self.characters(member), seating.guest(member)
        gathering = play.view.phase == "gathering"
        if member == (seating.maker if gathering else HOST):
            # A character who is still being made is in nobody's list yet.
            party = {hero.id for hero in play.view.heroes}
            asked = (question.who for question in play.runner.questions.values())
            characters += (who for who in asked if who and who not in party)
        if member == HOST or (gathering and guest and guest.plays):
            characters.append(_THE_PARTY)
        return Seat(tuple(characters))

    def listener(self, member: str) -> Seat:
        """The seat whose journal this member reads. What was told in a terminal is the host's."""
        return Seat(referee=self.referees(member)) if member == HOST else Seat((), person=member)

    def _address(self, entry: JournalEntry) -> JournalEntry:
        """What is private belongs to whoever played the character when it was told."""
        holders = dict.fromkeys(map(self.seating.holder, entry.audience or ()))
        if holders.keys() <= {HOST}:
            return entry
        return replace(entry, readers=tuple("" if who == HOST else who for who in holders))

    def keep(self) -> None:
        """Save the seating, or else put it back as it was."""
        try:
            self.seating.keep(self.game)
        except BaseException:
            self.seating = Seating.of(self.game)
            raise

    def prompt(self, member: str, character: str | None = None) -> Prompt:
        """What this member is offered. No other choice of theirs is accepted."""
        seating, play = self.seating, self.play
        if seating.referee == "paper" and not (member == HOST and play.runner.questions):
            return Prompt("", [])  # but an ending can bring questions, of levels and legacies
        prompt = play.prompt(self._acting(member, character))
        if member == HOST:
            return prompt
        if play.view.phase == "gathering" and prompt.interrupts and member != seating.maker:
            return Prompt(f"{seating.name(seating.maker)} is making a character.", [])
        return replace(prompt, choices=[c for c in prompt.choices if self._is_for(member, c)])

    def _is_for(self, guest: str, choice: Choice) -> bool:
        if choice.verb == "drop-hero":
            return self.seating.holder(choice.id.partition(":")[2]) == guest
        return choice.verb not in _FOR_THE_HOST

    def _acting(self, member: str, character: str | None) -> Seat:
        seat = self.seat(member)
        if character is None:
            return seat
        return Seat((character,)) if seat.plays(character) else WATCHER

    def check_fresh(self, member: str, revision: int) -> None:
        """When several players are asked at once, one's answer must not spoil another's."""
        earliest = self._asked_at if self.play.runner.questions else self.play.revision
        if not max(earliest, self._chose_at.get(member, 0)) <= revision <= self.play.revision:
            raise StaleError("The game had moved on, so that choice was not made.")

    def choose(self, member: str, choice: str, character: str | None = None) -> None:
        """One that costs another player's character waits for that player's consent."""
        prompt, seating = self.prompt(member, character), self.seating
        option = next((c for c in prompt.choices if c.id == choice.partition(" ")[0]), None)
        if option is None:
            raise NotOfferedError("That is not one of your options.")
        payers = [] if self.referees(member) else self._payers(member, option.costs)
        if not payers:
            self._move(member, choice, self._acting(member, character))
            return
        if self.request and self.request.member != member:
            raise NotOfferedError(f"{seating.name(self.request.member)} is waiting for an answer.")
        words = f"{prompt.question} {option.label}" if prompt.interrupts else option.label
        words += f" ({option.note})" if option.note else ""
        seating.request = Request(
            seating.next_number(),
            member,
            choice,
            character,
            words,
            payers,
            self.play.revision,
            option.costs,
        )
        self.keep()

    def conversation(self, member: str) -> "Conversation":
        """Words lead to the same choices as buttons do, and so need the same consent."""
        from undercroft.api.understanding import Conversation

        def choose(choice: str) -> list[JournalEntry]:
            told = len(self.told)
            self.choose(member, choice)
            return self.told[told:]

        new = Conversation(lambda: self.play, choose, lambda: self.prompt(member))
        return self._conversations.setdefault(member, new)

    def _payers(self, member: str, characters: Sequence[str]) -> list[str]:
        holders = dict.fromkeys(map(self.seating.holder, characters))
        return [holder for holder in holders if holder not in (member, BOT)]

    @property
    def request(self) -> Request | None:
        request = self.seating.request
        return request if request and request.revision == self.play.revision else None

    def consent(self, member: str, n: int, *, agree: bool) -> None:
        request, seating = self.request, self.seating
        if request is None or request.n != n:
            raise StaleError("That request has been settled already.")
        if member not in request.waiting and (agree or member != request.member):
            raise ForbiddenError("That is not yours to answer.")
        if not agree:
            seating.request = None
            if member != request.member:
                seating.remark(member, f"says no to “{request.words}”")
                if member == HOST:
                    seating.kept = list(dict.fromkeys((*seating.kept, *request.costs)))
        elif request.waiting != [member]:
            request.waiting.remove(member)
        else:
            seating.request = None
            self._move(
                request.member, request.choice, self._acting(request.member, request.character)
            )

    def _move(self, member: str, choice: str, seat: Seat) -> None:
        seating, play = self.seating, self.play
        asked = set(play.runner.questions)
        gathered = {h.id for h in play.view.heroes} if play.view.phase == "gathering" else None
        self.told += self.game.choose(choice, seat, by_bot=member == BOT)
        self._chose_at[member] = play.revision
        if not set(play.runner.questions) < asked:
            self._asked_at = play.revision
        before = dict(seating.holders), seating.maker
        if gathered is not None:
            seating.maker = seating.maker if asked else member
            party = {hero.id for hero in play.view.heroes}
            seating.holders = {h: who for h, who in seating.holders.items() if h in party}
            if seating.maker != HOST:
                seating.holders |= dict.fromkeys(sorted(party - gathered), seating.maker)
        for fallen, successor in play.successors.items():
            if fallen in seating.holders:
                seating.holders[successor] = seating.holders[fallen]
        if before != (seating.holders, seating.maker):
            self.keep()

    def overruled(self) -> None:
        """The referee has changed the game, so no earlier choice still stands."""
        self._asked_at = self.play.revision

    def catch_up(self) -> None:
        self.game.catch_up()
        self.overruled()
        self.retold = True

    def bot_move(self) -> str | None:
        """Bots fight and answer for their characters. Where the party goes is left to people."""
        seat, play = Seat(tuple(self.characters(BOT))), self.play
        if not seat.characters or self.seating.referee == "paper":
            return None
        question, options = play.offered(seat)
        # A bot spends nothing of a person's character.
        options = [option for option in options if not self._payers(BOT, option.costs)] or options
        if question:
            if question.who is None:
                return None
            own = [option for option in question.options if option in options]
            return self._bot.answer(play.view, replace(question, options=own)).id
        battle = play.view.battle
        if not (options and battle and battle.turn in seat.characters):
            return None
        # Running away is the whole party's affair.
        staying = [option for option in options if option.verb not in ("flee", "fight-on")]
        return self._bot.decide(play.view, staying or options)[0].id

    def play_bot(self) -> bool:
        """Whether there was a move to make."""
        if choice := self.bot_move():
            self._move(BOT, choice, Seat(tuple(self.characters(BOT))))
        return choice is not None
