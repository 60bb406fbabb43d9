"""Buying, selling and mending."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Move, Phrase, Sold, Use, inventory, menus, shops
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ARMOUR, KIT, PRICES, WEAPONS, label
from undercroft.rulesets.realms.events import Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit import burden, finds, money
from undercroft.rulesets.realms.kit.gear import (
    Armour,
    MagicItem,
    Weapon,
    forbids,
    from_item,
    named,
    ware_note,
)
from undercroft.rulesets.realms.trials import checks
from undercroft.rulesets.realms.trials.attempts import difficulty

MOST_MEDICINES = 6
"""That one character can carry."""
_POOR_BARGAIN = 0.75


def moves(delve: Delve) -> list[Move]:
    offered = shops.visits(delve, _shop)
    surplus = [item for item in delve.world.pack if item.kind == "gear" and item.value]
    special = [item for item in surplus if item.numbers.get("plus") or item.numbers.get("name")]
    if plain := [item for item in surplus if item not in special]:
        about = (english.listed(item.name for item in plain),)
        offered.append(
            Move("sell-gear", "sell-gear", about, shops.MARKET, act=_sell, args=(plain,))
        )
    offered += (
        Move(f"sell-gear:{n}", "sell-gear", (item.name,), shops.MARKET, act=_sell, args=([item],))
        for n, item in enumerate(special, 1)
    )
    return offered


def haggle(delve: Delve, worth: int) -> int:
    """An Understanding check decides whether a thing fetches all that it is worth."""
    seller = max(delve.able() or delve.state.heroes, key=lambda h: h.target("understanding"))
    help = difficulty("moderate", seller.level) + bool(seller.title)
    fair = checks.check(delve, seller, "understanding", help, luck=False)
    return worth if fair else round(worth * _POOR_BARGAIN)


def _sell(delve: Delve, surplus: list[Item]) -> None:
    for item in surplus:
        price = haggle(delve, item.value // 2)
        inventory.take(delve, item.id)
        delve.state.coins += price
        delve.table.tell(Sold(item.name, price))


def _shop(delve: Delve, hero: Adventurer) -> None:
    purse = delve.state.coins * money.PENCE_IN_SHILLING + hero.pence
    uses = [
        Use(shops.ware(key, name, money.in_pence(pence), shelf, ware_note(key)), effect, pence)
        for shelf, key, name, pence, effect in _wares(delve, hero)
        if pence <= purse
    ]
    if use := menus.choose(delve, "shop", uses, (hero.name, money.in_pence(purse)), hero.id):
        shillings, hero.pence = divmod(hero.pence - (use.cost or 0), money.PENCE_IN_SHILLING)
        delve.state.coins += shillings
        name, price = use.option.about
        delve.table.tell(Won("buys", hero.name, f"{name} for {price}"))
        use.effect()
        burden.reweigh(delve)


_Ware = tuple[Phrase, str, str, int, Callable[[], object]]
"""Its shelf, id, name and price in pence, and what buying it does."""


def _wares(delve: Delve, hero: Adventurer) -> Iterator[_Ware]:
    for shelf, wares in (
        (Phrase("smith"), _arms(delve, hero)),
        (Phrase("apothecary"), _physic(hero)),
    ):
        for key, name, shillings, effect in wares:
            yield shelf, english.slug(key), name, shillings * money.PENCE_IN_SHILLING, effect
    for name, kind in KIT.items():
        if name not in hero.kit:
            yield (
                Phrase("chandler"),
                english.slug(name),
                label(name),
                kind.pence,
                partial(hero.kit.append, name),
            )


def _arms(delve: Delve, hero: Adventurer) -> Iterator[tuple[str, str, int, Callable[[], object]]]:
    def allowed(gear: Weapon | Armour) -> bool:
        return not forbids(hero.race, hero.career, gear)

    if hero.weapon.corroded or (hero.armour and hero.armour.corroded):
        yield "repair", "repairs", PRICES["repair"], partial(_repair, hero)
    for item in delve.world.pack:
        found = from_item(item) if item.kind == "gear" else None
        if (
            isinstance(found, Armour)
            and allowed(found)
            and finds.protection(found) > finds.protection(hero.armour)
        ):
            yield (
                f"refit {item.id}",
                f"the refitting of {item.name}",
                5 * PRICES["repair"],
                partial(_refit, delve, hero, item, found),
            )
    for name, suit in ARMOUR.items():
        if allowed(armour := Armour(name)) and armour != hero.armour:
            yield name, named(armour), suit.price, partial(finds.wear, delve, hero, armour)
    if not hero.shield and hero.career != "wizard":
        yield "shield", "a shield", PRICES["shield"], partial(setattr, hero, "shield", True)
    for name, kind in WEAPONS.items():
        if kind.price and allowed(weapon := Weapon(name)) and len(hero.spares) < 3:
            yield name, named(weapon), kind.price, partial(_take_up, hero, weapon)


def _physic(hero: Adventurer) -> Iterator[tuple[str, str, int, Callable[[], object]]]:
    if sum(wonder.kind == "medicine" for wonder in hero.wonders) < MOST_MEDICINES:
        medicine = MagicItem("medicine", level=3)
        yield "medicine", str(medicine), PRICES["medicine"], partial(hero.wonders.append, medicine)
    if hero.career == "priest" and hero.herbs < 4:
        yield (
            "herbs",
            "herbs for four doses",
            4 * PRICES["herbs"],
            partial(setattr, hero, "herbs", 4),
        )
    if hero.career == "wizard" and hero.flasks < 3:
        flasks = partial(setattr, hero, "flasks", hero.flasks + 1)
        yield "flask", "a flask or parchment", PRICES["flask"], flasks


def _repair(hero: Adventurer) -> None:
    hero.weapon = replace(hero.weapon, corroded=False)
    hero.armour = replace(hero.armour, corroded=False) if hero.armour else None


def _refit(delve: Delve, hero: Adventurer, item: Item, armour: Armour) -> None:
    inventory.take(delve, item.id)
    finds.wear(delve, hero, armour)


def _take_up(hero: Adventurer, weapon: Weapon) -> None:
    hero.spares.append(weapon)
    if not hero.plus(hero.weapon):
        hero.wield(weapon)
