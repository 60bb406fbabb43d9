"""Monsters, as a bestiary gives them and as a stocked group carries them."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from undercroft.adventure.contents import Numbers
from undercroft.adventure.vocabulary import Id, Part, Text
from undercroft.crawl.toolkit import Species
from undercroft.rulesets.diceless import catalogue

# fmt: off
Special = Literal[
    "ambush", "archers", "bargains", "bodiless", "breaks-off", "breath", "constrict", "disease",
    "dissolve", "glutton", "grapple", "grave-goods", "heavy", "illusions", "lightning",
    "lycanthropy", "mighty", "missile-proof", "mist", "necromancy", "petrify", "plague", "rivals",
    "rocks", "silver-only", "spikes", "spores", "terror", "vampirism", "watchful", "web",
    "wily",
    # For the powers that scenes give.
    "drain", "grab", "half-there", "infection", "missiles", "paralyse", "regenerate", "venom",
]
# fmt: on
Nature = Literal["living", "undead", "construct", "infernal"]


class Block(Part):
    """All that play needs to know of one kind of creature."""

    damage_bonus: Annotated[int, Field(ge=0, le=100)] = 0
    movement: Annotated[int, Field(ge=0, le=1000)] = Field(120, description="Feet in a turn.")
    nature: Nature = "living"
    specials: tuple[Special, ...] = ()
    text: Text = ""
    omen: Text = Field("something that waits in the dark", description="How an Oracle sees it.")
    blows: Annotated[tuple[Text, ...], Field(min_length=1)] = Field(
        ("strike[s] back",), description="What it does. Several drop what is in brackets."
    )
    falls: Text = Field("fall[s]", description="How it is beaten, written like a blow.")


class Monster(Block, Species):
    """An entry in a bestiary."""

    headings = {"bonus": "damage_bonus", "move": "movement"}

    evil: bool = False
    common: Annotated[int, Field(ge=1, le=10)] = Field(1, description="Its weight when stocking.")
    gang: Annotated[int, Field(ge=1, le=5)] = Field(1, description="How many make up one threat.")
    least: Annotated[int, Field(ge=1, le=100)] = Field(1, description="The fewest wounds it costs.")
    allies: tuple[Id, ...] = Field((), description="Who may escort it against a large party.")
    parents: tuple[Id, ...] = Field((), description="It is a mixture of two of these.")

    def numbers(self) -> Numbers:
        return self.model_dump(mode="json", include=set(Block.model_fields))

    def mixed(self, first: "Monster", second: "Monster") -> "Monster":
        """This chimera, given its two parents."""
        return self.model_copy(
            update={
                "damage_bonus": max(first.damage_bonus, second.damage_bonus),
                "movement": min(first.movement, second.movement),
                "specials": tuple(dict.fromkeys(first.specials + second.specials)),
                "text": f"Part {first.singular} and part {second.singular}.",
                "blows": (*self.blows, first.blows[0], second.blows[0]),
            }
        )


@cache
def bestiary() -> dict[str, Monster]:
    entries = catalogue.read("bestiary", dict[str, list[object]])["monster"]
    return {monster.name: monster for monster in map(Monster.model_validate, entries)}
