"""What a campaign adds to an adventure: the town that it sets out from, and the road there."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.vocabulary import Amount, Id, Many, Minutes, Part, Text, Trait

PREFIX = "region-"
"""Starts the id of each thing that a campaign adds, so that it can be taken out again."""
BEYOND = f"{PREFIX}beyond"
"""The flag of a party that has left by a way into another site."""

Percent = Annotated[int, Field(ge=10, le=1000)]


class Favour(Part):
    """A help that names nothing in the adventure, and so stays good whatever is changed."""

    kind: Literal["rations", "torches", "coins", "map", "tip", "edge", "cure", "tool"]
    text: Text = Field("", description="Told as it is given.")
    amount: Amount = 0
    name: Text = Field("", description="Of a tool, with its article.")
    trait: Trait | None = None


class Remark(Part):
    speaker: Text = ""
    text: Text
    about: Text = Field("", description="The kind of deed that it recalls, if it recalls one.")
    place: Text = Field("", description="Where that was done.")


class Neighbour(Part):
    """One of the town's people, as the party finds them today."""

    name: Text
    role: Text
    says: Many[Remark] = ()
    gift: Favour | None = None
    offer: Text = Field("", description="What they have for sale: 'a map of the first rooms'.")
    price: Amount = 0
    sells: Favour | None = None


class Outing(Part):
    region: Text = Field("", description="The seed of the campaign's region.")
    site: Text = Field("", description="Its id there. Empty if it is not on the map.")
    place: Text = Field("", description="Its name on the map.")
    town: Text = ""
    news: Many[Remark] = Field((), description="Told before the hook.")
    hook_at_door: Amount = Field(0, description="The letters of the hook's end that wait for it.")
    favours: Many[Favour] = Field((), description="Those that the party starts with.")
    neighbours: Many[Neighbour] = ()
    prices: Percent = Field(100, description="Of food and torches.")
    fetches: Percent = Field(100, description="What finds sell for.")
    days: Annotated[int, Field(ge=0, le=100)] = 0
    wild: bool = Field(False, description="There is no road.")
    road: Text = Field("", description="Told on setting out.")
    meetings: Many[Id] = Field((), description="Groups of `wayside`, met in this order.")
    arrival: Many[Text] = Field((), description="Told at the door.")
    halt: Text = Field("", description="Stands in for the town, once the party has gone in.")
    head_start: Minutes = Field(0, description="How far the story's clock has run already.")
    portal: Id | None = Field(None, description="The area from which another site is reached.")
    beyond: Text = Field("", description="The id of that site.")
    departed: Many[Text] = Field((), description="Names that no new character may have.")
