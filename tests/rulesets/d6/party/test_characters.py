import pytest

from tests.rulesets.d6.staging import hero
from tests.scenes import Scene, row
from undercroft.crawl.codec import to_plain
from undercroft.crawl.moves.gathering import read_hero
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import RULESET
from undercroft.rulesets.d6.catalogue import PEOPLE
from undercroft.rulesets.d6.party import building, templates


def gathering(**options):
    sheet = to_plain(templates.ready("Ansa", "Thief", 1))
    return Scene(RULESET, row({}, {}, rules="d6", party=[sheet]), [], **options)


@pytest.mark.parametrize("template", PEOPLE.templates)
def test_each_template_has_18d_and_7d_and_can_pay_for_its_gear(template):
    made = templates.ready("Ansa", template, 1)
    assert (sum(made.attributes.values()), sum(made.skills.values())) == (54, 21)
    assert made.coins >= 0
    building.check_build(made)
    veteran = templates.ready("Ansa", template, 6)
    assert (sum(veteran.skills.values()), veteran.fate, veteran.level) == (21 + 45, 3, 6)


@pytest.mark.parametrize(("lifting", "dice"), [("3D", 2), ("4D+2", 2), ("5D", 3), ("6D+2", 3)])
def test_strength_damage_is_half_the_dice_of_lifting(lifting, dice):
    assert hero(skills={"lifting": lifting}).strength_damage == dice


def test_funds_follow_charisma_and_intellect():
    assert [templates.bare("Ansa", name).coins for name in ("Thief", "Healer", "Bard")] == [
        180,
        240,
        300,
    ]


def test_building_from_scratch():
    scene = gathering().script(1, 4, 5).play("create", "say Ilse", "scratch", "magic", "2D")
    scene.play("2D+1", "2D", "3D+1", "4D", "3D", "say Conjuration +3D; dodge 4D+1, search +2D")
    scene.play("bad-luck", "glider-wings", "quarterstaff", "none", "none", "mirror")
    sheet = scene.view.sheet(scene.heroes[0])
    assert dict(sheet.stats)["Charisma"] == "1D+1"
    assert dict(sheet.sections)["Skills"] == ["conjuration 5D", "dodge 4D+1", "search 5D"]
    assert sheet.meters[0].maximum == 20 + 10 + 1
    assert scene.heroes[0].coins == 180 - 4 - 8


def test_too_many_skill_dice_leave_the_question_open():
    scene = gathering().play("create", "say", "ranger")
    with pytest.raises(RuleError, match="more than 3D"):
        scene.play("say dodge +3D+1")
    assert scene.question.topic == "skills"


def test_a_paper_sheet_reads_as_people_write_it():
    paper = {
        "Name": " Ilse ",
        "template": "monster slayer",
        "skills": ["Melee Combat: 5d+1", "reading/writing +2"],
        "gear": "Dagger; War Hammer, chain-mail",
        "qualities": "achilles heel",
        "body": 33,
    }
    made = read_hero(RULESET, paper, {})
    assert made.skills == {"melee combat": 5, "reading/writing": 2}
    assert (made.weapons, made.armour) == (["war hammer", "dagger"], "chain mail")
    assert (made.qualities, made.most_body, made.rank) == (["Achilles' Heel"], 33, "front")


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ({"name": ""}, "needs a name"),
        ({"template": ""}, "has no Agility"),
        ({"template": "Theif"}, "Did you mean Thief"),
        ({"agility": "lots"}, "not a die code"),
        ({"agility": "6D"}, "from 1D to 5D"),
        ({"agility": "3D+1"}, "come to 18D\\+1"),
        ({"skills": "dodge 2D"}, "below its attribute"),
        ({"skills": "dodge"}, "Write a skill like"),
        ({"skills": "favour +1D"}, "needs dice in Miracles"),
        ({"skills": "dodge +3D, hide +3D, search +2D"}, "7D at most"),
        ({"magic": "1D", "miracles": "1D"}, "not in both"),
        ({"gear": "laser"}, "no gear called"),
        ({"body": "-3"}, "whole number"),
    ],
)
def test_a_paper_sheet_is_refused_with_the_rule_that_it_breaks(lines, says):
    with pytest.raises(RuleError, match=says):
        read_hero(RULESET, {"name": "Ilse", "template": "Thief"} | lines, {})


@pytest.mark.parametrize(
    "change",
    [
        {"attributes": {}},
        {"weapons": ["laser"]},
        {"most_body": 0},
        {"skills": {"Dodge": 1}},
        {"points": -1},
    ],
)
def test_a_stored_character_that_could_not_be_played_is_refused(change):
    with pytest.raises(RuleError):
        read_hero(RULESET, to_plain(hero()) | change, {})
