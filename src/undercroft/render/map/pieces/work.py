"""Stores, machines, and the gear of trades."""

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.glyphs import (
    BLUE,
    CLAY,
    DARK_STONE,
    DARK_WOOD,
    FINE,
    GOLD,
    HAIR,
    IRON,
    LINEN,
    RED,
    SOLID,
    STONE,
    STRAW,
    THIN,
    WOOD,
    bars,
    box,
    moved,
    path,
    ring,
    rungs,
    scallops,
    slab,
    spokes,
    star,
)

_GULF = path("M-47-4-40-27-22-33 21-31 39-24 47 3 41 26 20 33-23 31-41 22z", SOLID)
_COIN = ring(0, 0, 4.5, GOLD + ' stroke-width="1.4"')
_COINS = ((-17, 6), (15, 10), (-7, 15), (18, -9), (-12, -12), (4, -14), (5, 8), (-5, 1), (5, -3))
_LUMPS = "M-17-4l6-9 10 3 1 10-11 4zM1-12l9-4 8 7-5 9-10-2zM-3 5l11-4 8 8-7 8-11-3z"

# fmt: off
DRAWINGS: dict[Glyph, str] = {
    "barrels": ring(0, 0, 15, WOOD) + ring(0, 0, 11, HAIR) + path("M-4-10v20m8 0v-20", HAIR),
    "crates": slab(34, 34, WOOD) + path("M-12-12h24v24h-24zl24 24m0-24-24 24", HAIR),
    "sacks": path("M-4-10q-13 6-10 17t14 8q12 2 14-9t-10-16l4-6h-12z", STRAW + THIN)
        + path("M-5-10h10M-5 0q-2 5 0 9", HAIR),
    "logs": "".join(box(x, y, 58, 11, WOOD + THIN + ' rx="5"')
                    for x, y in ((-31, -17), (-27, -6), (-30, 5)))
        + path("M-20-12h20M-4 0h22M-18 11h16", HAIR),
    "rope": ring(0, 0, 15, STRAW + THIN) + ring(0, 0, 10, HAIR) + ring(0, 0, 5, HAIR)
        + path("M0 15q12 3 17-2", FINE),
    "nets": path("M-38-18q38 9 76 0l-6 34q-30 8-62-2zM-30-16l26 34M-12-14l24 32M8-14l22 28"
                 "M30-16l-26 34M12-14l-24 32M-8-14l-22 28", HAIR)
        + "".join(ring(x, y, 3.5, CLAY + THIN) for x, y in ((-34, -17), (0, -14), (34, -17))),
    "coins": path(scallops(17, 7, 1.25), GOLD + THIN) + "".join(moved(_COIN, *at) for at in _COINS),
    "scales": slab(18, 24, DARK_WOOD + THIN) + ring(-21, 0, 11, GOLD + THIN)
        + ring(21, 0, 11, GOLD + THIN) + path("M-21 0h42", ' stroke-width="4"'),
    "anvil": ring(0, 0, 21, WOOD + THIN)
        + path("M-25-9h46v7q-12 1-12 8l6 8h-27l6-8q0-5-4-6-10-2-15-9z", SOLID + THIN),
    "loom": slab(62, 50, WOOD) + box(-24, -18, 48, 36, LINEN + THIN)
        + path(bars(-18, 18, 6, -18, 20), HAIR) + box(-24, 2, 48, 16, BLUE + THIN),
    "tools": path("M-18 18 12-14M18 18-10-10", ' stroke-width="4"')
        + path("M0-21q15 1 21 17q-9-10-21-17zM-6-14l-8 8-7-8v-7h7z", IRON + THIN),
    "machine": moved(path(star(27, 27, 20, 20, repeat=8), GOLD) + ring(0, 0, 11, FINE)
                     + ring(0, 0, 3, SOLID), -11, -9)
        + moved(path(star(17, 17, 11, 11, repeat=6), IRON) + ring(0, 0, 2, SOLID), 21, 20),
    "wheel": ring(0, 0, 46, WOOD) + ring(0, 0, 36, DARK_WOOD + THIN) + path(spokes(0, 36, 8))
        + path(spokes(36, 46, 16), HAIR) + ring(0, 0, 8, IRON),
    "winch": slab(40, 22, STRAW + THIN) + path(bars(-14, 14, 5, -11, 22), HAIR)
        + box(-26, -18, 7, 36, DARK_WOOD) + box(19, -18, 7, 36, DARK_WOOD) + path("M26 0h6v14"),
    "lever": box(-13, -14, 26, 13, IRON) + path("M0-8 7 8", ' stroke-width="4"')
        + ring(8, 9, 5, RED + THIN),
    "ladder": path("M-12-30v60M12-30v60") + path(rungs(-22, 22, 11, -12, 24), FINE),
    "cart": box(-27, -24, 6, 48, SOLID) + box(21, -24, 6, 48, SOLID) + slab(42, 68, WOOD)
        + slab(30, 56, DARK_WOOD + THIN) + moved(path(_LUMPS, DARK_STONE + THIN), size=0.8),
    "rails": path(bars(-84, 84, 24, -20, 40), ' stroke="#8d6238" stroke-width="8"')
        + path("M-96-12h192M-96 12h192"),
    "ore": path(scallops(23, 6, 1.25), DARK_STONE + THIN) + path(_LUMPS, IRON + THIN)
        + path("M-11-5l3-2 2 3-3 2zM7 7l3-2 2 3-3 2z", GOLD + ' stroke-width="1"'),
    "timbers": slab(76, 10, WOOD + THIN) + "".join(
        box(x, -9, 18, 18, DARK_WOOD) + path(f"M{x}-9l18 18m0-18-18 18", HAIR) for x in (-40, 22)),
    "boat": path("M-68-17Q10-42 70 0Q10 42-68 17z", WOOD)
        + path("M-61-12Q8-33 56 0Q8 33-61 12z", DARK_WOOD + ' stroke-width="1.5"')
        + box(-34, -19, 11, 38, WOOD + THIN) + box(8, -18, 11, 36, WOOD + THIN),
    "anchor": path("M0-14V22M-10-9h20M-19 7q3 15 19 15t19-15", ' fill="none" stroke-width="5"')
        + ring(0, -19, 4, FINE),
    "stall": slab(84, 52, LINEN) + "".join(box(x, -26, 14, 52, RED + ' stroke-width="1.3"')
                                           for x in (-42, -14, 14)) + path("M-42 14h84", FINE),
    "rack": box(-36, -11, 72, 7, DARK_WOOD + THIN) + box(-36, 4, 72, 7, DARK_WOOD + THIN)
        + path("M-24-15v30M-8-15v30M-13 8h10M8-15v30M24-15v30", ' stroke-width="2.6"')
        + path("M-24-17l4 9h-8zM24-14l8-3q3 6 0 12l-8-3zM8-17l4 9h-8z", IRON + THIN),
    "armour": slab(38, 18, IRON, 9) + ring(0, 1, 9, STONE + THIN)
        + path("M-5 5h10M-12-8v16M12-8v16", HAIR),
    "banner": path("M-17-18h34v38l-17-10-17 10z", BLUE + THIN) + path("M-22-18h44")
        + path("M0-12l7 8-7 8-7-8z", GOLD + ' stroke-width="1"'),
    "target": ring(0, 0, 22, STRAW) + ring(0, 0, 14, RED + THIN) + ring(0, 0, 6, GOLD + THIN),
    "dummy": slab(48, 7, WOOD + THIN) + ring(0, 0, 11, STRAW + THIN)
        + path("M-5-5 5 5M5-5-5 5", FINE) + ring(-19, 0, 7, RED + THIN),
    "cage": slab(60, 60, THIN + ' fill="none"') + path("M-15-30v60M0-30v60M15-30v60M-30 0h60", FINE)
        + path("M-30-30h60v60h-60z", ' fill="none" stroke-width="7" stroke-dasharray="0 15"'),
    "chains": path("M-14-14q-7 12 0 22M14-14q8 10 1 20",
                   ' fill="none" stroke-width="5" stroke-dasharray="2 6"')
        + path("M-20-16h40") + ring(-12, 12, 5, FINE) + ring(13, 11, 5, FINE),
    "stocks": slab(66, 20, WOOD) + path("M-33 0h66", HAIR) + ring(0, 0, 5, SOLID)
        + ring(-19, 0, 2.5, SOLID) + ring(19, 0, 2.5, SOLID),
    "gallows": slab(88, 88, WOOD) + path(bars(-30, 30, 15, -44, 88), HAIR)
        + box(-18, -6, 36, 36, DARK_WOOD + THIN) + ring(0, 15, 8, ' fill="none"')
        + path("M0-38V5M-18-38h36M-14-38 0-22 14-38", ' fill="none" stroke-width="6"'),
    "grate": slab(44, 44, IRON)
        + path(bars(-13, 13, 9, -22, 44) + rungs(-13, 13, 9, -22, 44), FINE),
    "gate": slab(60, 9, WOOD + THIN) + path("M0-4v8", FINE) + box(-42, -9, 16, 18, DARK_STONE)
        + box(26, -9, 16, 18, DARK_STONE),
    "bridge": _GULF + slab(56, 104, WOOD) + path(rungs(-39, 39, 13, -28, 56), FINE)
        + path("M-29-52V52M29-52V52", ' stroke-width="6"'),
}
# fmt: on
