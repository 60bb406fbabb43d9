import textwrap
from pathlib import Path

import pytest

from tests.generator.layouts.geometry import assert_drawing_matches_links, floor_cells, rooms
from undercroft.errors import FileError, LimitError
from undercroft.formats.importers.maps import read_map

WELL = (Path(__file__).parent / "fixtures" / "typed.txt").read_text()
HEAD, DRAWING = WELL.split("\n\n")


def read(drawing):
    plan = read_map(drawing, "map.txt")
    assert_drawing_matches_links(plan)
    assert len(floor_cells(plan)) == sum(map(drawing.count, ".+S<>"))
    return plan


def test_each_sign_means_what_the_legend_says():
    plan = read(DRAWING)
    assert len(rooms(plan)) == 4
    assert sorted(link.kind for link in plan.links) == [*["door"] * 3, "opening", "secret"]
    assert [(m.area, m.kind) for m in plan.floor.mouths] == [("1", "entrance"), ("4", "descent")]
    assert not plan.warnings


def test_words_above_the_map_are_its_title_and_story():
    plan = read_map(WELL, "well.txt")
    assert (plan.title, plan.story) == ("The Old Well", "Something has been drinking it dry.")


@pytest.mark.parametrize(
    "typed",
    [
        textwrap.indent(DRAWING, "    "),
        textwrap.indent(DRAWING, "\t"),
        f"```text\n{DRAWING}```\n",
        DRAWING.replace("...", "…").replace(" ", "\N{NO-BREAK SPACE}"),
        DRAWING.replace("\n", "  \n\n"),
        "\n".join(" ".join(row) for row in DRAWING.split("\n")),
        DRAWING.lower(),
    ],
    ids=range(7),
)
def test_a_map_reads_the_same_however_it_was_typed(typed):
    assert read_map(typed, "map.md") == read(DRAWING)


def test_a_slip_is_named_by_line_and_column():
    with pytest.raises(FileError, match=r"well.txt, line 6, column 5: '%'.*\+ for a door"):
        read_map(WELL.replace("#...+", "#...%"), "well.txt")


@pytest.mark.parametrize("sign", "+.")
def test_a_door_or_a_gap_in_the_outer_wall_is_the_entrance(sign):
    plan = read(f"#######\n#..#..#\n#..+..{sign}\n#######")
    assert [(m.cell, m.direction) for m in plan.floor.mouths] == [((5, 1), "east")]
    assert not plan.warnings


def test_a_missing_entrance_is_assumed_with_a_warning():
    plan = read("#######\n#..#..#\n#..+..#\n#######")
    assert plan.entrance != plan.goal
    assert "no entrance" in plan.warnings[0]


def test_a_piece_that_is_cut_off_is_kept_and_named():
    plan = read("##########\n#<.#..#..#\n#..+..#..#\n##########")
    assert plan.goal == "3"
    assert "area 2 (4 cells)" in plan.warnings[0]


def test_a_map_of_corridors_alone_gets_a_room_for_its_goal():
    plan = read("#########\n#<..+...#\n#########")
    assert (plan.entrance, rooms(plan)) == ("p1", [plan.goal])


def test_doors_side_by_side_are_both_kept():
    plan = read("#######\n#<.+..#\n#..+..#\n#######")
    assert [link.kind for link in plan.links] == ["door", "door"]


def test_a_door_that_parts_nothing_becomes_floor_with_a_warning():
    plan = read("#######\n#<....#\n#..+..#\n#.....#\n#######")
    assert not plan.links
    assert plan.warnings[0].startswith("A door did not stand in a wall")


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="1,000"):
        read_map("#.#\n" * 1001, "tall.txt")
