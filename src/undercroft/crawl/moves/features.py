"""The things in an area: looking, searching, traps, and getting the better of them."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, cues, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import doors
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Target

SEARCH = Trial("search", "moderate", "search", ("hidden",))


def problems(delve: Delve) -> list[tuple[Target, Feature]]:
    """What the party knows to be in its way or to hold something.

    These are the features that a spell or a talent may be offered against, by their tags.
    """
    world = delve.world
    return [
        (target, feature)
        for target, feature in surroundings.known_features(delve)
        if surroundings.bars(delve, feature)
        or (
            feature.kind in ("container", "curiosity")
            and feature.reward
            and feature.id in world.examined
            and feature.id not in world.overcome
        )
    ]


def is_a_sign(feature: Feature) -> bool:
    """A trap, or scenery that could be one. Only a search, which takes time, tells them apart."""
    return feature.kind == "trap" or (feature.kind == "scenery" and not feature.approaches)


def search_minutes(delve: Delve) -> int:
    return max(1, delve.rules.exploring.turn_minutes // 2)


def look(delve: Delve, feature: Feature) -> None:
    """A second look only says again what the first one showed."""
    first = feature.id not in delve.world.examined
    delve.world.examined.add(feature.id)
    if text := feature.closer or ("" if first and feature.on_look else feature.seen):
        delve.table.tell(events.Looked(feature.name, text))
    elif not (first and feature.on_look):
        delve.table.tell(events.Looked(feature.name, "It is just what it seems."))
    if feature.kind == "trap" and feature.id not in delve.world.overcome:
        delve.table.tell(events.WayBarred(feature.name))
    if first:
        delve.apply(feature.on_look)


def search(delve: Delve, feature: Feature) -> None:
    delve.world.attempted.add(f"search/{feature.id}")
    if feature.id not in delve.world.examined:
        look(delve, feature)
    told = len(delve.table.told)
    delve.apply(feature.on_search)
    if len(delve.table.told) == told and not (delve.state.fights_due or armed(delve, feature)):
        delve.table.tell(events.FoundNothing(feature.name))
    clock.spend(delve, search_minutes(delve))


def unsearched(delve: Delve) -> bool:
    """Whether the area has been seen, and can yet be searched."""
    here, world = delve.state.area, delve.world
    return here in world.described and f"search/area/{here}" not in world.attempted


def search_area(delve: Delve, hero: Hero) -> None:
    delve.world.attempted.add(f"search/area/{delve.state.area}")
    if not (delve.rules.trials.attempt(delve, SEARCH, hero) and uncover(delve)):
        delve.table.tell(events.Happened("search-fails"))


def uncover(
    delve: Delve, *, secret_doors: bool = True, hidden: bool = True, traps: bool = True
) -> bool:
    """Find what is here to be found, of these kinds. False if there was nothing."""
    area, found = delve.area, False
    for link in delve.site.ways[area.id][1] if secret_doors else ():
        found |= doors.reveal(delve, link)
    for feature in area.features:
        if hidden and cues.can_be_found(feature):
            found |= reveal(delve, feature)
        if traps and armed(delve, feature) and feature.id not in delve.world.examined:
            look(delve, feature)
            found = True
    return found


def reveal(delve: Delve, feature: Feature) -> bool:
    if not feature.hidden or feature.id in delve.world.found or feature.id in delve.world.removed:
        return False
    delve.world.found.add(feature.id)
    if delve.site.home[feature.id] == delve.inside:
        delve.table.tell(
            events.Narrated(feature.seen) if feature.seen else events.Found(feature.name)
        )
    return True


def overcome(delve: Delve, feature: Feature, actor: Hero | None = None) -> None:
    if feature.id not in delve.world.overcome:
        delve.world.overcome.add(feature.id)
        delve.apply(feature.reward, actor)


def remove(delve: Delve, feature: Feature) -> None:
    """It counts as dealt with, but gives no reward."""
    delve.world.removed.add(feature.id)
    delve.world.overcome.add(feature.id)


def armed(delve: Delve, feature: Feature) -> bool:
    world = delve.world
    present = not feature.hidden or feature.id in world.found
    return feature.kind == "trap" and present and feature.id not in world.overcome


def spring_traps(delve: Delve) -> None:
    """The party walks on past whatever it has not noticed."""
    here = delve.area
    for feature in delve.places[here.id].hindrances:
        if armed(delve, feature):
            spring(delve, feature)
            if delve.state.area != here.id:
                return


def spring(delve: Delve, trap: Feature, victim: Hero | None = None) -> None:
    """A trap goes off once."""
    world = delve.world
    world.overcome.add(trap.id)
    world.examined.add(trap.id)
    world.found.add(trap.id)
    delve.apply(trap.sprung, victim)
