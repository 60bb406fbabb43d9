"""What a character may do with a turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.crawl.toolkit import Move, Phrase, Used, props

from . import casting, dice, health, powers, trials, turns
from .adventurer import Adventurer, Blow, Build
from .catalogue import POWERS, TABLES
from .state import BxFight, Delve, Enemy, Fighter, Fought

_ATTACK, _OTHER, _STEPS_UP = Phrase("attack"), Phrase("other"), Phrase("steps-up")
_TORCH = Blow("torch", dice.Dice(1, 4), element="fire")


def moves(delve: Delve, fight: BxFight, hero: Adventurer) -> list[Move]:
    build, foes, args = hero.figures, fight.standing(), (fight, hero)
    offered = _attacks(delve, fight, hero, build, foes)
    if hero.spells or build.usable:
        offered += casting.moves(delve, fight, hero)
    if "symbol" in build.flags and hero.calling == "Cleric" and hero.id not in fight.rebuffed:
        offered += _turning(fight, hero, foes)
    if delve.area.features:
        offered += _furniture(delve, fight, hero, foes)
    verb = "fall-back" if hero.id in fight.front else "wait"
    offered.append(Move(verb, verb, (), _OTHER, who=hero.id, act=_hold_back, args=args))
    offered.append(Move("flee", "flee", (), _OTHER, who=hero.id, act=turns.flee, args=args))
    return offered


def _attacks(
    delve: Delve, fight: BxFight, hero: Adventurer, build: Build, foes: list[Enemy]
) -> list[Move]:
    """At the worst hurt of those that mean to do the same, with the best weapon that can harm it.

    Those in front can shoot until the sides close.
    """
    offered, in_front, likely = [], hero.id in fight.front, dict[object, Enemy]()
    for foe in foes:
        alike = foe.kind, foe.plan, fight.aims.get(foe.id), not foe.conditions
        if alike not in likely or foe.hp < likely[alike].hp:
            likely[alike] = foe
    shoots = build.missiles and not (in_front and fight.closed) and not delve.ruled("no-missiles")
    unseen = "thief" in build.flags and ("unseen" in build.flags or fight.surprised == "foes")
    for foe in likely.values():
        theirs, target = foe.figures, foe.as_target
        for arms in (build.melee, build.missiles) if shoots else (build.melee,):
            if theirs.flags and "striking" not in build.flags:
                brand = (
                    delve.state.torch_lit and "fire-only" in theirs.flags and arms is build.melee
                )
                arms += (_TORCH,) * brand
                if not (
                    arms := tuple(b for b in arms if health.harmed_by(theirs.flags, b.element))
                ):
                    continue
            blow = arms[0]
            verb = "shoot" if blow.ranged else "backstab" if unseen else "strike"
            if bonus := 4 if verb == "backstab" else blow.ranged and not fight.closed:
                blow = replace(blow, to_hit=blow.to_hit + bonus)
            key, times = (
                f"{'shoot' if blow.ranged else 'attack'}:{foe.id}",
                1 + (verb == "backstab"),
            )
            move = Move(
                key, verb, (foe.name, blow.name), _ATTACK, who=hero.id, target=target, act=_attack
            )
            move.args, move.amount = (fight, hero, foe, blow, times), blow.dice.mean * times
            move.chance = (21 - (health.needed(hero, build, foe, theirs, blow) or 1)) / 20
            if "idle" in theirs.flags:
                move.tags = ("aside",)
            elif foe.plan or foe.holding or foe.hp < foe.most_hp:
                move.tags = ("menace",) if foe.plan or foe.holding else ("hurt",)
            if not (in_front or blow.ranged):
                move.note, move.tags = _STEPS_UP, (*move.tags, "exposes")
            offered.append(move)
    return offered


def _attack(
    delve: Delve, fight: BxFight, hero: Adventurer, foe: Enemy, blow: Blow, times: int
) -> None:
    if not blow.ranged:
        fight.closed = True
        fight.front += [] if hero.id in fight.front else [hero.id]
    health.strike(delve, hero, foe, blow, times)
    if hero.conditions:
        turns.reveal(delve, hero)
        hero.shed("" if blow.ranged else "covered")
        if (
            foe.stats.nature == "enchanted"
            and not blow.ranged
            and (ward := hero.condition("warded"))
        ):
            ward.name = "protected"
        if "hasted" in hero.figures.flags and (foes := [foe] * foe.living or fight.standing()):
            health.strike(delve, hero, foes[0], blow)
    turns.end_turn(delve, fight)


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
        mark = (
            max(marks, key=lambda foe: (bool(foe.plan), foe.hp), default=None)
            if power.damage
            else hero
        )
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
