"""What one Stealthy or invisible character can do about foes whom the rest could never pass."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import (
    Move,
    Trial,
    aimed_move,
    meeting,
    party,
    reactions,
    surroundings,
)
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.events import Did
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.trials import stealth


def moves(delve: Delve, group: Group) -> Iterator[Move]:
    attempted = delve.world.attempted
    if f"fooled/{group.id}" in attempted or group.id not in delve.site.home:
        return
    acts = {"creep": _creep} if _can_go_alone(delve, group) else {}
    if attempted.isdisjoint((f"loot/{group.id}", f"pilfer/{group.id}")):
        acts["pilfer"] = _pilfer
    for hero in delve.able():
        if prospect := stealth.alone(delve, hero):
            for verb, act in acts.items():
                move = prospect.onto(aimed_move(verb, surroundings.target(group), act, group, hero))
                move.id, move.about = f"{verb}:{hero.id}", (hero.name, group.name)
                move.who, move.costs = hero.id, (hero.id,)
                yield move


def _can_go_alone(delve: Delve, group: Group) -> bool:
    """The rest need somewhere to wait. Someone alone and unnoticed can simply sneak."""
    if len(delve.present()) == 1:
        return group.id in delve.world.aware
    link = delve.site.links.get(delve.state.came_by or "")
    way_back = link is not None and not surroundings.barrier(delve, link, delve.state.area)
    return way_back and party.together(delve)


def _creep(delve: Delve, group: Group, hero: Adventurer) -> None:
    if not stealth.unnoticed(delve, replace(stealth.SNEAK, group=group), [hero]):
        avoiding_fights.not_fooled(delve, group)
        return
    rest = [other for other in delve.present() if other is not hero]
    for other in rest:
        link = delve.site.links[delve.state.came_by or ""]
        other.waiting, other.area, other.came_by = True, link.beyond(delve.state.area), link.id
    delve.table.tell(Did("crept-ahead" if rest else "crept", hero.name, group.name))
    reactions.slip_past(delve, group)


def _pilfer(delve: Delve, group: Group, hero: Adventurer) -> None:
    delve.world.attempted.add(f"pilfer/{group.id}")
    meeting.steal(delve, group, Trial("sleight of hand", "moderate", "steal"), hero)
