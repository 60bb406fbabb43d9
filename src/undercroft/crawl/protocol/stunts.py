"""What a player improvises in a fight. The crawl says what it is; the rule set, what that does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Literal, NamedTuple

from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import F, H, R

Upset = Literal["hinder", "floor", "stall", "rout", "cover"]
"""The foe fights worse, is off its feet, or loses a turn; they all run; or the doer is shielded."""


class Stunt(NamedTuple):
    upset: Upset
    foe: str
    """The id of one that is still fighting."""
    trial: Trial
    harm: Literal["", "blow", "fire"]
    """It also wounds, as a poor weapon would."""
    settle: Callable[[bool], bool]
    """Call it once, with whether the test was passed. It tells as much, and gives the same back."""


class Stunts(ABC, Generic[H, F, R]):
    most = 4
    """In one fight. After that the foes are wise to them."""

    @abstractmethod
    def perform(self, delve: Delve[H, F, R], fight: F, stunt: Stunt) -> None:
        """As the action of whoever's turn it is, which this ends."""
