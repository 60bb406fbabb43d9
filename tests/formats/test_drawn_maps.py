"""Universal VTT and Dungeon Scrawl, whose walls are lines on 5 ft squares."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

import networkx as nx
import pytest

import undercroft
from tests.generator.layouts.geometry import assert_drawing_matches_links, floor_cells, graph, rooms
from undercroft.adventure.furniture.room import body_of
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.errors import FileError
from undercroft.formats.importers.maps import load_map, read_map
from undercroft.formats.tabletops.scene import whole_floor
from undercroft.formats.tabletops.universal import encode

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
BOX = [(0, 0), (12, 0), (12, 6), (0, 6), (0, 0)]


def universal(walls, doors=(), windows=(), **resolution):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    portals = [{"bounds": points(line), "closed": line in doors} for line in (*doors, *windows)]
    data = {"resolution": resolution, "line_of_sight": [*map(points, walls)], "portals": portals}
    plan = read_map(json.dumps(data), "map.dd2vtt")
    assert_drawing_matches_links(plan)
    return plan


def sizes(plan):
    return sorted(len(area.cells) for area in plan.areas if area.kind == "room")


def kinds(plan):
    return sorted(link.kind for link in plan.links)


def test_thin_walls_become_cells_and_the_warnings_say_what_was_lost():
    plan = load_map(FIXTURES / "universal.json")
    assert_drawing_matches_links(plan)
    assert sizes(plan) == [10, 10, 15]
    assert sorted((k.kind, k.style) for k in plan.links) == [("door", "double"), ("door", "plain")]
    assert [(mouth.area, mouth.direction) for mouth in plan.floor.mouths] == [("1", "west")]
    assert "It was 80 by 40 ft and is now 90 by 50 ft" in plan.warnings[0]
    assert plan.warnings[1:] == (
        "The map's walls and doors were read, but not its picture.",
        "A window became wall.",
    )


@pytest.mark.parametrize("shift", [(0, 0), (1, 1), (-7, 300), (0.5, 0.25)])
def test_a_room_keeps_its_size_wherever_it_lies_on_the_grid(shift):
    assert sizes(universal([[(x + shift[0], y + shift[1]) for x, y in BOX]])) == [18]


def test_a_window_is_a_way_only_if_there_is_no_other():
    plan = universal([BOX, [(6, 0), (6, 2)], [(6, 3), (6, 6)]], windows=[[(6, 2), (6, 3)]])
    assert (sizes(plan), kinds(plan)) == ([9, 9], ["opening"])


def test_a_gap_is_an_opening_and_a_slip_of_the_hand_is_not():
    plan = universal([BOX, [(6, 0.2), (6, 2)], [(6, 3), (6, 5.9)]])
    assert (sizes(plan), kinds(plan)) == ([9, 9], ["opening"])


def test_a_gap_in_the_outer_wall_is_the_entrance():
    plan = universal([[(0, 2), *BOX[:4], (0, 4)]])
    assert (sizes(plan), plan.floor.mouths[0].direction, len(plan.warnings)) == ([18], "west", 1)


def test_a_room_that_lacks_a_wall_is_not_lost_in_silence():
    plan = universal([BOX, [(20, 0), (26, 0), (26, 6), (20, 6)]])
    assert sizes(plan) == [18]
    assert plan.warnings[1].startswith("About 90 ft of wall encloses no floor")


def test_a_pillar_stays_a_pillar():
    plan = universal([BOX, [(3.6, 1.6), (4.4, 1.6), (4.4, 2.4), (3.6, 2.4), (3.6, 1.6)]])
    ((left, top), *_) = plan.areas[0].cells
    assert (sizes(plan), plan.floor.columns) == ([18], ((left + 2, top + 1),))


def test_only_what_a_cropped_picture_shows_is_kept():
    plan = universal([BOX], map_origin={"x": 0, "y": 0}, map_size={"x": 6, "y": 6})
    assert (sizes(plan), plan.floor.mouths[0].direction) == ([9], "east")
    assert "beyond the edge of its picture" in plan.warnings[1]


@pytest.mark.parametrize("seed", range(15))
def test_any_house_of_thin_walls_keeps_each_room_and_door(seed):
    random = Random(seed)
    xs, ys = ([0] for _ in range(2))
    for lines in (xs, ys):
        for _ in range(3):
            lines.append(lines[-1] + random.randint(3, 7))
    house = nx.grid_2d_graph(3, 3)
    house.remove_edges_from(random.sample(sorted(house.edges), 3))
    doors = []
    for (i, j), (k, _) in map(sorted, house.edges):
        x, y = random.randrange(xs[i], xs[i + 1]), random.randrange(ys[j], ys[j + 1])
        doors.append(
            [(xs[k], y), (xs[k], y + 1)] if k > i else [(x, ys[j + 1]), (x + 1, ys[j + 1])]
        )
    walls = [[(x, 0), (x, ys[-1])] for x in xs] + [[(0, y), (xs[-1], y)] for y in ys]
    plan = universal(walls, doors)
    assert kinds(plan) == ["door"] * len(doors)
    assert nx.is_isomorphic(graph(plan), house)


@pytest.mark.parametrize(("layout", "seed"), [("rooms", 1), ("rooms", 4), ("slog", 2), ("maze", 3)])
def test_our_own_export_comes_back_with_the_same_rooms_and_doors(layout, seed):
    made = undercroft.generate(seed=seed, layout=layout, rooms=12, story="hatch")
    # The walls between a block's cells would rightly come back as rooms.
    areas = tuple(area.model_copy(update={"form": None}) for area in made.areas)
    made = made.model_copy(update={"areas": areas})
    plan = read_map(encode(whole_floor(Site(made), 1), 100, None).decode(), "own.dd2vtt")

    def facts(source):
        """The neck from a room to its door comes back as a passage, so it is left out."""
        cells = {c: a.id for a in source.areas if a.kind == "room" for c in body_of(a.cells)}
        doors = {k.cell: k.secret for k in source.links if k.cell and k.kind != "opening"}
        left, top = min(doors)
        return [{(x - left, y - top): v for (x, y), v in each.items()} for each in (cells, doors)]

    (old, old_doors), (new, new_doors) = facts(made), facts(plan)
    assert new_doors == old_doors
    pairs = {(room, new[cell]) for cell, room in old.items() if cell in new}
    assert len(pairs) == len(rooms(plan)) == len({room for _, room in pairs}) == 12
    assert len(old.keys() ^ new.keys()) < len(old) / 20
    assert nx.is_connected(graph(plan))


def scrawl(folder, text, member="map"):
    with zipfile.ZipFile(folder / "map.ds", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, text)
    return folder / "map.ds"


def test_a_scrawl_keeps_its_narrow_passage_its_turned_door_and_its_stairs(tmp_path):
    plan = load_map(scrawl(tmp_path, (FIXTURES / "scrawl.json").read_text()))
    assert_drawing_matches_links(plan)
    assert (plan.title, sizes(plan)) == ("The Salt Store", [8, 9])
    assert kinds(plan) == ["door", "opening", "opening"]
    assert (len(floor_cells(plan)), len(plan.areas[0].cells), len(plan.warnings)) == (20, 8, 1)


def test_a_damaged_or_foreign_archive_is_told_for_what_it_is(tmp_path):
    with pytest.raises(FileError, match="a zip archive or an office document"):
        load_map(scrawl(tmp_path, "{}", "word/document.xml"))
    path = scrawl(tmp_path, "{}")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(FileError, match=r"map.ds: .*cut off or damaged. Save it"):
        load_map(path)


@pytest.mark.parametrize("packing", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_archive_that_could_unpack_without_limit_is_not_opened(tmp_path, packing):
    with zipfile.ZipFile(tmp_path / "map.ds", "w", packing) as archive:
        archive.write(FIXTURES / "scrawl.json", "map")
    with pytest.raises(FileError, match=r"map.ds: .*packed in an unusual way. Save it"):
        load_map(tmp_path / "map.ds")


def test_other_maps_do_not_pay_for_geometry():
    code = "import sys, undercroft.formats.importers.maps; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(not (SAMPLES / "drawn").is_dir(), reason="the samples are not here")
@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
@pytest.mark.parametrize(
    ("file", "count", "doors"),
    [
        ("drawn/dungeon.ds", 1, 0),
        ("drawn/sample_map.dd2vtt", 2, 1),
        ("uvtt/red_tower_base.dd2vtt", 5, 4),
    ],
)
def test_real_drawings_make_sound_adventures_that_bots_win(file, count, doors, rules):
    adventure = undercroft.generate(map=SAMPLES / file, rules=rules, seed=1)
    assert (len(rooms(adventure)), kinds(adventure).count("door")) == (count, doors)
    assert prove(adventure) == ((), ())
    assert undercroft.playtest(adventure, 5).summary()["won"]
