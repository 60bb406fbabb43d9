"""A world as the difference from an earlier one, so that saving a move need not write it all.

The difference is data, and is applied without running any rule.
"""

from collections.abc import Sized
from typing import NamedTuple

from msgspec.structs import astuple, replace

from undercroft.crawl.state import World

_FIELDS = World.__struct_fields__
_ITEM_WEIGHT = 12
"""A thing carried takes about as long to write as this many ids."""


class WorldDiff(NamedTuple):
    added: World
    """New members, new or changed entries, and the new ends of lists."""
    replaced: tuple[str, ...] = ()
    """The fields that lost something, or are single values. `added` holds these whole."""


def diff(base: World, world: World) -> WorldDiff:
    parts = zip(_FIELDS, astuple(base), astuple(world), strict=True)
    more = {name: _more(old, new) for name, old, new in parts}
    added = {name: part for name, part in more.items() if part is not None}
    return WorldDiff(replace(world, **added), tuple(name for name in more if name not in added))


def _more(old: object, new: object) -> object:
    """What `new` adds to `old`, or None if it is not `old` and more. Order counts."""
    if isinstance(old, set) and isinstance(new, set):
        more = new - old
        return more if len(old) + len(more) == len(new) else None
    if isinstance(old, list) and isinstance(new, list):
        return new[len(old) :] if new[: len(old)] == old else None
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        return {} if new == old else {k: v for k, v in new.items() if k not in old or old[k] != v}
    return None


def patched(base: World, by: WorldDiff) -> World:
    fields = []
    for name, old, more in zip(_FIELDS, astuple(base), astuple(by.added), strict=True):
        if name in by.replaced or not isinstance(old, set | list | dict):
            fields.append(more)
        else:
            fields.append(old + more if isinstance(old, list) else old | more)
    return World(*fields)


def weight(world: World) -> int:
    """Roughly what it costs to write."""
    things = len(world.pack) + len(world.legacies) + len(world.heirlooms)
    return (
        sum(len(part) for part in astuple(world) if isinstance(part, Sized)) + _ITEM_WEIGHT * things
    )
