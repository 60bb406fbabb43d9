"""The steps from each version of a saved state to the next. None is ever changed."""

from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Version1, from_version_1

_HOUSE_IN_VERSION_1: HouseRules = {
    "dice": False,
    "apprentices": True,
    "lightning-cap": False,
    "tenth-wound-kills": False,
    "volleys-stack": False,
    "volleys-in-the-dark": False,
    "quiet-rest": False,
    "replace-martyrs": False,
}


def _records(old: Version1) -> dict[str, object]:
    counters = old.records
    return {
        **{name: counters.get(name, 0) for name in ("floors", "trips", "legs", "winded")},
        **{name: bool(counters.get(name)) for name in ("running", "unmapped", "unwatched")},
        "pacts": {name: "kept" if n == 1 else "broken" for name, n in old.under("pact").items()},
        "understood": list(old.under("understood")),
    }


MIGRATIONS = (from_version_1(_HOUSE_IN_VERSION_1, _records),)
