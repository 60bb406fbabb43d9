"""Where a rule set may add things of its own, given that a room holds one idea."""

from collections.abc import Collection, Iterable

from undercroft.adventure.contents import Feature
from undercroft.adventure.effects import Effects, Gain
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area


def vacant(adventure: Adventure, floor: int, closed: Collection[str]) -> list[Area]:
    """The areas with nothing in them and no scene, which are mostly passages."""
    ends = {adventure.entrance, adventure.goal, *closed}
    return [
        area
        for area in adventure.areas
        if area.floor == floor and area.id not in ends and not (area.scenes or area.things)
    ]


def own_things(areas: Iterable[Area], closed: Collection[str]) -> list[tuple[Area, Feature]]:
    """The features that are plain to see, and are no part of a puzzle or a person's writing."""
    return [
        (area, feature)
        for area in areas
        if area.id not in closed
        for feature in area.features
        if feature.kind in ("scenery", "curiosity", "container")
        and not (feature.hidden or feature.written)
    ]


def with_feature(area: Area, feature: Feature) -> Area:
    """It takes the place of any that has its id."""
    features = {held.id: held for held in (*area.features, feature)}
    return area.model_copy(update={"features": tuple(features.values())})


def stowed(feature: Feature, items: Iterable[str]) -> Feature | None:
    """With `items` in its hoard, if it has one."""
    for field in ("on_search", "reward"):
        effects: Effects = getattr(feature, field)
        if any(isinstance(effect, Gain) and effect.share for effect in effects):
            return feature.model_copy(update={field: (*effects, Gain(items=tuple(items)))})
    return None
