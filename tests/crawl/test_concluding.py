import pytest
from pluck import RULESET, Plucky

from tests.scenes import Scene
from tests.stories import SUSPECTS, mystery
from undercroft.crawl import clock
from undercroft.crawl.campaign import Campaign, conclude
from undercroft.crawl.moves import fighting
from undercroft.crawl.summary import summarise
from undercroft.store.listings import standing

ABBOT, COOK = "answer-1", "answer-2"


def begun(truth="cook"):
    return Scene(RULESET, mystery(truth), [Plucky(id="", name="Ash")], then=6)


def won(game):
    return game.play("go:east-1", "do:bell:ring")


def test_a_conclusion_needs_evidence_and_is_asked_about_first():
    game = begun()
    assert "conclude" not in game.options and game.view.people == []
    game.play("go:east-1", "conclude")
    assert [option.final for option in game.options.values()] == [True, True, True, False]
    assert [person.name for person in game.view.people] == ["Nan"]
    assert game.play("never-mind").state.world.concluded == []


def test_the_answers_on_offer_are_the_same_whatever_the_truth():
    asked = [begun(truth).play("go:east-1", "conclude").options for truth in SUSPECTS]
    assert asked[0] == asked[1] == asked[2]


def test_the_truth_earns_the_best_ending_which_the_summary_and_the_campaign_tell():
    outset = begun().delve
    game = won(begun().play("go:east-1", "conclude", COOK))
    assert "All is well.\nYou have won.\nIt could not have ended better." in game.story
    summary = summarise(outset, game.delve)
    assert (summary.ending, summary.rank) == ("All is well.", "the best ending")
    campaign = conclude(Campaign("saga", "pluck"), game.delve, "game")
    assert (campaign.chapters[0].story_ending, campaign.chapters[0].rank) == ("cleared", "best")
    assert standing(campaign) == "1 adventure, the last with the best ending. Ash"


def test_a_wrong_answer_has_its_price_and_cannot_be_given_again():
    game = begun().play("go:east-1")
    before = game.state.minutes
    game.play("conclude", ABBOT, "conclude")
    assert game.state.minutes == before + 30 and ABBOT not in game.options
    assert "conclude" not in game.play(COOK).options
    assert won(game).state.ending == "muddle"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game.run(clock.spend, 600),
        lambda game: game.play("attack:lurkers").run(fighting.end, "won"),
    ],
    ids=["too late", "a killing"],
)
def test_the_best_ending_can_be_lost_with_the_truth_in_hand(spoil):
    assert won(spoil(begun().play("go:east-1", "conclude", COOK))).state.ending == "muddle"


def test_a_referee_may_choose_the_ending():
    game = begun()
    game.runner.rule('{"do": "end", "ending": "won", "id": "cleared"}')
    assert "All is well." in game.story
