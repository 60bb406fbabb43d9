"""The furniture of rooms that are lived in."""

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.glyphs import (
    BLUE,
    CLAY,
    DARK_STONE,
    DARK_WOOD,
    FINE,
    FLAME,
    GOLD,
    HAIR,
    IRON,
    LEAF,
    LINEN,
    RED,
    SOLID,
    STONE,
    STRAW,
    THIN,
    WATER,
    WOOD,
    bars,
    box,
    moved,
    path,
    ring,
    rungs,
    slab,
    spokes,
    star,
)

_CHAIR = slab(20, 20, WOOD + THIN, 4) + path("M-10-9h20", ' stroke-width="5"')
_BOOK = slab(18, 13, LINEN + ' stroke-width="1.5"') + path("M0-6v12", HAIR)

# fmt: off
DRAWINGS: dict[Glyph, str] = {
    "table": slab(90, 42, WOOD, 3) + path(rungs(-7, 7, 14, -45, 90), HAIR)
        + ring(-18, 0, 7, LINEN + THIN) + ring(20, -4, 4, LINEN + THIN),
    "chair": _CHAIR,
    "bench": slab(72, 18, WOOD, 2) + path("M-36 0h72", HAIR),
    "desk": moved(_CHAIR, 0, -15) + box(-32, -5, 64, 30, DARK_WOOD) + moved(_BOOK, -6, 10, turn=-8)
        + ring(20, 8, 2, SOLID),
    "counter": slab(140, 28, DARK_WOOD) + path("M-70 7h140M34-14v21M56-14v21", HAIR)
        + ring(-40, -3, 4, GOLD + THIN) + moved(_BOOK, -4, -3, 0.9),
    "workbench": slab(90, 34, WOOD) + box(24, 8, 14, 9, SOLID)
        + path("M-34 6l22-11M-14-10l5 10M2-8h22l-2 8-20-3z", FINE),
    "bed": slab(42, 72, LINEN, 3) + box(-13, -30, 26, 13, FINE + ' rx="6"')
        + path("M-21-11h42v47h-42z", RED) + path("M-21-11h42v10l-42-3z", LINEN + THIN),
    "bunks": slab(32, 66, LINEN) + box(-16, -14, 32, 47, BLUE + THIN) + box(-10, -28, 20, 9, HAIR)
        + "".join(ring(x, y, 1.5, SOLID) for x in (-15, 15) for y in (-32, 32)),
    "straw": path("M-17-28l12 2 9-4 13 5-2 16 4 14-3 22-14-2-10 5-10-5 2-20-4-15z", STRAW + THIN)
        + path("M-10-20l4 14M4-22l5 16M-8 2l-2 16M2-2l3 20M10 6l-1 12M-2-14v10", HAIR),
    "shelves": slab(84, 24, DARK_WOOD)
        + path("M-35-12v17h7v-17m0 14h6v-14m0 18h8v-18m5 0 5 17 6-2-5-15M8-12v16h7v-16"
               "m0 13h7v-13m0 18h8v-18", LINEN + ' stroke-width="1.6"'),
    "cabinet": slab(56, 26, DARK_WOOD) + path("M-28 6h56M0-13v26M-6 10h1M5 10h1", FINE),
    "chest": slab(42, 28, WOOD, 3) + path("M-21-5h42M-21 5h42", HAIR)
        + path("M-12-14v28M12-14v28", ' stroke-width="5"') + box(-4, 8, 8, 8, GOLD + THIN),
    "rug": path(rungs(-32, 32, 8, -60, 120), HAIR) + slab(108, 72, RED + THIN) + slab(92, 56, HAIR)
        + path("M-34 0 0-21 34 0 0 21z", GOLD + ' stroke-width="1.5"') + ring(0, 0, 6, HAIR),
    "curtain": path("M-44-6h88v8" + "q-5 10-11 0" * 8 + "z", RED + THIN)
        + path("M-46-6h92", ' stroke-width="4"'),
    "mirror": slab(50, 14, GOLD, 6) + slab(38, 6, WATER + ' stroke-width="1.3"'),
    "painting": slab(54, 13, GOLD + THIN) + slab(42, 5, BLUE + ' stroke-width="1"')
        + path("M-27-6l6 4M27-6l-6 4M-27 6l6-4M27 6l-6-4", HAIR),
    "clock": slab(36, 34, DARK_WOOD, 3) + ring(0, 0, 13, LINEN + THIN) + path("M0-9V0l6 4", FINE),
    "globe": ring(0, 0, 21, WOOD + THIN) + ring(0, 0, 15, WATER + THIN)
        + path("M-15 0h30M0-15q-14 15 0 30q14-15 0-30", HAIR),
    "harpsichord": path("M-26 30v-66h14q10 0 13 18t25 26v22z", DARK_WOOD)
        + box(-26, 24, 52, 12, LINEN + THIN) + path(bars(-19, 19, 6, 24, 8), FINE)
        + path("M-18 18v-46M-10 18v-42M-2 18v-26M6 18v-14", HAIR),
    "telescope": path(spokes(0, 28, 3), ' stroke-width="4"')
        + moved(path("M-30-4h18v-2h20v-2h22v16h-22v-2h-20v-2h-18z", GOLD + THIN), turn=-35),
    "books": moved(slab(22, 16, RED + THIN), -7, -7, turn=-15)
        + moved(slab(20, 14, BLUE + THIN), -5, -6, turn=20) + moved(_BOOK, 8, 10, turn=-10),
    "throne": slab(64, 64, STONE + THIN, 6) + box(-16, -16, 32, 36, RED)
        + box(-24, -16, 9, 38, GOLD + ' rx="4"') + box(15, -16, 9, 38, GOLD + ' rx="4"')
        + path("M-24-12v-15l12 6 12-10 12 10 12-6v15z", GOLD),
    "dais": path("M-58-42h116v26a58 58 0 0 1-116 0z", STONE)
        + path("M-45-42v26a45 45 0 0 0 90 0v-26M-32-42v26a32 32 0 0 0 64 0v-26", FINE),
    "steps": slab(64, 60, STONE) + path(rungs(-20, 20, 10, -32, 64), FINE),
    "hearth": box(-38, -24, 76, 36, DARK_STONE) + path("M-23 12v-12a23 17 0 0 1 46 0v12z", SOLID)
        + moved(FLAME, 0, 0, 0.85) + path("M-38 12v12h76v-12zM-12 12v12M12 12v12", STONE + THIN),
    "oven": path("M-32 30v-28a32 32 0 0 1 64 0v28z", CLAY)
        + path("M-21 12v-10a21 21 0 0 1 42 0v10M0-30v11M-23-20l8 8M23-20l-8 8", HAIR)
        + path("M-13 30v-8a13 11 0 0 1 26 0v8z", SOLID),
    "cauldron": path(spokes(18, 25, 3), ' stroke-width="6"') + ring(0, 0, 20, SOLID)
        + ring(0, 0, 15, LEAF + THIN) + ring(-4, -3, 4, HAIR) + ring(6, 5, 2.5, HAIR),
    "tub": slab(64, 40, WOOD, 19) + slab(52, 28, WATER + THIN, 14)
        + path("M-14 0q4-5 8 0t8 0 8 0", HAIR),
    "trough": slab(76, 24, DARK_WOOD) + slab(64, 12, WATER + THIN),
    "brazier": path(spokes(14, 22, 3), ' stroke-width="6"') + ring(0, 0, 17, IRON)
        + ring(0, 0, 12, SOLID) + moved(FLAME, size=0.8),
    "lantern": path(spokes(14, 19, 8), HAIR) + path(star(10, repeat=6), GOLD + THIN)
        + ring(0, 0, 1.5, SOLID),
    "fountain": path(star(56, repeat=8), STONE) + ring(0, 0, 43, WATER + THIN)
        + path(spokes(21, 33, 10), FINE) + ring(0, 0, 13, STONE) + ring(0, 0, 2, SOLID),
    "well": ring(0, 0, 33, STONE) + path(spokes(22, 33, 11), FINE) + ring(0, 0, 21, SOLID)
        + slab(68, 7, WOOD + THIN),
    "pool": slab(130, 96, STONE, 26) + slab(112, 78, WATER + THIN, 18)
        + path("M-36-14q5-6 10 0t10 0 10 0M4 14q5-6 10 0t10 0 10 0", FINE),
}
# fmt: on
