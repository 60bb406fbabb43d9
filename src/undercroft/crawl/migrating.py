"""Bringing a rule set's part of a saved state up to date."""

from collections.abc import Callable, Mapping

from msgspec import Struct, convert

from undercroft.adventure.model import HouseRules

SavedState = dict[str, object]
"""A `State` as parsed JSON. Leave its `world` alone: that is stored as a difference."""
Migration = Callable[[SavedState], SavedState]


class Version1(Struct):
    """Version 1 kept only the house rules that were chosen, and its records were named counters."""

    house: HouseRules = {}
    records: dict[str, int] = {}

    def under(self, prefix: str) -> dict[str, int]:
        """The counters that were called `prefix/NAME`, by that name."""
        parts = ((key.partition("/"), count) for key, count in self.records.items())
        return {name: count for (first, _, name), count in parts if first == prefix}


def from_version_1(
    defaults: HouseRules, records: Callable[[Version1], Mapping[str, object]]
) -> Migration:
    """`defaults` are the house rules' as they were then, whatever they have become since."""

    def migrate(state: SavedState) -> SavedState:
        old = convert(state, Version1)
        return state | {"house": defaults | old.house, "records": records(old)}

    return migrate
