"""What is around the party: light, exits, features and creatures. Nothing here changes anything."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Area, Link
from undercroft.adventure.vocabulary import Attitude
from undercroft.crawl.delve import Delve
from undercroft.crawl.layout import Exit
from undercroft.crawl.state import Barrier
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import Target

Light = Literal["lit", "glow", "torch", "darkvision", "dark"]
Thing = TypeVar("Thing", Feature, Group)

_PLAIN_TO_SEE = ("sealed", "portcullis")


def light(delve: Delve) -> Light:
    """What the party sees by."""
    state = delve.state
    if state.phase != "dungeon" or delve.site.areas[state.area].lit:
        return "lit"
    if state.glow_until > state.minutes:
        return "glow"
    if state.torch_lit:
        return "torch"
    return "darkvision" if delve.with_trait("darkvision") else "dark"


def name_of(delve: Delve, area: Area) -> str:
    if area.kind == "passage":
        return (area.name if area.id in delve.world.described else "") or "Passage"
    return (area.name or "Room") if area.id in delve.world.described else "A dark room"


def exits(delve: Delve, area: str) -> list[tuple[str, Link]]:
    """The known exits of an area, each with its id: "north-1".

    Secret doors are numbered last and only once found, so no gap in the ids betrays one.
    """
    plain, secret = delve.site.ways[area]
    if not secret:
        return plain
    known = list(plain)
    for link in secret:
        if link.id in delve.world.found:
            heading = delve.site.heading(link, area)
            count = sum(delve.site.heading(other, area) == heading for _, other in known)
            known.append((f"{heading}-{count + 1}", link))
    return known


def ways(delve: Delve, area: str) -> Sequence[tuple[Target, Exit]]:
    """The same exits, each as options aim at it."""
    place, known = delve.places[area], exits(delve, area)
    key = tuple([link.id for _, link in known]) if delve.site.ways[area][1] else ()
    if (found := place.known_ways.get(key)) is None:
        named = ((exit_id, place.ways[link.id]) for exit_id, link in known)
        found = place.known_ways[key] = [(Target("exit", i, way.name), way) for i, way in named]
    return found


def barrier(delve: Delve, link: Link, area: str) -> Barrier | None:
    """What stops the party from leaving `area` by `link`."""
    door = delve.world.doors.get(link.id)
    if door == "blocked":
        return "blocked"
    if door == "jammed":
        return "stuck"
    kind = link.kind
    if kind == "one-way" or kind == "trapdoor":
        return "one-way" if area == link.b else None
    if kind == "stuck" or kind == "locked" or kind == "sealed" or kind == "portcullis":
        return None if door else kind
    return None


def known_barrier(delve: Delve, link: Link, area: str) -> Barrier | None:
    if link.id in delve.world.examined or link.kind in _PLAIN_TO_SEE:
        return barrier(delve, link, area)
    return None


def has_keys(delve: Delve, link: Link, barrier: Barrier | None) -> bool:
    return barrier == link.kind and bool(link.keys) and all(map(delve.carries, link.keys))


def passable(delve: Delve, link: Link, area: str) -> bool:
    """Whether the party knows of nothing that force or its keys could not get it through."""
    known = known_barrier(delve, link, area)
    return known not in ("sealed", "one-way", "blocked") or has_keys(delve, link, known)


def ahead(delve: Delve, link: Link, area: str) -> Sequence[Area]:
    """The areas beyond an exit, as far as the first room or fork."""
    return delve.places[area].ways[link.id].ahead


def warnings(delve: Delve, way: Exit) -> list[str]:
    """The signs, at an exit, of what waits beyond it."""
    if not way.warners:
        return []
    gone, moved = delve.world.gone, delve.world.posts
    return [g.warning for g in way.warners if g.id not in gone and g.id not in moved]


def features(delve: Delve) -> list[Feature]:
    """Those here that the party knows of. In the dark it finds only what it walks into."""
    return [feature for _, feature in known_features(delve)]


def known_features(delve: Delve) -> Sequence[tuple[Target, Feature]]:
    """The same, each as options aim at it."""
    state, world = delve.state, delve.world
    if state.phase != "dungeon":
        return ()
    place, seen = delve.places[state.area], state.area in world.described
    key: object = (seen, *filter(world.found.__contains__, place.hidden)) if place.hidden else seen
    if world.removed:
        key = key, *(f.id for f in delve.area.features if f.id in world.removed)
    if (known := place.sights.get(key)) is None:
        things = [f for f in delve.area.features if not f.hidden or f.id in world.found]
        things = [f for f in things if f.id not in world.removed]
        if not seen:
            things = [f for f in things if f.kind in ("obstacle", "goal")]
        known = place.sights[key] = targets(things)
    return known


def bars(delve: Delve, feature: Feature) -> bool:
    """Whether the party knows that this feature keeps it from going on."""
    if feature.id in delve.world.overcome:
        return False
    return feature.kind == "obstacle" or (
        feature.kind == "trap" and feature.id in delve.world.examined
    )


def groups(delve: Delve) -> list[Group]:
    """The creatures here."""
    state = delve.state
    here = groups_in(delve, state.area) if state.phase == "dungeon" else []
    if state.visitor:
        return [delve.site.groups[state.visitor], *(g for g in here if g.id != state.visitor)]
    return here


def groups_in(delve: Delve, area: str) -> list[Group]:
    """Those that are in an area now, whether or not they belong there."""
    gone, moved, found = delve.world.gone, delve.world.whereabouts, []
    for group in delve.places[area].groups:
        if group.id not in gone and group.id not in moved:
            found.append(group)
    for group_id, there in moved.items():
        if there == area and group_id not in gone:
            found.append(delve.site.groups[group_id])
    return found


def area_of(delve: Delve, group: Group) -> str | None:
    """None if it is gone, has not come on, or is only a wanderer."""
    if group.id in delve.world.gone:
        return None
    home = None if group.hidden else delve.site.home.get(group.id)
    return delve.world.whereabouts.get(group.id, home)


def survivors(delve: Delve, group: Group) -> Group:
    """The group without those who fell in earlier fights. At least one is always left."""
    losses = delve.world.losses.get(group.id)
    if not losses:
        return group
    left = [
        kind.model_copy(update={"count": max(0, kind.count - losses.count(kind.name))})
        for kind in group.members
    ]
    if not any(kind.count for kind in left):
        left[0] = left[0].model_copy(update={"count": 1})
    return group.model_copy(update={"members": tuple(left)})


def attitude(delve: Delve, group: Group) -> Attitude:
    return delve.world.attitudes.get(group.id, group.attitude)


def opposes(delve: Delve, group: Group) -> bool:
    if group.id in delve.world.overcome or group.id in delve.state.slipped:
        return False
    mood = attitude(delve, group)
    return mood == "hostile" or (mood == "neutral" and group.guards)


def facing(delve: Delve) -> Group | None:
    """The group that must be dealt with before anything else here."""
    state = delve.state
    if state.visitor or (
        state.phase == "dungeon" and (delve.places[state.area].groups or delve.world.whereabouts)
    ):
        for group in groups(delve):
            if opposes(delve, group):
                return group
    return None


def held_back(delve: Delve) -> bool:
    """Whether the way that the party came is the only one that it can take."""
    return facing(delve) is not None or bool(barring(delve))


def barring(delve: Delve) -> list[Target]:
    if delve.state.phase != "dungeon" or not delve.places[delve.state.area].hindrances:
        return []
    return [target for target, feature in known_features(delve) if bars(delve, feature)]


def quiet(delve: Delve) -> bool:
    """Whether no enemy is here at all, heeding the party or not."""
    return not delve.state.slipped and facing(delve) is None


def length_in_feet(area: Area) -> int:
    xs, ys = zip(*area.cells, strict=True)
    return int(10 * (1 + max(max(xs) - min(xs), max(ys) - min(ys))))


def targets(things: Sequence[Thing]) -> list[tuple[Target, Thing]]:
    """Each thing as options aim at it."""
    named: dict[str, tuple[Target, Thing]] = {}
    for thing in things:
        known = target(thing)
        if known.id in named:
            known = replace(known, id=f"{known.id}-{len(named) + 1}")
        named[known.id] = known, thing
    return list(named.values())


@cached_by_identity
def target(thing: Feature | Group) -> Target:
    kind: Literal["feature", "group"] = "feature" if isinstance(thing, Feature) else "group"
    return Target(kind, english.slug(thing.name), thing.name)
