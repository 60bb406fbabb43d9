from functools import cache

import pytest

from tests.web.tabletop import den
from undercroft.adventure import mentions
from undercroft.adventure.contents import Clue, Feature
from undercroft.adventure.effects import Gain
from undercroft.adventure.mentions import pattern_of
from undercroft.adventure.parts import replaced, texts_by_field, within
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.adventure.story import Story
from undercroft.adventure.vocabulary import Worded
from undercroft.api import editing, homebrew, making, playing, reading
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import UndercroftError

WINS = {"id": "wins", "on": "enter", "effects": [{"do": "goal"}]}
GROUP = "group:added-group-0"


@cache
def made(seed="editing", rooms=10):
    return making.generate(seed=seed, rooms=rooms, story="hatch")


def values(adventure, area):
    return {f.name: f.value for part in editing.worksheet(adventure, area) for f in part.fields}


def inhabited(adventure):
    """Each room that has one group, in plain sight."""
    rooms = [a for a in adventure.areas if len(a.groups) == 1 and not a.groups[0].hidden]
    assert len(rooms) > 2
    return [(room, room.groups[0]) for room in rooms]


def test_saving_a_form_untouched_changes_nothing():
    for area in (None, *(area.id for area in made().areas)):
        assert editing.change(made(), area, values(made(), area)) == made()


def test_every_text_in_the_adventure_can_be_edited():
    areas = (None, *(area.id for area in made().areas))
    offered = {value for area in areas for value in values(made(), area).values()}
    for part in (part for part in within(made()) if isinstance(part, Worded)):
        texts = {t for field, t in texts_by_field(part) if field not in ("price", "fee", "thing")}
        assert texts <= offered


def test_an_edited_text_is_what_players_hear():
    edited = editing.change(den(), "1", {"area:1/read_aloud": "Cold.\r\nWet. "})
    assert "Cold.\nWet." in playing.Game(edited).prompt()["text"]


def test_changing_how_many_changes_only_the_number():
    for room, group in inhabited(made()):
        at = f"group:{group.id}"
        mine = {
            f"area:{room.id}/read_aloud": "My room.",
            f"{at}/greeting": "My greeting.",
            f"{at}/attitude": "neutral",
            f"{at}/toll": "77",
        }
        more = group.members[0].count + 2
        edited = editing.change(made(), room.id, mine)
        edited = editing.change(edited, room.id, {f"{at}/count-1": str(more)})
        assert values(edited, room.id).items() >= mine.items()
        first, *escort = Site(edited).groups[group.id].members
        assert first == group.members[0].model_copy(update={"count": more})
        assert escort == list(group.members[1:])


def test_every_text_that_was_typed_outlasts_a_conversion_and_other_rerolls():
    edited, typed = made(), {}
    for area in (None, "2"):
        fields = (f for part in editing.worksheet(edited, area) for f in part.fields)
        names = [f.name for f in fields if f.kind == "text" and f.name not in typed]
        names = names[:: 1 + len(names) // 25]
        mine = {name: f"My text {len(typed) + n}." for n, name in enumerate(names)}
        edited, typed = editing.change(edited, area, mine), typed | mine
    rerolled, spared = editing.reroll_unlocked(edited, 1)
    assert spared == ["2"]
    for changed in (making.convert(edited, "d6"), rerolled):
        assert (values(changed, None) | values(changed, "2")).items() >= typed.items()


def test_rerolling_the_rest_leaves_a_locked_room():
    old = editing.set_locked(made(), "2", True)
    new, spared = editing.reroll_unlocked(old, 1)
    resting = {old.goal, *(member.area for member in old.story.cast)}
    free = [(a, b) for a, b in zip(old.areas, new.areas, strict=True) if a.id not in resting]
    assert any(a.scenes != b.scenes for a, b in free)
    kept = [
        (a.scenes, a.read_aloud, a.groups) for a in (Site(old).areas["2"], Site(new).areas["2"])
    ]
    assert kept[0] == kept[1]
    assert (spared, prove(new).faults) == ([], ())


def test_what_a_reroll_would_replace_is_named():
    def at_stake(adventure, room, fields):
        edited = editing.change(adventure, room, fields)
        return editing.at_stake(edited, Site(edited).areas[room])

    assert at_stake(den(), "1", {"area:1/name": "Mine", "area:1/notes": "Mine."}) == []
    going = at_stake(den(), "2", {"area:2/read_aloud": "Mine.", f"{GROUP}/greeting": "Mine."})
    assert {"Read aloud", "When hailed (the goblins)"} <= set(going)


def test_a_room_that_the_story_rests_on_keeps_its_words_so_nothing_is_asked():
    room = next(member.area for member in made().story.cast if member.area)
    mine = editing.change(made(), room, {f"area:{room}/read_aloud": "Mine."})
    assert editing.at_stake(mine, Site(mine).areas[room]) == []
    assert Site(making.reroll(mine, room, 1)).areas[room].read_aloud == "Mine."


def test_a_form_saves_after_another_room_is_rerolled_but_not_over_a_newer_text():
    name = "area:2/read_aloud"
    shown = {name: values(made(), "2")[name]}
    saved = editing.change(making.reroll(made(), "5", 1), "2", {name: "Mine."}, shown)
    assert Site(saved).areas["2"].read_aloud == "Mine."
    with pytest.raises(editing.ConflictError, match="“Read aloud” changed elsewhere"):
        editing.change(saved, "2", {name: "Theirs."}, shown)


def test_renaming_a_leader_renames_them_everywhere():
    room, group = next(
        (area, group)
        for area in made().areas
        for group in area.groups
        if pattern_of(group, group.leader).lower().startswith(("{chief:", "{cast:"))
    )
    assert made().to_json().count(group.leader) > 2
    renamed = editing.change(made(), room.id, {f"group:{group.id}/leader": "Old Nan"})
    assert Site(renamed).groups[group.id].leader == "Old Nan"
    assert group.leader not in renamed.to_json()


def test_a_renamed_room_is_renamed_in_clues_and_a_persons_own_mention_is_pointed_out():
    clue = mentions.noted(Clue(id="way", text="It is in {room:2}.", kind="lore"))
    told = mentions.reworded(made().model_copy(update={"clues": (*made().clues, clue)}))
    room = Site(told).areas["2"]
    assert room.name in told.clues[-1].text
    mine = editing.change(told, None, {"story/hook": f"Go to the {room.name}."})
    renamed = editing.change(mine, room.id, {f"area:{room.id}/name": "Boot Room"})
    assert not any(room.name in clue.text for clue in renamed.clues)
    assert renamed.story.hook == f"Go to the {room.name}."
    assert (None, "Hook (the story)", room.name) in editing.leftovers(mine, renamed)


def test_the_text_of_a_room_forgets_a_group_that_is_removed():
    for room, group in inhabited(made()):
        edited = editing.change(made(), room.id, {f"group:{group.id}/remove": "yes"})
        now = Site(reading.parse(edited.to_json(), "edited")).areas[room.id]
        assert now.groups == () and group.members[0].plural not in now.read_aloud
        assert all(one in room.afterwards for one in mentions.SENTENCE_GAP.split(now.read_aloud))
        assert room.tip not in [clue.text for clue in edited.clues]
        assert now.sense != room.sense
        assert not [fault for fault in prove(edited).faults if "its text" in fault]


@pytest.mark.parametrize("kind", ["Kobold", "Giant Rat"])
def test_a_room_tells_of_its_new_monsters_and_not_of_the_old(kind):
    for room, group in (pair for pair in inhabited(made()) if pair[1].members[0].name != kind):
        site = Site(editing.change(made(), room.id, {f"group:{group.id}/monster-1": kind}))
        new = site.groups[group.id]
        told = f"{site.areas[room.id].read_aloud} {new.seen}".lower()
        assert kind.lower() in told
        assert group.members[0].singular not in told.replace(kind.lower(), "")
        assert new.members[1:] == group.members[1:]


def test_a_persons_text_about_a_removed_group_is_left_and_pointed_out():
    mine = editing.change(den(), "2", {"area:2/read_aloud": "Two Goblins play dice."})
    emptied = editing.change(mine, "2", {f"{GROUP}/remove": "yes"})
    assert emptied.areas[1].read_aloud == "Two Goblins play dice."
    assert editing.leftovers(mine, emptied) == [("2", "Read aloud (Room 2)", "Goblins")]


def test_one_side_of_a_door_is_typed_and_the_other_still_follows():
    link = next(k for k in made().links if f"ense:{k.a}}}" in pattern_of(k, k.hints[1]))
    mine = editing.change(made(), link.a, {f"link:{link.id}/hint-{link.a}": "My hint."})
    site = Site(making.reroll(mine, link.a, 1))
    assert site.links[link.id].hints[0] == "My hint."
    assert site.areas[link.a].sense.lower() in site.links[link.id].hints[1].lower()


def test_a_sum_that_is_set_is_no_longer_dealt_as_a_hoard():
    feature = Feature(id="pot", name="a pot", reward=(Gain(coins=10, share=1),))
    room = made().areas[1]
    hoarded = replaced(made(), room.model_copy(update={"features": (*room.features, feature)}))
    edited = editing.change(hoarded, room.id, {"feature:pot/gain-1-coins": "7001"})
    (gain,) = (p for p in within(Site(edited).features[feature.id]) if isinstance(p, Gain))
    assert (gain.coins, gain.share) == (7001, 0)


def test_added_treasure_can_be_found_and_then_changed():
    rich = editing.change(den(), "1", {"new/coins": "50", "new/item": "a comb"})
    gain = "feature:added-treasure-0/gain-1"
    poorer = editing.change(rich, "1", {f"{gain}-coins": "7", f"{gain}-holds-added-item-0": "no"})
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
    changed = editing.change(adventure, "2", {f"{GROUP}/monster-1": last, f"{GROUP}/count-1": "3"})
    (group,) = changed.areas[1].groups
    assert [(kind.name, kind.count) for kind in group.members] == [(last, 3)]
    assert group.members[0].plural in group.name
    assert editing.change(changed, "2", {f"{GROUP}/remove": "yes"}).areas[1].groups == ()


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_monster_that_was_built_later_is_added_and_its_text_is_in_the_key(rules):
    pack = homebrew.parse("mine", homebrew.example())
    first = find_ruleset(rules).reference.listing()["monsters"][0]["name"]
    adventure = den(rules=rules, monster=first)
    built = making.generate(rules=rules, seed=1, rooms=3, pack=pack)
    for name, monster in homebrew.monsters_in(built).items():
        added = editing.change(adventure, "1", {"new/monster": name}, packs=[pack])
        added = reading.parse(added.to_json(), "added")
        assert homebrew.monsters_in(added) == {name: monster}
        assert added.areas[0].groups[0].members[0].name == name
        assert monster.text in reading.key(added).floors[0].entries[0].notes()
    assert any(monster.text for monster in homebrew.monsters_in(built).values())


def test_more_monsters_are_rated_a_greater_threat():
    horde = editing.change(den(count=1), "2", {f"{GROUP}/count-1": "60"})
    assert horde.areas[1].groups[0].threat == "overwhelming"


def test_a_door_edit_that_cuts_off_the_goal_is_kept_and_the_proof_names_it():
    sound = den({}, {}, {"triggers": [WINS]}, count=1)
    edited = editing.change(sound, "2", {"link:l2/kind": "secret"})
    assert not prove(sound).faults
    assert edited.links[1].secret
    assert any("secret" in fault for fault in prove(edited).faults)


@pytest.mark.parametrize(
    "fields",
    [
        {"area:2/id": "9"},
        {"link:l1/kind": "stairs"},
        {"new/coins": "-1"},
        {"new/coins": "²"},
        {"new/monster": "Nobody"},
        {f"{GROUP}/count-1": "0"},
        {f"{GROUP}/name": " "},
        {"area:2/name": "x" * 10_001},
    ],
)
def test_a_bad_value_is_refused(fields):
    with pytest.raises(UndercroftError):
        editing.change(den(), "2", fields)


def test_removing_a_group_removes_what_would_have_acted_on_it():
    calls = [{"do": "say", "text": "It rings."}, {"do": "fight", "group": "added-group-0"}]
    adventure = den({"features": [Feature(id="bell", name="the bell", on_look=calls)]}, {}, {})
    edited = editing.change(adventure, "2", {f"{GROUP}/remove": "yes"})
    assert [effect.do for effect in edited.areas[0].features[0].on_look] == ["say"]


def test_the_words_of_a_situation_are_edited_and_outlast_the_group_that_they_need():
    story = Story(
        conclusions=[{"id": "cook", "text": "The cook did it."}],
        cast=[{"id": "nan", "name": "Nan", "knows": "The way."}],
        clock=[{"id": "flood", "minutes": 60, "sign": "Water rises."}],
        endings=[{"id": "grim", "rank": "poor", "text": "Alas.", "needs": {"slain": [GROUP[6:]]}}],
    )
    adventure = den({"changes": [{"flag": "flood", "text": "It is wet."}]}, {}, {})
    adventure = adventure.model_copy(update={"story": story})
    names = ("conclusion:cook/text", "castmember:nan/knows", "clockstep:flood/sign")
    mine = {name: f"My {name}." for name in (*names, "ending:grim/text")}
    edited = editing.change(adventure, None, mine)
    edited = editing.change(edited, "1", {"area:1/change-1-text": "It is awash."})
    edited = editing.change(edited, "2", {f"{GROUP}/remove": "yes"})
    assert values(edited, None).items() >= mine.items()
    assert edited.areas[0].changes[0].text == "It is awash."
