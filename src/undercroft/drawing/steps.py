"""Every step that can be drawn, as data that a page or a program can send."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft import limits
from undercroft.adventure.places import FloorNumber, Shape
from undercroft.adventure.vocabulary import Cell, Coordinate, Glyph, Id, Part, Text
from undercroft.drawing.doors import DoorKind
from undercroft.drawing.stairs import StairKind

Box = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
CorridorDoor = Literal["door", "opening"]


class AddRoom(Part):
    do: Literal["room"] = "room"
    floor: FloorNumber = 1
    box: Box
    shape: Shape = "square"


class Reshape(Part):
    """`extend` adds the box to the room, and `resize` stretches the room to the box."""

    do: Literal["extend", "resize"]
    area: Id
    box: Box


class MoveRoom(Part):
    do: Literal["move"] = "move"
    area: Id
    by: Cell


class Describe(Part):
    do: Literal["describe"] = "describe"
    area: Id
    name: Text | None = None
    shape: Shape | None = None


class Join(Part):
    do: Literal["join"] = "join"
    area: Id
    to: Id
    door: CorridorDoor = "door"


class Dig(Part):
    do: Literal["dig"] = "dig"
    floor: FloorNumber = 1
    points: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=limits.FLOOR_SIDE)]
    door: CorridorDoor = "door"


class Bend(Part):
    do: Literal["bend"] = "bend"
    area: Id
    cell: Cell


class PlaceDoor(Part):
    do: Literal["door"] = "door"
    floor: FloorNumber = 1
    cell: Cell
    kind: DoorKind = "door"


class ChangeDoor(Part):
    do: Literal["change-door"] = "change-door"
    link: Id
    kind: DoorKind


class TurnDoor(Part):
    do: Literal["turn-door"] = "turn-door"
    link: Id


class UseKey(Part):
    do: Literal["use-key"] = "use-key"
    link: Id
    key: Text


class PlaceKey(Part):
    do: Literal["key"] = "key"
    link: Id
    name: Text
    holder: Id


class PlaceStairs(Part):
    do: Literal["stairs"] = "stairs"
    floor: FloorNumber = 1
    cell: Cell
    kind: Literal[StairKind, "way-in"] = "down"


class AddFloor(Part):
    do: Literal["floor"] = "floor"


class PlaceFurniture(Part):
    do: Literal["furniture"] = "furniture"
    floor: FloorNumber = 1
    cell: Cell
    glyph: Glyph


class MoveFurniture(Part):
    do: Literal["move-furniture"] = "move-furniture"
    feature: Id
    cell: Cell


class Erase(Part):
    do: Literal["erase"] = "erase"
    floor: FloorNumber = 1
    box: Box


class Delete(Part):
    do: Literal["delete"] = "delete"
    kind: Literal["area", "link", "feature"]
    id: Id


class SetEntrance(Part):
    do: Literal["entrance"] = "entrance"
    area: Id


class SetGoal(Part):
    do: Literal["goal"] = "goal"
    area: Id
    prize: Text = ""


class Stock(Part):
    do: Literal["stock"] = "stock"
    area: Id | None = Field(None, description="None stands for every blank room.")


Step = Annotated[
    AddRoom
    | Reshape
    | MoveRoom
    | Describe
    | Join
    | Dig
    | Bend
    | PlaceDoor
    | ChangeDoor
    | TurnDoor
    | UseKey
    | PlaceKey
    | PlaceStairs
    | AddFloor
    | PlaceFurniture
    | MoveFurniture
    | Erase
    | Delete
    | SetEntrance
    | SetGoal
    | Stock,
    Field(discriminator="do"),
]
