"""The ways that the party knows from where it stands."""

from collections.abc import Container
from heapq import heappop, heappush

from msgspec import Struct

from undercroft.adventure.places import Link
from undercroft.crawl import surroundings
from undercroft.crawl.delve import Delve

# Worth a long way round: an area where the party would be stopped, or a drop.
TROUBLE = 100


class Route(Struct, frozen=True):
    cost: int
    link: Link | None
    """The last link of the best route; None for where the party is."""


def known_routes(delve: Delve, until: Container[str] = ()) -> dict[str, Route]:
    """The best route to each entered area through entered areas, nearest first.

    The search stops at the first area that is in `until`.
    """
    entered = delve.world.entered
    routes: dict[str, Route] = {}
    frontier: list[tuple[int, int, str, Link | None]] = [(0, 0, delve.state.area, None)]
    pushed = 0
    while frontier:
        cost, _, area, by = heappop(frontier)
        if area in routes:
            continue
        routes[area] = Route(cost, by)
        if area in until:
            break
        troubled = _troubled(delve, area)
        for _, way in surroundings.ways(delve, area):
            link, beyond = way.link, way.beyond
            if beyond in routes or beyond not in entered:
                continue
            if surroundings.known_barrier(delve, link, area):
                continue
            back = by is None and link.id == delve.state.came_by
            toll = TROUBLE if (troubled and not back) or link.kind == "trapdoor" else 1
            pushed += 1
            heappush(frontier, (cost + toll, pushed, beyond, link))
    return routes


def path(routes: dict[str, Route], area: str) -> list[Link]:
    links = []
    while link := routes[area].link:
        links.append(link)
        area = link.beyond(area)
    return links[::-1]


def _troubled(delve: Delve, area_id: str) -> bool:
    place, world = delve.places[area_id], delve.world
    # The party knows who belongs where, and not who is out walking.
    for group in place.groups:
        belongs = group.id not in world.gone and group.id not in world.posts
        if belongs and surroundings.opposes(delve, group):
            return True
    for group_id, post in world.posts.items():
        known = (
            post == area_id and group_id not in world.gone and f"met/{group_id}" in world.attempted
        )
        if known and surroundings.opposes(delve, delve.site.groups[group_id]):
            return True
    for feature in place.hindrances:
        if surroundings.bars(delve, feature) and (not feature.hidden or feature.id in world.found):
            return True
    return False
