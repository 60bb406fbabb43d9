import pytest

from tests.drawing.pictures import APART, NEIGHBOURS, ONE, after, assert_shows, outcome, rooms
from undercroft.api import reading
from undercroft.errors import LimitError, OptionError

JOINED = after(APART, "join", area="1", to="2")


def test_a_room_drawn_against_another_gives_up_a_wall():
    drawn = outcome(ONE, "room", box=(2, 0, 6, 3))
    assert_shows(
        drawn.adventure,
        """
        111.222
        111.222
        111.222
        ....222
        """,
    )
    assert (drawn.chosen, drawn.said) == ("area/2", "It was trimmed to leave a wall.")


def test_a_room_drawn_at_a_dead_end_is_joined_to_it():
    dug = after(ONE, "dig", points=[(1, 1), (7, 1)])
    assert_shows(
        after(dug, "room", box=(7, 0, 9, 2)),
        """
        111....222
        111+##+222
        111....222
        """,
    )


def test_a_room_drawn_over_a_corridor_becomes_part_of_the_way():
    far = after(rooms("111.........222\n" * 3), "join", area="1", to="2")
    assert_shows(
        after(far, "room", box=(6, 0, 8, 2)),
        """
        111...333...222
        111+#+333+#+222
        111...333...222
        """,
    )


def test_a_room_is_added_to_and_rubbed_out_by_the_box():
    extended = after(ONE, "extend", area="1", box=(1, 2, 4, 3))
    assert_shows(
        after(extended, "erase", box=(2, 0, 3, 0)),
        """
        11...
        111..
        11111
        .1111
        """,
    )


def test_a_moved_room_takes_its_furniture_and_keeps_its_locked_door():
    hall = after(NEIGHBOURS, "door", cell=(3, 1), kind="locked")
    hall = after(hall, "furniture", cell=(6, 0), glyph="bed")
    assert_shows(
        after(hall, "move", area="2", by=(4, 0)),
        """
        111.....22*
        111L###'222
        111.....222
        """,
    )


def test_a_room_dragged_up_to_its_neighbour_stops_at_a_wall_with_the_door_in_it():
    hall = after(JOINED, "door", cell=(7, 1), kind="secret")
    assert_shows(
        after(hall, "move", area="2", by=(-5, 0)),
        """
        111.222
        111S222
        111.222
        """,
    )


def test_the_keys_exits_follow_a_room_round_its_neighbour():
    def exits(adventure):
        first = reading.key(adventure).floors[0].entries[0]
        return [(way.direction, way.leads_to) for way in first.exits if way.leads_to]

    assert exits(JOINED) == [("east", ("2",))]
    assert exits(after(JOINED, "move", area="2", by=(-8, 7))) == [("south", ("2",))]


def test_a_corridor_goes_round_a_room_that_is_put_in_its_way():
    far = after(rooms("111.........222\n" * 3), "join", area="1", to="2")
    moved = after(after(far, "room", box=(6, 6, 8, 7)), "move", area="3", by=(0, -5))
    assert {link.beyond("p1") for link in moved.links} == {"1", "2"}
    assert moved.areas[-1].cells[0] == (6, 1)


def test_a_resized_room_stretches_what_is_in_it_and_stops_at_its_neighbour():
    hall = after(JOINED, "furniture", cell=(2, 0), glyph="bed")
    assert_shows(
        after(hall, "resize", area="1", box=(0, 0, 9, 2)),
        """
        11111*1.222
        1111111+222
        1111111.222
        """,
    )


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"do": "room", "box": (1, 1, 2, 2)}, "Room 1 is in the way"),
        ({"do": "move", "area": "2", "by": (-1, 0)}, "Room 1 is in the way"),
        ({"do": "resize", "area": "2", "box": (3, 0, 6, 2)}, "Room 1 is in the way"),
        ({"do": "extend", "area": "2", "box": (4, 0, 5, 1)}, "all in room 2"),
        ({"do": "room", "box": (20, 0, 200, 2)}, "limit of 100"),
        ({"do": "room", "box": (2000, 0, 2002, 2)}, "limit of 1,000"),
        ({"do": "room", "floor": 2, "box": (0, 0, 2, 2)}, "no floor 2"),
        ({"do": "move", "area": "9", "by": (1, 0)}, "no area '9'"),
        ({"do": "door", "cell": (20, 20)}, "between two rooms"),
        ({"do": "stairs", "cell": (3, 1)}, "go in a room"),
        ({"do": "furniture", "cell": (3, 1), "glyph": "bed"}, "goes in a room"),
        ({"do": "erase", "box": (20, 20, 21, 21)}, "nothing there"),
        ({"do": "erase", "box": (0, 0, 9, 9)}, "needs one room"),
    ],
)
def test_an_impossible_step_says_why(step, why):
    with pytest.raises((OptionError, LimitError), match=why):
        after(NEIGHBOURS, **step)


def test_a_far_move_is_refused_before_any_corridor_is_sought():
    with pytest.raises(LimitError, match="100,000 squares in one move is over the limit of 100"):
        after(JOINED, "move", area="2", by=(0, -100_000))
