"""Going from area to area, and what is seen on coming in."""

import re

from undercroft import english
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.crawl import (
    clock,
    describing,
    events,
    layout,
    party,
    remains,
    routes,
    surroundings,
    triggers,
)
from undercroft.crawl.delve import Delve
from undercroft.crawl.layout import Exit
from undercroft.crawl.moves import doors, features, reactions, stirring
from undercroft.engine.choices import Move, Phrase
from undercroft.errors import NotOfferedError

SUBJECT = Phrase("ways-on")
WALKING = ("go", "climb", "drop", "back", "unlock")
"""The verbs for taking an exit."""
_FALL = Harm(severity="light", cause="fall", who="party")


def moves(delve: Delve, held_back: bool) -> list[Move]:
    state, entered = delve.state, delve.world.entered
    offered = []
    for target, way in surroundings.ways(delve, state.area):
        link = way.link
        if held_back and link.id != state.came_by:
            continue
        barrier = surroundings.known_barrier(delve, link, state.area)
        about = (way.heading, way.name)
        if barrier is None or surroundings.has_keys(delve, link, barrier):
            verb = "back" if held_back else "unlock" if barrier else _verb(link)
            go = Move(
                f"go:{target.id}", verb, about, SUBJECT, target=target, act=walk, args=(link,)
            )
            if way.beyond in entered:
                go.note, go.tags = _known_destination(delve, way), ("known",)
            offered.append(go)
        if not held_back and (barrier or way.beyond not in entered):
            offered += doors.moves(delve, target, link, barrier, about)
    if len(entered) > 2 and (state.came_by or not held_back):
        offered.append(_TRAVEL)
    return offered


def _known_destination(delve: Delve, way: Exit) -> str:
    """The farthest place that the party has been to, along the way to the next room or fork."""
    known = way.ahead[0]
    for area in way.ahead[1:]:
        if area.id not in delve.world.entered:
            break
        known = area
    return surroundings.name_of(delve, known)


def _verb(link: Link) -> str:
    steps = link.kind == "stairs" or (link.kind, link.style) == ("opening", "steps")
    return "climb" if steps else "drop" if link.kind == "trapdoor" else "go"


def walk(delve: Delve, link: Link) -> None:
    """Take an exit, and carry on along any passage that offers no choice."""
    delve.table.tell(
        events.Walked(delve.site.heading(link, delve.state.area), layout.way_name(link))
    )
    start = delve.state.area
    while step(delve, link) and delve.state.area != start and (onward := _only_way_on(delve, link)):
        link = onward
    if delve.state.area != start:
        describing.halt(delve)


def _only_way_on(delve: Delve, came_by: Link) -> Link | None:
    here = delve.state.area
    if delve.area.kind == "room" or here in delve.site.ways_out or describing.worth_telling(delve):
        return None
    onward = [link for _, link in surroundings.exits(delve, here) if link is not came_by]
    if len(onward) != 1 or onward[0].kind == "trapdoor":
        return None
    link = onward[0]
    if surroundings.known_barrier(delve, link, here):
        return None
    if link.beyond(here) in delve.world.entered:
        return link
    warned = surroundings.warnings(delve, delve.places[here].ways[link.id])
    return link if link.kind == "opening" and not warned else None


def step(delve: Delve, link: Link, *, hurried: bool = False) -> bool:
    """Pass one link. True if the party got through and nothing has interrupted it."""
    state, here = delve.state, delve.state.area
    if not doors.get_through(delve, link):
        return False
    if link.id != state.came_by:
        features.spring_traps(delve)
    if state.area == here:
        triggers.fire(delve, "leave")
    if state.area != here or _interrupted(delve) or surroundings.barrier(delve, link, here):
        return False
    beyond = link.beyond(here)
    minutes = delve.rules.exploring.walking_minutes(delve, delve.places[here].feet)
    clock.spend(delve, 2 * minutes if remains.carried(delve) else minutes)
    if link.kind == "trapdoor":
        delve.rules.fortunes.harm(delve, delve.present(), _FALL)
    if state.area != here or not delve.anyone_able():
        return False
    enter(delve, beyond, link, hurried=hurried)
    return not stirring.catch_up(delve) and state.area == beyond and not _interrupted(delve)


def _interrupted(delve: Delve) -> bool:
    return bool(delve.state.over or delve.state.fights_due or not delve.anyone_able())


def enter(delve: Delve, area_id: str, by: Link | None = None, *, hurried: bool = False) -> None:
    """Put the party in an area, however it got there. A hurried party hears of no known place."""
    state, world, exploring = delve.state, delve.world, delve.rules.exploring
    area = delve.site.areas[area_id]
    new_floor = area.floor != delve.area.floor and all(
        delve.site.areas[known].floor != area.floor for known in world.entered
    )
    state.phase, state.area, state.came_by = "dungeon", area_id, by.id if by else None
    state.slipped, state.visitor = [], None
    first = area_id not in world.entered
    state.hunted &= not first
    world.entered[area_id] = world.entered.get(area_id, 0) + 1
    for hero in delve.present():
        hero.area = area_id
    if exploring.mapping(delve):
        world.unmapped.discard(area_id)
    elif first:
        world.unmapped.add(area_id)
    if new_floor:
        exploring.new_floor(delve)
    if not describing.see_if_possible(delve):
        if area_id not in world.described:
            delve.table.tell(events.Happened("darkness"))
            describing.tell_groups(delve, unseen=True)
        elif (area.kind == "room" and not hurried) or describing.worth_telling(delve):
            describing.tell_place(delve)
            describing.tell_groups(delve)
    party.regroup(delve)
    exploring.entered(delve, first)
    triggers.fire(delve, "enter")
    if state.area == area_id and not state.over:
        reactions.encounter(delve)


def travel(delve: Delve, where: str) -> None:
    """Go to a known area by its id or name, or `out`, `back`, or `onward` to a new exit."""
    if where.lower() == "back":
        walk(delve, _way_back(delve))
        return
    if where.lower() == "out" and delve.shut_in:
        delve.table.tell(events.Happened("shut-in"))
        return
    known = routes.known_routes(delve, (where,))
    goal = _destination(delve, known, where)
    if goal is None or goal == delve.state.area:
        delve.table.tell(events.Happened("nowhere-to-go"))
        return
    delve.table.tell(events.Happened("retraced"))
    for link in routes.path(known, goal):
        if link.id != delve.state.came_by and surroundings.held_back(delve):
            delve.table.tell(events.Happened("held-up"))
            return
        if not step(delve, link, hurried=link.beyond(delve.state.area) != goal):
            return
    describing.halt(delve)


def _way_back(delve: Delve) -> Link:
    for _, link in surroundings.exits(delve, delve.state.area):
        if link.id == delve.state.came_by:
            return link
    raise NotOfferedError("You came here by no way that you can take back. Name a place.")


def _destination(delve: Delve, known: dict[str, routes.Route], where: str) -> str | None:
    if where in known:
        return where
    if where.lower() == "out":
        return next((area for area in known if area in delve.site.ways_out), None)
    if where.lower() == "onward":
        return next((a for a in known if a != delve.state.area and _leads_on(delve, a)), None)
    return _named(delve, known, where)


def _named(delve: Delve, known: dict[str, routes.Route], where: str) -> str:
    """The nearest other area of the one name that has all these words."""
    words = _words(where)
    places: dict[str, str] = {}
    for area in sorted(known, key=lambda area: area == delve.state.area):
        name = surroundings.name_of(delve, delve.site.areas[area])
        if words and words <= _words(name):
            places.setdefault(name, area)
    names = [name for name in places if _words(name) == words] or list(places)
    if len(names) > 1:
        raise NotOfferedError(f"Do you mean {english.listed(names[:6], 'or')}?")
    if not names:
        raise NotOfferedError(
            f"You know no way to {where[:80]!r}. "
            "Name a place on your map, or say 'out', 'back' or 'onward'."
        )
    return places[names[0]]


def _words(name: str) -> set[str]:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()))
    return set(words) - {"a", "an", "the", "of", "to", "at", "on", "with", "my"}


def _leads_on(delve: Delve, area: str) -> bool:
    return any(
        link.beyond(area) not in delve.world.entered and surroundings.passable(delve, link, area)
        for _, link in surroundings.exits(delve, area)
    )


def retreat(delve: Delve) -> None:
    """Run back the way that the party came, if it is still open."""
    state = delve.state
    link = delve.site.links.get(state.came_by or "")
    if link and state.phase == "dungeon" and not surroundings.barrier(delve, link, state.area):
        enter(delve, link.beyond(state.area), link)
        describing.halt(delve)


_TRAVEL = Move("travel", "travel", (), SUBJECT, default="onward", act=travel)
