"""A menu within a move: the ways in which a spell, a thing or a shop can be used just now."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from undercroft.crawl.party import NEVER_MIND
from undercroft.engine.choices import About, Option, Question
from undercroft.rulesets.realms.fight.state import Delve


class Use(Struct):
    option: Option
    effect: Callable[[], object]
    cost: int | None = None
    """In hit points, where it is not the spell's own."""


def choose(
    delve: Delve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> Use | None:
    """None if the player thinks better of it."""
    options = [use.option for use in uses]
    answer = delve.table.ask(Question(topic, [*options, NEVER_MIND], about, who))
    return next((use for use in uses if use.option.id == answer.id), None)


def choose_and_do(
    delve: Delve, topic: str, uses: Sequence[Use], about: About = (), who: str | None = None
) -> None:
    if use := choose(delve, topic, uses, about, who):
        use.effect()
