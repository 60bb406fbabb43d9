"""Furniture, seen from above, at ten SVG units to the foot.

Each drawing is made about the origin with its back to the north, and keeps within its footprint.
It inherits an ink stroke.
"""

from typing import Literal

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.glyphs import SOLID, path
from undercroft.render.map.pieces import ceremony, household, wild, work

_TRAP = path("M0-25 27 22h-54z", ' fill="#fff" stroke="#9c2418" stroke-width="5"') + path(
    "M0-8V6M0 14v.5", ' stroke="#9c2418" stroke-width="6"'
)
DRAWINGS: dict[Glyph | Literal["trap"], str] = {
    glyph: drawing
    for some in (household, work, ceremony, wild)
    for glyph, drawing in some.DRAWINGS.items()
}
DRAWINGS["trap"] = _TRAP

GULF = path("M-47-4-40-27-22-33 21-31 39-24 47 3 41 26 20 33-23 31-41 22z", SOLID)
"""Goes under a bridge that has no chasm or water on the map to cross."""
