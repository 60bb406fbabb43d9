"""A character's attacks with a weapon: one or several, guarded, or with a manoeuvre."""

from typing import NamedTuple

from undercroft.crawl.toolkit import Question, Used, menus
from undercroft.rulesets.d6.adventurer import PASSIVE_DEFENCE, Adventurer
from undercroft.rulesets.d6.catalogue import GEAR, MANOEUVRES, Manoeuvre
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import FightDeed, Fought
from undercroft.rulesets.d6.fight import arms, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.fight.strikes import Blow, strike
from undercroft.rulesets.d6.trials import modifiers, rolls

_PLAIN = Manoeuvre()


class AttackPlan(NamedTuple):
    """A turn's actions, which are fixed before any is rolled."""

    weapon: str
    blows: int = 1
    manoeuvre: str = ""
    guarded: bool = False
    drawn: bool = False

    @property
    def actions(self) -> int:
        return self.blows + self.guarded + self.drawn


def blow_of(delve: Delve, fight: D6Fight, hero: Adventurer, plan: AttackPlan) -> Blow | None:
    """None if the enemy is out of reach. Each action after the first takes 1D off them all."""
    weapon, stance = GEAR.weapons[plan.weapon], hero.stance
    manoeuvre = MANOEUVRES.get(plan.manoeuvre, _PLAIN)
    actions = plan.actions + stance.spent
    if weapon.ranges:
        harder = arms.at_range(arms.metres(fight, hero), weapon.ranges)
        if harder is None or (weapon.reloads and stance.unloaded):
            return None
    else:
        closing = arms.closing(fight, "party", modifiers.move(delve, hero)) if fight.gap else 0
        if closing is None:
            return None
        actions += closing
        harder = arms.AT_POINT_BLANK + (
            arms.UNWIELDY if weapon.long and delve.house["unwieldy"] else 0
        )
    return Blow(
        plan.weapon,
        weapon.skill,
        modifiers.dice(delve, hero, weapon.skill, (plan.weapon,)).shifted(1 - actions + stance.aim),
        arms.damage(hero, plan.weapon).shifted(manoeuvre.dice),
        harder + manoeuvre.harder + modifiers.harder(delve, hero, weapon.skill),
        magical=arms.enchanted(hero),
        result=manoeuvre.result,
    )


def likely_targets(fight: D6Fight) -> list[Enemy]:
    """The foes worth choosing between: the worst hurt of each kind."""
    weakest: dict[str, Enemy] = {}
    for foe in fight.foes:
        if foe.standing and foe.body < getattr(weakest.get(foe.kind), "body", foe.body + 1):
            weakest[foe.kind] = foe
    return list(weakest.values())


def menaces(delve: Delve, fight: D6Fight) -> list[Enemy]:
    """The foes that are going for someone who has lost half their Body Points."""
    failing = [hero.id for hero in delve.state.heroes if 2 * hero.body <= hero.most_body]
    return [f for f in fight.standing() if fight.aims.get(f.id) in failing] if failing else []


def choose_foe(delve: Delve, hero: Adventurer, foes: list[Enemy]) -> Enemy:
    if len(foes) == 1:
        return foes[0]
    options = [menus.naming(foe.as_target, "foe", foe.wounds) for foe in foes]
    chosen = delve.table.ask(Question("target", options, (hero.name,), hero.id)).id
    return next(foe for foe in foes if foe.id == chosen)


def attack(
    delve: Delve, fight: D6Fight, hero: Adventurer, plan: AttackPlan, target: Enemy | None = None
) -> None:
    """When a foe falls, the blows that are left go to the next."""
    foe = target or choose_foe(delve, hero, likely_targets(fight))
    blow, weapon = blow_of(delve, fight, hero, plan), GEAR.weapons[plan.weapon]
    assert blow is not None
    if plan.drawn and plan.weapon != arms.FISTS:
        hero.take(plan.weapon)
    for held in fight.foes:
        if held.stance.held_by == hero.id:
            held.stance.held_by = ""
    if plan.guarded:
        lost = (
            modifiers.dice(delve, hero, weapon.skill, (plan.weapon,)).dice
            + hero.stance.aim
            - blow.code.dice
        )
        _guard(delve, hero, lost, 0)
    if weapon.ranges:
        hero.stance.unloaded = weapon.reloads
    elif not MANOEUVRES.get(plan.manoeuvre, _PLAIN).reach:
        fight.gap, hero.stance.front, hero.stance.covered = 0, True, False
    if arms.WHETSTONE in hero.kit:
        delve.table.tell(Used(arms.WHETSTONE))
    for _ in range(plan.blows):
        strike(delve, fight, hero, foe, blow)
        if not foe.standing:
            if not (others := likely_targets(fight)):
                break
            foe = next((other for other in others if other.kind == foe.kind), others[0])
    turns.end_turn(delve, fight)


def guard_dice(delve: Delve, hero: Adventurer) -> tuple[str, Code]:
    """A dodge, or a parry if that is better."""
    weapon = GEAR.weapons[arms.in_hand(delve, hero)]
    skills = ("dodge",) if weapon.ranges else ("dodge", weapon.skill)
    skill = max(skills, key=hero.code)
    return skill, modifiers.dice(delve, hero, skill)


def _guard(delve: Delve, hero: Adventurer, dice_lost: int, base: int) -> None:
    """It replaces the passive defence, even if it comes out lower."""
    skill, code = guard_dice(delve, hero)
    code = code.shifted(-dice_lost)
    if code.dice < 1:
        delve.table.tell(Fought("falters", hero.name))
        return
    hero.stance.defence = base + rolls.throw(delve, skill, code, hero)
    how: FightDeed = "dodges" if skill == "dodge" else "parries"
    delve.table.tell(Fought(how, hero.name, count=hero.stance.defence))


def defend(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    _guard(delve, hero, hero.stance.spent, PASSIVE_DEFENCE)
    hero.stance.off_balance = False
    turns.end_turn(delve, fight)
