"""Takes out what waits for something that the adventure no longer has anywhere."""

from operator import is_
from typing import Any

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Change, Needs, Rule, Trigger
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, within
from undercroft.adventure.removing import given_by, without
from undercroft.adventure.story import MISTAKEN, ClockStep, Ending

_ATTEMPTS = {Approach, Trigger, Ending, ClockStep}


def without_loose_ends(adventure: Adventure) -> Adventure:
    """The best ending stays, and asks less. So does anything that a person wrote."""
    while True:
        parts = within(adventure)
        had = given_by(parts) | {key for link in adventure.links for key in link.keys}
        things: tuple[Any, ...] = (*adventure.items, *adventure.people, *adventure.clues)
        lost = {t.id for t in things if not t.written and (t.id not in had or _is_mute(t))}
        flags = {part.flag for part in parts if type(part) is fx.SetFlag}
        flags |= {MISTAKEN, *(step.id for step in adventure.story.clock)}
        tidy = _Tidying(flags, lost).apply
        if not lost and all(map(is_, map(tidy, parts), parts)):
            return adventure
        tidied = remade(adventure, tidy)
        adventure = without(tidied, lost) if lost else tidied


def _is_mute(thing: Any) -> bool:
    return not (thing.text or getattr(thing, "name", ""))


class _Tidying:
    def __init__(self, flags: set[str], lost: set[str]) -> None:
        self.flags, self.lost = flags, lost

    def apply(self, part: Any) -> Any:
        kind = type(part)
        if kind is fx.Say:
            return part if part.text else None
        if kind is Change:
            return part if part.flag in self.flags else None
        if kind is Rule:
            return part if part.since is None or part.since in self.flags else None
        if kind not in _ATTEMPTS:
            return part
        if kind is Ending and part.rank == "best" and part.needs:
            eased = self._eased(part.needs)
            return part if eased == part.needs else part.model_copy(update={"needs": eased})
        if not vars(part).get("written"):
            waits = part.needs and not self.flags.issuperset(part.needs.flags)
            return None if waits or (kind is Approach and not part.label) else part
        return part

    def _eased(self, needs: Needs) -> Needs:
        kept = {
            name: tuple(one for one in getattr(needs, name) if one not in self.lost)
            for name in ("items", "people", "clues")
        }
        flags = tuple(flag for flag in needs.flags if flag in self.flags)
        return needs.model_copy(update={**kept, "flags": flags})
