"""How creatures take the party: noticing it, barring its way, attacking it and letting it by."""

from typing import Literal

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Attitude
from undercroft.crawl import events, surroundings, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Surprised


def encounter(delve: Delve) -> None:
    """The party has just come upon whoever is here."""
    for group in surroundings.groups(delve):
        come_upon(delve, group)


def come_upon(delve: Delve, group: Group) -> None:
    meet(delve, group)
    if group.id not in delve.world.aware:
        asleep = group.asleep and group.id not in delve.world.whereabouts
        if asleep or not delve.rules.exploring.noticed(delve, group):
            if surroundings.opposes(delve, group):
                delve.table.tell(events.GroupDid(group.name, "unaware"))
            return
        delve.world.aware.add(group.id)
    react(delve, group)


def meet(delve: Delve, group: Group) -> None:
    if first_time(delve, "met", group):
        delve.table.tell(events.Met(tuple(kind.name for kind in group.members)))


def react(delve: Delve, group: Group) -> None:
    if not surroundings.opposes(delve, group):
        return
    if group.attacks and surroundings.attitude(delve, group) == "hostile":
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
    meet(delve, group)
    delve.table.tell(
        events.Narrated(delve.site.seen(group))
        if group.seen
        else events.GroupDid(group.name, "comes")
    )
    react(delve, group)


def noise(delve: Delve) -> None:
    """It carries to the next room or fork in every direction."""
    state, world = delve.state, delve.world
    if state.phase != "dungeon":
        return
    for link in delve.site.links_at[state.area]:
        for area in surroundings.ahead(delve, link, state.area):
            world.aware.update(group.id for group in area.groups)
    for group in surroundings.groups(delve):
        if group.id not in world.aware:
            rouse(delve, group)
    triggers.fire(delve, "noise")


def rouse(delve: Delve, group: Group) -> None:
    """A group that is here notices the party."""
    delve.world.aware.add(group.id)
    if group.id in delve.state.slipped:
        delve.state.slipped.remove(group.id)
    delve.table.tell(events.GroupDid(group.name, "roused"))
    react(delve, group)


def sway(delve: Delve, target: str, attitude: Attitude) -> None:
    """Change the attitude of a group, or of all of a faction's."""
    for group in delve.site.groups.values():
        # Peace with a whole faction does not cool those of it who are friends already.
        warmer = attitude == "neutral" and surroundings.attitude(delve, group) == "friendly"
        if target == group.id or (target == group.faction and not warmer):
            delve.world.attitudes[group.id] = attitude
            if attitude == "hostile":
                delve.world.overcome.discard(group.id)
    for group in surroundings.groups(delve):
        if target in (group.id, group.faction):
            delve.table.tell(events.GroupDid(group.name, surroundings.attitude(delve, group)))


def overcome(delve: Delve, group: Group, how: Literal["fight", "wits"] = "wits") -> None:
    """It bars the way no longer."""
    if how == "wits" and group in surroundings.groups(delve) and surroundings.opposes(delve, group):
        delve.table.tell(events.GroupDid(group.name, "yields"))
    delve.world.overcome.add(group.id)
    if delve.state.visitor == group.id:
        delve.state.visitor = None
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
