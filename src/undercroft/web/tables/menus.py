"""Arranges a prompt's choices for the eye: by the thing that they act on, likely ones first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from undercroft.crawl.moves import examining, travelling
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.playthrough import Choice, Prompt
from undercroft.crawl.protocol.characters import Blank
from undercroft.crawl.view import ExitView, View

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
    continued: bool = False
    """A drawer whose subject also heads some choices that are laid out."""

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
    ways_on = next((c.subject for c in prompt.choices if c.heading == travelling.SUBJECT.key), None)
    for choice in prompt.choices:
        target, headings = choice.target, seldom if choice.folded else likely
        at_the_door = choice.verb in _AT_A_DOOR and not choice.folded
        if target and target.kind == "exit" and (choice.verb in WALKING or at_the_door):
            subject = ways_on or choice.subject
            heading = headings.setdefault(subject, Heading(subject))
            way = heading.ways.setdefault(target.id, Way(exits[target.id]))
            if choice.verb in WALKING:
                way.go = choice
            else:
                way.others.append(choice)
        else:
            headings.setdefault(choice.subject, Heading(choice.subject)).choices.append(choice)
    if ways_on and not view.facing:
        for shut in (way for way in exits.values() if way.barrier):
            if not any(shut.id in h.ways for h in (*likely.values(), *seldom.values())):
                likely.setdefault(ways_on, Heading(ways_on)).ways[shut.id] = Way(shut)
    # What can be done anywhere comes after the things that are here, and the ways on.
    anywhere = {c.subject for c in prompt.choices if c.heading == examining.SUBJECT.key}
    ordered = sorted(likely.values(), key=lambda heading: heading.subject in anywhere)
    for subject in likely.keys() & seldom.keys():
        seldom[subject].continued = True
    return Menu(ordered, list(seldom.values()))


def in_order(prompt: Prompt, view: View) -> list[Choice]:
    """As they are shown, which is how they are numbered for typing."""
    arranged, shown = menu(prompt, view), []
    for heading in arranged.likely + arranged.seldom:
        for way in heading.ways.values():
            shown += [way.go, *way.others] if way.go else way.others
        shown += heading.choices
    return shown
