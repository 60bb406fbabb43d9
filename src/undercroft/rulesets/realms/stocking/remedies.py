"""What these rules add to a floor: a coffin, sunlight, a cure, and magical writing."""

from collections.abc import Collection

from undercroft.adventure.contents import Approach, Feature
from undercroft.adventure.effects import Fight, Gain, Reveal
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor
from undercroft.crawl.toolkit import OWN_PREFIX, Stream, spaces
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
        areas |= _remedied(stream.branch(floor.number), adventure, floor, closed)
    return adventure.model_copy(update={"areas": tuple(areas.values())})


def _remedied(
    stream: Stream, adventure: Adventure, floor: Floor, closed: Collection[str]
) -> dict[str, Area]:
    here = {area.id: area for area in adventure.areas if area.floor == floor.number}
    kinds = (kind for area in here.values() for group in area.groups for kind in group.members)
    specials = {special for kind in kinds for special in block_of(kind).specials}
    vacant = stream.shuffled(area.id for area in spaces.vacant(adventure, floor.number, closed))
    open_ = [area for area in here.values() if area.id not in closed]

    def place(feature: Feature, area: str) -> None:
        here[area] = _furnished(here[area], feature)

    if "vampire" in specials and open_:
        # The rules cannot do without it, so it goes in the barest room if nowhere is vacant.
        barest = min(open_, key=lambda area: (bool(area.groups), len(area.features)))
        place(_feature("coffin", coffin_id(floor.number)), vacant.pop() if vacant else barest.id)
    if floor.level < _CURES_KNOWN_AT and specials & {"disease", "poison"}:
        herbs = [(a, f) for a, f in spaces.own_things(here.values(), closed) if "herbs" in f.tags]
        if herbs:
            here[herbs[0][0].id] = _with_physic(*herbs[0])
        elif vacant:
            place(_feature(stream.pick(_CURES), f"{OWN_PREFIX}cure-{floor.number}"), vacant.pop())
    if stream.branch("writing").chance(_FLOORS_WITH_WRITING):
        if locks := [own for own in spaces.own_things(here.values(), closed) if _is_safe(own[1])]:
            here[locks[0][0].id] = _spellbound(*locks[0])
        elif vacant and not adventure.story.truth:
            writing = _feature(stream.pick(_WRITINGS), f"{OWN_PREFIX}writing-{floor.number}")
            reward = (*writing.reward, Gain(coins=_SHILLINGS_A_LEVEL * floor.level))
            place(writing.model_copy(update={"reward": reward}), vacant.pop())
    return here | {area.id: _with_light_well(here[area.id]) for area in open_ if area.groups}


def _is_safe(feature: Feature) -> bool:
    """A hoard is locked in it."""
    hoard = any(effect.do == "gain" and effect.share for effect in feature.reward)
    return hoard and "lock" in feature.tags and feature.closer not in dict(feature.mentions)


def _spellbound(area: Area, safe: Feature) -> Area:
    if "writing" in safe.tags:
        return area
    closer = f"{safe.closer} {_FEATURES['lock']['closer']}".strip()
    changes = {"closer": closer, "tags": (*safe.tags, "writing", "magic")}
    return spaces.with_feature(area, safe.model_copy(update=changes))


def _with_physic(area: Area, herbs: Feature) -> Area:
    dose = Approach.model_validate(_FEATURES["dose"])
    ways = (*(way for way in herbs.approaches if way != dose), dose)
    return spaces.with_feature(area, herbs.model_copy(update={"approaches": ways}))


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
