"""Arranges a prompt's choices for the eye: by the thing that they act on, likely ones first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from undercroft.crawl.moves import examining, travelling
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.playthrough import Choice, Prompt
from undercroft.crawl.protocol.characters import Blank
from undercroft.crawl.view import ExitView, View

_PRESSING = ("await", "loot", "recruit", "eat", "regroup", "switch")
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
    ways_on = next((c.subject for c in prompt.choices if c.heading == travelling.SUBJECT.key), None)
    for choice in prompt.choices:
        target = choice.target
        if target and target.kind == "exit" and choice.verb in (*WALKING, *_AT_A_DOOR):
            subject = ways_on or choice.subject
            heading = likely.setdefault(subject, Heading(subject))
            way = heading.ways.setdefault(target.id, Way(exits[target.id]))
            if choice.verb in WALKING:
                way.go = choice
            else:
                way.others.append(choice)
        else:
            headings = likely if choice.subject in spread else seldom
            headings.setdefault(choice.subject, Heading(choice.subject)).choices.append(choice)
    # What can be done anywhere comes after the things that are here, and the ways on.
    anywhere = {c.subject for c in prompt.choices if c.heading == examining.SUBJECT.key}
    ordered = sorted(likely.values(), key=lambda heading: heading.subject in anywhere)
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
    pressing = (*_PRESSING, "light", "brand") if view.light == "dark" else _PRESSING
    return {c.subject for c in choices if c.verb in pressing or _is_about_here(c)}


def _is_about_here(choice: Choice) -> bool:
    if choice.heading:
        return choice.heading in (travelling.SUBJECT.key, examining.SUBJECT.key)
    aimed = choice.target is not None and choice.target.kind in ("feature", "group")
    return aimed or not choice.subject


def in_order(prompt: Prompt, view: View) -> list[Choice]:
    """As they are shown, which is how they are numbered for typing."""
    arranged, shown = menu(prompt, view), []
    for heading in arranged.likely + arranged.seldom:
        for way in heading.ways.values():
            shown += [way.go, *way.others] if way.go else way.others
        shown += heading.choices
    return shown
