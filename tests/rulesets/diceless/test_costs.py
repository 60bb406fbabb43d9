"""Who pays for an option, and which cannot be taken back."""

from tests.rulesets.diceless.staging import (
    apprentice,
    fight,
    foes,
    hero,
    meeting,
    obstacle,
    scene,
)
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless.party import kit


def costs(game):
    return {key: option.costs for key, option in game.options.items() if option.costs}


def finals(game):
    return {key for key, option in game.options.items() if option.final} - {"withdraw"}


def test_each_way_of_dealing_out_wounds_costs_those_who_would_take_them():
    game = fight([hero(), hero("Edda"), hero("Odo", wounds=5)], foes(bonus=[1])).play("attack")
    assert costs(game) == {
        "share": ("1", "2"),
        "take:1": ("1",),
        "take:2": ("2",),
        "take:3": ("3",),
        "always-share": ("1", "2", "3"),
    }
    assert finals(game) == set()


def test_a_wound_is_final_for_someone_with_nothing_left_to_give_up():
    party = [hero(wounds=10), hero("Edda", gear=["armour"], wounds=10), hero("Odo")]
    assert finals(fight(party, foes()).play("attack")) == {"take:1"}


def test_sharing_is_final_when_there_are_more_wounds_than_the_party_can_bear():
    game = fight([hero(wounds=9), hero("Edda", wounds=9)], foes(bonus=[2])).play("attack")
    assert finals(game) == {"share", "always-share"}


def test_a_heroic_death_is_final_and_a_round_of_fighting_costs_nobody():
    game = fight([hero(), hero("Edda")], foes())
    assert costs(game) == {"sacrifice:1": ("1",), "sacrifice:2": ("2",)}
    assert finals(game) == {"sacrifice:1", "sacrifice:2"}


def test_leaving_a_fight_is_the_end_of_whoever_is_held():
    game = fight([apprentice(), hero("Edda", conditions=[Condition("held")])], foes())
    assert (costs(game)["flee"], costs(game)["cast:illusion:1"]) == (("2",), ("1", "2"))
    assert {"flee", "cast:illusion:1"} <= finals(game)


def test_a_potion_costs_its_owner_and_not_the_one_whom_it_heals():
    game = scene([hero(wounds=4), hero("Edda", gear=["remedy"])], {}, {})
    assert costs(game)["drink:remedy:1"] == ("2",)


def test_being_picked_to_run_to_strip_or_to_fill_ones_hands_is_a_cost():
    party = [hero(gear=["armour"]), hero("Edda")]
    both = {"1": ("1",), "2": ("2",)}
    assert costs(meeting(party, foes()).play("divert")) == both
    assert costs(scene(party, {}, {}).play("orders", "torch-bearer")) == both
    assert costs(scene(party, {}, {}).play("orders", "armour-off")) == {"1": ("1",)}


def test_keeping_watch_costs_only_those_who_would_have_healed():
    game = scene([hero(wounds=2), hero("Edda")], {}, {}).play("rest")
    assert costs(game) == {"1": ("1",)}


def test_a_test_that_takes_someones_armour_off_costs_them():
    party = [hero(), hero("Edda", ["Acrobatic"], ["armour"])]
    assert costs(scene(party, obstacle(skill="acrobatics"), {}))["do:bar:try"] == ("2",)


def test_robbing_or_fighting_a_companion_costs_the_companion():
    game = scene([hero(talents=["Pickpocket"]), hero("Edda")], {}, {}).play("quarrel", "1", "2")
    assert costs(game) == {"rob": ("2",), "duel": ("1", "2")}


def test_selling_gear_costs_its_owner():
    game = scene([hero(gear=["axe"]), hero("Edda", gear=["rope"])], {}, {})
    assert costs(game.play("town", "sell-gear")) == {"1:0": ("1",), "2:0": ("2",)}


def test_what_an_overloaded_party_leaves_is_gone_and_costs_its_owner():
    game = scene([hero(gear=["axe"])], {}, {})
    game.state.torches = 6 * 18
    assert kit.load(game.delve) > 18
    game.play("town", "return")
    assert (costs(game), finals(game)) == ({"gear:1:0": ("1",)}, set(game.options))
