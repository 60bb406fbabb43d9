"""A character's attacks with weapons."""

from undercroft.crawl.toolkit import Condition, menus
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import WEAPONS
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight import rolls
from undercroft.rulesets.realms.fight.damage import hurt, resistance, slay
from undercroft.rulesets.realms.fight.monsters import UNSEEN
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import Swing, damage_bonus, ready, situation
from undercroft.rulesets.realms.perils.conditions import release
from undercroft.rulesets.realms.trials import checks


def is_behind(delve: Delve, fight: RealmsFight, hero: Adventurer) -> bool:
    """In the back rank, with someone standing in front or up in the air."""
    if hero.rank == "front":
        return False
    return (fight.ranked and front_rank(delve) > 0) or hero.condition("flying") is not None


def front_rank(delve: Delve) -> int:
    count = 0
    for hero in delve.state.heroes:
        count += hero.rank == "front" and hero.status == "up" and not hero.waiting
    return count


def in_reach(delve: Delve, fight: RealmsFight, at_range: bool) -> list[Creature]:
    """Hand to hand, the foes' back rank is safe until their front rank is outnumbered."""
    foes = fight.foes()
    if at_range or not foes or foes[0].rank == foes[-1].rank or not fight.ranked:
        return foes
    front = [foe for foe in foes if foe.rank == "front"]
    return foes if front_rank(delve) > len(front) else front


def strike(delve: Delve, fight: RealmsFight, hero: Adventurer, foe: Creature, swing: Swing) -> None:
    weapon, tell = swing.weapon, delve.table.tell
    means = weapon.name or weapon.kind
    fight.joined = fight.joined or not swing.at_range
    if hero.conditions:
        show_themselves(delve, hero)
    if WEAPONS[weapon.kind].loads:
        hero.conditions.append(Condition("unloaded"))
    roll = rolls.against_creature(delve, hero, foe, "ac", swing.bonus, swing.plus)
    if not roll.hit:
        tell(events.Attacked("miss", hero.name, foe.name, means, roll.total, "AC", roll.points))
        if not checks.tries_luck(delve, hero, "luck-attack", (hero.name,)):
            return
        roll = rolls.against_creature(delve, hero, foe, "ac", swing.bonus, swing.plus)
        if not roll.hit:
            tell(events.Attacked("miss", hero.name, foe.name, means, roll.total, "AC", roll.points))
            return
    damage, resisted = weapon_damage(delve, hero, swing), 0
    if foe.block.specials:
        harms = WEAPONS[weapon.kind].harms
        resisted = min(resistance(foe, kind, magic=bool(swing.plus)) for kind in harms)
    how: events.AttackResult = "resisted" if resisted else "hit"
    dealt = max(0, damage - resisted)
    tell(events.Attacked(how, hero.name, foe.name, means, roll.total, "AC", roll.points, dealt))
    if extra := checks.lucky_strike(delve, hero, foe.name):
        tell(Fought("lucky-strike", hero.name, count=extra))
    hurt(delve, foe, max(0, damage + extra - resisted))


def weapon_damage(delve: Delve, hero: Adventurer, swing: Swing) -> int:
    kind = WEAPONS[swing.weapon.kind]
    two = kind.heavy or (hero.paired and not swing.at_range)
    die = max(delve.table.roll("damage", 2 if two else 1, who=hero.id))
    if kind.makeshift and not (hero.race == "halfling" and swing.at_range):
        die = (die + 1) // 2
    return max(1, die + damage_bonus(hero, swing.weapon, swing.at_range))


def sweep(delve: Delve, fight: RealmsFight, hero: Adventurer, swing: Swing) -> None:
    """A Luck check carries the swing on to a second foe."""
    hero.luck_checks += 1
    reached = 2 if checks.is_lucky(delve, hero) else 1
    for foe in in_reach(delve, fight, at_range=False)[:reached]:
        strike(delve, fight, hero, foe, swing)


def torch_bonus(fight: RealmsFight, hero: Adventurer) -> int:
    return hero.level - 5 + (hero.career == "warrior") + situation(fight, hero)


def burn(delve: Delve, fight: RealmsFight, hero: Adventurer, troll: Creature) -> None:
    """A troll that has felt fire does not rise. One that is lying down cannot dodge it."""
    if troll.status == "down":
        slay(delve, troll, "burnt")
        return
    fight.joined = True
    show_themselves(delve, hero)
    roll = rolls.against_creature(delve, hero, troll, "agility", torch_bonus(fight, hero))
    damage = delve.table.roll("damage", who=hero.id)[0] if roll.hit else 0
    how: events.AttackResult = "hit" if roll.hit else "miss"
    delve.table.tell(
        events.Attacked(
            how, hero.name, troll.name, "torch", roll.total, "Agility", roll.points, damage
        )
    )
    if roll.hit:
        hurt(delve, troll, damage, "fire")


def turn_on_friend(delve: Delve, fight: RealmsFight, hero: Adventurer) -> None:
    """What a dragon commands."""
    friends = [friend for friend in delve.able() if friend is not hero]
    swing = ready(fight, hero, behind=False)
    if not friends or swing is None:
        delve.table.tell(events.LostTurn("controlled", hero.name))
        return
    friend = menus.pick_in_secret(delve, "victim", friends, "target")
    roll = rolls.against_hero(delve, hero.name, friend, "ac", swing.bonus)
    damage = weapon_damage(delve, hero, swing) if roll.hit else 0
    how: events.AttackResult = "turncoat-hit" if roll.hit else "turncoat-miss"
    delve.table.tell(
        events.Attacked(how, hero.name, friend.name, "", roll.total, "AC", roll.points, damage)
    )
    if roll.hit:
        hurt(delve, friend, damage)


def show_themselves(delve: Delve, hero: Adventurer) -> None:
    """Attacking ends invisibility and hiding."""
    if hero.suffers(UNSEEN):
        for unseen in filter(None, map(hero.condition, UNSEEN)):
            release(delve, hero, unseen)
