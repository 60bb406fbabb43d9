"""What silver buys in town: a bed, a healer, a smith and gear."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.effects import Cure
from undercroft.crawl.toolkit import Move, Option, Phrase, clock, menus, shops
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import GEAR, PRICES, ConditionName
from undercroft.rulesets.d6.events import Did, Won
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.perils.fortunes import SPOILT

NIGHT = 12 * 60
_AILMENTS: tuple[ConditionName, ...] = (*casting.CURED, "hindered")


def services(delve: Delve) -> Iterator[Move]:
    living, fees = delve.living(), GEAR.services
    hurt = [h for h in living if h.body < h.most_body or any(map(h.condition, _AILMENTS))]
    spoilt = [hero for hero in living if any(map(hero.condition, SPOILT.values()))]
    sponsored = any("Patron" in hero.qualities for hero in living)
    if not sponsored:
        hurt.sort(key=lambda hero: (not hero.condition("diseased"), hero.health))
        del hurt[delve.state.coins // fees["healer"] :]
    # Whoever cannot pay for a bed sleeps in the stable.
    inn = min(delve.state.coins, fees["inn"] * len(living))
    for verb, work, heroes, fee in (
        ("inn", _sleep, living, inn),
        ("healer", _heal, hurt, 0 if sponsored else fees["healer"] * len(hurt)),
        ("smith", _mend, spoilt, fees["smith"] * len(spoilt)),
    ):
        if heroes and fee <= delve.state.coins:
            yield shops.service(verb, (), Phrase("services"), fee, work, heroes)


def _sleep(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    delve.table.tell(Did("inn", count=fee))
    clock.spend(delve, NIGHT)
    delve.rules.fortunes.cure(delve, heroes, Cure(conditions=("hungry",)))
    for hero in heroes:
        healing.sleep(delve, hero)


def _heal(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    delve.table.tell(Did("healer", count=fee))
    delve.rules.fortunes.cure(delve, heroes, Cure())
    for hero in heroes:
        if hero.body < hero.most_body:
            healing.restore(delve, hero, hero.most_body)
    clock.spend(delve, 3 * 24 * 60)


def _mend(delve: Delve, heroes: list[Adventurer], fee: int) -> None:
    for hero in heroes:
        hero.shed(*SPOILT.values())
    delve.table.tell(Did("smith", count=fee))


def shopping(delve: Delve) -> list[Move]:
    return shops.visits(delve, _shop) if delve.state.coins >= min(PRICES.values()) else []


def wares(hero: Adventurer, coins: int, names: list[str]) -> dict[str, Option]:
    """Those of `names` that the character lacks and can pay for, by name."""
    owned = {*hero.weapons, hero.armour, hero.shield}
    return {
        name: shops.ware(english.slug(name), name, PRICES[name], note=summary(name))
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
