"""What the party can carry. It shares its load out without being asked."""

from undercroft.rulesets.realms.adventurer import POUNDS_PER_MIGHT
from undercroft.rulesets.realms.catalogue import HIRELINGS
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit.money import GOLD

BAG_POUNDS = 500
_COINS_IN_A_POUND = 16


def capacity(delve: Delve) -> int:
    pounds = 0
    for hero in delve.able():
        own = POUNDS_PER_MIGHT * max(0, hero.score("might"))
        pounds += (hero.hired and HIRELINGS[hero.job].carries) or own
        for wonder in hero.wonders:
            pounds += BAG_POUNDS * (wonder.kind == "bag")
    return pounds


def load(delve: Delve) -> int:
    """Money is carried as gold, and a coin weighs an ounce."""
    state = delve.state
    pounds = state.coins // GOLD // _COINS_IN_A_POUND + state.rations + state.torches
    pounds += sum(item.pounds for item in delve.world.pack)
    return pounds + sum(hero.load for hero in delve.present())


def reweigh(delve: Delve) -> bool:
    """True if the party has just become overloaded. The verdict is kept, for speed."""
    was = delve.records.overloaded
    delve.records.overloaded = load(delve) > capacity(delve)
    return delve.records.overloaded and not was


def strength_changed(delve: Delve) -> None:
    if reweigh(delve):
        delve.table.tell(Did("overloaded"))
