"""The party's own stunt. Like the room's things, it is had for a talent or for a wound."""

from undercroft.crawl.toolkit import Option, Phrase, Stunt, Stunts, Used, menus
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.fight import furniture, intents, rounds
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.perils import wounds
from undercroft.rulesets.diceless.records import DicelessRecords


class DicelessStunts(Stunts[Adventurer, DicelessFight, DicelessRecords]):
    most = 1

    def perform(self, delve: Delve, fight: DicelessFight, stunt: Stunt) -> None:
        if stunt.upset == "cover":
            stunt.settle(True)
            intents.turn_aside(fight, furniture.SHELTER)
        elif (paid := not rounds.futile(delve, fight) and _paid_for(delve, stunt)) is None:
            return None
        elif stunt.settle(paid):
            if stunt.upset == "rout":
                return rounds.win(delve, fight, "routed")
            fight.length = max(fight.fought + 1, fight.length - furniture.PROP_ROUNDS)
        return rounds.fight_round(delve, fight)


def _paid_for(delve: Delve, stunt: Stunt) -> bool | None:
    """None if the players think better of it."""
    if not (doer := furniture.doer(delve, stunt.trial.skill)):
        return False
    hero, talent = doer
    if talent:
        delve.table.tell(Used(talent))
        return True
    terms = hero.name, furniture.PROP_WOUNDS, furniture.PROP_ROUNDS
    pay = Option("yes", "named", (Phrase("shortens-for", terms),), costs=(hero.id,))
    if not menus.pick(delve, "stunt-cost", [(pay, True)], terms):
        return None
    wounds.wound(delve, hero, furniture.PROP_WOUNDS)
    return True
