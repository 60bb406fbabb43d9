"""Who pays for an option."""

from tests.rulesets.d6.staging import fight, hero, room
from undercroft.adventure.effects import Touch
from undercroft.rulesets.d6 import RULESET


def test_a_draught_costs_its_bearer_and_first_aid_costs_nobody():
    bearer = hero("Bo", {"healing": "4D"}, gear=["healing draught"])
    options = room(hero(body=10), bearer).options
    assert (options["dose:1"].costs, options["treat:1"].costs) == (("2",), ())


def test_a_fate_point_costs_whoever_spends_it():
    options = fight(hero(fate=1)).options
    assert (options["fate"].costs, options["defend"].costs) == (("1",), ())


def test_taking_up_magic_costs_the_pupil():
    scene = room(hero(), hero("Bo"))
    options = scene.run(RULESET.fortunes.touch, Touch(what="magic")).options
    assert (options["magic:2"].costs, options["decline"].costs) == (("2",), ())
