"""Carries the difference between two builds of an adventure over to a third, edited copy."""

from typing import Any, TypeVar

from pydantic import BaseModel

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.crawl.protocol.stocking import OWN_PREFIX

M = TypeVar("M", bound=BaseModel)


def spliced(kept: Adventure, before: Adventure, after: Adventure, whole: Adventure) -> Adventure:
    """`kept`, with what changed from `before` to `after`, as the rule set finished it in `whole`.

    All else stays as it is in `kept`, with any changes made by hand or by the rule set.
    """
    mended = _model(kept, before, after, whole)
    # The rule set may have put something of its own into a part that was taken from `whole`.
    text = "".join(new.model_dump_json() for new in mended.areas if new not in kept.areas)
    extras: dict[str, tuple[Any, ...]] = {}
    if f'"{OWN_PREFIX}' in text:
        finished = {area.id: area for area in whole.areas}
        extras["areas"] = tuple(_with_own(area, finished.get(area.id)) for area in mended.areas)
    for table in ("items", "clues"):
        have = getattr(mended, table)
        ids = {thing.id for thing in have}
        extras[table] = have + tuple(
            thing
            for thing in getattr(whole, table)
            if thing.id.startswith(OWN_PREFIX) and thing.id not in ids and f'"{thing.id}"' in text
        )
    return mended.model_copy(update=extras)


def _with_own(area: Area, finished: Area | None) -> Area:
    """With any feature of the rule set's own that its creatures now refer to."""
    groups, ids = "".join(g.model_dump_json() for g in area.groups), {f.id for f in area.features}
    missing = tuple(
        feature
        for feature in (finished.features if finished else ())
        if feature.id.startswith(OWN_PREFIX)
        and feature.id not in ids
        and f'"{feature.id}"' in groups
    )
    return area.model_copy(update={"features": area.features + missing}) if missing else area


def _model(kept: M, before: M, after: M, whole: M) -> M:
    changes = {}
    for field, old in before.__dict__.items():
        new = getattr(after, field)
        if new != old:
            mine, final = getattr(kept, field), getattr(whole, field)
            if field in ("areas", "links", "floors", "features", "groups", *_TABLES):
                changes[field] = _things(mine, old, new, final, deep=field not in _TABLES)
            elif field == "story":
                changes[field] = _model(mine, old, new, final)
            else:
                changes[field] = final
    return kept.model_copy(update=changes)


_TABLES = ("items", "clues", "people", "factions", "triggers", "wanderers", "wayside")


def _things(*versions: tuple[Any, ...], deep: bool) -> tuple[Any, ...]:
    kept, before, after, whole = ({_key(thing): thing for thing in v} for v in versions)
    things = []
    for key in kept | after:
        if key not in after:
            things += [] if key in before else [kept[key]]
        elif before.get(key) == after[key]:
            things += [kept[key]] if key in kept else []
        elif deep and key in kept and key in before and _same_thing(before[key], after[key]):
            things.append(_model(kept[key], before[key], after[key], whole.get(key, after[key])))
        else:
            things.append(whole.get(key, after[key]))
    return tuple(things)


def _key(thing: Any) -> object:
    return getattr(thing, "id", None) or thing.number


def _same_thing(old: Any, new: Any) -> bool:
    """False for a feature or a group that has only inherited the other's id."""
    return hasattr(old, "cells") or all(
        getattr(old, field, None) == getattr(new, field, None) for field in ("name", "members")
    )
