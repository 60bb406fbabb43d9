"""What the proof finds. Each finding is a sentence or two that starts with its place."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft import english
from undercroft.adventure.site import Site

_MOST_NAMED = 8


class Verdict(NamedTuple):
    faults: tuple[str, ...]
    warnings: tuple[str, ...]
    """What an imported map is to blame for."""


class Findings:
    def __init__(self) -> None:
        self._found: dict[str, bool] = {}

    def add(self, place: str, text: str, *, excused: bool = False) -> None:
        self._found.setdefault(f"{place}: {text}", excused)

    def verdict(self) -> Verdict:
        found = self._found.items()
        return Verdict(
            tuple(text for text, excused in found if not excused),
            tuple(text for text, excused in found if excused),
        )


def imported(site: Site, area: str) -> bool:
    """Whether its floor's ways are a person's, who may have their reasons."""
    return site.floors[site.areas[area].floor].layout in ("imported", "written")


def areas_named(ids: Sequence[str]) -> str:
    """For a message: "area 4", "areas 4, 5 and p2"."""
    named = list(ids[:_MOST_NAMED])
    if len(ids) > _MOST_NAMED:
        named.append(f"{len(ids) - _MOST_NAMED:,} more")
    return f"area{'s' if len(ids) > 1 else ''} {english.listed(named)}"
