"""The book's worked examples, and exact tables that were worked out apart from this code."""

import pytest

from tests.rulesets.realms.staging import battle, group, place, priest, warrior, wizard
from undercroft.crawl import inventory
from undercroft.errors import RuleError
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.bestiary import bestiary, build, rebuilt
from undercroft.rulesets.realms.catalogue import ARMOUR, DEFENCES
from undercroft.rulesets.realms.kit import money
from undercroft.rulesets.realms.kit.gear import Weapon
from undercroft.rulesets.realms.magic.casting import casting_bonus
from undercroft.rulesets.realms.odds import at_most, hit_chance, level_modifier, modifier
from undercroft.rulesets.realms.party.levels import needed
from undercroft.rulesets.realms.trials import checks

PRINTED = {
    "Giant Bug": (1, -4, 14, 11, 10, 9),
    "Giant Rat": (1, -4, 11, 8, 17, 8),
    "Giant Snake": (1, -3, 10, 8, 14, 11),
    "Goblin": (2, -3, 15, 11, 11, 11),
    "Troll": (4, -1, 16, 14, 14, 12),
    "Ogre": (5, 0, 17, 17, 16, 10),
    "Pickpocket": (1, -4, 8, 8, 17, 11),
    "Thief": (2, -3, 12, 10, 16, 10),
    "Brigand": (4, -1, 16, 16, 16, 8),
    "Skeleton": (1, -4, 11, 11, 11, 11),
    "Warlock": (3, -2, 11, 11, 12, 18),
    "Vampire": (6, 1, 14, 14, 18, 18),
    "Kobold": (1, -4, 11, 11, 11, 11),
    "Fire Drake": (6, 1, 18, 18, 18, 10),
    "Dragon": (10, 13, 18, 18, 18, 18),
}


def percent(text):
    """Figures that were rounded to a whole number, or to one decimal place."""
    return [
        pytest.approx(float(n) / 100, abs=0.00051 if "." in n else 0.0051) for n in text.split()
    ]


def test_score_and_level_modifiers():
    assert [modifier(score) for score in (3, 6, 7, 13, 14, 17, 18, 22)] == [
        -1,
        -1,
        0,
        0,
        1,
        1,
        2,
        2,
    ]
    assert (level_modifier(1), level_modifier(10)) == (-4, 5)


def test_might_15_at_level_1_is_a_defence_of_12():
    assert warrior(might=15).defence("might") == 12


def test_armour_prices_in_pounds():
    assert [ARMOUR[name].price / money.GOLD for name in ("mail", "half plate")] == [5, 20]
    assert money.read_pence("1 pound") == money.read_pence("16 s") == 1600
    assert money.read_pence("1,000 gold, 2 shillings and 5 pence") == 1_600_205


def test_the_printed_stat_blocks():
    book = {
        m.name: (m.hit_dice, m.attack, *m.defences)
        for m in bestiary().values()
        if m.source == "book"
    }
    assert book == PRINTED


@pytest.mark.parametrize("monster", bestiary().values(), ids=bestiary())
def test_every_monster_adds_up_at_any_level(monster):
    for block in (monster, *(rebuilt(monster, n, ac) for n in range(1, 41) for ac in (4, 11, 18))):
        assert block.attack + sum(block.defences) == 5 * block.hit_dice + 35


def test_the_builder_makes_the_books_examples():
    assert build("Any", 7).attack == 2
    assert build("Goblin", 1, {"ac": 3, "understanding": -3}).defences == (14, 11, 11, 8)
    dragon = build("Dragon", 10)
    assert (dragon.attack, dragon.defences) == (13, (18, 18, 18, 18))
    with pytest.raises(RuleError, match="borrowed"):
        build("Cheat", 1, {"ac": 3})


HITS = {
    "Giant Bug": ("1.9 4.6 9.3 16 49 62 81 89 95 98", "0.5 1.9 4.6 9.3 16 26 38 50 62 74"),
    "Vampire": ("1.9 4.6 9.3 16 49 62 81 89 95 98", "0.5 1.9 4.6 9.3 16 26 38 50 62 74"),
    "Giant Rat": ("16 26 38 50 82 90 97 99 99.8 100.0", "9.3 16 26 38 50 62 74 84 91 95"),
    "Skeleton": ("16 26 38 50 82 90 97 99 99.8 100.0", "9.3 16 26 38 50 62 74 84 91 95"),
    "Warlock": ("16 26 38 50 82 90 97 99 99.8 100.0", "9.3 16 26 38 50 62 74 84 91 95"),
    "Kobold": ("16 26 38 50 82 90 97 99 99.8 100.0", "9.3 16 26 38 50 62 74 84 91 95"),
    "Giant Snake": ("26 38 50 62 90 94 99 99.7 100.0 100.0", "16 26 38 50 62 74 84 91 95 98"),
    "Goblin": ("0.5 1.9 4.6 9.3 35 49 70 81 90 95", "0.5 0.5 1.9 4.6 9.3 16 26 38 50 62"),
    "Troll": ("0.5 0.5 1.9 4.6 23 35 57 70 83 90", "0.5 0.5 0.5 1.9 4.6 9.3 16 26 38 50"),
    "Brigand": ("0.5 0.5 1.9 4.6 23 35 57 70 83 90", "0.5 0.5 0.5 1.9 4.6 9.3 16 26 38 50"),
    "Ogre": ("0.5 0.5 0.5 1.9 13 23 43 57 72 83", "0.5 0.5 0.5 0.5 1.9 4.6 9.3 16 26 38"),
    "Pickpocket": ("50 62 74 84 97 99 99.9 100.0 100.0 100.0", "38 50 62 74 84 91 95 98 99.5 99.5"),
    "Thief": ("9.3 16 26 38 73 82 94 97 99.3 99.8", "4.6 9.3 16 26 38 50 62 74 84 91"),
    "Fire Drake": ("0.5 0.5 0.5 0.5 5.8 13 29 43 59 72", "0.5 0.5 0.5 0.5 0.5 1.9 4.6 9.3 16 26"),
    "Dragon": ("0.5 0.5 0.5 0.5 5.8 13 29 43 59 72", "0.5 0.5 0.5 0.5 0.5 1.9 4.6 9.3 16 26"),
}
"""At levels 1 to 10: a warrior, and a priest or wizard with a plain weapon."""


@pytest.mark.parametrize("monster", PRINTED)
def test_the_chance_shown_beside_an_attack_at_each_level(monster):
    warriors, others = HITS[monster]

    def shown(hero):
        return battle(hero, monster).options["attack:foe-1"].chance

    named = Weapon("longsword", name="Nightjar", favourite=True)
    assert [shown(warrior(named, level=n)) for n in range(1, 11)] == percent(warriors)
    assert [shown(priest(n)) for n in range(1, 11)] == percent(others)


@pytest.mark.parametrize(
    ("attack", "chances"),
    [
        (-4, "62 16 4.6 1.9 0.5 0.5 0.5 0.5 0.5"),
        (-3, "74 26 9.3 4.6 1.9 0.5 0.5 0.5 0.5"),
        (-2, "84 38 16 9.3 4.6 1.9 0.5 0.5 0.5"),
        (-1, "91 50 26 16 9.3 4.6 1.9 0.5 0.5"),
        (0, "95 62 38 26 16 9.3 4.6 1.9 0.5"),
        (1, "98 74 50 38 26 16 9.3 4.6 1.9"),
        (2, "99.5 84 62 50 38 26 16 9.3 4.6"),
        (3, "99.5 91 74 62 50 38 26 16 9.3"),
        (8, "99.5 99.5 99.5 98 95 91 84 74 62"),
        (13, "99.5 99.5 99.5 99.5 99.5 99.5 99.5 99.5 98"),
    ],
)
def test_a_monsters_chance_against_each_armour(attack, chances):
    worn = [warrior(), warrior(level=5)]
    worn += [warrior(armour=suit, shield=s) for suit in ("leather", "mail") for s in (False, True)]
    worn += [warrior(armour="half plate", shield=True)] * 2 + [warrior(armour="full plate")]
    ratings = [hero.defence("ac", shield_with_plate=n == 7) for n, hero in enumerate(worn)]
    assert ratings == [6, 10, 12, 13, 14, 15, 16, 17, 18]
    assert [hit_chance(rating - attack) for rating in ratings] == percent(chances)


@pytest.mark.parametrize(
    ("monster", "chances"),
    [
        ("Giant Bug", "9.3 16 26  26 38 50  50 62 74  74 84 91  95 98 99.5"),
        ("Giant Rat", "38 0.5 38  62 0.5 62  84 1.9 84  95 9.3 95  99.5 38 99.5"),
        ("Giant Snake", "38 0.5 9.3  62 4.6 26  84 16 50  95 38 74  99.5 74 95"),
        ("Goblin", "9.3 9.3 9.3  26 26 26  50 50 50  74 74 74  95 95 95"),
        ("Troll", "0.5 0.5 4.6  4.6 4.6 16  16 16 38  38 38 62  74 74 91"),
        ("Ogre", "0.5 0.5 16  0.5 0.5 38  1.9 4.6 62  9.3 16 84  38 50 98"),
        ("Pickpocket", "38 0.5 9.3  62 0.5 26  84 1.9 50  95 9.3 74  99.5 38 95"),
        ("Thief", "16 0.5 16  38 0.5 38  62 4.6 62  84 16 84  98 50 98"),
        ("Brigand", "0.5 0.5 38  0.5 0.5 62  4.6 4.6 84  16 16 95  50 50 99.5"),
        ("Skeleton", "9.3 9.3 9.3  26 26 26  50 50 50  74 74 74  95 95 95"),
        ("Warlock", "9.3 4.6 0.5  26 16 0.5  50 38 0.5  74 62 4.6  95 91 26"),
        ("Vampire", "0.5 0.5 0.5  4.6 0.5 0.5  16 0.5 0.5  38 4.6 4.6  74 26 26"),
        ("Kobold", "9.3 9.3 9.3  26 26 26  50 50 50  74 74 74  95 95 95"),
        ("Fire Drake", "0.5 0.5 16  0.5 0.5 38  0.5 0.5 62  4.6 4.6 84  26 26 98"),
        ("Dragon", "0.5 0.5 0.5  0.5 0.5 0.5  0.5 0.5 0.5  4.6 4.6 4.6  26 26 26"),
    ],
)
def test_a_spells_chance_against_each_defence(monster, chances):
    defences = bestiary()[monster].defences[1 : len(DEFENCES)]
    bonuses = [casting_bonus(wizard(level)) for level in (1, 3, 5, 7, 10)]
    assert [hit_chance(d - bonus) for bonus in bonuses for d in defences] == percent(chances)


def test_check_and_luck_chances_for_a_score_of_10():
    heroes = [warrior(level=level) for level in range(1, 11)]

    def chances(**house):
        delve = place(warrior(), house=house).delve
        return [at_most(checks.check_target(delve, hero, "might")) for hero in heroes]

    assert chances() == percent("9.3 16 26 38 50 62 74 84 91 95")
    assert chances(literal_checks=True) == percent("91 84 74 62 50 38 26 16 9.3 4.6")
    assert list(map(checks.luck_chance, heroes)) == percent("4.6 9.3 16 26 38 50 62 74 84 91")


def test_rerolls_have_falling_returns():
    assert [hit_chance(15, plus) for plus in range(4)] == percent("9 23 29 30")
    assert [hit_chance(18, plus) for plus in range(4)] == percent("0.5 1.6 2.6 2.9")


@pytest.mark.parametrize(
    ("level", "hit_dice", "shillings"),
    [(1, 16, 2400), (2, 25, 5500), (3, 42, 7800), (5, 69, 13100), (7, 134, 14600), (9, 192, 16800)],
)
def test_the_treasure_that_brings_four_characters_exactly_one_level(level, hit_dice, shillings):
    scene = place([warrior(level=level) for _ in range(4)], house={"luck_finds_coin": False})
    slain = group(("Skeleton", hit_dice // 2), ("Kobold", hit_dice - hit_dice // 2))
    scene.run(RULESET.fortunes.overcame, slain, "fight").run(inventory.gain, (), shillings)
    # Each award is shared out in whole points.
    assert all(0 <= 100 * level - hero.experience <= 1 for hero in scene.heroes)
    assert needed(scene.heroes[0]) == 100 * level
