"""Town: the inn, the healer, the smith and the market; and the rewards at the end."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Cure
from undercroft.crawl import clock, menus
from undercroft.crawl.events import Did, Won
from undercroft.crawl.protocol.town import Town
from undercroft.crawl.state import Legacy
from undercroft.engine.choices import Move, Option
from undercroft.rulesets.d6 import healing, magic
from undercroft.rulesets.d6.adventurer import Adventurer, Stance
from undercroft.rulesets.d6.catalogue import GEAR, PRICES
from undercroft.rulesets.d6.fight.state import Affray, Delve
from undercroft.rulesets.d6.fortunes import SPOILT
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.stocking.treasure import find

ENDING_AWARD = 5
_ROAD_MINUTES = 240
_NIGHT = 12 * 60
_HEIRLOOMS = ("amulet", "runed whetstone")
_AILMENTS = (*magic.CURED, "hindered")


class Market(Town[Adventurer, Affray]):
    def journey(self, delve: Delve) -> Group | None:
        clock.spend(delve, _ROAD_MINUTES)
        return None

    def arrive(self, delve: Delve) -> None:
        for hero in delve.living():
            advancement.take_leisure(hero, 1)

    def moves(self, delve: Delve) -> list[Move]:
        return [*_services(delve), *_shopping(delve), *advancement.moves(delve)]

    def price(self, delve: Delve, goods: Item) -> int:
        connected = any("Contact" in hero.qualities for hero in delve.living())
        return goods.value + connected * (goods.value // 4)

    def died(self, delve: Delve, hero: Adventurer) -> None:
        """Kit goes to a friend. Only what nobody carries away is left for a later party."""
        if hero.kit and (heirs := delve.able()):
            things = english.listed(dict.fromkeys(hero.kit))
            delve.table.tell(Did("inherits", heirs[0].name, f"{hero.name}'s {things}"))
            heirs[0].kit, hero.kit = heirs[0].kit + hero.kit, []
        for name in _HEIRLOOMS:
            if name in hero.kit:
                item = find(name).model_copy(update={"id": english.slug(f"{hero.name} {name}")})
                story = f"{hero.name} carried it into {delve.site.adventure.title}, and no further."
                delve.world.legacies.append(Legacy(item, story))

    def ending(self, delve: Delve) -> None:
        if delve.state.over == "won" and (living := delve.living()):
            advancement.award(delve, living, ENDING_AWARD)
            for hero in living:
                hero.fate += 1
            delve.table.tell(Won("fate", "everyone" if living[1:] else living[0].name))

    def between_adventures(self, hero: Adventurer) -> None:
        hero.body, hero.status, hero.stance = hero.most_body, "up", Stance()
        hero.tended, hero.barred, hero.castings = [], [], 0
        advancement.take_leisure(hero, 2)


def _services(delve: Delve) -> Iterator[Move]:
    living, fees = delve.living(), GEAR.services
    hurt = [h for h in living if h.body < h.most_body or any(map(h.condition, _AILMENTS))]
    spoilt = [hero for hero in living if any(map(hero.condition, SPOILT.values()))]
    sponsored = any("Patron" in hero.qualities for hero in living)
    if not sponsored:
        hurt.sort(key=lambda hero: (not hero.condition("diseased"), hero.body / hero.most_body))
        del hurt[delve.state.coins // fees["healer"] :]
    # Whoever cannot pay for a bed sleeps in the stable.
    inn = min(delve.state.coins, fees["inn"] * len(living))
    for verb, work, heroes, fee in (
        ("inn", _sleep, living, inn),
        ("healer", _heal, hurt, 0 if sponsored else fees["healer"] * len(hurt)),
        ("smith", _mend, spoilt, fees["smith"] * len(spoilt)),
    ):
        if heroes and fee <= delve.state.coins:
            yield Move(verb, verb, (fee,), "Services", act=work, args=(heroes, fee))


def _sleep(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    delve.state.coins -= fee
    delve.table.tell(Did("inn"))
    clock.spend(delve, _NIGHT)
    delve.rules.fortunes.cure(delve, heroes, Cure(conditions=("hungry",)))
    for hero in heroes:
        healing.sleep(delve, hero)


def _heal(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    delve.state.coins -= fee
    delve.table.tell(Did("healer"))
    delve.rules.fortunes.cure(delve, heroes, Cure())
    for hero in heroes:
        if hero.body < hero.most_body:
            healing.restore(delve, hero, hero.most_body)
    clock.spend(delve, 3 * 24 * 60)


def _mend(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    delve.state.coins -= fee
    for hero in heroes:
        hero.shed(*SPOILT.values())
    delve.table.tell(Did("smith"))


def _shopping(delve: Delve) -> list[Move]:
    if delve.state.coins < min(PRICES.values()):
        return []
    return [
        Move(f"shop:{h.id}", "shop", (h.name,), "Market", h.id, act=_shop, args=(h,))
        for h in delve.able()
    ]


def wares(hero: Adventurer, coins: int, names: list[str]) -> dict[str, Option]:
    """Those of `names` that the character lacks and can pay for, by name."""
    owned = {*hero.weapons, hero.armour, hero.shield}
    return {
        name: Option(english.slug(name), "ware", (name, PRICES[name]), note=summary(name))
        for name in names
        if 0 < PRICES.get(name, 0) <= coins and name not in owned
    }


def summary(name: str) -> str:
    if weapon := GEAR.weapons.get(name):
        ranges = f", {'/'.join(map(str, weapon.ranges))} m" if weapon.ranges else ""
        return f"damage {weapon.damage}{ranges}{', both hands' * weapon.both_hands}"
    protection = GEAR.armour.get(name) or GEAR.shields.get(name)
    return f"armour {protection.value}" if protection else GEAR.kit[name].text


def _shop(delve: Delve, hero: Adventurer) -> None:
    coins = delve.state.coins
    offered = ((option, name) for name, option in wares(hero, coins, list(PRICES)).items())
    if name := menus.pick(delve, "shop", offered, (hero.name, coins), hero.id):
        delve.state.coins -= PRICES[name]
        hero.take(name)
        delve.table.tell(Won("buys", hero.name, name, PRICES[name]))
