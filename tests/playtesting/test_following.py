import pytest
from pluck import RULESET

from tests.crawl.pluck_scenes import do, lurkers
from tests.stories import SUSPECTS, mystery
from undercroft.adventure.parts import replaced
from undercroft.adventure.site import Site
from undercroft.crawl import events
from undercroft.playtesting import report
from undercroft.playtesting.results import Playtest
from undercroft.playtesting.runs import Series


def series(adventure, bot="careful"):
    return Series(Site(adventure), RULESET, bot, "1")


def told(adventure, bot="careful"):
    return [event for event, _ in series(adventure, bot).run(1)[1].told]


@pytest.mark.parametrize("truth", SUSPECTS)
def test_the_careful_bot_walks_past_the_task_for_evidence_and_then_names_the_truth(truth):
    stated = [event for event in told(mystery(truth)) if isinstance(event, events.Concluded)]
    assert stated == [events.Concluded(SUSPECTS[truth], "right")]


def test_a_bot_plays_alike_whatever_the_truth_until_it_has_evidence():
    def opening(truth):
        game = told(mystery(truth))
        return game[: [type(event) for event in game].index(events.Learned)]

    assert opening("cook") == opening("abbot") == opening("rats") != []


def test_a_bot_believes_the_evidence_and_not_the_truth():
    misled = mystery("cook", clues=mystery("rats").clues)
    stated = [event for event in told(misled) if isinstance(event, events.Concluded)]
    assert stated == [events.Concluded("The rats did it.", "wrong")]


def test_short_of_time_the_careful_bot_does_the_task_and_the_thorough_one_looks_on():
    soon = mystery(story={"clock": [{"id": "dusk", "minutes": 100, "sign": "Dusk."}]})
    assert "4" not in series(soon).run(1)[0].visited
    assert "4" in series(soon, "thorough").run(1)[0].visited


def test_only_the_thorough_bot_goes_home_after_an_easy_fight():
    fight = mystery(second={"groups": [lurkers(attacks=True, alert=True)]})
    home = events.Happened("road-out")
    assert (told(fight, "thorough").count(home), told(fight).count(home)) == (1, 0)


@pytest.mark.parametrize(("bot", "rank"), [("careful", "best"), ("incurious", "poor")])
def test_the_report_leads_with_survival_and_the_endings(bot, rank):
    games = series(mystery(), bot)
    summary = Playtest(games, [games.run(n)[0] for n in (1, 2)]).summary()
    assert summary["endings"] == {"best": 0, "mixed": 0, "poor": 0} | {rank: 2}
    assert (summary["all_survived"], summary["wanderers"], summary["clock_steps"]) == (2, 0, 0)
    lines = report.as_text(report.sections(games.site, summary))
    assert lines[1] == "Everyone came through alive in 100% of 2 games."
    assert lines[2].startswith("Of the wins, 100% had") and rank in lines[2]


@pytest.mark.parametrize("right", ["free", "bar"])
def test_a_bot_that_has_found_the_truth_acts_on_it(right):
    ways = [{"label": w, "success": [do("flag", flag=w), do("goal")]} for w in ("free", "bar")]
    best = {"id": "good", "rank": "best", "text": "Good.", "needs": {"flags": [right]}}
    game = mystery(story={"endings": [best, {"id": "bad", "rank": "poor", "text": "Bad."}]})
    bell = Site(game).features["bell"]
    game = replaced(game, type(bell).model_validate(bell.model_dump() | {"approaches": ways}))

    assert {series(game).run(number)[0].rank for number in range(5)} == {"best"}
