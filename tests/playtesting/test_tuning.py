"""Tuning moves the foes, the clock and the patrols, and the module says what came of it."""

import pytest

import undercroft
from tests.crawl.pluck_scenes import lurkers
from tests.stories import mystery
from undercroft.adventure.parts import replaced
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep
from undercroft.api import editing, making, reading
from undercroft.cli import run
from undercroft.engine.streams import Stream
from undercroft.playtesting import pacing, tuning
from undercroft.playtesting.runs import Run, Series
from undercroft.render.key import plain

pytestmark = pytest.mark.usefixtures("whole_tuning")


def pressed(adventure, pressure):
    return adventure.model_copy(update={"pressure": pressure})


@pytest.fixture(scope="module")
def small():
    return undercroft.generate(story="hatch", seed=1, rooms=6)


def tuned_against(monkeypatch, adventure, wins_at, salt=0, bloody_from=99):
    played = []

    def chancy(series, number):
        played.append(number)
        won = Stream(salt, series.seed, number).chance(wins_at(series.site.adventure.pressure))
        whole = won and series.site.adventure.pressure < bloody_from
        return Run(number, "won" if won else "lost", all_survived=whole, wanderers=2), None

    monkeypatch.setattr(Series, "run", chancy)
    return tuning.tune(adventure, pressed), len(played)


@pytest.mark.parametrize(("difficulty", "low", "high"), [("fair", 0.85, 0.97), ("hard", 0.6, 0.85)])
def test_nine_in_ten_end_in_their_band(monkeypatch, small, difficulty, low, high):
    adventure, landed = small.model_copy(update={"difficulty": difficulty}), 0
    for salt in range(30):

        def wins_at(pressure, odds=0.02 * 1.12**salt, power=1.5 + salt % 3 / 2):
            return 1 / (1 + odds * pressure**power)

        tuned, _ = tuned_against(monkeypatch, adventure, wins_at, salt)
        landed += low <= wins_at(tuned.pressure) <= high
    assert landed >= 26


def test_one_that_cannot_be_tuned_says_so(monkeypatch, small):
    hard = small.model_copy(update={"difficulty": "hard", "warnings": ()})
    tuned, _ = tuned_against(monkeypatch, hard, lambda pressure: 1)
    assert "easier than “hard”" in tuned.warnings[0]
    assert tuned.playtest.won == tuned.playtest.runs


def test_it_is_not_made_a_bloodbath_to_lose_a_few_more_games(monkeypatch, small):
    tuned, _ = tuned_against(monkeypatch, small, lambda pressure: 1, bloody_from=1.5)
    assert tuned.pressure < 1.5


def test_one_that_is_in_its_band_is_left_alone(monkeypatch, small):
    certain = small.model_copy(update={"difficulty": "easy"})
    assert tuned_against(monkeypatch, certain, lambda pressure: 1)[0].pressure == 1


def test_a_very_large_adventure_gets_fewer_runs(monkeypatch, small):
    large = undercroft.generate(story="hatch", seed=1, rooms=100)
    _, few = tuned_against(monkeypatch, large, lambda pressure: 0.2)
    _, many = tuned_against(monkeypatch, small, lambda pressure: 0.2)
    assert 4 * few <= many


def test_the_clock_is_set_so_that_six_winners_in_ten_beat_it():
    steps = [ClockStep(id=id, minutes=5000 + n, sign="Dong.") for n, id in enumerate(("a", "b"))]
    game = mystery()
    story = game.story.model_copy(
        update={"clock": (*steps, game.story.clock[0].model_copy(update={"minutes": 6000}))}
    )
    times = [150, 160, 170, 540, 550, 560, 1800, 1900, 2000, 2100]
    runs = [
        Run(n, "won", rank="best", minutes=time, clock_minutes=time, busy_minutes=160)
        for n, time in enumerate(times)
    ]
    first, second, last = pacing.retimed(game.model_copy(update={"story": story}), runs).story.steps
    assert first.minutes < second.minutes < 160
    assert sum(time < last.minutes for time in times) == 6


def test_a_guard_is_sent_where_parties_go_if_they_meet_nobody():
    game = mystery(second={"groups": [lurkers(answers=True)]})
    runs = [Run(1, visited=("1", "2", "3", "4"))]
    rerouted = pacing.rerouted(game, runs)
    assert Site(rerouted).groups["g"].round == ("2", "4", "5")
    assert pacing.rerouted(rerouted, [Run(1, wanderers=2)]) is rerouted
    assert not Site(pacing.rerouted(rerouted, [Run(1, wanderers=6)])).groups["g"].round
    own = Site(game).groups["g"].model_copy(update={"written": ("round",)})
    assert not Site(pacing.rerouted(replaced(game, own), runs)).groups["g"].round


def printed(adventure):
    (section,) = (s for s in reading.key(adventure).sections if s.title == "The playtest")
    return plain(section.paragraphs[0])


def test_new_playtests_unless_told_not_to_and_the_key_gives_the_result(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "BATCHES", 3)
    command = ["new", "--story", "hatch", "--seed", "1", "--rooms", "5", "-o"]
    assert run([*command, str(tmp_path / "a.json")]) == 0
    assert run([*command, str(tmp_path / "b.json"), "--no-tune"]) == 0
    tuned = undercroft.load(tmp_path / "a.json")
    assert undercroft.load(tmp_path / "b.json").playtest is None
    assert tuned == undercroft.generate(story="hatch", seed=1, rooms=5, tune=True)
    share = tuned.playtest.all_survived / tuned.playtest.runs
    assert printed(tuned).startswith(f"Everyone survived in {share:.0%} of")
    assert "before the latest changes" not in printed(editing.change(tuned, None, {"title": "A"}))
    assert "before the latest changes" in printed(making.reroll(tuned, 2, seed=1))
