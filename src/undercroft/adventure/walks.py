"""How creatures get about: their routes, their pace, and who comes to a noise."""

from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from undercroft.adventure.contents import Group
from undercroft.adventure.places import Area, Link

PAUSE = 10
"""The minutes that a group spends in each room of its round, or where it heard a noise."""
GATHERING = 5
"""The minutes before it sets out towards a noise."""
EARSHOT = 6
"""In minutes of walking."""
_IMPASSABLE = ("secret", "sealed", "one-way", "trapdoor")
"""Those who live here have the key or the knack of every other door."""


class Walk(NamedTuple):
    minutes: int
    links: tuple[Link, ...]


class Answer(NamedTuple):
    group: Group
    home: str
    minutes: int
    """From the noise until it comes in."""


def feet_across(area: Area) -> int:
    return 10 * max(1, round(len(area.cells) ** (0.5 if area.kind == "room" else 1)))


def minutes_across(area: Area) -> int:
    return 1 + feet_across(area) // 60


class Walks:
    """The key, the proof and play all read these, and so agree."""

    def __init__(self, areas: Mapping[str, Area], links_at: Mapping[str, Sequence[Link]]) -> None:
        self._areas, self._links_at = areas, links_at
        self._routes: dict[tuple[str, str], Walk | None] = {}
        self._answers: dict[str, Answer | None] = {}

    def outward(self, start: str, shut: Container[str] = ()) -> Iterator[tuple[str, Walk]]:
        """Each area that can be walked to without the `shut` links, nearest first."""
        reached: set[str] = set()
        frontier: list[tuple[int, int, str, tuple[Link, ...]]] = [(0, 0, start, ())]
        pushed = 0
        while frontier:
            minutes, _, area, links = heappop(frontier)
            if area in reached:
                continue
            reached.add(area)
            yield area, Walk(minutes, links)
            minutes += minutes_across(self._areas[area])
            for link in self._links_at[area]:
                beyond = link.beyond(area)
                if beyond not in reached and link.kind not in _IMPASSABLE and link.id not in shut:
                    pushed += 1
                    heappush(frontier, (minutes, pushed, beyond, (*links, link)))

    def route(self, start: str, end: str, shut: Container[str] = ()) -> Walk | None:
        if (start, end) not in self._routes:
            self._routes[start, end] = self._search(start, end, ())
        usual = self._routes[start, end]
        if usual and shut and any(link.id in shut for link in usual.links):
            return self._search(start, end, shut)
        return usual

    def _search(self, start: str, end: str, shut: Container[str]) -> Walk | None:
        return next((walk for area, walk in self.outward(start, shut) if area == end), None)

    def answer(self, area: str) -> Answer | None:
        """Only the nearest group comes, so that one fight does not bring on all the rest."""
        if area not in self._answers:
            self._answers[area] = self._nearest_answer(area)
        return self._answers[area]

    def _nearest_answer(self, area: str) -> Answer | None:
        for home, walk in self.outward(area):
            if walk.minutes > EARSHOT:
                break
            if home == area or self._areas[home].floor != self._areas[area].floor:
                continue
            for group in self._areas[home].groups:
                if group.answers and not group.hidden and (back := self.route(home, area)):
                    return Answer(group, home, GATHERING + back.minutes)
        return None
