import pytest

import undercroft
from undercroft.crawl.protocol.ruleset import ruleset_names


@pytest.mark.parametrize("rules", ruleset_names())
def test_an_adventure_can_be_made_saved_and_played(rules, tmp_path):
    path = undercroft.generate(rules=rules, seed=1, rooms=6).save(tmp_path / "a.json")
    adventure = undercroft.load(path)
    assert undercroft.Game(adventure, seed=1).prompt()["options"]
    assert undercroft.playtest(adventure, runs=2).summary()["runs"] == 2
