"""What a bot has left undone in each area, and so where it is worth going back to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from undercroft.crawl.view import Possessions, View
from undercroft.playtesting.preferences import NEVER, Reluctance

PATIENCE = 4
"""How often a bot comes back to something that has beaten it."""


@dataclass(slots=True)
class Unfinished:
    chores: Reluctance
    """Of the most welcome thing that was not done."""
    exits: dict[str, Reluctance]
    """Those that led somewhere new."""
    hope: Reluctance = NEVER
    """How soon to come back if the party finds something new."""
    had: Possessions = ([], 0)


class BotMemory:
    def __init__(self) -> None:
        self.done: set[tuple[str | None, str]] = set()
        """Options taken, by area."""
        self.backed: Counter[str | None] = Counter()
        """How often the party has backed away or run from each area."""
        self._left: dict[str, Unfinished] = {}
        self._daunting: dict[str, Reluctance] = {}
        self._set_off: Counter[str] = Counter()
        self._explored = 0

    def note(self, view: View, area: str, left: Unfinished) -> None:
        """The party has the run of this area."""
        self._daunting.pop(area, None)
        left.had = view.possessions
        self._left[area] = left
        if view.explored != self._explored:
            self._explored = view.explored
            self._set_off.clear()

    def look_again(self, areas: Iterable[str]) -> None:
        """Those that the party has been in before, on an earlier visit to the site."""
        self._left |= {area: Unfinished(0, {}) for area in areas}

    def back_off(self, area: str | None, *, fearsome: bool = False) -> None:
        self.backed[area] += 1
        if area is None:
            return
        self._left[area] = Unfinished(0, {})
        if fearsome:
            self._daunting[area] = NEVER if self.backed[area] > 1 else 4
        else:
            self._daunting[area] = 4 if self.backed[area] >= PATIENCE else 2

    def hasten(self, area: str) -> None:
        """What was put off there can wait no longer."""
        if left := self._left.get(area):
            left.chores = 0

    def may_set_off(self, area: str) -> bool:
        """Counts the attempt. A place that the party keeps failing to reach is given up."""
        self._set_off[area] += 1
        return self._set_off[area] <= 3 * PATIENCE

    def best(self, view: View, limit: Reluctance) -> tuple[str, Reluctance] | None:
        """The nearest other area with the least unwelcome business, if that is under `limit`."""
        here, now = view.area, view.possessions
        levels = {
            area: level
            for area, left in self._left.items()
            if area != here and (level := self._level(area, left, now)) < limit
        }
        nerve = min(levels.values(), default=limit)
        while nerve < limit:
            wanted = {area for area, level in levels.items() if level <= nerve}
            area = view.nearest(wanted, troubled=nerve > 0) if wanted else None
            if area is None:
                nerve += 1
                continue
            # An exit that was left may since have been reached from its other side.
            left = self._left[area]
            if left.exits:
                new = {way.id for way in view.exits_of(area) if way.leads_to is None}
                left.exits = {way: level for way, level in left.exits.items() if way in new}
            levels[area] = self._level(area, left, now)
            if levels[area] <= nerve:
                return area, nerve
        return None

    def _level(self, area: str, left: Unfinished, now: Possessions) -> Reluctance:
        level = min(left.chores, *left.exits.values()) if left.exits else left.chores
        if left.had[0] != now[0]:
            level = min(level, left.hope)
        elif left.had[1] != now[1]:
            level = min(level, max(left.hope, NEVER - 1))
        if self._set_off.get(area, 0) > 2 * PATIENCE:
            return NEVER
        return max(level, self._daunting.get(area, 0))
