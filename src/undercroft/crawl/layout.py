"""What is worked out once about each area, for all the games that are played on a site."""

from msgspec import Struct

from undercroft.adventure.bearings import way_name
from undercroft.adventure.contents import Feature, Group, Trigger
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import AreaRule, Direction
from undercroft.adventure.walks import feet_across
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import Target

__all__ = ["Exit", "Place", "places", "way_name"]


class Exit(Struct, frozen=True):
    """A link, as it is from one of its sides."""

    link: Link
    name: str
    heading: Direction
    beyond: str
    hint: str
    ahead: tuple[Area, ...]
    """The areas beyond it, as far as the first room or fork."""
    warners: tuple[Group, ...]
    """The groups in those that leave signs here."""


class Place(Struct, frozen=True):
    groups: tuple[Group, ...]
    """Those that are not hidden."""
    triggers: dict[str, list[tuple[str, Trigger]]]
    """Its own and the adventure's, by occasion, each with the key under which it is spent."""
    rules: frozenset[AreaRule]
    """Those that hold at any time."""
    hidden: tuple[str, ...]
    """The ids of its hidden features."""
    hindrances: tuple[Feature, ...]
    """Its obstacles and traps."""
    feet: int
    """Of walking, to cross it."""
    ways: dict[str, Exit]
    """By link id, secret doors included."""
    has_doors: bool
    """Some way out is shut until it is opened."""
    sights: dict[object, list[tuple[Target, Feature]]] = {}
    """The features in sight, under all that this depends on. `surroundings` fills it."""
    known_ways: dict[tuple[str, ...], list[tuple[Target, Exit]]] = {}
    """Likewise the exits."""


@cached_by_identity
def places(site: Site) -> dict[str, Place]:
    return {area.id: _place(site, area) for area in site.adventure.areas}


def _place(site: Site, area: Area) -> Place:
    triggers: dict[str, list[tuple[str, Trigger]]] = {}
    for trigger in area.triggers + site.adventure.triggers:
        triggers.setdefault(trigger.on, []).append((f"trigger/{trigger.id}", trigger))
    return Place(
        tuple(group for group in area.groups if not group.hidden),
        triggers,
        frozenset(held.rule for held in area.rules),
        tuple(feature.id for feature in area.features if feature.hidden),
        tuple(feature for feature in area.features if feature.kind in ("obstacle", "trap")),
        feet_across(area),
        {link.id: _way(site, link, area.id) for link in site.links_at[area.id]},
        any(link.forceable for link in site.links_at[area.id]),
    )


def _way(site: Site, link: Link, area: str) -> Exit:
    ahead = _ahead(site, link, area)
    warners = tuple(group for beyond in ahead for group in beyond.groups if group.warning)
    hint = link.hints[area != link.a]
    name, heading = site.way_name(link, area), site.heading(link, area)
    return Exit(link, name, heading, link.beyond(area), hint, ahead, warners)


def _ahead(site: Site, link: Link, area: str) -> tuple[Area, ...]:
    areas: list[Area] = []
    while len(areas) < 20:
        area = link.beyond(area)
        areas.append(site.areas[area])
        onward = [other for _, other in site.ways[area][0] if other is not link]
        if areas[-1].kind == "room" or len(onward) != 1:
            break
        link = onward[0]
    return tuple(areas)
