import pytest

from tests.rulesets.realms.staging import place, warrior
from undercroft.crawl import campaign, endings
from undercroft.crawl.state import Condition
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.catalogue import PRICES
from undercroft.rulesets.realms.kit.gear import Weapon


@pytest.mark.parametrize(("answer", "might"), [("no", 8), ("yes", 10)])
def test_disease_goes_on_into_the_next_adventure_unless_it_is_cured(answer, might):
    sick = warrior(conditions=[Condition("diseased", 0, "might understanding", -2)])
    scene = place(sick, answers={"last-cure": answer})
    scene.state.coins = PRICES["cure"]
    scene.run(endings.finish, "withdrew")
    after = campaign.conclude(campaign.Campaign("ours", "realms"), scene.delve, "game")
    assert after.heroes(RULESET)[0].score("might") == might
    assert after.supplies.coins == (0 if answer == "yes" else PRICES["cure"])


def veterans():
    wulf = warrior(Weapon("longsword", 2), armour="mail", spares=[Weapon("axe")], level=10)
    return place([wulf, warrior(name="Odo", level=10)]).play("town")


def test_a_retiring_character_passes_on_one_or_more_items():
    scene = veterans().play("retire:1")
    assert "no-more" not in scene.options
    scene.play("1", "2", "no-more")
    assert len({legacy.item.name for legacy in scene.state.world.legacies}) == 2


def test_a_recruit_of_level_10_cannot_retire_before_the_adventure_ends():
    scene = veterans().play("retire:1", "1", "no-more", "recruit:1", "newcomer")
    assert scene.heroes[2].level == 10
    assert [key for key in scene.options if key.startswith("retire")] == ["retire:2"]
