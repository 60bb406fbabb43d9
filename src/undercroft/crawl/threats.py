"""What foes are about to do. They settle it before the party acts, and it shows."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from undercroft.crawl import events, menus
from undercroft.crawl.delve import Delve
from undercroft.crawl.menus import Named
from undercroft.crawl.state import Fight
from undercroft.engine.choices import Phrase, Words

NamedT = TypeVar("NamedT", bound=Named)


def take_aim(delve: Delve, fight: Fight, foe: str, among: Sequence[NamedT]) -> NamedT:
    """Settle whom this foe will go for on its turn."""
    mark = menus.pick_in_secret(delve, "target", among, "picked") if among[1:] else among[0]
    fight.aims[foe] = mark.id
    return mark


def victim(delve: Delve, fight: Fight, foe: str, among: Sequence[NamedT]) -> NamedT:
    """Whom it aimed at, if it can still get at them, and otherwise whoever the dice pick."""
    if aim := fight.aims.pop(foe, ""):
        for mark in among:
            if mark.id == aim:
                return mark
    return menus.pick_in_secret(delve, "target", among, "target") if among[1:] else among[0]


def going_for(mark: Named) -> Phrase:
    return Phrase("going-for", (mark.name,))


def announce(delve: Delve, threats: Iterable[tuple[str, Phrase]]) -> None:
    """In one line. Each is a foe's name, and words such as "going for Edda"."""
    alike: dict[Phrase, list[Words]] = {}
    for name, threat in threats:
        alike.setdefault(threat, []).append(name)
    if alike:
        parts = (Phrase("threat", (tuple(names), threat)) for threat, names in alike.items())
        delve.table.tell(events.Threatened(tuple(parts)))
