import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from pluck import RULESET

import undercroft
from tests.conformance.players import adventure
from tests.crawl.pluck_scenes import do, lurkers, thing
from tests.scenes import row
from undercroft.adventure.site import Site
from undercroft.cli import run
from undercroft.crawl.game import new_delve
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.view import View
from undercroft.engine.streams import Stream
from undercroft.playtesting import report
from undercroft.playtesting.bands import wilson
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.results import Playtest
from undercroft.playtesting.runs import Series, bot_runner

PRIZE = thing("prize", kind="goal", approaches=[{"label": "Take it", "success": [do("goal")]}])


def summary_of(game, runs=10, style="careful"):
    series = Series(Site(game.model_copy(update={"party": ({},) * 3})), RULESET, style, "1")
    return Playtest(series, [series.run(number)[0] for number in range(runs)]).summary()


def test_the_interval_is_wilsons():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_figures_do_not_depend_on_who_plays_the_runs():
    game = adventure("realms")
    alone = undercroft.playtest(game, runs=12, seed=3).summary()
    assert sum(alone[end] for end in ("won", "lost", "withdrew", "stalled")) == 12
    assert undercroft.playtest(game, runs=12, seed=3, workers=2).summary() == alone
    with ThreadPoolExecutor(3) as executor:
        assert undercroft.playtest(game, runs=12, seed=3, executor=executor).summary() == alone
    assert undercroft.playtest(game, runs=12, seed=4).summary() != alone


def test_the_report_names_the_room_that_kills_and_the_door_that_nobody_finds():
    blade = {"id": "t", "on": "enter", "effects": [do("harm", severity="deadly")]}
    game = row(
        {},
        {"name": "<b>Pit</b>", "triggers": [blade]},
        {"features": [PRIZE]},
        {},
        links=[{}, {}, {"kind": "secret"}],
        goal="3",
    )
    summary = summary_of(game)
    assert (summary["won"], summary["mean_deaths"], summary["areas"]["2"]) == (
        10,
        1,
        {"visits": 10, "deaths": 10},
    )
    assert "Room 2 (<b>Pit</b>) causes 100% of all deaths. Nothing warns of it" in " ".join(
        summary["advice"]
    )
    assert {"what": "the secret door from room 3 (Room 3)", "share": 1} in summary["missed"]
    page = report.as_html(Site(game), summary, page=True)
    assert "&lt;b&gt;Pit" in page
    assert "<b>" not in page
    assert page.count("<svg") == 1


def test_the_careful_bot_looks_for_traps_and_the_reckless_one_walks_into_them():
    sprung = [do("harm", severity="deadly")]
    trap = thing("slab", kind="trap", sprung=sprung, approaches=[{"label": "Go round"}])
    game = row({"features": [trap]}, {"features": [PRIZE]})
    assert summary_of(game)["mean_deaths"] == 0
    assert summary_of(game, style="reckless")["mean_deaths"] == 1


def test_the_careful_bot_will_not_fight_what_it_was_warned_of():
    dragon = lurkers(threat="overwhelming", warning="Scorch marks.", alert=True)
    summary = summary_of(row({}, {"groups": [dragon]}, {"features": [PRIZE]}))
    assert (summary["withdrew"], summary["fights"]) == (10, 0)


def test_the_bot_goes_back_for_what_a_new_find_unlocks():
    give = {"label": "Feed it", "needs": {"items": ["bun"]}, "success": [do("goal")]}
    larder = thing("larder", on_search=[do("gain", items=["bun"])])
    rooms = ({"features": [thing("idol", approaches=[give])]}, {}, {}, {"features": [larder]})
    assert (
        summary_of(row(*rooms, items=[{"id": "bun", "name": "a bun", "kind": "quest"}]))["won"]
        == 10
    )


def test_the_bot_goes_back_to_a_door_when_it_has_traded_something_for_the_key():
    trade = {"label": "Trade", "success": [do("lose", items=["bun"]), do("gain", items=["key"])]}
    game = row(
        {"features": [PRIZE]},
        {"features": [thing("larder", on_search=[do("gain", items=["bun"])])]},
        {},
        {"features": [thing("idol", approaches=[trade])]},
        links=[{"kind": "sealed", "keys": ["key"]}, {}, {}],
        items=[
            {"id": "bun", "name": "a bun", "kind": "quest"},
            {"id": "key", "name": "a key", "kind": "key"},
        ],
        goal="1",
    )
    assert summary_of(game.model_copy(update={"entrance": "2"}))["won"] == 10


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
@pytest.mark.parametrize("style", ["careful", "reckless"])
def test_a_secret_that_the_bot_has_not_found_does_not_change_its_choices(rules, style):
    def choices(game, until):
        series = Series(Site(game), find_ruleset(rules), style, "1")
        bot = Bot(series.rules.tactics, style, Stream(1))
        runner = bot_runner(new_delve(series.site, series.rules, series.heroes(1)), bot, "1")
        while not (runner.world.state.over or until(runner.world.world)):
            option, text = bot.decide(View(runner.world), runner.moves())
            yield option.id, text
            runner.play(option.id, text)

    game = adventure(rules, layout="rooms", rooms=16)
    doors = {link.id for link in game.links if link.secret}
    areas = tuple(
        area.model_copy(update={"features": (), "groups": ()}) if area.id == game.goal else area
        for area in game.areas
    )
    links = tuple(link for link in game.links if not link.secret)
    made = list(choices(game, lambda world: doors & world.found or game.goal in world.entered))
    without = choices(game.model_copy(update={"areas": areas, "links": links}), lambda _: False)
    assert doors
    assert len(made) > 5
    assert list(islice(without, len(made))) == made


def test_one_fight_can_be_tested_alone():
    game = adventure("realms")
    area = next(area.id for area in game.areas if area.groups)
    summary = undercroft.playtest(game, runs=5, fight=area).summary()
    assert summary["fights"] == 5
    told = " ".join(report.as_text(report.sections(Site(game), summary)))
    assert f"won {summary['won']} of 5 fights" in told
    with pytest.raises(undercroft.UndercroftError, match=f"Try.*{area}"):
        undercroft.playtest(game, fight="nowhere")


def test_a_report_is_written_and_never_overwritten_unasked(tmp_path, capsys):
    file, out = adventure("realms").save(tmp_path / "a.json"), tmp_path / "report.json"
    command = ["playtest", str(file), "--runs", "3", "--workers", "1", "--json", "-o", str(out)]
    assert run(command) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(out.read_text())
    assert run(command) == 2
    before = file.read_bytes()
    assert run([*command[:-1], str(file), "--force"]) == 2
    assert file.read_bytes() == before


def test_the_advice_doubts_the_label_only_when_the_runs_are_enough():
    game = row({}, {"features": [PRIZE]}).model_copy(update={"difficulty": "hard"})
    assert "label" not in " ".join(summary_of(game, runs=10)["advice"])
    assert "easier than its label" in " ".join(summary_of(game, runs=30)["advice"])
