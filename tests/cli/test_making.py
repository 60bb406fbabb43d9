"""`new`, `reroll` and `convert` as a user runs them."""

from pathlib import Path

import pytest

import undercroft
from undercroft.adventure.site import Site
from undercroft.api import editing, making
from undercroft.cli import run


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*arguments):
    return run(["new", "--seed", "1", "--rooms", "4", *arguments])


def test_a_bare_new_makes_a_folder_to_run_a_game_from(capsys):
    assert new() == 0
    paths = [Path(line) for line in capsys.readouterr().out.splitlines()]
    assert [path.suffix for path in paths] == [".json", ".pdf", ".png"]
    assert {path.parent.name for path in paths} == {paths[0].stem}
    assert all(path.stat().st_size for path in paths)


def test_with_an_output_it_writes_what_the_api_makes_and_nothing_else():
    assert new("--rules", "diceless", "--layout", "maze", "--finale", "skill", "-o", "a.json") == 0
    options = {"rules": "diceless", "layout": "maze", "finale": "skill"}
    made = undercroft.generate(seed=1, rooms=4, tune=True, **options)
    assert {path.name for path in Path().iterdir()} == {"a.json", "home"}
    assert Path("a.json").read_text(encoding="utf-8") == made.to_json()


def test_a_file_is_replaced_only_by_force(capsys):
    Path("a.json").write_text("mine")
    assert new("-o", "a.json") == 2
    assert "--force" in capsys.readouterr().err and Path("a.json").read_text() == "mine"
    assert new("-o", "a.json", "--force") == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--theme", "disco"], "prison"),
        (["--house-rule", "quick"], "NAME=VALUE"),
        (["--map", "absent.json"], "absent.json"),
        (["--hours", "9"], "hours or less"),
        (["--campaign", "nobody"], "nobody"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(capsys, arguments, said):
    assert new(*arguments, "-o", "a.json") == 2
    assert said in capsys.readouterr().err and not Path("a.json").exists()


def free_room(adventure):
    """One that the story does not rest on."""
    resting = {adventure.entrance, adventure.goal, *(one.area for one in adventure.story.cast)}
    rooms = (area for area in adventure.areas if area.kind == "room" and area.id not in resting)
    return next(
        r for r in rooms if Site(making.reroll(adventure, r.id, "x")).areas[r.id].scenes != r.scenes
    )


def test_reroll_changes_its_file_in_place_and_convert_writes_another(capsys):
    room = free_room(old := making.generate(seed=1, rooms=14, story="hatch"))
    old.save("a.json")
    assert run(["reroll", "a.json", "--area", room.id, "--seed", "x"]) == 0
    assert room.read_aloud not in [area.read_aloud for area in undercroft.load("a.json").areas]
    assert run(["convert", "a.json", "--rules", "diceless", "-o", "b.json"]) == 0
    assert undercroft.load("b.json").rules == "diceless"
    assert run(["check", "a.json", "b.json"]) == 0
    assert run(["reroll", "a.json", "--area", "2", "-o", "b.json"]) == 2
    assert run(["reroll", "a.json", "--area", "99"]) == 2
    assert "a.json: There is no area" in capsys.readouterr().err


def test_reroll_replaces_a_persons_writing_only_when_forced(tmp_path):
    room = free_room(old := making.generate(seed=1, rooms=14, story="hatch")).id
    made = editing.change(old, room, {f"area:{room}/read_aloud": "Mine."})
    command = [
        "reroll",
        str(path := made.save(tmp_path / "mine.json")),
        "--area",
        room,
        "--seed",
        "x",
    ]
    assert (run(command), "Mine." in path.read_text("utf-8")) == (2, True)
    assert (run([*command, "--force"]), "Mine." in path.read_text("utf-8")) == (0, False)
