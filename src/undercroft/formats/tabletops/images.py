"""A map as a PNG: framed for reading, or bare and sized for a tabletop."""

from dataclasses import dataclass, replace

from undercroft.adventure.chart import Chart, Knowledge, chart, handout_chart, referee_chart
from undercroft.adventure.site import Site
from undercroft.errors import OptionError
from undercroft.formats.tabletops import universal
from undercroft.formats.tabletops.scene import (
    SQUARES,
    Export,
    Scene,
    plain_name,
    require_floor,
    resolution,
    size_warnings,
    whole_floor,
)
from undercroft.render.map import CELL, Style, crop, map_svg
from undercroft.render.picture import font_warnings, svg_size, svg_to_png


@dataclass(frozen=True, slots=True)
class Preset:
    pixels: int
    """To a 5 ft square."""
    most_bytes: int
    """The largest upload on a free account."""
    walls: bool = False


PRESETS = {"roll20": Preset(70, 10_000_000, walls=True), "owlbear": Preset(150, 25_000_000)}
_READING_PIXELS = 40


def png(
    site: Site,
    floor: int,
    *,
    stem: str,
    player: bool = False,
    style: Style = "ink",
    preset: str | None = None,
    pixels: int | None = None,
    area: str | None = None,
) -> Export:
    """`pixels` is to a 5 ft square. `player` leaves out all that lies behind secret doors."""
    require_floor(site, floor)
    if preset is None:
        svg = map_svg(_chart(site, floor, player, area), style=style)
        across, down = (round(side / CELL) * SQUARES for side in svg_size(svg))
        pixels = resolution(max(across, down), pixels, _READING_PIXELS)
        picture = svg_to_png(svg, across * pixels, down * pixels)
        return Export({f"{stem}.png": picture}, font_warnings(svg))
    if preset not in PRESETS:
        raise OptionError(f"There is no preset {preset!r}. Use {' or '.join(PRESETS)}.")
    shown = _chart(site, floor, True, area) if player or area else None
    scene = Scene(shown, shown) if shown else whole_floor(site, floor)
    return _for_tabletop(scene, plain_name(stem), style, PRESETS[preset], pixels)


def _chart(site: Site, floor: int, player: bool, area: str | None) -> Chart:
    if area is None:
        return handout_chart(site, floor) if player else referee_chart(site, floor)
    if not player:
        return crop(referee_chart(site, floor), area)
    room = crop(chart(site, floor, Knowledge({area})), area)
    return replace(room, regions=tuple(replace(region, label="") for region in room.regions))


def _for_tabletop(
    scene: Scene, stem: str, style: Style, preset: Preset, asked: int | None
) -> Export:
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
