from tests.scenes import row
from undercroft.adventure import bearings
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site


def north_from(x, y, name="up"):
    return Link(id=name, a="1", b="2", direction="north", ends=((x, y), (x, y - 2)))


def test_an_opening_in_a_far_lobe_of_a_cave_is_named_for_that_side():
    body = [(x, y) for x in range(5) for y in range(5)]
    cave = Area(id="1", cells=[*body, (5, 3), (6, 3)])
    assert bearings.heading(north_from(6, 3), cave) == "east"


def test_a_door_at_the_end_of_a_long_wall_is_still_in_that_wall():
    hall = Area(id="1", cells=[(x, y) for x in range(20) for y in range(2)])
    assert bearings.heading(north_from(19, 0), hall) == "north"


def test_like_exits_in_one_wall_have_names_of_their_own():
    links = tuple(north_from(x, 0, f"at-{x}") for x in (2, 0, 1))
    site = Site(row({}, {}).model_copy(update={"links": links}))
    names = [site.way_name(link, "1") for link in links]
    assert names == ["the eastern opening", "the western opening", "the middle opening"]
