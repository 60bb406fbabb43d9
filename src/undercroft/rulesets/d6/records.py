"""What these rules keep track of besides characters and fights."""

from undercroft.crawl.toolkit import Records


class D6Records(Records):
    damage: dict[str, int] = {}
    """What has been done towards breaking each feature or door."""
    feats: dict[int, dict[str, int]] = {}
    """On each floor, how many each character has been rewarded for."""
