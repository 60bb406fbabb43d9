"""Cursed items, which pass for good ones until they take hold, and lycanthropy."""

from undercroft.crawl.toolkit import REFEREE, Condition

from . import health, pace
from .adventurer import Adventurer
from .catalogue import GEAR
from .state import BxFight, Delve, Fighter, Suffered

_DAY = 24 * pace.HOUR


def bestow(delve: Delve, hero: Adventurer, name: str) -> None:
    """A ring or a scroll takes hold at once. Only the records know what arms really are."""
    hero.gear += (GEAR[name].seems or name,)
    if GEAR[name].seems:
        delve.records.curses.append((hero.id, name))
    if GEAR[name].seems and GEAR[name].kind == "kit":
        _take_hold(delve, hero, name)


def hidden(delve: Delve, hero: Adventurer) -> dict[str, str]:
    """What each of their unsuspected things is, by what it seems."""
    own = [name for who, name in delve.records.curses if who == hero.id]
    return {GEAR[name].seems: name for name in own if GEAR[name].seems in hero.gear}


def pass_on(delve: Delve, giver: Adventurer, name: str, taker: Adventurer) -> None:
    if curse := hidden(delve, giver).get(name):
        delve.records.curses.remove((giver.id, curse))
        delve.records.curses.append((taker.id, curse))
    giver.drop(name, to=taker)


def spring(delve: Delve) -> None:
    """As a fight begins, in those who are using them."""
    for hero in delve.able() if delve.records.curses else ():
        for seems, name in hidden(delve, hero).items():
            alike = [own for own in hero.gear if GEAR[own].kind == GEAR[name].kind]
            worn = max(alike, key=lambda own: GEAR[own].armour + GEAR[own].plus)
            used = worn if GEAR[name].armour else hero.figures.melee[0].name
            if used == seems and hero.kind.may_use(name):
                _take_hold(delve, hero, name)


def _take_hold(delve: Delve, hero: Adventurer, name: str) -> None:
    delve.records.curses.remove((hero.id, name))
    hero.drop(GEAR[name].seems)
    hero.gear += (name,)
    delve.table.tell(Suffered("cursed", hero.name, name))
    health.impose(delve, [hero], "curse-bound")


def find_out(delve: Delve, hero: Adventurer) -> None:
    """When the adventure is over, what has not taken hold is thrown away."""
    for seems, name in hidden(delve, hero).items():
        hero.drop(seems)
        delve.table.tell(Suffered("found-out", hero.name, name))


def maul(delve: Delve, fight: BxFight, mark: Fighter, damage: int) -> None:
    """Whoever loses over half their hit points to shapechangers in a fight is infected."""
    fight.mauled[mark.id] = lost = fight.mauled.get(mark.id, 0) + damage
    due = mark.living and 2 * lost > mark.most_hp and not mark.condition("infected")
    if due and isinstance(mark, Adventurer):
        days = sum(delve.table.roll("days until the change", 2, 12, audience=REFEREE))
        health.impose(delve, [mark], "infected")
        mark.conditions[-1].amount = _DAY * days


def fester(delve: Delve, hero: Adventurer, infection: Condition[str], minutes: int) -> None:
    """Its `amount` is the minutes that are left, so that it runs on into the next adventure."""
    infection.amount = max(0, infection.amount - minutes)
    if not infection.amount:
        human = hero.calling not in ("Dwarf", "Elf", "Halfling")
        delve.table.tell(Suffered("changes" if human else "succumbs", hero.name))
        if human:
            hero.status, hero.conditions = "retired", []
        else:
            health.kill(delve, hero)
