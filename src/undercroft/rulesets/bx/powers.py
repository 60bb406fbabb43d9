"""What a spell, a special attack or an item does to those that it reaches."""

from collections.abc import Sequence

from . import dice, experience, health
from .adventurer import Adventurer
from .catalogue import GEAR, Power
from .state import Delve, Did, Enemy, Fighter, Fought, Suffered

_RUSTS = ("armour", "shield", "weapon")


def level_of(who: Fighter) -> int:
    return who.level if isinstance(who, Adventurer) else max(1, who.stats.hit_dice.dice)


def affects(power: Power, who: Fighter) -> bool:
    nature = "person" if isinstance(who, Adventurer) else who.stats.nature
    lifeless = nature in ("undead", "enchanted") and (power.living or power.element == "poison")
    if lifeless or (power.only and nature not in power.only):
        return False
    if isinstance(who, Enemy):
        return not power.most_hd or who.stats.hit_dice[:2] <= (power.most_hd, 1)
    brave = power.condition in ("afraid", "shaken") and "fearless" in who.figures.flags
    return not (brave or who.calling == power.spares or 0 < power.most_hd < who.level)


def damage_of(power: Power, level: int, hit_points: int = 0) -> dice.Dice:
    return dice.read((level >= 6 and power.at_level_6) or power.damage, level, hit_points)


def turns_of(user: Fighter, power: Power, level: int) -> dice.Dice:
    arcane = isinstance(user, Adventurer) and user.kind.magic == "Magic-User"
    return dice.read((arcane and power.arcane_turns) or power.turns, level)


def work(delve: Delve, user: Fighter, power: Power, victims: Sequence[Fighter], level: int) -> None:
    """Damage is rolled once for them all, and so is how long it lasts."""
    table, harm, caught = delve.table, damage_of(power, level, user.hp), []
    amount = harm.roll(table, "damage", health.roller(user))
    for victim in victims:
        if not affects(power, victim):
            table.tell(Did("unharmed", victim.name))
            continue
        saved = power.save and health.saves(
            delve, victim, power.save, power.save_bonus, power.element
        )
        if delve.state.fight and isinstance(user, Enemy) and (amount or not saved) and power.save:
            delve.state.fight.struck.append(victim.id)
        if amount:
            health.hurt(delve, victim, amount // 2 if saved else amount, power.element, harm.number)
        if not saved and victim.living:
            _befall(delve, user, power, victim)
            caught += [victim] * victim.living
    if not (power.condition and caught):
        return
    turns = turns_of(user, power, level).roll(table, "turns")
    rounds = dice.read(power.rounds).roll(table, "rounds")
    if power.condition == "averting":
        mirrored = [one for one in caught if "mirror" in one.figures.bonus.traits]
        health.impose(delve, mirrored, "using a mirror", turns, rounds)
        caught = [one for one in caught if one not in mirrored]
    elif "snares" in power.flags:
        large = [one for one in caught if isinstance(one, Enemy) and one.stats.large]
        health.impose(delve, large, power.condition, rounds=2)
        caught = [one for one in caught if one not in large]
    health.impose(delve, caught, power.condition, turns, rounds)
    if power.condition == "multiplied":
        caught[0].conditions[-1].amount = dice.read(power.pool).roll(table, "images", user.id)


def _befall(delve: Delve, user: Fighter, power: Power, victim: Fighter) -> None:
    table, does = delve.table, power.does
    if does == "kill" or does == "petrify":
        table.tell(Suffered(does, victim.name))
        health.kill(delve, victim)
    elif does == "latch" and isinstance(user, Enemy):
        user.holding = victim.id
        table.tell(Fought("latches", user.name, victim.name))
    elif isinstance(victim, Enemy):
        if does == "charm":
            victim.ally, victim.holding, victim.plan = "charmed", "", ""
            table.tell(Fought("charmed", victim.name))
        elif does == "rout":
            victim.out = "fled"
            table.tell(Fought("runs", victim.name))
    elif does == "drain":
        experience.drain(delve, victim, power.times)
    elif does == "sap" and victim.figures.scores["STR"] <= 1:
        health.kill(delve, victim)
    elif does == "sap":
        health.impose(delve, [victim], "sapped", turns=8)
    elif does == "rust":
        _rust(delve, victim)
    elif cured := [condition for condition in victim.conditions if condition.name in power.cures]:
        for condition in cured:
            delve.rules.fortunes.recover(delve, victim, condition)
    elif power.heals:
        health.restore(delve, victim, dice.read(power.heals).roll(table, "healing", user.id))


def _rust(delve: Delve, hero: Adventurer) -> None:
    metal = [
        name for name in hero.gear if (GEAR[name].like or name) not in ("club", "staff", "leather")
    ]
    name = next((name for kind in _RUSTS for name in metal if GEAR[name].kind == kind), "")
    if name and GEAR[name].plus:
        health.impose(delve, [hero], "notched" if GEAR[name].kind == "weapon" else "dented")
    elif name:
        hero.drop(name)
        delve.table.tell(Suffered("rusts", hero.name, name))
