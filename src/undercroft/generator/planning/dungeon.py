"""The bare floors of an adventure, joined by stairs, and what can be told from their shape."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from undercroft.adventure.places import Area, Floor, Link, Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.content.scenes import Size, Terrain
from undercroft.generator.planning.bottlenecks import Bottlenecks

_SMALL, _LARGE = 9, 12
"""In cells."""


class BareDungeon:
    def __init__(
        self,
        floors: Sequence[Floor],
        areas: Sequence[Area],
        links: Sequence[Link],
        entrance: str,
        goal: str,
        plans: Sequence[Plan] = (),
    ) -> None:
        self.floors = {floor.number: floor for floor in floors}
        self.areas = {area.id: area for area in areas}
        self.links, self.entrance, self.goal, self.plans = links, entrance, goal, plans
        self.links_at: dict[str, list[Link]] = {area: [] for area in self.areas}
        for link in links:
            self.links_at[link.a].append(link)
            self.links_at[link.b].append(link)
        stairs = [k for k in links if k.kind == "stairs" and not self.is_level(k)]
        self.stairs_to = {self.floor(link.b): link for link in stairs}
        self.arrival = {self.floor(a): a for a in (*(link.b for link in stairs), entrance)}
        self.last = {self.floor(a): a for a in (*(link.a for link in stairs), goal)}
        self.depth = dict(self.walk(entrance, lambda link: link.kind != "trapdoor"))
        """Of every area that can be reached, nearest first."""
        self.rooms: dict[int, list[str]] = {number: [] for number in self.floors}
        """On each floor, nearest first. Those that cannot be reached come last."""
        for area in (*self.depth, *(area for area in self.areas if area not in self.depth)):
            if self.areas[area].kind == "room" or area == goal:
                self.rooms[self.floor(area)].append(area)

    def floor(self, area: str) -> int:
        return self.areas[area].floor

    def walk(self, start: str, passable: Callable[[Link], bool]) -> Iterator[tuple[str, int]]:
        """Each area that can be reached, nearest first, and the number of links to it."""
        seen, queue = {start}, [(start, 0)]
        for area, steps in queue:
            yield area, steps
            for link in self.links_at[area]:
                beyond = link.beyond(area)
                if beyond not in seen and _leads_from(link, area) and passable(link):
                    seen.add(beyond)
                    queue.append((beyond, steps + 1))

    def is_level(self, link: Link) -> bool:
        return self.floor(link.a) == self.floor(link.b)

    def across_floor(self, start: str) -> Iterator[tuple[str, int]]:
        return self.walk(start, self.is_level)

    @cached_property
    def in_plain_reach(self) -> set[str]:
        """The areas that lie behind no secret door, and no sealed door on their own floor."""

        def plain(link: Link) -> bool:
            return self.is_level(link) and link.kind not in ("secret", "sealed")

        return {area for start in self.arrival.values() for area, _ in self.walk(start, plain)}

    @cached_property
    def in_reach(self) -> set[str]:
        """The areas that a party can come to. An imported map may have others."""
        walk = self.walk(self.entrance, lambda link: link.kind != "sealed" or bool(link.keys))
        return {area for area, _ in walk}

    @cached_property
    def charted(self) -> dict[int, list[str]]:
        """On each floor, the areas that an old map would show: it knows of no secret door."""

        def plain(link: Link) -> bool:
            return self.is_level(link) and not link.secret

        return {
            floor: [area for area, _ in self.walk(start, plain)]
            for floor, start in self.arrival.items()
        }

    @cached_property
    def _ways_in(self) -> dict[str, list[Link]]:
        """To each area that can be reached by any means, from the others that can."""
        reached = dict(self.walk(self.entrance, lambda _: True))
        return {
            area: [
                link
                for link in self.links_at[area]
                if link.beyond(area) in reached and _leads_from(link, link.beyond(area))
            ]
            for area in reached
        }

    @cached_property
    def _bottlenecks(self) -> Bottlenecks:
        return Bottlenecks({a: [k.beyond(a) for k in links] for a, links in self._ways_in.items()})

    @cached_property
    def progress(self) -> dict[str, float]:
        """How far into its floor each room lies, from 0 to 1."""
        return {
            room: place / max(1, len(rooms) - 1)
            for rooms in self.rooms.values()
            for place, room in enumerate(rooms)
        }

    @cached_property
    def mouths(self) -> set[str]:
        return {mouth.area for floor in self.floors.values() for mouth in floor.mouths}

    @cached_property
    def first_room(self) -> str:
        return next(iter(self.rooms[self.floor(self.entrance)]), self.entrance)

    def is_room(self, area: str) -> bool:
        """The goal counts as one, even if an imported map has it in a passage."""
        return area in self.progress

    def is_dead_end(self, area: str) -> bool:
        ends = area in self.mouths or area in (self.entrance, self.goal)
        return len(self.links_at[area]) <= 1 and not ends

    def has_way_on(self, area: str) -> bool:
        """Whether anything that is plain to see lies past an obstacle here."""
        return area in self._thoroughfares

    @cached_property
    def _thoroughfares(self) -> set[str]:
        return {
            area
            for area, links in self.links_at.items()
            if sum(link.kind not in ("secret", "trapdoor") for link in links) > 1
        }

    def secret_doors(self, area: str) -> list[str]:
        """Those that a party will come upon from this side."""
        depth, far = self.depth, len(self.areas)
        return [
            link.id
            for link in self.links_at[area]
            if link.secret and depth.get(area, far) <= depth.get(link.beyond(area), far)
        ]

    def way_back(self, area: str) -> Link | None:
        """The door by which every party first comes in, if there is just one."""
        if area not in self.depth:
            return None
        ways = [
            k for k in self._ways_in[area] if not self._bottlenecks.guards(area, k.beyond(area))
        ]
        plain = len(ways) == 1 and ways[0].kind in ("door", "opening", "stuck") and ways[0].cell
        return ways[0] if plain else None

    def usual_door(self, area: str) -> Link | None:
        """The one on the shortest way in, if it is a door that could jam."""
        doors = [k for k in self._ways_in.get(area, ()) if k.cell and k.kind in ("door", "opening")]
        return min(
            doors, key=lambda k: self.depth.get(k.beyond(area), len(self.areas)), default=None
        )

    def can_be_skirted(self, area: str) -> bool:
        """Whether a party can shun this room and still reach all the others by plain ways."""
        links = self.links_at[area]
        if area in self.mouths or area in self.arrival.values() or any(k.one_way for k in links):
            return False
        neighbours = {link.beyond(area) for link in links}
        for reached, _ in self.walk(
            links[0].beyond(area) if links else area,
            lambda k: area not in (k.a, k.b) and not (k.one_way or k.kind in ("secret", "sealed")),
        ):
            neighbours.discard(reached)
            if not neighbours:
                return True
        return False

    def rooms_before(self, area: str) -> list[str]:
        """Those on its floor that every way to `area` passes through, in the order they are met."""
        floor = self.floor(area)
        passed = takewhile(lambda a: self.floor(a) == floor, self._bottlenecks.before(area))
        return [room for room in passed if self.is_room(room)][::-1]

    def size(self, area: str) -> Size | None:
        cells = len(self.areas[area].cells)
        return "small" if cells <= _SMALL else "large" if cells >= _LARGE else None

    @cached_property
    def terrain(self) -> dict[str, Terrain]:
        """Where the caves' river or chasm is crossed. An imported map's pool is not a river."""
        found: dict[str, Terrain] = {}
        for floor in self.floors.values():
            water, chasm = set(floor.water), set(floor.chasm)
            for room in self.rooms[floor.number] if floor.layout == "caves" else ():
                if not chasm.isdisjoint(self.areas[room].cells):
                    found[room] = "chasm"
                elif not water.isdisjoint(self.areas[room].cells):
                    found[room] = "water"
        return found


def _leads_from(link: Link, area: str) -> bool:
    return link.a == area or not link.one_way


def inner_cells(area: Area) -> list[Cell]:
    """Those that are drawn whole, from the middle outwards."""
    xs, ys = zip(*area.cells, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def reach(cell: Cell) -> float:
        return float((cell[0] - x) ** 2 + (cell[1] - y) ** 2)

    cells = sorted(area.cells, key=reach)
    if area.shape == "round":
        radius = (max(xs) - min(xs)) / 2
        return [cell for cell in cells if reach(cell) <= radius**2] or cells[:1]
    return cells
