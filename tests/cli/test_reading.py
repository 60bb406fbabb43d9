"""`show`, `check` and `export`, as a user runs them."""

import json

import pytest

import undercroft
from undercroft import cli
from undercroft.cli import run


@pytest.fixture(scope="module")
def adventure():
    return undercroft.generate(seed="cli", layout="slog", rooms=5, floors=2)


@pytest.fixture
def crypt(adventure, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return adventure.save("crypt.json")


def edit(path, change):
    data = json.loads(path.read_text("utf-8"))
    change(data)
    path.write_text(json.dumps(data), "utf-8")


def test_show_prints_every_room_and_no_markup_is_obeyed(crypt, adventure, capsys):
    edit(crypt, lambda data: data.update(title="[red]x[/] \x1b[2J"))
    assert run(["show", "crypt.json"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("[red]x[/]  [2J")
    assert all(f"\n{a.id}. {a.name}" in out for a in adventure.areas if a.kind == "room")


def test_show_json_is_the_outline(crypt, adventure, capsys):
    assert run(["show", "crypt.json", "--json"]) == 0
    outline = json.loads(capsys.readouterr().out)
    assert outline == undercroft.outline(adventure)
    found = {key for area in outline["areas"] for key in area["keys"]}
    assert {link["key"] for link in outline["links"] if link["kind"] == "sealed"} <= found
    assert found


def test_check_gives_the_worst_status_and_a_verdict_on_each_file(crypt, adventure, capsys):
    assert run(["check", "crypt.json"]) == 0
    edit(adventure.save("broken.json"), lambda data: data["links"][0].update(b="99"))
    assert run(["check", "crypt.json", "broken.json"]) == 1
    assert 'there is no area "99"' in capsys.readouterr().out
    assert run(["check", "absent.json", "crypt.json"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("crypt.json: sound.\n", 1)
    assert run(["export", "broken.json", "--to", "svg"]) == 2


def first_group(data):
    return next(group for area in data["areas"] for group in area["groups"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(rules="chess"), "no rule set called 'chess'"),
        (lambda data: data.update(house_rules={"castling": True}), "no house rule 'castling'"),
        (lambda data: data["party"][1].update(name=7), "party[1]"),
        (
            lambda data: first_group(data)["members"][0].update(numbers={"hit_dice": "many"}),
            'group "',
        ),
    ],
)
def test_what_the_rule_set_cannot_play_is_refused(crypt, capsys, change, message):
    edit(crypt, change)
    assert run(["show", "crypt.json"]) == 2
    error = capsys.readouterr().err
    assert "crypt.json" in error
    assert message in error


def test_export_writes_a_file_a_floor_and_replaces_none_unasked(crypt, tmp_path):
    (tmp_path / "map-floor-2.svg").write_text("mine")
    command = ["export", "crypt.json", "--to", "svg", "-o", "map.svg"]
    assert run(command) == 2
    assert not (tmp_path / "map-floor-1.svg").exists()
    assert run([*command, "--force"]) == 0
    assert (tmp_path / "map-floor-2.svg").read_text("utf-8").startswith("<svg")


def test_export_takes_the_very_name_given_or_a_folder(crypt, tmp_path):
    assert run(["export", "crypt.json", "--to", "md", "-o", "my notes.txt"]) == 0
    assert "(my%20notes-floor-2.svg)" in (tmp_path / "my notes.txt").read_text("utf-8")
    assert (tmp_path / "my notes-floor-2.svg").exists()
    assert run(["export", "crypt.json", "--to", "svg", "--area", "1,2", "-o", "out/"]) == 0
    assert len(list((tmp_path / "out").iterdir())) == 2


def test_export_never_writes_over_the_adventure(crypt, adventure):
    command = "export crypt.json --to foundry --floor 1 --pixels 50 -o crypt.json --force"
    assert run(command.split()) == 2
    assert undercroft.load(crypt) == adventure


def test_the_help_lists_every_command(capsys):
    assert cli.run(["--help"]) == 0
    shown = capsys.readouterr().out
    assert all(f" {command} " in shown for command in cli.COMMANDS)
