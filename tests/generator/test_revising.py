"""Changing one thing and keeping the rest."""

from functools import cache

import pytest

import undercroft
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site, effects_in
from undercroft.api import making, reading
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.errors import OptionError


@cache
def made(rules="realms"):
    adventure = undercroft.generate(rules=rules, seed=7, rooms=10, layout="slog")
    return reading.parse(adventure.to_json(), "saved")


def points_at(area, other, adventure):
    text = area.model_dump_json()
    wanted = any(find.get("owner") == other.id for find in adventure.recipe["finds"])
    return wanted or other.name in text or f'"{other.id}-' in text or f"[[{other.id}]]" in text


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_reroll_changes_one_room_and_only_what_pointed_at_it(rules):
    old = made(rules)
    for room in old.areas[:: len(ruleset_names())]:
        new = making.reroll(old, room.id, seed=1)
        assert prove(new).faults == ()
        assert Site(new).areas[room.id].read_aloud != room.read_aloud
        assert (new.title, new.party, new.story.hook) == (old.title, old.party, old.story.hook)
        for was, now in zip(old.areas, new.areas, strict=True):
            assert was.cells == now.cells
            assert was == now or was is room or points_at(was, room, old)
            assert was.id == room.id or f"the {room.name} " not in now.model_dump_json()


def test_a_rerolled_room_keeps_its_key_or_clue():
    old = made()
    for find in old.recipe["finds"]:
        if find["kind"] in ("key", "clue"):
            room = Site(making.reroll(old, find["area"], seed=2)).areas[find["area"]]
            effects = [effect for effects in effects_in(room) for effect in effects]
            held = {item for e in effects if e.do == "gain" for item in e.items}
            held |= {e.clue.removeprefix("clue-") for e in effects if e.do == "learn"}
            assert find["name"] in held


def test_a_reroll_is_the_same_for_one_seed_and_different_for_another():
    first, same, other = (making.reroll(made(), "3", seed) for seed in (1, 1, 2))
    assert first.to_json() == same.to_json() != other.to_json()


def test_a_reroll_keeps_what_was_changed_by_hand():
    old = made()
    edited = old.areas[0].model_copy(update={"read_aloud": "My own words."})
    mine = old.model_copy(update={"title": "Mine", "areas": (edited, *old.areas[1:])})
    new = making.reroll(mine, "5", seed=1)
    assert (new.title, new.areas[0].read_aloud) == ("Mine", "My own words.")


def test_an_unknown_area_is_told_which_there_are():
    with pytest.raises(OptionError, match="1 to 10"):
        making.reroll(made(), "77")


@pytest.mark.parametrize(
    "damage",
    [
        lambda recipe: {},
        lambda recipe: {"theme": 3},
        lambda recipe: recipe | {"story": "another"},
        lambda recipe: recipe | {"theme": "../shared"},
        lambda recipe: recipe | {"sides": []},
        lambda recipe: recipe | {"storeys": {}},
        lambda recipe: recipe | {"rooms": {"1": {"placings": [{"scene": "gone/away"}]}}},
    ],
)
def test_an_adventure_whose_recipe_is_lost_or_wrong_is_refused_plainly(damage):
    broken = made().model_copy(update={"recipe": damage(made().recipe)})
    with pytest.raises(OptionError, match="undercroft new"):
        making.reroll(broken, "1")
    with pytest.raises(OptionError, match="undercroft new"):
        making.convert(broken, "diceless")


@pytest.mark.parametrize("rules", ruleset_names())
def test_converting_keeps_the_place_and_the_story_and_can_be_undone(rules):
    old = made()
    new = reading.parse(making.convert(old, rules).to_json(), "converted")
    assert new.rules == rules and prove(new).faults == ()
    assert (new.title, new.story.secret, new.factions) == (
        old.title,
        old.story.secret,
        old.factions,
    )
    assert [(a.name, a.cells, a.scenes) for a in new.areas] == [
        (a.name, a.cells, a.scenes) for a in old.areas
    ]
    assert making.convert(new, "realms") == old


def test_the_words_of_a_converted_room_name_its_new_creatures():
    new = making.convert(made(), "diceless")
    for before, after in zip(made().areas, new.areas, strict=True):
        for was, now in zip(before.groups, after.groups, strict=False):
            old, fresh = was.members[0], now.members[0]
            if f" {old.plural} " in before.read_aloud and old.name != fresh.name:
                assert fresh.plural in after.read_aloud or fresh.singular in after.read_aloud


def test_more_pressure_changes_the_foes_and_nothing_else():
    old, new = made(), making.restock(made(), pressure=3)
    assert [area.scenes for area in new.areas] == [area.scenes for area in old.areas]
    assert [area.groups for area in new.areas] != [area.groups for area in old.areas]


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
    with pytest.raises(OptionError, match="reroll the room"):
        making.replace_creatures(old, group.id, "Skeletons", 0)
