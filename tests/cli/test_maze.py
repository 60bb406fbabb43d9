from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.generator.layouts.geometry import floor_cells, grid
from undercroft.cli.maze import maze
from undercroft.errors import UndercroftError
from undercroft.formats.importers.maps import read_map


def drawn(tmp_path, name, **options):
    maze(**{"size": "12x8", "seed": "moth", "output": tmp_path / name, **options})
    return tmp_path / name


def test_the_solution_is_drawn_on_the_same_walls_and_only_when_asked_for(tmp_path):
    def paths(file):
        return {
            e.get("class"): e.get("d") for e in ElementTree.parse(file).iter() if e.get("class")
        }

    plain, solved = paths(drawn(tmp_path, "a.svg")), paths(drawn(tmp_path, "b.svg", solution=True))
    assert plain == {"walls": solved["walls"]}
    assert solved["solution"]


def test_the_picture_has_its_walls_where_the_text_has(tmp_path):
    rows = drawn(tmp_path, "maze.txt").read_text().splitlines()
    picture = Image.open(drawn(tmp_path, "maze.PNG")).convert("L")
    half = picture.width // 30
    assert (len(rows[0]), len(rows)) == (25, 17)
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            assert (picture.getpixel(((x + 3) * half, (y + 3) * half)) < 60) == (sign == "#")


def test_the_solution_in_text_is_the_way_from_entrance_to_centre(tmp_path):
    rows = drawn(tmp_path, "maze.txt", solution=True).read_text().splitlines()
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    ends = [cell for cell, sign in signs.items() if sign in "<>"]
    way = nx.shortest_path(grid({cell for cell in signs if signs[cell] != "#"}), *ends)
    assert set(way[1:-1]) == {cell for cell, sign in signs.items() if sign == "o"}


def test_a_text_maze_can_be_imported(tmp_path):
    text = drawn(tmp_path, "maze.txt").read_text()
    assert len(floor_cells(read_map(text, "maze.txt"))) == text.count(".") + 2


def test_a_pdf_is_one_page(tmp_path):
    assert len(PdfReader(drawn(tmp_path, "maze.pdf")).pages) == 1


def test_the_seed_that_is_printed_makes_the_maze_again(tmp_path, capsys):
    first = drawn(tmp_path, "a.txt", seed=None).read_text()
    seed = capsys.readouterr().out.split()[-1]
    assert drawn(tmp_path, "b.txt", seed=seed).read_text() == first


def test_a_file_is_replaced_only_by_force(tmp_path):
    (tmp_path / "maze.txt").write_text("mine")
    with pytest.raises(UndercroftError, match="--force"):
        drawn(tmp_path, "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "mine"
    assert drawn(tmp_path, "maze.txt", force=True).read_text().startswith("#")


@pytest.mark.parametrize(
    ("name", "size", "cure"),
    [("m.gif", "9x9", ".svg, .png"), ("m.svg", "big", "20x15"), ("m.svg", "0x4", "2x2")],
)
def test_bad_options_say_what_would_work_and_write_nothing(tmp_path, name, size, cure):
    with pytest.raises(UndercroftError, match=cure):
        drawn(tmp_path, name, size=size)
    assert not list(tmp_path.iterdir())
