import pytest

from tests.rulesets.realms.staging import battle, place, priest, warrior, wizard
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.engine.streams import Stream
from undercroft.errors import RuleError
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.kit.gear import Armour, Weapon
from undercroft.rulesets.realms.party import experience

CHARACTERS, HOUSE = RULESET.characters, RULESET.house({})
PAPER = {blank.name: blank.example for blank in CHARACTERS.blanks}
UNARMED = {"weapon": "dagger", "armour": "", "off_hand": "", "hit_points": ""}


def created(race, career, scores=(10, 10, 14, 10), **answers):
    """Hit points roll 4, and money 7."""
    made = []
    words = {
        "character-name": "say Edda",
        "background": "say a thatcher",
        "virtue": "say",
        "flaw": "say vain",
        "age": "15",
    }
    shopping = {
        "first-weapon": "dagger",
        "first-armour": "leather",
        "off-hand": "shield",
        "focus": "breeze",
    }
    scene = place(warrior(), answers={"race": race, "career": career} | words | shopping | answers)
    faces = [
        face for score in scores for face in (score // 3, score // 3, score - 2 * (score // 3))
    ]
    scene.script(*faces, 1, 4, 3, 4).run(lambda delve: made.append(CHARACTERS.create(delve, 1)))
    assert "years old" in scene.story
    return made[0]


@pytest.mark.parametrize(
    ("race", "career", "hit_points", "age", "might"),
    [
        ("human", "warrior", 11, 15, 10),
        ("human", "priest", 10, 21, 10),
        ("human", "wizard", 8, 24, 10),
        ("dwarf", "warrior", 12, 15, 12),
        ("elf", "wizard", 9, 24, 10),
        ("halfling", "warrior", 10, 15, 10),
    ],
)
def test_making_a_character_step_by_step(race, career, hit_points, age, might):
    hero = created(race, career)
    assert (hero.name, hero.hit_points, hero.age, hero.might) == ("Edda", hit_points, age, might)
    assert (hero.background, hero.flaw) == ("a thatcher", "vain")
    assert hero.pence == 100 * (70 - 16 - (0 if career == "wizard" else 30))
    assert hero.focus == ["Breeze"] * (career == "wizard")


@pytest.mark.parametrize("level", [1, 5, 9, 10])
def test_ready_made_parties_are_legal_and_can_be_stored(level):
    party = CHARACTERS.ready_made(Stream("party", level), 12, level, HOUSE)
    assert len({hero.name for hero in party}) == 12
    for hero in party:
        CHARACTERS.vet(hero, HOUSE)
        assert hero.level == level
        assert from_plain(to_plain(hero), Adventurer) == hero
        assert CHARACTERS.sheet(hero, HOUSE).meters[0].value == hero.hit_points


def test_a_character_from_paper():
    hero = CHARACTERS.from_paper(
        PAPER | {"weapon": "Longsword +1", "armour": "+2 chain mail"}, HOUSE
    )
    assert (hero.weapon, hero.armour) == (Weapon("longsword", 1), Armour("mail", 2))
    assert (hero.defence("ac"), hero.pence) == (15, 2400)


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ({"race": "dwarf", "career": "wizard"}, "A dwarf may only be a warrior"),
        ({"race": "elf", "career": "priest"}, "An elf may only be a warrior or a wizard"),
        (UNARMED | {"career": "wizard", "armour": "mail"}, "wizard cannot wear"),
        (UNARMED | {"career": "wizard", "weapon": "axe"}, "dagger or a staff"),
        (UNARMED | {"career": "wizard", "off_hand": "shield"}, "shield"),
        (UNARMED | {"career": "wizard", "race": "elf", "armour": "mail"}, "a magical one"),
        (UNARMED | {"career": "wizard", "level": "2", "focus": "Magic Dart"}, "half their level"),
        (UNARMED | {"career": "wizard", "focus": "Light, Breeze"}, "one focus spell"),
        ({"race": "halfling", "weapon": "longbow"}, "two-handed"),
        ({"race": "halfling", "level": "7"}, "level 1 to 6"),
        ({"race": "dwarf", "level": "7"}, "level 1 to 6"),
        ({"race": "elf", "level": "9"}, "level 1 to 8"),
        ({"level": "11"}, "level 1 to 10"),
        ({"off_hand": "second weapon"}, "both must be light"),
        ({"weapon": "+4 mace"}, r"\+1 to \+3"),
        ({"hit_points": "14"}, r"7 \+ 1d6"),
        ({"might": "strong"}, "whole number"),
        ({"might": "40"}, "3d6"),
        ({"money": "lots"}, "sum of money"),
        ({"weapon": "bazooka"}, "longsword"),
        ({"name": " "}, "name"),
    ],
)
def test_an_illegal_character_is_refused_with_the_rule(lines, rule):
    with pytest.raises(RuleError, match=rule):
        CHARACTERS.from_paper(PAPER | lines, HOUSE)


def test_an_elf_wizard_may_use_magical_arms_and_a_halfling_a_shortbow():
    elf = UNARMED | {"race": "elf", "career": "wizard", "armour": "+1 mail", "weapon": "+1 axe"}
    assert CHARACTERS.from_paper(PAPER | elf, HOUSE).defence("ac") == 14
    archer = {"race": "halfling", "weapon": "shortbow"}
    assert CHARACTERS.from_paper(PAPER | archer, HOUSE).weapon.kind == "shortbow"


def test_an_illegal_action_is_explained_by_its_rule():
    delve = battle(wizard(2), "Kobold").delve
    assert "half their level" in CHARACTERS.refusal(delve, "cast:magic-dart")
    assert "Only a priest" in CHARACTERS.refusal(delve, "cast bless")
    assert "cannot wear" in CHARACTERS.refusal(delve, "put on mail")
    assert CHARACTERS.refusal(delve, "dance") == ""


def test_armour_class_is_the_better_of_armour_and_agility_and_never_passes_18():
    assert warrior(armour="leather", agility=16, level=5).defence("ac") == 17
    assert warrior(agility=18, level=10, shield=True).defence("ac") == 18
    assert warrior("maul", armour="mail", shield=True).defence("ac") == 14
    assert warrior(armour="half plate", shield=True).defence("ac", shield_with_plate=True) == 17


@pytest.mark.parametrize(
    ("hero", "gained"),
    [
        (warrior(), 100),
        (warrior(might=15), 110),
        (warrior(might=15, understanding=15), 120),
        (priest(1, understanding=15), 120),
    ],
)
def test_experience_is_split_evenly_with_a_tenth_more_for_each_high_score(hero, gained):
    assert place([hero, warrior()]).run(experience.award, 200).heroes[0].experience == gained


def risen(hero, house=None, **answers):
    hero.experience = 100 * hero.level + 7
    scene = place(hero, answers=answers, house=house).script(4).run(experience.take_stock)
    assert scene.story
    return scene.heroes[0]


def test_a_level_costs_a_hundred_times_the_last_and_adds_a_die():
    hero = risen(warrior(level=2))
    assert (hero.level, hero.experience, hero.hit_points) == (3, 7, 44)
    assert risen(warrior(), {"hit_points": "1"}).hit_points == 41
    assert risen(warrior(), {"hit_points": "full"}).hit_points == 51


def test_at_level_5_a_warrior_is_a_hero_with_more_might_and_a_named_weapon():
    hero = risen(warrior(level=4), **{"weapon-name": "say Biter"})
    assert (hero.title, hero.might, hero.weapon.name) == ("Hero", 12, "Biter")
    assert [warrior(level=n).plus(hero.weapon) for n in range(5, 11)] == [1, 1, 2, 2, 3, 3]
    assert priest().plus(hero.weapon) == 0


def test_at_level_5_priests_and_wizards_raise_their_scores():
    cleric = risen(priest(4), **{"priest-score": "agility"})
    assert (cleric.understanding, cleric.agility, cleric.might) == (11, 11, 10)
    mage = risen(wizard(4), focus="thunder")
    assert (mage.understanding, mage.focus) == (12, ["Thunder"])


def test_at_level_9_each_career_founds_something():
    lord = risen(warrior(level=8), title="say Earl of Nowhere")
    assert (lord.title, lord.seat) == ("Earl of Nowhere", "stronghold")
    assert risen(priest(8), seat="order").seat == "order"
    assert risen(wizard(8), seat="university", focus="vacuum").seat == "university"


@pytest.mark.parametrize(
    ("race", "cap"), [("human", 10), ("elf", 8), ("dwarf", 6), ("halfling", 6)]
)
def test_each_race_stops_at_its_cap(race, cap):
    assert risen(warrior(race=race, level=cap - 1)).level == cap
    assert risen(warrior(race=race, level=cap)).level == cap
    assert risen(warrior(race=race, level=cap), {"past_ten": True}).level == cap + (race == "human")


def test_a_warrior_may_begin_older_than_15():
    assert created("human", "warrior", age="40").age == 40
    scores = dict.fromkeys(("might", "agility", "understanding", "luck"), "10")
    lines = {"name": "Wulf", "career": "warrior"} | scores
    assert CHARACTERS.from_paper(lines | {"age": "37"}, {}).age == 37
    with pytest.raises(RuleError, match="from 15 to 64"):
        CHARACTERS.from_paper(lines | {"age": "14"}, {})
