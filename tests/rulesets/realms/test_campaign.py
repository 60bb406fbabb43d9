import pytest

import undercroft
from undercroft.adventure.site import Site
from undercroft.playtesting.runs import Series
from undercroft.rulesets.realms import RULESET


@pytest.mark.slow
def test_a_party_rises_from_level_1_to_the_finale_of_ten_floors():
    site = Site(undercroft.generate(rules="realms", seed=1, floors=10, difficulty="easy"))
    runs = (Series(site, RULESET, "careful", "1").run(number)[0] for number in range(3))
    won = next(run for run in runs if run.outcome == "won")
    assert won.final_level >= 9
    assert {site.areas[area].floor for area in won.visited} == set(range(1, 11))
