"""What a party that has come to the truth can tell of a deed. It is a bot's way of reading."""

from undercroft.adventure.contents import Approach, Group
from undercroft.adventure.story import SECRET
from undercroft.crawl.delve import Delve
from undercroft.crawl.plot import Deed, deeds_in
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import IntentTag


def tags(delve: Delve, approach: Approach) -> tuple[IntentTag, ...]:
    """Until the players have stated the right conclusion, only that it is a weighty one."""
    if not (deeds := _deeds(approach)):
        return ()
    aims = delve.plot.aims
    if SECRET not in delve.world.clues:
        teaches = any(effect.do == "learn" for effect in approach.success)
        return ("weighty",) if deeds & aims.weighty and not teaches else ()
    if deeds & aims.shunned:
        return ("rash",)
    return ("apt",) if deeds & aims.sought else ()


@cached_by_identity
def _deeds(approach: Approach) -> frozenset[Deed]:
    return frozenset(deeds_in(approach.success))


@cached_by_identity
def is_at_the_heart(group: Group) -> bool:
    """Whether the story's question is about them, whatever its answer."""
    return any(way.needs and SECRET in way.needs.clues for way in group.approaches)


def left_undone(delve: Delve) -> list[str]:
    """The areas, other than the goal's, where something that the truth calls for can be done."""
    world, deeds = delve.world, delve.plot.aims.places
    if SECRET not in world.clues:
        return []
    return [area for flag, area in deeds if flag not in world.flags]
