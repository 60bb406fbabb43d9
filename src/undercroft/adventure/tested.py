"""What bots made of an adventure, kept with it so that the module can print it."""

from typing import Annotated

from pydantic import Field

from undercroft import limits
from undercroft.adventure.story import Rank
from undercroft.adventure.vocabulary import Amount, Id, Part, Text


class Tested(Part):
    """Counts of the careful bot's runs."""

    runs: Annotated[int, Field(ge=1, le=limits.RUNS)]
    won: Amount
    all_survived: Amount
    endings: dict[Rank, Amount] = Field(default_factory=dict)
    playing_minutes: Amount = 0
    deadliest: Id | None = Field(None, description="The area where most characters died.")
    fingerprint: Text = Field(description="Of the adventure as it was when it was played.")
