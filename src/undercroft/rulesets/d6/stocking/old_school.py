"""An old-school monster under these rules, scaled so that one hit die is about a soldier."""

from undercroft.crawl.toolkit import Conversion, OldMonster
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.stocking.guises import specials_in

SOLDIERS_BODY, GROWTH = 14, 0.6
"""Body Points are the first, times the hit dice to the power of the second."""


def converted(monster: OldMonster) -> Conversion:
    def code(pips: float) -> str:
        return str(codes.of_score(round(pips)))

    rank, actions = min(monster.dice, 12), min(3, max(1, len(monster.blows)))
    attack = code(9 + rank + codes.PIPS_IN_A_DIE * (actions - 1))
    damage = code(6 + min(int(monster.damage), 18))
    figures = {
        "body": str(round(SOLDIERS_BODY * monster.strength**GROWTH)),
        "physique": code(7 + rank),
        "attack": attack,
        "actions": str(actions),
        "damage": damage,
        "weapon": next((blow.name for blow in monster.blows if blow.name), "attack"),
        "armour": code(max(0, monster.ac - 11) * 2 / 3) if monster.ac else "",
        "mettle": code(max(3, monster.morale)) if monster.morale else "",
        "move": str(max(1, round(monster.move / 12))) if monster.move is not None else "",
        "specials": ", ".join(specials_in(monster.guise, ())),
    }
    if afar := [power for power in ("breath", "magic", "missile") if power in monster.powers]:
        shot = (a.name for routine in monster.routines for a in routine if a.ranged)
        weapon = {"breath": "breath", "magic": "spell"}.get(afar[0]) or next(shot, "missile")
        figures |= {"ranged.weapon": weapon, "ranged.attack": attack, "ranged.damage": damage}
    return Conversion(figures)
