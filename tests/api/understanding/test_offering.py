"""What is offered when the words are in doubt, and rulings that turn on a deed's purpose."""

import pytest

import undercroft
from tests.api.understanding.rooms import BRIDGE, HOOK, TABLE, game, peopled, place
from tests.api.understanding.test_restraint import tried
from tests.crawl.pluck_scenes import thing


def porters(**fields):
    return undercroft.Game(peopled(place({}, {}, {}), "1", **fields), seed=1)


@pytest.mark.parametrize(
    "words", ["keep the torch lit, don't put it out", "leave the table in one piece"]
)
def test_to_keep_a_thing_as_it_is_does_nothing(words):
    turn = game({"features": [HOOK, TABLE]}, {}, {}).say(words)
    assert not turn["did"] and turn["reply"] == "Very well: you do not."


def test_an_order_is_heard_after_a_sentence_with_a_negation():
    turn = game({"features": [HOOK, TABLE]}, {}, {}).say("We will not be beaten. Take the key!")
    assert "Take the key" in [*turn["did"], *(one["label"] for one in turn["offered"])]


def test_a_question_about_one_way_is_answered_for_that_way():
    assert "east" in game().say("what's to the east?")["reply"]


def test_a_challenge_is_not_taken_for_an_attack():
    assert not porters(attitude="hostile").say("challenge the porters to single combat")["did"]


def test_a_bid_for_what_is_not_on_sale_costs_nothing():
    played = porters(attitude="neutral")
    played._play.delve.state.coins = 9
    assert "keep your coins" in tried(played, "offer them 2 gold for the barrow")
    assert played._play.view.coins == 9


def test_a_deed_with_a_purpose_is_tested_against_what_is_in_the_way():
    bank = thing("bank", seen="A willow leans on the bank.")
    outcome = tried(game({"features": [BRIDGE, bank]}, {}, {}), "chop down the willow so it falls")
    assert "go the easier" in outcome or "does not come off" in outcome


def test_someone_who_is_only_described_can_be_given_money():
    played = game({"features": [thing("desk", seen="Mr Pell dozes behind a desk.")]}, {}, {})
    played._play.delve.state.coins = 9
    assert "taken gladly by Mr Pell" in tried(played, "give Mr Pell 2 gold")
