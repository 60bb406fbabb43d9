"""Foes turned to stone, and back to flesh."""

from functools import partial

from undercroft.crawl.toolkit import Condition, Option, Use, quarter
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.damage import slay
from undercroft.rulesets.realms.fight.state import Creature, Delve
from undercroft.rulesets.realms.records import Statue


def _statue(delve: Delve, foe: Creature) -> Statue:
    return Statue(delve.state.area, foe.kind, foe.block.mind == "speaks")


def petrify(delve: Delve, foe: Creature) -> None:
    wounds = foe.wounds
    foe.gone = True
    slay(delve, foe, "petrified")
    foe.conditions = [Condition("petrified", amount=wounds)]
    delve.records.statues.append(_statue(delve, foe))


def restorations(delve: Delve) -> list[Use]:
    if fight := delve.state.fight:
        return [
            Use(Option(f"flesh:{foe.id}", "to-flesh", (foe.name,)), partial(_rejoin, delve, foe))
            for foe in fight.creatures
            if foe.condition("petrified")
        ]
    inside, here = delve.state.phase == "dungeon", delve.state.area
    statues = dict.fromkeys(s for s in delve.records.statues if inside and s.area == here)
    return [
        Use(Option(f"flesh:{n}", "statue-to-flesh", (it.kind,)), partial(_release, delve, it))
        for n, it in enumerate(statues, 1)
    ]


def _rejoin(delve: Delve, foe: Creature) -> None:
    """It fights on, with the wounds that it had."""
    delve.records.statues.remove(_statue(delve, foe))
    foe.status, foe.gone, foe.wounds, foe.conditions = "up", False, foe.conditions[0].amount, []
    delve.table.tell(Did("flesh", foe.kind))


def _release(delve: Delve, statue: Statue) -> None:
    """Its fight is over, so it talks if it can, and goes."""
    delve.records.statues.remove(statue)
    delve.table.tell(Did("flesh", statue.kind))
    if statue.speaks:
        quarter.question(delve, f"the {statue.kind}")
    else:
        delve.table.tell(Did("bolts", statue.kind))
