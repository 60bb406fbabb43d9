"""A monster's turn: whom it picks, and its blows."""

from undercroft.crawl.toolkit import threats
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer, bonus
from undercroft.rulesets.realms.bestiary import deed
from undercroft.rulesets.realms.catalogue import DEFENCES, ConditionName, Defence
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight import rolls, theft
from undercroft.rulesets.realms.fight.damage import hurt
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import BLIND
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.perils.conditions import impose

WARDED = 2
UNSEEN: tuple[ConditionName, ...] = ("invisible", "hiding")
_VAMPIRE_BANES = ("garlic", "silver charm")
_SECOND_ATTACKS: dict[str, tuple[Defence, str]] = {
    "disease": ("might", "filth"),
    "poison": ("might", "venom"),
    "stun": ("might", "weight"),
    "curse": ("understanding", "curse"),
    "drain": ("might", "chill"),
    "grab": ("agility", "grasp"),
    "paralyse": ("might", "numbing touch"),
}
_DRAINED = 2


def blows(delve: Delve, fight: RealmsFight, creature: Creature) -> None:
    block = creature.block
    for _ in range(block.blows):
        if fight.decoys:
            fight.decoys -= 1
            delve.table.tell(Fought("decoy", creature.name))
        elif victim := choose_victim(delve, fight, creature):
            fight.joined = fight.joined or not block.ranged
            if isinstance(victim, Creature):
                maul(delve, creature, victim, block.targets, block.attack)
            else:
                blow(delve, fight, creature, victim)


def choose_victim(
    delve: Delve, fight: RealmsFight, creature: Creature
) -> Adventurer | Creature | None:
    marks = within_reach(delve, fight, creature)
    return threats.victim(delve, fight, creature.id, marks) if marks else None


def within_reach(
    delve: Delve, fight: RealmsFight, creature: Creature
) -> list[Adventurer | Creature]:
    """Hand to hand, only those that outnumber the front rank get past it."""
    block = creature.block
    front: list[Adventurer | Creature] = []
    back: list[Adventurer | Creature] = []
    for hero in delve.state.heroes:
        if hero.status == "up" and not hero.waiting:
            if hero.conditions and _out_of_reach(hero, creature):
                continue
            (front if hero.rank == "front" else back).append(hero)
    if fight.bears:
        front += [bear for bear in fight.creatures if bear.ally and bear.status == "up"]
    if back and (block.ranged or not fight.ranked or _place(fight, creature) >= len(front)):
        front += back
    return front


def _out_of_reach(hero: Adventurer, creature: Creature) -> bool:
    if hero.suffers(UNSEEN):
        return True
    aloft = hero.rank == "back" and hero.condition("flying") is not None
    return aloft and not (creature.block.ranged or creature.block.flies)


def _place(fight: RealmsFight, creature: Creature) -> int:
    """How many of its side stand before it in its rank."""
    place = 0
    for other in fight.creatures:
        if other is creature:
            break
        place += other.status == "up" and other.rank == creature.rank
    return place


def attack_bonus(fight: RealmsFight, creature: Creature, hero: Adventurer) -> int:
    block = creature.block
    total = block.attack
    if creature.conditions:
        total += bonus(creature.conditions, "attack")
    if fight.rules and "no-sight" in fight.rules:
        total -= BLIND
    if "pack" in block.specials:
        total += _neighbours(fight, creature)
    if block.family == "evil":
        repelled = "vampire" in block.specials and (
            hero.career == "priest" or any(bane in hero.kit for bane in _VAMPIRE_BANES)
        )
        if repelled or (hero.wonders and hero.owns("relic")):
            total -= WARDED
    return total


def _neighbours(fight: RealmsFight, creature: Creature) -> int:
    """Its own kind beside it in its rank, so two at most."""
    line = [other for other in fight.foes() if other.block.name == creature.block.name]
    return (creature is not line[0]) + (creature is not line[-1]) if line else 0


def attack(
    delve: Delve,
    fight: RealmsFight,
    creature: Creature,
    hero: Adventurer,
    defence: Defence,
    means: str,
    damage: int = 0,
    *,
    magical: bool = False,
) -> bool:
    """A special attack, whose damage, if it has any, is already rolled."""
    total = attack_bonus(fight, creature, hero)
    roll = rolls.against_hero(delve, creature.name, hero, defence, total, magical=magical)
    facts = (creature.name, hero.name, means, roll.total, rolls.DEFENCE_NAMES[defence], roll.points)
    if roll.hit and damage:
        delve.table.tell(events.Wounded("special-hit", *facts, damage, max(0, hero.hp - damage)))
        health.wound(delve, hero, damage)
    else:
        how: events.AttackResult = (
            "special-takes" if roll.hit else "dodged" if roll.dodged else "special-miss"
        )
        delve.table.tell(events.Attacked(how, *facts))
    return roll.hit


def blow(delve: Delve, fight: RealmsFight, creature: Creature, hero: Adventurer) -> None:
    block, tell = creature.block, delve.table.tell
    total, defence = attack_bonus(fight, creature, hero), block.targets
    roll = rolls.against_hero(delve, creature.name, hero, defence, total, magical=block.magical)
    name = rolls.DEFENCE_NAMES[defence]
    facts = (creature.name, hero.name, deed(block.verb), roll.total, name, roll.points)
    if not roll.hit:
        tell(events.Attacked("dodged" if roll.dodged else "foe-miss", *facts))
        return
    if block.damage_dice:
        damage = _damage(delve, creature)
        tell(events.Wounded("foe-hit", *facts, damage, max(0, hero.hp - damage)))
        health.wound(delve, hero, damage)
    else:
        tell(events.Attacked("foe-touch", *facts))
    for special in block.specials:
        if special in theft.SPECIALS:
            theft.steal(delve, creature, hero, special)
        elif special in _SECOND_ATTACKS and hero.status == "up":
            _second_attack(delve, fight, creature, hero, special)


def _second_attack(
    delve: Delve, fight: RealmsFight, creature: Creature, hero: Adventurer, special: str
) -> None:
    defence, means = _SECOND_ATTACKS[special]
    if not attack(delve, fight, creature, hero, defence, means, magical=special == "curse"):
        return
    if special in ("stun", "paralyse"):
        impose(delve, hero, "stunned")
    elif special == "grab":
        impose(delve, hero, "restrained")
    elif special == "drain":
        impose(delve, hero, "drained", "might", -_DRAINED)
    elif special == "curse":
        health.afflict(delve, hero, "cursed")
    else:
        health.afflict(delve, hero, "poisoned" if special == "poison" else "diseased")


def _damage(delve: Delve, creature: Creature) -> int:
    damage = sum(delve.table.roll("damage", creature.block.damage_dice or 1))
    return max(1, damage + bonus(creature.conditions, "damage")) if creature.conditions else damage


def maul(delve: Delve, creature: Creature, victim: Creature, defence: Defence, total: int) -> None:
    """One creature attacks another."""
    total += bonus(creature.conditions, "attack")
    roll = rolls.against_creature(delve, None, victim, defence, total)
    damage = _damage(delve, creature) if roll.hit else 0
    name = rolls.DEFENCE_NAMES[defence]
    facts = (creature.name, victim.name, deed(creature.block.verb), roll.total, name, roll.points)
    delve.table.tell(events.Attacked("mauled" if roll.hit else "foe-miss", *facts, damage))
    if roll.hit:
        hurt(delve, victim, damage)


def bear_turn(delve: Delve, fight: RealmsFight, bear: Creature) -> None:
    if foes := fight.foes():
        fight.joined = True
        prey = foes[0]
        total = bear.block.attack + (4 if prey.block.evil else 0)
        maul(delve, bear, prey, min(DEFENCES, key=prey.defence), total)
