"""Foes turned to stone, and back to flesh."""

from functools import partial

from undercroft.crawl.toolkit import Condition, Did, Option, Use
from undercroft.rulesets.realms.fight import aftermath
from undercroft.rulesets.realms.fight.damage import slay
from undercroft.rulesets.realms.fight.state import Creature, Delve


def _here(delve: Delve) -> str:
    return f"statue/{delve.state.area}/"


def _mark(delve: Delve, foe: Creature) -> str:
    """The statues of an area are counted in `marks`, by mind and kind."""
    return f"{_here(delve)}{foe.block.mind}/{foe.kind}"


def petrify(delve: Delve, foe: Creature) -> None:
    wounds, marks, mark = foe.wounds, delve.world.marks, _mark(delve, foe)
    foe.gone = True
    slay(delve, foe, "petrified")
    foe.conditions = [Condition("petrified", amount=wounds)]
    marks[mark] = marks.get(mark, 0) + 1


def restorations(delve: Delve) -> list[Use]:
    if fight := delve.state.fight:
        return [
            Use(Option(f"flesh:{foe.id}", "to-flesh", (foe.name,)), partial(_rejoin, delve, foe))
            for foe in fight.creatures
            if foe.condition("petrified")
        ]
    uses: list[Use] = []
    for mark, count in delve.world.marks.items() if delve.state.phase == "dungeon" else ():
        if count and mark.startswith(_here(delve)):
            mind, _, kind = mark.removeprefix(_here(delve)).partition("/")
            option = Option(f"flesh:{len(uses) + 1}", "statue-to-flesh", (kind,))
            uses.append(Use(option, partial(_release, delve, mark, mind, kind)))
    return uses


def _rejoin(delve: Delve, foe: Creature) -> None:
    """It fights on, with the wounds that it had."""
    delve.world.marks[_mark(delve, foe)] -= 1
    foe.status, foe.gone, foe.wounds, foe.conditions = "up", False, foe.conditions[0].amount, []
    delve.table.tell(Did("flesh", foe.kind))


def _release(delve: Delve, mark: str, mind: str, kind: str) -> None:
    """Its fight is over, so it talks if it can, and goes."""
    delve.world.marks[mark] -= 1
    delve.table.tell(Did("flesh", kind))
    if mind == "speaks":
        aftermath.question(delve, f"the {kind}")
    else:
        delve.table.tell(Did("bolts", kind))
