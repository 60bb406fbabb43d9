"""What must lie on a floor because of the monsters there: a coffin, a cure, fire."""

from collections.abc import Iterator, Sequence

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.crawl.toolkit import OWN_PREFIX, Stream
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import read

_FEATURES = read("remedies", dict[str, dict[str, object]])
_CURES = [name for name in _FEATURES if name.startswith("cure")]
_CURES_KNOWN_AT = 5


def coffin_id(floor: int) -> str:
    return f"{OWN_PREFIX}coffin-{floor}"


def place_remedies(stream: Stream, adventure: Adventure) -> Adventure:
    areas = {area.id: area for area in adventure.areas}
    for floor in adventure.floors:
        here = [area for area in adventure.areas if area.floor == floor.number]
        rooms = [area for area in here if area.kind == "room"] or here
        if not rooms or any(f.id.startswith(OWN_PREFIX) for area in here for f in area.features):
            continue
        ends = (adventure.entrance, adventure.goal)
        quiet = [area for area in rooms if not area.groups and area.id not in ends] or rooms
        groups = [group for area in here for group in area.groups]
        for feature in _needed(stream.branch(floor.number), groups, floor.number, floor.level):
            # Fire goes where it will be found early.
            choice = quiet if feature.tags else quiet[: (len(quiet) + 1) // 2]
            area = areas[stream.branch(feature.id).pick(choice).id]
            areas[area.id] = _furnished(area, feature)
    return adventure.model_copy(update={"areas": tuple(areas.values())})


def _needed(stream: Stream, groups: Sequence[Group], floor: int, level: int) -> Iterator[Feature]:
    kinds = (kind for group in groups for kind in group.members)
    specials = {special for kind in kinds for special in block_of(kind).specials}
    if "vampire" in specials:
        yield _feature("coffin", coffin_id(floor))
    if level < _CURES_KNOWN_AT and specials & {"disease", "poison"}:
        yield _feature(stream.pick(_CURES), f"{OWN_PREFIX}cure-{floor}")
    if "rises" in specials:
        yield _feature("fire", f"{OWN_PREFIX}fire-{floor}")


def _feature(name: str, feature_id: str) -> Feature:
    return Feature.model_validate({**_FEATURES[name], "id": feature_id})


def _furnished(area: Area, feature: Feature) -> Area:
    return area.model_copy(update={"features": (*area.features, feature)})
