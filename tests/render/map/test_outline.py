import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.render.map.scenes import block, link, site, vault
from undercroft.adventure.chart import Knowledge, chart, referee_chart
from undercroft.adventure.places import Area
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import LAYOUTS, lay_out
from undercroft.render.map.outline import WallOutline


def outline(areas, links=()):
    return WallOutline(referee_chart(site(areas, links), 1))


def area_within(loops):
    return sum(ax * by - bx * ay for loop in loops for (ax, ay), (bx, by) in pairwise(loop)) / 2


@settings(max_examples=60, deadline=None)
@given(st.sets(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1))
def test_square_walls_enclose_exactly_the_cells(cells):
    assert area_within(outline([Area(id="1", cells=tuple(cells))]).loops) == len(cells)


def test_a_round_room_is_the_circle_inscribed_in_its_cells():
    [loop] = outline([Area(id="1", cells=block(2, -9, 5, 5), shape="round")]).loops
    assert all(math.dist(point, (4.5, -6.5)) == pytest.approx(2.5, abs=0.01) for point in loop)


@pytest.mark.parametrize("side", [2, 3, 4, 5, 8])
def test_a_round_room_opens_into_a_doorway_anywhere_on_its_side(side):
    for y in range(side):
        areas = [
            Area(id="1", cells=block(0, 0, side, side), shape="round"),
            Area(id="2", cells=block(side + 1, y, 1, 1)),
        ]
        loops = outline(areas, [link("1", "2", (side - 1, y), "east")]).loops
        disc = math.pi * side**2 / 4
        assert len(loops) == 1
        assert disc + 1.9 < area_within(loops) < disc + 2 + side / 2


def test_areas_that_touch_have_a_wall_between_them_but_for_the_door():
    areas = [Area(id="1", cells=block(0, 0, 2, 3)), Area(id="2", cells=block(2, 0, 2, 3))]
    door = link("1", "2", (1, 1), "east", touching=True)
    assert outline(areas, [door]).partitions == [[(2, 0), (2, 1)], [(2, 2), (2, 3)]]
    assert outline(areas, [door.model_copy(update={"kind": "opening"})]).partitions == []


def test_an_unfound_secret_door_between_touching_areas_is_wall():
    areas = [Area(id="1", cells=block(0, 0, 1, 1)), Area(id="2", cells=block(1, 0, 1, 1))]
    place = site(areas, [link("1", "2", (0, 0), "east", "secret", touching=True)])
    assert WallOutline(chart(place, 1, Knowledge({"1", "2"}))).partitions == [[(1, 0), (1, 1)]]


def test_a_way_into_the_unknown_is_left_open():
    walls = WallOutline(chart(vault(), 1, Knowledge({"1"}))).walls()
    assert {(wall[0], wall[-1]) for wall in walls} == {((13, 0), (10, 3)), ((9, 3), (13, -1))}


def encloses(loops, point):
    x, y = point
    edges = (edge for loop in loops for edge in pairwise(loop))
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges
    )
    return crossings % 2 == 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_one_closed_space_with_every_doorway_inside_it(layout):
    plan = lay_out(layout, Stream(3), 8)
    place = site(plan.areas, plan.links, mouths=plan.floor.mouths)
    loops = WallOutline(referee_chart(place, 1)).loops
    assert sum(area_within([loop]) > 0 for loop in loops) == 1
    for x, y in (way.cell or way.ends[0] for way in plan.links):
        assert encloses(loops, (x + 0.5, y + 0.5))
