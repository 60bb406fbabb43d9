"""The dead are left, carried or buried, and remembered."""

import pytest
from pluck import Plucky

from tests.crawl.pluck_scenes import do, scene, thing
from undercroft.crawl import campaign, party, remains


def bereaved(size=3, **room):
    game = scene({}, room, {}, size=size).play("go:east-1")
    return game.run(party.bury, game.heroes[0])


@pytest.mark.parametrize(
    ("moves", "fate"),
    [
        ((), "left unburied in the Room 2"),
        (("bury:1",), "buried in the Room 2"),
        (("carry:1",), "brought home"),
    ],
)
def test_the_ending_and_the_campaign_remember_where_the_dead_lie(moves, fate):
    game = bereaved().play(*moves, "go:west-1", "withdraw")
    assert f"You will remember Ash, {fate}." in game.story
    after = campaign.conclude(campaign.Campaign("ours", game.rules.name), game.delve, "game")
    assert after.chapters[0].epitaphs == (f"Ash, {fate}",)
    following = campaign.next_delve(game.delve.site, game.rules, after, [Plucky(id="", name="Dun")])
    assert following.world.mourned == [f"Ash, {fate}"]


def test_a_burial_takes_an_hour_and_a_body_halves_the_pace():
    def minutes(*moves):
        game = bereaved()
        start = game.state.minutes
        return game.play(*moves, "go:west-1").state.minutes - start

    assert (minutes(), minutes("carry:1"), minutes("bury:1")) == (1, 2, 61)


def test_one_who_is_alone_cannot_carry_a_body():
    assert [key for key in bereaved(2).options if key.endswith(":1")] == ["bury:1"]


def test_a_body_is_at_hand_only_where_it_lies():
    game = bereaved().play("go:west-1")
    assert not remains.at_hand(game.delve, game.heroes[0])
    assert remains.at_hand(game.play("go:east-1").delve, game.heroes[0])


def test_a_game_saved_before_bodies_had_a_place_carries_its_dead():
    game = bereaved().play("go:west-1")
    game.delve.world.remains.clear()
    assert remains.at_hand(game.delve, game.heroes[0])


def test_only_a_freed_captive_fills_a_place_in_the_dungeon():
    cage = thing("cage", on_search=[do("join", person="p")])
    game = scene({"features": [cage]}, people=[{"id": "p", "name": "Wyn", "captive": True}])
    assert "recruit:1" not in game.run(party.bury, game.heroes[0]).options
    assert list(game.play("search:cage", "recruit:1").options) == ["freed:0"]
    assert game.play("freed:0").heroes[-1].name == "Wyn"
