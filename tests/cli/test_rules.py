import json

import pytest

from undercroft.cli import run
from undercroft.crawl.protocol.ruleset import ruleset_names

SECTIONS = {
    "realms": {
        "monsters": "hit_dice attack ac might agility understanding",
        "spells": "level",
        "powers": "level",
    },
    "diceless": {"monsters": "damage_bonus movement", "talents": "", "spells": "", "items": ""},
    "d6": {"skills": "", "monsters": "", "spells": ""},
}


@pytest.mark.parametrize("name", ruleset_names())
def test_the_listing_has_its_published_fields(name, capsys):
    assert run(["rules", name, "--json"]) == 0
    listing = json.loads(capsys.readouterr().out)
    for section, fields in SECTIONS.get(name, {"monsters": ""}).items():
        assert listing[section]
        for entry in listing[section]:
            assert entry["source"] in ("book", "undercroft")
            assert {"name", *fields.split()} <= set(entry)


def test_a_monster_is_found_by_its_name(capsys):
    assert run(["rules", "realms", "giant", "rat"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Giant Rat")
    assert "agility 17" in out


@pytest.mark.parametrize("arguments", [["chess"], ["realms", "zzyzx"]])
def test_what_is_not_there_gets_status_2(arguments, capsys):
    assert run(["rules", *arguments]) == 2
    assert "realms" in capsys.readouterr().err
