"""The signs on a region's map. Each is drawn round the origin, and moved to its place."""

import math

from undercroft.engine.streams import Stream
from undercroft.render.map.pen import INK

Point = tuple[float, float]

PAPER, WATER, RIPPLE = "#f6eed8", "#bcd5dd", "#4f7482"
BROWN, RED, GREEN, FADED = "#6b4f2c", "#8f2a1b", "#38602d", "#6f6759"
WASHES = {
    "woods": "#4f8a3a",
    "hills": "#a3762f",
    "marsh": "#4d8d86",
    "heath": "#94698f",
    "fields": "#d2b53c",
}
LANDS = {"wood": "woods", "mine": "hills", "caves": "hills", "drowned": "marsh", "tomb": "heath"}
"""What lies round the sites of some themes."""

_SITES = {
    "caves": "M-14 9Q-12-12 0-12T14 9zM-5 9Q-5-3 0-3T5 9",
    "drowned": "M-4 4V-5L0-14 4-5V4M-13 5q3-4 6.5 0t6.5 0 6.5 0 6.5 0M-8 11q3-4 5.5 0t5.5 0 5.5 0",
    "folly": "M-11 11V-2l4-8 4 8v4h5l2-10 5-5 2 7-1 17zM-7 3v2M6-2v2",
    "mine": "M-10 11L7-8M10 11L-7-8M0-12Q9-11 13-2M0-12Q-9-11-13-2",
    "prison": "M-10 11V-11h4v4h4v-4h4v4h4v-4h4v22zM-4 11V1h8v10M0 1v10",
    "temple": "M-13-3L0-12 13-3zM-9-3V9M-3-3V9M3-3V9M9-3V9M-13 10h26",
    "tomb": "M-14 10Q0-20 14 10zM-4 10V2h8v8M-6 2h12",
    "trial": "M-10-9h20v9q0 9-10 13q-10-4-10-13zM-10-9L7 7",
    "vault": "M-12 9V-3q0-6 6-6h12q6 0 6 6V9zM-12-1h24M0-3v6",
    "wood": "M0 13V4M-7 4q-8-4-3-10q1-8 10-7q9-1 10 7q5 6-3 10z",
}
_ELSEWHERE = "M-10 11V-2q0-10 10-10t10 10v13zM-4 11V0q0-5 4-5t4 5v11"
_HOUSE = "M-7 8V-2L0-9 7-2V8z"


def _put(at: Point, drawing: str, scale: float = 1) -> str:
    grown = f" scale({scale:.2f})" * (scale != 1)
    return f'<g transform="translate({at[0]:.0f} {at[1]:.0f}){grown}">{drawing}</g>'


def _path(path: str, stroke: str = INK, fill: str = "none", width: float = 1.3) -> str:
    return f'<path d="{path}" stroke="{stroke}" fill="{fill}" stroke-width="{width}"/>'


def country(land: str, at: Point, stream: Stream) -> str:
    size, luck = 0.8 + 0.45 * stream.random(), stream.random()
    if land == "woods":
        crown = "M0-19L7-4H-7z" if luck < 0.3 else "M-5-4q-7-3-2-8q1-7 7-6q7 0 7 7q4 5-2 7z"
        return _put(at, _path("M0 2V-5", BROWN) + _path(crown, "#3f5a30", "#b4c68f", 1.1), size)
    if land == "hills":
        hill = _path("M-17 3Q-6-17 0-16T17 3", BROWN, "#e9dab2")
        return _put(at, hill + _path("M3-11l3 6M7-7l3 7M1-5l2 5", BROWN, width=0.8), size) * (
            luck < 0.75
        )
    if land == "marsh":
        return _put(at, _path("M-9 0H9M-4 4h9M0 0v-8M-3 0l-2-6M3 0l2-6", RIPPLE, width=1)) * (
            luck < 0.7
        )
    if land == "fields":
        strips = (
            "M-11-6h20M-12-2h20M-13 2h20"
            if luck < 0.3
            else "M-7-7l-2 10M-2-7l-2 10M3-7l-2 10M8-7l-2 10"
        )
        return _put(at, _path(strips, "#a8923f", width=1)) * (luck < 0.6)
    return _put(at, _path("M-3 0l-1-4M0 0v-5M3 0l1-4", "#85707f", width=1)) * (luck < 0.6)


def lake(at: Point, stream: Stream) -> str:
    radii = [(n * math.tau / 11, stream.between(52, 72)) for n in range(11)]
    shore = [(1.25 * far * math.cos(angle), 0.85 * far * math.sin(angle)) for angle, far in radii]
    path = f"M{(shore[-1][0] + shore[0][0]) / 2:.0f} {(shore[-1][1] + shore[0][1]) / 2:.0f}"
    for (x, y), (far_x, far_y) in zip(shore, [*shore[1:], shore[0]], strict=True):
        path += f"Q{x:.0f} {y:.0f} {(x + far_x) / 2:.0f} {(y + far_y) / 2:.0f}"
    return _put(at, _path(path + "z", RIPPLE, WATER, 1.5))


def town(at: Point, *, walled: bool) -> str:
    church = _path("M-5 6V-14L0-28 5-14V6zM0-28v-6M-3-31h6", fill=PAPER, width=1.6)
    houses = "".join(
        _put(spot, _path(_HOUSE, fill="#c9866a", width=1.5))
        for spot in ((-17, -3), (16, -4), (-24, 9), (24, 8), (-9, 11), (8, 12))
    )
    keep = _put((36, -16), _path(_SITES["prison"], fill="#d9d2c0", width=1.6)) * walled
    return _put(at, keep + church + houses)


def site(theme: str, at: Point, colour: str, *, dashed: bool) -> str:
    dashes = ' stroke-dasharray="3 5"' * dashed
    ring = f'<circle r="22" fill="#fffcf3" stroke="{colour}" stroke-width="2.4"{dashes}/>'
    return _put(at, ring + _path(_SITES.get(theme, _ELSEWHERE), colour, width=1.8))


def grave(at: Point) -> str:
    return _put(at, _path("M0 6V-8M-4-3h8", width=2))


def trouble(at: Point) -> str:
    cross = "M-7-7L7 7M7-7L-7 7"
    return _put(at, _path(cross, PAPER, width=7) + _path(cross, RED, width=3))


def compass(at: Point) -> str:
    ring = f'<circle r="19" fill="{PAPER}" stroke="{INK}"/>'
    star = _path("M0-30L5-5 26 0 5 5 0 28-5 5-26 0-5-5z", fill=PAPER)
    return _put(
        at,
        ring
        + star
        + _path("M0-30L5-5 0 0zM26 0L5 5 0 0zM0 28L-5 5 0 0zM-26 0L-5-5 0 0z", fill=INK),
    )
