"""Scenes as writers give them. docs/content.md describes every field."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from undercroft.adventure.places import Prop
from undercroft.adventure.vocabulary import (
    GUILE,
    AreaRule,
    Attitude,
    Encounter,
    Folk,
    Form,
    Glyph,
    Power,
    Tag,
    Threat,
    Trait,
)
from undercroft.content import slots
from undercroft.content.entries import (
    Entry,
    Name,
    Prose,
    Roll,
    Some,
    Steps,
    Wants,
    as_list,
    leaves,
    shortened,
)
from undercroft.content.shorthand import Cue

PEOPLE: tuple[Folk, ...] = ("raiders", "outlaws", "cultists", "giants", "waterfolk")
"""The folk with hands and speech."""

Why = Literal["revenge", "guarding", "territory", "pleasure", "orders", "greed"]
"""The reasons for combat, in the order of the D6 chapter's table."""
Size = Literal["small", "large"]
Terrain = Literal["water", "chasm"]
Kind = Literal[
    "room", "encounter", "finale", "court", "guardian", "premade", "haunting",
    "wanderer", "wayside", "cache", "story",
]  # fmt: skip
Depth = Literal["entrance", "early", "middle", "late", "last"]
Tone = Literal["grim", "eerie", "plain", "comic"]
HoardSize = Literal["purse", "bag", "chest"]


def _folk(value: object) -> object:
    names = as_list(value)
    assert isinstance(names, list | tuple)
    return [folk for name in names for folk in (PEOPLE if name == "people" else (name,))]


Folks = Annotated[tuple[Folk, ...], BeforeValidator(_folk)]


def _prop(value: object) -> object:
    if not isinstance(value, str):
        return value
    glyph, _, count = value.strip().partition(" ")
    return {"glyph": glyph, "count": count or None}


Props = Annotated[Some[Annotated[Prop, BeforeValidator(_prop)]], Field(max_length=10)]
"""Each is a glyph, with or without a number: `barrels 3`."""


class Try(Entry):
    needs: Wants = ()
    test: Roll | None = None
    then: Steps = ()
    otherwise: Steps = Field((), alias="else")
    ends: Literal["on success", "always", "never"] = "on success"
    manner: Literal["plain", "careful", "bold", "greedy", "cruel"] = "plain"
    repeat: bool = False

    @property
    def sways(self) -> bool:
        """Tried on creatures, it gets past them by pleasing, paying, fooling or evading them."""
        if self.ends == "never":
            return False
        if self.test:
            return self.test.skill in GUILE or any(need.verb == "coins" for need in self.needs)
        return not any(need.verb == "trait" and need.target != "food" for need in self.needs)

    @property
    def sure(self) -> bool:
        """Anyone can take it, and it ends the matter whatever the dice say."""
        if any(need.verb != "looked" for need in self.needs):
            return False
        return self.ends == "always" or (self.ends == "on success" and self.test is None)


Tries = dict[Prose, Annotated[Try, shortened("then")]]


class FeatureEntry(Entry):
    name: Prose
    kind: Literal["scenery", "container", "curiosity", "obstacle", "trap", "goal"] = "scenery"
    seen: Prose = ""
    closer: Prose = ""
    secret: Prose = ""
    tags: Some[Tag] = ()
    glyph: Glyph | None = None
    hidden: bool = False
    after: Name | None = None
    stash: Prose = ""
    """Always filled, so its words must not say with what. A search gives it up, unless
    `guards_stash`."""
    hoard: Prose = ""
    holds: HoardSize | None = None
    conceals: Prose = ""
    look: Steps = ()
    search: Steps = ()
    sprung: Steps = ()
    reward: Steps = ()
    tries: Tries = Field(default_factory=dict, alias="try")

    @property
    def bars(self) -> bool:
        return self.kind in ("obstacle", "trap")

    @property
    def capacity(self) -> HoardSize:
        roomy = self.kind == "goal" or self.glyph in ("chest", "coffin", "crates", "barrels")
        return self.holds or ("chest" if roomy else "bag")

    @property
    def guards_stash(self) -> bool:
        """Its stash is won by overcoming it, not by searching it."""
        return self.kind in ("container", "obstacle", "trap", "goal") and bool(self.tries)

    @property
    def sure_stash(self) -> bool:
        """Any party can have what lies in it, so it may hold a key."""
        if not self.stash or self.hidden or self.after or self.kind in ("trap", "goal"):
            return False
        return not self.guards_stash or any(way.sure for way in self.tries.values())


class GroupEntry(Entry):
    folk: Folks = ()
    faction: Name | None = None
    number: Literal["one", "several", "any"] = "several"
    threat: Some[Threat] = ()
    """A floor's lair is drawn only from scenes that list `overwhelming`, and can be avoided."""
    name: Prose = ""
    called: Prose = ""
    seen: Prose
    why: Why | None = None
    parley: Roll | None = None
    attitude: Attitude | None = None
    mind: Literal["speaks", "foreign", "animal", "mindless"] | None = None
    guards: bool = False
    attacks: bool = False
    asleep: bool = False
    hidden: bool = False
    like: Some[Prose] = ()
    are: tuple[Prose, Prose] | None = None
    attack: Prose = ""
    powers: Some[Power] | None = None
    round: Some[Name] = ()
    answers: bool | None = None
    abroad: Prose = ""
    purse: bool = False
    loner: bool = False
    echo: bool = False
    toll: bool = True
    """The mindless, the vengeful and any of the cast but the greedy take none in any case."""
    want: Prose = ""
    reason: Prose = ""
    feeling: Prose = ""
    sound: Prose = ""
    warning: Prose = ""
    greeting: Prose = ""
    greet: Steps = ()
    reward: Steps = ()
    loot: Steps = ()
    tries: Tries = Field(default_factory=dict, alias="try")

    @property
    def mood(self) -> Attitude:
        return self.attitude or ("neutral" if self.parley else "hostile")

    @property
    def can_leave(self) -> bool:
        """Nothing that the scene says keeps it in its room."""
        if self.answers is not None:
            return self.answers
        tied = self.guards or self.asleep or self.hidden or self.called or self.parley
        restless = self.why in ("revenge", "pleasure", "orders", "greed", "territory")
        return restless and not tied and self.threat != ("overwhelming",) and self.mood == "hostile"

    @property
    def mind_shown(self) -> Literal["speaks", "animal"] | None:
        """What its words show it to be, if they do."""
        if self.mind == "animal" or (self.parley and self.parley.skill == "animal handling"):
            return "animal"
        speaks = self.mind == "speaks" or "“" in self.greeting + self.seen
        return "speaks" if speaks and not set(self.folk) <= {"vermin", "beasts"} else None

    @property
    def is_foreign(self) -> bool:
        return self.mind == "foreign" or bool(self.parley and self.parley.skill == "speaking")

    @property
    def can_be_swayed(self) -> bool:
        """The scene has it talk, or lets the party by without a fight."""
        talks = (
            self.parley or self.mind in ("speaks", "foreign") or "“" in self.greeting + self.seen
        )
        return bool(talks) or any(way.sways for way in self.tries.values())


class ItemEntry(Entry):
    name: Prose
    text: Prose = ""
    worth: Annotated[int, Field(ge=0, le=100)] = 0
    pounds: Annotated[int, Field(ge=0, le=100_000)] = 0
    trait: Trait | None = None
    elsewhere: bool = False


class PersonEntry(Entry):
    called: Prose = ""
    text: Prose
    secret: Prose = ""
    trait: Trait | None = None
    captive: bool = False
    betrayal: Steps = ()
    home: Steps = ()


class RuleEntry(Entry):
    text: Prose
    since: Name | None = None
    until: Name | None = None


class ChangeEntry(Entry):
    text: Prose = ""
    instead: bool = False
    then: Steps = ()


class Scene(Entry):
    id: Name
    declared: Kind | None = Field(None, alias="kind")
    room: Name | None = None
    at: Depth | None = None
    extra: bool = False
    gate: bool = False
    tone: Tone | None = None
    finale: Encounter | None = None
    premade: Annotated[str, Field(pattern=r"^[1-6]-[1-6]$")] | None = None
    name: Prose = ""
    text: Prose = ""
    notes: Prose = ""
    sense: Prose = ""
    tip: Prose = ""
    ending: Prose = ""
    lit: bool = False
    alone: bool = False
    text_first: bool = False
    fantastic: bool = False
    built: bool = False
    form: Form | None = None
    props: Props | None = None
    """Added to its room kind's. A feature with the same glyph counts towards a prop's number."""
    size: Size | None = None
    terrain: Terrain | None = None
    stories: Some[Name] = ()
    themes: Some[Name] = ()
    group: GroupEntry | None = None
    rivals: GroupEntry | None = None
    person: PersonEntry | None = None
    feature: dict[Name, FeatureEntry] = Field(default_factory=dict)
    item: dict[Name, Annotated[ItemEntry, shortened("name")]] = Field(default_factory=dict)
    rule: dict[AreaRule, Annotated[RuleEntry, shortened("text")]] = Field(default_factory=dict)
    on: dict[Literal["enter", "leave", "noise", "rest"], Steps] = Field(default_factory=dict)
    when: dict[Name, Annotated[ChangeEntry, shortened("text")]] = Field(default_factory=dict)

    @cached_property
    def local(self) -> str:
        """What its own story calls it."""
        return self.id.removeprefix(f"{self.stories[0]}-") if self.at else self.id

    @cached_property
    def kind(self) -> Kind:
        if self.declared:
            return self.declared
        if self.at:
            return "finale" if self.at == "last" else "story"
        if self.room:
            return "room"
        return "finale" if self.finale else "premade" if self.premade else "encounter"

    @cached_property
    def sides(self) -> dict[str, GroupEntry]:
        both = {"group": self.group, "rivals": self.rivals}
        return {side: group for side, group in both.items() if group}

    @cached_property
    def barriers(self) -> list[FeatureEntry]:
        return [feature for feature in self.feature.values() if feature.bars]

    @cached_property
    def skills_tested(self) -> frozenset[str]:
        """By its barriers."""
        ways = (way for feature in self.barriers for way in feature.tries.values())
        return frozenset(way.test.skill for way in ways if way.test)

    @cached_property
    def leads_on(self) -> bool:
        """It bars the way on, or speaks of it, and so would be false at a dead end."""
        told = " ".join((self.text, *(group.seen for group in self.sides.values())))
        return bool(self.barriers or re.search(r"\bway (?:on|to)\b", told))

    @cached_property
    def has_trap(self) -> bool:
        return any(feature.kind == "trap" for feature in self.barriers)

    @property
    def tries(self) -> list[dict[str, Try]]:
        features = [feature.tries for feature in self.feature.values()]
        return features + [group.tries for group in self.sides.values()]

    @cached_property
    def encounters(self) -> tuple[Encounter, ...]:
        groups = self.sides.values()
        holds: dict[Encounter, bool] = {
            "combat": any(group.why for group in groups),
            "skill": bool(self.barriers) or self.finale == "skill",
            "roleplay": any(group.parley for group in groups),
        }
        return tuple(kind for kind, held in holds.items() if held)

    @cached_property
    def leaves(self) -> list[tuple[str, str | Cue]]:
        return list(leaves(self))

    def texts(self) -> Iterator[tuple[str, str]]:
        for place, leaf in self.leaves:
            if isinstance(leaf, str):
                yield place, leaf
            elif leaf.verb in ("say", "learn"):
                yield place, leaf.target

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(slot for _, text in self.texts() for slot in slots.named_in(text))

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(leaf for _, leaf in self.leaves if isinstance(leaf, Cue))

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(cue.verb for cue in self.cues)

    @cached_property
    def pays(self) -> bool:
        """It has money in it wherever it stands."""
        hoards = [
            *(f.hoard for f in self.feature.values()),
            *(g.purse for g in self.sides.values()),
        ]
        coins = any(cue.verb == "gain" and cue.amount for cue in self.cues)
        return any(hoards) or coins or "treasure" in self.verbs

    @cached_property
    def has_sure_stash(self) -> bool:
        return any(feature.sure_stash for feature in self.feature.values())

    @property
    def can_turn_to_talk(self) -> bool:
        """It is a plain fight with people, who could as well be heard out first."""
        group = self.group
        if not group or self.encounters != ("combat",) or self.rivals or group.mood != "hostile":
            return False
        deaf = group.attacks or group.asleep or group.hidden or group.mind not in (None, "speaks")
        people = set(group.folk) <= {*PEOPLE, "spirits", "dragons"}
        return not deaf and (people or group.mind_shown == "speaks")

    @cached_property
    def can_be_tinkered_with(self) -> bool:
        return any(f.kind in ("curiosity", "container") and f.tries for f in self.feature.values())

    @property
    def offers_peace(self) -> bool:
        return Cue("sway", "faction", "friendly") in self.cues

    @cached_property
    def factions_named(self) -> int:
        """How many it speaks of: none, its own, or their rivals too."""
        named = [cue.target for cue in self.cues if cue.verb == "sway"] + [*self.slots, *self.verbs]
        named = [words for words in named if "faction" in words or "chief" in words]
        return 2 if any("rival" in words for words in named) else min(1, len(named))

    @cached_property
    def partisan(self) -> bool:
        """Its creatures must belong to a faction, because it speaks of theirs."""
        if not self.group or self.group.loner or not set(self.group.folk) & set(PEOPLE):
            return False
        return self.factions_named > 0

    @cached_property
    def words(self) -> int:
        """How many are read aloud on entering, at two words a slot."""
        texts = [self.text, *(group.seen for group in self.sides.values() if not group.hidden)]
        texts += [f.seen for f in self.feature.values() if not f.hidden and not f.after]
        text = re.sub(r"\{[^}]*/[^}]*\}", "is", " ".join(texts))
        return len(re.sub(r"\{[^}]*\}", "two words", text).split())
