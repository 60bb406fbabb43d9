"""Whether the party has any reason to think that a search will pay."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import surroundings
from undercroft.crawl.delve import Delve

_TELLTALE = ("hidden", "tracks")


def invites_a_search(delve: Delve, feature: Feature) -> bool:
    """Whatever has not been looked at does, so that a trap is one sign among many."""
    return feature.id not in delve.world.examined or bool(feature.on_search)


def something_hidden(delve: Delve) -> bool:
    """Whether the area hides something, and a sign, a clue or the party's map points to it."""
    world, here = delve.world, delve.state.area
    if not (secret := delve.site.ways[here][1]) and not delve.places[here].hidden:
        return False
    doors = [link for link in secret if link.id not in world.found]
    things = [
        feature.id
        for feature in delve.area.features
        if feature.hidden and feature.id not in world.found and can_be_found(feature)
    ]
    if not (doors or things):
        return False
    return (
        any(tag in _TELLTALE for seen in surroundings.features(delve) for tag in seen.tags)
        or any(link.beyond(here) in world.mapped for link in doors)
        or any(delve.site.clues[clue].about in (here, *things) for clue in world.clues)
    )


def can_be_found(feature: Feature) -> bool:
    """A hidden trap, obstacle or goal is a later step of a challenge, which only it reveals."""
    return feature.kind in ("scenery", "container", "curiosity")
