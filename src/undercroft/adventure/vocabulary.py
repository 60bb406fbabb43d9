"""The words that adventures are written in. They belong to no game: rule sets add numbers."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator

from undercroft import limits

_set = object.__setattr__


class Part(BaseModel):
    """A piece of an adventure. It is immutable: `model_copy(update=...)` makes a changed one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Quicker than pydantic's, and an adventure is made by a great many copies."""
        if deep or not update:
            return super().model_copy(update=update, deep=deep)
        copy = object.__new__(type(self))
        _set(copy, "__dict__", {**self.__dict__, **update})
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(update))
        _set(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


T = TypeVar("T")
Many = Annotated[tuple[T, ...], Field(fail_fast=True)]
"""Reading stops at the first bad entry: a million complaints would not fit in memory."""

ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f]*$"
Id = Annotated[str, Field(min_length=1, max_length=200, pattern=ONE_LINE)]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Amount = Annotated[int, Field(ge=0, le=10_000_000)]
Minutes = Annotated[int, Field(ge=0, le=100_000)]
Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)]


class Worded(Part):
    """A part with text. It knows what a person wrote, and what its other text refers to."""

    written: Many[str] = Field(
        (), description="The fields that a person set. Only that person changes them."
    )
    mentions: Many[tuple[Text, Text]] = Field(
        (), description="Each generated text that names something, and its pattern of ids."
    )

    @field_validator("written")
    @classmethod
    def _are_fields(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [name for name in names if name not in cls.model_fields]:
            raise ValueError(f"there is no field {unknown[0][:60]!r} here")
        return names


Cell = tuple[Coordinate, Coordinate]
"""A 10 ft square: x grows to the east and y to the south."""

Direction = Literal["north", "east", "south", "west", "up", "down"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
    "up": "down",
    "down": "up",
}
STEPS: dict[Direction, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

# fmt: off
Skill = Literal[
    "acrobatics", "climbing", "contortion", "jumping", "riding", "flying", "stealth",
    "charioteering", "pilotry", "lockpicking", "marksmanship", "sleight of hand", "throwing",
    "lifting", "running", "stamina", "swimming",
    "devices", "navigation", "reading/writing", "speaking", "trading", "cultures", "scholar",
    "traps", "healing",
    "artist", "gambling", "crafting", "hide", "tracking", "search", "investigation", "know-how",
    "survival", "streetwise", "disguise",
    "animal handling", "bluff", "charm", "persuasion", "command", "intimidation", "mettle",
]
# fmt: on
SKILLS: tuple[Skill, ...] = get_args(Skill)

GUILE = frozenset[Skill](
    {
        *("stealth", "hide", "disguise", "bluff", "charm", "persuasion", "command"),
        *("intimidation", "animal handling", "trading", "speaking", "cultures", "streetwise"),
    }
)
"""The skills that work only on what can be talked to, fooled or crept past."""

Attribute = Literal["agility", "coordination", "physique", "intellect", "acumen", "charisma"]
_FIRST_SKILLS = ("acrobatics", "charioteering", "lifting", "devices", "artist", "animal handling")
ATTRIBUTE_OF: dict[Skill, Attribute] = {
    skill: attribute
    for attribute, first in zip(get_args(Attribute), _FIRST_SKILLS, strict=True)
    for skill in SKILLS[SKILLS.index(first) :]
}
"""The skills are listed by attribute, so each attribute claims all from its first one on."""

Band = Literal["very easy", "easy", "moderate", "difficult", "very difficult", "heroic"]
BANDS: tuple[Band, ...] = get_args(Band)

Severity = Literal["light", "serious", "grave", "deadly"]
"""How much harm or healing. Light is a price worth paying; deadly can kill a fresh character."""

Cause = Literal[
    "blow", "blade", "fall", "fire", "cold", "acid", "poison", "gas", "drowning", "magic"
]

Affliction = Literal[
    "hindered",  # slowed or lamed: worse at anything nimble
    "cursed",  # unlucky at everything
    "marked",  # known and disliked: worse at dealing with people
    "poisoned",
    "diseased",
    "gifted",  # better at one skill
    "dulled",  # worse at one skill
    "shrunk",
    "enlarged",
    "hungry",
]

Threat = Literal["weaker", "equal", "stronger", "overwhelming"]
"""A group against the party. `stronger` is a hard fight; `overwhelming` is one to avoid."""

Mind = Literal["speaks", "foreign", "animal", "mindless"]
Number = Literal["one", "several", "any"]
"""The grammar of a scene rests on this: `several` is at least two of the first kind."""

Role = Literal["ordinary", "guardian", "finale", "wanderer", "wayside"]
"""A guardian stands before the stairs. The finale is the adventure's hardest fight."""

Power = Literal[
    "poison", "disease", "drain", "fear", "paralyse", "grab", "breath", "missile", "magic",
    "regenerate", "bodiless",
]  # fmt: skip
"""What a creature can do in a fight besides strike. Each rule set has its own form of each."""

Attitude = Literal["friendly", "neutral", "hostile"]
Difficulty = Literal["easy", "fair", "hard", "deadly"]
Encounter = Literal["combat", "skill", "roleplay"]
Purpose = Literal["keep-in", "keep-out", "natural", "test", "random"]
Location = Literal["underground", "above-ground", "strange"]

Folk = Literal[
    "raiders",  # goblins, kobolds and their bigger cousins
    "outlaws",  # people with weapons: thieves, deserters, guards, rival delvers
    "cultists",  # people with a creed or with magic
    "undead",  # walking corpses and bones
    "spirits",  # ghosts, demons and other things with no proper body
    "constructs",
    "giants",  # ogres, trolls
    "waterfolk",  # people of the river or the sea
    "vermin",  # rats, bugs, bats, spiders, snakes
    "beasts",  # wolves, apes, great cats
    "horrors",  # oozes, tentacles, things out of bestiaries
    "dragons",
]
"""The families that scenes ask for. Every rule set has creatures of each, at every strength."""

# fmt: off
Tag = Literal[
    "dark", "gap", "height", "water", "lock", "heavy", "writing", "evil", "hidden", "magic",
    "mechanism", "wood", "stone", "metal", "rope", "glass", "fire", "gas", "poison", "food",
    "narrow", "out-of-reach", "watcher", "illusion", "curse", "holy", "web", "ice", "tracks",
    "corpse", "statue", "herbs", "sick", "sunlight", "coffin",
]
"""What a feature is or is made of. Spells, talents, gear and improvised ideas act on tags."""

Trait = Literal[
    "darkvision", "strong", "small", "large", "nimble", "learned", "holy", "arcane", "healer",
    "linguist", "stealthy", "rope", "pole", "blade", "hammer", "missile", "mirror", "lockpick",
    "shield", "fire", "silver", "stake", "sorcery", "food",
]
"""Something that a character is, has or can do, which an approach may call for."""

AreaRule = Literal[
    "no-magic", "no-armour", "no-shields", "no-large-weapons", "no-missiles",
    "no-sight", "no-hearing", "no-touch", "slow", "weightless", "wet",
]

Glyph = Literal[
    "table", "chair", "bench", "desk", "counter", "workbench", "bed", "bunks", "straw", "shelves",
    "cabinet", "chest", "rug", "curtain", "mirror", "painting", "clock", "globe", "harpsichord",
    "telescope", "books", "throne", "dais", "steps",
    "barrels", "crates", "sacks", "logs", "rope", "nets", "coins", "scales", "hearth", "oven",
    "cauldron", "tub", "trough", "anvil", "loom", "tools", "machine", "wheel", "winch", "lever",
    "ladder", "cart", "rails", "ore", "timbers", "boat", "anchor", "stall",
    "altar", "pews", "lectern", "font", "organ", "bell", "gong", "candles", "statue", "plinth",
    "tablet", "circle", "coffin", "sarcophagus", "slab", "niches", "urn", "grave", "bones",
    "corpse",
    "rack", "armour", "banner", "target", "dummy", "cage", "chains", "stocks", "gallows", "grate",
    "gate",
    "brazier", "campfire", "lantern", "fountain", "well", "pool", "puddle",
    "pillar", "pit", "crack", "bridge", "rubble", "boulder", "stalagmites", "crystals", "mushrooms",
    "web", "nest", "tent", "plants", "flowers", "hedge", "tree", "stump", "menhir", "hive",
    "sundial", "signpost", "seaweed", "shells",
]
"""The furniture that the map can draw."""

Form = Literal[
    "closet", "chamber", "hall", "gallery", "nave", "cell-block", "crypt", "round", "octagon",
    "cross", "cave", "yard", "grove", "ford", "bridge", "pool", "shaft", "stair",
]
"""What a room is, as far as its size and shape go."""
# fmt: on
