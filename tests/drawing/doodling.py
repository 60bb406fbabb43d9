"""Random drawing steps, and checks on their results that share no code with the steps."""

from types import SimpleNamespace
from typing import get_args

from tests.generator.layouts.geometry import assert_drawing_matches_links
from undercroft.adventure.vocabulary import Glyph
from undercroft.drawing import steps
from undercroft.drawing.doors import DoorKind


def random_step(random, adventure):
    """One that is aimed at or near something on the map. It may well be impossible."""
    pick, between = random.choice, random.randint
    area, other = pick(adventure.areas), pick(adventure.areas)
    room = pick([a for a in adventure.areas if a.kind == "room"] or [area])
    floor, inside = area.floor, pick(area.cells)

    def near(cell, reach):
        return cell[0] + between(-reach, reach), cell[1] + between(-reach, reach)

    def box(corner, most):
        return *corner, corner[0] + between(0, most), corner[1] + between(0, most)

    link = pick(adventure.links).id if adventure.links else "none"
    feature = pick([f.id for a in adventure.areas for f in a.features] or ["none"])
    line = [pick((inside, near(inside, 4))), near(inside, 7), near(inside, 9)]
    choices = [
        *[steps.AddRoom(floor=floor, box=box(near(inside, 9), 5))] * 4,
        *[steps.MoveRoom(area=room.id, by=near((0, 0), pick((1, 2, 6))))] * 4,
        *[steps.Join(area=area.id, to=other.id)] * 3,
        *[steps.Dig(floor=floor, points=line[: between(2, 3)])] * 2,
        *[steps.PlaceDoor(floor=floor, cell=near(inside, 1), kind=pick(get_args(DoorKind)))] * 2,
        *[steps.Erase(floor=floor, box=box(near(inside, 1), pick((0, 3))))] * 2,
        steps.Reshape(do="extend", area=room.id, box=box(pick(room.cells), 5)),
        steps.Reshape(do="resize", area=room.id, box=box(near(room.cells[0], 1), 6)),
        steps.Describe(area=area.id, shape=pick(("square", "round", "cave"))),
        steps.Bend(area=area.id, cell=near(inside, 3)),
        steps.ChangeDoor(link=link, kind=pick(get_args(DoorKind))),
        steps.TurnDoor(link=link),
        steps.PlaceKey(link=link, name="a bone key", holder=pick((area.id, feature))),
        steps.PlaceStairs(
            floor=floor, cell=inside, kind=pick(("down", "up", "trapdoor", "way-in"))
        ),
        steps.PlaceFurniture(floor=floor, cell=inside, glyph=pick(get_args(Glyph))),
        steps.MoveFurniture(feature=feature, cell=inside),
        steps.Delete(kind="area", id=area.id),
        pick([steps.Delete(kind="link", id=link), steps.Delete(kind="feature", id=feature)]),
        pick([steps.SetEntrance(area=area.id), steps.AddFloor()]),
        steps.SetGoal(area=room.id),
        steps.Stock(area=room.id),
    ]
    return pick(choices)


def assert_map_is_sound(adventure):
    floor_of = {area.id: area.floor for area in adventure.areas}
    cells = {area.id: area.cells for area in adventure.areas}
    for floor in adventure.floors:
        areas = [area for area in adventure.areas if area.floor == floor.number]
        links = [k for k in adventure.links if floor_of[k.a] == floor_of[k.b] == floor.number]
        assert areas
        assert_drawing_matches_links(SimpleNamespace(floor=floor, areas=areas, links=links))
    for link in adventure.links:
        assert link.ends[0] in cells[link.a] and link.ends[1] in cells[link.b]
    for area in adventure.areas:
        assert all(feature.cell in (None, *area.cells) for feature in area.features)
    ways_in = [m.area for floor in adventure.floors for m in floor.mouths if m.kind == "entrance"]
    assert adventure.entrance in ways_in
