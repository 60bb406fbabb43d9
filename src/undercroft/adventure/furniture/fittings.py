"""What a room's form builds into it: cells, a stream, a drop, a pool or a flight of steps."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from undercroft.adventure.furniture.kinds import Fitting, Piece
from undercroft.adventure.furniture.room import SIDES, TURNS, Room, beside
from undercroft.adventure.vocabulary import Cell, Glyph


@dataclass(slots=True)
class Fittings:
    pieces: list[Piece] = field(default_factory=list)
    water: list[Cell] = field(default_factory=list)
    chasm: list[Cell] = field(default_factory=list)
    centrepiece: dict[Glyph | Fitting, Piece] = field(default_factory=dict)
    """By glyph: what stands for a feature or a prop that the form has already drawn."""

    @property
    def bays(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.glyph in ("cell", "bay")]


def fittings(room: Room) -> Fittings:
    built = _built(room)
    if boat := _afloat(room, {*built.water, *room.water}, built.centrepiece.values()):
        built.centrepiece["boat"] = boat
    return built


def _afloat(room: Room, water: set[Cell], others: Iterable[Piece]) -> Piece | None:
    """Where a boat would lie: clear of the walls, and along the water."""
    moorings = [
        (sum(beside(cell, side, n) in water for n in (-1, 1)), cell, side)
        for cell in water.intersection(_inside(room) if water else ()) - {p.cell for p in others}
        for side in SIDES[:2]
    ]
    if not moorings:
        return None
    length, cell, side = max(moorings)
    return _piece("boat", cell, 90 - TURNS[side])._replace(scale=1 if length == 2 else 0.7)


def _built(room: Room) -> Fittings:
    form = room.area.form
    if room.water or room.chasm:
        return _on_the_floors_own(room)
    if form in ("cell-block", "crypt"):
        return Fittings(_bays(room, "cell" if form == "cell-block" else "bay"))
    if form in ("pool", "shaft") and (inside := _inside(room)):
        sunk = _piece("sunk", inside[len(inside) // 2])
        if form == "pool":
            return Fittings(water=inside, centrepiece={"pool": sunk})
        return Fittings(chasm=inside, centrepiece={"pit": sunk})
    if form in ("ford", "bridge", "stair") and (crossing := _crossing(room)):
        strip, way, turn = crossing
        span, sunk = _piece("span", way, turn), _piece("sunk", strip[0])
        if form == "ford":
            stones = [_piece("stones", way, turn)]
            return Fittings(stones, water=strip, centrepiece={"bridge": span, "pool": sunk})
        if form == "bridge":
            return Fittings([span], chasm=strip, centrepiece={"bridge": span, "pit": sunk})
        flights = [_piece("flight", cell, turn) for cell in strip]
        return Fittings(flights, centrepiece={"steps": _piece("sunk", way)})
    return Fittings()


def _piece(glyph: Glyph | Fitting, cell: Cell, turn: int = 0) -> Piece:
    return Piece(glyph, cell[0] * 10 + 5, cell[1] * 10 + 5, turn)


def _on_the_floors_own(room: Room) -> Fittings:
    """A bridge goes where the chasm is already crossed, or else over the middle of the water."""
    gulf = room.chasm or room.water
    for cell in sorted(room.body - gulf) if room.chasm else ():
        for side in SIDES[:2]:
            if {beside(cell, side), beside(cell, side, -1)} <= gulf:
                return Fittings(centrepiece={"bridge": _piece("span", cell, 90 - TURNS[side])})
    xs, ys = zip(*gulf, strict=True)
    middle = sorted(gulf)[len(gulf) // 2]
    turn = 90 * (max(ys) - min(ys) > max(xs) - min(xs))
    return Fittings(centrepiece={"bridge": _piece("span", middle, turn)})


def _kept_clear(room: Room) -> set[Cell]:
    return room.stairs | {way.cell for way in room.thresholds}


def _bays(room: Room, glyph: Fitting) -> list[Piece]:
    """Down both long walls, or one if that would leave no way between them."""
    if room.area.shape in ("round", "octagon") or room.body is room.cells:
        return []
    clear = _kept_clear(room) | set(room.apse)
    clear |= {
        (int((x + dx) // 10), int((y + dy) // 10))
        for x, y in room.columns
        for dx in (-1, 1)
        for dy in (-1, 1)
    }

    def row(side: Cell) -> list[Piece]:
        far = max(x * side[0] + y * side[1] for x, y in room.body)
        return [
            _piece(glyph, cell, TURNS[side])
            for cell in sorted(room.body - clear)
            if cell[0] * side[0] + cell[1] * side[1] == far
            and beside(cell, side, -1) in room.body
            and beside(cell, side) not in room.cells
        ]

    choices = [
        [*row(one), *row(other)] if room.span(one) > 20 else max(row(one), row(other), key=len)
        for one, other in (SIDES[::2], SIDES[1::2])
    ]
    return max(choices, key=len)


def _inside(room: Room) -> list[Cell]:
    """The cells with floor all round them."""
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return sorted(
        cell
        for cell in room.body - _kept_clear(room)
        if all(beside(cell, step) in room.body for step in around)
    )


def _crossing(room: Room) -> tuple[list[Cell], Cell, int] | None:
    """A row of cells from wall to wall, the one to cross it by, and the turn of a bridge there."""
    clear, best = _kept_clear(room), None
    for axis in (0, 1):
        lines = sorted({cell[axis] for cell in room.body})
        for line in lines[1:-1]:
            strip = sorted(cell for cell in room.cells if cell[axis] == line)
            if not clear.isdisjoint(strip) or not room.body.issuperset(strip):
                continue
            parts = len({cell[axis] < line for cell in clear})
            # A door is mostly in the middle of its wall, and a secret one must not open on a drop.
            offset = abs(abs(line - (lines[0] + lines[-1]) / 2) - 0.9)
            fitness = parts, len(lines), -offset
            if best is None or fitness > best[0]:
                best = fitness, (strip, strip[len(strip) // 2], 90 - 90 * axis)
    return best[1] if best else None
