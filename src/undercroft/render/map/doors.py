"""Doors and stairs. Each is drawn about the origin, for someone who is heading north."""

from undercroft.adventure.places import LinkKind
from undercroft.render.map.glyphs import FINE, SOLID, box, path, ring
from undercroft.render.map.pen import WHITE

KIND_NAMES: dict[LinkKind, str] = {
    "door": "Door",
    "stuck": "Stuck door",
    "locked": "Locked door",
    "sealed": "Sealed door",
    "portcullis": "Portcullis",
    "secret": "Secret door",
    "one-way": "One-way door",
    "trapdoor": "Trapdoor",
}
STYLE_NAMES = {"arch": "Archway", "steps": "Steps", "double": "Double door", "barred": "Barred"}

STAIRS_DOWN = path(
    "".join(f"M{-half} {33 - n * 13}h{2 * half}" for n, half in enumerate(range(38, 7, -6))),
    ' stroke-width="4.5"',
)
STAIRS_UP = (
    box(-36, -40, 72, 80)
    + path("".join(f"M-36 {y}h72" for y in range(-27, 28, 13)), FINE)
    + path("M0-29 15-6h-10v32h-10v-32h-10z", f'{SOLID} stroke="{WHITE}" stroke-width="2.5"')
)
STAIRWELL = box(-42, -42, 84, 84, ' stroke-width="2"') + STAIRS_DOWN
ENTRANCE = path("".join(f"M-48 {y}h96" for y in range(-45, 46, 15)), ' stroke-width="3"')
ENTRANCE_ARROW = path("M0 16-19-14 0-6 19-14z", SOLID)
TRAPDOOR = (
    box(-30, -30, 60, 60, ' stroke-width="5"')
    + path("M-15-30v60M0-30v60M15-30v60", ' stroke-width="1.5"')
    + path("M-19-33v18M19-33v18", ' stroke-width="6"')
    + ring(0, 13, 7)
)

_S = "M13-17C8-29-14-27-14-13C-14 1 14-2 14 13C14 27-9 29-14 17"
_MARKS: dict[LinkKind, str] = {
    "secret": path(_S, ' fill="none" stroke-width="6.5"'),
    "stuck": path("M-15-21 15 21M15-21-15 21", ' stroke-width="4.5"'),
    "locked": ring(0, 0, 17)
    + path("M0-2-4 9h8z", SOLID + ' stroke-width="2"')
    + ring(0, -4, 4, SOLID),
    "sealed": path("M0-22 17 0 0 22-17 0z") + ring(0, 0, 3, SOLID),
    "one-way": path(
        "M0-38 15-19h-10v50h-10v-50h-10z", f'{SOLID} stroke="{WHITE}" stroke-width="2"'
    ),
}
_TREADS = "M-46-38h92M-46-25h92M-46 25h92M-46 38h92"


def door_drawing(kind: LinkKind, style: str, turn: int = 0) -> str:
    """The style gives the frame and the leaf; the kind adds its mark.

    A letter or a keyhole is turned back by `turn`, to stand upright once the door is in place.
    """
    mark = _MARKS.get(kind, "")
    if turn and kind in ("secret", "locked"):
        mark = f'<g transform="rotate({-turn})">{mark}</g>'
    if kind == "trapdoor":
        return TRAPDOOR
    if kind == "stairs":
        return STAIRS_DOWN
    if kind == "secret":
        return path("M-50 0H-24M24 0H50", ' stroke-width="11"') + mark
    half = 38 if style == "double" else 30
    frame = path(f"M-50-10h{50 - half}v20h{half - 50}zM50-10h{half - 50}v20h{50 - half}z", SOLID)
    if style == "arch":
        frame = path("M-50-17a19 17 0 0 1 0 34zM50-17a19 17 0 0 0 0 34z", SOLID)
    treads = path(_TREADS, ' stroke-width="2.6"') if style == "steps" else ""
    bar = path("M-42 21h84M-22 11v16M22 11v16", ' stroke-width="5"') if style == "barred" else ""
    if kind == "opening":
        if style == "steps":
            return path("M-46-24h92M-46-8h92M-46 8h92M-46 24h92", ' stroke-width="2.6"')
        span = path("M-33-7h66M-33 7h66", FINE + ' stroke-dasharray="6 6"')
        return "" if style == "plain" else frame + span + bar
    if kind == "portcullis":
        return treads + frame + "".join(ring(x, 0, 3.4, SOLID) for x in (-17, 0, 17)) + bar
    paint = ' stroke-width="4"' + (SOLID if kind == "sealed" else "")
    leaf = box(-half, -12, 2 * half, 24, paint)
    if style == "double":
        leaf = box(-half, -12, half, 24, paint) + box(0, -12, half, 24, paint)
    return treads + frame + leaf + bar + mark
