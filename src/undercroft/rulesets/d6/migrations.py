"""The steps from each version of a saved state to the next. None is ever changed."""

from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Version1, from_version_1

_HOUSE_IN_VERSION_1: HouseRules = {
    "wound-levels": True,
    "point-limit": 2,
    "initiative": "fight",
    "ask-always": False,
    "unwieldy": False,
    "damage-bonus": False,
}


def _records(old: Version1) -> dict[str, object]:
    feats: dict[str, dict[str, int]] = {}
    for key, count in old.under("feats").items():
        floor, _, hero = key.partition("/")
        feats.setdefault(floor, {})[hero] = count
    return {"damage": old.under("damage"), "feats": feats}


MIGRATIONS = (from_version_1(_HOUSE_IN_VERSION_1, _records),)
