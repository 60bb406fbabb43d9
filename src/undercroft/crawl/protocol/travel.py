"""The rule set's part in a campaign's region: the road, what carries the party, and its base."""

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, Literal, NamedTuple

from undercroft.adventure.effects import Afflict, Cure
from undercroft.adventure.model import HouseRules
from undercroft.crawl import clock
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import F, H, R
from undercroft.engine.streams import Stream

DAY = 24 * 60

Going = Literal["road", "wild", "river"]
Conveyance = Literal["mounts", "wagon", "boat"]
Company = Literal["nobody", "travellers", "foes"]


class Way(NamedTuple):
    going: Going
    days: int


class Travel(Generic[H, F, R]):
    """As it stands, it serves a game whose book has no rules for travel."""

    miles: Mapping[Going, int] = {"road": 18, "wild": 12, "river": 36}
    """In a day, on foot or by boat."""
    prices: Mapping[Conveyance, int] = {"mounts": 100, "wagon": 200, "boat": 300}
    """That of mounts is for each rider."""
    building = 200
    """The price of the least improvement to a base. The others are multiples of it."""
    pressures = (1.0, 1.0)
    """At which the first site and the last are stocked, before any tuning. Risk adds up over a
    campaign, and its party gathers gear that its level does not show.
    """
    stakes = 1.15
    """How much stronger the last site's creatures are made after any tuning. It rises to this."""

    def setting(self, house: HouseRules) -> str:
        """The name of a setting that the region's content knows, such as "arthurian"."""
        return ""

    def pace(self, party: Sequence[H], going: Going, owned: Collection[str]) -> int:
        """In miles a day. Mounts double it on a road, and add half in the wild."""
        miles = self.miles[going]
        if "mounts" not in owned or going == "river":
            return miles
        return 2 * miles if going == "road" else 3 * miles // 2

    def meeting(self, stream: Stream, party: Sequence[H], way: Way) -> Company:
        """A die a day: foes on a 1, and in the wild on a 2; travellers on 5 or 6."""
        for _ in range(way.days):
            if (die := stream.die()) <= 1 + (way.going == "wild"):
                return "foes"
            if die >= 5:
                return "travellers"
        return "nobody"

    def eaters(self, party: Sequence[H]) -> list[H]:
        """Those who need a ration for each day on the road."""
        return list(party)

    def day(self, delve: Delve[H, F, R]) -> None:
        """One day goes by on the road."""
        clock.spend(delve, DAY, burning=False)
        state, fortunes = delve.state, delve.rules.fortunes
        eaters = self.eaters(delve.living())
        fed = min(len(eaters), state.rations)
        state.rations -= fed
        if hungry := [hero for hero in eaters[:fed] if hero.condition("hungry")]:
            fortunes.cure(delve, hungry, Cure(conditions=("hungry",)))
        if unfed := [hero for hero in eaters[fed:] if not hero.condition("hungry")]:
            fortunes.afflict(delve, unfed, Afflict(condition="hungry"))

    def castellan(self, party: Sequence[H]) -> H | None:
        """A character to whom the rules have granted a stronghold."""
        return None
