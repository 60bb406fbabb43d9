"""What the foe is about to do. The weight of the next round shows, but never how many are left."""

from typing import Literal

from undercroft.crawl.toolkit import Phrase, threats
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight

Weight = Literal["plain", "heavy", "terrible"]
HEAVY, TERRIBLE = 2, 3
"""Wounds of damage bonus in one round."""


def weight(fight: DicelessFight) -> Weight:
    """The last round brings all the bonus that is left."""
    last = fight.fought + 1 >= fight.length
    bonus = sum(fight.bonus if last else fight.bonus[:1])
    return "terrible" if bonus >= TERRIBLE else "heavy" if bonus >= HEAVY else "plain"


def of(fight: DicelessFight) -> Phrase:
    if "breath" in fight.specials and fight.blast and "opening" not in fight.spent:
        return Phrase("drawing-breath")
    return Phrase(f"{weight(fight)}-blow")


def declare(delve: Delve, fight: DicelessFight) -> None:
    """Ordinary blows go without saying."""
    if (threat := of(fight)).key != "plain-blow":
        threats.announce(delve, [(fight.kinds[0].called, threat)])


def turn_aside(fight: DicelessFight, most: int) -> None:
    """Take this much off the bonus that the next round would bring."""
    last = fight.fought + 1 >= fight.length
    for place, wounds in enumerate(fight.bonus if last else fight.bonus[:1]):
        fight.bonus[place] -= min(wounds, most)
        most -= min(wounds, most)
