"""A world as the difference from an earlier one, so that saving a move need not write it all.

The difference is data, and is applied without running any rule.
"""

from typing import Any, NamedTuple

from msgspec.structs import astuple

from undercroft.crawl.state import World

_FIELDS = World.__struct_fields__
_ITEM_WEIGHT = 12
"""A thing carried takes about as long to write as this many ids."""


class WorldDiff(NamedTuple):
    added: World
    """New members, new or changed entries, and the new ends of lists."""
    replaced: tuple[str, ...] = ()
    """The fields that lost something. `added` holds these whole."""


def diff(base: World, world: World) -> WorldDiff:
    added, replaced = [], []
    for name, old, new in zip(_FIELDS, astuple(base), astuple(world), strict=True):
        more = _more(old, new)
        if more is None:
            replaced.append(name)
        added.append(new if more is None else more)
    return WorldDiff(World(*added), tuple(replaced))


def _more(old: Any, new: Any) -> Any:
    """What `new` adds to `old`, or None if it is not `old` and more. Order counts."""
    if isinstance(new, set):
        more = new - old
        return more if len(old) + len(more) == len(new) else None
    if list(new)[: len(old)] != list(old):
        return None
    if isinstance(new, list):
        return new[len(old) :]
    return {} if new == old else {k: v for k, v in new.items() if k not in old or old[k] != v}


def patched(base: World, by: WorldDiff) -> World:
    return World(
        *(
            more if name in by.replaced else old + more if isinstance(old, list) else old | more
            for name, old, more in zip(_FIELDS, astuple(base), astuple(by.added), strict=True)
        )
    )


def weight(world: World) -> int:
    """Roughly what it costs to write."""
    things = len(world.pack) + len(world.legacies) + len(world.heirlooms)
    return sum(map(len, astuple(world))) + _ITEM_WEIGHT * things
