"""Arranges a prompt's choices for the eye: by the thing that they act on, likely ones first."""

import re
from dataclasses import dataclass, field
from typing import Any

from undercroft.crawl import travelling
from undercroft.crawl.playthrough import Choice, Prompt
from undercroft.crawl.view import ExitView, View

_SELDOM = ("ranks", "split", "douse", "withdraw", "look-around")
_PLAIN_VERBS = ("look", "search", "talk", "approach", "sneak", "steal", "attack", "loot")
_AT_A_DOOR = ("listen", "force", "pick", "batter")


@dataclass
class Way:
    """One exit, with the choice that takes it and whatever else can be done there."""

    exit: ExitView
    go: Choice | None = None
    others: list[Choice] = field(default_factory=list)


@dataclass
class Heading:
    subject: str
    ways: dict[str, Way] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)


@dataclass
class Menu:
    likely: list[Heading]
    seldom: list[Heading]


def menu(prompt: Prompt, view: View[Any]) -> Menu:
    exits = {way.id: way for way in view.exits} if prompt.choices else {}
    likely: dict[str, Heading] = {}
    seldom: dict[str, Heading] = {}
    gathering = view.phase == "gathering"
    for choice in prompt.choices:
        takes_words = choice.default is not None and choice.verb != "travel"
        rare = choice.verb == "house" if gathering else choice.verb in _SELDOM or takes_words
        headings = seldom if rare and not prompt.interrupts else likely
        action, _, exit_id = choice.id.partition(":")
        at_exit = exit_id in exits and action in ("go", *_AT_A_DOOR)
        subject = travelling.SUBJECT if at_exit else choice.subject
        heading = headings.setdefault(subject, Heading(subject))
        if at_exit:
            way = heading.ways.setdefault(exit_id, Way(exits[exit_id]))
            if action == "go":
                way.go = choice
            else:
                way.others.append(choice)
        else:
            heading.choices.append(choice)
    return Menu(list(likely.values()), list(seldom.values()))


def brief(choice: Choice) -> str:
    """Under the heading "The altar", "Look at the altar" need only say "Look"."""
    start, _, end = choice.label.lower().rpartition(f" {choice.subject.lower()}")
    if not (choice.subject and start) or end or choice.verb not in _PLAIN_VERBS:
        return choice.label
    return re.sub(r"( at| to| from|:)$", "", choice.label[: len(start)])


def in_order(prompt: Prompt, view: View[Any]) -> list[Choice]:
    """As they are shown, which is how they are numbered for typing."""
    arranged, shown = menu(prompt, view), []
    for heading in arranged.likely + arranged.seldom:
        for way in heading.ways.values():
            shown += [way.go, *way.others] if way.go else way.others
        shown += heading.choices
    return shown
