"""What a character may do with a turn."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.crawl.toolkit import IntentTag, Move, Phrase, Used, Words, props

from . import casting, dice, health, powers, trials, turns
from .adventurer import Adventurer, Blow, Build, Figures
from .catalogue import GEAR, MODIFIERS, POWERS, TABLES
from .state import BxFight, Delve, Did, Enemy, Fighter, Fought

_ATTACK, _OTHER, _STEPS_UP = Phrase("attack"), Phrase("other"), Phrase("steps-up")
_HIT_POINTS = attrgetter("hp")


class _Way(NamedTuple):
    """Of attacking any foe that has the same figures."""

    key: str
    verb: str
    blow: Blow
    note: Words
    amount: float
    chance: float
    tags: tuple[IntentTag, ...]


def moves(delve: Delve, fight: BxFight, hero: Adventurer) -> list[Move]:
    build, who, args = hero.figures, hero.id, (fight, hero)
    offered = _attacks(delve, fight, hero, build)
    if hero.spells or build.usable:
        offered += casting.moves(delve, fight, hero)
    if "symbol" in build.flags and hero.calling == "Cleric" and who not in fight.rebuffed:
        offered += _turning(fight, hero, fight.standing())
    if delve.area.features:
        offered += _furniture(delve, fight, hero, fight.standing())
    verb = "fall-back" if who in fight.front else "wait"
    offered.append(Move(verb, verb, (), _OTHER, who=who, act=_hold_back, args=args))
    offered.append(Move("flee", "flee", (), _OTHER, who=who, act=turns.flee, args=args))
    return offered


def _attacks(delve: Delve, fight: BxFight, hero: Adventurer, build: Build) -> list[Move]:
    """At the worst hurt of those that mean to do the same. The front shoots until sides close."""
    likely: dict[object, Enemy] = {}
    aims = {} if delve.unread else fight.aims  # Bots take no notice of them.
    for foe in sorted(fight.foes, key=_HIT_POINTS):
        if not (foe.out or foe.ally):
            state = foe.figures if foe.conditions else foe.kind
            likely.setdefault((state, foe.plan, foe.holding, aims.get(foe.id)), foe)
    offered, who, in_front, missiles = [], hero.id, hero.id in fight.front, build.missiles
    if missiles and ((in_front and fight.closed) or delve.ruled("no-missiles")):
        missiles = ()
    elif missiles and fight.thrown:
        missiles = tuple(blow for blow in missiles if _in_hand(fight, hero, blow))
    unready, torch, theirs = fight.surprised == "foes", delve.state.torch_lit, None
    for foe in likely.values():
        if theirs is not (theirs := foe.figures):
            ways = _ways(build, theirs, missiles, in_front, fight.closed, unready, torch)
        cue: tuple[IntentTag, ...] = ("hurt",) if foe.hp < foe.most_hp else ()
        if foe.plan or foe.holding or "idle" in theirs.flags:
            cue = ("aside",) if "idle" in theirs.flags else ("menace",)
        for key, verb, blow, note, amount, chance, tags in ways:
            move = Move(
                key + foe.id, verb, (foe.name, blow.name), _ATTACK, note, who=who,
                target=foe.as_target, amount=amount, chance=chance, tags=cue + tags,
                act=_attack, args=(fight, hero, foe, blow, verb),
            )  # fmt: skip
            offered.append(move)
    return offered


@lru_cache(maxsize=4096)
def _ways(build: Build, theirs: Figures, missiles: tuple[Blow, ...], *stance: bool) -> list[_Way]:
    """With the best weapon that can harm it, in melee and from afar."""
    ways, striking, (in_front, closed, unready, torch) = [], "striking" in build.flags, stance
    unseen = "thief" in build.flags and ("unseen" in build.flags or unready)
    might = MODIFIERS[build.scores["STR"]]
    brand = Blow("torch", dice.Dice(1, 4, might), might, element="fire")
    melee = build.melee + (brand,) * (torch and "fire-only" in theirs.flags)
    for arms in (melee, missiles):
        apt = (b for b in arms if striking or health.harmed_by(theirs.flags, b.element))
        if not (blow := next(apt, None)):
            continue
        verb = "shoot" if blow.ranged else "backstab" if unseen else "strike"
        verb = "throw" if blow.ranged and GEAR[blow.name].thrown else verb
        bonus = 4 if verb == "backstab" else blow.ranged and not closed
        blow, exposes = replace(blow, to_hit=blow.to_hit + bonus), not (in_front or blow.ranged)
        key, note = "shoot:" if blow.ranged else "attack:", _STEPS_UP if exposes else ""
        chance = (21 - (health.needed(build, theirs, blow) or 1)) / 20
        amount = blow.dice.mean * (1 + (verb == "backstab"))
        ways.append(_Way(key, verb, blow, note, amount, chance, ("exposes",) if exposes else ()))
    if "divides" in theirs.flags and not striking:
        # Players may try a blade on it, and find out. It has no worth to bots.
        blow, note = build.melee[0], "" if in_front else _STEPS_UP
        if not health.harmed_by(theirs.flags, blow.element):
            chance = (21 - (health.needed(build, theirs, blow) or 1)) / 20
            ways.append(_Way("hack:", "strike", blow, note, 0, chance, ()))
    return ways


def _attack(
    delve: Delve, fight: BxFight, hero: Adventurer, foe: Enemy, blow: Blow, verb: str
) -> None:
    health.strike(delve, hero, foe, blow, 2 if verb == "backstab" else 1)
    if blow.ranged:
        _let_fly(delve, fight, hero, blow)
    else:
        fight.closed = True
        if hero.id not in fight.front:
            fight.front.append(hero.id)
    if hero.conditions:
        turns.reveal(delve, hero)
        hero.shed("" if blow.ranged else "covered")
        if (ward := hero.condition("warded")) and foe.stats.nature == "enchanted":
            ward.name = "warded" if blow.ranged else "protected"
        again = "hasted" in hero.figures.flags and (not blow.ranged or _in_hand(fight, hero, blow))
        if again and (foes := [foe] * foe.living or fight.standing()):
            health.strike(delve, hero, foes[0], blow)
            _let_fly(delve, fight, hero, blow)
    turns.end_turn(delve, fight, not foe.hp)


def _in_hand(fight: BxFight, hero: Adventurer, blow: Blow) -> bool:
    return fight.thrown.count((hero.id, blow.name)) < hero.gear.count(blow.shot or blow.name)


def _let_fly(delve: Delve, fight: BxFight, hero: Adventurer, blow: Blow) -> None:
    """Arrows are spent. What is thrown is picked up after the fight."""
    if blow.shot and hero.use(blow.shot) and blow.shot not in hero.gear:
        delve.table.tell(Did("last-shot", hero.name, blow.shot))
    elif blow.ranged and GEAR[blow.name].thrown:
        fight.thrown.append((hero.id, blow.name))


def _entry(hero: Adventurer, foe: Enemy) -> str:
    """In the table for turning the undead."""
    number, _, stars = foe.stats.hit_dice
    column = max(0, number - 1) + (number > 2 or (number == 2 and stars > 0))
    undead = foe.stats.nature == "undead" and number <= 9
    return TABLES.turning[hero.level - 1][min(column, 7)] if undead else "-"


def _turning(fight: BxFight, hero: Adventurer, foes: list[Enemy]) -> Iterator[Move]:
    if undead := sorted(
        (f for f in foes if _entry(hero, f) != "-"), key=lambda f: f.stats.hit_dice
    ):
        entry, args = _entry(hero, undead[0]), (fight, hero, undead)
        move = Move("turn", "turn", (), casting.SPELLS, who=hero.id, act=_turn, args=args)
        move.chance = trials.Odds("", 12, int(entry) if entry.isdigit() else 2).chance
        move.amount = min(30, sum(foe.hp for foe in undead))
        yield move


def _turn(delve: Delve, fight: BxFight, hero: Adventurer, undead: list[Enemy]) -> None:
    table, roll = delve.table, sum(delve.table.roll("turning", 2, who=hero.id))
    cowed = [foe for foe in undead if not (e := _entry(hero, foe)).isdigit() or roll >= int(e)]
    pool = sum(table.roll("Hit Dice turned", 2, who=hero.id)) if cowed else 0
    table.tell(Fought("turns" if cowed else "unturned", hero.name, count=roll))
    table.tell(Used("Turn undead"))
    fight.rebuffed += [] if cowed else [hero.id]
    for foe in cowed:
        if (pool := pool - powers.level_of(foe)) < 0 and foe is not cowed[0]:
            break
        if _entry(hero, foe) == "D":
            health.kill(delve, foe)
        else:
            foe.out = "fled"
            table.tell(Fought("runs", foe.name))
    turns.end_turn(delve, fight)


def _furniture(delve: Delve, fight: BxFight, hero: Adventurer, foes: list[Enemy]) -> Iterator[Move]:
    for prop in props.at_hand(delve):
        power, shoves = POWERS[prop.use], prop.use == "plunge"
        marks = [f for f in foes if health.harmed_by(f.figures.flags, power.element)]
        marks = [foe for foe in marks if not (shoves and foe.stats.large)]
        worst = max(marks, key=lambda foe: (bool(foe.plan), foe.hp), default=None)
        mark = worst if power.damage else hero
        if mark and not (mark is hero and hero.condition("covered")):
            move = props.offer(prop, hero.id, mark.name, _use, fight, hero, mark)
            move.note, move.amount = power.text, dice.read(power.damage).mean
            move.chance = trials.check(hero, prop.skill, -2).chance if power.damage else None
            yield move


def _use(delve: Delve, prop: props.Prop, fight: BxFight, hero: Adventurer, mark: Fighter) -> None:
    props.spend(delve, prop, hero.name, mark.name)
    turns.reveal(delve, hero)
    if prop.use == "shelter" or trials.roll(delve, hero, trials.check(hero, prop.skill, -2)):
        powers.work(delve, hero, POWERS[prop.use], [mark], hero.level)
    turns.end_turn(delve, fight)


def _hold_back(delve: Delve, fight: BxFight, hero: Adventurer) -> None:
    delve.table.tell(Fought("steps-back" if hero.id in fight.front else "waits", hero.name))
    fight.front = [other for other in fight.front if other != hero.id]
    turns.end_turn(delve, fight)
