"""Slips for the players to hold: the hook, and each piece of evidence."""

from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.render.key.index import Index
from undercroft.render.key.runs import finish, plain
from undercroft.render.print.typesetting import Pdf, PrintStyle, typeset


@dataclass(frozen=True, slots=True)
class Handout:
    title: str
    text: str
    note: str
    """For the referee: when to hand it over."""


@dataclass(frozen=True, slots=True)
class Handouts:
    title: str
    handouts: tuple[Handout, ...]


def evidence(site: Site) -> tuple[Handout, ...]:
    """No slip says which conclusion it favours."""
    index, slips = Index(site), []
    for clue in site.evidence.values():
        homes = english.listed(index.homes("clue", clue.id), "or")
        text = plain(finish(clue.text, site.areas))
        note = f"Found in {homes}" if homes else "Evidence"
        slips.append(Handout(english.capital(clue.thing), text, note))
    return tuple(slips)


def handouts_pdf(site: Site, look: PrintStyle, *, player: bool = False) -> Pdf:
    adventure, story = site.adventure, site.adventure.story
    hook = Handout(adventure.title, f"{story.hook}\n\n{story.task}".strip(), "At the start")
    slips = (hook, *(() if player else evidence(site)))
    return typeset("handouts", Handouts(adventure.title, slips), look)
