"""What damage does to a monster."""

from undercroft.crawl.toolkit import surroundings
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import HarmKind
from undercroft.rulesets.realms.events import FightDeed, Fought
from undercroft.rulesets.realms.fight.state import Combatant, Creature, Delve
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.perils.conditions import release

_BONY = {"piercing": 2, "cutting": 1}
_BODILESS = 1


def resistance(creature: Creature, kind: HarmKind, *, magic: bool = False) -> int:
    if "bodiless" in creature.block.specials and not magic:
        return _BODILESS
    return _BONY.get(kind, 0) if "bony" in creature.block.specials else 0


def hurt(delve: Delve, victim: Combatant, damage: int, kind: HarmKind = "other") -> None:
    if isinstance(victim, Adventurer):
        health.wound(delve, victim, damage)
        return
    victim.wounds += damage
    specials = victim.block.specials
    if specials:
        if kind == "fire" or kind == "acid":
            victim.scorched = True
        if "vampire" in specials and victim.hp <= 1 and not in_sunlight(delve):
            _escape_as_bat(delve, victim)
            return
    if victim.wounds < victim.hit_points:
        if damage and victim.conditions and (sleep := victim.condition("asleep")):
            release(delve, victim, sleep)
    elif "rises" in specials and not victim.scorched:
        victim.status, victim.wounds, victim.conditions = "down", victim.hit_points, []
        delve.table.tell(Fought("troll-falls", victim.name))
    else:
        slay(delve, victim, "slain" if victim.block.body == "living" else "destroyed")


def slay(delve: Delve, creature: Creature, how: FightDeed) -> None:
    creature.status, creature.wounds, creature.conditions = "dead", creature.hit_points, []
    delve.table.tell(Fought(how, creature.name))


def _escape_as_bat(delve: Delve, vampire: Creature) -> None:
    vampire.status, vampire.wounds, vampire.conditions = "fled", vampire.hit_points - 1, []
    delve.table.tell(Fought("bat", vampire.name))


def in_sunlight(delve: Delve) -> bool:
    if delve.state.phase != "dungeon":
        return True
    return any("sunlight" in feature.tags for feature in surroundings.features(delve))
