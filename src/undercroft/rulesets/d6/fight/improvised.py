"""A player's own stunt: one action, one skill roll, and one of the book's setbacks."""

from undercroft.crawl.toolkit import Stunt, Stunts, find_foe
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import Setback
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.fight import specials, strikes, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.d6.trials import modifiers

_SETBACKS: dict[str, Setback] = {"hinder": "off-balance", "floor": "prone"}
_DAMAGE = Code(3)


class D6Stunts(Stunts[Adventurer, D6Fight, D6Records]):
    def perform(self, delve: Delve, fight: D6Fight, stunt: Stunt) -> None:
        hero, foe = turns.whose(delve, fight), find_foe(fight.foes, stunt.foe)
        assert isinstance(hero, Adventurer)
        skill = stunt.trial.skill
        code = modifiers.dice(delve, hero, skill).shifted(-hero.stance.spent)
        if stunt.upset == "cover":
            hero.stance.covered = stunt.settle(True)
        elif stunt.harm and code.dice > 0:
            # What wounds is an attack, and is rolled against the foe's defence.
            harder, fiery = modifiers.harder(delve, hero, skill), stunt.harm == "fire"
            blow = strikes.Blow("improvised", skill, code, _DAMAGE, harder, piercing=fiery)
            if stunt.settle(strikes.strike(delve, fight, hero, foe, blow)) and foe.standing:
                specials.befall(delve, fight, foe, _SETBACKS[stunt.upset], hero)
        elif stunt.settle(delve.rules.trials.attempt(delve, stunt.trial, hero)):
            if stunt.upset == "rout":
                return turns.finish(delve, "routed")
            if stunt.upset == "stall":
                foe.stance.balked = True
            else:
                specials.befall(delve, fight, foe, _SETBACKS[stunt.upset], hero)
        return turns.end_turn(delve, fight)
