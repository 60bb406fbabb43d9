import re
from pathlib import Path
from typing import get_args

from tests.rulesets.realms.staging import group
from undercroft.adventure.contents import Test
from undercroft.adventure.effects import Afflict, Harm
from undercroft.adventure.vocabulary import Affliction, AreaRule
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.bestiary import Special, bestiary
from undercroft.rulesets.realms.catalogue import ALL_SPELLS
from undercroft.rulesets.realms.magic.book import USES

REFERENCE = RULESET.reference


def test_the_listing_has_all_that_the_book_prints():
    listing = REFERENCE.listing()
    assert sum(monster["source"] == "book" for monster in listing["monsters"]) == 15
    for section in ("spells", "powers"):
        assert sorted(entry["level"] for entry in listing[section]) == sorted([1, 2, 3, 4, 5] * 4)
    assert set(USES) == set(ALL_SPELLS)


def test_every_special_belongs_to_some_monster():
    assert {s for monster in bestiary().values() for s in monster.specials} == set(
        get_args(Special)
    )


def test_a_stat_line_has_all_that_a_referee_needs():
    assert REFERENCE.stat_lines(group(("Giant Snake", 2))) == [
        "2 giant snakes: HP 1d6+1 (5); AC 10, Might 8, Agility 14, Understanding 11; "
        "attack -3 against AC, 1d6. A hit also attacks Might, to poison. 10 XP."
    ]


def test_the_key_prints_the_numbers_that_play_uses():
    assert REFERENCE.test(Test(skill="lifting"), 1) == "Might +1"
    assert (
        REFERENCE.harm(Harm(severity="serious", avoidable=True), 4)
        == "an attack at -1 against AC, for 2d6 damage"
    )
    assert REFERENCE.harm(Harm(cause="fall"), 1) == "1d6 damage"
    assert all(map(REFERENCE.area_rule, get_args(AreaRule)))
    assert all(REFERENCE.upshot(Afflict(condition=name)) for name in get_args(Affliction))
    assert (REFERENCE.money(1), REFERENCE.money(12803)) == ("1 shilling", "12,803 shillings")


def test_the_rules_page_names_every_switch():
    page = (Path(__file__).parents[3] / "docs" / "realms.md").read_text("utf-8")
    section = page.partition("## House rules")[2].partition("\n## ")[0]
    assert set(re.findall(r"^- `([a-z-]+)` ", section, re.M)) == {
        r.name for r in RULESET.house_rules
    }
