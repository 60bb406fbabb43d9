"""`play` for a person: the story, a text map, and choices by number or in words."""

import shlex
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from undercroft import english
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.playthrough import SOLO, Choice, Prompt
from undercroft.crawl.summary import summarise
from undercroft.errors import FileError, NotOfferedError, UndercroftError
from undercroft.render.text_map import text_legend, text_map
from undercroft.store.games import SavedGame
from undercroft.store.library import Library

if TYPE_CHECKING:
    from undercroft.api.understanding import Conversation, Turn

_WIDEST = 100
_STYLES = {
    "place": "bold underline",
    "read-aloud": "italic",
    "harm": "red",
    "gain": "green",
    "clue": "cyan",
    "aside": "dim",
    "ending": "bold",
}
_AT_THE_END = "The game is over. Press Enter to leave, or type 'undo' to take back the last move."
_HELP = """\
Type a number, or say what you do: search the altar, then go north; wedge the door; run away!
You can ask, too: who is hurt? where have we not been? what does that spell do?
  map      the floor as far as you know it      party    the character sheets
  pack     what you carry                       recap    the task, clues and ways not taken
  undo     take back the last move              options  list the choices again
  ask me   forget 'always' and 'never'          dice     roll real dice and type them in, or stop
  more     the choices that are folded away     quit     stop; every move is already saved"""


class Screen:
    def __init__(self, game: SavedGame, library: Library) -> None:
        self.game, self.library = game, library
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, _WIDEST)
        self.commands: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("help", "?", "h"), lambda: self.say(_HELP)),
            **dict.fromkeys(("map", "m"), self.show_whole_map),
            **dict.fromkeys(("party", "p", "sheet"), self.show_party),
            **dict.fromkeys(("pack", "i", "inventory"), self.show_pack),
            **dict.fromkeys(("recap", "clues"), self.show_recap),
            **dict.fromkeys(("options", ""), self.show_prompt),
            "undo": self.undo,
            "ask me": self.ask_again,
            "dice": self.toggle_dice,
        }

    @cached_property
    def conversation(self) -> "Conversation":
        """Its vocabulary is slow to read, so the first prompt does not wait for it."""
        from undercroft.api.understanding import Conversation

        return Conversation(lambda: self.game.play, self.game.choose)

    def run(self, *, resumed: bool) -> None:
        self.say(self.game.play.view.title, "bold")
        self.say(
            f"Saved as you go, as {self.game.label.name!r}. Type 'help' for commands.\n", "dim"
        )
        if resumed:
            if self.game.overtaken:
                self.say("Its campaign has gone on without it, and will not change.\n", "yellow")
            self.show_recap()
        self.tell(self.game.journal(last=12 if resumed else None))
        while True:
            try:
                typed = input("> ").strip()
            except (EOFError, KeyboardInterrupt):
                typed = "quit"
            over = self.game.play.view.over
            if typed.lower() in ("quit", "q", "exit") or (over and not typed):
                name = shlex.quote(self.game.label.name)
                self.say("" if over else f"\nTo carry on: undercroft play --resume {name}", "dim")
                return
            try:
                self.obey(typed)
            except FileError:
                raise
            except UndercroftError as error:
                self.say(str(error), "yellow")

    def obey(self, typed: str) -> None:
        if command := self.commands.get(typed.lower()):
            command()
            return
        if self.game.play.view.over:
            raise NotOfferedError(_AT_THE_END)
        choices = _grouped(self.game.play.prompt())
        if typed.lower() == "more" and any(choice.folded for choice in choices):
            self.show_choices(choices, folded=True)
            return
        turn = self.conversation.say(typed, choices)
        while self.report(turn, echo=not typed.isdigit()):
            if not confirm(f"{english.sentence(turn.offered[0].label)} Are you sure?"):
                self.conversation.drop()
                return
            turn = self.conversation.pick(0)

    def report(self, turn: "Turn", *, echo: bool) -> bool:
        """True if there is something to confirm."""
        if turn.done:
            if echo:
                self.say(" ".join(f"→ {english.sentence(m.label)}" for m in turn.done), "dim")
            self.tell(turn.told)
        if turn.reply:
            self.say(turn.reply, "yellow" if turn.refused else "")
        if len(turn.offered) == 1 and turn.offered[0].costly:
            return True
        if turn.offered:
            from undercroft.api.understanding import LETTERS

            self.say("Did you mean this? Type its letter, or say something else.", "yellow")
            for letter, meant in zip(LETTERS, turn.offered, strict=False):
                self.console.print(_text(f"{letter:>3} ", "bold cyan") + _text(meant.label))
        return False

    def say(self, text: str, style: str = "") -> None:
        self.console.print(_text(text, style))

    def tell(self, entries: Iterable[JournalEntry]) -> None:
        moved = False
        for entry in entries:
            if not entry.reaches(SOLO):
                continue
            line = _text(entry.text, _STYLES.get(entry.tone, ""))
            line.append(entry.plain().removeprefix(entry.text), "dim")
            moved |= entry.tone == "place"
            above, indent = int(entry.tone in ("place", "ending")), 2 * (entry.tone == "read-aloud")
            self.console.print(Padding(line, (above, 0, 0, indent), expand=False))
        view = self.game.play.view
        if moved and view.area and not view.fighting and not view.over:
            self.show_map(13)
        self.show_prompt()

    def show_whole_map(self) -> None:
        self.say(text_legend(self.show_map(60)), "dim")

    def show_map(self, height: int) -> str:
        drawing = text_map(self.game.play.view.chart(), width=self.console.width, height=height)
        self.console.print(_text(f"\n{drawing}"), no_wrap=True)
        return drawing

    def show_prompt(self) -> None:
        prompt = self.game.play.prompt()
        if not prompt.choices:
            self.show_ending()
            return
        self.show_status()
        self.say(prompt.question, "bold")
        self.show_choices(_grouped(prompt), folded=False)
        if count := sum(choice.folded for choice in prompt.choices):
            self.say(f"    Type 'more' for {english.counted(count, 'other')}.", "dim")

    def show_choices(self, choices: list[Choice], *, folded: bool) -> None:
        subject, line = None, Text()
        for number, choice in enumerate(choices, 1):
            if choice.folded != folded:
                continue
            item = _text(f"{number:>3} ", "bold cyan") + _text(choice.label)
            chance = "" if choice.chance is None else f"{choice.chance:.0%}"
            if aside := ", ".join(filter(None, (choice.note, chance))):
                item += _text(f" ({aside})", "dim")
            # Choices about one thing share a line while they fit.
            if line and (choice.subject != subject or len(line) + len(item) > self.console.width):
                self.console.print(line)
                line = Text()
            subject, line = choice.subject, line + item + Text(" ")
        self.console.print(line)

    def show_ending(self) -> None:
        won = summarise(self.game.outset().delve, self.game.play.delve)
        if won.rank:
            self.say(f"\nThis is {won.rank}.", "bold")
        if won.money:
            before = f" (it held {won.money_before})" if won.money_before else ""
            self.say(f"\nThe purse holds {won.money}{before}.", "green")
        for hero in won.survivors:
            before = f" (before: {hero.experience_before})" if hero.experience_before else ""
            self.say(f"{hero.name}: {hero.experience or 'alive'}{before}")
        for words, names in (
            ("Found", won.found),
            ("Fallen", ["; ".join(won.fallen)] if won.fallen else []),
            ("Retired", won.retired),
        ):
            if names:
                self.say(f"{words}: {english.listed(names)}.")
        if key := self.library.campaign_of(self.game.key):
            name = shlex.quote(self.library.campaigns.item(key).name)
            self.say(
                f"For what came of it, and the next jobs: undercroft campaign show {name}", "dim"
            )
        elif won.survivors:
            name = shlex.quote(self.game.label.name)
            self.say(
                f"To keep this party for another adventure: undercroft saves keep {name}", "dim"
            )
        self.say(_AT_THE_END, "dim")

    def show_status(self) -> None:
        view = self.game.play.view
        parts = []
        for hero in view.heroes:
            if hero.living:
                sheet = view.sheet(hero)
                health = sheet.meters[0]
                marks = "".join(f", {condition}" for condition in sheet.conditions)
                parts.append(f"{hero.name} {health.value}/{health.maximum}{marks}")
        if view.torch_left and view.light == "torch":
            parts.append(f"torch {view.torch_left} min")
        self.say("\n" + " | ".join(parts), "dim")
        if shut := [way for way in view.exits if not way.passable and not view.fighting]:
            ways = (f"{way.direction}, {way.name} ({way.barrier})" for way in shut)
            self.say(f"No way through: {'; '.join(ways)}.", "dim")
        if battle := view.battle:
            foes = (
                f"{foe.name} ({', '.join(filter(None, (foe.health, *foe.conditions, foe.intent)))})"
                for foe in battle.foes
            )
            self.say(f"Round {battle.round}: {', '.join(foes)}. {battle.note}", "dim")

    def show_party(self) -> None:
        view = self.game.play.view
        for hero in view.heroes:
            sheet = view.sheet(hero)
            standing = f"{hero.rank} rank" if hero.status == "up" else hero.status
            self.say(f"\n{hero.name}: {sheet.calling} ({standing})", "bold")
            meters = (f"{meter.name} {meter.value}/{meter.maximum}" for meter in sheet.meters)
            self.say(", ".join((*meters, *(f"{name} {value}" for name, value in sheet.stats))))
            for heading, lines in (*sheet.sections, ("Conditions", sheet.conditions)):
                if lines:
                    self.say(f"{heading}: {'; '.join(lines)}")

    def show_pack(self) -> None:
        view = self.game.play.view
        torches, rations = (
            english.counted(view.torches, "torch", "torches"),
            english.counted(view.rations, "ration"),
        )
        self.say(
            f"{view.money}, {torches}, {rations}. Time so far: {english.duration(view.minutes)}."
        )
        for thing in (*view.pack, *view.companions):
            self.say(f"- {thing.name}. {thing.text}")

    def show_recap(self) -> None:
        view = self.game.play.view
        self.say(view.task)
        keys = [thing.name for thing in view.pack if thing.kind in ("key", "quest")]
        inquiry, late = view.inquiry, view.lateness
        evidence = [held.text for held in inquiry.evidence] if inquiry else []
        asked = []
        if inquiry:
            asked += evidence or ["You have no evidence yet."]
            asked += (f"Not so: {text}" for text in inquiry.mistakes)
            asked += [f"The answer: {inquiry.solution}"] * bool(inquiry.solution)
        people = [
            ", ".join(filter(None, (one.name, one.role))) + " (dead)" * one.dead
            for one in view.people
        ]
        for heading, lines in (
            ("How late it is", [*late.signs, late.words] if late else []),
            ((inquiry and inquiry.question) or "The evidence", asked),
            ("People", people),
            ("Clues", [clue for clue in view.clues if clue not in evidence]),
            ("Keys", keys),
            ("Not yet tried", view.unexplored()),
        ):
            if lines:
                self.say(heading, "bold")
                self.say("\n".join(f"- {line}" for line in lines))
        self.say("")

    def undo(self) -> None:
        last = self.game.last_action()
        self.game.rewind()
        self.say(f"This is taken back: {last and last.action}", "dim")
        if self.game.overtaken:
            self.say("The campaign has gone on without this game, and will not change.", "yellow")
        self.show_prompt()

    def ask_again(self) -> None:
        with self.game.changing() as play:
            play.ask_again()
        self.say("You will be asked every time.", "dim")

    def toggle_dice(self) -> None:
        with self.game.changing() as play:
            by_hand = not play.runner.progress.by_hand
            for hero in play.view.heroes:
                play.roll_by_hand(hero.id, by_hand)
        self.say("You roll the dice." if by_hand else "Undercroft rolls the dice.", "dim")


def confirm(question: str) -> bool:
    try:
        return input(f"{english.printable(question)} (y/n) ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _text(text: str, style: str = "") -> Text:
    return Text(english.printable(text), style)


def _grouped(prompt: Prompt) -> list[Choice]:
    subjects = list(dict.fromkeys(choice.subject for choice in prompt.choices))
    return sorted(
        prompt.choices, key=lambda choice: (choice.folded, subjects.index(choice.subject))
    )
