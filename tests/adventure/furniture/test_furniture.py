"""Furniture and the shapes of rooms, in generated adventures and in rooms made for the purpose."""

from itertools import pairwise
from statistics import median

import pytest
from shapely import LineString, box

import undercroft
from tests.adventure.furniture.checks import faults
from tests.render.map.scenes import block, link, site
from undercroft.adventure.chart import handout_chart, referee_chart
from undercroft.adventure.contents import Feature
from undercroft.adventure.furniture.room import measured
from undercroft.adventure.marks import _route
from undercroft.adventure.places import Area, Prop
from undercroft.adventure.site import Site
from undercroft.api.exporting import export
from undercroft.content.bundled import theme_names
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.generator.layouts import LAYOUTS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_feature_of_200_adventures_is_in_its_room_and_clear_of_all_else(layout):
    themes, games, features = list(theme_names()), list(ruleset_names()), 0
    for n in range(200 // len(LAYOUTS)):
        options = {"theme": themes[n % len(themes)], "rules": games[n % len(games)]}
        found, count = faults(
            undercroft.generate(seed=f"{layout}{n}", layout=layout, rooms=4, **options)
        )
        assert not found, (n, options)
        features += count
    assert features > 80


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_natural_place_is_caves_under_every_layout(layout):
    for theme in ("caves", "mine", "wood"):
        adventure = undercroft.generate(seed=1, theme=theme, layout=layout, rooms=5)
        assert {area.shape for area in adventure.areas} == {"cave"}


def test_a_closet_is_small_and_other_rooms_vary():
    made = (undercroft.generate(seed=n, theme=theme) for n, theme in enumerate(theme_names()))
    rooms = [(area.form, sorted(measured(area.cells))) for one in made for area in one.areas]
    closets = [size for form, size in rooms if form == "closet"]
    assert median(length for _, length in closets) == 20
    assert max(length for _, length in closets) <= 30
    assert len({tuple(size) for form, size in rooms if form == "chamber"}) >= 3


def test_a_room_is_measured_without_the_neck_to_its_door():
    assert measured([*block(0, 0, 2, 2), *block(2, 0, 3, 1)]) == (20, 20)


def between_doors(**middle):
    areas = [
        Area(id="1", cells=block(0, 1, 3, 3)),
        Area(id="2", cells=block(4, 0, 5, 5), **middle),
        Area(id="3", cells=block(10, 1, 3, 3)),
    ]
    return site(areas, [link("1", "2", (2, 2), "east"), link("2", "3", (8, 2), "east")])


def test_a_boat_lies_in_the_water():
    chart = referee_chart(between_doors(form="pool", props=(Prop(glyph="boat"),)), 1)
    (boat,) = (piece for piece in chart.furniture if piece.glyph == "boat")
    assert boat.cell in chart.water


def test_a_patrol_goes_round_a_drop():
    place = between_doors(form="shaft")
    route = _route(place, "1", "3", place.areas)
    drop = box(5, 1, 8, 4)
    assert set(referee_chart(place, 1).chasm) == set(block(5, 1, 3, 3))
    assert (route[0], route[-1]) == ((11, 2), (1, 2))
    for leg in pairwise(route):
        assert not LineString([(x + 0.5, y + 0.5) for x, y in leg]).intersects(drop)


@pytest.mark.parametrize("theme", ["prison", "mine", "wood"])
def test_the_players_pictures_are_the_same_bytes_with_secrets_as_without(theme):
    made = undercroft.generate(seed=2, theme=theme, rooms=3)
    first, *others = made.areas
    cell = next(c for c in first.cells if c not in {f.cell for f in first.features})
    secrets = (
        Feature(id="cache", name="the cache", glyph="chest", cell=cell, hidden=True),
        Feature(id="snare", name="the snare", kind="trap", cell=first.cells[-1]),
    )
    hiding = first.model_copy(update={"features": (*first.features, *secrets)})
    hiding = made.model_copy(update={"areas": (hiding, *others)})
    for to, more in (("svg", {}), ("png", {"pixels": 20})):
        one, other = (export(a, to, player=True, style="colour", **more) for a in (made, hiding))
        assert one.files == other.files
    assert referee_chart(Site(made), 1) != referee_chart(Site(hiding), 1)
    assert handout_chart(Site(made), 1) == handout_chart(Site(hiding), 1)
