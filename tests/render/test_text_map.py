import pytest

from tests.render.map.scenes import block, link, site, thing, vault
from undercroft.adventure.chart import Knowledge, chart, referee_chart
from undercroft.adventure.places import Area
from undercroft.render.text_map import text_legend, text_map


def test_a_room_shows_its_number_its_door_and_the_party():
    areas = [
        Area(id="12", cells=block(0, 0, 3, 3), features=(thing("altar", (0, 0)),)),
        Area(id="13", cells=block(4, 1, 1, 1)),
    ]
    place = site(areas, [link("12", "13", (2, 1), "east", "locked")])
    drawn = text_map(chart(place, 1, Knowledge({"12"}, party=("12",))), width=40, height=9)
    assert drawn.splitlines() == [
        "┌───────┐",
        "│ * . . └──",
        "│ 12@ . + ?",
        "│ . . . ┌──",
        "└───────┘",
    ]
    assert text_legend(drawn) == "@ you  ? unexplored  + door  * feature"
    assert "L" in text_map(referee_chart(place, 1), width=40, height=9)


@pytest.mark.parametrize("area", ["1", "3", "6"])
@pytest.mark.parametrize(("width", "height"), [(2, 1), (11, 5), (200, 80)])
def test_the_party_is_in_view_at_any_size(area, width, height):
    place = vault()
    seen = chart(place, 1, Knowledge(place.areas, party=(area,)))
    rows = text_map(seen, width=width, height=height).splitlines()
    assert len(rows) <= height
    assert max(map(len, rows)) <= width
    assert "".join(rows).count("@") == 1


def test_nothing_known_draws_nothing():
    assert text_map(chart(vault(), 1, Knowledge(())), width=40, height=9) == ""
