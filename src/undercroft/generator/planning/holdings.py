"""What in a scene can hold money, and how much."""

import re
from collections.abc import Mapping, Sequence

from undercroft.content.scenes import PEOPLE, FeatureEntry, HoardSize, Scene
from undercroft.engine.caching import cached_by_identity

TREASURE = "Treasure"
"""The spot of what a scene gives with its `treasure` effect. No feature has a capital."""
SHARES: dict[HoardSize, float] = {"purse": 1, "bag": 3, "chest": 8}
SHARES_A_FLOOR = 30
"""The fewest into which its treasure is divided, so that no purse holds a fortune."""
_FEE_SHARES = 25
"""A fee comes out of the last floor's treasure, and is about what its richest chest holds."""
_WET = re.compile(
    r"\b(?:water|tank|runnel|pool|puddle|cistern|trough|basin|fountain|font|drain|gutter|stream"
    r"|sump|silt|mud|slime|ooze|brine|vat|sludge|fire|embers|flames?)\b"
)
"""Where paper would not last."""


def keeps_paper(feature: FeatureEntry) -> bool:
    return "water" not in feature.tags and not _WET.search(f"{feature.name} {feature.stash}")


@cached_by_identity
def spots_for_money(scene: Scene) -> Mapping[str, HoardSize]:
    """The features and groups that hold the scene's money, if it has any."""
    features, groups = scene.feature.items(), scene.sides.items()
    spots: dict[str, HoardSize] = {name: f.capacity for name, f in features if f.hoard}
    spots |= {role: "purse" for role, group in groups if group.purse}
    spots |= {TREASURE: "bag"} if "treasure" in scene.verbs else {}
    spots |= {name: f.capacity for name, f in features if f.kind == "goal" and not scene.at}
    if spots:
        return spots
    stashes = sorted((-SHARES[f.capacity], name) for name, f in features if f.stash)
    if stashes:
        return {stashes[0][1]: scene.feature[stashes[0][1]].capacity}
    carriers = [role for role, g in groups if g.why and g.folk and set(g.folk) <= set(PEOPLE)]
    return dict.fromkeys(carriers[:1], "purse")


def has_chest(scene: Scene) -> bool:
    return "chest" in spots_for_money(scene).values()


def share_of(scenes: Sequence[Scene]) -> float:
    return sum(SHARES[size] for scene in scenes for size in spots_for_money(scene).values())


def padded(shares: Sequence[float], *, fee: bool = False) -> list[float]:
    """With one more, for a patron's fee, or for treasure that the floor has nothing to hold."""
    lacking = max(0, SHARES_A_FLOOR - sum(shares)) + _FEE_SHARES * fee
    return [*shares, lacking] if lacking >= 1 else list(shares)
