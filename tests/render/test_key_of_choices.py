"""The key says what comes of each step of the clock and each way of winning."""

import undercroft
from tests.crawl.pluck_scenes import do, thing
from tests.scenes import row
from undercroft.api import exporting


def markdown(*rooms, **story):
    party = undercroft.generate(story="hatch", seed=1, rooms=1).party
    files = exporting.export(row(*rooms, rules="realms", story=story, party=party), "md").files
    return next(data for name, data in files.items() if name.endswith(".md")).decode()


ENDINGS = [
    {"id": "a", "rank": "best", "text": "Joy.", "needs": {"flags": ["rung"], "unless": ["late"]}},
    {"id": "b", "rank": "poor", "text": "Woe."},
]
WAYS = [{"label": "Ring it", "success": [do("flag", flag="rung")]}, {"label": "Kick it"}]
BELFRY = {"features": [thing("bell", kind="goal", approaches=WAYS, reward=[do("goal")])]}


def test_each_way_of_winning_says_what_it_can_earn():
    text = markdown({}, BELFRY, endings=ENDINGS)
    assert "**Ring it.** It can earn the best ending." in text
    assert "**Kick it.** It leads to a poor ending." in text


def test_a_step_that_has_only_a_sign_says_what_it_means():
    steps = [
        {"id": "soon", "minutes": 60, "sign": "An owl calls."},
        {"id": "late", "minutes": 600, "sign": "A cock crows."},
    ]
    text = markdown({}, BELFRY, endings=ENDINGS, clock=steps)
    assert "An owl calls.* It is only a warning." in text
    assert "A cock crows.* The best ending is lost." in text


def test_a_notes_paragraphs_stay_apart():
    assert "The first.\n\nThe second." in markdown({"notes": "The first.\n\nThe second."}, BELFRY)
