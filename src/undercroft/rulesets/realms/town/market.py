"""Buying, selling and mending."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Move, Option, Phrase, Sold, inventory, menus, shops
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ARMOUR, KIT, PRICES, WEAPONS, Career, Race, label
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
_MEDICINE, _HEALING = MagicItem("medicine", level=3), MagicItem("healing")
MOST_POTIONS = 2
MARKUP = 2
"""Magic that is made to order costs this many times its worth."""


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
    wares = [*_smith(delve, hero), *_apothecary(hero), *_chandler(hero)]
    affordable = [(ware.option, ware) for ware in wares if ware.pence <= purse]
    if ware := menus.pick(delve, "shop", affordable, (hero.name, money.in_pence(purse)), hero.id):
        shillings, hero.pence = divmod(hero.pence - ware.pence, money.PENCE_IN_SHILLING)
        delve.state.coins += shillings
        name, price = ware.option.about
        delve.table.tell(Won("buys", hero.name, f"{name} for {price}"))
        ware.deliver(delve, hero)
        burden.reweigh(delve)


class _Ware(Struct, frozen=True):
    option: Option
    pence: int
    deliver: Callable[[Delve, Adventurer], object]


def _ware(
    shelf: str, key: str, name: str, pence: int, deliver: Callable[[Delve, Adventurer], object]
) -> _Ware:
    return _Ware(_label(shelf, key, name, pence), pence, deliver)


@lru_cache(maxsize=1024)
def _label(shelf: str, key: str, name: str, pence: int) -> Option:
    key = english.slug(key)
    return shops.ware(key, name, money.in_pence(pence), Phrase(shelf), ware_note(key))


def _smith(delve: Delve, hero: Adventurer) -> Iterator[_Ware]:
    if hero.weapon.corroded or (hero.armour and hero.armour.corroded):
        yield _ware("smith", "repair", "repairs", _pence("repair"), _repair)
    for item in delve.world.pack:
        found = from_item(item) if item.kind == "gear" else None
        if (
            isinstance(found, Armour)
            and not forbids(hero.race, hero.career, found)
            and finds.protection(found) > finds.protection(hero.armour)
        ):
            key, name = f"refit {item.id}", f"the refitting of {item.name}"
            yield _ware("smith", key, name, 5 * _pence("repair"), partial(_refit, item, found))
    yield from _enchantments(hero)
    suits, weapons = _arms_for(hero.race, hero.career)
    yield from [ware for suit, ware in suits.items() if suit != hero.armour]
    if not hero.shield and hero.career != "wizard":
        yield _ware("smith", "shield", "a shield", _pence("shield"), _take_shield)
    if len(hero.spares) < 3:
        yield from weapons


def _enchantments(hero: Adventurer) -> Iterator[_Ware]:
    """One plus at a time, up to what could be found at the character's level."""
    most = min(3, 1 + hero.level // 4)
    for slot, gear in (("weapon", hero.weapon), ("armour", hero.armour)):
        if gear and gear.value and gear.plus < most and not hero.hired:
            yield _enchantment(slot, gear)


@lru_cache(maxsize=256)
def _enchantment(slot: str, gear: Weapon | Armour) -> _Ware:
    better = replace(gear, plus=gear.plus + 1)
    pence = MARKUP * (better.value - gear.value) * money.PENCE_IN_SHILLING
    name = f"the enchanting of the {label(gear.kind)} to +{better.plus}"
    return _ware("smith", f"enchant {slot}", name, pence, partial(_enchant, better))


def _enchant(gear: Weapon | Armour, delve: Delve, hero: Adventurer) -> None:
    if isinstance(gear, Armour):
        hero.armour = gear
    else:
        hero.weapon = gear


@cache
def _arms_for(race: Race, career: Career) -> tuple[dict[Armour, _Ware], list[_Ware]]:
    def ware(gear: Weapon | Armour) -> _Ware:
        pence = gear.value * money.PENCE_IN_SHILLING
        return _ware("smith", gear.kind, named(gear), pence, partial(_take_up, gear))

    suits = (suit for suit in map(Armour, ARMOUR) if not forbids(race, career, suit))
    weapons = (arm for arm in map(Weapon, WEAPONS) if arm.value and not forbids(race, career, arm))
    return {suit: ware(suit) for suit in suits}, list(map(ware, weapons))


def _apothecary(hero: Adventurer) -> Iterator[_Ware]:
    ware = partial(_ware, "apothecary")
    if sum(wonder.kind == "medicine" for wonder in hero.wonders) < MOST_MEDICINES:
        yield ware("medicine", str(_MEDICINE), _pence("medicine"), _take_medicine)
    if hero.wonders.count(_HEALING) < MOST_POTIONS:
        pence = MARKUP * _HEALING.value * money.PENCE_IN_SHILLING
        yield ware("healing", str(_HEALING), pence, lambda _, hero: hero.wonders.append(_HEALING))
    if hero.career == "priest" and hero.herbs < 4:
        yield ware("herbs", "herbs for four doses", 4 * _pence("herbs"), _take_herbs)
    if hero.career == "wizard" and hero.flasks < 3:
        yield ware("flask", "a flask or parchment", _pence("flask"), _take_flask)


def _chandler(hero: Adventurer) -> list[_Ware]:
    return [_kit_ware(name) for name in KIT if name not in hero.kit]


@cache
def _kit_ware(name: str) -> _Ware:
    pence = KIT[name].pence
    return _ware("chandler", name, label(name), pence, lambda _, hero: hero.kit.append(name))


def _pence(priced: str) -> int:
    return PRICES[priced] * money.PENCE_IN_SHILLING


def _take_shield(delve: Delve, hero: Adventurer) -> None:
    hero.shield = True


def _take_medicine(delve: Delve, hero: Adventurer) -> None:
    hero.wonders.append(_MEDICINE)


def _take_herbs(delve: Delve, hero: Adventurer) -> None:
    hero.herbs = 4


def _take_flask(delve: Delve, hero: Adventurer) -> None:
    hero.flasks += 1


def _repair(delve: Delve, hero: Adventurer) -> None:
    hero.weapon = replace(hero.weapon, corroded=False)
    hero.armour = replace(hero.armour, corroded=False) if hero.armour else None


def _refit(item: Item, armour: Armour, delve: Delve, hero: Adventurer) -> None:
    inventory.take(delve, item.id)
    finds.wear(delve, hero, armour)


def _take_up(gear: Weapon | Armour, delve: Delve, hero: Adventurer) -> None:
    if isinstance(gear, Armour):
        finds.wear(delve, hero, gear)
        return
    hero.spares.append(gear)
    if not hero.plus(hero.weapon):
        hero.wield(gear)
