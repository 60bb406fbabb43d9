"""How the dungeon answers the party: runaways warn their friends, and factions make moves."""

from undercroft.adventure.contents import Group
from undercroft.crawl import errands, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Outcome

LULL = 4 * 60
"""The minutes of quiet, a rest or a trip to town, in which word gets round and rooms are taken."""
_RUN = 15
"""The most minutes for which the beaten run, or a faction goes to take a room."""


def attacked(delve: Delve, group: Group) -> None:
    """By the party's own choice. To fall on those who were not in its way is treachery."""
    if group.faction and not surroundings.opposes(delve, group):
        at_peace = surroundings.attitude(delve, group) != "hostile"
        if group.id in delve.world.overcome or (at_peace and not group.guards):
            delve.world.grudges[group.faction] = "betrayed"
            delve.world.betrayed.add(group.faction)


def fought(delve: Delve, group: Group, outcome: Outcome) -> None:
    if group.faction:
        delve.world.grudges.setdefault(group.faction, "fought")
    if outcome == "routed" and delve.inside and group.mind != "mindless":
        _run_to_friends(delve, group)


def _run_to_friends(delve: Delve, group: Group) -> None:
    world, here = delve.world, delve.state.area
    for area, walk in delve.site.walks.outward(here, errands.shut(delve)):
        if walk.minutes > _RUN:
            return
        for friend in surroundings.groups_in(delve, area) if walk.links else ():
            if (friend.faction or friend.folk) != (group.faction or group.folk):
                continue
            world.aware.add(friend.id)
            world.warned.add(friend.id)
            delve.table.tell(events.RanOff(delve.site.heading(walk.links[0], here)))
            if group.faction and world.grudges.get(group.faction) == "betrayed":
                _word_gets_round(delve, group.faction)
            if friend.answers:
                errands.call(delve, friend)
            return


def lull(delve: Delve) -> None:
    for faction in list(delve.world.grudges):
        _word_gets_round(delve, faction)
    moved: set[str] = set()
    for group in delve.plot.answerers:
        if group.faction and group.faction not in moved and _takes_a_room(delve, group):
            moved.add(group.faction)


def _word_gets_round(delve: Delve, faction: str) -> None:
    world = delve.world
    grudge = world.grudges.pop(faction)
    left = [g for g in delve.site.groups.values() if g.faction == faction]
    left = [g for g in left if surroundings.area_of(delve, g) not in (None, delve.inside)]
    for group in left:
        if not group.asleep:
            world.aware.add(group.id)
        if grudge == "betrayed" and not _indispensable(delve, group):
            world.attitudes[group.id] = "hostile"
            world.overcome.discard(group.id)
    if left:
        delve.table.tell(events.WordSpread(delve.site.factions[faction].name, grudge))


def _indispensable(delve: Delve, group: Group) -> bool:
    """The adventure may rest on its staying as it was written."""
    in_cast = any(member.group == group.id for member in delve.site.adventure.story.cast)
    return in_cast or group.threat == "overwhelming" or bool(group.means)


def _takes_a_room(delve: Delve, group: Group) -> bool:
    """It moves into the nearest room whose own creatures are gone for good."""
    site, world = delve.site, delve.world
    home, faction = site.home[group.id], site.factions[group.faction or ""]
    settled = group.guards or group.round or group.id in world.posts or group.id in world.overcome
    if settled or home in (site.adventure.goal, faction.court, delve.inside):
        return False
    if surroundings.area_of(delve, group) != home or _indispensable(delve, group):
        return False
    for area, walk in site.walks.outward(home, errands.shut(delve)):
        if walk.minutes > _RUN:
            break
        owners = delve.places[area].groups
        emptied = owners and all(owner.id in world.gone for owner in owners)
        spared = area in (site.adventure.goal, delve.inside) or area in site.ways_out
        if emptied and not spared and not surroundings.groups_in(delve, area):
            world.posts[group.id] = area
            world.errands.pop(group.id, None)
            errands.place(delve, group, area)
            return True
    return False
