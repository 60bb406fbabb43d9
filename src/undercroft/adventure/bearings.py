"""What an exit is called, and which wall it is in, for someone who stands in the area."""

import re
from collections.abc import Sequence

from undercroft import english
from undercroft.adventure.places import Area, Link
from undercroft.adventure.vocabulary import STEPS, Cell, Direction

_WAYS = {
    "opening": "an opening",
    "portcullis": "a portcullis",
    "sealed": "a sealed door",
    "secret": "the secret door",
    "stairs": "the stairs",
    "trapdoor": "a trapdoor",
}
_STYLES = {"arch": "an arch", "steps": "a few steps"}
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def way_name(link: Link) -> str:
    if link.name:
        return link.name
    if link.kind == "opening":
        return _STYLES.get(link.style, "an opening")
    return _WAYS.get(link.kind, "a door")


def heading(link: Link, area: Area) -> Direction:
    """The way that it leads, unless a ragged room has it facing one way on quite another side."""
    facing = link.heading(area.id)
    if area.kind != "room" or facing not in STEPS:
        return facing
    (x, y), (dx, dy) = _end(link, area.id), STEPS[facing]
    xs, ys = zip(*area.cells, strict=True)
    # As shares of the room's size, by which a long room's side walls stay its sides.
    east = (x + dx / 2 - sum(xs) / len(xs)) / (max(xs) - min(xs) + 1)
    south = (y + dy / 2 - sum(ys) / len(ys)) / (max(ys) - min(ys) + 1)
    if east * dx + south * dy >= abs(east * dy + south * dx) / 2:
        return facing
    return max(STEPS, key=lambda way: east * STEPS[way][0] + south * STEPS[way][1])


def told_apart(links: Sequence[Link], area: str, way: Direction) -> dict[str, str]:
    """By id, a name of its own for each of these exits, which are all in one wall."""
    down_the_wall = way in ("east", "west")
    first, last = ("northern", "southern") if down_the_wall else ("western", "eastern")
    alike: dict[str, list[Link]] = {}
    for link in sorted(links, key=lambda link: _end(link, area)[:: -1 if down_the_wall else 1]):
        alike.setdefault(way_name(link), []).append(link)
    names = {}
    for name, same in alike.items():
        noun = re.sub("^the ", "", english.the(name))
        between = ["middle"] if len(same) == 3 else [_nth(n) for n in range(len(same) - 2)]
        for link, which in zip(same, (first, *between, last), strict=False):
            names[link.id] = f"the {which} {noun}" if same[1:] else name
    return names


def _nth(after_the_first: int) -> str:
    within = after_the_first < len(_ORDINALS)
    return _ORDINALS[after_the_first] if within else f"number {after_the_first + 2}"


def _end(link: Link, area: str) -> Cell:
    return link.ends[area != link.a]
