"""What must lie on a floor because of the monsters there: a coffin, a cure, fire."""

from collections.abc import Iterator, Sequence

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.crawl.protocol.stocking import OWN_PREFIX
from undercroft.engine.streams import Stream
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import read

_FEATURES = read("remedies", dict[str, dict[str, object]])
_CURES_KNOWN_AT = 5


def coffin_id(group: str) -> str:
    return f"{OWN_PREFIX}coffin-{group}"


def place_remedies(stream: Stream, adventure: Adventure) -> Adventure:
    areas = {area.id: area for area in adventure.areas}
    for floor in adventure.floors:
        here = [area for area in adventure.areas if area.floor == floor.number]
        rooms = [area for area in here if area.kind == "room"] or here
        if not rooms or any(f.id.startswith(OWN_PREFIX) for area in here for f in area.features):
            continue
        quiet = [area for area in rooms if not area.groups and area.id != adventure.goal] or rooms
        groups = [group for area in here for group in area.groups]
        for feature in _needed(groups, floor.number, floor.level):
            # Cures and fire go where they will be found early.
            choice = quiet if "coffin" in feature.tags else quiet[: (len(quiet) + 1) // 2]
            area = areas[stream.branch(feature.id).pick(choice).id]
            areas[area.id] = _furnished(area, feature)
    return adventure.model_copy(update={"areas": tuple(areas.values())})


def _needed(groups: Sequence[Group], floor: int, level: int) -> Iterator[Feature]:
    specials = set()
    for group in groups:
        own = {special for kind in group.members for special in block_of(kind).specials}
        specials |= own
        if "vampire" in own:
            yield _feature("coffin", coffin_id(group.id))
    if level < _CURES_KNOWN_AT and specials & {"disease", "poison"}:
        yield _feature("cure", f"{OWN_PREFIX}cure-{floor}")
    if "rises" in specials:
        yield _feature("fire", f"{OWN_PREFIX}fire-{floor}")


def _feature(name: str, feature_id: str) -> Feature:
    return Feature.model_validate({**_FEATURES[name], "id": feature_id})


def _furnished(area: Area, feature: Feature) -> Area:
    return area.model_copy(update={"features": (*area.features, feature)})
