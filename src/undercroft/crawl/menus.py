"""Menus within a move: of things, of characters, of what a spell or a shop can do just now."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from undercroft.crawl.delve import AnyDelve
from undercroft.crawl.events import Happened
from undercroft.crawl.state import H
from undercroft.engine.choices import About, Option, Question, free_text
from undercroft.engine.table import Table

T = TypeVar("T")
NEVER_MIND = Option("never-mind", "never-mind")
LONGEST_NAME = 60


class Use(Struct):
    option: Option
    effect: Callable[[], object]
    cost: int | None = None
    """In whatever its menu counts: hit points, pence."""


def pick(
    delve: AnyDelve,
    topic: str,
    things: Iterable[tuple[Option, T]],
    about: About = (),
    who: str | None = None,
) -> T | None:
    """The thing whose option is chosen, or None if the player thinks better of it."""
    if not (offered := list(things)):
        delve.table.tell(Happened("no-choice"))
        return None
    options = [option for option, _ in offered]
    answer = delve.table.ask(Question(topic, [*options, NEVER_MIND], about, who))
    return next((thing for option, thing in offered if option.id == answer.id), None)


def pick_hero(
    delve: AnyDelve, topic: str, heroes: Iterable[H], who: str | None = None, *, pays: bool = False
) -> H | None:
    """With `pays`, being picked is a cost to the character."""
    named = (
        (Option(hero.id, "named", (hero.name,), costs=(hero.id,) * pays), hero) for hero in heroes
    )
    return pick(delve, topic, named, who=who)


def choose(
    delve: AnyDelve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> Use | None:
    return pick(delve, topic, ((use.option, use) for use in uses), about, who)


def choose_and_do(
    delve: AnyDelve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> None:
    if use := choose(delve, topic, uses, about, who):
        use.effect()


def ask_name(
    table: Table, topic: str, suggestion: str, about: About = (), who: str | None = None
) -> str:
    """A few words on one line."""
    answer = table.ask(free_text(topic, suggestion, about, who))
    return " ".join(answer.text.split())[:LONGEST_NAME] or suggestion
