import random

import pytest

from tests.rulesets.diceless.staging import fight, finish, foes, hero, scene
from undercroft.engine.streams import Stream
from undercroft.errors import RuleError
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.catalogue import TALENTS

CHARACTERS, HOUSE = RULESET.characters, RULESET.house({})
BJORN = {"name": "Bjorn", "talents": "Frugal, healthy and Mighty", "picks": "Armor, axe"}


def test_a_paper_sheet_gets_its_talents_its_picks_and_the_kit():
    bjorn = CHARACTERS.from_paper(BJORN, HOUSE)
    assert bjorn.talents == ["Frugal", "Healthy", "Mighty"]
    assert [gear.key for gear in bjorn.gear] == ["armour", "axe", "backpack", "bedroll", "rope"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": " "}, "needs a name"),
        ({"picks": "armour, axe, spear"}, "two items, not 3"),
        ({"picks": "cannon"}, "no item called 'cannon'"),
        ({"talents": "Mighty, Mighty, Frugal"}, "all different"),
        ({"talents": "Mighty"}, "three talents"),
        ({"talents": "Mighty, Frugal, Tall"}, "no talent called 'Tall'"),
        ({"wounds": "11"}, "0 to 10"),
        ({"skill_points": "-1"}, "whole number"),
        ({"calling": "wizard"}, "adventurer or apprentice"),
        ({"calling": "apprentice"}, "Bookish talent and no other"),
        ({"calling": "apprentice", "talents": ""}, "may not use armour or axe"),
    ],
)
def test_a_paper_sheet_that_breaks_a_rule_is_told_which(change, complaint):
    with pytest.raises(RuleError, match=complaint):
        CHARACTERS.from_paper(BJORN | change, HOUSE)


def test_ready_made_parties_are_legal_and_have_every_talent_between_them():
    parties = [CHARACTERS.ready_made(Stream(n), 1 + n % 12, 1, HOUSE) for n in range(48)]
    for party in parties:
        assert len({member.name for member in party}) == len(party)
        for member in party:
            CHARACTERS.vet(member, HOUSE)
            assert all(member.may_use(gear.key) for gear in member.gear)
    assert {t for party in parties for member in party for t in member.talents} == set(TALENTS)


def test_apprentices_can_be_ruled_out():
    house = RULESET.house({"apprentices": "off"})
    assert not any(
        h.apprentice for n in range(10) for h in CHARACTERS.ready_made(Stream(n), 6, 1, house)
    )
    with pytest.raises(RuleError, match="not allowed"):
        CHARACTERS.from_paper({"name": "Wenna", "calling": "apprentice"}, house)


def test_creation_and_replacement_draw_no_random_number(monkeypatch):
    monkeypatch.setattr("undercroft.engine.streams.Random", None)
    monkeypatch.setattr(random, "random", None)
    game = scene([]).play(
        "create",
        "say Maud",
        "adventurer",
        "Oracle",
        "Jailer",
        "Mighty",
        "bow",
        "mirror",
        "say female",
        "say Ran off.",
    )
    maud = game.heroes[0]
    assert maud.gender == "female"
    assert (maud.name, maud.talents, maud.story) == (
        "Maud",
        ["Oracle", "Jailer", "Mighty"],
        "Ran off.",
    )
    assert [gear.key for gear in maud.gear[:2]] == ["bow", "mirror"]

    game = finish(
        fight([hero("Bjorn", wounds=10), hero("Eld")], foes(rounds=1), answers={"wounds": "take:1"})
    )
    game.play("go:west-1", "town", "recruit:1", "newcomer")
    CHARACTERS.vet(game.heroes[2], HOUSE)


def test_turning_round_at_the_door_earns_no_skill_point():
    assert scene([hero()], {}, {}).play("withdraw").heroes[0].skill_points == 0
    assert scene([hero()], {}, {}).play("go:east-1", "withdraw").heroes[0].skill_points == 1
