"""Campaigns from the terminal: one line of history, and nobody in it twice."""

import io
import json
import shlex
import sys
from contextlib import closing
from pathlib import Path

import pytest

import undercroft
from tests.store.games import end, quiet
from tests.web.tabletop import den
from undercroft import cli
from undercroft.store.library import Library

ALDITH = {
    "name": "Aldith",
    "career": "warrior",
    "level": 3,
    "money": "28 shillings",
} | dict.fromkeys(("might", "agility", "understanding", "luck"), 11)


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    quiet("realms").save("crypt.json")
    Path("party.json").write_text(json.dumps([ALDITH]))

    def typed(line, answers="", status=0, stdin=io.StringIO):
        monkeypatch.setattr(sys, "stdin", stdin(answers))
        assert cli.run(shlex.split(line)) == status
        return "".join(capsys.readouterr())

    return typed


def finish(name, ending="withdrew"):
    with closing(Library().resume(name)) as game:
        end(game, ending)


def test_a_campaign_offers_its_game_under_way_and_starts_no_other(run):
    run("play crypt.json --campaign saga --save first", "marching order\n")
    assert "play --resume first" in run("play crypt.json --campaign saga", status=2)
    assert "Under way: undercroft play --resume first" in run("saves")
    assert json.loads(run("saves --json"))["campaigns"][0]["under_way"] == ["first"]
    assert "Who changes rank?" in run("play --campaign saga")
    assert "Who changes rank?" in run("play crypt.json --campaign saga", "y\n", stdin=Keyboard)
    assert len(Library().listing("game")) == 1


def test_a_party_file_that_is_given_twice_joins_once(run):
    for name in ("first", "second"):
        told = run(f"play crypt.json --campaign p --party party.json --save {name}")
        finish(name)
        Path("party.json").write_text(json.dumps([ALDITH | {"name": "ALDITH"}]))
    campaign = Library().campaign("p")
    assert "ALDITH is in the campaign already" in told
    assert ([sheet["name"] for sheet in campaign.roster], campaign.supplies.coins) == (
        ["Aldith"],
        28,
    )


def test_a_party_file_does_not_raise_the_dead(run):
    run("play crypt.json --campaign p --party party.json --save first")
    finish("first", "lost")
    assert "Aldith fell in The Test" in run(
        "play crypt.json --campaign p --party party.json", status=2
    )


def test_the_next_adventure_suits_a_party_whose_game_is_unfinished(run):
    run("play crypt.json --campaign saga --party party.json")
    run("new --campaign saga --rooms 3 --seed 1 -o next.json")
    adventure = undercroft.load("next.json")
    assert (adventure.floors[0].level, len(adventure.party)) == (3, 1)


@pytest.mark.parametrize("finished", [False, True])
def test_a_campaign_keeps_its_house_rules_until_others_are_chosen(run, finished):
    run("new --rooms 3 --seed 1 --house-rule training=on -o first.json")
    run("play first.json --campaign saga --save first")
    if finished:
        finish("first")
        run("play crypt.json --campaign saga --save second")
        assert Library().resume("second").play.view.house["training"] is True
    for flag, kept in (("", True), ("--house-rule training=off", False)):
        run(f"new --campaign saga --rooms 3 --seed 2 {flag} -o next.json --force")
        assert undercroft.load("next.json").house_rules["training"] is kept


def test_the_party_of_a_game_with_no_campaign_can_be_kept(run):
    told = run("play crypt.json --party party.json --save night", "give up\ny\n")
    assert "The purse holds 28 shillings" in told
    assert "campaign 'Aldith’s company'" in run(told.partition(": undercroft ")[2].splitlines()[0])
    assert "Aldith" in run("play crypt.json --campaign 'Aldith’s company'", "party\n")


def test_an_ending_can_be_taken_back_in_the_terminal(run):
    told = run("play crypt.json --campaign saga --save night", "give up\ny\nundo\nquit\n")
    assert "This is taken back: Give up the adventure" in told
    assert [game.name for game in Library().under_way("saga")] == ["night"]


def test_typing_a_name_kills_nobody_and_a_death_is_asked_about(run):
    den(rules="diceless", monster="Zombies").save("fight.json")
    name = undercroft.load("fight.json").party[0]["name"]
    run("play fight.json --save night")
    with closing(Library().resume("night")) as game:
        with game.changing() as play:
            play.rule(json.dumps({"do": "attack", "id": next(iter(play.site.groups))}))
        while game.play.prompt().interrupts:
            game.choose(game.play.prompt().choices[0].id)
        revision = game.play.revision
    assert "Are you sure?" in run("play --resume night", f"{name}\nsacrifice:1\nn\n")
    assert Library().resume("night").play.revision == revision


def test_a_loosely_spelt_campaign_is_never_silently_another(run):
    run("play crypt.json --campaign 'Long Road'")
    assert "Choose from 'Long Road'" in run("new --campaign long-road -o x.json", status=2)
    assert "new campaign, 'long-road', beside 'Long Road'" in run(
        "play crypt.json --campaign long-road"
    )
