import io
import json
import shlex
import sys

import pytest

from tests.store.games import quiet
from undercroft import cli


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def typed(line, answers="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        assert cli.run(shlex.split(line)) == status
        out, err = capsys.readouterr()
        return err if status else out

    return typed


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_a_campaign_and_its_unfinished_game_carry_on_on_another_machine(run, monkeypatch, rules):
    quiet(rules).save("first.json")
    quiet(rules).save("second.json")
    run("play first.json --campaign saga --json", "withdraw\n")
    asked = run("play second.json --campaign saga --save late --json", "ranks\n").splitlines()[-1]
    here = json.loads(run("saves --json"))["campaigns"][0]["detail"]
    run("saves export saga -o saga.json")
    run("saves export late -o late.game")

    monkeypatch.setenv("UNDERCROFT_HOME", "elsewhere")
    assert "play --resume late" in run("saves import late.game")
    assert "--campaign saga" in run("saves import saga.json")
    assert json.loads(run("saves --json"))["campaigns"][0]["detail"] == here
    lines = run("play --resume late --json", "1\nwithdraw\n").splitlines()
    assert json.loads(lines[0])["options"] == json.loads(asked)["options"]
    assert "2 adventures" in run("saves")
    assert quiet(rules).party[0]["name"] in run("play second.json --campaign saga", "party\n")


def test_a_damaged_game_is_listed_and_restored(run, own_home):
    quiet("realms").save("crypt.json")
    run("play crypt.json --save 'Old night' --json", "ranks\n1\n" * 10)
    path = own_home / "games/old-night.game"
    path.write_bytes(path.read_bytes()[:-9_000])
    assert "saves restore" in run("saves")
    advice = run("play --resume 'Old night'", status=2).split("`")[1]
    told = run(advice.removeprefix("undercroft "))
    assert f"point {run('saves points old-night').split()[0]}:" in told
    assert json.loads(run(told.partition(": undercroft ")[2] + " --json"))["options"]


def test_a_name_is_a_games_unless_it_is_said_to_be_a_campaigns(run):
    quiet("realms").save("crypt.json")
    run("play crypt.json --save saga --campaign saga --json")
    assert "game 'saga 2'" in run("saves restore saga")
    assert "campaign 'saga 2'" in run("saves restore saga --campaign")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("saves restore nothing", "no saved game called 'nothing'"),
        ("saves export nothing --campaign -o x", "no saved campaign"),
        ("saves import missing.game", "no such file"),
        ("saves import .", "folder"),
        ("saves frobnicate", "saves --help"),
    ],
)
def test_a_mistake_gets_a_message(run, line, cause):
    assert cause in run(line, status=2)
