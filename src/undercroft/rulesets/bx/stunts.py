"""A player's own stunt: an ability check in place of an attack."""

from undercroft.crawl.toolkit import Stunt, Stunts, find_foe

from . import health, turns
from .adventurer import Adventurer
from .state import BxFight, BxRecords, Delve


class BxStunts(Stunts[Adventurer, BxFight, BxRecords]):
    def perform(self, delve: Delve, fight: BxFight, stunt: Stunt) -> None:
        hero, foe = delve.hero(fight.acting), find_foe(fight.foes, stunt.foe)
        turns.reveal(delve, hero)
        if stunt.upset == "cover" and stunt.settle(True):
            health.impose(delve, [hero], "covered", rounds=turns.LONGEST_FIGHT)
        elif stunt.settle(delve.rules.trials.attempt(delve, stunt.trial, hero)):
            if stunt.upset == "rout":
                return turns.finish(delve, fight, "routed")
            if stunt.harm:
                (damage,) = delve.table.roll("damage", 1, 4, who=hero.id)
                health.hurt(delve, foe, damage, stunt.harm)
            name, rounds = ("shaken", 2) if stunt.upset == "hinder" else ("stunned", 1)
            health.impose(delve, [foe] * foe.living, name, rounds=rounds)
        return turns.end_turn(delve, fight)
