"""New figures, and the same words."""

from functools import cache

import pytest

import undercroft
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.api import making, reading
from undercroft.crawl.protocol.ruleset import ruleset_names

OTHERS = [name for name in ruleset_names() if name != "realms"]


@cache
def made(rules="realms", seed=7):
    adventure = undercroft.generate(rules=rules, seed=seed, rooms=10, layout="slog")
    return reading.parse(adventure.to_json(), "saved")


def ours(area):
    return [group for group in area.groups if group.casting]


@pytest.mark.parametrize("rules", OTHERS)
def test_converting_changes_the_figures_and_keeps_the_names(rules):
    old = made()
    new = reading.parse(making.convert(old, rules).to_json(), "converted")
    assert new.rules == rules and prove(new).faults == ()
    assert (new.title, new.factions) == (old.title, old.factions)
    fees = old.floors[0].fee, new.floors[0].fee
    assert new.story.model_dump_json() == old.story.model_dump_json().replace(*fees)
    for was, now in zip(old.areas, new.areas, strict=True):
        assert (was.name, was.cells, was.scenes) == (now.name, now.cells, now.scenes)
        firsts = [(a.members[0], b.members[0]) for a, b in zip(ours(was), ours(now), strict=True)]
        assert all(a.plural == b.plural and a.numbers != b.numbers for a, b in firsts)
        if all(a.count == b.count for a, b in firsts) and "shilling" not in was.read_aloud:
            assert was.read_aloud == now.read_aloud
    assert "shilling" not in new.to_json().replace(old.story.background, "")
    assert undercroft.playtest(new, runs=3).summary()["runs"] == 3


@pytest.mark.parametrize("rules", OTHERS)
def test_converting_keeps_all_that_a_person_wrote(rules):
    old = made()
    room = next(area for area in old.areas if ours(area))
    group = signed(room.groups[0], greeting="My greeting.", attitude="friendly")
    mine = replaced(
        old,
        signed(room, read_aloud="Three of my own.", groups=(group, *room.groups[1:])),
        signed(old.clues[0], text="My clue."),
    )
    mine = mine.model_copy(update={"story": signed(old.story, hook="My hook.", secret="Mine.")})
    new = Site(making.convert(mine, rules))
    assert (new.adventure.story.hook, new.adventure.story.secret) == ("My hook.", "Mine.")
    assert new.areas[room.id].read_aloud == "Three of my own."
    assert new.clues[old.clues[0].id].text == "My clue."
    now = new.groups[group.id]
    assert (now.greeting, now.attitude) == ("My greeting.", "friendly")
    assert now.members[0].count == group.members[0].count
    assert now.members[0].numbers != group.members[0].numbers


def test_more_pressure_changes_the_foes_and_what_is_said_of_them():
    old, new = made(), making.restock(made(), pressure=3)
    assert [area.scenes for area in new.areas] == [area.scenes for area in old.areas]
    assert [area.features for area in new.areas if not area.groups] == [
        area.features for area in old.areas if not area.groups
    ]
    assert [area.groups for area in new.areas] != [area.groups for area in old.areas]
    assert new.pressure == 3 and prove(new).faults == ()


def test_tuning_leaves_the_creatures_that_a_person_chose():
    old = made()
    group = next(group for area in old.areas for group in ours(area))
    mine = signed(group, members=group.members)
    assert Site(making.restock(replaced(old, mine), pressure=4)).groups[group.id] == mine


def test_chosen_monsters_take_a_groups_place_and_the_rooms_words_follow():
    old = made("diceless")
    room, group = next(
        (area, group)
        for area in old.areas
        for group in area.groups
        if f" {group.members[0].plural} " in area.read_aloud
        and group.members[0].name != "Skeletons"
    )
    new = Site(making.replace_creatures(old, group.id, "Skeletons", 3))
    assert [(kind.name, kind.count) for kind in new.groups[group.id].members] == [("Skeletons", 3)]
    assert "skeletons" in new.areas[room.id].read_aloud
    assert [a.id for a in old.areas if a.groups != new.areas[a.id].groups] == [room.id]


@pytest.mark.parametrize("rules", ruleset_names())
def test_changing_how_many_changes_no_creatures_figures(rules):
    old = made(rules)
    for group in (group for area in old.areas for group in ours(area)):
        was = group.members[0]
        new = making.replace_creatures(old, group.id, was.name, was.count + 2)
        now = Site(new).groups[group.id]
        assert now.members[0] == was.model_copy(update={"count": was.count + 2})
        assert (now.toll, now.attitude, now.numbers) == (group.toll, group.attitude, group.numbers)
