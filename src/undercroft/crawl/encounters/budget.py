"""What each fight is meant to cost, as a share of the party's health."""

from collections.abc import Iterable, Sequence
from math import log, prod

from msgspec import Struct

from undercroft.adventure.vocabulary import Difficulty, Threat
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.crawl.state import H

_BEATABLE: tuple[Threat, ...] = ("weaker", "equal", "stronger")
_USUAL_GROUPS = 6
_CAMPAIGN_FLOORS = 10


class Budget(Struct, forbid_unknown_fields=True):
    """A rule set's `budget.toml`. These are aims, set so that each difficulty is in its band."""

    levels: list[int]
    even: dict[Difficulty, list[float]]
    """A fight with the party's equals in an adventure of one floor, at each of `levels`."""
    campaign: list[float]
    """The same on a fair floor of ten."""
    sizes: list[int]
    by_size: list[float]
    """What scales every cost for each of these `sizes` of party."""
    threats: dict[Threat, float]
    roles: dict[str, float]
    overwhelming: float
    """The least that a foe too strong to fight may cost, however easy the adventure."""
    specials: dict[str, float] = {}
    """How many times costlier each makes a fight, for creatures that gain or lose it."""

    def change(self, before: Iterable[str], after: Iterable[str]) -> float:
        """What a change of specials does to the cost of a fight."""
        was, now = (prod(self.specials.get(s, 1.0) for s in held) for held in (before, after))
        return now / was

    def even_fight(self, brief: Brief[H]) -> float:
        even = _between(self.levels, self.even[brief.difficulty], brief.level)
        # Risk adds up, over the floors of a campaign and over the fights of a large floor. So a
        # campaign's floors are gentler, and its grades lie closer together.
        grade = even / _between(self.levels, self.even["fair"], brief.level)
        campaign = _between(self.levels, self.campaign, brief.level) * grade**0.5
        even *= (campaign / even) ** min(1, log(brief.floors, _CAMPAIGN_FLOORS))
        even *= _between(self.sizes, self.by_size, brief.size)
        crowding = (_USUAL_GROUPS / max(brief.groups, _USUAL_GROUPS)) ** 0.25
        return float(even * crowding * brief.pressure)

    def target(self, brief: Brief[H], order: Order) -> float:
        if order.threat == "overwhelming":
            return self._too_much(brief)
        return self.even_fight(brief) * self.threats[order.threat] * self.roles[order.role]

    def threat(self, brief: Brief[H], cost: float, order: Order | None = None) -> Threat:
        """What a group really comes to. It is as ordered unless it misses by a wide margin."""
        if order and 0.5 < cost / self.target(brief, order) < 2:
            return order.threat
        if cost >= self._too_much(brief):
            return "overwhelming"
        even = self.even_fight(brief)
        return min(_BEATABLE, key=lambda threat: abs(log(cost / even / self.threats[threat])))

    def _too_much(self, brief: Brief[H]) -> float:
        return max(self.overwhelming, self.even_fight(brief) * self.threats["overwhelming"])


def _between(points: Sequence[int], values: Sequence[float], at: int) -> float:
    """Reads a table between its points, and as its nearest end outside them."""
    for place in range(1, len(points)):
        if at <= points[place]:
            share = max(0, at - points[place - 1]) / (points[place] - points[place - 1])
            return values[place - 1] + share * (values[place] - values[place - 1])
    return values[-1]
