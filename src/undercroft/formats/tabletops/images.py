"""A map as a PNG: framed for reading, or bare and sized for a tabletop."""

from dataclasses import dataclass

from undercroft.adventure.chart import Chart
from undercroft.errors import OptionError
from undercroft.formats.export import Export
from undercroft.formats.tabletops import universal
from undercroft.formats.tabletops.limits import plain_name, resolution, size_warnings
from undercroft.formats.tabletops.scene import SQUARES, TabletopScene
from undercroft.render import fonts
from undercroft.render.map import CELL, Style, map_svg
from undercroft.render.picture import svg_size, svg_to_png


@dataclass(frozen=True, slots=True)
class Preset:
    pixels: int
    """To a 5 ft square."""
    most_bytes: int
    """The largest upload on a free account."""
    walls: bool = False


PRESETS = {"roll20": Preset(70, 10_000_000, walls=True), "owlbear": Preset(150, 25_000_000)}
_READING_PIXELS = 40


def framed_png(
    chart: Chart, *, stem: str, style: Style = "ink", pixels: int | None = None
) -> Export:
    """With its title and legend. `pixels` is to a 5 ft square."""
    svg = map_svg(chart, style=style)
    across, down = (round(side / CELL) * SQUARES for side in svg_size(svg))
    pixels = resolution(max(across, down), pixels, _READING_PIXELS)
    picture = svg_to_png(svg, across * pixels, down * pixels)
    return Export({f"{stem}.png": picture}, fonts.warnings(svg))


def preset_png(
    scene: TabletopScene,
    tabletop: str,
    *,
    stem: str,
    style: Style = "ink",
    pixels: int | None = None,
) -> Export:
    """Unless `pixels` is given, it shrinks until it can be uploaded."""
    if tabletop not in PRESETS:
        raise OptionError(f"There is no preset {tabletop!r}. Use {' or '.join(PRESETS)}.")
    preset, stem, asked = PRESETS[tabletop], plain_name(stem), pixels
    pixels = resolution(max(scene.width, scene.height), asked, preset.pixels)
    picture = scene.picture(pixels, style)
    while asked is None and len(picture) > preset.most_bytes and pixels > 1:
        pixels = max(1, int(pixels * min(0.9, preset.most_bytes / len(picture))))
        picture = scene.picture(pixels, style)

    name = f"{stem}.png"
    files = {name: picture}
    warnings = [
        f"{name} is {scene.width} by {scene.height} squares of 5 ft, at {pixels} pixels a square."
        " Give the page or the grid that size.",
        *size_warnings(name, scene, pixels, pixels),
    ]
    if len(picture) > preset.most_bytes:
        warnings.append(
            f"{name} is over the {preset.most_bytes // 1_000_000} MB that a free account can"
            " upload. Use fewer pixels to a square."
        )
    if preset.walls:
        files[f"{stem}-walls.json"] = universal.encode(scene, pixels, None)
        warnings += universal.losses(f"{stem}-walls.json", scene)
    return Export(files, tuple(warnings))
