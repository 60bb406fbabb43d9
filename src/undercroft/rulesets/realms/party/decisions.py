"""Who rolls and chooses while a character is made or raised: a player, or a random stream."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from undercroft import english
from undercroft.crawl.toolkit import About, Option, Question, Stream, Table, menus
from undercroft.rulesets.realms.adventurer import Adventurer

T = TypeVar("T", bound=str)


class ChoiceText(NamedTuple):
    """What a player is told of a choice, besides its name."""

    verb: str = "choice"
    figures: About = ()
    note: str = ""


Show = Callable[[T], ChoiceText]


def _by_name(_: str) -> ChoiceText:
    return ChoiceText()


class Decisions(Protocol):
    def dice(self, purpose: str, count: int) -> int: ...

    def pick(
        self, topic: str, choices: Sequence[T], show: Show[T] = _by_name, *about: str | int
    ) -> T:
        """The first choice is the sensible one. `about` follows the name in the question."""

    def word(self, topic: str, suggestions: Sequence[str]) -> str: ...


class RandomDecisions:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def dice(self, purpose: str, count: int) -> int:
        return self.stream.dice(count)

    def pick(
        self, topic: str, choices: Sequence[T], show: Show[T] = _by_name, *about: str | int
    ) -> T:
        return choices[0]

    def word(self, topic: str, suggestions: Sequence[str]) -> str:
        return self.stream.pick(suggestions)


class PlayerDecisions:
    def __init__(self, table: Table, hero: Adventurer | None = None) -> None:
        """With no `hero`, the character is yet to be made, and any player may answer."""
        self.table = table
        self.name = hero.name if hero else ""
        self.who = hero.id if hero else None

    def dice(self, purpose: str, count: int) -> int:
        return sum(self.table.roll(purpose, count, who=self.who))

    def pick(
        self, topic: str, choices: Sequence[T], show: Show[T] = _by_name, *about: str | int
    ) -> T:
        if len(choices) == 1:
            return choices[0]
        by_id = {english.slug(choice): choice for choice in choices}
        options = []
        for key, choice in by_id.items():
            verb, figures, note = show(choice)
            options.append(Option(key, verb, (choice, *figures), note=note))
        return by_id[self.table.ask(Question(topic, options, (self.name, *about), self.who)).id]

    def word(self, topic: str, suggestions: Sequence[str]) -> str:
        (face,) = self.table.roll(topic, 1, len(suggestions), audience=())
        return menus.ask_name(self.table, topic, suggestions[face - 1], (self.name,), self.who)
