"""How creatures take the party: noticing it, barring its way, attacking it and letting it by."""

from typing import Literal

from undercroft.adventure.contents import Group
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Attitude
from undercroft.crawl import errands, events, surroundings, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Surprised


def encounter(delve: Delve) -> None:
    """The party has just come upon whoever is here."""
    for group in surroundings.groups(delve):
        come_upon(delve, group)


def come_upon(delve: Delve, group: Group) -> None:
    world = delve.world
    if group.id in world.errands and (group.round or group.id in world.whereabouts):
        cross_paths(delve, group)
    if group.id in world.aware and f"met/{group.id}" not in world.attempted:
        if group.id in world.warned:
            delve.table.tell(events.GroupDid(group.name, "warned"))
        elif group.asleep and group.id not in world.whereabouts:
            delve.table.tell(events.GroupDid(group.name, "woken"))
    meet(delve, group)
    if group.id not in delve.world.aware:
        asleep = group.asleep and group.id not in delve.world.whereabouts
        if asleep or not delve.rules.exploring.noticed(delve, group):
            if group is surroundings.facing(delve):
                delve.table.tell(events.GroupDid(group.name, "unaware"))
            return
        delve.world.aware.add(group.id)
    react(delve, group)


def cross_paths(delve: Delve, group: Group) -> None:
    if first_time(delve, "crossed", group):
        delve.table.tell(events.CrossedPaths())


def meet(delve: Delve, group: Group) -> None:
    if first_time(delve, "met", group):
        delve.table.tell(events.Met(tuple(kind.name for kind in group.members)))


def react(delve: Delve, group: Group) -> None:
    if not surroundings.opposes(delve, group):
        return
    hostile = surroundings.attitude(delve, group) == "hostile"
    if hostile and delve.rules.exploring.attacks(delve, group):
        provoke(delve, group)
    else:
        delve.table.tell(events.GroupDid(group.name, "bars"))


def visit(delve: Delve, group: Group) -> None:
    """Wanderers come upon the party. They are new ones each time."""
    world = delve.world
    for memory in (world.gone, world.overcome, world.examined):
        memory.discard(group.id)
    world.attitudes.pop(group.id, None)
    world.attempted.discard(f"parley/{group.id}")
    world.aware.add(group.id)
    delve.state.visitor = group.id
    if delve.inside:
        delve.table.tell(events.CrossedPaths())
    meet(delve, group)
    delve.table.tell(
        events.Narrated(delve.site.seen(group))
        if group.seen
        else events.GroupDid(group.name, "comes")
    )
    react(delve, group)


def noise(delve: Delve) -> None:
    """It carries to the next room or fork in every direction, and further to those who answer."""
    state, world = delve.state, delve.world
    if state.phase != "dungeon":
        return
    sources = [state.area]
    for link in delve.site.links_at[state.area]:
        if _wakes(delve, link, state.area) and (not link.secret or link.id in world.found):
            delve.table.tell(events.Stirred(delve.site.heading(link, state.area)))
        sources += (area.id for area in surroundings.ahead(delve, link, state.area))
    alarms = [area for area in sources if _sets_off_an_alarm(delve, area)]
    for area in alarms:
        for link in delve.site.links_at[area]:
            _wakes(delve, link, area)
    for group in surroundings.groups(delve):
        if group.id not in world.aware or group.id in state.slipped:
            rouse(delve, group)
    for area in (state.area, *alarms) if delve.plot.answerers else ():
        if (answer := delve.site.walks.answer(area)) and errands.call(delve, answer.group):
            delve.table.tell(events.Happened("answered"))
    triggers.fire(delve, "noise")


def _wakes(delve: Delve, link: Link, source: str) -> bool:
    """Those beyond a link hear a noise. True if it is news to any who would bar the way."""
    stirred, aware = False, delve.world.aware
    for area in surroundings.ahead(delve, link, source):
        for group in surroundings.groups_in(delve, area.id) if area.id != delve.inside else ():
            stirred |= group.id not in aware and surroundings.opposes(delve, group)
            aware.add(group.id)
    return stirred


def _sets_off_an_alarm(delve: Delve, area: str) -> bool:
    """Such as geese: a watcher that makes a noise of its own when the party is clumsy."""
    world = delve.world
    for feature in delve.places[area].hindrances:
        key = f"alarm/{feature.id}"
        if "watcher" not in feature.tags or feature.id in world.overcome or key in world.attempted:
            continue
        if any(effect.do == "noise" for way in feature.approaches for effect in way.failure):
            world.attempted.add(key)
            delve.table.tell(events.SetOff(feature.name if area in world.described else "an alarm"))
            return True
    return False


def rouse(delve: Delve, group: Group) -> None:
    """A group that is here notices the party."""
    delve.world.aware.add(group.id)
    if group.id in delve.state.slipped:
        delve.state.slipped.remove(group.id)
    delve.table.tell(events.GroupDid(group.name, "roused"))
    react(delve, group)


def sway(delve: Delve, target: str, attitude: Attitude, *, announce: bool = False) -> None:
    """Change the attitude of a group, or of all of a faction's. `announce` is for the absent."""
    here, absent = surroundings.groups(delve), False
    for group in delve.site.groups.values():
        # Peace with a whole faction does not cool those of it who are friends already.
        warmer = attitude == "neutral" and surroundings.attitude(delve, group) == "friendly"
        if target == group.id or (target == group.faction and not warmer):
            turned = surroundings.attitude(delve, group) != attitude
            absent |= turned and group not in here and bool(surroundings.area_of(delve, group))
            delve.world.attitudes[group.id] = attitude
            if attitude == "hostile":
                delve.world.overcome.discard(group.id)
    for group in here:
        if target in (group.id, group.faction):
            delve.table.tell(events.GroupDid(group.name, surroundings.attitude(delve, group)))
    if absent and announce and not delve.off_stage:
        named = delve.site.factions.get(target) or delve.site.groups[target]
        delve.table.tell(events.GroupDid(named.name, attitude))


def overcome(delve: Delve, group: Group, how: Literal["fight", "wits"] = "wits") -> None:
    """It bars the way no longer."""
    passer_by = delve.state.stage and group.attitude != "hostile"
    barred = not passer_by and group in surroundings.groups(delve)
    if how == "wits" and barred and surroundings.opposes(delve, group):
        delve.table.tell(events.GroupDid(group.name, "yields"))
    delve.world.overcome.add(group.id)
    if delve.state.visitor == group.id:
        delve.state.visitor = None
    if not delve.off_stage:
        _credit(delve, group, how)
    if first_time(delve, "reward", group):
        delve.apply(group.reward)


def dismiss(delve: Delve, group: Group) -> None:
    if group in surroundings.groups(delve):
        delve.table.tell(events.GroupDid(group.name, "gone"))
    delve.world.gone.add(group.id)
    overcome(delve, group)


def slip_past(delve: Delve, group: Group) -> None:
    """It pays the party no heed until the party leaves."""
    if delve.state.visitor == group.id:
        delve.state.visitor = None
    else:
        delve.state.slipped.append(group.id)
    _credit(delve, group, "stealth")


def _credit(delve: Delve, group: Group, how: Literal["fight", "wits", "stealth"]) -> None:
    if group.id in delve.site.home and first_time(delve, "credit", group):
        delve.rules.fortunes.overcame(delve, group, how)


def first_time(delve: Delve, what: str, group: Group) -> bool:
    key = f"{what}/{group.id}"
    first = key not in delve.world.attempted
    delve.world.attempted.add(key)
    return first


def provoke(delve: Delve, group: Group, surprised: Surprised = None) -> None:
    """A fight begins as soon as this move, and any fight in progress, has ended."""
    state = delve.state
    fought = state.fight.group if state.fight else None
    if group.id not in delve.world.gone and group.id not in (fought, *dict(state.fights_due)):
        state.fights_due.append((group.id, surprised))
