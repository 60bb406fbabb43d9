"""Changing weapons and armour, and handing things about, between fights."""

from collections.abc import Iterator
from functools import partial

from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Move, Option, Phrase, Use, inventory, menus
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import WEAPONS
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit import burden, finds
from undercroft.rulesets.realms.kit.gear import (
    STONE,
    MagicItem,
    Weapon,
    as_item,
    forbids,
    from_item,
    named,
)
from undercroft.rulesets.realms.town import legacies


def _rearrange(delve: Delve) -> None:
    uses = [
        Use(menus.naming(hero.as_target), partial(_rearrange_one, delve, hero))
        for hero in delve.able()
    ]
    menus.choose_and_do(delve, "whose-gear", uses)
    burden.reweigh(delve)


REARRANGE = Move("gear", "gear", (), Phrase("the-party"), act=_rearrange)


def _rearrange_one(delve: Delve, hero: Adventurer) -> None:
    changes = list(_changes(delve, hero))
    for number, use in enumerate(changes, 1):
        use.option.id = f"{use.option.verb}:{number}"
    menus.choose_and_do(delve, "gear", changes, (hero.name,), hero.id)


def _changes(delve: Delve, hero: Adventurer) -> Iterator[Use]:
    for weapon in hero.spares:
        if not forbids(hero.race, hero.career, weapon):
            yield Use(Option("", "wield", (str(weapon),)), partial(_wield, delve, hero, weapon))
    for weapon in hero.spares:
        if not weapon.favourite:
            yield Use(Option("", "pack", (named(weapon),)), partial(_pack, delve, hero, weapon))
    light = [
        weapon
        for weapon in hero.spares
        if WEAPONS[weapon.kind].light and not weapon.plus and not weapon.name
    ]
    if hero.paired:
        yield Use(Option("", "unpair"), partial(_unpair, delve, hero))
    elif light and hero.career == "warrior" and WEAPONS[hero.weapon.kind].light:
        yield Use(Option("", "pair", (str(light[0]),)), partial(_pair, delve, hero, light[0]))
    for item in delve.world.pack:
        gear = from_item(item) if item.kind == "gear" else None
        if isinstance(gear, Weapon) and not forbids(hero.race, hero.career, gear):
            yield Use(Option("", "wield", (item.name,)), partial(_unpack, delve, hero, item, gear))
        elif item.kind in ("goods", "gear") and item.pounds and delve.records.overloaded:
            abandon = Option("", "abandon", (item.name, item.pounds), final=True)
            yield Use(abandon, partial(inventory.lose, delve, [item.id]))
    for other in delve.state.heroes:
        if other is hero or other.waiting or other.lost or other.status == "retired":
            continue
        for wonder in dict.fromkeys(other.wonders):
            if wonder.kind != "ring":
                yield Use(
                    _take(str(wonder), other), partial(_hand_over, delve, other, hero, wonder)
                )
        if other.status == "dead" and other.armour:
            yield Use(_take(named(other.armour), other), partial(_strip, delve, other))
        arms = other.weapon
        if other.status == "dead" and arms != STONE and not forbids(hero.race, hero.career, arms):
            yield Use(_take(named(arms), other), partial(_inherit, delve, other, hero))


def _take(thing: str, owner: Adventurer) -> Option:
    """The dead keep a claim on their things for as long as they might be raised."""
    return Option("", "take", (thing, owner.name), costs=() if owner.replaced else (owner.id,))


def _wield(delve: Delve, hero: Adventurer, weapon: Weapon) -> None:
    hero.wield(weapon)
    delve.table.tell(Did("wields", hero.name, named(weapon)))


def _pack(delve: Delve, hero: Adventurer, weapon: Weapon) -> None:
    """Anyone can take it from there, and the market will buy it."""
    hero.spares.remove(weapon)
    finds.stow(delve, weapon)
    delve.table.tell(Did("packs", hero.name, named(weapon)))


def _strip(delve: Delve, fallen: Adventurer) -> None:
    if suit := fallen.armour:
        fallen.armour = None
        inventory.stow(delve, as_item(suit, f"armour-of-{fallen.id}"))


def _unpack(delve: Delve, hero: Adventurer, item: Item, weapon: Weapon) -> None:
    inventory.take(delve, item.id)
    hero.spares.append(weapon)
    _wield(delve, hero, weapon)


def _pair(delve: Delve, hero: Adventurer, second: Weapon) -> None:
    hero.spares.remove(second)
    hero.paired = True
    delve.table.tell(Did("pairs", hero.name))


def _unpair(delve: Delve, hero: Adventurer) -> None:
    hero.paired = False
    hero.spares.append(Weapon(hero.weapon.kind))
    delve.table.tell(Did("wields", hero.name, named(hero.weapon)))


def _hand_over(delve: Delve, giver: Adventurer, taker: Adventurer, wonder: MagicItem) -> None:
    giver.wonders.remove(wonder)
    taker.wonders.append(wonder)
    delve.table.tell(Did("keeps", taker.name, str(wonder)))


def _inherit(delve: Delve, fallen: Adventurer, heir: Adventurer) -> None:
    weapon, fallen.weapon, fallen.paired = legacies.legendary(fallen, fallen.weapon), STONE, False
    heir.spares.append(weapon)
    _wield(delve, heir, weapon)
