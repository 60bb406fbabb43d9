"""What someone who knows the place can tell of it: who waits where, a trap, a secret door."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.places import Area
from undercroft.crawl import events, surroundings
from undercroft.crawl.delve import Delve

_FARTHEST = 40
"""Areas, the nearest first."""


def news(delve: Delve, *, from_afar: bool = False) -> tuple[Area, events.Informed] | None:
    """The nearest thing on this floor that is worth knowing, and has not been told or seen."""
    world = delve.world
    for area in nearby(delve) if from_afar or delve.state.phase == "dungeon" else ():
        if f"informed/{area.id}" in world.attempted:
            continue
        place = name_of(area)
        for trap in delve.places[area.id].hindrances:
            unknown = trap.id not in world.examined and trap.id not in world.overcome
            if trap.kind == "trap" and unknown and not trap.hidden:
                return area, events.Informed("trap", place, trap.name)
        for link in delve.site.ways[area.id][1]:
            if link.id not in world.found:
                return area, events.Informed("door", place, delve.site.heading(link, area.id))
        if area.id not in world.entered and (names := _inhabitants(delve, area)):
            return area, events.Informed("group", place, english.listed(names))
    return None


def inform(delve: Delve, *, from_afar: bool = False) -> bool:
    """Tell the `news`, and put it on the map. False if there is none."""
    if (found := news(delve, from_afar=from_afar)) is None:
        return False
    world, (area, told) = delve.world, found
    world.attempted.add(f"informed/{area.id}")
    world.mapped[area.id] = world.mapped.get(area.id) or ("" if told.how == "door" else told.thing)
    if told.how == "door":
        doors = delve.site.ways[area.id][1]
        world.found.add(next(link.id for link in doors if link.id not in world.found))
    elif told.how == "trap":
        world.edges.update(trap.id for trap in area.features if trap.kind == "trap")
    delve.table.tell(told)
    return True


def map_next_door(delve: Delve) -> bool:
    """With who is there. False if the party has been everywhere next door."""
    here, world = delve.state.area, delve.world
    beyond = [
        area
        for _, link in (surroundings.exits(delve, here) if delve.state.phase == "dungeon" else ())
        for area in surroundings.ahead(delve, link, here)
        if area.id not in world.entered and area.floor == delve.area.floor
    ]
    for area in beyond:
        world.mapped.setdefault(area.id, ", ".join(_inhabitants(delve, area)))
    return bool(beyond)


def from_the_door(delve: Delve, rooms: int) -> Iterator[Area]:
    """The first so many rooms, with the passages between them."""
    for area in nearby(delve):
        yield area
        if not (rooms := rooms - (area.kind == "room")):
            return


def name_of(area: Area) -> str:
    """As a sentence has it: "the Crypt", "a passage"."""
    if not area.name:
        return f"a {area.kind}"
    return "the " + area.name.removeprefix("The ").removeprefix("the ")


def _inhabitants(delve: Delve, area: Area) -> list[str]:
    return [group.name for group in surroundings.groups_in(delve, area.id)]


def nearby(delve: Delve) -> Iterator[Area]:
    """On this floor, by no secret door."""
    site, reached = delve.site, [delve.area.id]
    for area in reached:
        yield site.areas[area]
        for _, link in site.ways[area][0]:
            beyond = link.beyond(area)
            level = site.areas[beyond].floor == delve.area.floor
            if level and beyond not in reached and len(reached) < _FARTHEST:
                reached.append(beyond)
