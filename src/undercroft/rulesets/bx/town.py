"""The crawl's way in to town, retainers, and the rewards at the end."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from undercroft import limits
from undercroft.crawl.toolkit import Going, Move, Phrase, Price, Stream, Town, Travel, clock, party

from . import creation, experience, explorer, market, pace, turns
from .adventurer import Adventurer
from .catalogue import CLASSES, GEAR, MODIFIERS
from .state import BxFight, BxRecords, Delve, Did

_ROAD = 2 * pace.HOUR
_BUNDLES = {3: 1, 7: 5}  # what the crawl's three torches, and its week of rations, cost here
_FEE = 100  # for a retainer's gear and wages


class BxTown(Town[Adventurer, BxFight, BxRecords]):
    lingering, trip_minutes = ("rotting",), 2 * _ROAD + 10 * pace.HOUR

    def journey(self, delve: Delve) -> None:
        clock.spend(delve, _ROAD)
        delve.records.rested = delve.records.checked = delve.state.minutes

    def arrive(self, delve: Delve) -> None:
        """Each retainer has half a share of the coins that have been found."""
        living, haul, delve.records.haul = delve.living(), delve.records.haul, 0
        for hero in (hero for hero in living if hero.hired):
            if share := min(delve.state.coins, haul // sum(2 - one.hired for one in living)):
                delve.state.coins -= share
                delve.table.tell(Did("share", hero.name, count=share))
        experience.share_out(delve)

    def moves(self, delve: Delve) -> list[Move]:
        offered, living = [*market.moves(delve), *explorer.arrangements(delve)], delve.living()
        for hero in (
            delve.able() if delve.state.coins >= _FEE and len(living) < limits.PARTY else ()
        ):
            if (
                not hero.hired
                and sum(h.patron == hero.id for h in living) < 4 + MODIFIERS[hero.scores[-1]]
            ):
                move = Move(
                    f"hire:{hero.id}", "hire", (hero.name, _FEE), Phrase("retainers"), act=_hire
                )
                move.who, move.price, move.args = hero.id, Price(_FEE, "coins"), (hero,)
                offered.append(move)
        return offered

    def asking_price(self, delve: Delve, price: int) -> int:
        return _BUNDLES.get(price, price)

    def died(self, delve: Delve, hero: Adventurer) -> None:
        for name in [name for name in hero.gear if not GEAR[name].price] if delve.able() else ():
            heir = max(delve.able(), key=lambda heir: (heir.kind.may_use(name), not heir.hired))
            hero.drop(name, to=heir)
            delve.table.tell(Did("inherits", heir.name, f"{hero.name}'s {name}"))

    def newcomer(self, delve: Delve, fallen: Adventurer, hireling: Adventurer | None) -> Adventurer:
        """Of the same class and level, and with no magic."""
        if hireling:
            return replace(hireling, patron="", loyalty=0)
        taken = [hero.name for hero in delve.state.heroes]
        hero = creation.ready_made(Stream("newcomer", *taken), fallen.calling, fallen.level, taken)
        plain = (name if GEAR[name].price else GEAR[name].like for name in hero.gear)
        return replace(hero, gear=tuple(dict.fromkeys(filter(None, plain))))

    def ending(self, delve: Delve) -> None:
        self.arrive(delve)
        turns.test_loyalty(delve, delve.living())

    def between_adventures(self, hero: Adventurer) -> None:
        hero.hp, hero.status, hero.spells = hero.most_hp, "up", list(hero.prepared)


class BxTravel(Travel[Adventurer, BxFight, BxRecords]):
    prices = {"mounts": 75, "wagon": 200, "boat": 2_000}
    building = 500

    def pace(self, party: Sequence[Adventurer], going: Going, owned: Collection[str]) -> int:
        """A mile a day for every 5 feet of movement, and half as much again on a road."""
        feet = 240 if "mounts" in owned else min((h.figures.move for h in party), default=120)
        return self.miles[going] if going == "river" else feet * (2 + (going == "road")) // 10


def _hire(delve: Delve, patron: Adventurer) -> None:
    table, roll, taken = delve.table, 7, [hero.name for hero in delve.state.heroes]
    calling = experience.choose(delve, "retainer", [*CLASSES], (), patron.id)
    while 6 <= roll <= 8:
        roll = sum(table.roll("reaction", 2, who=patron.id)) + patron.reaction
    if roll < 6:
        table.tell(Did("refused", patron.name))
    else:
        hero = creation.ready_made(Stream("retainer", *table.roll("scores", 4)), calling, 1, taken)
        hero.hired, hero.patron, hero.coins = True, patron.id, 0
        hero.loyalty = 7 + MODIFIERS[patron.scores[-1]] + (roll >= 12)
        delve.state.coins -= _FEE
        party.enlist(delve, hero)
        table.tell(Did("hired", hero.name, patron.name, _FEE))
    clock.spend(delve, pace.HOUR)
