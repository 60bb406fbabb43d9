"""Foundry VTT's own scene file, which keeps secret and locked doors."""

import json
import math
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import quote

from undercroft.adventure.places import LinkKind
from undercroft.formats.export import Export
from undercroft.formats.tabletops.limits import plain_name, resolution, size_warnings
from undercroft.formats.tabletops.scene import Counter, Light, TabletopScene
from undercroft.render.map import Style
from undercroft.render.map.outline import Line

_PIXELS, _LEAST_PIXELS = 100, 20
_FEET = 5
_INK = 0.09
"""How far a drawn wall spreads to each side of its line, in squares."""
_WALL, _DOOR, _SECRET_DOOR = 0, 1, 2
_CLOSED, _LOCKED = 0, 2
_PASSES, _BLOCKS = 0, 20
_DISPOSITIONS = {"hostile": -1, "neutral": 0, "friendly": 1}
_NAMED_TO_ITS_OWNER = 20
"""When the referee points at it."""
_STATS = {"coreVersion": "12.331"}
"""The version whose layout this is, so that a later Foundry knows to migrate it."""
_NEEDS_THE_REFEREE = ("stuck", "locked", "sealed", "portcullis", "one-way")


def foundry(
    scene: TabletopScene, *, stem: str, style: Style = "ink", pixels: int | None = None
) -> Export:
    """The scene's own file, and then its picture."""
    pixels = resolution(max(scene.width, scene.height), pixels, _PIXELS, _LEAST_PIXELS)
    name = plain_name(stem)
    document = {
        "name": scene.name or name,
        "width": scene.width * pixels,
        "height": scene.height * pixels,
        # Any padding would shift every wall.
        "padding": 0,
        "background": {"src": quote(f"{name}.png")},
        "backgroundColor": "#ffffff",
        "grid": {"type": 1, "size": pixels, "distance": _FEET, "units": "ft"},
        "tokenVision": True,
        "walls": [
            *(wall for line in scene.walls for wall in _walls(line, None, pixels)),
            *(wall for door in scene.doors for wall in _walls(door.line, door.kind, pixels)),
        ],
        "lights": [_light(light, pixels) for light in scene.lights],
        "tokens": [_token(counter, pixels) for counter in scene.counters],
        "_stats": _STATS,
    }
    files = {
        f"{name}.json": json.dumps(document, separators=(",", ":")).encode("ascii"),
        f"{name}.png": scene.picture(pixels, style),
    }
    # The scene sets its own grid, so no size is unusual.
    return Export(files, tuple(size_warnings(f"{name}.png", scene, pixels, pixels)))


def _token(counter: Counter, pixels: int) -> dict[str, object]:
    """It has no actor, since actors belong to a game system."""
    icon = "skull" if counter.attitude == "hostile" else "mystery-man"
    return {
        "name": counter.name,
        "x": counter.square[0] * pixels,
        "y": counter.square[1] * pixels,
        "width": 1,
        "height": 1,
        "hidden": True,
        "disposition": _DISPOSITIONS[counter.attitude],
        "displayName": _NAMED_TO_ITS_OWNER,
        "texture": {"src": f"icons/svg/{icon}.svg"},
    }


def _walls(line: Line, kind: LinkKind | None, pixels: int) -> Iterator[dict[str, object]]:
    senses = _PASSES if kind == "portcullis" else _BLOCKS
    for start, end in pairwise(_chords(line) if kind else line):
        ends = [round(axis * pixels) for axis in (*start, *end)]
        if ends[:2] != ends[2:]:
            yield {
                "c": ends,
                "move": _BLOCKS,
                "sight": senses,
                "light": senses,
                "sound": senses,
                "door": _SECRET_DOOR if kind == "secret" else _DOOR if kind else _WALL,
                "ds": _LOCKED if kind in _NEEDS_THE_REFEREE else _CLOSED,
            }


def _chords(line: Line) -> Line:
    """The fewest segments that stay on the ink, since a door opens a segment at a time."""
    (ax, ay), (bx, by) = line[0], line[-1]
    strays = [abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) for x, y in line]
    if max(strays) <= _INK * math.dist(line[0], line[-1]):
        return [line[0], line[-1]]
    bend = strays.index(max(strays))
    return _chords(line[: bend + 1])[:-1] + _chords(line[bend:])


def _light(light: Light, pixels: int) -> dict[str, object]:
    feet = light.reach * _FEET
    return {
        "x": round(light.at[0] * pixels),
        "y": round(light.at[1] * pixels),
        "walls": True,
        "config": {"dim": feet, "bright": feet / 2, "color": "#ffd9a0", "alpha": 0.15},
    }
