from tests.rulesets.diceless.staging import HALL, fight, finish, foes, hero, rounds_fought, scene


def archers():
    return [hero("Bjorn", gear=["bow"]), hero("Eld", gear=["bow"]), hero("Maud"), hero("Tam")]


def test_the_tenth_wound_can_kill():
    house = {"tenth-wound-kills": True}
    assert finish(fight([hero()], foes(rounds=9), house=house)).state.over is None
    assert finish(fight([hero()], foes(rounds=10), house=house)).state.over == "lost"


def test_volleys_can_stack_once_for_each_archer():
    game = fight(archers(), foes("Zealots", 8), {"cells": HALL}, house={"volleys-stack": True})
    assert "volley" not in game.play("volley", "volley").options
    assert rounds_fought(finish(game)) == 2


def test_volleys_can_be_allowed_in_the_dark():
    room = {"cells": HALL, "lit": False}
    assert "volley" in fight(archers(), foes(), room, house={"volleys-in-the-dark": True}).options


def test_rest_can_be_undisturbed():
    game = scene([hero(wounds=6)], floor={"wanderers": [foes()]}, house={"quiet-rest": True})
    assert game.play("rest", "rest").view.facing is None


def test_a_martyr_can_be_replaced_at_once():
    game = fight(archers(), foes(), house={"replace-martyrs": True})
    assert "recruit:2" in game.play("sacrifice:2", "go:west-1", "town").options
