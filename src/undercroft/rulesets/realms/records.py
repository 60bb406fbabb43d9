"""What these rules keep track of besides characters and fights."""

from msgspec import Struct

from undercroft.crawl.toolkit import Records


class Statue(Struct, frozen=True):
    """A foe that was turned to stone."""

    area: str
    kind: str
    speaks: bool


class RealmsRecords(Records):
    overloaded: bool = False
    """As it was when the load was last weighed."""
    stowed: int = 0
    """Things put in the common pack, which are numbered for their ids."""
    study_hours: dict[int, int] = {}
    """On each floor."""
    grace_day: int | None = None
    """The last on which Say Grace found a meal."""
    stashes: dict[str, int] = {}
    """The coins that each group has stolen."""
    vampires: dict[str, int] = {}
    """The minute at which each beaten group's vampire is whole again."""
    statues: list[Statue] = []
    joined_at_the_top: list[str] = []
    """Recruits who came with no level left to gain."""
