"""Foes' intents, and the room's things."""

from tests.rulesets.d6.staging import dummy, fight, foe, hero, hold
from undercroft.rulesets.d6.events import Struck


def holding(glyph):
    return [{"id": "it", "name": "the thing", "glyph": glyph}]


def test_a_foe_attacks_whom_it_was_seen_to_go_for():
    scene = fight(hero(), hero("Faro"), then=2)
    assert scene.view.battle.foes[0].intent == "going for Faro"
    scene.play("defend", "defend")
    assert [blow.target for blow in scene.events(Struck)] == ["Faro"]


def test_breath_shows_before_the_round_in_which_it_comes():
    scene = fight(foes=dummy(specials=["breath"]), then=2)
    assert "breath" not in scene.view.battle.foes[0].intent
    assert "breath" in scene.play("defend").view.battle.foes[0].intent


def test_toppled_shelves_do_5d_and_knock_a_foe_down_once():
    scene = fight(hero(), hero("Faro"), features=holding("shelves"), then=4).play("topple:thing")
    assert (foe(scene).body, foe(scene).stance.prone) == (100 - 5 * 4, True)
    assert "topple:thing" not in scene.options


def test_half_cover_adds_six_until_the_character_comes_out():
    bare = fight(then=2).play("attack:foe-1").events(Struck)[-1].difficulty
    scene = fight(features=holding("table"), then=2).play("shelter:thing")
    assert scene.events(Struck)[-1].difficulty == bare + 6
    assert not hold(scene).play("attack:foe-1").heroes[0].stance.covered
