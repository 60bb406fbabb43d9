import pytest

from tests.crawl.pluck_scenes import do, lurkers, scene, thing
from undercroft.errors import NotOfferedError

PASSAGE = {"kind": "passage", "read_aloud": ""}
PRIZE = thing("prize", kind="goal", approaches=[{"label": "Take it", "success": [do("goal")]}])


def test_the_party_walks_on_through_a_plain_passage():
    assert scene({}, PASSAGE, PASSAGE, {}).play("go:east-1").view.area == "4"


def test_it_stops_in_a_passage_at_a_door_or_at_something_to_see():
    assert scene({}, PASSAGE, {}, links=[{}, {"kind": "door"}]).play("go:east-1").view.area == "2"
    assert scene({}, PASSAGE | {"features": [thing("boot")]}, {}).play("go:east-1").view.area == "2"


def test_one_move_goes_back_through_known_rooms():
    game = scene({}, {}, {}, {}, {}).play(*["go:east-1"] * 3)
    assert game.play("travel out").view.area == "1"
    assert game.play("travel room 3").view.area == "3"
    assert game.play("travel").view.area == "4"
    with pytest.raises(NotOfferedError, match="know no way"):
        game.play("travel 5")


def test_travelling_back_is_by_the_way_that_the_party_came():
    game = scene({}, {}, {}, {}).play("go:east-1", "go:east-1", "go:west-1")
    assert game.play("travel back").view.area == "3"
    game.state.came_by = None
    with pytest.raises(NotOfferedError, match="no way that you can take back"):
        game.refresh().play("travel back")


def test_only_the_whole_words_of_one_known_place_lead_there():
    names = ("Hall of the King", "Great Hall", "Cook's Kitchen", "Crypt", "Vault")
    game = scene(*({"name": name} for name in names)).play(*["go:east-1"] * 3)
    for vague in ("it", "the", "k", "vault", "hall"):
        with pytest.raises(NotOfferedError):
            game.play(f"travel {vague}")
    assert game.view.area == "4"
    assert game.play("travel the great hall").view.area == "2"
    assert game.play("travel cooks kitchen").view.area == "3"


def test_travel_stops_at_creatures_that_were_only_sneaked_past():
    game = scene({}, {"groups": [lurkers()]}, {}, dice=[6])
    game.play("go:east-1", "sneak:lurkers", "go:east-1", "travel 1")
    assert game.view.area == "2"


def test_the_map_holds_only_what_has_been_entered():
    game = scene({}, {}, {})
    assert [region.id for region in game.view.chart().regions] == ["1"]
    assert [region.id for region in game.play("go:east-1").view.chart().regions] == ["1", "2"]


def test_nothing_is_seen_in_the_dark_until_a_torch_is_lit():
    game = scene({}, {"lit": False, "features": [thing("urn")]}).play("douse", "go:east-1")
    assert "This is room 2" not in game.story
    assert (game.view.place, game.view.features) == ("A dark room", [])
    game.play("light")
    assert "This is room 2" in game.story
    assert "search:urn" in game.options


def test_torches_burn_down_one_after_another():
    wait = {
        "label": "Wait",
        "success": [do("time", minutes=100)],
        "overcomes": "never",
        "repeatable": True,
    }
    game = scene({"lit": False, "features": [thing("bench", approaches=[wait])]})
    assert (game.view.torches, game.view.torch_left) == (3, 60)
    game.play("do:bench:wait")
    assert (game.view.torches, game.view.torch_left) == (2, 20)
    assert game.play("do:bench:wait", "do:bench:wait").view.light == "dark"


def test_a_condition_ends_when_its_time_is_up():
    well = thing("well", on_look=[do("afflict", condition="cursed", minutes=10)])
    game = scene({"features": [well]}, then=1).play("search:well")
    assert game.heroes[0].condition("cursed")
    assert not game.play("search").heroes[0].conditions


def test_a_scout_goes_alone_and_the_party_joins_up_again():
    game = scene({}, {}).play("split", "2", "go:east-1")
    assert [hero.name for hero in game.view.present] == ["Bel"]
    assert game.view.chart().party == ("2", "1")
    assert game.play("switch").view.area == "1"
    assert len(game.play("go:east-1").view.present) == 2


def test_play_returns_to_those_who_wait_when_the_scout_dies():
    pit = {"triggers": [{"id": "t", "on": "enter", "effects": [do("harm", severity="deadly")]}]}
    game = scene({}, pit).play("split", "2", "go:east-1")
    assert (game.view.area, game.view.over) == ("1", None)


def test_a_goal_that_includes_getting_out_is_won_at_the_entrance():
    game = scene({}, {"features": [PRIZE]}, story={"escape": True})
    game.play("go:east-1", "do:prize:take-it")
    assert game.view.over is None
    assert game.play("go:west-1", "leave").view.over == "won"


def test_in_town_finds_are_sold_and_the_dead_replaced():
    comb = {"id": "comb", "name": "a jade comb", "value": 30}
    box = thing("box", on_search=[do("gain", items=["comb"]), do("harm", severity="deadly")])
    game = scene({"features": [box]}, items=[comb]).play("search:box", "town", "sell")
    assert (game.state.coins, game.view.pack) == (30, [])
    game.play("recruit:1", "newcomer", "buy:torches", "return")
    assert (game.view.area, len(game.view.present), game.state.coins) == ("1", 2, 27)


def test_a_forced_camp_leaves_those_without_food_hungry():
    game = scene({"features": [thing("poppy", on_look=[do("camp")])]})
    game.state.rations = 1
    game.refresh().play("search:poppy")
    assert [bool(hero.condition("hungry")) for hero in game.heroes] == [False, True]
