"""Which chart an export draws: a floor or one area, for the referee or the players."""

from dataclasses import replace

from undercroft.adventure.chart import Chart, Knowledge, chart, handout_chart, referee_chart
from undercroft.adventure.site import Site
from undercroft.render.key.index import has_entry
from undercroft.render.map import Extent, crop


def floor_chart(site: Site, floor: int, *, player: bool) -> Chart:
    return handout_chart(site, floor) if player else labelled(site, referee_chart(site, floor))


def area_chart(site: Site, area: str, *, player: bool) -> Chart:
    """The players' is the area as they find it: no number, secret door, trap or hidden thing."""
    floor = site.areas[area].floor
    if not player:
        return crop(floor_chart(site, floor, player=False), area)
    room = crop(chart(site, floor, Knowledge({area})), area)
    return replace(room, regions=tuple(replace(region, label="") for region in room.regions))


def window_chart(site: Site, floor: int, window: Extent) -> Chart:
    """The referee's, with only the areas that are in the window or close beside it."""
    left, top, width, height = window
    shown = {
        area.id
        for area in site.adventure.areas
        if area.floor == floor
        and any(-2 <= x - left < width + 2 and -2 <= y - top < height + 2 for x, y in area.cells)
    }
    secrets = {*site.links, *site.features}
    return labelled(site, chart(site, floor, Knowledge(shown, secrets, secrets, referee=True)))


def labelled(site: Site, drawn: Chart) -> Chart:
    """With a label on every area that the key has an entry for."""
    regions = (
        replace(region, label=region.id) if has_entry(site, site.areas[region.id]) else region
        for region in drawn.regions
    )
    return replace(drawn, regions=tuple(regions))
