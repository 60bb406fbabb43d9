"""An old-school monster under these rules. The book's builder supplies its other figures."""

from undercroft.crawl.toolkit import Conversion, OldMonster
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE
from undercroft.rulesets.realms.stocking.guises import specials_in

_HALF_A_DIE = -2


def converted(monster: OldMonster) -> Conversion:
    guise, ac = monster.guise, monster.ac or 0
    figures = {
        "hit_dice": max(1, monster.dice),
        "hit_bonus": monster.plus if monster.dice else _HALF_A_DIE,
        "ac": min(ac, HIGHEST_DEFENCE),
        "blows": min(10, len(monster.blows)),
        "damage_dice": bool(monster.blows) and min(20, max(1, int(monster.damage / 3.5 + 0.4))),
        "verb": guise.attack,
        "specials": ", ".join(specials_in(guise, ())),
        "ranged": "x" * guise.shoots,
        "magical": "x" * ("magic" in monster.powers),
    }
    capped = f"armour class stops at {HIGHEST_DEFENCE}, so it was lowered for"
    return Conversion(
        {key: str(value) for key, value in figures.items() if value},
        capped * (ac > HIGHEST_DEFENCE),
    )
