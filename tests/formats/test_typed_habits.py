"""Maps as people really type them: other walls, numbered rooms, legends and several floors."""

import textwrap
from pathlib import Path

import pytest

import undercroft
from tests.generator.layouts.geometry import assert_drawing_matches_links, floor_cells, rooms
from undercroft.adventure.proof import prove
from undercroft.errors import FileError
from undercroft.formats.importers import typed_map
from undercroft.formats.importers.maps import read_map

CASES = Path(__file__).parents[3] / "shared" / "faults" / "cases"
THREE = """\
##############
#<..#....#...#
#.1.+.12.+.3.#
#...#....#...#
##############
"""
RULED = """\
+---+----+---+
|<..|....|...|
|.1.+.12.+.3.|
|...|....|...|
+---+----+---+
"""
BOXED = """\
┌───┬────┬───┐
│<··│····│···│
│·1·+·12·+·3·│
│···│····│···│
└───┴────┴───┘
"""
UPPER = "#########\n#<1.+.2.#\n#...#..>#\n#########\n"
LOWER = "#########\n#.4.+.3.#\n#...#..<#\n#########\n"


def read(text):
    plan = read_map(text, "map.txt")
    for floor in plan.floors:
        assert_drawing_matches_links(floor)
    return plan


def names(plan):
    return {a.id: a.name for floor in plan.floors for a in floor.areas if a.name}


def ways(links):
    return sorted((link.a, link.b, link.kind) for link in links)


def test_rooms_keep_the_numbers_typed_in_them():
    plan = read(THREE)
    assert plan.labels == {"1": "1", "3": "3", "12": "12"}
    assert [(area.id, len(area.cells)) for area in plan.areas] == [("1", 9), ("3", 9), ("12", 12)]
    assert ways(plan.links) == [("1", "12", "door"), ("12", "3", "door")]
    assert (plan.entrance, plan.goal, plan.warnings) == ("1", "12", ())


HABITS = {
    "ruled": RULED,
    "ruled without corners": RULED.replace("+-", "--").replace("-+", "--"),
    "boxed": BOXED,
    "blocks": THREE.replace("#", "█"),
    "walls of X": THREE.replace("#", "X"),
    "spaces for floor": THREE.replace(".", " "),
    "ruled, with spaces for floor": RULED.replace(".", " "),
    "D for doors": THREE.replace("+", "D"),
    "bars for doors": THREE.replace("+", "|"),
    "from a spreadsheet": "\n".join("\t".join(row) for row in THREE.split()),
    "spaced": "\n".join(" ".join(row) for row in THREE.split()).replace("1 2", "12 ."),
    "tabs and spaces": textwrap.indent(THREE, "    ").replace("    #.1", "\t#.1"),
    "padded number": THREE.replace(".12.", " 12 ").replace(".3.", "(3)"),
    "ragged": THREE.replace("#...#....#...#", "#...#....#..."),
    "a blank line within": THREE.replace("#.1", "\n#.1"),
    "from a terminal": THREE.replace("+", "\x1b[1;33m+\x1b[0m"),
    "fenced": f"```map\n{THREE}```",
    "legend": f"{THREE}\nLegend:\n# wall\n. floor\n+ door\n< up\n> down\n",
    "legend on one line": f"{THREE}\n# = wall, . = floor, + = door   < = stairs up\n",
    "legend in bullets": f"{THREE}\n## Key\n- `#` wall\n- `+` door\n",
    "legend at the side": THREE.replace("3.#", "3.#    + door"),
    "its own door": THREE.replace("+", "/") + "/ = door",
    "a heading": f"## Level 1\n{THREE}\n---\n",
}


@pytest.mark.parametrize("habit", HABITS)
def test_other_habits_give_the_same_map(habit):
    assert read(HABITS[habit]) == read(THREE)


@pytest.mark.parametrize(
    "entry",
    ["{}. {}", "{}) {}", "{} - {}", "{}: {}", "{} {}", "Room {}: {}", "- **{}.** {}", "## {}. {}"],
)
def test_a_list_names_the_rooms(entry):
    listed = "\n".join(entry.format(*room) for room in [(1, "Pump room"), (12, "Tank")])
    plan = read(f"# The Cistern\n\n{THREE}\nRooms:\n{listed}")
    assert names(plan) == {"1": "Pump room", "12": "Tank"}
    assert (plan.title, plan.story, plan.warnings) == ("The Cistern", "", ())


def test_what_follows_a_name_is_the_rooms_note_and_no_entry_is_lost():
    plan = read(f"{THREE}1. Pump room: smells of oil.\n   A rat.\n7. Attic")
    assert (plan.areas[0].name, plan.areas[0].map_note) == ("Pump room", "smells of oil. A rat.")
    assert plan.floor.notes == "7. Attic"
    assert "The list has 7 for no room" in plan.warnings[0]


def test_names_may_be_typed_in_the_rooms_or_beside_the_map():
    plan = read(
        "##################\n#<  1 #          #   1. Porch\n#     + 2 Stores #\n##################"
    )
    assert names(plan) == {"1": "Porch", "2": "Stores"}


@pytest.mark.parametrize("mark", [".", " ="])
def test_rooms_may_have_letters(mark):
    plan = read(UPPER.replace("1", "A").replace("2", "B") + f"A{mark} Porch\nB{mark} Hall")
    assert names(plan) == {"A": "Porch", "B": "Hall"}


def test_a_legend_gives_signs_their_meaning():
    plan = read(
        "#########\n#<1TL.~O#\n#.M.#.~.#\n#########\nT = a pit trap\nL = locked door\nO = pillar"
    )
    assert ways(plan.links) == [("1", "2", "locked")]
    assert plan.areas[0].map_note == "Marked on the map: a pit trap."
    assert (plan.floor.water, plan.floor.columns) == (((5, 0), (5, 1)), ((6.5, 0.5),))
    assert "M became plain floor" in plan.warnings[0]


@pytest.mark.parametrize(
    ("sign", "meaning"), [("S", "a way that the monks hid"), ("$", "Secret door (hard to find)")]
)
def test_a_wordy_legend_leaves_a_secret_door_secret(sign, meaning):
    plan = read(f"{UPPER.replace('+', sign)}{sign} = {meaning}")
    assert ways(plan.links) == [("1", "2", "secret")]


def test_between_ruled_rooms_a_hash_is_a_corridor():
    plan = read("-----   ----\n|<..|  #+..|\n|...+###|..|\n-----   ----")
    assert sorted((a.kind, len(a.cells)) for a in plan.areas) == [
        ("passage", 4),
        ("room", 4),
        ("room", 6),
    ]


def test_a_gap_in_the_wall_does_not_let_the_floor_of_spaces_out():
    plan = read("#########\n#   #   #\n#   +   #\n## ######")
    assert (len(floor_cells(plan)), plan.floor.mouths[0].cell, plan.warnings) == (14, (1, 2), ())


def test_one_cave_with_two_numbers_is_shared_and_a_numbered_corridor_is_a_room():
    plan = read("#############\n#<1...2.+.3.#\n#.......#####\n#############")
    assert ways(plan.links) == [("1", "2", "opening"), ("2", "3", "door")]


@pytest.mark.parametrize("between", ["Level 2\n", "\n== Floor II ==\n", "\n", "\nBelow it.\n\n"])
def test_floors_are_joined_by_their_stairs(between):
    upper, lower = read(UPPER + between + LOWER).floors
    assert (rooms(upper), rooms(lower), lower.floor.number) == (["1", "2"], ["3", "4"], 2)
    assert [(k.a, k.b, k.direction, k.ends) for k in lower.stairs] == [
        ("2", "3", "down", ((6, 1), (6, 1)))
    ]
    assert (len(upper.floor.mouths), lower.floor.mouths, upper.warnings) == (1, (), ())


def test_floors_that_each_count_from_one_are_told_apart():
    again = LOWER.replace("3", "1").replace("4", "2")
    plan = read(f"Level 1\n{UPPER}Level 2: Vaults\n{again}\nLevel 1\n1. Porch\nLevel 2\n1. Crypt")
    assert plan.below[0].labels == {"201": "1", "202": "2"}
    assert names(plan) == {"1": "Porch", "201": "Crypt"}
    assert plan.below[0].floor.name == "Vaults"


def test_a_tower_is_climbed():
    ground = "#########\n+.1.+.2.#\n#...#..<#\n#########\n"
    plan = read(f"Ground floor\n{ground}First floor\n{LOWER.replace('<', '>')}")
    assert [(k.a, k.b, k.direction) for k in plan.below[0].stairs] == [("2", "3", "up")]


def test_a_tower_may_lose_its_stairs_at_the_top():
    ground, first = "#######\n+..+.<#\n#..#..#\n#######\n", "####\n#.>#\n#..#\n####\n"
    plan = read(f"Level 1\n{ground}Level 2\n{first}Level 3\n{first.replace('>', '.')}")
    assert [[k.direction for k in floor.stairs] for floor in plan.below] == [["up"], ["down"]]


def test_missing_stairs_are_added_with_a_warning():
    plan = read(f"{UPPER}Level 2\n{LOWER}".replace(">", ".").replace("..<", "..."))
    assert ways(plan.below[0].stairs) == [("2", "3", "stairs")]
    assert "type > on the upper floor" in plan.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THREE.replace("3", "%"), r"line 42, column 12: '%' has no meaning.*% = rubble"),
        (THREE.replace("3", "1"), r"line 42, column 12: another room, in line 42, is 1 too"),
        (THREE.replace("3.#", "3.# 7"), r"line 42, column 16: the number 7 is not in a room"),
        ("#######\n#    <\n#\n#\n#\n#######", "line 41, column 6: no wall closes"),
        ("Nothing here.", "line 40: there is no map here"),
    ],
    ids=range(5),
)
def test_a_fault_is_named_by_its_line_in_the_enclosing_file(text, message):
    with pytest.raises(FileError, match=f"^key.md, {message}"):
        typed_map.read(text, "key.md", first_line=40)


def test_floors_may_come_in_blocks_of_their_own():
    plan = typed_map.read_blocks([(UPPER, 5), (LOWER, 50)], "key.md")
    assert plan == read(f"{UPPER}\n{LOWER}")


@pytest.mark.parametrize("floors", [1, 3])
def test_the_adventure_keeps_the_authors_numbers_and_names(tmp_path, floors):
    path = tmp_path / "map.txt"
    path.write_text(f"{UPPER}\n{LOWER.replace('4', '9')}\n1. Porch\n9. Ossuary\n")
    adventure = undercroft.generate(map=path, seed=1, floors=floors)
    kept = {area.id: (area.floor, area.name) for area in adventure.areas}
    assert len(kept) == len(adventure.areas)
    assert (kept["1"], kept["9"]) == ((1, "Porch"), (2, "Ossuary"))
    assert (len(adventure.floors), prove(adventure).faults) == (max(2, floors), ())


@pytest.mark.skipif(not CASES.is_dir(), reason="the cases are not here")
@pytest.mark.parametrize(
    ("case", "kinds", "cells", "named"),
    [
        ("space-floor-with-stairs", "room room", 37, {}),
        ("room-numbers", "room room", 31, {"1": "Pump room", "2": "Tank"}),
        ("rogue-walls", "passage room room", 34, {}),
        ("two-levels", "room room room room", 26, {}),
        ("with-legend", "room room", 31, {}),
    ],
)
def test_real_cases(case, kinds, cells, named):
    plan = read((CASES / f"map-{case}.txt").read_text())
    assert sorted(a.kind for floor in plan.floors for a in floor.areas) == kinds.split()
    assert sum(len(floor_cells(floor)) for floor in plan.floors) == cells
    assert (names(plan), plan.story, plan.warnings) == (named, "", ())
