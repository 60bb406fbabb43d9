"""Groups on the move: coming in on the party, and leaving it."""

from undercroft.adventure.contents import Group
from undercroft.crawl import events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import reactions


def send(delve: Delve, group: Group, area: str) -> None:
    """It goes there at once, and gives up any round."""
    state, world = delve.state, delve.world
    if group.id in world.gone:
        return
    here, was = state.area if state.phase == "dungeon" else "", surroundings.area_of(delve, group)
    world.posts[group.id] = world.whereabouts[group.id] = area
    world.errands.pop(group.id, None)
    if was == here != area:
        state.slipped = [other for other in state.slipped if other != group.id]
        delve.table.tell(events.GroupDid(group.name, "leaves"))
    elif area == here != was:
        delve.table.tell(events.GroupDid(group.name, "arrives"))
        reactions.come_upon(delve, group)
