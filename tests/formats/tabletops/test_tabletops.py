import base64
import json
import math
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw

from tests.render.map.scenes import AWKWARD, block, link, site, vault
from undercroft.adventure.places import Area
from undercroft.api.exporting import export
from undercroft.errors import LimitError, OptionError
from undercroft.formats.tabletops import dd2vtt, foundry, preset_png, whole_floor

PIXELS = 40
# The vault's top-left cell is (7, -3), and its picture has a margin of one cell.
LEFT, TOP = 6, -4


def square(cell):
    return (cell[0] + 0.5 - LEFT) * 2, (cell[1] + 0.5 - TOP) * 2


def opened(data):
    return Image.open(BytesIO(data)).convert("L")


def points(line):
    return [(point["x"], point["y"]) for point in line]


@pytest.fixture(scope="module")
def universal():
    return json.loads(dd2vtt(whole_floor(vault(), 1), stem="v", pixels=PIXELS).files["v.dd2vtt"])


@pytest.fixture(scope="module")
def scene():
    files = foundry(whole_floor(vault(title=AWKWARD), 1), stem="v", pixels=PIXELS).files
    return json.loads(files["v.json"].decode("ascii")), opened(files["v.png"])


@pytest.fixture(params=["dd2vtt", "foundry"])
def laid_out(request, universal, scene):
    """The picture, what should look like wall, and the doors, all in pixels."""
    if request.param == "foundry":
        walls, doors = (
            [(w["c"][:2], w["c"][2:]) for w in scene[0]["walls"] if (w["door"] == 1) == wanted]
            for wanted in (False, True)
        )
        return scene[1], walls, doors
    walls, doors = (
        [
            pair
            for line in lines
            for pair in pairwise([(x * PIXELS, y * PIXELS) for x, y in points(line)])
        ]
        for lines in (universal["line_of_sight"], [door["bounds"] for door in universal["portals"]])
    )
    return opened(base64.b64decode(universal["image"], validate=True)), walls, doors


def test_exported_walls_lie_on_the_drawn_walls(laid_out):
    picture, walls, _ = laid_out
    assert len(walls) > 100
    secrets = [square(way.cell) for way in vault().adventure.links if way.secret]
    for (ax, ay), (bx, by) in walls:
        for share in (0, 0.25, 0.5, 0.75):
            at = (int(ax + (bx - ax) * share), int(ay + (by - ay) * share))
            # The sides of a secret doorway are in the rock.
            hidden = any(math.dist(at, (x * PIXELS, y * PIXELS)) < 2.5 * PIXELS for x, y in secrets)
            assert hidden or picture.getpixel(at) < 90, at


def test_a_secret_door_lies_within_a_foot_of_the_drawn_wall(scene):
    document, picture = scene
    doors = [wall["c"] for wall in document["walls"] if wall["door"] == 2]
    assert len(doors) >= 2
    for ax, ay, bx, by in doors:
        x, y, foot = (ax + bx) // 2, (ay + by) // 2, PIXELS // 5
        assert picture.crop((x - foot, y - foot, x + foot, y + foot)).getextrema()[0] < 90


def test_every_room_is_closed_and_parted_from_the_rest_by_its_doors(laid_out):
    picture, walls, doors = laid_out
    plan = Image.new("L", (picture.width // 4, picture.height // 4))
    for ends in walls + doors:
        ImageDraw.Draw(plan).line([(x / 4, y / 4) for x, y in ends], fill=255)
    middles = {"1": (9, 0), "2": (17, -1), "3": (17, 7), "4": (9, 8), "5": (13, 7), "6": (22, -2)}
    for shade, cell in enumerate(middles.values(), 1):
        at = tuple(round(axis * PIXELS / 4) for axis in square(cell))
        assert plan.getpixel(at) == 0
        ImageDraw.floodfill(plan, at, shade)
    assert plan.getpixel((0, 0)) == 0


def test_dd2vtt_has_what_every_importer_needs(universal):
    assert universal["format"] == 0.3
    assert universal["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 38, "y": 32},
        "pixels_per_grid": PIXELS,
    }
    assert opened(base64.b64decode(universal["image"])).size == (38 * PIXELS, 32 * PIXELS)
    assert universal["objects_line_of_sight"] == []
    for line in map(points, universal["line_of_sight"]):
        assert all(0 < x < 38 and 0 < y < 32 for x, y in line)
        assert all(math.dist(*pair) > 0.3 for pair in pairwise(line))


def test_each_door_is_a_closed_portal_across_its_cell(universal):
    portals = {
        (*points([door["position"]]), round(door["rotation"], 2), door["closed"])
        for door in universal["portals"]
    }
    assert portals == {
        (square((12, -1)), 1.57, True),
        (square((9, 2)), 0, True),
        (square((18, 2)), 0, True),
        (square((12, 7)), 1.57, True),
    }
    assert {math.dist(*points(door["bounds"])) for door in universal["portals"]} == {2}


def test_a_lit_room_is_lit_from_its_flame_to_its_far_corner(universal):
    lights = [(*points([light["position"]]), light["range"]) for light in universal["lights"]]
    assert lights[0][0] == square((7, -3))
    for cell in vault().areas["1"].cells:
        assert any(math.dist(at, square(cell)) < reach for at, reach in lights)


def test_foundry_keeps_secret_and_locked_doors(scene):
    document, picture = scene
    doors = sorted((w["door"], w["ds"], w["sight"]) for w in document["walls"] if w["door"])
    assert doors[:4] == [(1, 0, 20), (1, 2, 0), (1, 2, 20), (1, 2, 20)]
    assert set(doors[4:]) == {(2, 0, 20)}
    west_wall_of_room_6 = [30 * PIXELS, 6 * PIXELS, 30 * PIXELS, 4 * PIXELS]
    assert west_wall_of_room_6 in [w["c"] for w in document["walls"] if w["door"] == 2]
    assert (document["width"], document["height"]) == picture.size
    assert document["grid"] == {"type": 1, "size": PIXELS, "distance": 5, "units": "ft"}
    assert (document["name"], document["padding"]) == (AWKWARD, 0)


def pair(kind):
    areas = [Area(id="1", cells=block(0, 0, 2, 2)), Area(id="2", cells=block(3, 0, 2, 2))]
    return site(areas, [link("1", "2", (1, 0), "east", kind)])


def test_the_picture_does_not_show_that_a_door_is_locked():
    locked, plain = (
        foundry(whole_floor(pair(kind), 1), stem="p", pixels=20).files
        for kind in ("locked", "door")
    )
    assert locked["p.png"] == plain["p.png"]
    assert locked["p.json"] != plain["p.json"]


def test_dd2vtt_says_what_it_cannot_keep_and_has_a_safe_name():
    made = dd2vtt(whole_floor(pair("secret"), 1), stem="old crypt.2")
    assert list(made.files) == ["old-crypt-2.dd2vtt"]
    assert "secret doors" in made.warnings[0]
    assert dd2vtt(whole_floor(pair("door"), 1), stem="p").warnings == ()


@pytest.mark.parametrize(("preset", "pixels"), [("roll20", 70), ("owlbear", 150)])
def test_presets_give_each_tabletop_its_own_grid(preset, pixels):
    made = preset_png(whole_floor(pair("door"), 1), preset, stem="p")
    assert opened(made.files["p.png"]).size == (14 * pixels, 8 * pixels)
    assert "14 by 8 squares" in made.warnings[0]


def test_roll20_gets_walls_to_paste_without_the_picture():
    walls = json.loads(
        preset_png(whole_floor(pair("door"), 1), "roll20", stem="p").files["p-walls.json"]
    )
    assert "image" not in walls
    assert len(walls["portals"]) == 1


@pytest.mark.parametrize("options", [{}, {"preset": "roll20"}, {"areas": ["2"]}])
def test_the_players_png_is_the_same_with_a_secret_door_or_plain_wall(options):
    hiding, honest = (
        export(vault(secret=secret).adventure, "png", player=True, pixels=10, **options)
        for secret in (True, False)
    )
    assert hiding == honest


@pytest.mark.parametrize("style", ["ink", "plain", "colour"])
def test_a_tabletops_picture_is_the_same_with_a_secret_door_or_plain_wall(style):
    def two_rooms(*more):
        areas = [
            Area(id="1", cells=block(0, 0, 3, 3)),
            Area(id="2", cells=block(4, 0, 3, 3)),
            Area(id="3", cells=block(0, 4, 7, 1)),
        ]
        doors = [link("1", "3", (1, 2), "south"), link("2", "3", (5, 2), "south")]
        return whole_floor(site(areas, [*doors, *more]), 1)

    hiding, honest = two_rooms(link("1", "2", (2, 1), "east", "secret")), two_rooms()
    assert hiding.picture(20, style) == honest.picture(20, style)
    assert [door.kind for door in hiding.doors].count("secret") == 2


def test_a_wide_map_drops_its_resolution_and_says_so():
    made = dd2vtt(
        whole_floor(site([Area(id="1", cells=block(0, 0, 98, 1))]), 1), stem="w", style="plain"
    )
    assert json.loads(made.files["w.dd2vtt"])["resolution"]["pixels_per_grid"] == 40
    assert "set it to 40 pixels" in made.warnings[0]


def test_impossible_requests_are_refused_with_the_cure():
    with pytest.raises(LimitError, match="431 pixels to a square or fewer"):
        dd2vtt(whole_floor(vault(), 1), stem="v", pixels=500)
    with pytest.raises(OptionError, match="20 or more"):
        foundry(whole_floor(vault(), 1), stem="v", pixels=0)
    with pytest.raises(OptionError, match="no floor 2"):
        export(vault().adventure, "png", floor=2)
    with pytest.raises(OptionError, match="roll20 or owlbear"):
        export(vault().adventure, "png", preset="tabletop")
