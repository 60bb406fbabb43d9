"""The furniture of worship and of burial."""

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.glyphs import (
    BLUE,
    CLAY,
    DARK_STONE,
    DARK_WOOD,
    FINE,
    FIRE,
    GOLD,
    HAIR,
    LINEN,
    RED,
    SOLID,
    STONE,
    THIN,
    WATER,
    WOOD,
    bars,
    box,
    moved,
    path,
    polar,
    ring,
    slab,
    spokes,
    star,
)

_BONE = path(
    "M-20 14a4 4 0 1 0-4 5a4 4 0 1 0 4 5v-2h40v2a4 4 0 1 0 4-5a4 4 0 1 0-4-5v2h-40z", LINEN
)
_SKULL = (
    path("M-8-3v-6a16 15 0 1 1 16 0v6z", LINEN) + ring(-6, -20, 3, SOLID) + ring(6, -20, 3, SOLID)
)
_CANDLE = ring(0, 0, 5.5, LINEN + THIN) + ring(0, 0, 2, FIRE + ' stroke-width="1"')
_FIGURE = "M-11-16q11-6 22 0l-4 46h-14z"

# fmt: off
DRAWINGS: dict[Glyph, str] = {
    "altar": slab(78, 42, STONE) + slab(66, 30, HAIR)
        + path("M-12-21v44l12-5 12 5v-44z", RED + THIN)
        + moved(_CANDLE, -23, 0) + moved(_CANDLE, 23, 0) + ring(0, -2, 5, GOLD + THIN),
    "pews": slab(76, 20, WOOD + THIN) + path("M-38-10v20M38-10v20M-38-8h76", ' stroke-width="5"'),
    "lectern": path("M-17-13h34l-3 26h-28z", DARK_WOOD) + slab(22, 15, LINEN + THIN)
        + path("M0-7v14", HAIR),
    "font": path(star(23, repeat=8), STONE) + ring(0, 0, 14, WATER + THIN)
        + path("M-6 0h12M0-6v12", HAIR),
    "organ": slab(104, 44, DARK_WOOD) + box(-30, 10, 60, 12, LINEN + THIN)
        + path(bars(-24, 24, 6, 10, 8), FINE) + "".join(
            ring(x, -8, 9 - abs(x) // 11, GOLD + THIN) for x in (-43, -31, -17, 0, 17, 31, 43)),
    "bell": ring(0, 0, 29, STONE + THIN) + ring(0, 16, 3, SOLID)
        + path("M-18 13q7-6 7-18a11 13 0 0 1 22 0q0 12 7 18z", GOLD),
    "gong": slab(58, 7, DARK_WOOD + THIN) + ring(0, 0, 19, GOLD) + ring(0, 0, 7, HAIR),
    "candles": path(spokes(0, 11, 3), FINE) + moved(_CANDLE, 0, -10) + moved(_CANDLE, -9, 6)
        + moved(_CANDLE, 9, 6),
    "statue": ring(0, 0, 25, STONE) + path(star(20, 8, repeat=5), SOLID + ' stroke-width="1"'),
    "plinth": slab(36, 36, STONE) + slab(24, 24, HAIR) + path("M0-7 7 0 0 7-7 0z", GOLD + THIN),
    "tablet": slab(54, 17, STONE) + path("M-20-3h12m4 0h8m4 0h12M-20 3h6m4 0h16m4 0h8", HAIR),
    "circle": ring(0, 0, 56, FINE) + ring(0, 0, 45, FINE) + path(spokes(49, 52, 24), FINE)
        + path("M" + " ".join(polar(45, n * 2 / 5) for n in range(5)) + "Z", FINE),
    "coffin": path("M-9-35h18l9 19-8 51h-20l-8-51z", WOOD) + path("M0-22V10M-7-12H7", FINE),
    "sarcophagus": slab(48, 88, DARK_STONE, 3) + slab(36, 76, STONE + THIN)
        + path(_FIGURE, GOLD + THIN) + ring(0, -25, 7, GOLD + THIN)
        + path("M-9-10 7-1M9-10-7-1", HAIR),
    "slab": slab(80, 40, STONE) + slab(66, 26, HAIR, 8) + ring(24, 0, 1.5, SOLID),
    "niches": slab(88, 26, DARK_STONE) + "".join(
        path(f"M{x - 10} 13v-10a10 10 0 0 1 20 0v10z", SOLID + THIN)
        + ring(x, 4, 5, LINEN + ' stroke="none"') for x in (-28, 0, 28)),
    "urn": path("M-15 0h30", ' stroke-width="5"') + ring(0, 0, 12, CLAY) + ring(0, 0, 4, SOLID),
    "grave": box(-15, -24, 30, 58, DARK_WOOD + THIN + ' rx="13"') + box(-18, -35, 36, 11, STONE)
        + path("M0-12V14M-7-4H7", FINE),
    "bones": moved(moved(_BONE, turn=22) + moved(_BONE, turn=-22) + _SKULL, size=0.62),
    "corpse": path("M-8-17h16l10 18-5 3-6-10 1 14 5 23h-8l-5-20-6 20h-8l6-23v-13l-8 6-3-5z",
                   BLUE + THIN) + ring(1, -24, 7, LINEN + THIN),
    "pillar": ring(0, 0, 17, STONE + ' stroke-width="5"') + ring(0, 0, 9, HAIR),
    "menhir": path("M-20-6l9-10 24 1 8 13-6 16-27 2z", DARK_STONE)
        + path("M0 0q5-1 4 4t-9 2 0-11 14 2", HAIR),
    "sundial": ring(0, 0, 22, STONE) + path(spokes(15, 20, 12), HAIR)
        + path("M0 3V-14l8 15z", SOLID + THIN),
}
# fmt: on
