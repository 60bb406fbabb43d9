"""New contents for some rooms, and nothing else."""

from functools import cache
from pathlib import Path

import pytest

import undercroft
from undercroft.adventure.parts import replaced, signed, within
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import given
from undercroft.adventure.site import Site
from undercroft.api import making, reading
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.errors import OptionError
from undercroft.generator.reopening import bare

MILL = Path(__file__).with_name("homebrew") / "mill.toml"


@cache
def made(rules="realms"):
    """Its story has no truths, so it rests on no one room."""
    adventure = undercroft.generate(rules=rules, seed=7, rooms=10, layout="slog", pack=MILL)
    return reading.parse(adventure.to_json(), "saved")


def rooms(adventure):
    return [area for area in adventure.areas if area.kind == "room"]


def coins(area):
    parts = (e for t in (*area.features, *area.groups) for e in within(t))
    return sum(part.coins for part in parts if getattr(part, "share", 0))


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_reroll_changes_one_room_and_only_what_speaks_of_it(rules):
    old = made(rules)
    for room in rooms(old)[:: len(ruleset_names())]:
        new = making.reroll(old, room.id, seed=1)
        assert prove(new).faults == ()
        assert Site(new).areas[room.id].read_aloud != room.read_aloud
        assert (new.title, new.party, new.story.hook) == (old.title, old.party, old.story.hook)
        for was, now in zip(old.areas, new.areas, strict=True):
            assert was.cells == now.cells
            if was is not room and was != now:
                assert room.name in was.model_dump_json() or f'"{room.id}-' in was.model_dump_json()
                assert [g.members for g in was.groups] == [g.members for g in now.groups]


def test_a_rerolled_room_keeps_its_keys_its_clues_and_its_treasure():
    old = made()
    kept = {i.id for i in old.items if i.kind == "key"} | {c.id for c in old.clues if c.thing}
    holders = [room for room in rooms(old) if kept & given(room.features)]
    assert len(holders) >= 3
    for room in holders:
        new = Site(making.reroll(old, room.id, seed=2)).areas[room.id]
        assert kept & given(room.features) <= given(new.features)
        assert coins(new) == pytest.approx(coins(room), abs=3)


def test_a_reroll_is_the_same_for_one_seed_and_different_for_another():
    first, same, other = (making.reroll(made(), "3", seed) for seed in (1, 1, 2))
    assert first.to_json() == same.to_json() != other.to_json()


def test_the_exits_to_a_rerolled_room_tell_of_the_new_one():
    old = undercroft.generate(story="hatch", seed=1, rooms=12)
    room = next(room for room in rooms(old)[1:] if not room.encounters)
    new = making.reroll(old, room.id, seed=1)
    sense = Site(new).areas[room.id].sense
    assert sense != room.sense
    assert any(sense.lower() in hint.lower() for link in new.links for hint in link.hints)


def test_what_a_person_wrote_elsewhere_outlasts_a_reroll():
    olds = (undercroft.generate(seed=seed, rooms=14, pack=MILL) for seed in range(20))
    old, room = next(
        (old, room)
        for old in olds
        for room in rooms(old)[1:]
        for c in old.clues
        if c.about == room.id
    )
    tip = next(clue for clue in old.clues if clue.about == room.id)
    link = next(link for link in old.links if link.b == room.id)
    # One is marked as the editor marks it, and the others are changed as in the file.
    mine = replaced(
        old,
        signed(old.areas[0], read_aloud=f"My own words, of the {room.name}."),
        tip.model_copy(update={"text": "My own tip."}),
        link.model_copy(update={"hints": ("My own hint.", "")}),
    )
    new = making.reroll(mine, room.id, seed=1).to_json()
    for words in (f"My own words, of the {room.name}.", "My own tip.", "My own hint."):
        assert words in new


def test_a_clue_that_a_person_wrote_stays_in_the_room_that_gave_it():
    old, room, clue = next(
        (old, room, clue)
        for old in (undercroft.generate(rules="d6", seed=seed) for seed in range(9))
        for room in rooms(old)
        for clue in old.clues
        if clue.id.startswith(f"{room.id}-") and clue.id in given([room])
    )
    new = Site(making.reroll(replaced(old, signed(clue, text="Mine.")), room.id, seed=1))
    assert new.clues[clue.id].text == "Mine."
    assert clue.id in given([new.areas[room.id]])


def test_a_room_that_the_story_rests_on_gets_new_dice_or_says_that_it_has_none():
    old = undercroft.generate(story="hatch", seed=1, rooms=10)
    site = Site(old)
    room = site.areas[next(member.area for member in old.story.cast if member.id == "ganger")]
    new = Site(making.reroll(old, room.id, seed=1)).areas[room.id]
    assert (new.scenes, new.name) == (room.scenes, room.name) and new.groups != room.groups
    still = replaced(old, room.model_copy(update={"groups": ()}))
    with pytest.raises(OptionError, match="no creatures or tests to roll again"):
        making.reroll(still, room.id, seed=1)


def test_a_locked_or_unknown_room_is_refused():
    locked = replaced(made(), made().areas[0].model_copy(update={"locked": True}))
    with pytest.raises(OptionError, match="Unlock it"):
        making.reroll(locked, made().areas[0].id)
    with pytest.raises(OptionError, match="1 to 10"):
        making.reroll(made(), "77")


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_room_can_be_rerolled_at_once(rules):
    old = made(rules)
    new = making.reroll_all(old, [room.id for room in rooms(old)], seed=3)
    assert prove(new).faults == ()
    assert all(was.scenes != now.scenes for was, now in zip(rooms(old), rooms(new), strict=True))


def test_a_reroll_needs_neither_the_scenes_nor_the_story_nor_the_theme_that_made_it():
    old = made()
    strange = old.model_copy(
        update={
            "theme": "gone",
            "story": old.story.model_copy(update={"id": "gone"}),
            "areas": tuple(a.model_copy(update={"scenes": ("gone/away",)}) for a in old.areas),
        }
    )
    for room in rooms(old)[::3]:
        assert prove(making.reroll(strange, room.id, seed=1)).faults == ()
    assert prove(making.convert(strange, "d6")).faults == ()


@pytest.mark.parametrize("rules", ruleset_names())
def test_stocking_fills_blank_rooms_under_their_own_names_and_touches_no_other(rules):
    old = made(rules)
    quiet = [r for r in rooms(old)[1:] if not r.groups and not any("key" in t for t in given([r]))]
    named, nameless = signed(bare(quiet[0]), name="Boot Room"), bare(quiet[1])
    blank = replaced(old, named, nameless)
    new = making.stock(blank, seed=1)
    for was, now in zip(blank.areas, new.areas, strict=True):
        if was.id in (named.id, nameless.id):
            assert now.read_aloud and now.name
        else:
            assert (was.scenes, was.read_aloud) == (now.scenes, now.read_aloud)
    assert Site(new).areas[named.id].name == "Boot Room"
