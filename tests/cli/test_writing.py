"""Every command that writes, against a file in its way, a full disk and a read-only folder."""

import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.mishaps import contents, full_disk, read_only
from tests.store.games import quiet, small, start_in
from undercroft import cli, files
from undercroft.store.library import Library

OVERWRITERS = {
    "new --rooms 3 --seed 1 -o out.json": "out.json",
    "reroll crypt.json --area 2 --seed 1 -o out.json": "out.json",
    "convert crypt.json --rules diceless -o out.json": "out.json",
    "export crypt.json --to svg -o out.svg": "out.svg",
    "export crypt.json --to md -o out.md": "out.md",
    "maze --size 9 -o out.svg": "out.svg",
    "playtest crypt.json --runs 1 --workers 1 -o out.txt": "out.txt",
    "play crypt.json --save out --json": "home/games/out.game",
    "saves export tuesday -o out.game": "out.game",
    "saves export saga -o out.json": "out.json",
    "campaign export saga --to md -o out.md": "out.md",
    "pack new out.toml": "out.toml",
}
"""Each with a file that it writes."""
OTHER_WRITERS = [
    "new --rooms 3 --seed 1",
    "reroll crypt.json --area 2 --seed 1",
    "play crypt.json --campaign other --json",
    "play --resume tuesday --json",
    "saves restore tuesday",
    "saves restore saga",
    "saves import tuesday.game",
    "saves import saga.json",
]
NEVER_WRITE = {"check", "odds", "roll", "rules", "show"}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small("realms").save("crypt.json")
    library = Library()
    start_in(library, "saga", quiet("realms"), "tuesday").close()
    library.resume("tuesday").close()
    Path("tuesday.game").write_bytes(library.export_game("tuesday"))
    Path("saga.json").write_text(library.export_campaign("saga"), "utf-8")
    return tmp_path


@pytest.fixture
def run(monkeypatch, capsys):
    def typed(line):
        monkeypatch.setattr(sys, "stdin", io.StringIO("ranks\n"))
        return cli.run(line.split()), *capsys.readouterr()

    return typed


def test_every_command_is_accounted_for():
    writers = {line.split()[0] for line in (*OVERWRITERS, *OTHER_WRITERS)}
    assert {*cli.COMMANDS} == writers | NEVER_WRITE | {"serve", "mcp"}  # servers have their own


@pytest.mark.parametrize(("line", "name"), OVERWRITERS.items())
def test_a_file_is_replaced_only_by_force(run, desk, line, name):
    Path(name).write_text("precious")
    before = contents(desk)
    status, _, err = run(line)
    assert (status, contents(desk)) == (2, before)
    assert "--force" in err
    assert run(f"{line} --force")[0] == 0
    after = contents(desk)
    assert [file for file in before if after[file] != before[file]] == [name]


@pytest.mark.parametrize("line", OTHER_WRITERS)
def test_done_twice_a_command_changes_only_what_it_was_asked_to(run, desk, line):
    asked = {"reroll": "crypt.json", "play --resume": "home/games/tuesday.game"}
    assert run(line)[0] == 0
    before = contents(desk)
    assert run(line)[0] == (2 if "--campaign" in line else 0)  # it has a game under way
    after = contents(desk)
    for file in before:
        assert after[file] == before[file] or any(
            line.startswith(start) and file == name for start, name in asked.items()
        )


@pytest.mark.parametrize("line", [*(f"{line} --force" for line in OVERWRITERS), *OTHER_WRITERS])
@pytest.mark.parametrize("mishap", ["full", "read-only"])
def test_a_write_that_fails_says_why_and_harms_nothing(run, desk, line, mishap):
    if name := OVERWRITERS.get(line.removesuffix(" --force")):
        Path(name).write_text("precious")
    before, beside = contents(desk), set(desk.iterdir())
    with full_disk(room=100) if mishap == "full" else read_only(desk):
        status, _, err = run(line)
    assert (status, contents(desk)) == (2, before)
    assert set(desk.iterdir()) == beside
    message = err.splitlines()[-1]
    assert "Nothing was changed" in message
    causes = ("full", "too large") if mishap == "full" else ("read-only", "permission denied")
    assert any(cause in message for cause in causes)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("export crypt.json --to md -o crypt.json", "the adventure itself"),
        ("export crypt.json --to foundry --pixels 20 -o crypt.png", "the adventure itself"),
        ("playtest crypt.json --runs 1 -o crypt.json", "the adventure itself"),
        ("playtest crypt.json --party party.json -o party.json", "the party itself"),
        ("export crypt.json --to svg -o absent/../crypt.json", "the adventure itself"),
        ("new --map map.txt -o map.txt", "the map itself"),
        ("new --pack mine/imps/imp.toml -o mine/imps/imp.toml", "part of the pack"),
        ("new --pack mine -o mine/imps/imp.toml", "part of the pack"),
        ("new --campaign saga -o home/campaigns/saga.campaign", "among the saves"),
        ("reroll crypt.json --area 2 -o home/games/tuesday.game", "among the saves"),
        ("convert crypt.json --rules d6 -o home/games/tuesday.game", "among the saves"),
        ("export crypt.json --to svg -o home/games/tuesday.game", "among the saves"),
        ("maze --size 9 -o home/games/maze.txt", "among the saves"),
        ("pack new home/games", "among the saves"),
        ("saves export saga -o home/games/tuesday.game", "among the saves"),
    ],
)
def test_not_even_force_replaces_an_input_or_a_save(run, desk, line, why):
    files.write("mine/imps/imp.toml", '[[monster]]\nname = "Imp"\nrules = "realms"\nhit_dice = 1')
    files.write("party.json", "[]")
    files.write("map.txt", "#####\n#<..#\n#####")
    before = contents(desk)
    status, _, err = run(f"{line} --force")
    assert (status, contents(desk)) == (2, before)
    assert why in err


@pytest.mark.parametrize(
    ("output", "to", "written"),
    [
        ("crypt.1 b.dd2vtt", "dd2vtt --pixels 20", ["crypt-1-b.dd2vtt"]),
        ("crypt.1 b.uvtt", "dd2vtt --pixels 20", ["crypt-1-b.uvtt"]),
        ("crypt.2", "dd2vtt --pixels 20", ["crypt-2.dd2vtt"]),
        ("a.b c.json", "foundry --pixels 20", ["a-b-c.json", "a-b-c.png", "a-b-c-import.json"]),
        ("a.b c.png", "png --preset roll20 --pixels 20", ["a-b-c.png", "a-b-c-walls.json"]),
        ("a.b c.svg", "svg", ["a.b c.svg"]),
    ],
)
def test_a_tabletops_file_has_no_dot_in_its_name_and_warnings_name_it(output, to, written, capsys):
    assert cli.run(["export", "crypt.json", "-o", output, "--to", *to.split()]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == written
    assert all(map(os.path.isfile, written))
    named = {line.split()[1] for line in err.splitlines()}
    assert named <= set(written)
    assert named or to.startswith(("svg", "foundry"))


def test_saves_are_listed_and_taken_out_of_a_read_only_folder(run, own_home):
    with read_only(own_home):
        assert json.loads(run("saves --json")[1])["games"][0]["error"] is None
        assert run("saves export tuesday -o out.game")[0] == 0
    assert Path("out.game").read_bytes() == Path("tuesday.game").read_bytes()


def test_saves_are_read_from_a_full_disk():
    with full_disk():
        assert Library().export_game("tuesday") == Path("tuesday.game").read_bytes()


def test_a_game_that_another_program_has_open_is_not_replaced_and_never_forks(run):
    command = [sys.executable, "-m", "undercroft", "play", "--resume", "tuesday", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as other:
        other.stdout.readline()
        status, _, err = run("play crypt.json --save tuesday --force --json")
        assert (status, "another program is using it" in err) == (2, True)
        assert run("play --resume tuesday --json")[0] == 0
        out, err = other.communicate("withdraw\n")
    assert (other.returncode, out) == (2, "")
    assert "has moved on in another window or program" in err
    with closing(Library().resume("tuesday")) as game:
        assert (game.play.revision, game.play.prompt().interrupts) == (1, True)


@pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="needs /dev/full")
def test_output_sent_to_a_full_disk_gets_a_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "undercroft", "roll", "3d6"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "the disk is full" in done.stderr
