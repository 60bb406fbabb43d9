"""A story's rooms, money and tips go where they make sense."""

from functools import cache

import pytest

import undercroft
from undercroft.adventure.effects import Gain
from undercroft.adventure.parts import within
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.api import making
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.generator.planning.dungeon import BareDungeon
from undercroft.generator.planning.holdings import spots_for_money

CARDS = content_for("prison").cards


@cache
def made(story="hatch", **options):
    return undercroft.generate(story=story, **options)


def rooms(adventure):
    """By what the story calls them."""
    return {s.partition("hatch-")[2]: area for area in adventure.areas for s in area.scenes}


def depths(adventure):
    parts = adventure.floors, adventure.areas, adventure.links, adventure.entrance, adventure.goal
    return BareDungeon(*parts).depth


def hoards(part):
    return [gain for gain in within(part) if type(gain) is Gain and gain.share]


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_rooms_that_others_rely_on_come_first_and_in_order(rules):
    """The clock sends the ward's rats, and the glove room asks for the laundry's gauntlets."""
    for_six_encounters = round(6 / (find_ruleset(rules).stocking.inhabited or 0.5))
    for seed in range(4):
        adventure = made(rules=rules, seed=seed, rooms=for_six_encounters)
        placed, depth = rooms(adventure), depths(adventure)
        assert depth[placed["laundry"].id] <= depth[placed["gloves"].id]
        assert "ward" in placed


def test_a_large_adventure_has_nearly_all_of_its_storys_rooms():
    own = len(content_for("prison").story_cards("hatch"))
    for seed in range(4):
        assert len(rooms(made(rules="d6", seed=seed)).keys() - {""}) >= own - 2


def test_a_story_keeps_out_of_the_rooms_of_a_map_that_nobody_can_reach(tmp_path):
    path = tmp_path / "cut-off.txt"
    path.write_text("###.SS>>.#. ++\n<<<#   >.##  +")
    assert prove(undercroft.generate(story="hatch", seed=1, map=path)).faults == ()


def test_a_tip_is_of_a_room_further_in():
    told = 0
    for seed in range(14):
        adventure = made(rules="d6", seed=seed)
        depth = depths(adventure)
        for clue in (clue for clue in adventure.clues if "-tip" in clue.id):
            if (teller := clue.id.partition("-")[0]) in depth:
                assert depth[clue.about] > depth[teller] or clue.about == adventure.goal
                told += 1
    assert told >= 3


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize("size", [5, 14])
def test_a_hoard_has_an_owner_and_fits_where_it_lies(rules, size):
    for adventure in (made(rules=rules, seed=seed, rooms=size) for seed in range(3)):
        items = Site(adventure).items
        worth = {
            id(gain): gain.coins + sum(items[i].value for i in gain.items if "goods" in i)
            for gain in hoards(adventure)
        }
        for area in (area for area in adventure.areas if area.scenes):
            scene = CARDS[area.scenes[0]].scene
            for name, holds in spots_for_money(scene).items():
                for gain in (g for t in area.things if t.id.endswith(name) for g in hoards(t)):
                    most = {"purse": 0.05, "bag": 0.12, "chest": 1}[holds]
                    assert worth[id(gain)] <= most * sum(worth.values())
                    heavy = [i for i in gain.items if items[i].kind == "gear" and items[i].pounds]
                    assert holds == "chest" or not heavy
            assert scene.pays or all(t.id.endswith("chest") for t in area.things if hoards(t))


def test_a_bare_place_has_only_the_money_that_its_story_tells_of():
    for seed in range(3):
        adventure = made("withdrawal", seed=seed, rooms=20)
        paying = [area for area in adventure.areas if hoards(area)]
        assert all("/withdrawal-" in area.scenes[0] for area in paying)
        for each in (adventure, making.convert(adventure, "diceless")):
            price = {"realms": 40, "diceless": 20}[each.rules]
            assert all(gain.coins <= 15 * price for gain in hoards(each))


def test_a_pack_of_three_monsters_has_all_three_met(tmp_path):
    path = tmp_path / "fen.csv"
    path.write_text("Name,HD,Folk\nFen Adder,1,vermin\nMire Hag,3,cultists\nBog Ape,2,beasts\n")
    for seed in range(4):
        groups = Site(undercroft.generate(seed=seed, rooms=10, pack=path)).groups.values()
        met = {kind.name for group in groups for kind in group.members}
        assert met >= {"Fen Adder", "Mire Hag", "Bog Ape"}


def test_a_theme_out_of_doors_is_lit_and_has_its_own_words_for_its_ways():
    adventure = undercroft.generate(theme="wood", seed=1, rooms=16, layout="rooms")
    theme = content_for("wood").theme
    assert all(area.lit for area in adventure.areas)
    assert {area.name for area in adventure.areas if area.kind == "passage"} == {"Path"}
    for kind, names in (("opening", theme.arches), ("secret", theme.secret_doors)):
        named = {k.name for k in adventure.links if k.kind == kind and k.style != "steps"}
        assert named and named <= set(names)


@pytest.mark.parametrize("rules", ruleset_names())
def test_bots_finish_a_story_that_shuts_them_in(rules):
    adventure = made("stay", rules=rules, seed=1, rooms=8)
    summary = undercroft.playtest(adventure, runs=4, workers=1).summary()
    assert adventure.story.shut_in and summary["won"] and not summary["stalled"]
