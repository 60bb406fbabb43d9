"""Arranges a prompt's choices for the eye: by the thing that they act on, likely ones first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from undercroft import english
from undercroft.crawl.moves import examining, travelling
from undercroft.crawl.playthrough import Choice, Prompt
from undercroft.crawl.protocol.characters import Blank
from undercroft.crawl.view import ExitView, View

_PRESSING = ("loot", "recruit", "eat", "regroup", "switch")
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

    def brief(self, choice: Choice) -> str:
        """Under the heading "The altar", "Look at the altar" need only say "Look"."""
        start, _, end = choice.label.lower().rpartition(f" {self.subject.lower()}")
        if not (self.subject and start) or end or choice.verb not in _PLAIN_VERBS:
            return choice.label
        return re.sub(r"( at| to| from|:)$", "", choice.label[: len(start)])


@dataclass
class Setting:
    """What else bears on how a choice is shown."""

    asking: bool
    at_way_out: bool
    blanks: Sequence[Blank]


@dataclass
class Menu:
    likely: list[Heading]
    seldom: list[Heading]


def menu(prompt: Prompt, view: View) -> Menu:
    exits = {way.id: way for way in view.exits} if prompt.choices else {}
    likely: dict[str, Heading] = {}
    seldom: dict[str, Heading] = {}
    spread = _spread(prompt, view)
    for choice in prompt.choices:
        action, _, exit_id = choice.id.partition(":")
        at_exit = exit_id in exits and action in ("go", *_AT_A_DOOR)
        subject = travelling.SUBJECT if at_exit else choice.subject
        headings = likely if at_exit or subject in spread else seldom
        heading = headings.setdefault(subject, Heading(subject))
        if at_exit:
            way = heading.ways.setdefault(exit_id, Way(exits[exit_id]))
            if action == "go":
                way.go = choice
            else:
                way.others.append(choice)
        else:
            heading.choices.append(choice)
    # What can be done anywhere comes after the things that are here, and the ways on.
    ordered = sorted(likely.values(), key=lambda heading: heading.subject == examining.SUBJECT)
    return Menu(ordered, list(seldom.values()))


def _spread(prompt: Prompt, view: View) -> set[str]:
    """The subjects that are laid out. The rest, which are much the same everywhere, fold away."""
    choices = prompt.choices
    if prompt.interrupts or not choices:
        return {choice.subject for choice in choices}
    if view.phase == "gathering":
        return {choice.subject for choice in choices if choice.verb != "house"}
    if view.fighting or not view.area:
        return {c.subject for c in choices if c.default is None and c.verb != "withdraw"}
    things = (*(f.name for f in view.features), *(group.name for group in view.groups))
    pressing = (c.subject for c in choices if c.verb in _PRESSING)
    lamps = (c.subject for c in choices if c.verb in ("light", "brand") and view.light == "dark")
    here = ("", travelling.SUBJECT, examining.SUBJECT)
    return {*here, *map(english.capital, things), *pressing, *lamps}


def in_order(prompt: Prompt, view: View) -> list[Choice]:
    """As they are shown, which is how they are numbered for typing."""
    arranged, shown = menu(prompt, view), []
    for heading in arranged.likely + arranged.seldom:
        for way in heading.ways.values():
            shown += [way.go, *way.others] if way.go else way.others
        shown += heading.choices
    return shown
