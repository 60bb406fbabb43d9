from itertools import count

import pytest

from tests.rulesets.diceless.staging import brief, foes, hero, wounds
from tests.scenes import Scene, row
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.stocking.dressing import dress


def lair(kind):
    bare = row({}, {"groups": [foes(kind, 1)]})
    return dress(Stream(1), bare, [brief(4)])


def test_a_wight_guards_a_hundred_silver_a_head():
    place = lair("Wights")
    game = Scene(RULESET, place, [hero(gear=["mirror"])]).play("go:east-1")
    assert not [key for key in game.options if key.startswith("do:")]
    before = game.play("attack:foes", "attack").state.coins
    game.play(next(key for key in game.options if key.startswith("do:")))
    assert game.state.coins - before + sum(item.value for item in game.delve.world.pack) == 400
    assert not [f for f in lair("Zombies").areas[1].features if "hoard" in f.id]


def test_a_vampire_has_boarded_up_the_shaft_in_its_lair():
    game = Scene(RULESET, lair("Vampires"), [hero()]).play("go:east-1", "attack:foes")
    assert "daylight" in game.options


@pytest.fixture(scope="module")
def haunt():
    places = (dress(Stream(n), row({}, {}, {}), [brief(1)]) for n in count())
    return next(
        place for place in places if place.areas[1].groups and "wolf" in place.areas[1].groups[0].id
    )


def meet(haunt, *talents):
    game = Scene(RULESET, haunt, [hero(talents=talents)]).play("go:east-1")
    return game.play(next(key for key in game.options if key.startswith("look:")))


def approach(game, manner):
    ways = {key: (o.manner, *o.tags) for key, o in game.options.items() if o.verb == "do"}
    return game.play(next(key for key in ways if manner in ways[key]))


def test_a_werewolf_passes_for_human_until_it_is_among_the_party(haunt):
    game = meet(haunt)
    assert "wolf" not in game.story + str(game.options.keys()) and not game.view.groups
    assert "taken by surprise by the werewolf" in approach(game, "bold").story
    assert game.play("attack").heroes[0].condition("wolf-bitten")


@pytest.mark.parametrize("manner", ["careful", "test"])
def test_silver_or_a_cunning_question_unmasks_it(haunt, manner):
    game = approach(meet(haunt, "Cunning"), manner)
    assert (game.state.fight, wounds(game)) == (None, [0])
    assert "rules-stranger-1" in game.delve.world.overcome


def test_the_inspired_feel_it_and_its_remedies_lie_on_the_floor(haunt):
    assert "Something unholy" in meet(haunt, "Inspired").story
    assert {item.numbers["key"] for item in haunt.items} == {"elixir", "silver-dagger"}
