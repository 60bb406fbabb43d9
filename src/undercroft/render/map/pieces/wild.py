"""What grows, what has fallen, and what is found out of doors."""

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.glyphs import (
    CLAY,
    DARK_LEAF,
    DARK_STONE,
    DARK_WOOD,
    FINE,
    FLAME,
    GEM,
    GOLD,
    HAIR,
    LEAF,
    LINEN,
    RED,
    SOLID,
    STONE,
    STRAW,
    THIN,
    WATER,
    WOOD,
    box,
    moved,
    path,
    ring,
    scallops,
    slab,
    spokes,
    star,
)

_LEAF = path("M0 0Q-8-12 0-22Q8-12 0 0Z", LEAF + THIN)
_FERN = "".join(moved(_LEAF, turn=n * 60 + 10) for n in range(6))
_BLOOM = path(scallops(5, 5, 2.4), GEM + ' stroke-width="1.4"') + ring(0, 0, 2, GOLD + THIN)
_CAP = ring(0, 0, 13, RED + THIN) + "".join(
    ring(x, y, 2.6, LINEN + ' stroke-width="1"') for x, y in ((-5, -4), (5, -3), (0, 6))
)
_SPIKE = (
    path(star(14, 12, 15, repeat=3), STONE + THIN) + ring(1, -1, 7, HAIR) + ring(1, -1, 1, SOLID)
)
_SHARD = path("M0 4-6-6-5-20 0-27 5-20 6-6z", GEM + THIN) + path("M0 2v-27", HAIR)
_SHELL = path("M0 8-10-2a11 10 0 0 1 20 0z", LINEN + THIN) + path("M0 8V-8M0 8-5-6M0 8 5-6", HAIR)
_FROND = path("M0 20q-9-9-2-18t-2-22q13 10 7 21t-3 19z", DARK_LEAF + ' stroke-width="1.5"')

# fmt: off
DRAWINGS: dict[Glyph, str] = {
    "pit": slab(72, 72, DARK_STONE) + slab(42, 42, SOLID)
        + path("M-36-36 36 36M36-36-36 36M0-36V36M-36 0H36", FINE),
    "crack": path("M-42 4l17-10 13 3 14-10 13 8 27-3-23 11-15-3-13 10-15-6z", SOLID + THIN)
        + path("M2-13l3-5M-9 10l-4 7M19 3l7 9", FINE),
    "rubble": path("M-27-10l8-15 16 2 5 14-11 11-13-2zM7-24l12-4 8 9-6 10-12-3z"
                   "M3 4l13-6 13 9-3 15-16 3zM-22 12l10-3 6 9-7 9-10-5z", DARK_STONE + THIN)
        + path("M-19-25l4 12 17 4M16-2l-1 12 11 12M-29 6h1M-2 28h1M29-7h1M1-28h1", FINE),
    "boulder": path("M-29-6l11-19 26-3 20 16 1 22-17 17-28-3z", DARK_STONE)
        + path("M-18-25l7 18 22 3 17-8M11-4l4 16 14-2M-11-7l-8 14", HAIR),
    "stalagmites": moved(_SPIKE, -9, -8) + moved(_SPIKE, 13, 2, 0.75, 40)
        + moved(_SPIKE, -5, 15, 0.6, 80),
    "crystals": moved("".join(moved(_SHARD, size=size, turn=turn) for size, turn in (
        (0.8, -60), (0.8, 55), (0.6, 130), (0.6, -140), (1, 0))), 0, 4),
    "mushrooms": moved(_CAP, -8, -7) + moved(_CAP, 13, 4, 0.7, 50) + moved(_CAP, -4, 15, 0.55),
    "web": path(spokes(0, 38, 7) + "".join(scallops(r, 7, 0.72) for r in (13, 23, 33)), HAIR),
    "nest": path(star(29, 23, 27, 22, repeat=6), STRAW + THIN) + ring(0, 0, 16, DARK_WOOD + THIN)
        + "".join(ring(x, y, 5, LINEN + THIN) for x, y in ((-5, -3), (5, -3), (0, 5))),
    "tent": path("M-38-42 38 42M38-42-38 42", HAIR) + slab(62, 72, LINEN)
        + box(0, -36, 31, 72, STRAW + THIN) + path("M-11 36 0 20 11 36z", SOLID + THIN),
    "campfire": ring(0, 0, 21, ' fill="none" stroke-width="8" stroke-dasharray="2 11.2"')
        + path("M-13-9 13 11M13-9-13 11", ' stroke-width="5"') + FLAME,
    "puddle": path("M-32 0q-2-18 17-17t24-3q22-2 23 16t-18 20q-12 8-26 3t-20-19z", WATER + THIN)
        + path("M-14 0q4-5 8 0t8 0 8 0", HAIR),
    "plants": moved(_FERN, -7, -6, 0.85) + moved(_FERN, 12, 11, 0.6, 25),
    "flowers": moved(_FERN, size=0.9) + moved(_BLOOM, -10, -8) + moved(_BLOOM, 11, -4)
        + moved(_BLOOM, -2, 11),
    "hedge": path("M-42-12" + "q7-9 14 0" * 6 + "q9 12 0 24" + "q-7 9-14 0" * 6 + "q-9-12 0-24z",
                  DARK_LEAF + THIN) + path("M-30 2q4-6 8 0M-8-3q4-6 8 0M14 4q4-6 8 0", HAIR),
    "tree": path(scallops(41, 11, 1.28), DARK_LEAF) + moved(
        path(scallops(25, 7, 1.35), LEAF + ' stroke-width="1.5"'), -4, -4)
        + path("M-12-4q4-7 9-1M2 6q4-7 9-1", HAIR),
    "stump": path(star(23, 15, 15, repeat=5), DARK_WOOD + THIN) + ring(0, 0, 14, WOOD + THIN)
        + ring(0, 0, 8, HAIR) + ring(0, 0, 3, HAIR),
    "hive": path("M-15 14q-2-28 15-28t15 28z", STRAW + THIN) + path("M-11-5h22M-14 4h28", HAIR)
        + ring(0, 10, 2, SOLID),
    "signpost": path("M-20-13h32l9 6-9 6h-32zM20 2h-32l-9 6 9 6h32z", WOOD + THIN)
        + ring(0, 0, 3, SOLID),
    "seaweed": moved(_FROND, -11, 2, 0.9, -20) + moved(_FROND, 11, 3, 0.8, 25) + _FROND,
    "shells": moved(_SHELL, -8, -7, turn=-30)
        + moved(path(star(12, 4, repeat=5), CLAY + THIN), 9, 8),
}
# fmt: on
