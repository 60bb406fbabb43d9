"""No chores, no hopeless offers, short prompts, and answers that stand."""

import pytest

from tests.conformance.players import adventure, carefully, wandering
from undercroft.api.playing import begin, prompt_json
from undercroft.crawl.campaign import Campaign, conclude
from undercroft.crawl.protocol.ruleset import ruleset_names

pytestmark = pytest.mark.parametrize("name", ruleset_names())


def test_a_prompt_lays_out_at_most_eight_choices_and_none_is_hopeless(name):
    for play, _ in wandering(name, 1, 120):
        prompt = play.prompt()
        if not prompt.interrupts:
            laid_out = [choice for choice in prompt.choices if not choice.folded]
            assert 0 < len(laid_out) <= (99 if play.view.fighting else 8)
            assert not [c for c in laid_out if c.chance is not None and round(100 * c.chance) == 0]


def test_a_program_is_sent_every_option_with_a_mark_on_the_folded(name):
    play = begin(adventure(name), 1)
    options = {option["id"]: option for option in prompt_json(play, ())["options"]}
    assert list(options) == [move.id for move in play.runner.moves()]
    assert options["withdraw"]["folded"] is True
    assert any("folded" not in option for option in options.values())


def test_a_standing_answer_goes_on_into_the_campaigns_next_game(name):
    play = begin(adventure(name), 1)
    play.runner.progress.standing = {"/spare": "yes", "99/spare": "no"}
    play.choose("withdraw")
    while not play.view.over:
        play.choose(carefully(play.rules, 1)(play))
    saga = conclude(Campaign("ours", name), play.delve, "first", 1, play.standing)
    assert begin(adventure(name), 1, None, saga).standing == {"/spare": "yes"}
