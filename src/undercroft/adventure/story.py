"""The situation: what is true, who is doing what about it, how it worsens and how it can end."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.contents import Needs
from undercroft.adventure.effects import Effects
from undercroft.adventure.vocabulary import Id, Many, Minutes, Text, Worded

SECRET = "the-secret"
"""The clue that a party has once it has come to the truth."""

MISTAKEN = "mistaken"
"""The flag that a wrong conclusion sets."""

Rank = Literal["best", "mixed", "poor"]
RANKS: dict[Rank, str] = {
    "best": "the best ending",
    "mixed": "a mixed ending",
    "poor": "a poor ending",
}
Shape = Literal[
    "rescue", "heist", "hunt", "mystery", "race", "siege", "escort", "parley", "escape", "delve"
]

RACE = 2
"""A race's clock runs for at most this many times as long as a party takes with no rest."""

_FEW = Field(max_length=20)


class Conclusion(Worded):
    """One answer to the story's question. Nothing that players see says which is the truth."""

    id: Id
    text: Text = Field(description="As the players would put it.")
    effects: Effects = Field((), description="Of stating it: for the truth a gain, else a price.")


class CastMember(Worded):
    id: Id
    name: Text
    role: Text = Field("", description="Who they are, as anyone could tell: 'the warden's cook'.")
    want: Text = Field("", description="It follows 'wants'.")
    manner: Text = ""
    knows: Text = Field("", description="For the referee alone.")
    area: Id | None = Field(None, description="Where they are when the adventure begins.")
    group: Id | None = Field(None, description="That they are the first member of.")


class ClockStep(Worded):
    """It comes wherever the party is, in town too, and sets the flag that is its id."""

    id: Id
    name: Text = Field("", description="For the key, to follow 'after': 'the second bell'.")
    minutes: Minutes = Field(description="After the party first goes in.")
    sign: Text = Field(description="What the party notices, anywhere in the place.")
    text: Text = Field("", description="For the referee: what has happened.")
    needs: Needs | None = Field(None, description="It passes with no sign unless these hold.")
    effects: Effects = ()


class Ending(Worded):
    id: Id
    rank: Rank
    when: Text = Field("", description="For the referee: what leads to it.")
    text: Text = Field(description="Told on winning: what is different afterwards.")
    needs: Needs | None = None


class Story(Worded):
    id: Text = Field("", description="The content entry that it was made from.")
    shape: Shape | None = None
    names: dict[Id, Text] = Field(default_factory=dict, description="Of each part in it.")
    hook: Text = Field("", description="Told to the players before they go in.")
    task: Text = Field("", description="The goal in one sentence, as the players know it.")
    situation: Text = Field("", description="For the referee: what is going on now, in brief.")
    background: Text = Field("", description="For the referee alone.")
    secret: Text = Field("", description="What the `secret` clues point to.")
    question: Text = Field("", description="What the players have to work out.")
    conclusions: Annotated[Many[Conclusion], _FEW] = ()
    truth: Id | None = Field(None, description="The conclusion that is right.")
    cast: Many[CastMember] = ()
    clock: Annotated[Many[ClockStep], _FEW] = ()
    endings: Annotated[Many[Ending], _FEW] = Field(
        (), description="A win gets the first whose needs hold."
    )
    ending: Text = Field("", description="Told on winning, if none of the `endings` is.")
    escape: bool = Field(False, description="The goal counts only once the party is out again.")
    shut_in: bool = Field(False, description="There is no way out until the goal is reached.")
    rumours: Many[Id] = Field((), description="Clues that can be heard in town.")

    @property
    def steps(self) -> list[ClockStep]:
        """The clock, in the order in which it comes."""
        return sorted(self.clock, key=lambda step: step.minutes)


def timed(steps: Sequence[ClockStep], usual: int, last: int) -> tuple[ClockStep, ...]:
    """The final step comes at `last`, and two others within the `usual` time that a party takes."""
    early = [0.35 * usual, 0.75 * usual][: len(steps) - 1]
    later = len(steps) - len(early)
    start = early[-1] if early else 0
    times = (*early, *(start + (last - start) * (n + 1) / later for n in range(later)))
    clock: list[ClockStep] = []
    for step, time in zip(steps, times, strict=False):
        unit = 10 if time < 4 * 60 else 30 if time < 12 * 60 else 60
        minutes = max(unit * ceil(time / unit), clock[-1].minutes + 10 if clock else 10)
        clock.append(step.model_copy(update={"minutes": min(minutes, 100_000)}))
    return tuple(clock)
