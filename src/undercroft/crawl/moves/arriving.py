"""What any sensible player would do, done for them: free looks, greetings, loot and meals."""

from undercroft.adventure.contents import Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.places import Area
from undercroft.crawl import events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import features, meeting, resting
from undercroft.engine.caching import cached_by_identity

_HARMLESS = frozenset(("say", "learn", "reveal", "map", "edge", "gain"))


def take_in(delve: Delve) -> None:
    """After every move that leaves the party at peace. What has a price is left as a choice."""
    state, world = delve.state, delve.world
    if state.over or state.fights_due or not (state.phase == "dungeon" or state.visitor):
        return
    if not delve.anyone_able():
        return
    facing = None
    if groups := surroundings.groups(delve):
        facing = surroundings.facing(delve)
        for group in [facing] if facing else groups:
            if group.id not in world.examined and _free_to_greet(delve, group):
                meeting.greet(delve, group, unasked=True)
    if facing:
        delve.rules.exploring.size_up(delve, facing)
        return
    if world.fallen:
        for group in meeting.fallen_here(delve):
            if _harmless(group.loot):
                meeting.loot(delve, group, unasked=True)
    while not world.examined.issuperset(_free_to_look_at(delve.area)) and _glance(delve):
        pass
    resting.eat_if_hungry(delve)


def _harmless(effects: Effects) -> bool:
    return all(effect.do in _HARMLESS for effect in effects)


def _free_to_greet(delve: Delve, group: Group) -> bool:
    """Not if it would wake them, or give the party away."""
    state, world = delve.state, delve.world
    if group.id in state.slipped or not _harmless(group.on_greet):
        return False
    if state.phase == "dungeon" and state.area not in world.described:
        return False
    if group.id in world.aware:
        return True
    peaceful = surroundings.attitude(delve, group) != "hostile" and not group.guards
    return peaceful and not group.asleep


@cached_by_identity
def _free_to_look_at(area: Area) -> frozenset[str]:
    plain = (feature for feature in area.features if not features.is_a_sign(feature))
    return frozenset(feature.id for feature in plain if _harmless(feature.on_look))


def _glance(delve: Delve) -> bool:
    """Take in one more thing, which may show another. False when there is none."""
    world, free = delve.world, _free_to_look_at(delve.area)
    for _, feature in surroundings.known_features(delve):
        if feature.id in world.examined:
            continue
        if feature.id in free and delve.state.area in world.described:
            world.examined.add(feature.id)
            if feature.closer and feature.id not in world.overcome:
                delve.table.tell(events.Noticed(feature.name, feature.closer))
            delve.apply(feature.on_look)
            return True
    return False
