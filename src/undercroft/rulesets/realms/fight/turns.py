"""Whose turn it is, and the turns that need no player."""

from functools import partial

from undercroft.crawl.toolkit import REFEREE, find_foe, is_foe
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Fought, LostTurn, Noted
from undercroft.rulesets.realms.fight import aftermath, intents, monsters, morale, specials, strikes
from undercroft.rulesets.realms.fight.damage import hurt, in_sunlight
from undercroft.rulesets.realms.fight.state import Combatant, Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import ready
from undercroft.rulesets.realms.perils.conditions import UNTIL_SAVED, helpless, impose, release
from undercroft.rulesets.realms.trials import checks

LAST_ROUND = 20
"""Then the foes lose heart. Without it, two sides that cannot hit each other never finish."""
VACUUM_DICE = 4


def set_order(delve: Delve, fight: RealmsFight) -> None:
    """The back rank acts first, so that spells and arrows fly before the front rank closes."""
    party = [hero.id for hero in sorted(delve.present(), key=lambda hero: hero.rank == "front")]
    party += [creature.id for creature in fight.creatures if creature.ally]
    foes = [creature.id for creature in fight.creatures if not creature.ally]
    fight.order = party + foes if fight.party_first else foes + party


def end_action(delve: Delve, fight: RealmsFight, who: Combatant) -> None:
    if delve.state.fight is None or aftermath.decided(delve, fight):
        return
    if who.conditions and who.status == "up":
        if not fight.hurried and who.condition("hasted") and not helpless(who):
            fight.hurried = True
            return
        _end_of_turn(delve, who)
        if who.status != "up" and aftermath.decided(delve, fight):
            return
    fight.hurried = False
    next_turn(delve, fight)


def next_turn(delve: Delve, fight: RealmsFight) -> None:
    if fight.pass_turn(partial(can_act, delve, fight), partial(_next_round, delve, fight)):
        show_intents(delve, fight)


def show_intents(delve: Delve, fight: RealmsFight) -> None:
    """As the party's side of the round begins."""
    if not (fight.declared or is_foe(fight.acting)):
        intents.declare(delve, fight)


def can_act(delve: Delve, fight: RealmsFight, who: str) -> bool:
    """A troll that is down has a turn, in which it rises."""
    if is_foe(who):
        return find_foe(fight.creatures, who).status in ("up", "down")
    return delve.hero(who).status == "up"


def _next_round(delve: Delve, fight: RealmsFight) -> bool:
    if fight.round >= LAST_ROUND:
        fight.order = []
        aftermath.break_off(delve, fight)
        return False
    if morale.breaks(delve, fight):
        return False
    fight.round += 1
    set_order(delve, fight)
    return True


def _end_of_turn(delve: Delve, victim: Combatant) -> None:
    for condition in [c for c in victim.conditions if c.name in UNTIL_SAVED]:
        if checks.saves(delve, victim):
            release(delve, victim, condition)
            continue
        delve.table.tell(Fought("unsaved", victim.name, condition.name))
        if condition.name == "slowed":
            condition.amount = 1 - condition.amount
        elif condition.name == "terrified" and isinstance(victim, Creature):
            condition.amount += 1
            if condition.amount == 2:
                victim.status = "fled"
                delve.table.tell(Fought("runs-off", victim.name))
    if victim.status == "up" and victim.condition("airless"):
        damage = sum(delve.table.roll("damage", VACUUM_DICE))
        delve.table.tell(Fought("suffocates", victim.name, count=damage))
        hurt(delve, victim, damage)
        if victim.status == "up" and not victim.condition("slowed"):
            impose(delve, victim, "slowed", amount=1)


def creature_turn(delve: Delve) -> None:
    fight = delve.state.fight
    assert fight is not None
    creature = find_foe(fight.creatures, fight.acting)
    fight.declared = fight.declared and creature.ally
    if creature.status == "down":
        _rise(delve, creature)
    elif creature.status != "up" or (creature.conditions and _kept_busy(delve, creature)):
        pass
    elif creature.ally:
        monsters.bear_turn(delve, fight, creature)
    elif not creature.block.specials or not _special_turn(delve, fight, creature):
        monsters.blows(delve, fight, creature)
    fight.aims.pop(creature.id, None)
    end_action(delve, fight, creature)


def _special_turn(delve: Delve, fight: RealmsFight, creature: Creature) -> bool:
    if "vampire" in creature.block.specials and in_sunlight(delve):
        (damage,) = delve.table.roll("sunlight")
        delve.table.tell(Fought("sunburnt", creature.name, count=damage))
        hurt(delve, creature, damage)
        if creature.status != "up":
            return True
    return specials.use_special(delve, fight, creature)


def _rise(delve: Delve, troll: Creature) -> None:
    troll.wounds = max(0, troll.hit_points - delve.table.roll("troll", audience=REFEREE)[0])
    delve.table.tell(Noted("hit-points", troll.name, count=troll.hp), REFEREE)
    troll.status = "up"
    delve.table.tell(Fought("troll-rises", troll.name))


def _kept_busy(delve: Delve, who: Combatant) -> bool:
    """Whether a condition takes this turn."""
    if cause := helpless(who):
        delve.table.tell(LostTurn(cause, who.name))
    elif isinstance(who, Adventurer):
        return False
    elif who.condition("airless") and who.block.mind != "mindless":
        leave_vacuum(delve, who)
    elif who.condition("making off"):
        who.status = "fled"
        delve.table.tell(Fought("makes-off", who.name))
    else:
        return False
    return True


def leave_vacuum(delve: Delve, who: Combatant) -> None:
    who.shed("airless")
    delve.table.tell(Fought("gasps", who.name))


def needs_no_player(hero: Adventurer) -> bool:
    if hero.hired or hero.status != "up":
        return True
    return bool(hero.conditions) and bool(helpless(hero) or hero.condition("controlled"))


def unwilled_turn(delve: Delve) -> None:
    """A hireling's turn, or that of a character who is not their own master."""
    fight = delve.state.fight
    assert fight is not None
    hero = delve.hero(fight.acting)
    if hero.status != "up" or _kept_busy(delve, hero):
        pass
    elif hero.condition("controlled"):
        strikes.turn_on_friend(delve, fight, hero)
    elif hero.condition("airless"):
        leave_vacuum(delve, hero)
    elif hero.condition("unloaded"):
        hero.shed("unloaded")
    elif hero.job != "bearer":
        swing = ready(fight, hero, strikes.is_behind(delve, fight, hero))
        if swing and (foes := strikes.in_reach(delve, fight, swing.at_range)):
            strikes.strike(delve, fight, hero, foes[0], swing)
    end_action(delve, fight, hero)
