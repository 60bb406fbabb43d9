"""The road in a campaign. The figures are the book's, for settled land, forest and rivers."""

from collections import Counter

import pytest

from tests.rulesets.bx.staging import hero, room
from undercroft.crawl.toolkit import Stream, Way
from undercroft.rulesets.bx import RULESET

TRAVEL = RULESET.travel


@pytest.mark.parametrize(
    ("gear", "owned", "miles"),
    [
        ("dagger", (), [36, 16, 36]),
        ("plate mail", (), [18, 8, 36]),
        ("leather", ("mounts",), [72, 32, 36]),
    ],
)
def test_the_slowest_sets_the_miles_in_a_day(gear, owned, miles):
    party = [hero(), hero(gear=gear)]
    assert [TRAVEL.pace(party, going, owned) for going in ("road", "wild", "river")] == miles


@pytest.mark.parametrize(
    ("going", "quiet", "hostile"),
    [("road", 5 / 6, 10 / 36), ("wild", 4 / 6, 26 / 36), ("river", 4 / 6, 10 / 36)],
)
def test_each_day_has_its_chance_of_a_meeting(going, quiet, hostile):
    stream = Stream(going)
    met = Counter(TRAVEL.meeting(stream, [], Way(going, 2)) for _ in range(4000))
    assert met["nobody"] / 4000 == pytest.approx(quiet**2, abs=0.03)
    assert met["foes"] / (4000 - met["nobody"]) == pytest.approx(hostile, abs=0.04)


@pytest.mark.parametrize(("dice", "left"), [((2,), 3), ((1, 4), 7)])
def test_a_day_takes_a_ration_each_and_foraging_finds_1d6_on_a_1(dice, left):
    scene = room(hero(), hero(name="Bo"))
    scene.state.rations = 5
    assert scene.script(*dice).run(TRAVEL.day).state.rations == left
