"""Rooms that spoil gear, or that touch a character's nature."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.crawl.toolkit import Option, Question, menus
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import SPELLS, WEAPONS
from undercroft.rulesets.realms.events import Did, Reminded, Shone, Suffered, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.perils.conditions import impose
from undercroft.rulesets.realms.trials import checks
from undercroft.rulesets.realms.trials.attempts import difficulty

LESSON = 50
"""The experience that it costs to learn a first-level spell outside one's career."""
_HOUR = 60


def spoil(delve: Delve, heroes: Sequence[Adventurer], gear: str) -> None:
    spoilers = {"weapon": corrode_weapon, "armour": corrode_armour, "paper": _soak, "kit": _lose}
    if not [hero for hero in heroes if spoilers[gear](delve, hero)]:
        delve.table.tell(Did("nothing-spoiled"))


def corrode_weapon(delve: Delve, hero: Adventurer) -> bool:
    """It is at -1 until it is repaired. A saving throw spares a magical one."""
    weapon = hero.weapon
    if weapon.corroded or WEAPONS[weapon.kind].makeshift:
        return False
    if hero.plus(weapon) and checks.saves(delve, hero):
        return False
    hero.weapon = replace(weapon, corroded=True)
    delve.table.tell(Suffered("corroded", hero.name, weapon.kind))
    return True


def corrode_armour(delve: Delve, hero: Adventurer) -> bool:
    armour = hero.armour
    if armour is None or armour.corroded or (armour.plus and checks.saves(delve, hero)):
        return False
    hero.armour = replace(armour, corroded=True)
    delve.table.tell(Suffered("corroded", hero.name, armour.kind))
    return True


def _soak(delve: Delve, hero: Adventurer) -> bool:
    scrolls = [wonder for wonder in hero.wonders if wonder.kind in ("scroll", "map")]
    for scroll in scrolls:
        hero.wonders.remove(scroll)
        delve.table.tell(Suffered("ruined", hero.name, str(scroll)))
    if bookish := hero.career in ("priest", "wizard"):
        impose(delve, hero, "smudged", "spells", -1, 6 * _HOUR)
    return bookish or bool(scrolls)


def _lose(delve: Delve, hero: Adventurer) -> bool:
    if not (hero.kit or hero.herbs):
        return False
    hero.kit, hero.herbs = [], 0
    delve.table.tell(Suffered("kit-lost", hero.name))
    return True


def touch(delve: Delve, what: str) -> None:
    heroes = [hero for hero in delve.able() if not hero.hired] or delve.present()
    if what == "magic":
        _offer_magic(delve, heroes)
        return
    if what == "gift":
        heroes = [hero for hero in heroes if hero.race != "human"] or heroes
    hero = menus.pick_in_secret(delve, "whom", heroes, "picked")
    level, tell = delve.floor.level, delve.table.tell
    if what == "flaw":
        tell(Did("flaw", hero.name, hero.flaw or "only mortal"))
        if checks.check(delve, hero, "understanding", difficulty("very easy", level)):
            _enlighten(delve, hero, 10 * level)
        else:
            impose(delve, hero, "shaken", "attack checks", -1, 2 * _HOUR)
    elif what == "gift":
        knack = hero.virtue or "resourceful"
        tell(Shone(hero.race, hero.name, knack))
        impose(delve, hero, "heartened", "attack checks", 1, 2 * _HOUR)
    else:
        tell(Reminded(hero.career, hero.name, hero.background or "a nobody"))
        _enlighten(delve, hero, 20 * level)


def _enlighten(delve: Delve, hero: Adventurer, points: int) -> None:
    hero.experience += points
    delve.table.tell(Won("own-experience", hero.name, count=points))


def _offer_magic(delve: Delve, heroes: Sequence[Adventurer]) -> None:
    """A wizard gains a focus. Anyone else gains a spell, and pays with experience yet to come."""
    lessons = {
        f"{hero.id}:{name.lower()}": (hero, name)
        for hero in heroes
        for name in ("Light", "Breeze")
        if name not in hero.focus and name not in hero.learned
    }
    options = [
        Option(
            key,
            "lesson" if hero.career != "wizard" else "lesson-focus",
            (hero.name, name, LESSON),
            costs=(hero.id,),
        )
        for key, (hero, name) in lessons.items()
    ]
    answer = delve.table.ask(Question("lesson", [*options, Option("none", "no-lesson")]))
    if answer.id not in lessons:
        delve.table.tell(Did("no-lesson"))
        return
    hero, name = lessons[answer.id]
    hero.learned.append(SPELLS[name].name)
    hero.experience -= LESSON
    if hero.career == "wizard":
        hero.focus.append(name)
    delve.table.tell(Won("learns", hero.name, name))
