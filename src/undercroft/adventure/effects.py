"""All that can happen in an adventure. `crawl.consequences` carries each effect out."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.vocabulary import (
    Affliction,
    Amount,
    Attitude,
    Cause,
    Id,
    Many,
    Minutes,
    Part,
    Severity,
    Skill,
    Text,
)

Who = Literal["actor", "party"]
"""The character who acted (or who leads, when nobody did), or everyone present."""

Supply = Annotated[int, Field(ge=0, le=100)]


class Say(Part):
    do: Literal["say"] = "say"
    text: Text


class Harm(Part):
    do: Literal["harm"] = "harm"
    severity: Severity = "light"
    cause: Cause = "blow"
    who: Who = "actor"
    avoidable: bool = Field(False, description="A trap's attack, which the rules may let miss.")
    monster: Text = Field(
        "", description="A bestiary entry whose own figure replaces the severity."
    )
    dice: Annotated[int, Field(ge=0, le=6)] = Field(
        0, description="For a failed test: the maze chapter's roll for its dice of damage."
    )


class Heal(Part):
    do: Literal["heal"] = "heal"
    severity: Severity = "serious"
    who: Who = "party"


class Afflict(Part):
    do: Literal["afflict"] = "afflict"
    condition: Affliction
    minutes: Minutes = Field(0, description="0 lasts until it is cured or the adventure ends.")
    skill: Skill | None = Field(None, description="The skill that is `gifted` or `dulled`.")
    who: Who = "actor"


class Cure(Part):
    do: Literal["cure"] = "cure"
    conditions: Many[Affliction] = ("poisoned", "diseased", "cursed", "hindered")
    who: Who = "party"


class Gain(Part):
    do: Literal["gain"] = "gain"
    items: Many[Id] = ()
    coins: Amount = 0
    torches: Supply = 0
    rations: Supply = Field(0, description="Days of food for each character.")
    share: Annotated[float, Field(ge=0, le=10_000)] = Field(
        0, description="Its weight among the floor's hoards. 0 for a sum that is not a hoard."
    )
    fee: bool = Field(False, description="The coins are what a patron promised.")
    worth: Amount = Field(0, description="With a fee: what the deed counts as, for experience.")


class Lose(Part):
    do: Literal["lose"] = "lose"
    items: Many[Id] = ()
    coins: Amount = 0
    torches: Supply = 0
    rations: Supply = 0
    light: bool = Field(False, description="The burning torch goes out.")


class Spoil(Part):
    """Gear is damaged or lost."""

    do: Literal["spoil"] = "spoil"
    gear: Literal["weapon", "armour", "paper", "kit"]
    who: Who = "actor"


class Learn(Part):
    do: Literal["learn"] = "learn"
    clue: Id


class SetFlag(Part):
    do: Literal["flag"] = "flag"
    flag: Id


class Reveal(Part):
    """Hidden features and secret doors are found."""

    do: Literal["reveal"] = "reveal"
    features: Many[Id] = ()
    links: Many[Id] = ()


class MapOut(Part):
    """Areas are added to the party's map, with the notes that the map-maker wrote, true or not."""

    do: Literal["map"] = "map"
    areas: Many[Id]
    notes: dict[Id, Text] = Field(default_factory=dict)


class Open(Part):
    do: Literal["open"] = "open"
    link: Id


class Close(Part):
    do: Literal["close"] = "close"
    link: Id
    forceable: bool = Field(True, description="False closes it for good, or until an `open`.")


class MoveTo(Part):
    """The party is carried, dropped or sent to another area."""

    do: Literal["move"] = "move"
    area: Id


class PassTime(Part):
    do: Literal["time"] = "time"
    minutes: Minutes


class Camp(Part):
    """The party must spend the night here, and goes hungry if it has no food."""

    do: Literal["camp"] = "camp"


class Noise(Part):
    """Wakes and warns whoever is here or next door."""

    do: Literal["noise"] = "noise"


class Sway(Part):
    do: Literal["sway"] = "sway"
    group: Id = Field(description="A group, or a faction for all of its groups.")
    attitude: Attitude


class Fight(Part):
    """The group attacks, coming from wherever it is."""

    do: Literal["fight"] = "fight"
    group: Id
    surprised: Literal["party", "foes"] | None = None


class Dismiss(Part):
    """The group goes away for good, and counts as overcome."""

    do: Literal["dismiss"] = "dismiss"
    group: Id


class Send(Part):
    """The group goes to an area at once, coming on if it was hidden.

    It stays there, unless the area is on its round.
    """

    do: Literal["send"] = "send"
    group: Id
    area: Id


class Remove(Part):
    """A feature is gone, with whatever it still held. It gives no reward, and bars nothing."""

    do: Literal["remove"] = "remove"
    feature: Id


class Delay(Part):
    """The steps of the clock that are still to come are put off, or brought forward."""

    do: Literal["delay"] = "delay"
    minutes: Annotated[int, Field(ge=-100_000, le=100_000)]


class Overcome(Part):
    """A feature is dealt with, or a group lets the party by. Its `reward` follows."""

    do: Literal["overcome"] = "overcome"
    target: Id


class Edge(Part):
    """The party gains a lasting advantage against a feature, a group, or all in an area."""

    do: Literal["edge"] = "edge"
    target: Id


class Join(Part):
    do: Literal["join"] = "join"
    person: Id


class Leave(Part):
    do: Literal["leave"] = "leave"
    person: Id


class Touch(Part):
    """The place touches something that only the rule set knows about a character.

    `flaw` sets off a weakness, `gift` rewards an unusual ability, `magic` offers to teach
    magic, and `tie` brings word from a patron, an order or a home.
    """

    do: Literal["touch"] = "touch"
    what: Literal["flaw", "gift", "magic", "tie"]


class ReachGoal(Part):
    do: Literal["goal"] = "goal"


Effect = Annotated[
    Say
    | Harm
    | Heal
    | Afflict
    | Cure
    | Gain
    | Lose
    | Spoil
    | Learn
    | SetFlag
    | Reveal
    | MapOut
    | Open
    | Close
    | MoveTo
    | PassTime
    | Camp
    | Noise
    | Sway
    | Fight
    | Dismiss
    | Send
    | Remove
    | Delay
    | Overcome
    | Edge
    | Join
    | Leave
    | Touch
    | ReachGoal,
    Field(discriminator="do"),
]
Effects = Many[Effect]

OFF_STAGE = frozenset(
    ("flag", "reveal", "open", "close", "sway", "dismiss", "send", "remove", "delay", "overcome")
)
"""The effects that change the place. The others need the party to be there."""
