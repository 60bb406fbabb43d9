"""A game as people play it: worded prompts in, choices out, and a snapshot to save."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.crawl import events, folding, refereeing
from undercroft.crawl.codec import from_json, to_json
from undercroft.crawl.delve import Delve
from undercroft.crawl.game import ATTENDED
from undercroft.crawl.journal import JournalEntry, write_up
from undercroft.crawl.migrating import SavedState
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import World
from undercroft.crawl.validation import check_references, check_state
from undercroft.crawl.view import View
from undercroft.crawl.world_diff import WorldDiff, patched
from undercroft.engine.choices import Intent, Option, Phrase, Question, Target
from undercroft.engine.events import Seat
from undercroft.engine.phrases import Narrator
from undercroft.engine.runner import Progress, Runner, options_of
from undercroft.errors import NotOfferedError, UndercroftError

SOLO = Seat()


class Choice(Intent, kw_only=True):
    """An option, in words."""

    label: str
    subject: str = ""
    note: str = ""
    boxes: tuple[str, ...] = ()
    heading: str = ""
    """The key of its subject's phrase, if that is one."""
    folded: bool = False
    """It is seldom wanted here, and waits behind "more"."""

    @classmethod
    def of(cls, option: Option, narrator: Narrator, *, folded: bool = False) -> "Choice":
        return cls(
            **{name: getattr(option, name) for name in Intent.__struct_fields__},
            label=narrator.label(option),
            subject=english.capital(narrator.words(option.subject)),
            note=narrator.words(option.note),
            boxes=tuple(map(narrator.words, option.boxes)),
            heading=option.subject.key if isinstance(option.subject, Phrase) else "",
            folded=folded,
        )


class Prompt(Struct):
    question: str
    """Empty once the game is over."""
    choices: list[Choice]
    """Empty if this seat has only to wait."""
    who: str | None = None
    """The character who is being asked, or waited for."""
    interrupts: bool = False
    """It is a question in the middle of a move."""


class _Snapshot(Struct):
    state: msgspec.Raw
    progress: Progress
    replaced: tuple[str, ...] = ()
    version: Annotated[int, msgspec.Meta(ge=1)] = 1
    """Of the rule set's part of the state."""


class NewerStateError(UndercroftError):
    """A snapshot was saved by a later release of its rule set."""


def _up_to_date(saved: _Snapshot, rules: Ruleset) -> bytes | msgspec.Raw:
    newest = 1 + len(rules.migrations)
    if saved.version > newest:
        raise NewerStateError(
            f"saved in version {saved.version} of the state of {rules.title}, and this one reads "
            f"up to {newest}. Upgrade it; the file has not been touched."
        )
    if saved.version == newest:
        return saved.state
    state = from_json(saved.state, SavedState)
    for migration in rules.migrations[saved.version - 1 :]:
        state = migration(state)
    return to_json(state)


class Playthrough:
    """Every method that changes it either does so whole, or raises and changes nothing."""

    def __init__(self, delve: Delve, progress: Progress, revision: int = 0) -> None:
        self.site, self.rules = delve.site, delve.rules
        self.revision = revision
        """Goes up with every change."""
        self.runner = Runner(ATTENDED, delve, progress)
        self.successors: dict[str, str] = {}
        """The id of each character who has just taken a dead one's place, by the dead one's."""
        self.action = ""
        """What a person has just done, in words. A bot's move or a typed roll is no action."""
        self.focus: Target | None = None
        """What the last move was aimed at, and so what "it" means. It is not saved."""

    @classmethod
    def begin(
        cls, delve: Delve, seed: object = None, standing: Mapping[str, str] | None = None
    ) -> "Playthrough":
        """The dice seed is secret, and random unless one is given."""
        dice = secrets.token_hex(16) if seed is None else str(seed)
        return cls(delve, Progress(dice, standing=dict(standing or {})))

    @classmethod
    def restore(
        cls,
        site: Site,
        rules: Ruleset,
        snapshot: bytes,
        revision: int,
        base: World | None = None,
        *,
        distrust: bool = False,
    ) -> "Playthrough":
        """`base` is the world that the snapshot's difference was measured from, if any was."""
        saved = from_json(snapshot, _Snapshot)
        state = rules.codec.decode(_up_to_date(saved, rules))
        state.house = rules.house(state.house)  # with any house rule that is newer than the game
        if base is not None:
            state.world = patched(base, WorldDiff(state.world, saved.replaced))
        if distrust:
            check_state(site, rules, state)
        else:
            check_references(site, state)
        return cls(Delve(site, rules, state), saved.progress, revision)

    def snapshot(self, diff: WorldDiff | None = None) -> bytes:
        """With `diff`, that is stored in place of the whole world."""
        state = self.runner.world.state
        world, replaced = diff or WorldDiff(state.world)
        encoded = msgspec.Raw(self.rules.codec.encode(replace(state, world=world)))
        version = 1 + len(self.rules.migrations)
        return msgspec.json.encode(_Snapshot(encoded, self.runner.progress, replaced, version))

    @property
    def delve(self) -> Delve:
        """The whole truth, for the referee's eyes. Players get `view`."""
        return self.runner.shown

    @property
    def standing(self) -> Mapping[str, str]:
        """The answers of "always" and "never" that are in force."""
        return self.runner.progress.standing

    @property
    def view(self) -> View:
        return View(self.runner.shown)

    @property
    def view_on_paper(self) -> View:
        """With no rules running the party stands nowhere, and knows only what is on its map."""
        state = self.delve.state
        world = state.world
        entered = {area: n for area, n in world.entered.items() if area not in world.unmapped}
        nowhere = replace(state, phase="setting-out", world=replace(world, entered=entered))
        return View(Delve(self.site, self.rules, nowhere))

    def collect(self) -> list[JournalEntry]:
        """What has happened since the last call, for every audience."""
        told = self.runner.told
        entries = write_up(told, self.rules.narrator, self.revision)
        self.successors = {e.fallen_id: e.id for e, _ in told if isinstance(e, events.Replaced)}
        told.clear()
        return entries

    def offered(self, seat: Seat = SOLO) -> tuple[Question | None, Sequence[Option]]:
        """The open question that is for this seat, if any, and the options that it may choose."""
        if self.runner.questions:
            question = self._question(seat)[1]
            return question, options_of(question) if question else []
        # A move for the whole party in a fight would take other players' turns.
        fighters = (hero.id for hero in self.delve.able())
        plays_all = all(map(seat.plays, fighters))
        return None, [
            move
            for move in self.runner.moves()
            if seat.plays(move.who) and (plays_all or "whole-party" not in move.tags)
        ]

    def prompt(self, seat: Seat = SOLO) -> Prompt:
        narrator, view = self.rules.narrator, self.view
        question, options = self.offered(seat)
        away = set() if question else folding.folded(options, view)
        choices = [Choice.of(option, narrator, folded=option.id in away) for option in options]
        if question:
            return Prompt(narrator.question(question), choices, question.who, interrupts=True)
        if view.over:
            return Prompt("", [])
        battle = view.battle
        if self.runner.questions:
            who = next(iter(self.runner.questions.values())).who
        else:
            who = battle.turn if battle else None
        name = self.delve.hero(who).name if who and who in {h.id for h in view.heroes} else ""
        if not choices:
            topic, name = "waiting", name or "the others"
        else:
            topic = "gathering" if view.phase == "gathering" else "turn" if name else "next"
        return Prompt(narrator.question(Question(topic, [], (name,))), choices, who)

    def preview(self, option_id: str) -> list[Choice]:
        """The menu that a move opens. Empty if it would first roll or tell anything."""
        progress = self.runner.progress
        runner = Runner(ATTENDED, self.runner.world, replace(progress))
        runner.play(option_id)
        pending = runner.progress.pending
        if runner.told or pending is None or pending.drawn != progress.drawn:
            return []
        options = (option for asked in runner.questions.values() for option in asked.options)
        return [Choice.of(option, self.rules.narrator) for option in options]

    def choose(self, choice: str, seat: Seat = SOLO, *, by_bot: bool = False) -> None:
        """`choice` is an option's id, with any text after a space."""
        option_id, _, text = choice.strip().partition(" ")
        question, options = self.offered(seat)
        option = next((offered for offered in options if offered.id == option_id), None)
        if option is None:
            if self.view.over:
                raise NotOfferedError("The game is over.")
            rule = self.why_not(choice)
            raise NotOfferedError(f"{option_id[:80]!r} is not one of the options. {rule}".strip())
        action = "" if by_bot else self._in_words(option, question)
        if question:
            key, holds_for = self._question(seat)[0], self._speaks_for(seat, question)
            self.runner.answer(key, option_id, text, holds_for)
        else:
            self.runner.play(option_id, text)
            self.focus = option.target
        self.revision += 1
        self.action = self.action or action

    def _speaks_for(self, seat: Seat, question: Question) -> Sequence[str]:
        """Whom a standing answer binds: the whole party, but never another player's character."""
        if seat.referee:
            return (question.who or "",)
        living = [hero.id for hero in self.delve.living()]
        own = [who for who in living if seat.plays(who)]
        return ("",) if own == living else own

    def _in_words(self, option: Option, question: Question | None) -> str:
        narrator = self.rules.narrator
        if question is None:
            name = self.delve.hero(option.who).name + ": " if option.who else ""
            return name + narrator.label(option)
        if option.verb == "dice":
            return ""
        return f"{narrator.question(question)} {narrator.label(option)}"

    def why_not(self, typed: str) -> str:
        """The rule against something that is not on offer, if there is one to name."""
        return self.rules.characters.refusal(self.delve, typed[:200])

    def rule(self, text: str) -> None:
        """One of `refereeing`'s commands, as JSON."""
        command, pending = refereeing.read(text), self.runner.progress.pending
        if isinstance(command, refereeing.Narrate):
            self.runner.told.append(refereeing.narration(self.delve, command))
        else:
            answered = pending and pending.source == "referee" and pending.tape.answers
            if answered and isinstance(command, refereeing.Roll):
                raise NotOfferedError("Players are answering the last call. Finish that one first.")
            self.runner.rule(text, aside=refereeing.is_aside(command))
            self.action = self.action or refereeing.in_words(command, self.rules.narrator)
        self.revision += 1

    def cancel(self) -> None:
        self.runner.cancel()
        self.revision += 1

    def ask_again(self, key: str | None = None) -> None:
        """Forget one of `runner.progress.standing`, or all of them."""
        standing = self.runner.progress.standing
        self.runner.progress.standing = {k: v for k, v in standing.items() if key not in (k, None)}
        self.revision += 1

    def roll_by_hand(self, character: str, by_hand: bool) -> None:
        """Whether this character's player types in real dice. It waits for no unfinished move."""
        if self.runner.questions:
            raise NotOfferedError("Answer the open question first.")
        others = [other for other in self.runner.progress.by_hand if other != character]
        self.runner.progress.by_hand = [*others, character] if by_hand else others
        self.revision += 1

    def _question(self, seat: Seat) -> tuple[str, Question | None]:
        for key, question in self.runner.questions.items():
            if seat.plays(question.who):
                return key, question
        return "", None
