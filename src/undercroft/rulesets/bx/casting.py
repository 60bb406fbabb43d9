"""What a character can cast or use, and casting it in a fight."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.crawl.toolkit import Move, Phrase, Used, menus

from . import bestiary, dice, health, powers, turns
from .adventurer import Adventurer, Blow
from .catalogue import GEAR, MODIFIERS, POWERS, REVERSED, SLUGS, Power
from .state import BxFight, Delve, Did, Enemy, Fought

SPELLS, ITEMS = Phrase("spells"), Phrase("items")
FRIENDLY = ("self", "ally", "party")
_DISABLING = ("asleep", "paralysed", "senseless", "blind", "stunned", "entangled")


class Source(NamedTuple):
    """A spell in someone's memory, or an item in their pack."""

    hero: Adventurer
    name: str
    power: Power
    level: int
    memory: str = ""  # the spell that casting it uses up

    def move(self, form: str, act: Callable[..., None], *about: str | int, key: str = "") -> Move:
        hero, verb, subject = self.hero, *(("cast", SPELLS) if self.memory else ("use", ITEMS))
        key, about = f"{verb}:{SLUGS[self.name]}{key}", (hero.name, self.name, *about)
        move = Move(key, verb + form, about, subject, who=hero.id, means=self.name, act=act)
        move.args, move.costs = (self,), () if self.memory else (hero.id,)
        return move


def sources(delve: Delve, hero: Adventurer, *, spells: bool = True) -> Iterator[Source]:
    barred = delve.ruled("no-magic")
    for name in dict.fromkeys(hero.spells) if spells and not barred else ():
        yield Source(hero, name, POWERS[name], hero.level, name)
        if reverse := REVERSED.get(name):
            yield Source(hero, reverse, POWERS[reverse], hero.level, name)
    for name in hero.figures.usable:
        if GEAR[name].price or not barred:
            yield Source(hero, name, POWERS[GEAR[name].casts], max(hero.level, 5))


def spend(delve: Delve, source: Source) -> None:
    hero, name, table = source.hero, source.name, delve.table
    table.tell(Did("casts" if source.memory else "uses", hero.name, name))
    table.tell(Used(name))
    if source.memory:
        hero.spells.remove(source.memory)
        turns.reveal(delve, hero)
    elif hero.use(name) and GEAR[name].charges:
        table.tell(Did("spent", hero.name, name))


def patients(delve: Delve, source: Source) -> list[Adventurer]:
    """Those that it would do some good, the neediest first."""
    power = source.power
    needy = [
        hero
        for hero in ([source.hero] if power.targets == "self" else delve.present())
        if (power.heals and hero.hp < hero.most_hp and "unhealing" not in hero.figures.flags)
        or (hero.conditions and any(c.name in power.cures for c in hero.conditions))
        or (power.condition and not hero.condition(power.condition))
    ]
    return sorted(needy, key=lambda h: (not any(map(h.condition, power.cures)), h.hp / h.most_hp))


def befriend(delve: Delve, source: Source) -> bool:
    """Work it on the party. False if the player thinks better of it."""
    targets = patients(delve, source)
    if source.power.targets == "ally" and targets[1:]:
        if not (chosen := menus.pick_hero(delve, "ally", targets, source.hero.id)):
            return False
        targets = [chosen]
    spend(delve, source)
    powers.work(delve, source.hero, source.power, targets, source.level)
    return True


def moves(delve: Delve, fight: BxFight, hero: Adventurer) -> Iterator[Move]:
    """The `amount` of one that is aimed at foes is the hit points that it should put out."""
    for source in sources(delve, hero, spells=hero.id not in fight.struck):
        power = source.power
        if not power.targets or "peaceful" in power.flags:
            continue
        foes = [] if power.targets in FRIENDLY else _reachable(fight, source)
        if foes or (power.targets in FRIENDLY and (power.does or patients(delve, source))):
            move = source.move("-now", _cast)
            move.note, move.amount = power.text, _worth(source, foes) if foes else 0
            move.args = (fight, source)
            yield move


def _reachable(fight: BxFight, source: Source) -> list[Enemy]:
    """The most dangerous first."""
    power = source.power
    if power.targets == "beasts":
        return [foe for foe in fight.foes if foe.ally == "conjured" and not foe.out]
    near = power.touch != "STR" or source.hero.id in fight.front
    foes = [foe for foe in fight.standing() if near and powers.affects(power, foe)]
    if power.damage:
        foes = [foe for foe in foes if _harms(power, foe) or "divides" in foe.figures.flags]
    else:
        foes = [foe for foe in foes if not (foe.conditions and "idle" in foe.figures.flags)]
    return sorted(foes, key=lambda foe: (not foe.plan, -foe.stats.hp))


def _harms(power: Power, foe: Enemy) -> bool:
    return health.harmed_by(foe.figures.flags, power.element)


def _caught(power: Power, foes: list[Enemy], pool: int) -> list[Enemy]:
    """The weakest are taken by Hit Dice, but one of 4+1 takes a whole spell."""
    if power.targets != "weakest":
        return foes[: {"foe": 1, "few": pool, "line": 3}.get(power.targets)]
    taken: list[Enemy] = []
    for foe in sorted(foes, key=lambda foe: foe.stats.hit_dice):
        if power.most_hd and foe.stats.hit_dice[:2] == (power.most_hd, 1):
            return taken or [foe]
        pool -= powers.level_of(foe)
        taken += [foe] * (pool >= 0)
    return taken


def _worth(source: Source, foes: list[Enemy]) -> float:
    power, first = source.power, foes[0].stats
    foes = _caught(power, foes, round(dice.read(power.pool, source.level).mean))
    fails, lands = first.throws[-1] / 20 if power.save else 1.0, 0.4 if power.touch else 1.0
    if power.damage:
        mean = powers.damage_of(power, source.level).mean * (1 + fails) / 2
        return lands * sum(min(mean, foe.hp) for foe in foes if _harms(power, foe))
    lands *= 0.3 if "snares" in power.flags and first.large else 1
    return (
        lands * fails * sum(f.hp for f in foes) * bool(power.does or power.condition in _DISABLING)
    )


def _cast(delve: Delve, fight: BxFight, source: Source) -> None:
    hero, power, table = source.hero, source.power, delve.table
    if power.does == "summon":
        spend(delve, source)
        count, snake = dice.read(power.pool).roll(table, "snakes", hero.id), "Conjured Snake"
        kind, venom = bestiary.monsters()[snake], table.roll("venom")[0] <= 3
        snakes = kind.creatures(count, kind.numbers() | {"specials": ["poison"] if venom else []})
        for conjured in turns.enrol(fight, snakes):
            conjured.ally = "conjured"
        table.tell(Fought("summoned", "", "poisonous " * venom + "snakes", count))
    elif not (
        befriend(delve, source) if power.targets in FRIENDLY else _assail(delve, fight, source)
    ):
        return
    turns.end_turn(delve, fight)


def _assail(delve: Delve, fight: BxFight, source: Source) -> bool:
    hero, power, foes = source.hero, source.power, _reachable(fight, source)
    if power.targets == "foe" and foes[1:]:
        named = ((menus.naming(foe.as_target), foe) for foe in foes)
        if not (foe := menus.pick(delve, "target", named, (source.name,), hero.id)):
            return False
        foes = [foe]
    elif source.name == "Hold Person" and not foes[1:]:
        power = replace(power, save_bonus=-2)
    spend(delve, source)
    turns.reveal(delve, hero)
    pool = dice.read(power.pool, source.level).roll(delve.table, source.name, hero.id)
    if not (foes := _caught(power, foes, pool)):
        delve.table.tell(Did("unharmed", "the enemy"))
    skill = MODIFIERS[hero.figures.scores[power.touch]] if power.touch else 0
    touch = Blow(source.name, dice.Dice(), skill, power.touch == "DEX", power.element)
    if not power.touch or health.strike(delve, hero, foes[0], touch):
        powers.work(delve, hero, power, foes, source.level)
    return True
