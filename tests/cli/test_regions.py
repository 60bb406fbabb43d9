"""`undercroft campaign`, and the commands that take a site."""

import io
import json
import shlex
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import undercroft
from tests.store.games import end
from undercroft import cli
from undercroft.store.library import Library

KEY = Path(__file__).parents[1] / "formats/fixtures/key.md"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def typed(line, answers="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        assert cli.run(shlex.split(line)) == status
        return "".join(capsys.readouterr())

    typed("campaign new saga --seed 1 --sites 4")
    return typed


def shown(run):
    return json.loads(run("campaign show saga --json"))


def test_an_evening_on_paper_moves_the_region_on(run):
    before = shown(run)
    site, victim = before["sites"][0], before["party"][0]["name"]
    run(
        f"campaign record saga --site {site['id']} --ending {site['endings'][0]} --loot 4000 "
        f"--died {victim.upper()} --note 'Hugh is the <b>spy</b> *really*'"
    )
    after = shown(run)
    assert (after["sites"][0]["state"], after["sites"][0]["ending"]) == ("done", site["endings"][0])
    assert [grave["name"] for grave in after["graves"]] == [victim]
    assert victim not in [hero["name"] for hero in after["party"]]
    assert after["coins"] >= before["coins"] + 4000
    assert (after["day"] > before["day"], after["party"][0]["level"]) == (True, 2)
    assert "is done" in run("campaign record saga --site 1 --ending lost", status=2)
    run("campaign buy saga larder")
    assert shown(run)["base"] == ["larder"]

    run("campaign export saga --to html -o referee.html")
    run("campaign export saga --to md --player -o players.md")
    assert "the &lt;b&gt;spy" in Path("referee.html").read_text("utf-8")
    players = Path("players.md").read_text("utf-8")
    assert (victim in players, "spy" in players, "The truth" in players) == (True, False, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("campaign record saga --site nowhere --ending lost", "has no site 'nowhere'"),
        ("campaign record saga --site 1 --ending happily", "withdrew or lost"),
        ("campaign record saga --site 1 --ending withdrew --died Zork", "'Zork' is nobody"),
        ("campaign record saga --site 1 --ending withdrew --loot=-5", "loot cannot be"),
        ("campaign new SAGA", "already"),
        ("campaign buy saga stronghold", "needs a watchtower"),
        ("campaign fetch saga --site 1", "Nothing has been left"),
        ("campaign export saga -o .", "folder"),
        ("new --site 1", "--campaign"),
        ("new --campaign saga --site 1 --theme tomb", "its own story"),
        ("play --campaign saga", "choose --site"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(run, line, cause):
    before = shown(run)
    assert cause in run(line, status=2)
    assert shown(run) == before


def test_the_players_gazetteer_and_map_have_no_site_that_they_have_not_heard_of(run):
    sites = shown(run)["sites"]
    for to in ("html", "svg", "md"):
        run(f"campaign export saga --to {to} --player -o known.{to}")
        text = Path(f"known.{to}").read_text("utf-8").replace("&#39;", "'").replace("&#x27;", "'")
        assert [site["name"] in text for site in sites] == [True, True, True, False]
    run("campaign export saga --to pdf --player -o known.pdf")
    assert Path("known.pdf").read_bytes().startswith(b"%PDF")


def test_a_site_is_prepared_ahead_printed_and_then_played(run):
    site = shown(run)["sites"][1]
    run(f"new --campaign saga --site {site['id']} --no-tune -o site.json")
    assert undercroft.load("site.json").story.id == site["story"]
    assert "From the campaign".lower() in run("show site.json").lower()
    prompt = json.loads(run("play site.json --campaign saga --save night --json").splitlines()[0])
    assert prompt["options"][0]["label"] == f"Set out for {site['name']}"
    assert "under way" in run("campaign record saga --site 1 --ending lost", status=2)
    assert "under way" in run("campaign buy saga larder", status=2)
    with closing(Library().resume("night")) as game:
        end(game, "won")
    assert [s["state"] == "done" for s in shown(run)["sites"]] == [False, True, False, False]


def test_a_written_key_is_a_site_and_travels_with_its_campaign(run):
    shutil.copy(KEY, "key.md")
    key = undercroft.load("key.md")
    run("campaign place saga key.md")
    Path("key.md").unlink()
    run("saves export saga -o saga.json")
    run("saves import saga.json")
    run("new --campaign 'saga 2' --site 5 --no-tune -o site.json")
    made = undercroft.load("site.json")
    assert [(a.read_aloud, len(a.features)) for a in made.areas] == [
        (a.read_aloud, len(a.features)) for a in key.areas
    ]
    site = shown(run)["sites"][4]
    assert (site["name"], site["state"]) == (key.title, "open")
    run(f"campaign record saga --site 5 --ending {site['endings'][0]}")
    assert shown(run)["sites"][4]["state"] == "done"


def test_an_ending_that_is_taken_back_takes_the_region_back_but_not_what_was_placed(run):
    run("play --campaign saga --site 1 --save night --json")
    with closing(Library().resume("night")) as game:
        end(game, "won")
        run(f"campaign place saga {KEY}")
        game.rewind()
        end(game, "withdrew")
    sites = shown(run)["sites"]
    assert (len(sites), sites[0]["half_done"], sites[0]["ending"]) == (5, True, None)


def test_bots_play_the_campaign_and_leave_it_as_it_was(run):
    before = shown(run)
    report = json.loads(run("campaign playtest saga --runs 2 --workers 1 --json"))
    assert report["finished"] + report["wiped_out"] + report["gave_up"] == report["runs"] == 2
    assert sum(report["endings"].values()) >= 4 * report["finished"]
    assert sum(report["ended_at"].values()) == 2 - report["finished"]
    assert shown(run) == before


def test_a_packs_story_is_a_site_and_the_pack_travels_with_the_campaign(run):
    manual = (Path(__file__).parents[2] / "docs/content.md").read_text("utf-8")
    Path("bell.toml").write_text(manual.split("title=bell.toml")[1].split("```")[0], "utf-8")
    run("campaign new own --seed 1 --sites 3 --pack bell.toml")
    Path("bell.toml").unlink()
    run("saves export own -o own.json")
    run("saves import own.json")
    sites = json.loads(run("campaign show 'own 2' --json"))["sites"]
    (site,) = (site for site in sites if site["story"] == "bell")
    assert (site["endings"], len({site["story"] for site in sites})) == (["rung", "clanked"], 3)
    run(f"new --campaign 'own 2' --site {site['id']} --no-tune -o site.json")
    assert undercroft.load("site.json").title == "The Dumb Bell"
    assert "The wheat stands." in run(f"campaign record 'own 2' --site {site['id']} --ending rung")


def test_a_markdown_gazetteer_has_its_map_beside_it(run):
    Path("out/my land-map.svg").parent.mkdir()
    Path("out/my land-map.svg").write_text("mine")
    run("campaign export saga --to md --player -o 'out/my land.md'", status=2)
    assert not Path("out/my land.md").exists()
    run("campaign export saga --to md --player -o 'out/my land.md' --force")
    assert "![The map](my%20land-map.svg)" in Path("out/my land.md").read_text("utf-8")
    assert shown(run)["town"] in Path("out/my land-map.svg").read_text("utf-8")
