"""Sets out a room's features and props.

What is hidden is placed last and moves nothing until it is shown, so no gap betrays it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from undercroft.adventure.contents import Feature
from undercroft.adventure.furniture import spots
from undercroft.adventure.furniture.fittings import fittings
from undercroft.adventure.furniture.floor_space import FloorSpace
from undercroft.adventure.furniture.kinds import KINDS, Box, Fitting, Piece
from undercroft.adventure.furniture.nouns import props_in
from undercroft.adventure.furniture.room import TURNS, Room
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell, Glyph

SCALES = (1, 0.75, 0.55, 0.4)
_ORDER = ("head", "middle", "rows", "pairs", "wall", "corner", "loose")
_IN_BAYS = {
    "cell": ("straw", "bunks", "bed", "chains", "bones", "corpse"),
    "bay": ("coffin", "sarcophagus", "urn", "bones", "grave", "statue", "corpse"),
}
"""The first is what they hold if nothing else is named."""


def glyph_of(feature: Feature) -> Glyph | Fitting | None:
    """A pit that is a trap cannot be seen for what it is."""
    if feature.kind == "trap" and feature.glyph in (None, "pit"):
        return "trap"
    return feature.glyph


def is_unseen(feature: Feature) -> bool:
    return feature.hidden or glyph_of(feature) == "trap"


class Arrangement:
    def __init__(self, site: Site, area: Area) -> None:
        self.room = Room(site, area)
        self.fittings = fittings(self.room)
        self.space = FloorSpace(self.room)
        for cell in (*self.fittings.water, *self.fittings.chasm):
            self.space.take(Box.of(cell, -1))
        for piece in (*self.fittings.pieces, *self.fittings.centrepiece.values()):
            if piece.glyph != "sunk":
                self.space.take(Box.of(piece.cell, -1))
            if piece.glyph in ("span", "stones"):
                way_over = (22, 6) if piece.turn else (6, 22)
                self.space.take(Box.about(piece.x, piece.y, *way_over))
        self._empty_bays = self.fittings.bays
        self._centrepieces = dict(self.fittings.centrepiece)
        self.counts = _counts(area)
        self.features: dict[str, Piece] = {}
        self._props: list[Piece] | None = None
        self._before_hidden: tuple[FloorSpace, list[Piece]] | None = None

    def in_order(self) -> list[Feature]:
        """The features that can be drawn, in the order that they are to be put."""

        def turn(feature: Feature) -> tuple[bool, int]:
            return is_unseen(feature), _ORDER.index(KINDS[glyph_of(feature) or "trap"].stance)

        return sorted(filter(glyph_of, self.room.area.features), key=turn)

    def choices(self, feature: Feature, scale: float, cell: Cell | None = None) -> Iterator[Piece]:
        """Where it would fit, best first: anywhere, or with its middle in `cell`."""
        glyph = glyph_of(feature) or "trap"
        if (own := self._centrepieces.get(glyph)) and cell in (None, own.cell):
            yield own._replace(feature=feature.id)
        for bay in self._empty_bays:
            if cell == bay.cell or (cell is None and glyph in _IN_BAYS[bay.glyph]):
                yield _in_bay(bay, glyph)._replace(feature=feature.id)
        count = 1 if is_unseen(feature) else self.counts.get(glyph, 1)
        places = spots.spots(self.room, glyph, count, scale)
        if feature.kind in ("obstacle", "trap") and KINDS[glyph].stance in ("loose", "corner"):
            places = spots.central(self.room)
        if cell:
            within = (spot for spot in places if (spot[0] // 10, spot[1] // 10) == cell)
            places = chain(within, spots.in_cell(cell, TURNS[self.room.head]))
        for x, y, turn in self.space.fitting(glyph, scale, places):
            yield Piece(glyph, x, y, turn, scale, feature.id)

    def at(self, feature: Feature, cell: Cell) -> Piece | None:
        """How it would stand in that cell, if it fits there."""
        for scale in SCALES:
            for piece in self.choices(feature, scale, cell):
                return piece
        return None

    def put(self, feature: Feature, cell: Cell, piece: Piece | None = None) -> None:
        """It stays in its cell, even if it must stand in a doorway or in water.

        `piece` is what `at` gave, if that has just been asked.
        """
        if is_unseen(feature) and not self._before_hidden:
            self._before_hidden = self.space.copy(), self._empty_bays
        glyph = glyph_of(feature) or "trap"
        squeezed = min(1, (8 if len(self.room.cells) > 3 else 4) / max(KINDS[glyph][1:3]))
        piece = piece or self.at(feature, cell)
        piece = piece or Piece(glyph, cell[0] * 10 + 5, cell[1] * 10 + 5, 0, squeezed, feature.id)
        self.features[feature.id] = piece
        self.space.take(piece.box)
        self._empty_bays = [bay for bay in self._empty_bays if bay.cell != cell]
        if piece.glyph != glyph:
            del self._centrepieces[glyph]

    def pieces(self, shown: Collection[str]) -> list[Piece]:
        """The fittings, the features whose ids are `shown`, and the props."""
        features = [piece for id_, piece in self.features.items() if id_ in shown]
        space, bays = self._before_hidden or (self.space, self._empty_bays)
        unseen = {feature.id for feature in self.room.area.features if is_unseen(feature)}
        if self._props is None:
            plain = [piece for id_, piece in self.features.items() if id_ not in unseen]
            self._props = _Props(self, space.copy(), bays, plain).set_out()
        props = self._props
        if found := [piece.box for piece in features if piece.feature in unseen]:
            props = self._moved_aside(props, space.copy(), found)
        named = self.counts.keys() & {"bridge", "boat"}
        spans = [piece for glyph, piece in self._centrepieces.items() if glyph in named]
        if any(piece.glyph == "boat" and piece.feature not in unseen for piece in features):
            spans = [piece for piece in spans if piece.glyph != "boat"]
        built = dict.fromkeys((*self.fittings.pieces, *spans))
        taken = {(piece.glyph, piece.cell) for piece in features}
        return [*(p for p in built if (p.glyph, p.cell) not in taken), *props, *features]

    def _moved_aside(self, props: list[Piece], space: FloorSpace, found: list[Box]) -> list[Piece]:
        staying = [prop for prop in props if not any(map(prop.box.overlaps, found))]
        for box in (*found, *(prop.box for prop in staying)):
            space.take(box)
        for prop in [prop for prop in props if prop not in staying]:
            places = spots.spots(self.room, prop.glyph, 1, prop.scale)
            staying += _stood(space, prop.glyph, places, 1, prop.scale)
        return staying


class _Props:
    def __init__(
        self, whole: Arrangement, space: FloorSpace, bays: list[Piece], features: list[Piece]
    ) -> None:
        self.room, self.space, self.bays = whole.room, space, list(bays)
        self.counts, self.features = whole.counts, features
        plain = (f.glyph for f in self.room.area.features if f.cell and not is_unseen(f))
        self.wanted = Counter(self.counts) - Counter(glyph for glyph in plain if glyph)
        for glyph in whole.fittings.centrepiece:
            del self.wanted[glyph]
        self.placed: list[Piece] = []

    def set_out(self) -> list[Piece]:
        self._fill_bays()
        glyphs = sorted(self.wanted, key=lambda glyph: _ORDER.index(KINDS[glyph].stance))
        fixed = [glyph for glyph in glyphs if KINDS[glyph].stance in _ORDER[:4]]
        for glyph in fixed:
            self._stand(glyph, self.space)
        self._seat()
        # The room's number needs some bare floor, which the rest leave to it if they can.
        spare = self.space.copy()
        clearings = (
            Box.about(x, y, *size)
            for size in ((18, 11), (8, 8))
            for x, y, _ in spots.central(self.room)
        )
        if glyphs != fixed and (clearing := next(filter(spare.fits, clearings), None)):
            spare.take(clearing)
        for glyph in glyphs[len(fixed) :]:
            self._stand(glyph, spare)
        return self.placed

    def _stand(self, glyph: Glyph | Fitting, space: FloorSpace) -> None:
        """As many as fit, and at any rate one, however small."""
        for n, scale in enumerate((1, *SCALES)):
            places = spots.spots(self.room, glyph, self.counts[glyph], scale, or_anywhere=n > 0)
            within, count = (self.space, 1) if n else (space, self.wanted[glyph])
            for piece in _stood(within, glyph, places, count, scale):
                self.placed.append(piece)
                self.space.take(piece.box)
                space.take(piece.box)
            if self._has(glyph):
                return

    def _has(self, glyph: Glyph | Fitting) -> bool:
        return any(piece.glyph == glyph for piece in (*self.features, *self.placed))

    def _fill_bays(self) -> None:
        if not self.bays:
            return
        goods = _IN_BAYS[self.bays[0].glyph]
        named = [glyph for glyph in self.wanted if glyph in goods]
        for n, bay in enumerate(self.bays):
            named = [glyph for glyph in named if self.wanted[glyph]]
            if named:
                self.wanted[glyph := named[n % len(named)]] -= 1
                self.placed.append(_in_bay(bay, glyph))
            elif self.counts.keys().isdisjoint(goods[:3]):
                self.placed.append(_in_bay(bay, "straw" if bay.glyph == "cell" else "coffin"))

    def _seat(self) -> None:
        tables = [piece for piece in (*self.features, *self.placed) if piece.glyph == "table"]
        seats: tuple[Glyph, ...] = ("bench", "chair")
        if self.counts.keys().isdisjoint(seats) and self.room.area.shape != "cave":
            for table in tables:
                self.placed += _stood(self.space, "chair", spots.seats(table, "chair"), 3)
        for seat in seats:
            for n, table in enumerate(tables):
                share = -(-self.wanted[seat] // (len(tables) - n))
                drawn_up = _stood(self.space, seat, spots.seats(table, seat), share)
                self.wanted[seat] -= len(drawn_up)
                self.placed += drawn_up


def _stood(
    space: FloorSpace,
    glyph: Glyph | Fitting,
    places: Iterable[spots.Spot],
    count: int,
    scale: float = 1,
) -> list[Piece]:
    """Up to `count` pieces, in the first of `places` that they fit."""
    pieces: list[Piece] = []
    for x, y, turn in space.fitting(glyph, scale, places) if count > 0 else ():
        pieces.append(Piece(glyph, x, y, turn, scale))
        space.take(pieces[-1].box)
        if len(pieces) == count:
            break
    return pieces


def _in_bay(bay: Piece, glyph: Glyph | Fitting) -> Piece:
    return Piece(glyph, bay.x, bay.y, bay.turn, min(1, 7.6 / max(KINDS[glyph][1:3])))


def _counts(area: Area) -> dict[Glyph | Fitting, int]:
    """How many of each kind are in plain sight, features included."""
    seen = Counter(f.glyph for f in area.features if f.glyph and not is_unseen(f))
    props = area.props
    if area.kind == "room" and (not area.scenes or "read_aloud" in area.written):
        props = (*props_in(area.read_aloud), *props)
    counts: dict[Glyph | Fitting, int] = dict(seen.items())
    for prop in props:
        counts[prop.glyph] = max(seen[prop.glyph], prop.count or KINDS[prop.glyph].usual)
    return counts
