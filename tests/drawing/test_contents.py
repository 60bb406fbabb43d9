import pytest

from tests.drawing.pictures import NEIGHBOURS, after, outcome
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.proof import prove, sure_order
from undercroft.adventure.removing import given
from undercroft.adventure.site import Site
from undercroft.api import drawing, exporting, making, reading, testing


@pytest.fixture(scope="module")
def generated():
    return making.generate(seed="doodle", rooms=7, layout="rooms")


def goal_rooms(adventure):
    return [area.id for area in adventure.areas if any(f.kind == "goal" for f in area.features)]


def plain_room(adventure):
    """One that is neither end, and is reached through no secret door."""
    site = Site(adventure)
    return next(
        area
        for area in adventure.areas[2:]
        if area.kind == "room" and not any(link.secret for link in site.links_at[area.id])
    )


def test_a_half_drawn_adventure_opens_and_prints_and_claims_no_goal():
    lone = drawing.blank("Heron Hall", seed=1)
    half = after(after(lone, "room", box=(6, 0, 8, 2)), "floor")
    for adventure in (lone, half):
        assert reading.parse(adventure.to_json(), "half") == adventure
        assert prove(adventure).faults
        text = b"".join(exporting.export(adventure, "md").files.values())
        assert b"Heron Hall" in text and b"the goal is in" not in text
    assert next(iter(exporting.export(half, "pdf").files.values())).startswith(b"%PDF")


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_choosing_the_goal_of_a_drawn_dungeon_makes_it_winnable(rules):
    hall = after(drawing.blank(rules=rules, seed=1), "room", box=(6, 0, 8, 2))
    hall = after(after(hall, "join", area="1", to="2"), "goal", area="2", prize="the heron’s egg")
    assert prove(hall).faults == ()
    assert hall.story.task == "Find the heron’s egg."
    assert testing.playtest(hall, 3, "careful").summary()["won"] == 3
    stocked = after(hall, "stock")
    assert all(area.read_aloud for area in stocked.areas if area.kind == "room")
    moved = after(stocked, "goal", area="1")
    assert (goal_rooms(stocked), goal_rooms(moved), prove(moved).faults) == (["2"], ["1"], ())


def test_a_generated_finale_moves_whole_to_a_room_that_was_drawn_for_it(generated):
    east = max(x for area in generated.areas for x, _ in area.cells) + 4
    drawn = outcome(generated, "room", box=(east, 0, east + 3, 3))
    room = drawn.adventure.areas[-1]
    moved = outcome(
        after(drawn.adventure, "join", area=generated.goal, to=room.id), "goal", area=room.id
    )
    was, now = (Site(one).areas[one.goal] for one in (generated, moved.adventure))
    assert (now.cells, now.read_aloud, now.groups) == (room.cells, was.read_aloud, was.groups)
    assert Site(moved.adventure).areas[room.id].cells == was.cells
    assert prove(moved.adventure).faults == ()


def test_the_goal_can_be_won_in_any_room_that_is_in_plain_reach(generated):
    for room in sure_order(generated).areas:
        if room.isdecimal():
            moved = after(generated, "goal", area=room)
            assert Site(moved).areas[moved.goal].cells == Site(generated).areas[room].cells
            assert (goal_rooms(moved), prove(moved).faults) == ([moved.goal], ())


def test_only_the_prize_moves_into_a_room_that_a_person_wrote(generated):
    room = signed(plain_room(generated), read_aloud="My own hall.")
    moved = outcome(replaced(generated, room), "goal", area=room.id)
    kept = Site(moved.adventure).areas[room.id]
    assert (kept.read_aloud, kept.features[:-1]) == ("My own hall.", room.features)
    assert (goal_rooms(moved.adventure), moved.question) == ([room.id], "")
    assert prove(moved.adventure).faults == ()


def test_deleting_what_a_person_wrote_comes_with_a_question():
    named = after(NEIGHBOURS, "describe", area="2", name="The Bell Room")
    assert outcome(NEIGHBOURS, "delete", kind="area", id="2").question == ""
    assert "“The Bell Room”" in outcome(named, "delete", kind="area", id="2").question
    assert "“The Bell Room”" in outcome(named, "erase", box=(4, 0, 6, 2)).question


def test_a_key_that_is_still_needed_moves_next_door_when_its_room_goes():
    hall = after(after(NEIGHBOURS, "room", box=(0, 4, 2, 6)), "join", area="1", to="3")
    hall = after(hall, "door", cell=(3, 1), kind="sealed")
    hall = after(hall, "key", link="1-2", name="a bone key", holder="3")
    deleted = outcome(hall, "delete", kind="area", id="3")
    assert given([deleted.adventure.areas[0]]) == {"key-1"}
    assert deleted.said == "The adventure needs a bone key: now in room 1."


def test_no_generated_room_takes_evidence_with_it_or_is_spoken_of_afterwards(generated):
    evidence = given([generated]) & {c.id for c in generated.clues if c.kind == "secret"}
    assert evidence
    for room in (area for area in generated.areas if area.kind == "room"):
        deleted = outcome(generated, "delete", kind="area", id=room.id)
        assert evidence <= given([deleted.adventure]) and not deleted.question
        assert f"[[{room.id}]]" not in deleted.adventure.to_json()
        assert reading.key(deleted.adventure).floors
