import pytest

from tests.rulesets.diceless.staging import foes, hero, meeting, scene, used
from undercroft.adventure.effects import Gain
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless import RULESET

UNLIT = {"lit": False}


def party():
    return [hero(), hero("Eld", ["Stealthy"], ["armour"])]


@pytest.mark.parametrize(("kind", "noticed"), [("Brigands", False), ("Zombies", True)])
def test_a_libation_hides_from_all_but_the_uncanny_in_an_unlit_room(kind, noticed):
    game = meeting([hero(conditions=[Condition("invisible")])], foes(kind), UNLIT)
    assert ("foes" in game.state.world.aware) == noticed


@pytest.mark.parametrize(("talents", "noticed"), [(["Stealthy"], False), ([], True)])
def test_the_stealthy_come_unnoticed_out_of_the_dark(talents, noticed):
    game = scene([hero(talents=talents)], {}, {"groups": [foes()], **UNLIT}, {})
    assert ("foes" in game.play("douse", "go:east-1").state.world.aware) == noticed


def test_one_stealthy_character_slips_past_while_the_rest_wait():
    game = meeting(party(), foes(), UNLIT)
    assert "creep:1" not in game.options
    bjorn, eld = game.play("creep:2").heroes
    assert (bjorn.waiting, bjorn.area, eld.stripped) == (True, "1", True)
    assert "Stealthy" in used(game)
    assert "lost to the foes" in game.story
    assert game.play("go:east-1").state.area == "3"


@pytest.mark.parametrize("group", [foes(alert=True), foes("Skeletons", alert=False)])
def test_alert_foes_and_skeletons_catch_the_stealthy(group):
    game = meeting(party(), group).play("creep:2")
    assert not game.heroes[0].waiting
    assert not game.state.slipped
    assert "creep:2" not in game.options


@pytest.mark.parametrize(("alert", "gain"), [(False, 30), (True, 0)])
def test_the_stealthy_rob_foes_who_bar_the_way_unless_they_are_alert(alert, gain):
    game = meeting(party(), foes(alert=alert, loot=[Gain(coins=30)]))
    before = game.state.coins
    game.play("pilfer:2")
    assert (game.state.coins - before, bool(game.state.fight)) == (gain, alert)


def test_a_greedy_bot_robs_foes_that_it_could_beat():
    game = meeting(party(), foes(rounds=2))
    assert RULESET.tactics.upkeep(game.view, list(game.options.values()), "greedy").id == "pilfer:2"
