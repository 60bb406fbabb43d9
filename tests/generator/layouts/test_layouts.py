import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise

import networkx as nx
import pytest

from tests.generator.layouts.geometry import (
    STEPS,
    assert_sound,
    floor_cells,
    graph,
    grid,
    rooms,
    rooms_in_loops,
)
from undercroft.engine.streams import Stream
from undercroft.errors import LimitError, OptionError
from undercroft.generator.layouts import LAYOUTS, lay_out


@cache
def plans(layout, count, seeds=15):
    return [lay_out(layout, Stream(seed), count) for seed in range(seeds)]


def area(plan, name):
    return next(area for area in plan.areas if area.id == name)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("count", [1, 2, 3, 5, 7, 12, 25])
def test_every_room_is_reached_and_the_drawing_agrees_with_the_links(layout, count):
    for plan in plans(layout, count):
        assert_sound(plan, count)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_large_floor_is_sound(layout):
    assert_sound(lay_out(layout, Stream("large"), 200), 200)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_room_is_numbered_after_one_that_leads_to_it(layout):
    for plan in plans(layout, 12):
        numbered = rooms(plan)
        for index, room in enumerate(numbered):
            so_far = graph(plan)
            so_far.remove_nodes_from(numbered[index + 1 :])
            assert nx.has_path(so_far, plan.entrance, room)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_lower_floor_shares_no_id_with_the_one_above(layout):
    upper = lay_out(layout, Stream(1), 12)
    passages = len(upper.areas) - 12
    lower = lay_out(layout, Stream(1), 12, floor=2, first_room=13, first_passage=passages + 1)
    ids = [part.id for plan in (upper, lower) for part in (*plan.areas, *plan.links)]
    assert len(ids) == len(set(ids))
    assert not upper.keys.keys() & lower.keys.keys()
    assert (lower.entrance, lower.goal) == ("13", "24")
    assert {area.floor for area in lower.areas} == {lower.floor.number} == {2}
    assert len(lower.floor.mouths) == 1


def test_the_same_seed_gives_the_same_plan_in_any_process():
    script = (
        "from undercroft.engine.streams import Stream\n"
        "from undercroft.generator.layouts import LAYOUTS, lay_out\n"
        "for name in LAYOUTS: print(lay_out(name, Stream(0), 25).model_dump_json())"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONHASHSEED": "4321"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.splitlines() == [plans(name, 25)[0].model_dump_json() for name in LAYOUTS]


def test_impossible_requests_say_what_would_work():
    with pytest.raises(OptionError, match="rooms, slog, spiral, maze or caves"):
        lay_out("tower", Stream(1), 12)
    with pytest.raises(OptionError, match="one or more"):
        lay_out("rooms", Stream(1), 0)
    with pytest.raises(LimitError, match="2,000"):
        lay_out("rooms", Stream(1), 2001)


@pytest.mark.parametrize("layout", ["rooms", "caves"])
@pytest.mark.parametrize("count", [7, 12, 25])
def test_there_is_a_loop_of_four_rooms_or_more_for_every_six_to_eight(layout, count):
    for plan in plans(layout, count)[:8]:
        loops = rooms_in_loops(plan)
        assert 6 <= count / len(loops) <= 8
        assert min(loops) >= 4


def test_halls_vary_in_shape_and_doors():
    made = plans("rooms", 25)
    kinds = Counter(link.kind for plan in made for link in plan.links)
    assert kinds.keys() == {"opening", "door", "stuck", "locked", "portcullis", "secret"}
    assert kinds["secret"] < kinds.total() / 10
    assert {len(plan.floor.mouths) for plan in made} == {1, 2}
    for plan in made:
        assert len({len(area.cells) for area in plan.areas if area.kind == "room"}) >= 6
        assert len(area(plan, plan.goal).cells) >= 30
        assert all((x // 1, y // 1) in floor_cells(plan) for x, y in plan.floor.columns)
    assert any(area.shape == "round" for plan in made for area in plan.areas)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_round_room_is_square_with_its_doors_in_the_middle_of_a_side(layout):
    for plan in plans(layout, 25):
        for link in plan.links:
            assert link.kind == "opening" or link.cell
            for name, (x, y) in zip((link.a, link.b), link.ends, strict=True):
                if (room := area(plan, name)).shape == "round":
                    (left, top), (right, bottom) = room.cells[0], room.cells[-1]
                    assert len(room.cells) == (right - left + 1) ** 2
                    assert 2 * x == left + right or 2 * y == top + bottom


@pytest.mark.parametrize("count", [2, 5, 12, 25])
def test_a_slog_has_no_hallways_and_a_sealed_goal_whose_key_can_be_had_first(count):
    for plan in plans("slog", count):
        assert len(plan.areas) == count
        assert all(link.cell for link in plan.links)
        (gate,) = [link for link in plan.links if link.kind == "sealed"]
        assert plan.goal in (gate.a, gate.b)
        ((key, holder),) = plan.keys.items()
        assert gate.keys == (key,)
        assert nx.has_path(graph(plan, without=["secret", "sealed"]), plan.entrance, holder)
        assert count < 5 or holder not in (plan.entrance, gate.a, gate.b)


@pytest.mark.parametrize("count", [5, 12, 25])
def test_a_spiral_has_one_true_path_and_no_shortcut(count):
    for plan in plans("spiral", count):
        assert len(plan.links) == count - 1
        assert list(plan.path) == nx.shortest_path(graph(plan), plan.entrance, plan.goal)
        assert len(plan.path) > count / 2
        assert count < 25 or len(plan.path) < count


def test_a_spiral_of_25_rooms_is_five_by_five():
    for plan in plans("spiral", 25):
        cells = {cell for area in plan.areas for cell in area.cells}
        for axis in (0, 1):
            lines = sorted({cell[axis] for cell in cells})
            assert sum(after - before > 1 for before, after in pairwise(lines)) == 4


def follow_wall(plan, hand):
    """The cells walked with one hand on the wall, from the entrance and back to it."""
    floor, mouth = floor_cells(plan), plan.floor.mouths[0]
    (x, y), (dx, dy) = mouth.cell, STEPS[mouth.direction]
    dx, dy = -dx, -dy
    walked = set()
    while mouth.cell not in walked:
        turns = (dy * hand, -dx * hand), (dx, dy), (-dy * hand, dx * hand), (-dx, -dy)
        dx, dy = next((a, b) for a, b in turns if (x + a, y + b) in floor)
        x, y = x + dx, y + dy
        walked.add((x, y))
    return walked


@pytest.mark.parametrize("count", [2, 12, 25])
def test_following_either_wall_of_a_maze_misses_the_goal(count):
    for plan in plans("maze", count):
        for hand in (1, -1):
            walked = follow_wall(plan, hand)
            assert len(walked) > 32
            assert walked.isdisjoint(area(plan, plan.goal).cells)


@pytest.mark.parametrize("count", [12, 25])
def test_no_room_on_the_true_path_of_a_maze_can_be_bypassed(count):
    for plan in plans("maze", count):
        assert (plan.path[0], plan.path[-1]) == (plan.entrance, plan.goal)
        assert nx.is_simple_path(graph(plan), list(plan.path))
        on_path = set(rooms(plan)).intersection(plan.path)
        assert count / 3 <= len(on_path) < count
        for room in on_path - {plan.entrance, plan.goal}:
            others = nx.restricted_view(graph(plan), [room], [])
            assert not nx.has_path(others, plan.entrance, plan.goal)
        assert rooms_in_loops(plan) == [0]


@pytest.mark.parametrize("count", [3, 12, 25])
def test_caves_lie_on_two_banks_that_only_the_crossings_join(count):
    for plan in plans("caves", count):
        near, far = plan.banks
        assert plan.entrance in near and plan.goal in far
        assert {area.shape for area in plan.areas} == {"cave"}
        gorge = {*plan.floor.water, *plan.floor.chasm}
        assert bool(plan.floor.water) != bool(plan.floor.chasm)
        assert gorge <= floor_cells(plan)
        crossings = set(rooms(plan)) - {*near, *far}
        for room in rooms(plan):
            assert gorge.isdisjoint(area(plan, room).cells) == (room not in crossings)
        banks = nx.restricted_view(graph(plan), crossings, [])
        assert nx.node_connected_component(banks, plan.entrance) & set(rooms(plan)) == set(near)
        assert nx.node_connected_component(banks, plan.goal) & set(rooms(plan)) == set(far)


def test_a_river_must_be_forded_and_a_chasm_has_a_bridge():
    made = plans("caves", 12)
    assert {bool(plan.floor.chasm) for plan in made} == {True, False}
    for plan in made:
        dry = grid(floor_cells(plan) - {*plan.floor.water, *plan.floor.chasm})
        start, end = (area(plan, name).cells[0] for name in (plan.entrance, plan.goal))
        assert nx.has_path(dry, start, end) == bool(plan.floor.chasm)
