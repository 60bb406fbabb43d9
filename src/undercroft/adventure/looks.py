"""How a place's map is drawn: its rock, floors, colours and small details."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from undercroft import english
from undercroft.adventure.vocabulary import Form, Many, Part

# fmt: off
Rock = Literal[
    "hatched", "masonry", "battlements", "brick", "riveted", "sand", "strata", "forest", "sea"
]
Paving = Literal[
    "bare", "flags", "slabs", "cobbles", "diamonds", "chequer", "boards", "parquet", "plates",
    "earth", "sand", "grass",
]
Trim = Literal[
    "shackles", "tallies", "candles", "pilasters", "graves", "sconces", "shields", "lockers",
    "props", "dripstone", "weed", "ferns",
]
Litter = Literal[
    "cracks", "pebbles", "straw", "drains", "bones", "puddles", "shells", "fish", "leaves",
    "daisies", "footprints", "arrows", "papers",
]
# fmt: on
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Look(Part):
    """Nothing in it can be acted on, so no key contradicts it."""

    rock: Rock = "hatched"
    floors: Annotated[Many[Paving], Field(min_length=1, max_length=12)] = Field(
        ("bare",), description="Each room has one of these. Passages have the first."
    )
    trim: Annotated[Many[Trim], Field(max_length=12)] = Field((), description="Along the walls.")
    litter: Annotated[Many[Litter], Field(max_length=12)] = ("cracks", "pebbles")
    inlay: bool = Field(False, description="Floors have a border, and large ones a rosette.")
    rails: bool = Field(False, description="A track runs from door to door.")
    natural: bool = Field(False, description="Every room and passage is made as a cave.")
    forms: Annotated[Many[Form], Field(min_length=1, max_length=12)] = Field(
        ("chamber", "chamber", "hall", "round", "octagon"),
        description="For the rooms whose scenes give none.",
    )
    paper_colour: Colour = "#efe6d2"
    rock_colour: Colour = "#b9ad97"
    floor_colour: Colour = "#f3ecdc"
    water_colour: Colour = "#8cc3d6"


@cache
def looks() -> dict[str, Look]:
    """By the name of the theme that each was made for."""
    tables = tomllib.loads(files(__package__).joinpath("looks.toml").read_text("utf-8"))
    return {name: Look.model_validate(table) for name, table in tables.items()}


def look_for(theme: str) -> Look:
    return looks().get(theme) or Look()


def _borrowed(value: object) -> object:
    table = {"like": value} if isinstance(value, str) else value
    if not isinstance(table, dict) or "like" not in table:
        return table
    own = dict(table)
    if (name := str(own.pop("like"))) not in looks():
        raise ValueError(f"there is no style {name!r}. Use {english.listed(list(looks()), 'or')}")
    return looks()[name].model_dump() | own


WrittenLook = Annotated[Look, BeforeValidator(_borrowed)]
"""In a pack: the name of one of ours, or a table, which may start from one with `like`."""
