"""What these rules add to a floor: a coffin, sunlight, a cure, fire, and magical writing."""

from collections.abc import Collection, Iterator, Sequence

from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.adventure.effects import Fight, Gain, Reveal
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.crawl.toolkit import OWN_PREFIX, Stream
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import read

_FEATURES = read("remedies", dict[str, dict[str, object]])
_CURES = [name for name in _FEATURES if name.startswith("cure")]
_CURES_KNOWN_AT = 5
_WRITINGS = [name for name in _FEATURES if name.startswith("writing")]
_FLOORS_WITH_WRITING = 0.5
_SHILLINGS_A_LEVEL = 10


def coffin_id(floor: int) -> str:
    return f"{OWN_PREFIX}coffin-{floor}"


def place_remedies(stream: Stream, adventure: Adventure, closed: Collection[str]) -> Adventure:
    areas = {area.id: area for area in adventure.areas}
    for floor in adventure.floors:
        here = [area for area in adventure.areas if area.floor == floor.number]
        open_ = [area for area in here if area.id not in closed]
        rooms = [area for area in open_ if area.kind == "room"]
        if not rooms:
            continue
        ends = (adventure.entrance, adventure.goal)
        quiet = [area for area in rooms if not area.groups and area.id not in ends] or rooms
        groups = [group for area in here for group in area.groups]
        for feature in _needed(stream.branch(floor.number), groups, floor.number, floor.level):
            # Fire goes where it will be found early.
            choice = quiet if feature.tags else quiet[: (len(quiet) + 1) // 2]
            area = areas[stream.branch(feature.id).pick(choice).id]
            areas[area.id] = _furnished(area, feature)
        areas |= {area.id: _with_light_well(areas[area.id]) for area in open_ if area.groups}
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
    if stream.branch("writing").chance(_FLOORS_WITH_WRITING):
        writing = _feature(stream.pick(_WRITINGS), f"{OWN_PREFIX}writing-{floor}")
        reward = (*writing.reward, Gain(coins=_SHILLINGS_A_LEVEL * level))
        yield writing.model_copy(update={"reward": reward})


def _with_light_well(area: Area) -> Area:
    """A vampire has stopped up the daylight in its room, and waits for the party to move first."""
    lit = any(feature.id.startswith(f"{OWN_PREFIX}sunlight") for feature in area.features)
    for group in area.groups:
        if not lit and any("vampire" in block_of(kind).specials for kind in group.members):
            sun = _feature("sunlight", f"{OWN_PREFIX}sunlight-{area.id}")
            uncover = Approach.model_validate(_FEATURES["uncover"])
            fight = Fight(group=group.id)
            outcomes = {
                "success": (Reveal(features=(sun.id,)), *uncover.success, fight),
                "failure": (*uncover.failure, fight),
            }
            approaches = (*group.approaches, uncover.model_copy(update=outcomes))
            wary = group.model_copy(update={"approaches": approaches, "attacks": False})
            groups = tuple(wary if other is group else other for other in area.groups)
            return _furnished(area, sun).model_copy(update={"groups": groups})
    return area


def _feature(name: str, feature_id: str) -> Feature:
    return Feature.model_validate({**_FEATURES[name], "id": feature_id})


def _furnished(area: Area, feature: Feature) -> Area:
    return area.model_copy(update={"features": (*area.features, feature)})
