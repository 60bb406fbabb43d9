"""A player who rolls by hand is told whose roll it is, and which die is wild."""

import pytest

from tests.rulesets.d6.staging import hero, room
from undercroft.rulesets.d6 import RULESET, events


def searching(search="4D"):
    scene = room(hero(skills={"search": search}), then=2)
    scene.runner.progress.by_hand = ["1"]
    return scene.play("search")


def asked(scene):
    return RULESET.narrator.question(scene.question)


def test_the_wild_die_has_the_first_box():
    scene = searching()
    assert scene.options["dice"].boxes == ("Wild Die", "The other 3 dice")
    assert asked(scene).startswith("Ansa rolls 4D (search). Type the Wild Die first")


@pytest.mark.parametrize(
    ("typed", "total"), [("1 2 3 6", 5), ("2 1 3 6", 12), ("2 136", 12), ("2136", 12)]
)
def test_the_first_face_is_the_wild_one_however_the_rest_are_spaced(typed, total):
    assert searching().play(f"dice {typed}").events(events.Tested)[0].total == total


def test_each_six_is_asked_for_again_by_name():
    scene = searching().play("dice 6 3 2 1")
    for face in (6, 4):
        assert "Ansa rolls it again" in asked(scene)
        assert scene.options["dice"].boxes == ()
        scene.play(f"dice {face}")
    assert scene.events(events.Tested)[0].total == 12 + 6 + 4


def test_the_keys_of_the_tape_are_those_that_saved_games_hold():
    scene = searching().play("dice 6 3 2 1")
    assert list(scene.runner.progress.pending.tape.answers) == ["dice?/1#1"]
    rolled = searching()
    rolled.script(6, 2, 2, 2).play("dice roll")
    assert list(rolled.runner.progress.pending.tape.rolls) == ["search/4d6/1#1"]
