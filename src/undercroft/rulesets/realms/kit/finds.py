"""Sharing out what is found. Each thing goes to whoever gains most by it."""

from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Used
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import STORY, WEAPONS
from undercroft.rulesets.realms.events import Did, Suffered, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit.gear import (
    Armour,
    Gear,
    MagicItem,
    Weapon,
    as_item,
    forbids,
    from_item,
    named,
)
from undercroft.rulesets.realms.party.levels import HERO_LEVEL
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.trials import checks


def receive(delve: Delve, item: Item) -> bool:
    gear = from_item(item)
    heroes = [hero for hero in delve.able() if not hero.hired]
    if gear is None or not heroes:
        return False
    if isinstance(gear, MagicItem):
        return _keep(delve, heroes, gear)
    users = [hero for hero in heroes if not forbids(hero.race, hero.career, gear)]
    if isinstance(gear, Weapon):
        return _arm(delve, users, gear)
    for hero in sorted(users, key=lambda hero: protection(hero.armour)):
        if protection(gear) > protection(hero.armour):
            delve.table.tell(Did("tries-on", hero.name))
            if checks.is_lucky(delve, hero):
                wear(delve, hero, gear)
                return True
    delve.table.tell(Did("packed-armour", named(gear)))
    return False


def protection(armour: Armour | None) -> int:
    return armour.rating + armour.plus if armour else 0


def wear(delve: Delve, hero: Adventurer, armour: Armour) -> None:
    if hero.armour:
        stow(delve, hero.armour)
    hero.armour = armour
    delve.table.tell(Won("wears", hero.name, named(armour)))


def stow(delve: Delve, gear: Gear) -> None:
    """Into the common pack, to be sold or handed out later."""
    delve.records.stowed += 1
    delve.world.pack.append(as_item(gear, f"stowed-{delve.records.stowed}"))


def _arm(delve: Delve, users: list[Adventurer], weapon: Weapon) -> bool:
    kind = WEAPONS[weapon.kind]
    for hero in sorted(users, key=lambda hero: hero.career != "warrior"):
        from_behind = kind.reach or kind.thrown or kind.missile
        suits = from_behind if hero.rank == "back" else not kind.missile
        better = weapon.plus > hero.plus(hero.weapon) or WEAPONS[hero.weapon.kind].makeshift
        if suits and better and not kind.loads and not hero.weapon.favourite:
            if not WEAPONS[hero.weapon.kind].makeshift:
                stow(delve, hero.weapon)
            hero.weapon, hero.paired = weapon, hero.paired and kind.light
            delve.table.tell(Won("wields", hero.name, named(weapon)))
            return True
    return False


def _keep(delve: Delve, heroes: list[Adventurer], wonder: MagicItem) -> bool:
    wizards = [hero for hero in heroes if hero.career == "wizard"]
    if wonder.kind == "formula":
        if pupils := [hero for hero in wizards if wonder.spell not in hero.learned]:
            pupils[0].learned.append(wonder.spell)
            pupils[0].focus = list(dict.fromkeys([*pupils[0].focus, wonder.spell]))
            delve.table.tell(Won("learns", pupils[0].name, str(wonder)))
        return bool(pupils)
    keepers = wizards if wonder.kind in ("scroll", "harp", "horn") and wizards else heroes
    keeper = min(keepers, key=lambda hero: len(hero.wonders))
    keeper.wonders.append(wonder)
    delve.table.tell(Did("keeps", keeper.name, str(wonder)))
    if wonder.kind == "ring":
        delve.table.tell(Suffered("ring", keeper.name))
        delve.table.tell(Used(wonder.listed_name))
        health.afflict(delve, keeper, "cursed")
    return True


def find_ingredient(delve: Delve) -> None:
    """A wizard finds one part of the Stone in the first good hoard of each level past the fifth."""
    for hero in delve.able():
        found = len(hero.ingredients)
        due = min(len(STORY["ingredients"]), hero.career_level - HERO_LEVEL)
        if hero.career == "wizard" and found < due and not hero.made_stone:
            hero.ingredients.append(STORY["ingredients"][found])
            delve.table.tell(Won("ingredient", hero.name, hero.ingredients[-1], found + 1))
