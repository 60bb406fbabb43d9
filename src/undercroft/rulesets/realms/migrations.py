"""The steps from each version of a saved state to the next. None is ever changed."""

from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Version1, from_version_1

_HOUSE_IN_VERSION_1: HouseRules = {
    "death-at-zero": False,
    "luck": "battle",
    "small-gear": False,
    "training": False,
    "ageing": False,
    "past-ten": False,
    "defeat": "bandits",
    "shield-with-half-plate": False,
    "last-act": False,
    "ranks": "two",
    "hit-points": "1d6",
    "literal-checks": False,
    "luck-finds-coin": True,
    "arthurian": True,
}


def _records(old: Version1) -> dict[str, object]:
    return {
        "overloaded": bool(old.records.get("overloaded")),
        "stowed": old.records.get("stowed", 0),
        "study_hours": old.under("study"),
        "grace_day": old.records.get("grace"),
        "stashes": old.under("stash"),
        "vampires": old.under("rises"),
    }


MIGRATIONS = (from_version_1(_HOUSE_IN_VERSION_1, _records),)
