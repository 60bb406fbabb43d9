"""Gives every room a place: on the author's map, or on floors that are drawn to fit its exits."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise

from undercroft import limits
from undercroft.adventure.parts import signed
from undercroft.adventure.places import Area, Floor, Link, Plan
from undercroft.adventure.vocabulary import OPPOSITE, Cell
from undercroft.formats.keys.context import KeyContext
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.drawing.digging import dig
from undercroft.formats.keys.exits import Exit
from undercroft.formats.keys.remarks import Kind, Remark, quoted


class Floors:
    def __init__(self, context: KeyContext, exits: Sequence[Exit], plan: Plan | None) -> None:
        self.context, self.rooms = context, list(context.rooms.values())
        plans = plan.floors if plan else ()
        self.floors: list[Floor] = [each.floor for each in plans]
        if words := "\n\n".join(
            filter(None, (plan.title, plan.story, plan.floor.notes) if plan else ())
        ):
            self.floors[0] = signed(self.floors[0], notes=words[: limits.TEXT_LENGTH])
        self.areas: dict[str, Area] = {area.id: area for each in plans for area in each.areas}
        self.links = {link.id: link for each in plans for link in (*each.links, *each.stairs)}
        self.entrance = plan.entrance if plan else self.rooms[0].id
        self._taken = {(a.id, f.cell) for a in self.areas.values() for f in a.features if f.cell}
        self._at: dict[str, list[str]] = {}
        for link in list(self.links.values()):
            self._add(link)
        mapped = set(self.areas)
        unmapped = [room for room in self.rooms if room.id not in mapped]
        for room in unmapped if plan else ():
            cure = f"the map has no room {room.label}, so it is drawn apart. Put it on the map."
            context.remarks.append(Remark(room.line, "fault", cure))
        exits = [*exits, *self._assumed(exits, mapped)]
        flights = self._draw(unmapped, exits)
        for way in exits:
            if way in flights or (way.vertical and not self.between(way.a, way.b)):
                self._add(self._flight(way))
            self._dress(way)

    def _assumed(self, exits: Sequence[Exit], mapped: set[str]) -> list[Exit]:
        """Each room that nothing joins to those before it follows the one before."""
        pairs = [(way.a, way.b) for way in exits]
        pairs += ((self.entrance, area) for area in mapped)
        part = _parts([*mapped, *(room.id for room in self.rooms)], pairs)
        assumed = []
        for before, room in pairwise([self.entrance, *(room.id for room in self.rooms)]):
            if part[room] is not part[before]:
                assumed.append(Exit(before, room))
                part[before] |= part[room]
                part |= dict.fromkeys(part[room], part[before])
                if exits and not mapped:
                    cure = f"no exit leads here, so room {room} follows {before}. Add `Exits:`."
                    self.context.remarks.append(
                        Remark(self.context.rooms[room].line, "warning", cure)
                    )
        return assumed

    def _draw(self, rooms: Sequence[Room], exits: Sequence[Exit]) -> list[Exit]:
        """Returns the exits of these rooms that are to be stairs."""
        floor_of = self._floor_numbers(rooms, exits)
        ids = (name for n in count(1) if (name := f"p{n}") not in self.areas)
        flights, flat = [], {number: list[Exit]() for number in floor_of.values()}
        for way in exits:
            if floor_of.get(way.a) == floor_of.get(way.b) is not None and not way.vertical:
                flat[floor_of[way.a]].append(way)
            elif way.a in floor_of or way.b in floor_of:
                flights.append(way)
        for number, ways in sorted(flat.items()):
            own = [room for room in rooms if floor_of[room.id] == number]
            dug = dig(number, own, ways, self.context.seed, ids)
            self.floors = [floor for floor in self.floors if floor.number != number] + [dug.floor]
            self.areas |= {area.id: area for area in dug.areas}
            for link in dug.links:
                self._add(link)
            for way in dug.uncut:
                text = f"the way from {way.a} to {way.b} would cross another, so it goes by stairs."
                self._say(way, "warning", text)
            for way in dug.askew:
                self._say(way, "warning", f"the way to {way.b} could not be drawn {way.heading}.")
            flights += dug.uncut
        return flights

    def _floor_numbers(self, rooms: Sequence[Room], exits: Sequence[Exit]) -> dict[str, int]:
        """By the key's headings, or with none by what only stairs lead to."""
        ids, first = [room.id for room in rooms], len(self.floors) + 1
        if self.floors or self.rooms[-1].floor > 1:
            kinds = {room.id: room.floor if not self.floors else 0 for room in rooms}
        else:
            part = _parts(ids, [(way.a, way.b) for way in exits if not way.vertical])
            kinds = self._storeys(part, exits)
        numbers = {kind: n for n, kind in enumerate(dict.fromkeys(kinds.values()), first)}
        limits.within(max(numbers.values(), default=0), limits.FLOORS, "floors")
        return {room: numbers[kind] for room, kind in kinds.items()}

    def _storeys(self, part: dict[str, set[str]], exits: Sequence[Exit]) -> dict[str, int]:
        """How many flights below the entrance each room is."""
        depth = dict.fromkeys(part[self.entrance], 0)
        flights = [way for way in exits if way.vertical]
        while onward := [way for way in flights if (way.a in depth) != (way.b in depth)]:
            way = onward[0]
            fall = 1 if self._descends(way) else -1
            start, end, fall = (way.a, way.b, fall) if way.a in depth else (way.b, way.a, -fall)
            depth |= dict.fromkeys(part[end], depth[start] + fall)
        return {room.id: depth[room.id] for room in self.rooms}

    def _descends(self, way: Exit) -> bool:
        if way.heading in ("up", "down") or way.kind == "trapdoor":
            return way.heading != "up"
        a, b = (self.context.rooms.get(end) for end in (way.a, way.b))
        return not (a and b) or a.line <= b.line

    def _flight(self, way: Exit) -> Link:
        return Link(
            id=f"{way.a}-{way.b}-stairs",
            a=way.a,
            b=way.b,
            kind="stairs",
            direction="down" if self._descends(way) else "up",
            ends=(self.clear_cell(way.a), self.clear_cell(way.b)),
        )

    def _add(self, link: Link) -> None:
        self.links[link.id] = link
        for area, end in zip((link.a, link.b), link.ends, strict=True):
            self._at.setdefault(area, []).append(link.id)
            self._taken.add((area, end))

    def clear_cell(self, area_id: str) -> Cell:
        """One for stairs or furniture, away from the doors and from the number in the middle."""
        area = self.areas[area_id]
        xs, ys = zip(*area.cells, strict=True)
        mx, my = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        radius = (max(xs) - min(xs) + 1) / 2
        mouths = {mouth.cell for floor in self.floors for mouth in floor.mouths}

        def fitness(cell: Cell) -> tuple[bool, bool, bool, float]:
            (x, y), away = cell, (cell[0] - mx) ** 2 + (cell[1] - my) ** 2
            inside = area.shape == "square" or away <= (radius - 0.7) ** 2
            by_mouth = not mouths.isdisjoint((cell, (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)))
            return (area_id, cell) not in self._taken, not by_mouth, inside, away

        cell = max(area.cells[:1000], key=fitness)
        self._taken.add((area_id, cell))
        return cell

    def between(self, a: str, b: str) -> str | None:
        """The link that is the door from one room to another, straight or by passages."""
        routes: dict[str, list[Link]] = {a: []}
        queue = [a]
        for here in queue:
            for link in map(self.links.__getitem__, self._at.get(here, ())):
                there = link.beyond(here)
                if there == b:
                    route = [*routes[here], link]
                    # A door that other rooms share should not be locked on account of this one.
                    forked = any(
                        len(self._at[k.b if k.b not in (a, b) else k.a]) > 2 for k in route[1:]
                    )
                    route = route[::-1] if forked and self._is_deeper(b, a) else route
                    return min(route, key=lambda k: (k.kind == "opening", k.cell is None)).id
                if there not in routes and self.areas[there].kind == "passage":
                    routes[there] = [*routes[here], link]
                    queue.append(there)
        return None

    def _is_deeper(self, room: str, other: str) -> bool:
        rooms = self.context.rooms
        return room in rooms and other in rooms and rooms[room].line > rooms[other].line

    def _dress(self, way: Exit) -> None:
        """Make the door what the exit says that it is."""
        if not (door := self.between(way.a, way.b)):
            cure = "Draw a door between them, or mark the exit `(stairs)`."
            self._say(way, "fault", f"the map has no way from {way.a} to {way.b}. {cure}")
            return
        link = self.links[door]
        changes: dict[str, object] = {"name": way.name} if way.name else {}
        upright = link.direction in ("up", "down")
        if way.kind and (
            way.kind not in ("stairs", "trapdoor", "door", "opening") or upright == way.vertical
        ):
            changes["kind"] = "stairs" if upright and way.kind in ("door", "opening") else way.kind
        if way.kind in ("one-way", "trapdoor") and (link.b == way.a or link.a == way.b):
            turned = {"a": link.b, "b": link.a, "ends": link.ends[::-1]}
            link = link.model_copy(update={**turned, "direction": OPPOSITE[link.direction]})
        self.links[door] = link.model_copy(update={**changes, "written": tuple(changes)})

    def add_keys(self, exits: Sequence[Exit]) -> None:
        """Once every item is known."""
        for way in exits:
            door, item = self.between(way.a, way.b), self.context.item_called(way.key)
            if door and item:
                self.links[door] = signed(self.links[door], keys=(item.id,))
                if item.kind == "goods":
                    self.context.items[item.id] = signed(item, kind="key")
            elif door and "key" in way.key.lower():
                self._say(
                    way, "fault", f"{quoted(way.key)} is nowhere. Put it on a `Treasure:` line."
                )

    def _say(self, way: Exit, kind: Kind, text: str) -> None:
        line = way.block.line if way.block else self.context.rooms[way.b].line
        self.context.remarks.append(Remark(line, kind, text))


def _parts(areas: Iterable[str], pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """For each area, all that are joined to it. Those that are joined share one set."""
    part = {area: {area} for area in areas}
    for a, b in pairs:
        if part[a] is not part[b]:
            small, large = sorted((part[a], part[b]), key=len)
            large |= small
            part |= dict.fromkeys(small, large)
    return part
