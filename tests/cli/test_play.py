import io
import json
import subprocess
import sys

import pytest

import undercroft
from tests.api.understanding.rooms import place
from tests.conformance.players import adventure
from undercroft.cli import run


@pytest.fixture
def file(tmp_path):
    return str(adventure("realms").save(tmp_path / "crypt.json"))


@pytest.fixture
def play(monkeypatch, capsys):
    def typed(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        status = run(["play", *arguments])
        return status, *capsys.readouterr()

    return typed


def test_json_play_prints_what_the_library_gives(play, file):
    game = undercroft.Game(undercroft.load(file), seed=5)
    expected = [game.prompt(), game.prompt() | {"error": "'dance' is not one of the options."}]
    for choice in ("ranks", "1", "withdraw"):
        game.choose(choice)
        expected.append(game.prompt())
    status, out, _ = play("dance\nranks\r\n1\nwithdraw\n", file, "--json", "--seed", "5")
    assert (status, [json.loads(line) for line in out.splitlines()]) == (0, expected)
    assert (expected[-1]["over"], expected[-1]["options"]) == ("withdrew", [])


def test_a_game_that_is_killed_in_mid_question_resumes_at_that_question(play, file):
    command = [sys.executable, "-m", "undercroft", "play", file, "--json", "--save", "night"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        game.stdout.readline()
        print("ranks", file=game.stdin, flush=True)
        asked = json.loads(game.stdout.readline())
        game.kill()
    assert asked["question"] == "Who changes rank?"
    assert json.loads(play("", "--resume", "night", "--json")[1]) == asked


def test_a_person_plays_by_number_or_in_words(play, file):
    status, out, _ = play("map\nparty\npack\nrecap\nmarching order\n1\nundo\nflibber\nquit\n", file)
    assert status == 0
    for expected in (
        "@",
        "Who changes rank?",
        "taken back",
        "not something you can do",
        "--resume",
    ):
        assert expected in out


def test_markup_and_escape_codes_in_an_adventure_stay_text(play, tmp_path):
    nasty = adventure("realms").model_copy(update={"title": "[bold]:smile:\x1b[2J"})
    out = play("", str(nasty.save(tmp_path / "nasty.json")))[1]
    assert "[bold]:smile:" in out
    assert "\x1b" not in out


def test_a_party_can_be_brought_from_a_file(play, file, tmp_path):
    sheets = tmp_path / "party.json"
    sheets.write_text(json.dumps([adventure("realms").party[0] | {"name": "Æthel"}]), "utf-16")
    assert "Æthel" in play("party\n", file, "--party", str(sheets))[1]


@pytest.mark.parametrize("command", ["play", "playtest", "show", "check", "new --map"])
@pytest.mark.parametrize("content", [None, "", "cut", "Dear diary", '{"a": 1}', "\x89PNG"])
def test_a_bad_file_gets_one_message_and_status_2(
    command, content, file, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    bad = tmp_path / "bad.json"
    if content is not None:
        text = adventure("realms").to_json()[:3000] if content == "cut" else content
        bad.write_text(text, "latin-1", errors="replace")
    assert run([*command.split(), str(bad)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "bad.json" in err


@pytest.mark.parametrize("arguments", [[], ["--resume", "nothing"], ["--nonsense"]])
def test_bad_arguments_get_status_2(play, arguments):
    status, out, err = play("", *arguments)
    assert (status, out) == (2, "")
    assert err.startswith("undercroft: ")


def test_a_null_on_a_paper_sheet_is_a_blank(play, file, tmp_path):
    sheets = tmp_path / "party.json"
    sheets.write_text('[{"name": null}]')
    status, _, err = play("", file, "--party", str(sheets))
    assert status == 2
    assert "party.json, character 1: A character needs a name" in err


def test_json_play_takes_words(play, tmp_path):
    file = str(place().save(tmp_path / "office.json"))
    typed = "say take the key then go east\nsay who is hurt?\nsay xyzzy\nsay I give up\nsay yes\n"
    _, moved, asked, lost, unsure, over = map(
        json.loads, play(typed, file, "--json")[1].splitlines()
    )
    assert (moved["area"], len(moved["did"])) == ("2", 2)
    assert "unhurt" in asked["reply"] and "not something you can do" in lost["error"]
    assert (unsure["over"], unsure["offered"][0]["id"]) == (None, "withdraw")
    assert over["over"] == "withdrew"


def test_the_terminal_shows_what_it_understood_and_asks_when_it_must(play, tmp_path):
    file = str(place({}, {}, {}, entrance="2").save(tmp_path / "office.json"))
    out = play("listen at the door\nb\ngive up\nn\nwhat do we carry?\nhead east\n", file)[1]
    assert "  b Listen at" in out and "You listen to the" in out
    assert "Give up the adventure. Are you sure?" in out and "You have " in out
    assert "→ East, through" in out and "This is room 3." in out
