"""Universal VTT, the format that Dungeondraft began and most tabletops can import."""

import base64
import json
import math
from collections import Counter

from undercroft.formats.export import Export
from undercroft.formats.tabletops.limits import plain_name, resolution, size_warnings
from undercroft.formats.tabletops.scene import TabletopDoor, TabletopScene
from undercroft.render.map import Style
from undercroft.render.map.pen import Point

_PIXELS = 100
"""Foundry's importer lines up with no other size unless the grid is set by hand."""
_PLAIN_DOORS = ("stuck", "locked", "sealed", "portcullis", "one-way")


def dd2vtt(
    scene: TabletopScene, *, stem: str, style: Style = "ink", pixels: int | None = None
) -> Export:
    pixels = resolution(max(scene.width, scene.height), pixels, _PIXELS)
    name = f"{plain_name(stem)}.dd2vtt"
    warnings = size_warnings(name, scene, pixels, _PIXELS) + losses(name, scene)
    return Export({name: encode(scene, pixels, scene.picture(pixels, style))}, tuple(warnings))


def encode(scene: TabletopScene, pixels: int, picture: bytes | None) -> bytes:
    # The format has no secret door, and a portal would show players its icon.
    walls = scene.walls + [door.line for door in scene.doors if door.kind == "secret"]
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((scene.width, scene.height)),
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [[_point(point) for point in wall] for wall in walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in scene.doors if door.kind != "secret"],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {
                "position": _point(light.at),
                "range": light.reach,
                "intensity": 1,
                "color": "ffffd9a0",
                "shadows": True,
            }
            for light in scene.lights
        ],
    }
    if picture is not None:
        document["image"] = base64.b64encode(picture).decode("ascii")
    return json.dumps(document, separators=(",", ":")).encode("ascii")


def losses(name: str, scene: TabletopScene) -> list[str]:
    """What the game master must do by hand because the format cannot say it."""
    warnings = []
    if any(door.kind == "secret" for door in scene.doors):
        warnings.append(
            f"{name} has walls where the referee's map has secret doors."
            " When one is found, delete the short wall at each end of it."
        )
    if kinds := Counter(door.kind for door in scene.doors if door.kind in _PLAIN_DOORS):
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        warnings.append(f"{name} has ordinary doors in place of these: {listed}. See the key.")
    return warnings


def _portal(door: TabletopDoor) -> dict[str, object]:
    (ax, ay), (bx, by) = sorted(door.line)
    return {
        "position": _point(((ax + bx) / 2, (ay + by) / 2)),
        "bounds": [_point((ax, ay)), _point((bx, by))],
        "rotation": round(math.atan2(by - ay, bx - ax), 6),
        "closed": True,
        "freestanding": False,
    }


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}
