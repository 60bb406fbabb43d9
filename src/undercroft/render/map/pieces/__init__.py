"""Furniture, seen from above, at ten SVG units to the foot.

Each drawing is made about the origin with its back to the north, and keeps within its footprint.
It inherits an ink stroke.
"""

from undercroft.adventure.furniture.kinds import Fitting
from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.pieces import built, ceremony, household, wild, work

DRAWINGS: dict[Glyph | Fitting, str] = {
    glyph: drawing
    for some in (household, work, ceremony, wild)
    for glyph, drawing in some.DRAWINGS.items()
}
DRAWINGS.update(built.DRAWINGS.items())
