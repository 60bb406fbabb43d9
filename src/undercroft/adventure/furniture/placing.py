"""Finds a cell for each feature, and remembers how each room of a site is set out."""

from undercroft.adventure.contents import Feature
from undercroft.adventure.furniture.arranging import SCALES, Arrangement, glyph_of
from undercroft.adventure.furniture.floor_space import threshold
from undercroft.adventure.furniture.kinds import FLAT, Piece
from undercroft.adventure.furniture.room import way_of
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell
from undercroft.engine.caching import cached_by_identity


def arranged(site: Site, area: Area) -> Arrangement:
    known = _arranged(site)
    if area.id not in known:
        known[area.id] = arrangement = Arrangement(site, area)
        for feature in arrangement.in_order():
            if feature.cell:
                arrangement.put(feature, feature.cell)
    return known[area.id]


@cached_by_identity
def _arranged(site: Site) -> dict[str, Arrangement]:
    return {}


def with_cells(site: Site, area: Area) -> Area:
    """Each feature that can be drawn has a cell. Those that had one keep it."""
    if all(
        feature.cell or not (feature.glyph or feature.kind == "trap") for feature in area.features
    ):
        return area
    arrangement = Arrangement(site, area)
    secrets = [way for k in site.links_at[area.id] if k.secret and (way := way_of(k, area.id))]
    doors = [threshold(way) for way in secrets]
    cells = {feature.id: feature.cell for feature in area.features if feature.cell}
    doorsteps = {way.cell for way in (*secrets, *arrangement.room.ways)}

    def cell_for(feature: Feature) -> tuple[Cell | None, Piece | None]:
        held = set(cells.values())
        for shunned in (held | doorsteps, held, set()):
            for scale in SCALES:
                tried = set(shunned)
                for choice in arrangement.choices(feature, scale):
                    if choice.cell not in tried:
                        tried.add(choice.cell)
                        # A map is drawn from the cell alone, and with no regard to secret doors.
                        piece = arrangement.at(feature, choice.cell)
                        if piece and not any(piece.box.overlaps(door) for door in doors):
                            return choice.cell, piece
        # The shortest passages are all doorstep.
        if glyph_of(feature) not in FLAT and len(area.cells) > 3:
            return None, None
        free = sorted(arrangement.room.cells - held - arrangement.room.stairs)
        return free[len(free) // 2] if free else None, None

    for feature in arrangement.in_order():
        cell, piece = (feature.cell, None) if feature.cell else cell_for(feature)
        if cell:
            cells[feature.id] = cell
            arrangement.put(feature, cell, piece)
    features = (
        f.model_copy(update={"cell": cells[f.id]}) if f.id in cells else f for f in area.features
    )
    return area.model_copy(update={"features": tuple(features)})
