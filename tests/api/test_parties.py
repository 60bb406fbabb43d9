import json
import subprocess
import sys

import pytest

import undercroft
from undercroft.api import making, parties, testing
from undercroft.errors import OptionError, RuleError

SCORES = {"might": 14, "agility": 11, "understanding": 12, "luck": 12, "level": 3}
PARTY = [
    {"name": "Aldith Thorne", "career": "warrior", **SCORES},
    {"name": "Brother Wend", "career": "priest", **SCORES},
]


@pytest.fixture(scope="module")
def theirs():
    return undercroft.generate(seed=1, story="hatch", party=PARTY)


def test_an_adventure_is_stocked_for_the_size_and_level_of_the_party(theirs):
    assert [hero["name"] for hero in theirs.party] == ["Aldith Thorne", "Brother Wend"]
    assert theirs.floors[0].level == 3


def test_bots_play_with_the_party_that_it_was_made_for(theirs):
    series = testing.series_for(theirs)
    assert {hero.name for run in (1, 2) for hero in series.heroes(run)} == {
        "Aldith Thorne",
        "Brother Wend",
    }


def test_other_rules_cannot_keep_the_party(theirs):
    assert not making.convert(theirs, "diceless").own_party


def test_a_party_has_its_own_size():
    with pytest.raises(OptionError, match="Leave out --party-size"):
        undercroft.generate(party=PARTY, party_size=4)


def test_a_party_file_holds_the_lines_that_were_filled_in():
    typed = {name: f" {value} " for name, value in PARTY[0].items()} | {"flaw": ""}
    written = json.loads(parties.party_file("realms", [{"name": " "}, typed]))
    assert written == [{name: str(value) for name, value in PARTY[0].items()}]
    with pytest.raises(RuleError, match="character 1"):
        parties.party_file("realms", [typed | {"career": "plumber"}])


def test_the_commands_take_a_party_file_and_never_write_over_it(tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "undercroft", *words, "--party", "party.json"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    (tmp_path / "party.json").write_text(json.dumps(PARTY))
    assert run("new", "--seed", "1", "--rooms", "3", "--no-tune", "-o", "a.json").returncode == 0
    assert undercroft.load(tmp_path / "a.json").own_party
    (tmp_path / "party.json").write_text(json.dumps([PARTY[0] | {"name": "Osric Vane"}]))
    assert run("export", "a.json", "--to", "html", "-o", "a.html").returncode == 0
    assert "Osric Vane" in (tmp_path / "a.html").read_text()
    refused = run("export", "a.json", "--to", "html", "-o", "party.json", "--force")
    assert "the party itself" in refused.stderr
