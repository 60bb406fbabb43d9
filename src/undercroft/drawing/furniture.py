"""Placing and moving furniture. Each piece is a feature, which can be given words and treasure."""

from undercroft import english
from undercroft.adventure.contents import Feature
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import signed
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell, Glyph, Tag
from undercroft.drawing.canvas import Canvas, Drawn, fresh_id, ids_in
from undercroft.errors import OptionError

_STUFF = ("straw", "rope", "ore", "armour", "rubble", "seaweed")
_TAGS: dict[Glyph, Tag] = {
    "statue": "statue", "coffin": "coffin", "fountain": "water", "well": "water", "pool": "water",
    "hearth": "fire", "brazier": "fire", "web": "web", "machine": "mechanism", "bones": "corpse",
}  # fmt: skip


def free_cells(canvas: Canvas, area: str) -> set[Cell]:
    """Those with no furniture or stairs."""
    place = canvas.areas[area]
    stairs = (k.ends[k.a != area] for k in canvas.links_at(area) if not canvas.is_level(k))
    mouths = (mouth.cell for mouth in canvas.floors[place.floor].mouths)
    return set(place.cells) - {*stairs, *mouths, *(feature.cell for feature in place.features)}


def place_furniture(adventure: Adventure, floor: int, cell: Cell, glyph: Glyph) -> Drawn:
    canvas = Canvas(adventure)
    area = _area_with_space(canvas, floor, cell)
    uncounted = glyph in _STUFF or (glyph.endswith("s") and glyph not in ("dais", "sarcophagus"))
    piece = Feature(
        id=fresh_id(glyph, ids_in(adventure)),
        name=f"the {glyph}" if uncounted else english.a(glyph),
        tags=(_TAGS[glyph],) if glyph in _TAGS else (),
        cell=cell,
    )
    canvas.change(area, features=(*canvas.areas[area].features, signed(piece, glyph=glyph)))
    return Drawn(canvas.adventure(), f"feature/{piece.id}")


def move_furniture(adventure: Adventure, feature: str, cell: Cell) -> Drawn:
    """To another room too, unless it is part of what its own room tells."""
    site, canvas = Site(adventure), Canvas(adventure)
    if feature not in site.features:
        raise OptionError(f"There is no furniture {feature[:80]!r}. Choose some on the map.")
    home, piece = site.areas[site.home[feature]], site.features[feature]
    area = _area_with_space(canvas, home.floor, cell)
    moved = piece.model_copy(update={"cell": cell})
    if area == home.id:
        canvas.change(area, features=tuple(moved if f is piece else f for f in home.features))
    elif piece.kind == "goal":
        raise OptionError(f"That is the goal. Choose {canvas.named(area)} and make it the goal.")
    elif home.scenes and not piece.written:
        raise OptionError(f"The text of {canvas.named(home.id)} tells of that, so it stays there.")
    else:
        canvas.change(home.id, features=tuple(f for f in home.features if f is not piece))
        canvas.change(area, features=(*canvas.areas[area].features, moved))
    return Drawn(canvas.adventure(), f"feature/{feature}")


def _area_with_space(canvas: Canvas, floor: int, cell: Cell) -> str:
    area = canvas.ground(floor).owner.get(cell)
    if area is None:
        raise OptionError("Furniture goes in a room or a corridor. Choose a square of its floor.")
    if cell not in free_cells(canvas, area):
        raise OptionError("Something stands there already. Choose a free square.")
    return area
