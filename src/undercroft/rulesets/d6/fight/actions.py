"""What a character may do with a turn. The usual things are listed, and the rest are asked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from undercroft.crawl.toolkit import About, Move, PartyChanged, Phrase, Used, menus
from undercroft.english import slug
from undercroft.rulesets.d6 import codes, events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import GEAR, MANOEUVRES
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Fought
from undercroft.rulesets.d6.fight import arms, attacks, flight, furniture, strikes, turns
from undercroft.rulesets.d6.fight.attacks import AttackPlan
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.magic import spells
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.trials import modifiers

BLESSED_WATER = "blessed water"
MOST_BLOWS = 3
_WATER_DAMAGE = Code(5)
_WATER_RANGES = (5, 10, 15)
_LONGEST_AIM = 3
_ATTACK, _OTHER = Phrase("attack"), Phrase("other")


def moves(delve: Delve, fight: D6Fight, hero: Adventurer) -> list[Move]:
    likely_targets = attacks.likely_targets(fight)
    offered = _attacks(delve, fight, hero, likely_targets)
    if hero.power:
        castings = list(spells.moves(delve, fight, hero, likely_targets[0]))
        offered = offered + castings if hero.stance.front else castings + offered

    offered += furniture.moves(delve, fight, hero)

    def offer(verb: str, act: Callable[..., None], *about: str | int, spends: bool = False) -> Move:
        move = Move(verb, verb, about, _OTHER, who=hero.id, act=act, args=(fight, hero))
        move.costs = (hero.id,) if spends else ()
        offered.append(move)
        return move

    if arms.may_advance(fight, "party"):
        offer("advance", _advance, fight.gap)
    if hero.stance.unloaded:
        offer("reload", _reload)
    offer("defend", attacks.defend)
    if healing.DRAUGHT in hero.kit and _patients(delve):
        offer("draught", _draught, spends=True).means = healing.DRAUGHT
    evil = [foe for foe in likely_targets if foe.stats.evil] if BLESSED_WATER in hero.kit else []
    if evil and (blow := _water(delve, fight, hero)):
        offer("water", partial(_throw_water, blow, evil), spends=True).means = BLESSED_WATER
    if hero.fate and not hero.stance.fate_spent:
        offer("fate", _call_on_fate, hero.fate, spends=True).tags = (
            ("climax",) if fight.climax else ()
        )
    offer("more", _more)
    offer("flee", flight.flee)
    return offered


def _attacks(
    delve: Delve, fight: D6Fight, hero: Adventurer, likely_targets: list[Enemy]
) -> list[Move]:
    weapon = arms.in_hand(delve, hero)
    plan = AttackPlan(weapon)
    blow = attacks.blow_of(delve, fight, hero, plan)
    if blow is None or blow.code.dice < 1:
        return []
    melee = not GEAR.weapons[weapon].ranges
    exposes, amount = melee and not hero.stance.front, blow.damage.mean

    def move(
        key: str, verb: str, about: About, chance: float, plan: AttackPlan, *foe: Enemy
    ) -> Move:
        move = Move(key, verb, about, _ATTACK, who=hero.id, chance=chance, act=attacks.attack)
        move.args, move.target = (fight, hero, plan, *foe), foe[0].as_target if foe else None
        move.means, move.amount, move.times = weapon, amount, plan.blows
        if exposes:
            move.note, move.tags = Phrase("steps-up"), ("exposes",)
        return move

    offered, damage, menaces = [], str(blow.damage), attacks.menaces(delve, fight)
    for foe in {foe.id: foe for foe in (*likely_targets, *menaces)}.values():
        about = (foe.name, weapon, damage)
        chance = strikes.chance(fight, hero, foe, blow)
        offered.append(
            move(f"attack:{foe.id}", "strike" if melee else "shoot", about, chance, plan, foe)
        )
        if any(foe is other for other in menaces):
            offered[-1].tags += ("menace",)
    if not melee or (exposes and hero.power):
        return offered
    difficulty, bonus = strikes.terms(fight, hero, likely_targets[0], blow)
    chances = [
        codes.chance(blow.code.shifted(-more), difficulty - bonus) for more in range(MOST_BLOWS)
    ]
    blows = 3 if 3 * chances[2] > 2 * chances[1] else 2
    if chances[1]:
        flurry = AttackPlan(weapon, blows)
        offered.append(move("flurry", "flurry", (blows, blows - 1), chances[blows - 1], flurry))
        offered.append(move("guarded", "guarded", (), chances[1], AttackPlan(weapon, guarded=True)))
    if not hero.stance.spent:
        blow.harder += MANOEUVRES["all-out"].harder
        chance = strikes.chance(fight, hero, likely_targets[0], blow)
        offered.append(
            move("all-out", "all-out", (), chance, AttackPlan(weapon, manoeuvre="all-out"))
        )
    return offered


def _more(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    rarer = ((move, move) for move in _rarer(delve, fight, hero))
    if move := menus.pick(delve, "more", rarer, (hero.name,), hero.id):
        move.act(delve, fight, hero, *move.args)


def _rarer(delve: Delve, fight: D6Fight, hero: Adventurer) -> Iterator[Move]:
    weapon, target, stance = (
        arms.in_hand(delve, hero),
        attacks.likely_targets(fight)[0],
        hero.stance,
    )
    ranged = bool(GEAR.weapons[weapon].ranges)
    plans: list[tuple[str, str, About, AttackPlan]] = [
        (name, "manoeuvre", (name.replace("-", " "), m.text), AttackPlan(weapon, manoeuvre=name))
        for name, m in MANOEUVRES.items()
        if (name != "all-out" or not stance.spent)
        and (m.ranged or not ranged)
        and not (m.reach and fight.gap)
    ]
    for blows in () if ranged else range(2, MOST_BLOWS + 1):
        plans.append((f"flurry:{blows}", "flurry", (blows, blows - 1), AttackPlan(weapon, blows)))
    for other in (*arms.usable(delve, hero), arms.FISTS):
        if other != weapon:
            plans.append((f"draw:{slug(other)}", "draw", (other,), AttackPlan(other, drawn=True)))
    for key, verb, about, plan in plans:
        blow = attacks.blow_of(delve, fight, hero, plan)
        if blow and blow.code.dice > 0:
            chance = strikes.chance(fight, hero, target, blow)
            yield Move(
                key, verb, about, means=plan.weapon, chance=chance, act=attacks.attack, args=(plan,)
            )
    if (ranged or hero.power) and stance.aim < _LONGEST_AIM:
        yield Move("aim", "aim", act=_aim)
    limit = delve.house["point-limit"]
    if hero.points and not stance.fated and (isinstance(limit, str) or stance.wagered < limit):
        yield Move("wager", "wager", (hero.points,), costs=(hero.id,), act=_wager)
    if stance.front and any(h.stance.front and h is not hero for h in delve.able()):
        yield Move("fall-back", "fall-back", act=_fall_back)


def _advance(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    arms.advance(fight, "party", modifiers.move(delve, hero))
    delve.table.tell(Fought("advances" if fight.gap else "closes", "the party", count=fight.gap))
    turns.end_turn(delve, fight)


def _reload(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    hero.stance.unloaded = False
    delve.table.tell(Fought("reloads", hero.name))
    turns.end_turn(delve, fight)


def _aim(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    hero.stance.aim += 1
    delve.table.tell(Fought("aims", hero.name, count=hero.stance.aim))
    turns.end_turn(delve, fight)


def _fall_back(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    hero.stance.front = False
    delve.table.tell(PartyChanged(hero.name, "back"))
    turns.end_turn(delve, fight)


def _wager(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    hero.points -= 1
    hero.stance.wagered += 1
    delve.table.tell(events.Spent(hero.name, "wager"))


def _call_on_fate(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    """It doubles every roll until the next turn, which the book allows once in a sitting."""
    hero.fate -= 1
    hero.stance.fated = hero.stance.fate_spent = True
    delve.table.tell(events.Spent(hero.name, "round"))


def _patients(delve: Delve) -> list[Adventurer]:
    hurt = [hero for hero in delve.present() if hero.body < hero.most_body]
    return sorted(hurt, key=lambda hero: hero.health)


def _draught(delve: Delve, fight: D6Fight, hero: Adventurer) -> None:
    healing.drink(
        delve, hero, spells.choose_ally(delve, hero, _patients(delve), Phrase("the-draught"))
    )
    turns.end_turn(delve, fight)


def _water(delve: Delve, fight: D6Fight, hero: Adventurer) -> strikes.Blow | None:
    harder = arms.at_range(arms.metres(fight, hero), _WATER_RANGES)
    code = modifiers.dice(delve, hero, "throwing").shifted(-hero.stance.spent)
    if harder is None or code.dice < 1 or delve.ruled("no-missiles"):
        return None
    harder += modifiers.harder(delve, hero, "throwing")
    return strikes.Blow(BLESSED_WATER, "throwing", code, _WATER_DAMAGE, harder, piercing=True)


def _throw_water(
    blow: strikes.Blow, evil: list[Enemy], delve: Delve, fight: D6Fight, hero: Adventurer
) -> None:
    foe = attacks.choose_foe(delve, hero, evil)
    hero.kit.remove(BLESSED_WATER)
    delve.table.tell(Used(BLESSED_WATER))
    strikes.strike(delve, fight, hero, foe, blow)
    turns.end_turn(delve, fight)
