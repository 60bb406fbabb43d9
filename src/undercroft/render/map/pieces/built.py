"""What a room's form builds into it, and the referee's marks."""

from undercroft.adventure.furniture.kinds import Fitting
from undercroft.render.map.glyphs import (
    DARK_STONE,
    FINE,
    GOLD,
    STONE,
    THIN,
    WOOD,
    path,
    rungs,
    slab,
)

DANGER = "#9c2418"
_SIDES = path("M-50-50V50M50-50V50", ' stroke-width="9"')

# fmt: off
DRAWINGS: dict[Fitting, str] = {
    "cell": _SIDES + path("M-50 50H4", ' stroke-width="7" stroke-dasharray="0 11"')
        + path("M-50 50H4M40 50H50", THIN) + path("M40 50 8 62", ' stroke-width="4"'),
    "bay": _SIDES + path("M-50 48h12M50 48h-12", ' stroke-width="11"')
        + path("M-32 48h64", FINE + ' stroke-dasharray="6 7"'),
    "flight": slab(100, 100, STONE + ' stroke="none"') + path(rungs(-50, 50, 14, -50, 100), FINE),
    "stones": path("M-12-40l14-6 11 8-6 12-16-1zM-6-14l16-3 7 11-10 10-14-5zM-15 12l15-3 8 10-9 10"
                   "-14-4zM-3 37l14-4 8 9-9 9-13-3z", DARK_STONE + THIN),
    "span": slab(56, 132, WOOD) + path(rungs(-52, 52, 13, -28, 56), FINE)
        + path("M-29-66V66M29-66V66", ' stroke-width="6"'),
    "sunk": "",
    "trap": path("M0-25 27 22h-54z", f' fill="#fff" stroke="{DANGER}" stroke-width="5"')
        + path("M0-8V6M0 14v.5", f' stroke="{DANGER}" stroke-width="6"'),
}
# fmt: on
TREASURE = path("M-21-6-11-18h22l10 12L0 20z", GOLD) + path(
    "M-21-6h42M-11-18-7-6 0 20 7-6 11-18M-7-6 0-18 7-6", ' fill="none" stroke-width="1.5"'
)
