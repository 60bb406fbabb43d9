import pytest

from tests.rulesets.diceless.staging import (
    HALL,
    befall,
    fight,
    finish,
    foes,
    hero,
    meeting,
    obstacle,
    rounds_fought,
    scene,
    wounds,
)
from undercroft.adventure import effects as fx
from undercroft.crawl import endings
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless.adventurer import Gear


def pair(**sheet):
    return [hero("Bjorn", **sheet), hero("Eld", **sheet)]


def price(game):
    """The wounds that the obstacle's test would cost."""
    game.play("do:bar:try")
    return game.options["wounds"].about[1] if game.question else 0


@pytest.mark.parametrize(
    ("band", "cost"),
    [
        ("very easy", 0),
        ("easy", 1),
        ("moderate", 2),
        ("difficult", 3),
        ("very difficult", 4),
        ("heroic", 6),
    ],
)
def test_a_test_with_no_talent_has_a_price(band, cost):
    assert price(scene([hero()], obstacle(skill="jumping", band=band), {})) == cost


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("wounds", (2, 1, 1, 5, True)),
        ("gear", (0, 0, 1, 5, True)),
        ("point", (0, 1, 0, 5, True)),
        ("time", (0, 1, 1, 65, True)),
        ("fail", (0, 1, 1, 5, False)),
    ],
)
def test_the_price_is_the_players_choice(choice, after):
    game = scene([hero(gear=["bedroll"], skill_points=1)], obstacle(skill="lifting"), {})
    payer = game.play("do:bar:try", choice).heroes[0]
    assert (
        payer.wounds,
        len(payer.gear),
        payer.skill_points,
        game.state.minutes,
        "go:east-1" in game.options,
    ) == after


def test_people_want_silver_and_not_blood():
    game = scene([hero()], obstacle(skill="charm"), {})
    game.state.coins = 25
    assert "wounds" not in game.refresh().play("do:bar:try").options
    assert game.play("silver").state.coins == 5


def test_a_tool_and_an_edge_each_take_off_a_band():
    game = scene([hero(gear=["rope"])], obstacle(skill="climbing", band="difficult"), {})
    assert price(befall(game, fx.Edge(target="bar"))) == 1


@pytest.mark.parametrize(("face", "passed"), [(5, True), (4, False)])
def test_with_dice_a_moderate_test_needs_a_five(face, passed):
    game = scene([hero()], obstacle(skill="jumping"), {}, house={"dice": True}, dice=[face])
    assert ("go:east-1" in game.play("do:bar:try").options) == passed


@pytest.mark.parametrize(
    ("condition", "skill", "cost"),
    [
        ("hindered", "jumping", 3),
        ("cursed", "scholar", 3),
        ("hungry", "lifting", 3),
        ("marked", "mettle", 3),
        ("shrunk", "lifting", 3),
        ("enlarged", "lifting", 0),
        ("enlarged", "throwing", 3),
        ("gifted", "scholar", 0),
        ("dulled", "scholar", 3),
    ],
)
def test_afflictions_change_prices(condition, skill, cost):
    game = scene([hero()], obstacle(skill=skill), {})
    game.state.rations = 0
    assert price(befall(game, fx.Afflict(condition=condition, skill=skill))) == cost


@pytest.mark.parametrize(
    ("rule", "skill", "cost"),
    [
        ("no-sight", "search", 3),
        ("no-hearing", "mettle", 3),
        ("no-touch", "throwing", 3),
        ("slow", "jumping", 3),
        ("weightless", "jumping", 1),
    ],
)
def test_area_rules_change_prices(rule, skill, cost):
    assert price(scene([hero()], obstacle(skill=skill) | {"rules": [{"rule": rule}]}, {})) == cost


@pytest.mark.parametrize(("rule", "key"), [("no-armour", "armour"), ("no-shields", "shield")])
def test_barred_armour_saves_nobody(rule, key):
    for rules, status in (([], "up"), ([{"rule": rule}], "dead")):
        game = scene([hero(gear=[key]), *pair()], {"rules": rules})
        assert befall(game, fx.Harm(severity="deadly")).heroes[0].status == status


@pytest.mark.parametrize(
    ("rule", "key", "length"),
    [("no-large-weapons", "axe", 4), ("no-large-weapons", "dagger", 3), ("no-sight", "axe", 4)],
)
def test_cramped_and_blinding_rooms_lengthen_a_fight(rule, key, length):
    game = fight([hero(gear=[key])], foes(rounds=3), {"rules": [{"rule": rule}]})
    assert rounds_fought(finish(game)) == length


@pytest.mark.parametrize(("talents", "taken"), [([], 3), (["Resistant"], 1)])
def test_poison_runs_for_three_hours(talents, taken):
    game = befall(
        scene([hero(talents=talents)]), fx.Afflict(condition="poisoned"), fx.PassTime(minutes=600)
    )
    assert (wounds(game), game.heroes[0].conditions) == ([taken], [])


def test_a_curse_draws_first_blood():
    assert wounds(fight([hero(conditions=[Condition("cursed")])], foes())) == [1]


@pytest.mark.parametrize(
    ("what", "gear", "left"),
    [
        ("weapon", Gear("axe"), [Gear("axe", broken=True)]),
        ("armour", Gear("armour"), [Gear("armour", broken=True)]),
        ("paper", Gear("scroll", power="Illusion"), []),
        ("kit", Gear("rope"), []),
    ],
)
def test_spoiled_gear_is_broken_or_lost(what, gear, left):
    assert befall(scene([hero(gear=[gear])]), fx.Spoil(gear=what)).heroes[0].gear == left


def test_with_no_scroll_it_is_the_map_that_spoils():
    game = befall(scene([hero()], {}, {}).play("go:east-1"), fx.Spoil(gear="paper"))
    assert [region.id for region in game.view.chart().regions] == ["2"]


@pytest.mark.parametrize("what", ["flaw", "gift", "magic", "tie"])
def test_a_touch_changes_someone(what):
    game = scene([hero(talents=["Mighty"])], answers={"flaw": "no", "lesson": "yes"})
    before = game.view.sheet(game.heroes[0])
    assert befall(game, fx.Touch(what=what)).view.sheet(game.heroes[0]) != before


def test_no_hazard_deals_more_than_twenty_five():
    game = scene([hero(str(n)) for n in range(5)])
    assert wounds(befall(game, fx.Harm(severity="deadly", who="party"))) == [5] * 5


def test_a_turn_covers_120_feet_and_quick_time_240_with_no_map():
    long = {"kind": "passage", "cells": [(2, y) for y in range(-22, 2)]}
    assert scene(pair(), long, {}, {}).play("go:east-1").state.minutes == 10
    game = scene(pair(), long, {}, {}).play("orders", "run", "go:east-1")
    assert game.state.minutes == 5
    assert "2" not in [region.id for region in game.play("go:east-1").view.chart().regions]


def test_five_turns_of_quick_time_need_one_of_rest():
    long = {"kind": "passage", "cells": [(2, y) for y in range(-118, 2)]}
    assert scene(pair(), long, {}).play("orders", "run", "go:east-1").state.minutes == 30


def test_a_torch_gives_the_party_away_in_the_dark_but_not_in_a_lit_lair():
    assert meeting([hero()], foes(), {"lit": False}).view.facing.aware
    assert not meeting([hero()], foes()).view.facing.aware


def test_the_mapper_has_no_hand_for_a_bow():
    def may_shoot(*orders):
        game = scene(
            [hero("Bjorn"), hero("Eld", gear=["bow"])], {}, {"groups": [foes()], "cells": HALL}
        )
        return "volley" in game.play(*orders, "go:east-1", "attack:foes").options

    assert not may_shoot()
    assert may_shoot("orders", "no-map")


def test_a_decoy_draws_foes_off_and_is_left_behind():
    game = meeting(pair(), foes()).play("divert", "2")
    assert game.view.facing is None
    assert (wounds(game), game.heroes[1].waiting, game.heroes[1].area) == ([0, 1], True, "1")


def test_a_pact_buys_a_faction_and_breaking_it_is_paid_for():
    first, second = (
        foes(toll=20, faction="clan"),
        foes(id="more", name="the others", toll=20, faction="clan", rounds=1),
    )
    game = scene(
        [hero()],
        {},
        {"groups": [first]},
        {"groups": [second]},
        factions=[{"id": "clan", "name": "the Clan", "folk": "outlaws"}],
    )
    game.state.coins = 100
    game.play("go:east-1", "talk:foes", "pact", "go:east-1")
    assert (game.state.coins, game.view.facing) == (60, None)
    assert wounds(finish(game.play("attack:others"))) == [1 + 3]
    assert game.play("go:west-1").options["pay:foes"].about[1] == 40


def test_rest_takes_a_day_a_ration_and_water_and_the_watch_does_not_heal():
    game = scene(pair(wounds=4)).play("rest", "2")
    assert (wounds(game), game.state.minutes, game.state.rations) == ([3, 4], 24 * 60, 12)
    assert [h.water for h in game.heroes] == [2, 2]


def test_there_is_no_healing_without_food_or_water():
    assert wounds(scene([hero(wounds=4, water=0)]).play("rest")) == [4]
    game = scene([hero(wounds=4)])
    game.state.rations = 0
    assert wounds(game.play("rest")) == [4]


def test_intruders_come_on_the_second_day_and_daily_from_the_fourth():
    game = scene(
        [hero(wounds=6)],
        {"rules": [{"rule": "wet"}]},
        floor={"wanderers": [foes(rounds=1, attacks=True)]},
    )
    came = []
    for _ in range(6):
        came.append(bool(game.play("rest").state.fight))
        finish(game)
    assert came == [False, True, False, True, True, True]


def test_intruders_fall_on_a_party_that_set_no_watch():
    game = scene(pair(wounds=4), floor={"wanderers": [foes("Zealots", 1, attacks=True)]})
    assert sum(wounds(finish(game.play("rest", "nobody", "rest", "nobody")))) == 4 + 1 + 2


def test_nobody_carries_more_than_5000_coins_or_18_items():
    game = scene(
        [hero(gear=["rope"] * 16)],
        items=[{"id": "bell", "name": "a bell", "pounds": 40}],
        answers={"overloaded": "gear:1:0"},
    )
    befall(game, fx.Gain(coins=6000, items=("bell",)))
    assert (game.state.coins, len(game.heroes[0].gear)) == (5000, 15)


def test_gear_can_be_handed_over():
    game = scene([hero("Bjorn", gear=["axe"]), hero("Eld")]).play(
        "orders", "hand-over", "1", "0", "2"
    )
    assert [len(h.gear) for h in game.heroes] == [0, 1]


def test_an_adventure_earns_a_point_and_one_for_each_kind_of_deed():
    game = meeting(pair(), foes(toll=10), obstacle(skill="jumping")).play(
        "talk:foes", "pay:foes", "do:bar:try", "wounds"
    )
    assert [h.skill_points for h in game.run(endings.finish, "won").heroes] == [3, 2]


def test_seven_points_buy_a_talent():
    learner = scene([hero(skill_points=8)]).play("advance:1", "Oracle").heroes[0]
    assert (learner.talents, learner.skill_points) == (["Oracle"], 1)


def test_the_inn_mends_everyone_at_a_silver_a_night():
    game = scene([hero(wounds=4)]).play("town", "inn")
    assert (wounds(game), game.state.coins, game.state.minutes // 1440) == ([0], 1, 4)


@pytest.mark.parametrize(
    ("ill", "cost"), [("diseased", 100), ("plague-stricken", 500), ("wolf-bitten", 500)]
)
def test_cures_cost_what_the_book_says(ill, cost):
    game = scene([hero(conditions=[Condition(ill)])]).play("town")
    game.state.coins = 500
    game.refresh().play("cure:1")
    assert (game.state.coins, game.heroes[0].conditions) == (500 - cost, [])


def test_a_fatal_ailment_outlasts_the_adventure():
    game = scene([hero(conditions=[Condition("vampire-bitten", 9999)])]).run(endings.finish, "won")
    assert game.heroes[0].status == "retired"


def test_foes_prepare_while_the_party_is_in_town():
    game = scene([hero()], {}, {"groups": [foes("Zealots", 2)], "lit": False})
    assert wounds(finish(game.play("town", "return", "go:east-1", "attack:foes"))) == [3]


def test_townsfolk_tell_the_truth():
    game = scene([hero()], {}, {"groups": [foes("Wights", count=1)]}).play(
        "town", "ask:innkeeper", "ask:sexton"
    )
    assert "raving about a wight" in game.story
    assert "It's wights" in game.story


def test_foes_see_a_party_that_gropes_in_without_a_light():
    game = scene([hero()], {}, {"groups": [foes()], "lit": False}).play("douse", "go:east-1")
    assert game.view.facing.aware


def test_neither_a_skill_point_nor_a_lone_envoy_cheapens_the_way_past_foes():
    group = foes(parley={"skill": "charm", "band": "easy"})
    game = scene(pair(skill_points=3), {}, {"groups": [group]})
    game.state.coins = 40
    parley = game.play("split", "1", "go:east-1", "talk:foes").options["parley:foes"]
    assert (parley.note, parley.chance) == ("costs 40 silver or the like", None)


def test_creatures_can_only_be_distracted_or_frightened():
    game = meeting([hero(gear=["rope", "mirror"])], foes()).play("try")
    assert "mirror" in game.options and "rope" not in game.options
    assert list(game.play("wits").options) == ["distract", "frighten", "never-mind"]
