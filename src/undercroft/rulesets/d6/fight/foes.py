"""What the enemy does with its turn."""

from undercroft.crawl.toolkit import threats
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import FightDeed, Fought
from undercroft.rulesets.d6.fight import arms, intents, specials, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.fight.strikes import Blow, strike
from undercroft.rulesets.d6.trials import modifiers, rolls

GOOD_DODGE = 5
SWARM_BONUS = 5
_REGENERATION = 3
_SPELL_DIFFICULTY = 10
_RANGES = (10, 25, 100)


def take_turn(delve: Delve, fight: D6Fight, foe: Enemy) -> None:
    if "regeneration" in foe.stats.specials:
        specials.regain(delve, foe, _REGENERATION)
    _act(delve, fight, foe)
    fight.aims.pop(foe.id, None)
    turns.end_turn(delve, fight)


def _act(delve: Delve, fight: D6Fight, foe: Enemy) -> None:
    stats = foe.stats
    if intents.powers_due(fight.round):
        if fight.performed < fight.round and (powers := specials.of(delve, foe, "turn")):
            fight.performed = fight.round
            specials.unleash(delve, fight, foe, powers[0])
            return
        if "breath" in stats.specials:
            _breathe(delve, fight, foe)
            return
    if intents.casts(delve, foe):
        _cast(delve, fight, foe)
        return
    move = modifiers.move(delve, foe)
    closing = arms.closing(fight, "foes", move)
    if closing != 0 and intents.can_shoot(delve, foe):
        target = threats.victim(delve, fight, foe.id, delve.able())
        _loose(delve, fight, foe, target, _missile(delve, fight, foe, target))
    elif closing is not None:
        fight.gap = 0
        _melee(delve, fight, foe, closing)
    elif arms.may_advance(fight, "foes"):
        arms.advance(fight, "foes", move)
        delve.table.tell(
            Fought("advances" if fight.gap else "closes", "the enemy", count=fight.gap)
        )


def _less(delve: Delve, foe: Enemy, code: Code, other_actions: int = 0) -> Code:
    return code.shifted(-modifiers.penalty(delve, foe) - foe.stance.spent - other_actions)


def _melee(delve: Delve, fight: D6Fight, foe: Enemy, closing: int) -> None:
    stats, swarm = foe.stats, 0
    if "swarm" in stats.specials:
        kin = [other for other in fight.standing() if other.kind == foe.kind]
        if foe is not kin[0]:
            return
        swarm = SWARM_BONUS * (len(kin) // 10)
    dodges = stats.dodge.dice >= GOOD_DODGE
    dice = _less(delve, foe, stats.attack, closing + dodges).dice
    # It makes fewer attacks rather than roll under 2D for each.
    attacks = max(1, min(stats.actions, dice - 1))
    others = closing + dodges + attacks - 1
    if dodges:
        foe.stance.defence = rolls.throw(delve, "dodge", _less(delve, foe, stats.dodge, others))
        delve.table.tell(Fought("dodges", foe.name, count=foe.stance.defence))
    harder = arms.AT_POINT_BLANK + modifiers.of_the_place(delve, "melee combat")
    damage = stats.damage.plus(Code(0, swarm))
    for _ in range(attacks):
        if not (targets := intents.within_reach(delve, fight, foe)):
            return
        code = _less(delve, foe, stats.attack, others).shifted(-2 * foe.stance.off_balance)
        blow = Blow(stats.weapon, "fighting", code, damage, harder, swarm)
        _loose(delve, fight, foe, threats.victim(delve, fight, foe.id, targets), blow)


def _loose(delve: Delve, fight: D6Fight, foe: Enemy, target: Adventurer, blow: Blow) -> None:
    if blow.code.dice < 1:
        foe.stance.off_balance = False
        delve.table.tell(Fought("falters", foe.name))
    else:
        strike(delve, fight, foe, target, blow)


def _missile(delve: Delve, fight: D6Fight, foe: Enemy, target: Adventurer) -> Blow:
    stats = foe.stats
    for_range = arms.at_range(min(arms.metres(fight, target), _RANGES[-1]), _RANGES) or 0
    harder = for_range + modifiers.of_the_place(delve, "marksmanship")
    code = _less(delve, foe, stats.marksmanship)
    return Blow(stats.missile or stats.weapon, "marksmanship", code, stats.missile_damage, harder)


def _breathe(delve: Delve, fight: D6Fight, foe: Enemy) -> None:
    delve.table.tell(Fought("breathes", foe.name))
    for hero in intents.front(delve):
        blow = _missile(delve, fight, foe, hero)
        blow.unshielded, blow.damage = True, blow.damage.shifted(-delve.ruled("wet"))
        _loose(delve, fight, foe, hero, blow)


def _cast(delve: Delve, fight: D6Fight, foe: Enemy) -> None:
    total = rolls.throw(delve, "conjuration", _less(delve, foe, foe.stats.marksmanship))
    if total < _SPELL_DIFFICULTY or total <= fight.countered:
        how: FightDeed = "fizzles" if total < _SPELL_DIFFICULTY else "countered"
        delve.table.tell(Fought(how, foe.name, count=total))
        return
    target = threats.victim(delve, fight, foe.id, delve.able())
    blow = _missile(delve, fight, foe, target)
    blow.magical = True
    _loose(delve, fight, foe, target, blow)
