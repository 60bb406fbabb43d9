"""An old-school monster under these rules, which ask only how hard it hits and how fast it is."""

from undercroft.crawl.toolkit import Conversion, OldMonster
from undercroft.rulesets.diceless.stocking.guises import SPECIALS, blows_of

_A_DRAGONS_BONUS = 12


def converted(monster: OldMonster) -> Conversion:
    attack = monster.guise.attack
    return Conversion(
        {
            "damage_bonus": str(min(_A_DRAGONS_BONUS, monster.dice + 1)),
            "movement": "" if monster.move is None else str(monster.move),
            "specials": ", ".join(SPECIALS[power] for power in monster.powers),
            "blows": " | ".join(blows_of(attack)) if attack else "",
        }
    )
