"""A working copy of an adventure's map, for the length of one step."""

from collections.abc import Collection, Container, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import within
from undercroft.adventure.places import Area, Link, LinkKind, Shape
from undercroft.adventure.removing import without
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import (
    HEADING,
    across,
    ahead,
    beside,
    in_reading_order,
    towards,
)


class Drawn(NamedTuple):
    adventure: Adventure
    chosen: str = ""
    """What the step made or changed, such as "area/3", "link/3-4" or "feature/table-1"."""
    said: str = ""
    """Anything that it did besides what was asked."""


class Ground(NamedTuple):
    """What is in each cell of one floor."""

    owner: dict[Cell, str]
    doorways: dict[Cell, Link]
    mouths: dict[Cell, str]
    """The area of each flight that leads off the map, and of the cell that its arrow is in."""
    taken: set[Cell]
    """All three."""

    def is_wall(self, cell: Cell, step: Cell) -> bool:
        """Whether a doorway could be cut here, to be passed by `step`."""
        return all(ahead(cell, across(step), n) not in self.taken for n in (-1, 0, 1))


class Canvas:
    def __init__(self, adventure: Adventure) -> None:
        self.before = adventure
        self.floors = {floor.number: floor for floor in adventure.floors}
        self.areas = {area.id: area for area in adventure.areas}
        self.links = {link.id: link for link in adventure.links}
        self._area_ids, self._link_ids = set(self.areas), set(self.links)

    def adventure(self) -> Adventure:
        """With nothing left pointing at a corridor or a door that has gone."""
        floors = tuple(floor for _, floor in sorted(self.floors.items()))
        drawn = {"areas": tuple(self.areas.values()), "links": tuple(self.links.values())}
        adventure = self.before.model_copy(update={"floors": floors, **drawn})
        areas, links = self._area_ids - self.areas.keys(), self._link_ids - self.links.keys()
        return without(adventure, areas=areas, links=links) if areas or links else adventure

    def area(self, area: str) -> Area:
        if area not in self.areas:
            raise OptionError(f"There is no area {area[:80]!r}. Choose one on the map.")
        return self.areas[area]

    def link(self, link: str) -> Link:
        if link not in self.links:
            raise OptionError(f"There is no door {link[:80]!r}. Choose one on the map.")
        return self.links[link]

    def named(self, area: str) -> str:
        """For a message: "room 3", "corridor p2"."""
        return f"{'room' if self.is_room(area) else 'corridor'} {area}"

    def in_the_way(self, areas: Iterable[str]) -> str:
        names = [self.named(area) for area in sorted(set(areas))[:4]]
        return (
            f"{english.capital(english.listed(names))} {'are' if names[1:] else 'is'} in the way."
        )

    def is_room(self, area: str) -> bool:
        return self.areas[area].kind == "room"

    def is_level(self, link: Link) -> bool:
        return link.direction in STEPS and self.areas[link.a].floor == self.areas[link.b].floor

    def links_at(self, area: str) -> list[Link]:
        return [link for link in self.links.values() if area in (link.a, link.b)]

    def ground(self, floor: int) -> Ground:
        if floor not in self.floors:
            raise OptionError(f"There is no floor {floor}. Add it first.")
        here = {area.id: area for area in self.areas.values() if area.floor == floor}
        owner = {cell: area.id for area in here.values() for cell in area.cells}
        doorways = {link.cell: link for link in self.links.values() if link.cell and link.a in here}
        mouths = {
            cell: mouth.area
            for mouth in self.floors[floor].mouths
            if mouth.cell not in owner
            for cell in (mouth.cell, ahead(mouth.cell, STEPS.get(mouth.direction, (0, 0))))
        }
        return Ground(owner, doorways, mouths, {*owner, *doorways, *mouths})

    def depths(self) -> dict[str, int]:
        """How many links each area is from the entrance, if any lead there."""
        neighbours: dict[str, list[str]] = {area: [] for area in self.areas}
        for link in self.links.values():
            neighbours[link.a].append(link.b)
            neighbours[link.b].append(link.a)
        found, queue = {self.before.entrance: 0}, [self.before.entrance]
        for area in queue:
            for other in neighbours[area]:
                if other not in found:
                    found[other] = found[area] + 1
                    queue.append(other)
        return found

    def tips(self, area: str) -> set[Cell]:
        """The dead ends of a corridor."""
        cells = set(self.areas[area].cells)
        ends = {link.ends[link.a != area] for link in self.links_at(area) if link.cell}
        ground = self.ground(self.areas[area].floor)
        return {
            cell
            for cell in cells
            if sum(near in ground.taken for near in beside(cell)) <= 1
            and (cell not in ends or len(cells) == 1)
        }

    def change(self, area: str, **values: object) -> None:
        self.areas[area] = self.areas[area].model_copy(update=values)

    def change_floor(self, floor: int, **values: object) -> None:
        self.floors[floor] = self.floors[floor].model_copy(update=values)

    def set_cells(self, area: str, cells: Iterable[Cell]) -> None:
        self.change(area, cells=tuple(in_reading_order(set(cells))))

    def add_area(self, floor: int, cells: Collection[Cell], shape: Shape, *, room: bool) -> str:
        """Rooms and corridors each take the number after their highest."""
        prefix = "" if room else "p"
        used = (name[len(prefix) :] for name in self._area_ids if name.startswith(prefix))
        highest = max((int(number) for number in used if number.isdecimal()), default=0)
        area = Area(
            id=f"{prefix}{highest + 1}",
            floor=floor,
            kind="room" if room else "passage",
            cells=tuple(in_reading_order(cells)),
            shape=shape,
        )
        self._area_ids.add(area.id)
        self.areas[area.id] = area
        return area.id

    def new_link(self, a: str, b: str, kind: LinkKind = "opening") -> Link:
        """It has no place on the map until it is hung."""
        name = f"{a}-{b}"[:190]
        name = fresh_id(name, self._link_ids) if name in self._link_ids else name
        self._link_ids.add(name)
        return Link(id=name, a=a, b=b, kind=kind, direction="north", ends=((0, 0), (0, 0)))

    def hang(self, link: Link, a: str, b: str, cells: Sequence[Cell]) -> None:
        """`cells` run from `a` to `b`, with any doorway between. A one-way door keeps its way."""
        if link.a != a and link.b != b:
            a, b, cells = b, a, cells[::-1]
        place = {
            "a": a,
            "b": b,
            "ends": (cells[0], cells[-1]),
            "cell": cells[1] if len(cells) == 3 else None,
            "direction": HEADING[towards(cells[0], cells[1])],
        }
        self.links[link.id] = link.model_copy(update=place)

    def repoint(self, link: str, old: str, new: str) -> None:
        side = "a" if self.links[link].a == old else "b"
        self.links[link] = self.links[link].model_copy(update={side: new})

    def contact(self, a: str, b: str) -> list[tuple[Cell, Cell]]:
        """Each cell of `a` that touches one of `b`, with that one."""
        other = set(self.areas[b].cells)
        return [(c, near) for c in self.areas[a].cells for near in beside(c) if near in other]


def fresh_id(stem: str, taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)


def ids_in(adventure: Adventure) -> set[str]:
    return {getattr(part, "id", "") for part in within(adventure)}


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
