import re
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pytest

from tests.render.map.scenes import AWKWARD, block, link, showroom, site, vault
from undercroft.adventure.chart import Knowledge, chart, handout_chart, referee_chart
from undercroft.adventure.furniture.kinds import KINDS, Fitting
from undercroft.adventure.places import Area, LinkKind
from undercroft.adventure.vocabulary import Glyph
from undercroft.errors import OptionError
from undercroft.render.map import Extent, crop, extent, map_svg
from undercroft.render.map.doors import door_drawing
from undercroft.render.map.pieces import DRAWINGS

SVG = "{http://www.w3.org/2000/svg}"


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def marked(svg, attribute):
    nodes = ElementTree.fromstring(svg).iter()
    return [node.get(attribute) for node in nodes if attribute in node.attrib]


@pytest.mark.parametrize("style", ["ink", "plain", "colour"])
def test_the_handout_is_the_same_bytes_with_a_secret_door_or_plain_wall(style):
    hiding, honest = vault(secret=True), vault(secret=False)
    assert map_svg(handout_chart(hiding, 1), style=style) == map_svg(
        handout_chart(honest, 1), style=style
    )
    assert map_svg(referee_chart(hiding, 1)) != map_svg(referee_chart(honest, 1))


def test_the_map_in_play_is_the_same_bytes_with_a_secret_door_or_plain_wall():
    known = Knowledge({"1", "p1", "2", "3", "5"}, party=("2",), exits={"2-p3": "south"})
    hiding, honest = (
        map_svg(chart(vault(secret=secret), 1, known), interactive=True) for secret in (True, False)
    )
    assert hiding == honest


def test_an_awkward_name_stays_text():
    assert AWKWARD in words(map_svg(referee_chart(vault(title=AWKWARD), 1)))


def test_awkward_notes_and_ids_stay_text():
    known = Knowledge({"1"}, mapped={"2": AWKWARD}, exits={"1-p1": AWKWARD})
    svg = map_svg(chart(vault(), 1, known), interactive=True, framed=False)
    assert AWKWARD in " ".join(words(svg))
    assert marked(svg, "data-exit") == [AWKWARD]


def test_characters_that_xml_cannot_hold_get_stand_ins():
    svg = map_svg(referee_chart(vault(title="a\x00b\x1b[2Jc\x85\x7f\ud800\uffff"), 1))
    assert "a␀b␛[2Jc \ufffd\ufffd\ufffd" in words(svg.encode())


def test_nothing_needs_a_style_sheet():
    known = Knowledge(vault().areas, party=("1",))
    svg = map_svg(chart(vault(), 1, known), interactive=True, prefix="x")
    assert not re.search(r"<style|style=\"(?!italic)|var\(|<script", svg)
    ids = marked(svg, "id")
    assert len(set(ids)) == len(ids)
    assert all(name.startswith("x-") for name in ids)
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) == set(ids)


def test_the_view_box_is_the_extent():
    whole = referee_chart(vault(), 1)
    assert extent(whole) == Extent(6, -4, 19, 16)
    assert marked(map_svg(whole, framed=False), "viewBox") == ["600 -400 1900 1600"]


def test_hatching_stays_put_as_the_map_grows():
    def west_side(entered):
        svg = map_svg(chart(vault(), 1, Knowledge(entered)), framed=False)
        return set(re.findall(r"M6\d\d -\d+m[^M\"]+", svg))

    assert len(west_side({"1"})) > 5
    assert west_side({"1"}) == west_side({"1", "p1", "2"})


def test_the_browser_gets_areas_exits_and_the_party():
    known = Knowledge(
        {"1", "p1"}, mapped={"2": "A well"}, exits={"1-p2": "south"}, party=("1", "p1", "1")
    )
    seen = chart(vault(), 1, known)
    svg = map_svg(seen, interactive=True)
    assert marked(svg, "data-area") == ["1", "p1"]
    assert marked(svg, "data-exit") == ["south"]
    assert marked(svg, "data-party") == ["1", "p1"]
    assert "data-" not in map_svg(seen)


def test_the_legend_names_only_what_is_drawn():
    everything = words(map_svg(referee_chart(vault(), 1)))
    handout = words(map_svg(handout_chart(vault(), 1)))
    assert set(everything) - set(handout) == {
        *"123456",
        *("Locked door", "Stuck door", "Secret door", "Coffin"),
    }
    assert "Throne" not in everything


def test_every_glyph_has_a_drawing_of_its_own():
    assert set(DRAWINGS) == {*get_args(Glyph), *get_args(Fitting)} == set(KINDS)
    assert len(set(DRAWINGS.values())) == len(DRAWINGS)
    legend = words(map_svg(referee_chart(showroom(), 1)))
    assert {glyph.capitalize() for glyph in get_args(Glyph)} <= set(legend)


def test_every_kind_and_style_of_door_has_a_symbol_of_its_own():
    whatever_the_style = ("secret", "stairs", "trapdoor")
    drawings = [
        door_drawing(kind, style)
        for kind in get_args(LinkKind)
        for style in ("plain", "arch", "steps", "double", "barred")
        if style == "plain" or kind not in whatever_the_style
    ]
    assert len(set(drawings)) == len(drawings) == 38


def test_a_crop_keeps_one_area_and_all_its_doorways():
    room = crop(referee_chart(vault(), 1), "2")
    assert [region.id for region in room.regions] == ["2"]
    assert {(door.kind, door.direction) for door in room.doorways} == {
        ("opening", "west"),
        ("portcullis", "south"),
        ("secret", "east"),
    }
    assert extent(room) == Extent(13, -4, 9, 8)


def test_a_floor_of_which_nothing_is_known_is_a_blank_map():
    assert words(map_svg(chart(vault(), 1, Knowledge(())), framed=False)) == []


def test_an_unknown_area_or_style_is_refused():
    whole = referee_chart(vault(), 1)
    with pytest.raises(OptionError, match="no area '9'"):
        crop(whole, "9")
    with pytest.raises(OptionError, match="ink, plain or colour"):
        map_svg(whole, style="oil")


def test_a_long_title_wraps_above_the_map():
    whole = replace(referee_chart(vault(), 1), title="Wyrm " * 200, floor_name="W" * 200)
    top, bottom = extent(whole).top * 100, (extent(whole).top + extent(whole).height) * 100
    frame = ElementTree.fromstring(map_svg(whole)).find(".//*[@class='map-frame']")
    heading, footing = frame.findall(f"{SVG}g")
    start = [int(re.search(r" (-?\d+)\)", part.get("transform"))[1]) for part in (heading, footing)]
    rows = heading.findall(f"{SVG}text")
    assert rows[-1].text.endswith("…")
    assert start[0] + int(rows[-1].get("y")) < top < bottom <= start[1]


def test_a_map_of_hundreds_of_rooms_stays_small():
    areas = [Area(id=str(n), cells=block(n % 21 * 5, n // 21 * 5, 4, 4)) for n in range(483)]
    links = [
        link(str(n), str(n + 1), (n % 21 * 5 + 3, n // 21 * 5), "east")
        for n in range(483)
        if n % 21 < 20
    ]
    svg = map_svg(referee_chart(site(areas, links), 1), framed=False)
    assert words(svg) == [str(n) for n in range(483)]
    assert len(svg) < 700_000
