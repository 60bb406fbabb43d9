"""Where groups are bound: round their rooms, towards a noise, and home again."""

from msgspec.structs import replace

from undercroft.adventure.contents import Group
from undercroft.adventure.walks import GATHERING, PAUSE, Walk, minutes_across
from undercroft.crawl import surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Errand


def post(delve: Delve, group: Group) -> str:
    """Where it belongs."""
    return delve.world.posts.get(group.id) or delve.site.home.get(group.id) or group.round[0]


def patrols(delve: Delve, group: Group) -> bool:
    sent_to = delve.world.posts.get(group.id)
    return bool(group.round) and (sent_to is None or sent_to in group.round)


def shut(delve: Delve) -> list[str]:
    """The links that have been closed to everyone."""
    return [link for link, door in delve.world.doors.items() if door != "open"]


def way(delve: Delve, start: str, end: str) -> Walk | None:
    return delve.site.walks.route(start, end, shut(delve))


def begin_rounds(delve: Delve, now: int) -> None:
    for group in delve.plot.patrols:
        idle = group.id not in delve.world.errands and patrols(delve, group)
        if idle and (here := surroundings.area_of(delve, group)):
            stop = group.round.index(here) if here in group.round else 0
            delve.world.errands[group.id] = Errand("round", group.round[stop], now + PAUSE, stop)


def following(delve: Delve, group: Group, errand: Errand) -> Errand | None:
    """What it does once this one is done, or has to be given up."""
    if patrols(delve, group):
        stop = (errand.stop + 1) % len(group.round)
        return Errand("round", group.round[stop], errand.due, stop)
    return None if errand.why == "home" else Errand("home", post(delve, group), errand.due)


def call(delve: Delve, group: Group) -> bool:
    """It comes to see what has happened where the party is, if it can and has cause to."""
    world, here = delve.world, delve.state.area
    there, errand = surroundings.area_of(delve, group), world.errands.get(group.id)
    content = group.id in world.overcome or surroundings.attitude(delve, group) == "friendly"
    if not there or there == here or content or group.id in world.posts:
        return False
    if (errand and errand.why == "noise") or not way(delve, there, here):
        return False
    due = delve.state.minutes + GATHERING + minutes_across(delve.site.areas[there])
    world.errands[group.id] = Errand("noise", here, due, errand.stop if errand else 0)
    world.aware.add(group.id)
    return True


def hold(delve: Delve, group: Group, errand: Errand) -> None:
    """It stays while it has the party to deal with, and a little after."""
    delve.world.errands[group.id] = replace(errand, due=delve.state.minutes + PAUSE, heard_in="")


def place(delve: Delve, group: Group, area: str) -> None:
    if area == delve.site.home.get(group.id) and not group.hidden:
        delve.world.whereabouts.pop(group.id, None)
    else:
        delve.world.whereabouts[group.id] = area


def coming(delve: Delve) -> Group | None:
    """The group that the party can hear, and that is about to come in."""
    for group, errand in delve.world.errands.items():
        if errand.heard_in and errand.heard_in == delve.inside and group not in delve.world.gone:
            return delve.site.groups[group]
    return None
