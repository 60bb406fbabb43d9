"""Menus within a move: of things, of characters, of what a spell or a shop can do just now."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from undercroft.crawl import paper
from undercroft.crawl.delve import Delve
from undercroft.crawl.events import Happened, Picked
from undercroft.crawl.state import H
from undercroft.engine.choices import About, Option, Question, Target, free_text
from undercroft.engine.events import REFEREE
from undercroft.engine.table import Table

T = TypeVar("T")
NamedT = TypeVar("NamedT", bound="Named")
NEVER_MIND = Option("never-mind", "never-mind")


class Named(Protocol):
    """A character or a foe."""

    id: str
    name: str


class Use(Struct):
    option: Option
    effect: Callable[[], object]
    cost: int | None = None
    """In whatever its menu counts: hit points, pence."""


def naming(
    target: Target, verb: str = "named", *more: str | int, costs: tuple[str, ...] = ()
) -> Option:
    """An answer that picks someone or something out. `more` follows its name in the label."""
    return Option(target.id, verb, (target.name, *more), target=target, costs=costs)


def pick(
    delve: Delve,
    topic: str,
    things: Iterable[tuple[Option, T]],
    about: About = (),
    who: str | None = None,
) -> T | None:
    """The thing whose option is chosen, or None if the player thinks better of it."""
    offered = list(things)
    likely = [entry for entry in offered if entry[0].chance is None or not entry[0].hopeless]
    if not (offered := likely or offered):
        delve.table.tell(Happened("no-choice"))
        return None
    options = [option for option, _ in offered]
    answer = delve.table.ask(Question(topic, [*options, NEVER_MIND], about, who))
    return next((thing for option, thing in offered if option.id == answer.id), None)


def pick_hero(
    delve: Delve, topic: str, heroes: Iterable[H], who: str | None = None, *, pays: bool = False
) -> H | None:
    """With `pays`, being picked is a cost to the character."""
    named = ((naming(hero.as_target, costs=(hero.id,) * pays), hero) for hero in heroes)
    return pick(delve, topic, named, who=who)


def pick_in_secret(
    delve: Delve, purpose: str, among: Sequence[NamedT], how: Literal["picked", "target"]
) -> NamedT:
    """One of `among`, by the referee's die. As a `target`, they are about to be attacked."""
    chosen = among[delve.table.roll(purpose, 1, len(among), audience=REFEREE)[0] - 1]
    if not delve.unread:
        delve.table.tell(Picked(chosen.name, how), REFEREE)
    return chosen


def choose(
    delve: Delve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> Use | None:
    return pick(delve, topic, ((use.option, use) for use in uses), about, who)


def choose_and_do(
    delve: Delve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> None:
    if use := choose(delve, topic, uses, about, who):
        use.effect()


def ask_name(
    table: Table, topic: str, suggestion: str, about: About = (), who: str | None = None
) -> str:
    """A few words on one line. Too many are refused, which leaves the question open."""
    answer = table.ask(free_text(topic, suggestion, about, who))
    return paper.short(answer.text) or suggestion
