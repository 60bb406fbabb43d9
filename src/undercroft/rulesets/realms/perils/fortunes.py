"""What the dungeon does to characters, in this game's terms."""

from collections.abc import Sequence
from typing import Literal

from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Afflict, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import Cause, Severity
from undercroft.crawl.toolkit import Condition, Fortunes
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import ConditionName, Defence
from undercroft.rulesets.realms.events import Did, Won
from undercroft.rulesets.realms.exploring import vampires
from undercroft.rulesets.realms.fight import rolls
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit import burden, finds
from undercroft.rulesets.realms.odds import level_modifier
from undercroft.rulesets.realms.party import experience
from undercroft.rulesets.realms.perils import calendar, conditions, health, touches
from undercroft.rulesets.realms.records import RealmsRecords

SAFE_RESTS = 2
_TRAP_TARGETS: dict[Cause, Defence] = {
    "blow": "ac",
    "blade": "ac",
    "poison": "might",
    "gas": "might",
    "drowning": "might",
    "cold": "might",
    "magic": "understanding",
}


def harm_dice(severity: Severity, level: int) -> int:
    """0 stands for 1d3. A serious harm is a die for every three levels."""
    serious = (level + 2) // 3
    return {
        "light": serious // 2,
        "serious": serious,
        "grave": serious + 1 + level // 6,
        "deadly": level + 2,
    }[severity]


def dice_for(harm: Harm, level: int) -> int:
    """A fall is never less than the book's 1d6 for ten feet."""
    return max(harm_dice(harm.severity, level), 1 if harm.cause == "fall" else 0)


def healing_dice(severity: Severity, level: int) -> int:
    return harm_dice(severity, level) + 1


def trap_target(cause: Cause) -> Defence:
    return _TRAP_TARGETS.get(cause, "agility")


class RealmsFortunes(Fortunes[Adventurer, RealmsFight, RealmsRecords, ConditionName]):
    def harm(self, delve: Delve, heroes: Sequence[Adventurer], harm: Harm) -> None:
        level, tell = delve.floor.level, delve.table.tell
        for hero in heroes:
            if not hero.living or _is_spared(delve, hero, harm.cause):
                continue
            if harm.avoidable and not _trap_hits(delve, hero, harm.cause, level):
                continue
            dice = dice_for(harm, level)
            damage = sum(delve.table.roll("damage", dice or 1))
            damage = damage if dice else (damage + 1) // 2
            tell(events.Harmed(harm.cause, hero.name, damage, max(0, hero.hp - damage)))
            health.wound(delve, hero, damage)

    def heal(self, delve: Delve, heroes: Sequence[Adventurer], heal: Heal) -> None:
        dice = healing_dice(heal.severity, delve.floor.level)
        hurt = [hero for hero in heroes if hero.wounds]
        for hero in hurt:
            health.mend(delve, hero, sum(delve.table.roll("healing", dice)))
        if not hurt:
            delve.table.tell(Did("nothing-to-heal"))

    def spoil(self, delve: Delve, heroes: Sequence[Adventurer], spoil: Spoil) -> None:
        touches.spoil(delve, heroes, spoil.gear)

    def touch(self, delve: Delve, touch: Touch) -> None:
        touches.touch(delve, touch.what)

    def afflict(self, delve: Delve, heroes: Sequence[Adventurer], afflict: Afflict) -> None:
        for hero in heroes:
            health.afflict(delve, hero, afflict.condition, afflict.minutes, afflict.skill or "")

    def recover(self, delve: Delve, hero: Adventurer, condition: Condition[ConditionName]) -> None:
        conditions.release(delve, hero, condition)

    def receive(self, delve: Delve, item: Item) -> bool:
        return finds.receive(delve, item)

    def enriched(self, delve: Delve, coins: int, items: Sequence[Item]) -> None:
        finders = [hero for hero in delve.able() if not hero.hired]
        if finders and delve.house["luck-finds-coin"]:
            finder = max(finders, key=lambda hero: hero.luck)
            if extra := coins * finder.luck // 100:
                delve.state.coins += extra
                coins += extra
                delve.table.tell(Won("lucky-find", finder.name, count=extra))
        worth = coins + sum(item.value for item in items if item.kind == "goods")
        experience.award(delve, worth // experience.SHILLINGS_PER_POINT)
        if worth >= 100:
            finds.find_ingredient(delve)
        if burden.reweigh(delve):
            delve.table.tell(Did("overloaded"))

    def overcame(
        self, delve: Delve, group: Group, how: Literal["fight", "wits", "stealth"]
    ) -> None:
        if how == "fight" or group.attitude != "friendly":
            hit_dice = sum(block_of(kind).hit_dice * kind.count for kind in group.members)
            experience.award(delve, experience.PER_HIT_DIE * hit_dice)

    def time_passes(self, delve: Delve, minutes: int) -> None:
        now = delve.state.minutes
        if now // calendar.DAY != (now - minutes) // calendar.DAY:
            calendar.days_pass(delve, (now - minutes) // calendar.DAY, now // calendar.DAY)

    def sleepless(self, hero: Adventurer) -> bool:
        return bool(conditions.immunity(hero, "asleep"))

    def rest(self, delve: Delve, count: int) -> bool:
        hunted = vampires.hunt(delve)
        wanderers = not hunted and count > SAFE_RESTS and bool(delve.floor.wanderers)
        for hero in delve.present():
            hero.undressed = 0
            if not (hunted or wanderers):
                hero.fatigue = 0
        if not hunted:
            delve.table.tell(Did("rest-broken" if wanderers else "rested"))
        return wanderers


def _is_spared(delve: Delve, hero: Adventurer, cause: Cause) -> bool:
    if cause == "fall" and (hero.condition("flying") or delve.ruled("weightless")):
        delve.table.tell(Did("floats", hero.name))
    elif cause == "drowning" and hero.condition("gilled"):
        delve.table.tell(Did("breathes-water", hero.name))
    else:
        return False
    return True


def _trap_hits(delve: Delve, hero: Adventurer, cause: Cause, level: int) -> bool:
    """A trap attacks as a monster of the floor's level."""
    defence = trap_target(cause)
    roll = rolls.against_hero(
        delve, "the trap", hero, defence, level_modifier(level), magical=cause == "magic"
    )
    if not roll.hit:
        delve.table.tell(Did("trap-misses", hero.name))
    return roll.hit
