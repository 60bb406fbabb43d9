"""One attack, by either side: the roll to hit, then damage against resistance."""

from typing import Literal

from msgspec import Struct

from undercroft.rulesets.d6 import codes, events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import Setback
from undercroft.rulesets.d6.codes import NOTHING, Code
from undercroft.rulesets.d6.events import FightDeed, Fought
from undercroft.rulesets.d6.fight import arms, specials
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy, Fighter
from undercroft.rulesets.d6.perils import healing, wounds
from undercroft.rulesets.d6.trials import modifiers, rolls

LOWEST_DIFFICULTY = 3
HALF_COVER = 6
_PRONE = 6
_VENOM_MARGIN = 5
_FOE_POINTS_ON_A_ROLL = 2
_POINT_WORTH = 4


class Blow(Struct):
    weapon: str
    skill: str
    code: Code
    damage: Code
    harder: int
    """For range, manoeuvre and place."""
    bonus: int = 0
    magical: bool = False
    piercing: bool = False
    """Armour does not count."""
    unshielded: bool = False
    stuns: bool = False
    result: Literal["", Setback] = ""
    """What it does in place of damage."""


def terms(fight: D6Fight, attacker: Fighter, target: Fighter, blow: Blow) -> tuple[int, int]:
    """The difficulty, and what is added to the roll. The gap in scale favours the smaller."""
    stance, larger = target.stance, attacker.scale - target.scale
    difficulty = target.passive_defence if stance.defence is None else stance.defence
    difficulty += blow.harder + max(0, larger) - _PRONE * stance.prone + HALF_COVER * stance.covered
    bonus = blow.bonus + max(0, -larger)
    if blow.result:  # A giant is easy to hit, and no easier to throw for that.
        difficulty, bonus = difficulty + max(0, -larger), blow.bonus
    if fight.edge and isinstance(attacker, Enemy):
        difficulty += modifiers.EDGE
    elif fight.edge:
        bonus += modifiers.EDGE
    if fight.dark and not _sees_in_the_dark(attacker):
        difficulty += modifiers.DARKNESS
    return max(LOWEST_DIFFICULTY, difficulty), bonus


def _sees_in_the_dark(fighter: Fighter) -> bool:
    if isinstance(fighter, Enemy):
        return "darkvision" in fighter.stats.specials
    return "Infravision" in fighter.qualities


def chance(fight: D6Fight, attacker: Fighter, target: Fighter, blow: Blow) -> float:
    difficulty, bonus = terms(fight, attacker, target, blow)
    return codes.chance(blow.code, difficulty - bonus)


def strike(delve: Delve, fight: D6Fight, attacker: Fighter, target: Fighter, blow: Blow) -> bool:
    """True if it hits."""
    difficulty, bonus = terms(fight, attacker, target, blow)
    total, critical = rolls.act(delve, attacker, blow.skill, blow.code)
    total += bonus
    attacker.stance.off_balance, attacker.stance.aim = False, 0
    if (fight.climax or delve.house["ask-always"]) and isinstance(attacker, Adventurer):
        total += rolls.spend_points(delve, attacker, "point-attack", difficulty - total, blow.skill)
    told = events.Struck(attacker.name, target.name, blow.weapon, total, difficulty, "missed")
    if total < difficulty:
        delve.table.tell(told)
    elif blow.result:
        told.how = "touched"
        delve.table.tell(told)
        specials.befall(delve, fight, target, blow.result, attacker)
    else:
        _land(delve, fight, attacker, target, blow, told)
    rolls.tell_mishap(delve, attacker, critical)
    return total >= difficulty


def _land(
    delve: Delve,
    fight: D6Fight,
    attacker: Fighter,
    target: Fighter,
    blow: Blow,
    told: events.Struck,
) -> None:
    margin, larger = told.total - told.difficulty, attacker.scale - target.scale
    damage = rolls.throw(delve, "damage", blow.damage, attacker) + max(0, larger)
    if delve.house["damage-bonus"]:
        damage += -(-margin // 5)
    if isinstance(attacker, Adventurer):
        for _ in range(attacker.stance.wagered):
            damage += rolls.exploding_die(delve, attacker, "Character Point")
        attacker.stance.wagered = 0
    if isinstance(target, Enemy):
        resistance = _foe_resists(delve, target, blow, damage, max(0, -larger))
    else:
        armour = wounds.armour(delve, target, magical=blow.magical)
        if not blow.unshielded:
            armour = armour.plus(arms.shield(delve, target, attacker.id))
        cause = f"a hit from {attacker.name}"
        resistance = wounds.resist(delve, target, damage, armour, max(0, -larger), cause)
    net = max(0, damage - resistance)
    told.how = wounds.outcome(damage, resistance)
    told.damage, told.resistance, told.net = damage, resistance, net
    delve.table.tell(told)
    if isinstance(target, Enemy):
        _hurt_foe(delve, fight, target, net, stuns=blow.stuns)
        return
    wounds.hurt(delve, target, net)
    if isinstance(attacker, Enemy) and attacker.stats.specials and target.living:
        if "venom" in attacker.stats.specials and margin >= _VENOM_MARGIN:
            healing.envenom(delve, target)
        if net:
            specials.on_wounding(delve, fight, attacker, target, net)


def _foe_resists(delve: Delve, foe: Enemy, blow: Blow, damage: int, bonus: int) -> int:
    """A foe spends its own points against the blow that would finish it."""
    stats = foe.stats
    warded = "unholy" in stats.specials or "bodiless" in stats.specials
    bare = blow.piercing or (blow.magical and warded)
    code = NOTHING if bare else stats.armour
    if blow.stuns:
        code = code.plus(stats.physique)
    needed = damage - bonus - (0 if blow.stuns else foe.body - 1)
    fated = foe.fate > 0 and needed > code.mean
    if fated:
        foe.fate -= 1
        code = code.plus(stats.physique)
        delve.table.tell(events.Spent(foe.name, "fate"))
    total = rolls.throw(delve, "resistance", code)
    left = 0 if fated else min(foe.points, _FOE_POINTS_ON_A_ROLL)
    while 0 < needed - total <= left * _POINT_WORTH:
        left, foe.points = left - 1, foe.points - 1
        die = rolls.exploding_die(delve, None, "Character Point")
        delve.table.tell(events.Spent(foe.name, "point", die))
        total += die
    return total + bonus


def _hurt_foe(delve: Delve, fight: D6Fight, foe: Enemy, net: int, *, stuns: bool) -> None:
    if not net:
        return
    if stuns:
        fell(delve, foe, "knocked-out")
        return
    before = foe.wounds
    foe.body = max(0, foe.body - net)
    level = foe.wounds
    if level == "dead":
        fell(delve, foe, "destroyed" if foe.stats.mindless else "slain")
    elif foe.stats.mindless or not delve.house["wound-levels"]:
        return
    elif level == "stunned":
        foe.stance.dazed = fight.round + 1
    elif level == "mortally wounded" or (level == "incapacitated" and _faints(delve, foe)):
        fell(delve, foe, "collapses")
    elif level != before and level != "bruised":
        delve.table.tell(Fought("foe-wounded", foe.name, level))


def _faints(delve: Delve, foe: Enemy) -> bool:
    code = max(foe.stats.physique, foe.stats.mettle)
    return rolls.throw(delve, "stamina", code) < wounds.STAYING_CONSCIOUS


def fell(delve: Delve, foe: Enemy, how: FightDeed) -> None:
    foe.standing = False
    delve.table.tell(Fought(how, foe.name))
