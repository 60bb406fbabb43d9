"""Turns our SVG into PNG and PDF."""

import re
from typing import Literal

import typst

from undercroft.render import fonts
from undercroft.render.png import stacked

# The picture goes in as data, so nothing in it is ever read as markup.
_PAGE = b"""
#let (width, height) = ("width", "height").map(side => float(sys.inputs.at(side)) * 1pt)
#set document(date: none)
#set page(width: width, height: height, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "stretch")
"""
_STRIP_PIXELS = 2_000_000
_LONGEST_PAGE = 14_400
"""In points: the most that PDF readers accept."""


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height of the view box."""
    found = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    if not found:
        raise ValueError("The SVG has no viewBox.")
    return float(found[1]), float(found[2])


def svg_to_png(svg: str, width: int, height: int) -> bytes:
    """A picture of exactly `width` by `height` pixels.

    Typst holds several copies of all the pixels that it draws, so a large one is drawn in strips.
    """
    rows = max(1, _STRIP_PIXELS // width)
    if height <= 4 * rows:
        return _page(svg, "png", width, height)
    strips = (_strip(svg, width, height, top, rows) for top in range(0, height, rows))
    return stacked(strips, height)


def _strip(svg: str, width: int, height: int, top: int, rows: int) -> bytes:
    rows, (root, _, body) = min(rows, height - top), svg.partition(">")
    box = re.search(r'viewBox="([^"]+)"', root)
    assert box
    x, y, across, down = map(float, box[1].split())
    root = re.sub(r' (viewBox|width|height)="[^"]*"', "", root)
    view = f"{x} {y + down * top / height} {across} {down * rows / height}"
    size = f'width="{width}" height="{rows}" preserveAspectRatio="none"'
    return _page(f'{root} viewBox="{view}" {size}>{body}', "png", width, rows)


def svg_to_pdf(svg: str) -> bytes:
    """One page in the shape of the picture, with a map's cell a quarter of an inch wide."""
    width, height = svg_size(svg)
    scale = min(0.18, _LONGEST_PAGE / max(width, height))
    return _page(svg, "pdf", width * scale, height * scale)


def _page(svg: str, kind: Literal["png", "pdf"], width: float, height: float) -> bytes:
    inputs = {"svg": svg, "width": str(width), "height": str(height)}
    page = typst.compile(
        _PAGE, format=kind, ppi=72, font_paths=fonts.installed(), sys_inputs=inputs
    )
    assert isinstance(page, bytes)
    return page
