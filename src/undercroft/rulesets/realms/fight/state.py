"""A battle in progress, and the creatures in it."""

from typing import Literal

from undercroft.adventure.contents import Item
from undercroft.adventure.vocabulary import AreaRule
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Condition, FightInTurns, HasConditions, NamedFoe
from undercroft.rulesets.realms.adventurer import Adventurer, bonus
from undercroft.rulesets.realms.bestiary import Monster
from undercroft.rulesets.realms.catalogue import DEFENCES, ConditionName, Defence
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.records import RealmsRecords

_PLACE = {defence: place for place, defence in enumerate(DEFENCES)}


class Creature(NamedFoe, HasConditions[ConditionName]):
    kind: str
    """In a sentence, with no article: "young ogre"."""
    block: Monster
    hit_points: int
    wounds: int = 0
    rank: Literal["front", "back"] = "front"
    status: Literal["up", "down", "walled", "dead", "fled"] = "up"
    """`down` is a troll that will rise. `walled` is held off until the others are beaten."""
    conditions: list[Condition[ConditionName]] = []
    ally: bool = False
    scorched: bool = False
    gone: bool = False
    """Killed in a way that leaves nobody to spare: banished, petrified or swallowed up."""
    coins: int = 0
    """Stolen from the party, as are `goods` and `wonders`."""
    goods: list[Item] = []
    wonders: list[MagicItem] = []
    special_die: int = 0
    """Rolled ahead of its turn, so that its intent can be seen; 0 if it has not been."""

    @property
    def hp(self) -> int:
        return self.hit_points - self.wounds

    def defence(self, defence: Defence) -> int:
        points = self.block.defences[_PLACE[defence]]
        if not self.conditions:
            return points
        figure = {"ac": "armour", "agility": "dodge"}.get(defence, defence)
        points += bonus(self.conditions, "defences") + bonus(self.conditions, figure)
        return max(points, 1)


class RealmsFight(FightInTurns, kw_only=True):
    creatures: list[Creature]
    party_first: bool = True
    hurried: bool = False
    """A hasted character has had the first of two actions."""
    joined: bool = False
    """The front ranks have met, so an area spell would catch both."""
    feet: int = 30
    rules: tuple[AreaRule, ...] = ()
    ranked: bool = True
    edge: bool = False
    dark: bool = False
    trolls: bool = False
    bears: bool = False
    walled: bool = False
    decoys: int = 0
    """Figures of mist, each of which will draw one blow."""
    loot_lost: bool = False
    stepped_up: list[str] = []
    """Those who left the back rank in this battle, and go back to it afterwards."""
    declared: bool = False
    """The foes have shown what they will do, and none has acted since."""
    shaken: bool = False
    """Their nerve has been tested."""

    def foes(self) -> list[Creature]:
        """Those that are on their feet and in the fight."""
        return [c for c in self.creatures if c.status == "up" and not c.ally]


Combatant = Adventurer | Creature
Delve = toolkit.Delve[Adventurer, RealmsFight, RealmsRecords]
View = toolkit.View[Adventurer]
