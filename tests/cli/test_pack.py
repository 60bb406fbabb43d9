"""`undercroft pack`, and `new --pack`."""

import pytest

import undercroft
from undercroft import cli, english, limits
from undercroft.crawl.protocol.ruleset import ruleset_names

FAULTY = """\
[[monster]]
name = "Imp"
hit_dice = 99
colour = "red"

[[item]]
id = "knife"
name = "a knife"
acts_as.realms = "+1 dager"

[[scene]]
id = "pit"
tags = ["deep"]
text = "A pit."

[[scene]]
id = "well"
[scene.feature.well]
name = "the well"
closer = "{Wizard} sank it."

[house-rules.realms]
luck = "hourly"
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = cli.run(line.split())
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("path", ["bog", "bog.toml", "bog.csv"])
def test_a_new_pack_is_sound_and_adds_to_an_adventure(run, path):
    assert run(f"pack new {path}")[0] == 0
    status, said = run(f"pack check {path}")
    assert status == 0 and "sound" in said and "Advice" not in said
    assert run(f"new --pack {path} --theme prison --seed 1 -o a.json")[0] == 0
    groups = (group for area in undercroft.load("a.json").areas for group in area.groups)
    assert {"Peat Walker", "Fen Adder"} & {group.members[0].name for group in groups}


EVERY_GAME = english.listed(ruleset_names())


def test_a_pack_is_not_replaced_without_force(run, tmp_path):
    (tmp_path / "bog").mkdir()
    (tmp_path / "bog" / "tables.toml").write_text("mine")
    status, said = run("pack new bog")
    assert status == 2 and "--force" in said
    assert [path.read_text() for path in (tmp_path / "bog").iterdir()] == ["mine"]
    assert run("pack new bog --force")[0] == 0


@pytest.mark.parametrize("path", ["barrow", "barrow.toml"])
def test_a_copy_of_one_of_our_themes_is_a_theme_of_its_own(run, path):
    assert run(f"pack new {path} --theme tomb")[0] == 0
    assert run(f"new --pack {path} --rooms 5 -o a.json")[0] == 0
    assert undercroft.load("a.json").theme == "barrow"


@pytest.mark.parametrize("command", ["pack check bad.toml", "new --pack bad.toml -o a.json"])
def test_every_fault_is_named_at_once_with_its_line_and_cure(run, tmp_path, command):
    (tmp_path / "bad.toml").write_text(FAULTY)
    status, said = run(command)
    assert status == 2 and not (tmp_path / "a.json").exists()
    for line, cure in {
        3: "less than or equal to 40",
        4: "no key `colour`",
        9: "Did you mean `+1 dagger`",
        13: "under the right heading",
        20: "no slot {wizard}",
        23: "battle, day or month",
    }.items():
        assert any(
            f"bad.toml, line {line}," in fault and cure in fault for fault in said.split("\n")
        )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# Nothing yet.", "holds nothing"),
        ("[[monsters]]\nname = 'Imp'", "Did you mean `monster`"),
        ("[[monster]]\nname = “Imp”", "straight quotation marks"),
        ("words.purse = 'a sock'", "Did you mean `purses`"),
        ("words.keys = 'the key of {place}'", "no slot {place}"),
        ("[house-rules.relms]\ntraining = true", "Did you mean `realms`"),
        ("a" + ".a" * 100_000 + " = 1", "limit of 64"),
        ("a = " + "[" * 65 + "]" * 65, "limit of 64"),
        ("#" * (limits.PACK_LENGTH + 1), "limit of 5,000,000"),
        ('[[scene]]\nid = "a"\ntext = "It has a eye."', "line 1, scene 'a': in an adventure"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_pack_is_refused_with_its_cause(run, tmp_path, text, said):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    status, message = run("pack check bad.toml")
    assert status == 2 and "bad.toml" in message and said in message


def test_a_folder_is_read_without_its_litter(run, tmp_path):
    for name, text in {
        "deep/Beasts.CSV": "name,hd\nImp,1",
        "~$Beasts.csv": "\0",
        "._Beasts.csv": "\0",
        "notes.md": "Ideas.",
    }.items():
        (tmp_path / "bog" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bog" / name).write_text(text)
    assert run("pack check bog") == (0, f"bog: sound. It holds 1 monster for {EVERY_GAME}.\n")
    assert "no such file" in run("pack check fen")[1]
    assert "Two of the packs" in run("new --pack bog --pack bog")[1]
