import pytest

from tests.rulesets.diceless.staging import hero, scene
from undercroft.crawl import campaign, endings
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless import RULESET


@pytest.mark.parametrize(("talents", "rations", "torches"), [([], 7, 3), (["Frugal"], 5, 2)])
def test_frugal_takes_a_quarter_off_rations_and_torches(talents, rations, torches):
    game = scene([hero(talents=talents)], {}, {}).play("town")
    game.state.coins, food = 10, game.state.rations
    game.refresh().play("buy:rations")
    assert (game.state.coins, game.state.rations) == (10 - rations, food + 7)
    assert game.play("buy:torches").state.coins == 10 - rations - torches


@pytest.mark.parametrize(
    ("coins", "answer", "left", "cured"),
    [(120, "yes", 20, True), (120, "no", 120, False), (99, "yes", 99, False)],
)
def test_disease_outlasts_the_adventure_unless_100_silver_is_paid(coins, answer, left, cured):
    sick = hero(wounds=4, conditions=[Condition("diseased"), Condition("hindered")])
    game = scene([sick], {}, {}, answers={"last-cure": answer})
    game.state.coins = coins
    game.run(endings.finish, "withdrew")
    after = campaign.conclude(campaign.Campaign("ours", "diceless"), game.delve, "game")
    (survivor,) = after.heroes(RULESET)
    assert after.supplies.coins == left
    assert survivor.conditions == ([] if cured else [Condition("diseased")])
    assert survivor.wounds == (0 if cured else 4)
