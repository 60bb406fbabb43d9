"""What the browser adds to a map: the party's marker, and shapes to click on."""

from undercroft.render.map.labels import Placer
from undercroft.render.map.outline import WallOutline, door_centre
from undercroft.render.map.pen import CELL, WHITE, placed, safe, stroke
from undercroft.render.map.terrain import blocks
from undercroft.render.map.tracing import centre

PARTY_COLOUR = "#b3311f"
_UNSEEN = 'fill="#000" fill-opacity="0" stroke="none" pointer-events="all"'
_QUERY = stroke("M-12-11c0-17 25-17 25-2 0 10-13 9-13 20m0 14v.5", 7, PARTY_COLOUR)
_FIGURE = "M0-19a8 8 0 1 0 .1 0zM-14 16q0-17 14-17t14 17z"


def overlay(outline: WallOutline, placer: Placer) -> str:
    return _unexplored(outline) + _party_markers(outline, placer) + _targets(outline)


def _unexplored(outline: WallOutline) -> str:
    """A question mark beyond each way that has not been taken."""
    mouths = {mouth.cell for mouth in outline.chart.mouths}
    beyond = {edge.beyond for edge in outline.open_ends if edge.cell not in mouths}
    return "".join(placed(_QUERY, centre(cell)) for cell in sorted(beyond))


def _party_markers(outline: WallOutline, placer: Placer) -> str:
    places = {region.id: n for n, region in enumerate(outline.chart.regions)}
    markers = []
    for n, area in enumerate(dict.fromkeys(outline.chart.party)):
        x, y = (round(axis * CELL) for axis in placer.marker(places[area]))
        ground, figure = (WHITE, PARTY_COLOUR) if n else (PARTY_COLOUR, WHITE)
        markers.append(
            f'<g class="map-party" data-party="{safe(area)}" data-x="{x}" data-y="{y}"'
            f' pointer-events="none"><g transform="translate({x} {y})">'
            f'<circle r="31" fill="{ground}" stroke="{figure}" stroke-width="4"/>'
            f'<path d="{_FIGURE}" fill="{figure}" stroke="none"/></g></g>'
        )
    return "".join(markers)


def _targets(outline: WallOutline) -> str:
    shapes = []
    for n, region in enumerate(outline.chart.regions):
        if region.id:
            shape = f'path d="{blocks(region.cells)}"'
            if disc := outline.discs.get(n):
                x, y, rx, ry = (round(size * CELL) for size in (disc.x, disc.y, disc.rx, disc.ry))
                shape = f'ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}"'
            shapes.append(f'<{shape} class="map-area" data-area="{safe(region.id)}" {_UNSEEN}/>')
    for door in outline.chart.doorways:
        if door.exit:
            x, y = (round(axis * CELL) for axis in outline.settle(door_centre(door), 0))
            shapes.append(
                f'<circle cx="{x}" cy="{y}" r="62" class="map-exit"'
                f' data-exit="{safe(door.exit)}" {_UNSEEN}/>'
            )
    return "".join(shapes)
