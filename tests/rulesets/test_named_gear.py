import pytest

from tests.scenes import Scene, row
from undercroft.crawl import inventory
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.engine.streams import Stream


@pytest.mark.parametrize(
    ("rules", "acts_as", "listed"),
    [
        ("realms", "+1 full plate", "The Widow's Coat (+1 full plate)"),
        ("diceless", "magic armour +1", "Widow's Coat (magic armour +1)"),
    ],
)
def test_a_packs_armour_keeps_its_name_on_the_sheet(rules, acts_as, listed):
    rules = find_ruleset(rules)
    scene = Scene(
        rules, row(), rules.characters.ready_made(Stream(1), 1, 5, rules.house({})), then=1
    )
    scene.run(inventory.gain, [rules.stocking.gear("the Widow's Coat")[acts_as]])
    assert listed in dict(scene.view.sheet(scene.heroes[0]).sections)["Gear"]
