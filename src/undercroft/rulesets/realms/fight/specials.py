"""What some monsters do in place of a blow. One die decides each turn."""

from typing import Literal

from undercroft.crawl.toolkit import REFEREE
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import fire_dice
from undercroft.rulesets.realms.catalogue import Imposable
from undercroft.rulesets.realms.events import Fought, Noted
from undercroft.rulesets.realms.fight.monsters import attack, choose_victim
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.perils.conditions import impose

_CHARMS: dict[str, tuple[str, Imposable]] = {
    "sorcery": ("illusion", "beguiled"),
    "fear": ("howl", "terrified"),
    "sleep": ("lullaby", "asleep"),
}
_NEED_A_VOICE = ("control", "sorcery", "sleep")
_IN_A_FIREBALL = 4
_CONTROLLED_AT_ONCE = 2
_DRAIN = 3


def has_a_die(creature: Creature) -> bool:
    return bool(creature.block.faces)


def _muted(fight: RealmsFight, creature: Creature) -> bool:
    return "no-magic" in fight.rules or creature.condition("silenced") is not None


def prepared(fight: RealmsFight, creature: Creature) -> str:
    """The special that its die has called for, if it could use it."""
    for name, faces in creature.block.faces.items() if creature.special_die else ():
        if creature.special_die in faces:
            voiced = name in _NEED_A_VOICE or (creature.block.magical and creature.block.ranged)
            return "" if voiced and _muted(fight, creature) else name
    return ""


def use_special(delve: Delve, fight: RealmsFight, creature: Creature) -> bool:
    """False if it makes its ordinary attack after all."""
    specials = creature.block.faces
    if not specials:
        return False
    muted, die, creature.special_die = _muted(fight, creature), creature.special_die, 0
    if muted and creature.block.magical and creature.block.ranged:
        delve.table.tell(Fought("muted", creature.name))
        return True
    die = die or delve.table.roll("special", audience=REFEREE)[0]
    special = next((name for name, faces in specials.items() if die in faces), None)
    if special is None or (muted and special in _NEED_A_VOICE):
        delve.table.tell(Noted("no-special", creature.name), REFEREE)
        return False
    delve.table.tell(Noted("special", creature.name, special), REFEREE)
    if special in ("fireball", "breath"):
        _breathe(delve, fight, creature, "breath" if special == "breath" else "fireball")
    elif special == "control":
        _control(delve, fight, creature)
    elif isinstance(hero := choose_victim(delve, fight, creature), Adventurer):
        _bewitch(
            delve, fight, creature, hero, "drain" if (special, die) == ("sorcery", 6) else special
        )
    else:
        return False
    return True


def _breathe(
    delve: Delve, fight: RealmsFight, creature: Creature, special: Literal["fireball", "breath"]
) -> None:
    """The dragon's cone takes in everyone. The drake's ball takes in one rank."""
    caught = delve.able()
    if special == "fireball":
        front = [hero for hero in caught if hero.rank == "front"]
        caught = (front if front and fight.ranked else caught)[:_IN_A_FIREBALL]
    delve.table.tell(Fought(special, creature.name))
    damage = sum(delve.table.roll("damage", fire_dice(creature.block)))
    for hero in caught:
        attack(delve, fight, creature, hero, "agility", "fire", damage)


def _control(delve: Delve, fight: RealmsFight, creature: Creature) -> None:
    delve.table.tell(Fought("commands", creature.name))
    free = [hero for hero in delve.able() if not hero.condition("controlled")]
    for hero in sorted(free, key=lambda hero: hero.rank != "front")[:_CONTROLLED_AT_ONCE]:
        if attack(delve, fight, creature, hero, "understanding", "will", magical=True):
            impose(delve, hero, "controlled")


def _bewitch(
    delve: Delve, fight: RealmsFight, creature: Creature, hero: Adventurer, spell: str
) -> None:
    if spell == "drain":
        if attack(delve, fight, creature, hero, "might", "withering word", magical=True):
            impose(delve, hero, "drained", "might", -_DRAIN)
        return
    means, condition = _CHARMS[spell]
    if attack(delve, fight, creature, hero, "understanding", means, magical=True):
        impose(delve, hero, condition)
