"""The one map renderer, for the browser, print and export. It draws from a chart alone."""

from undercroft.render.map.bounds import Extent, crop, extent
from undercroft.render.map.drawing import map_svg
from undercroft.render.map.pen import CELL, Style

__all__ = ["CELL", "Extent", "Style", "crop", "extent", "map_svg"]
