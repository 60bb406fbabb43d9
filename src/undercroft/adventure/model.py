"""The adventure: a place, its story and all that is in it, as data that can be played."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal
from zlib import crc32

from pydantic import Field

from undercroft import files, limits
from undercroft.adventure.contents import Clue, Faction, Group, Item, Numbers, Person, Trigger
from undercroft.adventure.looks import Look
from undercroft.adventure.manuscript import Manuscript
from undercroft.adventure.outing import Outing
from undercroft.adventure.places import Area, Floor, Link
from undercroft.adventure.story import Story
from undercroft.adventure.tested import Tested
from undercroft.adventure.vocabulary import Difficulty, Id, Location, Many, Purpose, Text, Worded

FORMAT_VERSION = 2

HouseRules = dict[str, bool | int | str]


class Adventure(Worded):
    """One self-contained adventure. It needs no pack, seed or generator to be played."""

    format: Literal["undercroft-adventure"] = "undercroft-adventure"
    version: int = FORMAT_VERSION
    title: Text
    rules: Id
    seed: Text = ""
    theme: Text = ""
    look: Look | None = Field(None, description="Of its maps. None for that of its theme.")
    difficulty: Difficulty = "fair"
    pressure: Annotated[float, Field(gt=0, le=20)] = Field(
        1, description="How far tuning has scaled the strength of its groups."
    )
    house_rules: HouseRules = Field(default_factory=dict)
    purposes: Many[Purpose] = ()
    locations: Many[Location] = ()
    story: Story = Field(default_factory=Story)
    entrance: Id
    goal: Id = Field(description="The area where the goal is reached.")
    floors: Annotated[Many[Floor], Field(min_length=1, max_length=limits.FLOORS)]
    areas: Annotated[Many[Area], Field(min_length=1)]
    links: Many[Link] = ()
    factions: Many[Faction] = ()
    items: Many[Item] = ()
    clues: Many[Clue] = ()
    people: Many[Person] = ()
    triggers: Many[Trigger] = Field((), description="These fire wherever the party is.")
    wayside: Many[Group] = Field((), description="Met on the road to town.")
    party: Annotated[Many[Numbers], Field(min_length=1, max_length=limits.PARTY)] = Field(
        description="The ready-made characters."
    )
    own_party: bool = Field(False, description="They are a group's own, and bots play with them.")
    warnings: Many[Text] = Field((), description="What was assumed in making it.")
    packs: dict[Id, Many[tuple[Text, str]]] = Field(
        default_factory=dict, description="The name and text of each file of its users' packs."
    )
    manuscript: Manuscript | None = Field(None, description="If it was read from a written key.")
    outing: Outing | None = Field(None, description="If it is part of a campaign.")
    playtest: Tested | None = None

    def fingerprint(self) -> str:
        """It changes with whatever could change a playtest."""
        idle: Any = {"playtest": True, "title": True, "warnings": True, "written": True}
        idle["areas"] = {"__all__": {"locked"}}
        return f"{crc32(self.model_dump_json(exclude=idle, exclude_defaults=True).encode()):x}"

    def to_json(self) -> str:
        # Defaults are written out, so that changing one later cannot change a stored adventure.
        return self.model_dump_json() + "\n"

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = True) -> Path:
        """Write the adventure's file, whole or not at all, and only if it could be opened again."""
        data = self.to_json().encode()
        limits.within(len(data), limits.FILE_BYTES, "bytes in an adventure", str(path))
        return files.write(path, data, overwrite=overwrite)

    def __repr__(self) -> str:
        return f"<Adventure {self.title!r}: {self.rules}, {len(self.areas)} areas>"

    __str__ = __repr__
