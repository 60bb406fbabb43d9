import pytest

from tests.web.tabletop import den
from undercroft.adventure.contents import Feature
from undercroft.adventure.proof import prove
from undercroft.api import editing, making, playing
from undercroft.api.worksheet import worksheet
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import UndercroftError

WINS = {"id": "wins", "on": "enter", "effects": [{"do": "goal"}]}


@pytest.fixture(scope="module")
def made():
    return making.generate(seed="editing", rooms=6)


def values(adventure, area):
    return {f.path: f.value for part in worksheet(adventure, area) for f in part.fields}


def test_saving_a_form_untouched_changes_nothing(made):
    for area in (None, *(area.id for area in made.areas)):
        assert editing.change(made, area, values(made, area)) == made


def test_every_text_in_the_key_can_be_edited(made):
    areas = (None, *(area.id for area in made.areas))
    offered = {value for area in areas for value in values(made, area).values()}
    for area in made.areas:
        assert {area.name, area.read_aloud, area.notes} <= offered
        for thing in (*area.features, *area.groups):
            assert {thing.name, thing.seen, *(a.label for a in thing.approaches)} <= offered
    assert {made.title, made.story.hook, *(clue.text for clue in made.clues)} <= offered


def test_an_edited_text_is_what_players_hear():
    edited = editing.change(den(), "1", {"areas/0/read_aloud": "Cold.\r\nWet. "})
    assert "Cold.\nWet." in playing.Game(edited).prompt()["text"]


def test_added_treasure_can_be_found_and_then_changed():
    rich = editing.change(den(), "1", {"new/coins": "50", "new/item": "a comb", "new/value": "0"})
    gain = "areas/0/features/0/on_search/0"
    poorer = editing.change(rich, "1", {f"{gain}/coins": "7", f"{gain}/items/0": ""})
    for adventure, coins, pack in ((rich, 50, ["A comb"]), (poorer, 7, [])):
        play = playing.begin(adventure, 1)
        before = play.view.coins
        play.choose("search:strongbox")
        assert [thing.name for thing in play.view.pack] == pack
        assert coins <= play.view.coins - before < 2 * coins  # the rules may add a finder's bonus


@pytest.mark.parametrize("rules", ruleset_names())
def test_monsters_are_added_changed_and_removed(rules):
    first, *_, last = (m["name"] for m in find_ruleset(rules).reference.listing()["monsters"])
    adventure = den(rules=rules, monster=first, count=2)
    member = "areas/1/groups/0/members/0"
    changed = editing.change(adventure, "2", {f"{member}/name": last, f"{member}/count": "3"})
    (group,) = changed.areas[1].groups
    assert [(kind.name, kind.count) for kind in group.members] == [(last, 3)]
    assert group.members[0].plural in group.name
    assert editing.change(changed, "2", {"areas/1/groups/0/remove": "yes"}).areas[1].groups == ()


def test_more_monsters_are_rated_a_greater_threat():
    horde = editing.change(den(count=1), "2", {"areas/1/groups/0/members/0/count": "60"})
    assert horde.areas[1].groups[0].threat == "overwhelming"


def test_a_door_edit_that_cuts_off_the_goal_is_kept_and_the_proof_names_it():
    sound = den({}, {}, {"triggers": [WINS]}, count=1)
    edited = editing.change(sound, "2", {"links/1/kind": "secret"})
    assert not prove(sound).faults
    assert edited.links[1].secret
    assert any("secret" in fault for fault in prove(edited).faults)


@pytest.mark.parametrize(
    "fields",
    [
        {"areas/1/id": "9"},
        {"links/0/kind": "stairs"},
        {"new/coins": "-1"},
        {"new/coins": "²"},
        {"new/monster": "Nobody"},
        {"areas/1/groups/0/members/0/count": "0"},
        {"areas/1/name": "x" * 10_001},
    ],
)
def test_a_bad_value_is_refused(fields):
    with pytest.raises(UndercroftError):
        editing.change(den(), "2", fields)


def test_a_generated_room_speaks_of_its_new_monsters(made):
    def changes():
        for n, area in enumerate(made.areas):
            for group in area.groups[:1]:
                if group.members[0].singular in area.read_aloud and len(group.members) == 1:
                    path = f"areas/{n}/groups/0/members/0/name"
                    yield editing.change(made, area.id, {path: "Kobold"}).areas[n].read_aloud

    assert any("kobold" in text for text in changes())


def test_removing_a_group_removes_what_would_have_acted_on_it():
    adventure = den()
    calls = [{"do": "say", "text": "It rings."}, {"do": "fight", "group": "added-group-0"}]
    bell = Feature(id="bell", name="the bell", on_look=calls)
    hall = adventure.areas[0].model_copy(update={"features": (bell,)})
    adventure = adventure.model_copy(update={"areas": (hall, *adventure.areas[1:])})
    edited = editing.change(adventure, "2", {"areas/1/groups/0/remove": "yes"})
    assert [effect.do for effect in edited.areas[0].features[0].on_look] == ["say"]
