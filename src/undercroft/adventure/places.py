"""Floors, the areas on them and the links between areas.

The floor that can be walked is the union of the cells of areas, links and mouths, and walls are
its outline. So two areas that touch must be joined by a link, and a wall is a cell thick.
"""

from typing import Annotated, Literal

from pydantic import Field

from undercroft import limits
from undercroft.adventure.contents import Change, Feature, Group, Rule, Trigger
from undercroft.adventure.manuscript import Block
from undercroft.adventure.vocabulary import (
    OPPOSITE,
    Band,
    Cell,
    Direction,
    Encounter,
    Form,
    Glyph,
    Id,
    Many,
    Part,
    Text,
    Worded,
)

FloorNumber = Annotated[int, Field(ge=1, le=limits.FLOORS)]
Shape = Literal["square", "round", "octagon", "cave"]
"""How cells are drawn: as they are, as the circle in them, with the corners cut, or rough."""

LinkKind = Literal[
    "opening",
    "door",
    "stuck",
    "locked",  # its key opens it, and so may a pick or a shoulder
    "sealed",  # its keys alone open it: it is proof against force and magic
    "portcullis",
    "secret",
    "one-way",  # from `a` to `b`
    "stairs",
    "trapdoor",  # a drop from `a` to `b`, which hurts and cannot be climbed
]
FORCEABLE: tuple[LinkKind, ...] = ("stuck", "locked", "portcullis")


class Prop(Part):
    """Furniture that the map draws and that nobody can act on."""

    glyph: Glyph
    count: Annotated[int, Field(ge=1, le=40)] | None = Field(
        None, description="None for as many as usually stand together."
    )


class Area(Worded):
    """A room or a passage. Rooms have the ids "1", "2"... and passages "p1", "p2"..."""

    id: Id
    floor: FloorNumber = 1
    kind: Literal["room", "passage"] = "room"
    cells: Annotated[Many[Cell], Field(min_length=1)]
    shape: Shape = "square"
    apse: Direction | None = Field(None, description="The end of it that is rounded off.")
    form: Form | None = None
    props: Annotated[Many[Prop], Field(max_length=40)] = ()
    name: Text = ""
    read_aloud: Text = Field("", description="Told on first entering.")
    afterwards: Text = Field("", description="Told instead once its creatures have gone.")
    notes: Text = Field("", description="For the referee alone.")
    map_note: Text = Field("", description="The note that an imported map has here, unchanged.")
    sense: Text = Field("", description="What is noticed of it from next door: 'burnt crust'.")
    tip: Text = Field("", description="What someone elsewhere could tell of it.")
    lit: bool = False
    locked: bool = Field(False, description="It is never rerolled.")
    features: Many[Feature] = ()
    groups: Many[Group] = ()
    triggers: Many[Trigger] = ()
    rules: Many[Rule] = ()
    changes: Many[Change] = ()
    encounters: Many[Encounter] = ()
    premade: Annotated[str, Field(pattern=r"^[1-6]-[1-6]$")] | None = None
    scenes: Many[Id] = Field((), description="The content entries that it was made from.")
    blocks: Many[Block] = Field((), description="Its entry in a written key.")

    @property
    def things(self) -> tuple[Feature | Group | Trigger, ...]:
        return (*self.features, *self.groups, *self.triggers)


class Link(Worded):
    """A way between two areas."""

    id: Id
    a: Id
    b: Id
    kind: LinkKind = "opening"
    direction: Direction = Field(description="Of travel from `a` to `b`.")
    ends: tuple[Cell, Cell] = Field(
        description="The cell of `a` and the cell of `b` that it joins."
    )
    cell: Cell | None = Field(
        None, description="The doorway between the ends. None if they touch, or between floors."
    )
    style: Literal["plain", "arch", "steps", "double", "barred"] = "plain"
    name: Text = Field("", description="As players see it: 'an oak door'.")
    keys: Many[Id] = Field((), description="The items that together unlock it.")
    band: Band = Field("moderate", description="How hard it is to force or pick.")
    hints: tuple[Text, Text] = Field(("", ""), description="What is sensed from `a`, and from `b`.")
    notes: Text = Field("", description="For the referee alone.")

    @property
    def secret(self) -> bool:
        return self.kind == "secret"

    @property
    def one_way(self) -> bool:
        return self.kind in ("one-way", "trapdoor")

    @property
    def forceable(self) -> bool:
        return self.kind in FORCEABLE

    def beyond(self, area: str) -> str:
        return self.b if area == self.a else self.a

    def heading(self, area: str) -> Direction:
        """The direction of travel when leaving `area`."""
        return self.direction if area == self.a else OPPOSITE[self.direction]


class Mouth(Part):
    """Stairs off the map: a way in and out, or an imported map's stairs to a floor it lacks."""

    area: Id
    cell: Cell = Field(description="Beside the area, or one of its own cells.")
    direction: Direction = Field(description="The compass direction of travel when leaving.")
    kind: Literal["entrance", "descent"] = "entrance"


class Floor(Worded):
    number: FloorNumber = 1
    layout: Id = Field("rooms", description="The layout that made it, or `imported`.")
    name: Text = ""
    notes: Text = ""
    level: Annotated[int, Field(ge=1, le=100)] = Field(
        1, description="The level it is stocked for."
    )
    price: Text = Field("", description="A sum that the party would notice here, in words.")
    fee: Text = Field("", description="What a patron pays for a goal on this floor, in words.")
    mouths: Many[Mouth] = ()
    water: Many[Cell] = ()
    chasm: Many[Cell] = Field((), description="Cells of areas that are drawn as a drop.")
    columns: Many[tuple[float, float]] = Field((), description="Points, in cells.")
    wanderers: Many[Group] = Field((), description="Who comes upon a party that lingers.")
    blocks: Many[Block] = Field((), description="What a written key has under its heading.")


class Plan(Part):
    """A floor with nothing in it yet, as a layout or an importer hands it over to be stocked."""

    floor: Floor
    areas: Many[Area]
    links: Many[Link]
    entrance: Id
    goal: Id = Field(description="The last room. It can be reached with no secret door.")
    keys: dict[Id, Id] = Field(default_factory=dict, description="Each key, and where it must lie.")
    path: Many[Id] = Field((), description="The one true path, if the layout has one.")
    banks: Many[Many[Id]] = Field((), description="The sides of a river or a chasm.")
    title: Text = ""
    story: Text = ""
    warnings: Many[Text] = ()
    labels: dict[Id, Id] = Field(
        default_factory=dict, description="Each room that bore a number or a letter, and what."
    )
    stairs: Many[Link] = Field((), description="Those drawn to this floor from the one before.")
    below: "tuple[Plan, ...]" = Field((), description="The other floors of an imported map.")

    @property
    def floors(self) -> "tuple[Plan, ...]":
        return self, *self.below
