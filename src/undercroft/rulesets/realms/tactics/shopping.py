"""What a bot buys in town."""

from undercroft import english
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ARMOUR, PRICES, WEAPONS
from undercroft.rulesets.realms.kit.finds import protection

KEPT_BACK = 30
"""Shillings, for torches and food."""


def better_armour(hero: Adventurer, coins: int) -> str:
    if hero.career != "wizard" and not hero.hired:
        for name, suit in reversed(ARMOUR.items()):
            shielded = hero.shield and hero.armour_takes_shield and not suit.takes_shield
            if suit.price <= coins and suit.rating > protection(hero.armour) + shielded:
                return name
    return ""


def wish(hero: Adventurer, coins: int) -> str:
    """The id of the next ware that is worth its price, or nothing."""
    coins -= KEPT_BACK
    spoiled = hero.weapon.corroded or (hero.armour is not None and hero.armour.corroded)
    medicines = sum(wonder.kind == "medicine" for wonder in hero.wonders)
    shieldless = not (hero.shield or hero.hands_full) and hero.armour_takes_shield
    wishes = (
        ("repair", spoiled, PRICES["repair"]),
        (english.slug(suit := better_armour(hero, coins)), bool(suit), 0),
        ("shield", shieldless and not WEAPONS[hero.weapon.kind].missile, PRICES["shield"]),
        ("herbs", hero.career == "priest" and hero.herbs < 4, 4 * PRICES["herbs"]),
        ("medicine", medicines < 2, PRICES["medicine"]),
        ("flask", hero.career == "wizard" and hero.level >= 3 and not hero.flasks, PRICES["flask"]),
    )
    return next((key for key, wanted, price in wishes if wanted and price <= coins), "")
