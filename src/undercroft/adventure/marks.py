"""What the referee's map shows of the key: creatures, treasure and the rounds of patrols."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Literal

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.effects import Gain
from undercroft.adventure.furniture.placing import arranged
from undercroft.adventure.furniture.room import SIDES, beside
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site, effects_of
from undercroft.adventure.vocabulary import Cell


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Literal["foes", "others", "lurkers", "treasure"]
    """`others` are not hostile, and `lurkers` are out of sight until something brings them."""
    area: str
    count: int = 0
    near: Cell | None = None


Route = tuple[Cell, ...]


def marks(site: Site, areas: Mapping[str, Area], moved: Mapping[str, str]) -> Iterator[Mark]:
    """`moved` has the area of each group that has left its own, or "" for one that is gone."""
    for group in site.groups.values():
        if (where := moved.get(group.id, site.home.get(group.id, ""))) in areas:
            count = sum(kind.count for kind in group.members)
            if group.hidden and group.id not in moved:
                yield Mark("lurkers", where, count)
            else:
                yield Mark("foes" if group.attitude == "hostile" else "others", where, count)
    for area in areas.values():
        holders: list[Feature | Group] = [*area.features, *area.groups]
        if holder := next((thing for thing in holders if _has_treasure(site, thing)), None):
            yield Mark(
                "treasure", area.id, near=holder.cell if isinstance(holder, Feature) else None
            )


def _has_treasure(site: Site, thing: Feature | Group) -> bool:
    gains = (fx for effects in effects_of(thing) for fx in effects if isinstance(fx, Gain))
    return any(
        gain.coins or any(site.items[i].value or site.items[i].kind == "gear" for i in gain.items)
        for gain in gains
    )


def patrols(site: Site, areas: Container[str]) -> Iterator[Route]:
    """Each leg of each round, by the shortest way that needs no secret door."""
    legs = {
        tuple(sorted(leg)): None
        for group in site.groups.values()
        for leg in pairwise((*group.round, *group.round[:1]))
        if leg[0] != leg[1] and leg[0] in areas and leg[1] in areas
    }
    for start, end in legs:
        if route := _route(site, start, end, areas):
            yield route


def _route(site: Site, start: str, end: str, areas: Container[str]) -> Route:
    first, last = (_middle(site, area) for area in (start, end))
    before: dict[tuple[str, Cell], tuple[str, Cell] | None] = {(start, first): None}
    queue, ground, doors = list(before), dict[str, set[Cell]](), set[Cell]()
    for area, cell in queue:
        if (area, cell) == (end, last):
            break
        if area not in ground:
            ground[area] = _footing(site, area)
        onward = [(area, step) for side in SIDES if (step := beside(cell, side)) in ground[area]]
        for link in site.exits(area):
            near, far = link.ends if link.a == area else link.ends[::-1]
            if near == cell and not link.secret and link.beyond(area) in areas:
                onward.append((link.beyond(area), far))
                doors |= {near, far}
        for place in onward:
            if place not in before:
                before[place] = area, cell
                queue.append(place)
    route: list[Cell] = []
    here = (end, last) if (end, last) in before else None
    while here:
        (area, cell), here = here, before[here]
        # It cuts across a room wherever there is floor all the way.
        straight = route and here and here[0] == area and _clear(route[-1], here[1], ground[area])
        if cell in doors or not straight:
            route.append(cell)
    return tuple(route)


def _footing(site: Site, area: str) -> set[Cell]:
    """All but a drop, which is crossed by its bridge."""
    whole = arranged(site, site.areas[area])
    spans = {piece.cell for piece in whole.fittings.pieces}
    return whole.room.cells - (whole.room.chasm | set(whole.fittings.chasm)) | spans


def _clear(a: Cell, b: Cell, ground: set[Cell]) -> bool:
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True))
    return ground.issuperset(product(xs, ys))


def _middle(site: Site, area: str) -> Cell:
    room = arranged(site, site.areas[area]).room
    x, y = room.middle
    cells = sorted(room.body & _footing(site, area) or room.body)
    return min(cells, key=lambda c: abs(c[0] * 10 + 5 - x) + abs(c[1] * 10 + 5 - y))
