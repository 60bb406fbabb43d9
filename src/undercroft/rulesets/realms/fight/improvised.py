"""A player's own stunt: one of the book's other actions, settled by an ability check."""

from undercroft.crawl.toolkit import Stunt, Stunts, find_foe
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight import aftermath, intents, strikes, turns
from undercroft.rulesets.realms.fight.damage import hurt
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import EDGE
from undercroft.rulesets.realms.perils.conditions import impose
from undercroft.rulesets.realms.records import RealmsRecords


class RealmsStunts(Stunts[Adventurer, RealmsFight, RealmsRecords]):
    def perform(self, delve: Delve, fight: RealmsFight, stunt: Stunt) -> None:
        hero = delve.hero(fight.acting)
        if stunt.upset == "cover":
            stunt.settle(True)
            impose(delve, hero, "in cover", "defences", EDGE)
            return turns.end_action(delve, fight, hero)
        strikes.show_themselves(delve, hero)
        if stunt.settle(delve.rules.trials.attempt(delve, stunt.trial, hero)):
            if stunt.upset == "rout":
                fight.order = []
                for foe in fight.foes():
                    foe.status = "fled"
                return aftermath.close(delve, fight, "routed")
            _suffer(delve, fight, hero, find_foe(fight.creatures, stunt.foe), stunt)
        return turns.end_action(delve, fight, hero)


def _suffer(
    delve: Delve, fight: RealmsFight, hero: Adventurer, foe: Creature, stunt: Stunt
) -> None:
    """Either condition lasts until it is saved against."""
    if stunt.harm:
        (damage,) = delve.table.roll("damage", who=hero.id)
        fiery = stunt.harm == "fire"
        delve.table.tell(Fought("scalded" if fiery else "battered", foe.name, count=damage))
        hurt(delve, foe, damage, "fire" if fiery else "other")
    if foe.status == "up":
        intents.spoil(delve, fight, foe)
        if stunt.upset == "stall":
            impose(delve, foe, "stunned")
        else:
            impose(delve, foe, "off balance", "defences", -EDGE)
