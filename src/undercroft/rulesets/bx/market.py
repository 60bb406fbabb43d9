"""What gold buys in town: a bed, the temple's care, a smith and gear."""

from undercroft.adventure.effects import Cure
from undercroft.crawl.toolkit import Move, Option, Phrase, clock, menus, shops

from . import fortunes, health, pace
from .adventurer import Adventurer
from .catalogue import DATA, GEAR, SLUGS, TABLES, summary
from .state import Delve, Did, Won

_A_HIT_POINT, _AN_AILMENT, _A_REPAIR = 2, 25, 5
_SPOILT = ("notched", "dented", "smudged")


def moves(delve: Delve) -> list[Move]:
    """Each service takes what the party can pay."""
    living, coins, subject = delve.living(), delve.state.coins, Phrase("services")
    held = [condition.name for hero in living for condition in hero.conditions]
    ills = sum(name in TABLES.ailments for name in held) + sum(h.status == "down" for h in living)
    cures = _A_HIT_POINT * sum(hero.most_hp - hero.hp for hero in living) + _AN_AILMENT * ills
    repairs = _A_REPAIR * sum(name in _SPOILT for name in held)
    fees = [("inn", len(living), _sleep), ("temple", cures, _heal), ("smith", repairs, _mend)]
    if (shots := sum(GEAR[shot].price for hero in living for shot in _short_of(hero))) <= coins:
        fees.append(("fletcher", shots, _fill))
    offered = [
        shops.service(verb, (), subject, min(coins, fee), do) for verb, fee, do in fees if fee
    ]
    return offered + (shops.visits(delve, _shop) if coins else [])


def _sleep(delve: Delve, fee: int) -> None:
    delve.table.tell(Did("inn", count=fee))
    clock.spend(delve, delve.rules.fortunes.rest_minutes)
    delve.rules.fortunes.cure(delve, delve.living(), Cure(conditions=("hungry",)))
    for hero in delve.living():
        fortunes.sleep(delve, hero)


def _heal(delve: Delve, fee: int) -> None:
    delve.table.tell(Did("temple", count=fee))
    for hero in delve.living():
        for condition in [c for c in hero.conditions if c.name in TABLES.ailments]:
            delve.rules.fortunes.recover(delve, hero, condition)
        health.restore(delve, hero, hero.most_hp)
    clock.spend(delve, pace.HOUR)


def _mend(delve: Delve, fee: int) -> None:
    for hero in delve.living():
        hero.shed(*_SPOILT)
    delve.table.tell(Did("smith", count=fee))


def _short_of(hero: Adventurer) -> list[str]:
    return [shot for shot in hero.shoots if hero.gear.count(shot) <= (shot in hero.charges)]


def _fill(delve: Delve, fee: int) -> None:
    for hero in delve.living():
        hero.gear += tuple(_short_of(hero))
    delve.table.tell(Did("fletcher", count=fee))


def wares(hero: Adventurer, coins: int) -> list[tuple[Option, str]]:
    """What the character can use and pay for, and does not have or could use more of."""
    offered = []
    for name, gear in GEAR.items():
        wanted = gear.casts or gear.thrown or name not in hero.gear
        wanted = (gear.like or name) in hero.shoots if gear.kind == "shot" else wanted
        if wanted and 0 < gear.price <= coins and hero.kind.may_use(name):
            shelf, label = Phrase(f"shelf-{gear.kind}"), DATA.label(name)
            offered.append((shops.ware(SLUGS[name], label, gear.price, shelf, summary(name)), name))
    return offered


def buy(delve: Delve, hero: Adventurer, name: str) -> int:
    """New armour takes the place of plain old armour."""
    old = [n for n in hero.gear if GEAR[n].kind == GEAR[name].kind == "armour" and GEAR[n].price]
    hero.gear = (*(own for own in hero.gear if own not in old), name)
    delve.table.tell(Won("buys", hero.name, name, GEAR[name].price))
    return GEAR[name].price


def _shop(delve: Delve, hero: Adventurer) -> None:
    coins = delve.state.coins
    if name := menus.pick(delve, "shop", wares(hero, coins), (hero.name, coins), hero.id):
        delve.state.coins -= buy(delve, hero, name)
