"""What an area holds: features, creatures, and the ways of dealing with them.

Text for the referee may point at an area as `[[7]]`; players' text never does.
Features, groups, factions, people, items and clues share one space of ids.
"""

from collections.abc import Container
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from undercroft.adventure.effects import Effects
from undercroft.adventure.vocabulary import (
    Amount,
    AreaRule,
    Attitude,
    Band,
    Cell,
    Folk,
    Glyph,
    Id,
    Many,
    Mind,
    Minutes,
    Number,
    Part,
    Power,
    Role,
    Skill,
    Tag,
    Text,
    Threat,
    Trait,
    Worded,
)

Numbers = dict[str, JsonValue]
"""Figures that only the adventure's rule set can read."""


class Test(Part):
    __test__ = False  # not for pytest to collect

    skill: Skill
    band: Band = "moderate"


class Needs(Part):
    """All of these must hold."""

    items: Many[Id] = ()
    clues: Many[Id] = ()
    flags: Many[Id] = ()
    unless: Many[Id] = Field((), description="Flags that must not be set.")
    overcome: Many[Id] = Field((), description="Features or groups already dealt with.")
    people: Many[Id] = Field((), description="People who are with the party.")
    slain: Many[Id] = Field((), description="Groups whose first member has been killed.")
    living: Many[Id] = Field((), description="Groups whose first member has not.")
    unbeaten: Many[Id] = Field((), description="Groups that are not dead, beaten or gone.")
    trait: Trait | None = None
    coins: Amount = 0
    examined: bool = Field(False, description="Only after a closer look, or a greeting.")


class Approach(Part):
    """One thing to try. Each is tried once, unless it is `repeatable`."""

    label: Text = Field(description="As offered to players: 'Wade across'.")
    manner: Literal["plain", "careful", "bold", "greedy", "cruel"] = Field(
        "plain", description="How the label reads to a player. It gives no secret away."
    )
    needs: Needs | None = None
    test: Test | None = None
    success: Effects = ()
    failure: Effects = ()
    overcomes: Literal["on success", "always", "never"] = "on success"
    repeatable: bool = False


class Feature(Worded):
    """A thing in an area.

    An `obstacle` bars every exit but the way back until it is overcome. So does a `trap` that has
    been examined; one that has not is `sprung` by going past, and until then passes for scenery.
    A trap in a lid or a lock is a `container` whose careless approach does the harm.
    """

    id: Id
    name: Text = Field(description="With its article, and giving nothing away: 'the stew pot'.")
    kind: Literal["scenery", "container", "curiosity", "obstacle", "trap", "goal"] = "scenery"
    seen: Text = Field("", description="Told after the read-aloud text, or on finding it.")
    closer: Text = Field("", description="What a closer look shows.")
    secret: Text = Field("", description="For the referee alone.")
    hidden: bool = Field(False, description="Unknown until revealed or found by a search.")
    tags: Many[Tag] = ()
    glyph: Glyph | None = None
    cell: Cell | None = None
    on_look: Effects = ()
    on_search: Effects = Field((), description="Searching this very thing needs no roll.")
    sprung: Effects = ()
    approaches: Many[Approach] = ()
    reward: Effects = Field((), description="When it is overcome, by whatever means.")


class Creatures(Part):
    """Some creatures of one kind, with their whole stat block."""

    name: Text = Field(description="As the bestiary has it: 'Giant Rat'.")
    singular: Text = Field(description="In a sentence, with no article: 'giant rat'.")
    plural: Text
    count: Annotated[int, Field(ge=1, le=100)] = 1
    numbers: Numbers = Field(default_factory=dict)


class Casting(Part):
    """What a group has to be under any rules, so that its figures can be found again."""

    threat: Threat = Field(description="That was asked for.")
    number: Number = "any"
    role: Role = "ordinary"
    required: bool = Field(False, description="It bars the only way.")
    like: Many[Text] = Field((), description="Words of which its species' name should have one.")
    kind: Text = Field("", description="A monster from a pack, which nothing else may replace.")
    mind: Literal["speaks", "animal"] | None = Field(None, description="As its words have it.")
    attack: Text = Field("", description="As its words have it: 'clubs with a leg iron'.")
    powers: Many[Power] | None = Field(None, description="None leaves it its species' own.")
    borrowed: bool = Field(False, description="It takes only figures from its species.")
    harmless: bool = Field(False, description="It is no fighter.")
    somebody: bool = Field(False, description="It has a name of its own.")
    alone: bool = Field(False, description="Its words leave no room for an escort.")
    swayed: bool = Field(False, description="It can be talked to, fooled or crept past.")
    bought: bool = Field(False, description="It takes a toll, if its species ever does.")


class Group(Worded):
    """Creatures met together.

    Until it is overcome, a group that is hostile, or neutral and `guards`, keeps the party from
    the area's features and from every exit but the way back.
    """

    id: Id
    name: Text = Field(description="With its article: 'the cook and her sleepers'.")
    members: Annotated[Many[Creatures], Field(min_length=1, max_length=20)]
    leader: Text = Field("", description="The proper name of the first member, if it has one.")
    folk: Folk
    faction: Id | None = None
    threat: Threat = "weaker"
    means: Many[Trait] = Field((), description="It cannot be beaten without one of these.")
    attitude: Attitude = "hostile"
    casting: Casting | None = Field(None, description="None if a person chose the creatures.")
    mind: Mind = "speaks"
    evil: bool = False
    guards: bool = False
    attacks: bool = Field(False, description="If hostile and aware, it fights on sight.")
    asleep: bool = False
    alert: bool = Field(False, description="It is never taken unawares.")
    hidden: bool = Field(False, description="Absent until a `fight` or a `send` brings it on.")
    round: Many[Id] = Field((), description="The rooms that it patrols, in order and over again.")
    answers: bool = Field(False, description="It leaves its room to see what a noise was.")
    want: Text = Field("", description="For the referee: 'wants the knocking in [[11]] to stop'.")
    reason: Text = Field("", description="For the referee: why it would fight.")
    feeling: Text = Field("", description="Its surface mood, for those who can read one.")
    seen: Text = Field("", description="Told on meeting it anywhere but in the read-aloud text.")
    abroad: Text = Field("", description="Told on meeting it away from its own room.")
    sound: Text = Field("", description="What a listener next door hears.")
    warning: Text = Field("", description="Told at every exit that leads to it.")
    greeting: Text = Field("", description="What it says or does when hailed.")
    on_greet: Effects = ()
    approaches: Many[Approach] = ()
    parley: Test | None = Field(None, description="The roll that can stand in for talking it out.")
    toll: Amount = Field(0, description="Coins that buy passage; 0 if none will.")
    reward: Effects = Field((), description="When it is overcome, by whatever means.")
    loot: Effects = Field((), description="What it carries, to be taken or stolen.")
    numbers: Numbers = Field(default_factory=dict)


class Trigger(Worded):
    """Effects that fire by themselves. An area's triggers fire only while the party is there."""

    id: Id
    on: Literal["enter", "leave", "noise", "time", "flag", "rest"]
    flag: Id | None = None
    minutes: Minutes = Field(0, description="For `time`: how long after the adventure began.")
    needs: Needs | None = None
    effects: Effects
    repeatable: bool = False


class Rule(Part):
    """Something that is true while the party is in the area."""

    rule: AreaRule
    text: Text = Field("", description="How it shows.")
    since: Id | None = Field(None, description="The flag that begins it.")
    until: Id | None = Field(None, description="The flag that ends it.")

    def holds(self, flags: Container[str | None]) -> bool:
        return self.until not in flags and (self.since is None or self.since in flags)


class Change(Worded):
    """What becomes of an area when a flag is set, by the clock or by a deed in any room."""

    flag: Id
    text: Text = Field("", description="Told with the area's description from then on.")
    instead: bool = Field(False, description="It is told in place of that description.")
    effects: Effects = Field((), description="At once, and unseen unless the party is there.")

    @property
    def id(self) -> str:
        return self.flag


class Item(Worded):
    """`key` and `quest` items cannot be sold or stolen. A `gear` item is the rule set's to use."""

    id: Id
    name: Text = Field(description="With its article: 'the warden's key', 'a jade comb'.")
    kind: Literal["key", "quest", "goods", "gear"] = "goods"
    text: Text = ""
    value: Amount = Field(0, description="In the rule set's coins.")
    pounds: Amount = 0
    trait: Trait | None = Field(None, description="What carrying it gives the party.")
    numbers: Numbers = Field(default_factory=dict)


class Clue(Worded):
    id: Id
    text: Text
    kind: Literal["secret", "hint", "lore", "prophecy", "rumour"] = Field(
        "hint", description="`secret` is a clue to the place's central secret."
    )
    thing: Text = Field("", description="What it is found on: 'a page of the ledger'.")
    fits: Many[Id] = Field((), description="For evidence: the conclusions that it leaves open.")
    about: Id | None = Field(None, description="The area, feature, group or item that it concerns.")
    true: bool = True


class Person(Worded):
    """Someone who may travel with the party."""

    id: Id
    name: Text
    text: Text = Field("", description="What the party sees.")
    secret: Text = Field("", description="For the referee alone.")
    trait: Trait | None = Field(None, description="What their company gives the party.")
    captive: bool = Field(False, description="Once freed, may take the place of a dead character.")


class Faction(Worded):
    id: Id
    name: Text
    folk: Folk
    leader: Text = ""
    court: Id | None = Field(None, description="The leader's area.")
    want: Text = ""
    quarrel: Text = ""
    territory: Many[Id] = ()
    bargains: bool = False
