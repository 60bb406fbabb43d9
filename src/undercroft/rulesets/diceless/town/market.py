"""What silver buys in town: gear, repairs, cures and an alchemist's potions."""

from collections.abc import Iterator

from undercroft.crawl.toolkit import Move, Option, Phrase, Sold, Used, menus, shops
from undercroft.rulesets.diceless.adventurer import MOST_ITEMS, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, POTIONS
from undercroft.rulesets.diceless.events import Won
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.party import arrangements, kit
from undercroft.rulesets.diceless.perils import ailments

COMMON_CURE, FATAL_CURE = 100, 500
REPAIR_A_POINT, RECHARGE_A_SPELL, WEAPON_REPAIR, AMMUNITION = 500, 250, 750, 5
ALCHEMIST_MARKUP = 2
_WARES = tuple(key for key, article in GEAR_KINDS.items() if not article.magic)


def band(price: int) -> str:
    return (
        "common"
        if price <= 10
        else "craftwork"
        if price < 50
        else "exotic"
        if price < 100
        else "luxury"
    )


def _frugal(delve: Delve) -> bool:
    return any(hero.has("Frugal") for hero in delve.able())


def asking(delve: Delve, price: int) -> int:
    """A quarter less for the Frugal, to the nearest coin."""
    return (price * 3 + 2) // 4 if _frugal(delve) else price


def _note_thrift(delve: Delve) -> None:
    if _frugal(delve):
        delve.table.tell(Used("Frugal"))


def repair_price(gear: Gear) -> int:
    """To make it as good as new; 0 if it already is."""
    article = gear.article
    if gear.broken and gear.bonus:
        return REPAIR_A_POINT * gear.bonus
    if gear.key == "magic-weapon" and (gear.broken or not gear.charges):
        return WEAPON_REPAIR
    if gear.broken:
        return -(-article.price // 4)
    if gear.key == "staff" and gear.charges < article.charges:
        return RECHARGE_A_SPELL
    return AMMUNITION if gear.charges < article.shots else 0


def moves(delve: Delve) -> list[Move]:
    offered = [*_services(delve)]
    if any(len(hero.gear) < MOST_ITEMS for hero in delve.able()):
        for shop, keys, markup in (
            ("outfitter", _WARES, 1),
            ("alchemist", POTIONS, ALCHEMIST_MARKUP),
        ):
            prices = {key: asking(delve, markup * GEAR_KINDS[key].price) for key in keys}
            if stock := {key: price for key, price in prices.items() if price <= delve.state.coins}:
                offered.append(Move(shop, shop, (), shops.MARKET, act=_shop, args=(shop, stock)))
    offered.append(Move("sell-gear", "sell-gear", (), shops.MARKET, act=_sell))
    offered.append(
        Move("hand-over", "hand-over", (), Phrase("the-party"), act=arrangements.hand_over)
    )
    return offered


def _services(delve: Delve) -> Iterator[Move]:
    coins = delve.state.coins
    for hero in delve.living():
        offered = []
        for number, gear in enumerate(hero.gear):
            if 0 < (price := asking(delve, repair_price(gear))) <= coins:
                key, about = f"{_mending(gear)}:{hero.id}:{number}", (hero.name, gear.name)
                offered.append(shops.service(key, about, shops.MARKET, price, _repair, hero, gear))
        fatal = any(map(hero.condition, ailments.FATAL))
        price = FATAL_CURE if fatal else COMMON_CURE
        if price <= coins and (fatal or any(map(hero.condition, ailments.COMMON))):
            key = f"cure:{hero.id}"
            offered.append(shops.service(key, (hero.name,), Phrase("healer"), price, cure, hero))
        for move in offered:
            move.who = hero.id
            yield move


def _mending(gear: Gear) -> str:
    if gear.broken or gear.key == "magic-weapon":
        return "repair"
    return "recharge" if gear.key == "staff" else "restock"


def _repair(delve: Delve, hero: Adventurer, gear: Gear, price: int) -> None:
    _note_thrift(delve)
    if gear.key == "staff":
        gear.charges += not gear.broken
    else:
        gear.charges = gear.article.shots or gear.article.charges
    gear.broken = False
    delve.table.tell(Won("mended", hero.name, gear.name, price))


def cure(delve: Delve, hero: Adventurer, price: int) -> None:
    delve.table.tell(Won("cured", hero.name, count=price))
    for condition in [c for c in hero.conditions if c.name in (*ailments.COMMON, *ailments.FATAL)]:
        ailments.end(delve, hero, condition)


def _shop(delve: Delve, shop: str, stock: dict[str, int]) -> None:
    kinds = {key: GEAR_KINDS[key] for key in stock}
    options = [
        shops.ware(key, kind.name, stock[key], Phrase(band(kind.price)), kind.text)
        for key, kind in kinds.items()
    ]
    if not (key := menus.pick(delve, shop, zip(options, stock, strict=True), (delve.state.coins,))):
        return
    gear = Gear.new(key)
    gear.brewed = shop == "alchemist"
    buyers = [hero for hero in delve.able() if hero.may_use(key) and len(hero.gear) < MOST_ITEMS]
    buyers.sort(key=lambda hero: hero is not kit.best_bearer(delve.able(), gear))
    if buyer := menus.pick_hero(delve, "taker", buyers):
        delve.state.coins -= stock[key]
        _note_thrift(delve)
        buyer.gear.append(gear)
        delve.table.tell(Won("bought", buyer.name, gear.name, stock[key]))


def _sell(delve: Delve) -> None:
    """Magic fetches its stated value. Used gear fetches half, less the cost of mending it."""
    things = {
        f"{hero.id}:{n}": (hero, gear)
        for hero in delve.living()
        for n, gear in enumerate(hero.gear)
    }
    offers = {
        key: max(0, (gear.value if gear.article.magic else gear.value // 2) - _wear(gear))
        for key, (_, gear) in things.items()
    }
    options = [
        Option(key, "ware", (f"{hero.name}'s {gear.name}", offers[key]), costs=(hero.id,))
        for key, (hero, gear) in things.items()
    ]
    if key := menus.pick(delve, "sell-gear", zip(options, things, strict=True)):
        hero, gear = things[key]
        hero.part_with(gear)
        delve.state.coins += offers[key]
        delve.table.tell(Sold(f"the {gear.name}", offers[key]))


def _wear(gear: Gear) -> int:
    if gear.key == "staff":
        return RECHARGE_A_SPELL * (gear.article.charges - gear.charges)
    return repair_price(gear)
