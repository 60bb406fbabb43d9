import pytest

from tests.drawing.pictures import APART, NEIGHBOURS, ONE, after, assert_shows, rooms
from undercroft.adventure.removing import given
from undercroft.errors import OptionError

JOINED = after(APART, "join", area="1", to="2")


def test_joining_digs_a_corridor_or_just_hangs_a_door():
    assert_shows(JOINED, "111.....222\n111+###+222\n111.....222")
    assert_shows(after(NEIGHBOURS, "join", area="1", to="2"), "111.222\n111+222\n111.222")


def test_a_corridor_follows_the_line_that_was_drawn():
    assert_shows(
        after(APART, "dig", points=[(1, 1), (1, 5), (9, 5), (9, 1)], door="opening"),
        """
        111.....222
        111.....222
        111.....222
        .'.......'.
        .#.......#.
        .#########.
        """,
    )


def test_a_line_that_crosses_a_corridor_makes_a_crossroads():
    four = rooms("111.......222\n" * 3 + ".............\n" * 3 + ".....333.....\n" * 2)
    crossed = after(after(four, "join", area="1", to="2"), "dig", points=[(6, 6), (6, -2)])
    assert_shows(
        crossed,
        """
        111...#...222
        111+#####+222
        111...#...222
        ......#......
        ......#......
        ......+......
        .....333.....
        .....333.....
        """,
    )
    assert sum("p1" in (link.a, link.b) for link in crossed.links) == 4


def test_a_dead_end_is_carried_on_as_the_same_corridor():
    dug = after(after(ONE, "dig", points=[(1, 1), (5, 1)]), "dig", points=[(5, 1), (5, 4)])
    assert [area.id for area in dug.areas] == ["1", "p1"]
    assert_shows(dug, "111...\n111+##\n111..#\n.....#\n.....#")


def test_a_corridor_is_bent_through_a_point_and_keeps_both_ends():
    bent = after(JOINED, "bend", area="p1", cell=(5, 6))
    assert (5, 6) in bent.areas[-1].cells
    assert [(k.id, k.kind, k.beyond("p1")) for k in bent.links] == [
        (k.id, "door", k.beyond("p1")) for k in JOINED.links
    ]


def test_a_door_across_a_corridor_parts_it_and_an_eraser_cuts_it():
    parted = after(JOINED, "door", cell=(5, 1), kind="secret")
    assert_shows(parted, "111.....222\n111+#S#+222\n111.....222")
    assert len(parted.areas) == 4
    assert_shows(after(JOINED, "erase", box=(5, 1, 5, 1)), "111.....222\n111+#.#+222\n111.....222")


def test_a_door_aimed_at_the_square_before_a_wall_goes_in_the_wall():
    assert_shows(after(NEIGHBOURS, "door", cell=(2, 0)), "111+222\n111.222\n111.222")


def test_a_one_way_door_leads_inward_until_it_is_turned_round():
    hall = after(NEIGHBOURS, "door", cell=(3, 1), kind="one-way")
    turned = after(hall, "turn-door", link=hall.links[0].id)
    assert [(a.links[0].a, a.links[0].direction) for a in (hall, turned)] == [
        ("1", "east"),
        ("2", "west"),
    ]


def test_a_key_is_made_and_then_moved_and_is_never_in_two_places():
    hall = after(NEIGHBOURS, "door", cell=(3, 1), kind="sealed")
    hall = after(hall, "furniture", cell=(0, 2), glyph="chest")
    made = after(hall, "key", link="1-2", name="a bone key", holder="2")
    moved = after(made, "key", link="1-2", name="a jet key", holder="chest-1")
    assert [given([area]) for area in made.areas] == [set(), {"key-1"}]
    assert [given([area]) for area in moved.areas] == [{"key-1"}, set()]
    assert moved.areas[1].features == ()
    assert ([i.name for i in moved.items], moved.links[0].keys) == (["a jet key"], ("key-1",))


def test_stairs_bring_a_floor_with_a_landing_which_goes_with_its_last_room():
    deeper = after(NEIGHBOURS, "stairs", cell=(5, 1))
    assert_shows(deeper, "....333\n....333\n....333", floor=2)
    assert [(k.a, k.b, k.kind, k.direction) for k in deeper.links] == [("2", "3", "stairs", "down")]
    assert after(deeper, "move", area="2", by=(3, 0)).links[0].ends == ((8, 1), (5, 1))
    assert after(deeper, "delete", kind="area", id="3") == NEIGHBOURS
    with pytest.raises(OptionError, match="no floor above floor 1"):
        after(deeper, "stairs", cell=(1, 1), kind="up")


def test_a_tower_goes_on_upward():
    tower = after(after(ONE, "stairs", cell=(1, 1), kind="up"), "floor")
    assert [(k.a, k.b, k.direction) for k in tower.links] == [("1", "2", "up"), ("2", "3", "up")]


def test_the_way_in_goes_to_the_wall_that_is_picked():
    moved = after(NEIGHBOURS, "stairs", cell=(7, 2), kind="way-in")
    assert_shows(moved, "111.222.\n111.222.\n111.222<")
    assert moved.entrance == "2"
