"""Weighing a floor as a whole: its load of wounds, and which third of its foes are alert."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import cycle, islice

from pydantic import JsonValue

from undercroft.adventure.contents import Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site, effects_in
from undercroft.crawl.toolkit import Brief, Stream, surroundings
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import PEOPLE
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.stocking import menace, muster

LOAD = 1.75
"""All of a fair floor's fights, against the wounds that the party can take."""
ROUTE = 0.8
"""The most that the fights on the cheapest way through may come to."""
USUAL_GROUPS = 6
_MOST_SWELLING = 1.6
_HARDEST, _FINALE = 0.7, 0.55
_SLOWEST_HUNTER = 90


def balance(stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]) -> Adventure:
    site = Site(adventure)
    needed = cheapest_way(site)
    changed: dict[str, Group] = {}
    rivals = cycle(stream.branch("rivals").shuffled(PEOPLE.rivals))
    for brief in briefs:
        areas = [area for area in adventure.areas if area.floor == brief.floor]
        groups = [group for area in areas for group in area.groups]
        route = {g.id for area in areas if area.id in needed for g in area.groups if _bars(g)}
        hunters = _hunters(brief, groups, site)
        costs = _costs(brief, groups, route)
        for group in groups if hunters else ():
            if group.id in costs and (group.id in hunters or enemy.read(group)[1].role == "finale"):
                least = menace.hunters_share(brief) * muster.budget(brief)
                costs[group.id] = max(costs[group.id], least)
        recut = [
            _recut(stream, brief, g, costs[g.id], site) if g.id in costs else g for g in groups
        ]
        recut = _under_finale(stream, brief, recut, site)
        changed |= {
            group.id: group
            for group in _flag_thirds(
                stream,
                [_hunting(_cast(group, rivals), group.id in hunters) for group in recut],
                route if brief.floor == 1 else set(),
            )
        }
    return adventure.model_copy(
        update={
            "areas": tuple(
                area.model_copy(update={"groups": tuple(changed.get(g.id, g) for g in area.groups)})
                if area.groups
                else area
                for area in adventure.areas
            )
        }
    )


def _bars(group: Group) -> bool:
    return group.attitude == "hostile" or (group.attitude == "neutral" and group.guards)


def _costs(brief: Brief[Adventurer], groups: Sequence[Group], route: set[str]) -> dict[str, float]:
    """A floor with more fights than usual is meant to take more than one trip."""
    ordered = {
        group.id: enemy.read(group)[1].ordered
        for group in groups
        if group.threat != "overwhelming" and group.attitude != "friendly"
    }
    ordered = {key: wounds for key, wounds in ordered.items() if wounds}
    if not ordered:
        return {}
    scale = muster.budget(brief) * muster.grade(brief)
    scale *= max(1, len(ordered) / USUAL_GROUPS) ** 0.5
    factor = min(_MOST_SWELLING, LOAD * scale / sum(ordered.values()))
    costs = {key: min(wounds * factor, _HARDEST * scale) for key, wounds in ordered.items()}
    # The last fight stays the hardest, so it is the others on the way that are eased.
    finales = [g.id for g in groups if g.id in costs and enemy.read(g)[1].role == "finale"]
    for key in finales:
        costs[key] = min(costs[key], _FINALE * scale / len(finales))
    spare = ROUTE * scale - sum(costs[key] for key in finales)
    others = [key for key in costs if key in route and key not in finales]
    easing = min(1, spare / sum(costs[key] for key in others)) if others else 1
    hardest = max((costs[key] for key in finales), default=math.inf)
    hardest = min(hardest, menace.MOST_SHARE * muster.budget(brief))
    return {
        key: min(hardest, cost * (easing if key in others else 1)) for key, cost in costs.items()
    }


def _recut(
    stream: Stream, brief: Brief[Adventurer], group: Group, wounds: float, site: Site
) -> Group:
    own = stream.branch("cut", group.id)
    band, plan = enemy.read(group)
    feet = surroundings.length_in_feet(site.areas[site.home[group.id]])
    plan = muster.cut(own, band, plan, wounds, brief, feet)
    toll = group.toll and muster.toll(own, band.cost(plan))
    threat = muster.threat_of(band.cost(plan), muster.budget(brief), group.threat)
    if group.threat == "stronger":
        # The scene may have been written round its being a hard fight.
        threat = group.threat
    numbers = plan.model_dump(mode="json")
    return group.model_copy(update={"numbers": numbers, "toll": toll, "threat": threat})


def _under_finale(
    stream: Stream, brief: Brief[Adventurer], groups: list[Group], site: Site
) -> list[Group]:
    """Wounds come in whole rounds, so a fight that was cut to the finale's cost may overshoot."""
    finales = [group for group in groups if enemy.read(group)[1].role == "finale"]
    if not finales:
        return groups
    finale = max(finales, key=_cost)
    eased = []
    for group in groups:
        if group is not finale and group.threat != "overwhelming":
            for wounds in range(_cost(finale), 0, -1):
                if _cost(group) > _cost(finale):
                    group = _recut(stream, brief, group, wounds, site)
        eased.append(group)
    hard = [_cost(group) for group in eased if group.threat == "stronger"]
    if hard and max(hard) <= _cost(finale) and finale.threat != "overwhelming":
        # It costs at least as much as a fight that the key calls hard.
        eased[eased.index(finale)] = finale.model_copy(update={"threat": "stronger"})
    return eased


def _cost(group: Group) -> int:
    band, plan = enemy.read(group)
    return int(band.cost(plan))


def _cast(group: Group, rivals: Iterator[str]) -> Group:
    """No two bands of rivals share a member, while the names last. A named leader needs none."""
    if "rivals" not in enemy.read(group)[0].blocks[0].specials:
        return group
    members: list[JsonValue] = list(islice(rivals, group.members[0].count - bool(group.leader)))
    return group.model_copy(update={"numbers": group.numbers | {"personas": members}})


def _hunters(brief: Brief[Adventurer], groups: Sequence[Group], site: Site) -> set[str]:
    """Stronger foes are no danger to a party that walks round them, so some come after it."""
    cast = {member.group for member in site.adventure.story.cast}
    free = [group for group in groups if group.id not in cast and _could_hunt(group)]
    free.sort(key=lambda group: (not group.attacks, not group.round, not group.answers))
    return {group.id for group in free[: menace.hunters(brief, len(free))]}


def _could_hunt(group: Group) -> bool:
    band, plan = enemy.read(group)
    tied = group.guards or group.means or group.asleep or plan.role != "ordinary"
    able = group.attitude == "hostile" and group.threat != "overwhelming" and plan.ordered > 0
    return able and not tied and band.movement >= _SLOWEST_HUNTER


def _hunting(group: Group, hunts: bool) -> Group:
    return group.model_copy(update={"numbers": group.numbers | {"hunts": hunts}})


def _flag_thirds(stream: Stream, groups: Sequence[Group], spared: set[str]) -> Iterator[Group]:
    """A third are alert, besides those that always are. A third of carriers are diseased.

    The `spared` never have the fatal disease: new characters must pass them, and cannot save.
    """
    order = sorted(groups, key=lambda group: stream.branch("third", group.id).random())
    ordinary, carriers = stream.branch("alert").below(3), stream.branch("carriers").below(3)
    for group in order:
        specials = enemy.read(group)[0].specials
        alert = "watchful" in specials
        if not alert:
            ordinary += 1
            alert = ordinary % 3 == 0
        numbers = group.numbers
        if "disease" in specials or ("plague" in specials and group.id not in spared):
            carriers += 1
            numbers = numbers | {"carrier": carriers % 3 == 0}
        yield group.model_copy(update={"alert": alert, "numbers": numbers})


def cheapest_way(site: Site) -> set[str]:
    """The areas on the way of fewest wounds to the goal, and to the keys that it takes."""
    adventure = site.adventure
    came_by = _fewest_wounds(site)
    lying = {
        item: area.id
        for area in adventure.areas
        for effects in effects_in(area)
        for effect in effects
        if effect.do == "gain"
        for item in effect.items
    }
    way: set[str] = set()
    wanted = [adventure.goal]
    for feature in site.areas[adventure.goal].features:
        needs = (approach.needs for approach in feature.approaches if approach.needs)
        wanted += (lying[item] for need in needs for item in need.items if item in lying)
    while wanted:
        area = wanted.pop()
        if area in way or area not in came_by:
            continue
        way.add(area)
        if link := site.links.get(came_by[area]):
            wanted.append(link.beyond(area))
            wanted += (lying[key] for key in link.keys if key in lying and link.kind == "sealed")
    return way


def _fewest_wounds(site: Site) -> dict[str, str]:
    """The link by which each area is best reached, with no secret door."""
    came_by: dict[str, str] = {}
    frontier = [(0.0, site.adventure.entrance, "")]
    while frontier:
        wounds, area, by = heappop(frontier)
        if area in came_by:
            continue
        came_by[area] = by
        for link in site.exits(area):
            beyond = link.beyond(area)
            if not link.secret and beyond not in came_by:
                heappush(frontier, (wounds + _danger(site.areas[beyond]), beyond, link.id))
    return came_by


def _danger(area: Area) -> float:
    foes = (group for group in area.groups if _bars(group))
    return 0.01 + sum(enemy.read(group)[1].ordered + 100 * bool(group.means) for group in foes)
