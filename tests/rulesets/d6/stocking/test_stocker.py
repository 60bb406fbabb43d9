import re
from typing import get_args

import pytest
from pydantic import ValidationError

import undercroft
from tests.rulesets.d6.staging import dummy
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Group, Test
from undercroft.adventure.vocabulary import SKILLS, Affliction, AreaRule
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import RULESET, bestiary, catalogue

REFERENCE = RULESET.reference


def brief(size=4, level=1, difficulty="fair"):
    party = RULESET.characters.ready_made(Stream(1), size, level, {})
    return Brief(party, level, difficulty, 1, 1, 5, {})


def test_a_lone_foe_in_the_finale_has_points_of_its_own():
    finale = RULESET.stocking.muster(Stream(1), brief(), Order("giants", "equal", "one", "finale"))
    assert finale.numbers == {"climax": True} and finale.members[0].numbers["fate"] == 1


def test_any_monster_can_be_summoned_with_its_true_threat():
    def threat(kind, count):
        return RULESET.stocking.summon(Stream(1), brief(), kind, count).threat

    assert (threat("Goblin", 1), threat("Troll", 12)) == ("weaker", "overwhelming")


def test_three_hours_give_nine_encounters_in_25_rooms_and_the_bot_mostly_wins():
    adventure = undercroft.generate(rules="d6", hours=3, seed=1)
    outline = undercroft.outline(adventure)
    rooms = [area for area in outline["areas"] if area["kind"] == "room"]
    assert (len(rooms), sum(bool(area["encounters"]) for area in outline["areas"])) == (25, 9)
    assert outline["floors"][0]["layout"] == "spiral"
    assert undercroft.playtest(adventure, runs=8, seed=1, workers=1).summary()["won"] > 4


def test_the_key_prints_real_numbers():
    assert REFERENCE.test(Test(skill="climbing", band="difficult"), 1) == "Difficult climbing (16)"
    assert REFERENCE.test(Test(skill="climbing", band="easy"), 10) == "Moderate climbing (12)"
    trap = fx.Harm(severity="serious", cause="blade", avoidable=True)
    assert (
        REFERENCE.harm(trap, 1)
        == "3D damage (less armour; to avoid it, roll Acumen 11, then dodge 6)"
    )
    soldiers = bestiary.monsters()["Soldier"].creatures(2)
    (line,) = REFERENCE.stat_lines(Group(id="g", name="them", folk="outlaws", members=[soldiers]))
    assert line.startswith(
        "2 soldiers: short sword 3D (damage 3D+2), dodge 3D, armour +1D, Body Points 15"
    )


def test_an_unplayable_stat_block_is_refused_by_name():
    group = Group(id="g", name="them", folk="outlaws", members=[dummy(damage="plenty")])
    with pytest.raises(RuleError, match="Dummy, at damage"):
        REFERENCE.stat_lines(group)
    with pytest.raises(ValidationError, match="darkvision"):
        bestiary.Block(attack="3D", damage="2D", body=5, specials=["lasers"])


def test_every_word_of_an_adventure_has_a_meaning_here():
    assert set(SKILLS) < set(catalogue.ATTRIBUTE_OF)
    assert set(get_args(AreaRule)) == set(catalogue.AREAS)
    assert all(REFERENCE.upshot(fx.Afflict(condition=name)) for name in get_args(Affliction))


def test_the_listing_has_the_books_skills_opponents_and_spells():
    listing = REFERENCE.listing()
    printed = {
        key: [e for e in entries if e["source"] == "book"] for key, entries in listing.items()
    }
    assert [len(printed[key]) for key in ("skills", "monsters", "spells", "templates")] == [
        54,
        15,
        13,
        10,
    ]
    assert sum(len(topic.text.split()) for topic in REFERENCE.topics() if topic.summary) <= 650


def test_the_data_is_marked_as_open_game_content_and_the_licence_goes_with_print():
    for file in catalogue.DATA.folder.iterdir():
        assert "Open Game Content" in file.read_text("utf-8").splitlines()[0]
    notice = REFERENCE.notice()
    assert re.findall(r"^(\d+)\. ", notice, re.M) == [str(n) for n in range(1, 16)]
    assert "D6 Fantasy (WEG 51013), Copyright 2004, Purgatory Publishing Inc\n" in notice
