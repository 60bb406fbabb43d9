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


@pytest.mark.parametrize("spelling", ["judgement", "judgment"])
def test_a_power_is_found_as_play_spells_it_and_as_the_book_does(spelling, capsys):
    assert run(["rules", "realms", "bears", "of", spelling]) == 0
    assert capsys.readouterr().out.startswith("Bears of Judg")


@pytest.mark.parametrize("arguments", [["chess"], ["realms", "zzyzx"]])
def test_what_is_not_there_gets_status_2(arguments, capsys):
    assert run(["rules", *arguments]) == 2
    assert "realms" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("query", "realms", "diceless", "d6"),
    [
        ("initiative", "Combat", "Fights", "Fights"),
        ("armor", "Abilities", "Wounds", "Fights"),
        ("AC", "Abilities", "Wounds", "Fights"),
        ("defense", "Abilities", "Wounds", "Fights"),
        ("HP", "Wounds and death", "Wounds", "Wounds"),
        ("dying", "Wounds and death", "Wounds", "Wounds"),
        ("combat", "Combat", "Fights", "Fights"),
        ("XP", "Experience", "Rest and skill points", "Advancement"),
        ("level up", "Experience", "Rest and skill points", "Advancement"),
        ("skill checks", "Checks and saves", "Tests", "Rolling"),
        ("mage", "Wizards", "The apprentice", "Magic and Miracles"),
    ],
)
def test_a_rule_is_found_by_what_other_games_call_it(query, realms, diceless, d6, capsys):
    for name, topic in {"realms": realms, "diceless": diceless, "d6": d6}.items():
        assert run(["rules", name, query, "--json"]) == 0
        assert topic in [page["name"] for page in json.loads(capsys.readouterr().out)["topics"]]


@pytest.mark.parametrize(
    ("name", "american", "british"),
    [
        ("realms", "Armor Class", "armour class"),
        ("diceless", "maneuvers", "manoeuvres"),
        ("d6", "maneuver", "manoeuvre"),
        ("d6", "specialisation", "specialization"),
    ],
)
def test_either_spelling_finds_the_same(name, american, british, capsys):
    assert run(["rules", name, american]) == 0
    found = capsys.readouterr().out
    assert run(["rules", name, british]) == 0
    assert capsys.readouterr().out == found
