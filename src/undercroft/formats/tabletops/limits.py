"""What tabletops can take, in the size of a picture and the name of a file."""

import re

from undercroft.errors import LimitError, OptionError
from undercroft.formats.tabletops.scene import TabletopScene

SAFE_SIDE = 8192
"""In pixels: the largest texture that every player's graphics card can be trusted to hold."""
LONGEST_SIDE = 16_384


def resolution(side: int, asked: int | None, usual: int, least: int = 1) -> int:
    """Pixels to a square, for a picture whose longer side is `side` squares."""
    if asked is not None and asked < least:
        raise OptionError(f"{asked} pixels to a square is too few. Use {least} or more.")
    pixels = asked or max(least, min(usual, SAFE_SIDE // side))
    if side * pixels > LONGEST_SIDE:
        most = LONGEST_SIDE // side
        cure = f"Use {most} pixels to a square or fewer." if most >= least else "Export it as SVG."
        raise LimitError(
            f"A picture {side * pixels:,} pixels across is over the limit of {LONGEST_SIDE:,}."
            f" {cure}"
        )
    return pixels


def size_warnings(name: str, scene: TabletopScene, pixels: int, usual: int) -> list[str]:
    warnings = []
    if pixels != usual:
        warnings.append(
            f"{name} has {pixels} pixels to a square, not {usual}. If the grid does not line up,"
            f" set it to {pixels} pixels, or to {scene.width} by {scene.height} squares."
        )
    if max(scene.width, scene.height) * pixels > SAFE_SIDE:
        warnings.append(
            f"{name} is over {SAFE_SIDE:,} pixels across, which some graphics cards cannot show."
        )
    return warnings


def plain_name(stem: str) -> str:
    """Foundry cuts a name at its first dot, and advises against spaces."""
    return re.sub(r"[^\w-]+", "-", stem).strip("-") or "map"
