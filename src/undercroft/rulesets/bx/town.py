"""The crawl's way in to town, retainers, and the rewards at the end."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from undercroft import limits
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Going, Legacy, Move, Phrase, Price, Stream, Way, clock, party

from . import creation, curses, experience, explorer, market, pace, treasure, turns
from .adventurer import Adventurer
from .catalogue import CLASSES, DATA, GEAR, MODIFIERS
from .state import BxFight, BxRecords, Delve, Did

_ROAD = 2 * pace.HOUR
_BUNDLES = {3: 1, 7: 5}  # what the crawl's three torches, and its week of rations, cost here
_FEE = 100  # for a retainer's gear and wages


class BxTown(toolkit.Town[Adventurer, BxFight, BxRecords]):
    lingering = ("rotting", "infected", "curse-bound")
    trip_minutes = 2 * _ROAD + 10 * pace.HOUR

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
        """Magic goes to a friend. What nobody is left to carry lies there for a later party."""
        for name in [name for name in hero.gear if not (GEAR[name].price or GEAR[name].seems)]:
            if heirs := delve.able():
                heir = max(heirs, key=lambda heir: (heir.kind.may_use(name), not heir.hired))
                curses.pass_on(delve, hero, name, heir)
                delve.table.tell(Did("inherits", heir.name, f"{hero.name}'s {DATA.label(name)}"))
            else:
                item = treasure.find(curses.hidden(delve, hero).get(name, name))
                item = item.model_copy(update={"id": f"left-{len(delve.world.legacies)}"})
                story = f"{hero.name} carried it into {delve.site.adventure.title}, and died there."
                delve.world.legacies.append(Legacy(item, story))
                hero.drop(name)

    def newcomer(self, delve: Delve, fallen: Adventurer, hireling: Adventurer | None) -> Adventurer:
        """Of the same class and level, and with no magic."""
        if hireling:
            return replace(hireling, patron="", loyalty=0)
        taken = [hero.name for hero in delve.state.heroes]
        hero = creation.ready_made(Stream("newcomer", *taken), fallen.calling, fallen.level, taken)
        plain = (name if GEAR[name].price else GEAR[name].like for name in hero.gear)
        return replace(hero, gear=tuple(filter(None, plain)))

    def ending(self, delve: Delve) -> None:
        self.arrive(delve)
        for hero in delve.living():
            curses.find_out(delve, hero)
        turns.test_loyalty(delve, delve.living())

    def between_adventures(self, hero: Adventurer) -> None:
        hero.hp, hero.status, hero.spells = hero.most_hp, "up", list(hero.prepared)


class BxTravel(toolkit.Travel[Adventurer, BxFight, BxRecords]):
    """The wild is the book's forest and hills, and a road runs through settled land."""

    prices = {"mounts": 75, "wagon": 200, "boat": 4_000}
    building = 500
    pressures = (0.55, 0.55)

    def pace(self, party: Sequence[Adventurer], going: Going, owned: Collection[str]) -> int:
        """A mile a day for every 5 feet of movement: more by road, and less in the wild."""
        feet = 240 if "mounts" in owned else min((h.figures.move for h in party), default=120)
        return {"road": feet * 3 // 10, "wild": feet * 2 // 15}.get(going, self.miles[going])

    def meeting(self, stream: Stream, party: Sequence[Adventurer], way: Way) -> toolkit.Company:
        """On 1 in 6 a day by road, and otherwise on 2. The uncertain are foes only in the wild."""
        if all(stream.die() > 2 - (way.going == "road") for _ in range(way.days)):
            return "nobody"
        return "foes" if stream.dice(2) <= (8 if way.going == "wild" else 5) else "travellers"

    def day(self, delve: Delve) -> None:
        if delve.table.die("foraging") == 1:
            delve.state.rations += (found := delve.table.die("foraging"))
            delve.table.tell(Did("forages", count=found))
        super().day(delve)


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
