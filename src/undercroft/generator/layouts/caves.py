"""Natural caverns on the two sides of a river or a chasm.

The gorge runs from west to east, through the caverns where it can be crossed, with a ledge from
each of these to the next. The way in is on the north bank and the goal is on the south.
"""

from itertools import pairwise
from math import dist, sin, sqrt, tau

from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.cave_rock import CaveRock
from undercroft.generator.layouts.doors import hide
from undercroft.generator.layouts.grid import ahead, block, bounds, with_margin
from undercroft.generator.layouts.sketch import (
    Sketch,
    Space,
    Stair,
    depths,
    goal_is_deep,
    loops_for,
    within_rooms,
)

_PITCH = 9
_NEAR, _FAR = -1, 1
_SHORE = (2, 2, 3, 3, 3, 2, 2)
"""How far a crossing's floor reaches from the gorge, from its west end to its east."""
_AROUND = ((10, 0), (-10, 0), (0, 10), (7, 7), (-7, 7), (9, 4), (-9, 4), (4, 9), (-4, 9))


def draw(stream: Stream, rooms: int, floor: int) -> Sketch:
    loops = loops_for(rooms)
    attempt = 0
    while not (caves := _Caves(stream, rooms)).lay_out_floors(loops, insist=attempt < 40):
        attempt += 1
    caves.hide_grottoes(int(rooms / 20 + stream.random() * 0.6) if rooms > 6 else 0)
    caves.sketch.turn(stream)
    return caves.sketch


class _Caves:
    def __init__(self, stream: Stream, rooms: int) -> None:
        self.stream, self.rooms = stream, rooms
        self.rock = CaveRock(stream)
        self.sketch = self.rock.sketch
        self.columns = max(1, round(sqrt(rooms) * 1.1))
        self.phase = stream.random() * tau
        self.crossings: list[Space] = []

    def lay_out_floors(self, loops: int, *, insist: bool) -> bool:
        """False if this draft cannot be finished, or has too few loops and we `insist`."""
        sketch = self.sketch
        count = min(1 + loops // 2, max(1, self.columns // 2))
        self._gorge(count)
        others = self.rooms - count
        near = self._bank(_NEAR, (others + 1) // 2 if others > 1 else 0)
        far = self._bank(_FAR, max(0, others - len(near) - 1))
        self._open_to_the_sky(near[-1] if near else self.crossings[0])
        if not (self._join(near, _NEAR) and self._join(far, _FAR)):
            return False
        missing = loops - 2 * (count - 1)
        pairs = [
            (*pair, side)
            for side, bank in ((_NEAR, near), (_FAR, far))
            for pair in self._pairs(bank, self.crossings)
        ]
        for a, b, side in self.stream.shuffled(pairs):
            if missing > 0 and not within_rooms(a, b, 3) and self._tunnel(a, b, side):
                missing -= 1
        if missing > 0 and insist:
            return False
        sketch.goal = self._goal(far or self.crossings) if others else sketch.entrance
        if sketch.goal and near:
            sketch.banks = [near, [*far, sketch.goal]]
        return goal_is_deep(sketch)

    def _course(self, x: int) -> int:
        """The more northerly of the gorge's two cells."""
        return round(1.4 * sin(x / 4 + self.phase))

    def _gorge(self, count: int) -> None:
        stream, sketch, course = self.stream, self.sketch, self._course
        span = (self.columns - 1) * _PITCH
        places = (
            [4 + n * (span - 8) // (count - 1) for n in range(count)] if count > 1 else [span // 2]
        )
        for middle in places:
            cells = []
            for x, shore in enumerate(_SHORE, middle - 3):
                north, south = (shore + stream.chance(0.3) for _ in range(2))
                cells += block(x, course(x) - north, 1, north + 2 + south)
            self.crossings.append(sketch.room(cells, "cave"))
            self.rock.centre[self.crossings[-1]] = middle, course(middle)
        for (west, a), (east, b) in pairwise(zip(places, self.crossings, strict=True)):
            self._ledge(a, b, range(west + 4, east - 3), stream.pick((_NEAR, _FAR)))
        first, last = places[0] - 7, places[-1] + 8
        for room, xs in (
            (self.crossings[0], range(first, first + 4)),
            (self.crossings[-1], range(last - 4, last)),
        ):
            room.cells += [(x, course(x) + n) for x in xs for n in (0, 1)]
        for space in sketch.spaces:
            self.rock.claim(space)
        bed = [(x, course(x) + n) for x in range(first, last) for n in (0, 1)]
        self.rock.owner.update(dict.fromkeys(bed))
        if stream.chance(0.6):
            sketch.water = bed
        else:
            sketch.chasm = [cell for cell in bed if cell[0] not in places]

    def _ledge(self, west: Space, east: Space, xs: range, side: int) -> None:
        def brink(x: int) -> int:
            return self._course(x) + (2 if side == _FAR else -1)

        cells = []
        for x in xs:
            rows = [self._course(x), self._course(x) + 1, *map(brink, (x - 1, x, x + 1))]
            cells += block(x, min(rows), 1, max(rows) - min(rows) + 1)
        ledge = self.sketch.passage(cells, "cave")
        for room, x, beyond in ((west, xs[0], xs[0] - 1), (east, xs[-1], xs[-1] + 1)):
            y = side * max(side * brink(x), side * brink(beyond))
            self.sketch.touch(ledge, room, (x, y), (beyond, y))

    def _bank(self, side: int, count: int) -> list[Space]:
        """Caverns in staggered rows, the nearest to the gorge first."""
        stream, caverns = self.stream, []
        for row, done in enumerate(range(0, count, self.columns)):
            length = min(self.columns, count - done)
            spare = self.columns - length
            start = stream.between(0, spare) if row else spare / 2
            for column in stream.shuffled(range(length)):
                x = round((start + column + row % 2 / 2) * _PITCH) + stream.between(-1, 1)
                y = side * (_PITCH + row * (_PITCH - 1)) + (side == _FAR) + stream.between(-1, 1)
                blob = self.rock.blob(2.4 + stream.random() * 1.1)
                caverns.append(self.rock.cavern((x, y), blob))
        return caverns

    def _open_to_the_sky(self, room: Space) -> None:
        top = bounds(room.cells)[1]
        row = sorted(cell for cell in room.cells if cell[1] == top)
        cell = ahead(row[len(row) // 2], (0, -1))
        self.sketch.stairs.append(Stair(room, cell, (0, -1)))
        self.rock.owner[cell] = None

    def _pairs(self, bank: list[Space], crossings: list[Space]) -> list[tuple[Space, Space]]:
        """The caverns that are near enough to have a tunnel between them."""
        centre = self.rock.centre
        return [
            (a, b)
            for index, a in enumerate(bank)
            for b in (*bank[index + 1 : index + 2 * self.columns], *crossings)
            if dist(centre[a], centre[b]) < 1.5 * _PITCH
        ]

    def _tunnel(self, a: Space, b: Space, side: int) -> bool:
        if b not in self.crossings:
            return self.rock.tunnel(a, b)
        x, y = self.rock.centre[b]
        return self.rock.tunnel(a, b, (x, y + (3 if side == _FAR else -2)))

    def _join(self, bank: list[Space], side: int) -> bool:
        """Make a tree of one bank, and tie each crossing to it."""
        centre = self.rock.centre
        group = {room: [room] for room in bank}
        pairs = self._pairs(bank, [])
        pairs.sort(key=lambda pair: dist(*map(centre.__getitem__, pair)) + 5 * self.stream.random())
        for a, b in pairs:
            if group[a] is not group[b] and self._tunnel(a, b, side):
                small, large = sorted((group[a], group[b]), key=len)
                large += small
                group.update(dict.fromkeys(small, large))
        if bank and len(group[bank[0]]) < len(bank):
            return False
        for crossing in self.crossings if bank else ():
            nearest = sorted(
                bank[: self.columns], key=lambda room: dist(centre[room], centre[crossing])
            )
            if len(self.crossings) == 1 and side == _NEAR:
                # Tied to the middle of a short bank, it could close no loop of four rooms.
                nearest = self.stream.shuffled(nearest[:3])
            if not any(
                not within_rooms(room, crossing, 3) and self._tunnel(room, crossing, side)
                for room in nearest[:3]
            ):
                return False
        return True

    def _goal(self, bank: list[Space]) -> Space | None:
        """A great cavern beyond one of the deepest, where it stretches the map least."""
        rock, depth = self.rock, depths(self.sketch.entrance)
        blob = rock.blob(3.8)
        walled = with_margin(blob)
        left, top, right, bottom = bounds(rock.owner)

        def cost(place: tuple[Space, Cell]) -> float:
            room, (x, y) = place
            width, height = max(right, x + 4) - min(left, x - 4), max(bottom, y + 4) - top
            return max(width, height) + (width + height) / 2 - 8 * depth[room]

        places = [(room, ahead(rock.centre[room], step)) for room in bank for step in _AROUND]
        for room, centre in sorted(places, key=cost):
            if centre[1] > 7 and not any(ahead(centre, cell) in rock.owner for cell in walled):
                goal = rock.cavern(centre, blob)
                return goal if self._tunnel(goal, room, _FAR) else None
        return None

    def hide_grottoes(self, count: int) -> None:
        """Screen the tunnels to some of the caverns that lead nowhere."""
        for room in self.stream.shuffled(self.sketch.rooms):
            if (
                count
                and len(room.ways) == 1
                and room not in (self.sketch.entrance, self.sketch.goal)
            ):
                tunnel = room.ways[0].beyond(room)
                if not tunnel.is_room:
                    mouth = next(way for way in tunnel.ways if way.b is not room)
                    self.rock.narrow(mouth)
                    if mouth.cell:
                        hide(mouth)
                        count -= 1
