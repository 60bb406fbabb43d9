"""What each fight is meant to cost, as a share of the party's hit points."""

from math import log

from msgspec import Struct

from undercroft.adventure.vocabulary import Difficulty, Threat
from undercroft.crawl.toolkit import Brief, Order
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import read
from undercroft.rulesets.realms.stocking.yardstick import Yardstick


class Calibration(Struct):
    levels: list[int]
    even: dict[Difficulty, list[float]]
    sizes: list[int]
    by_size: list[list[float]]
    campaign: list[float]
    threats: dict[Threat, float]
    roles: dict[str, float]
    overwhelming: float


CALIBRATION = read("danger", Calibration)
_USUAL_GROUPS = 6


def even_fight(brief: Brief[Adventurer], party: Yardstick) -> float:
    """The cost of a group that is the party's `equal`."""
    table, level = CALIBRATION, party.level
    even = _between(table.levels, table.even[brief.difficulty], level)
    # Risk adds up, over the floors of a campaign and over the fights of a large floor. So a
    # campaign's floors are gentler, and its grades lie closer together.
    grade = even / _between(table.levels, table.even["fair"], level)
    campaign = _between(table.levels, table.campaign, level) * grade**0.5
    even *= (campaign / even) ** min(1, log(brief.floors, 10))
    by_size = [_between(table.levels, row, level) for row in table.by_size]
    even *= _between(table.sizes, by_size, len(party.members))
    crowding: float = (_USUAL_GROUPS / max(brief.groups, _USUAL_GROUPS)) ** 0.25
    return float(even * crowding * brief.pressure)


def wariness(even: float) -> float:
    """The chance that a group can be neither surprised nor bought.

    Stronger monsters alone do not make a place deadly, since a party can walk round them.
    """
    return min(0.8, max(0.0, even - 0.4))


def cost(even: float, order: Order) -> float:
    if order.threat == "overwhelming":
        return max(CALIBRATION.overwhelming, even * CALIBRATION.threats["overwhelming"])
    return even * CALIBRATION.threats[order.threat] * CALIBRATION.roles[order.role]


def threat(even: float, forecast: float, order: Order) -> Threat:
    """What a group really comes to. It is as ordered unless it misses by a wide margin."""
    if 0.5 < forecast / cost(even, order) < 2:
        return order.threat
    return nearest_threat(even, forecast)


def nearest_threat(even: float, forecast: float) -> Threat:
    if forecast >= max(CALIBRATION.overwhelming, even * CALIBRATION.threats["overwhelming"]):
        return "overwhelming"
    fair: tuple[Threat, ...] = ("weaker", "equal", "stronger")
    return min(fair, key=lambda name: abs(log(forecast / even / CALIBRATION.threats[name])))


def _between(points: list[int], values: list[float], at: int) -> float:
    """Reads a table between its points, and as its nearest end outside them."""
    for place in range(1, len(points)):
        if at <= points[place]:
            share = max(0, at - points[place - 1]) / (points[place] - points[place - 1])
            return values[place - 1] + share * (values[place] - values[place - 1])
    return values[-1]
