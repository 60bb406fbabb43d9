"""Scripted dice in, and the book's result out."""

import pytest

from tests.rulesets.bx.staging import ambush, dummy, fight, foe, hero, meeting, monster, take
from undercroft.crawl.events import FightEnded
from undercroft.rulesets.bx import RULESET


def outcome(scene):
    return [event.how for event in scene.events(FightEnded)]


@pytest.mark.parametrize(("roll", "hp"), [(13, 100), (14, 96)])
def test_a_level_5_fighter_with_str_13_hits_ac_2_on_a_14(roll, hp):
    scene = fight(hero(level=5, str=13, gear="sword"), foes=dummy(ac=17))
    assert foe(take(scene, "attack:foe-1", roll, 3)).hp == hp


@pytest.mark.parametrize(("ac", "roll", "hit"), [(30, 20, True), (10, 1, False)])
def test_a_20_always_hits_and_a_1_never_does(ac, roll, hit):
    scene = fight(hero(level=6, str=18, gear="sword +3"), foes=dummy(ac=ac))
    assert (foe(take(scene, "attack:foe-1", roll, 1)).hp < 100) == hit


def test_a_two_handed_weapon_goes_after_the_monsters():
    scene = fight(hero(gear="two-handed sword"), hero(name="Bo"))
    assert scene.state.fight.order == ["2", "foes", "1"]


def test_a_character_dies_at_0_hit_points():
    scene = take(fight(hero(hp=4)), "attack:foe-1", 1, 20, 4)
    assert (scene.heroes[0].status, scene.state.over) == ("dead", "lost")


def test_foes_show_whom_they_are_going_for_and_keep_to_it():
    scene = fight(hero(), hero(name="Bo"))
    assert scene.view.battle.foes[0].intent == "going for Hild"
    take(scene, "attack:foe-1 attack:foe-1", 1, 1, 20, 3)
    assert [one.hp for one in scene.heroes] == [27, 30]


@pytest.mark.parametrize(("morale", "ended"), [((3, 4), []), ((4, 4), ["routed"])])
def test_goblins_check_morale_of_7_at_their_first_death(morale, ended):
    scene = take(fight(foes=monster("Goblin", 6)), "attack:foe-1", 20, 4, *morale)
    assert outcome(scene) == ended


def test_the_last_who_break_yield_and_can_be_spared():
    scene = fight(foes=monster("Goblin", 2), answers={"spare": "yes"})
    assert outcome(take(scene, "attack:foe-1", 20, 4, 6, 6)) == ["spared"]


def test_those_who_attack_on_sight_surprise_on_2_in_6_and_bugbears_on_3():
    def surprised(foes, roll):
        return "by surprise" in take(ambush(foes=foes), "go:east-1", roll).story

    assert [surprised(dummy(), roll) for roll in (2, 3)] == [True, False]
    assert [surprised(monster("Bugbear"), roll) for roll in (3, 4)] == [True, False]


def test_a_thief_stabs_the_surprised_at_plus_4_for_double_damage():
    scene = meeting(hero("Thief"), foes=dummy(ac=15), group={"alert": False, "asleep": True})
    take(take(scene, "attack:them"), "attack:foe-1", 11, 3)
    assert foe(scene).hp == 94


def test_a_retreat_is_struck_at_plus_2_with_no_shield():
    scene = take(fight(hero(gear="sword, chainmail, shield")), "attack:foe-1")
    take(scene, "flee", 12, 5, 6, 6)
    assert (scene.heroes[0].hp, outcome(scene)) == (25, ["fled"])
    assert not scene.heroes[0].conditions


@pytest.mark.parametrize(
    ("level", "name", "roll", "state"),
    [
        (1, "Skeleton", (3, 4), "fled"),
        (1, "Skeleton", (3, 3), ""),
        (1, "Ghoul", (5, 5), ""),
        (2, "Ghoul", (5, 4), "fled"),
        (4, "Skeleton", (1, 1), "down"),
    ],
)
def test_turning_the_undead(level, name, roll, state):
    scene = fight(hero("Cleric", level=level), hero(name="Bo"), foes=monster(name, 4))
    take(scene, "turn", *roll, 1, 1)
    assert (foe(scene).out, foe(scene, 2).out) == (state, "")


def test_only_silver_or_magic_is_offered_against_a_werewolf():
    assert "attack:foe-1" not in fight(hero(gear="sword"), foes=monster("Werewolf")).options
    armed = fight(hero(gear="sword, silver dagger"), foes=monster("Werewolf"))
    assert armed.options["attack:foe-1"].about[1] == "silver dagger"


@pytest.mark.parametrize(("calling", "status"), [("Fighter", "down"), ("Elf", "up")])
def test_a_ghoul_paralyses_all_but_elves(calling, status):
    scene = fight(hero(calling), hero(name="Bo"), foes=monster("Ghoul"))
    take(scene, "attack:foe-1 attack:foe-1", 1, 1, 20)
    assert scene.heroes[0].status == status


def test_a_wight_drains_a_level_and_its_hit_points():
    scene = take(
        fight(hero(level=3, gear="sword +1"), foes=monster("Wight")), "attack:foe-1", 1, 20
    )
    assert (scene.heroes[0].level, scene.heroes[0].most_hp, scene.heroes[0].xp) == (2, 20, 2000)


def test_a_dragon_breathes_for_its_hit_points_and_says_so_first():
    scene = fight(hero(hp=60), foes=monster("White Dragon"))
    assert scene.view.battle.foes[0].intent == "readying cold breath"
    assert take(scene, "attack:foe-1", 20, 3, 1).heroes[0].hp == 60 - (27 - 3)


def test_a_caster_who_has_been_hit_this_round_cannot_cast():
    scene = take(meeting(hero("Magic-User")), "attack:them", 1, 6, 20, 1)
    assert "cast:sleep" not in scene.options


def test_a_statue_can_be_toppled_on_a_foe():
    scene = fight(features=[{"id": "s", "name": "the statue", "glyph": "statue"}])
    take(scene, "topple:statue", 8, 3, 4, 1)
    assert foe(scene).hp == 93 and "misses" not in scene.story


def test_a_clerics_sheet_has_the_rolls_for_turning():
    sheet = RULESET.characters.sheet(hero("Cleric", level=2), {})
    assert dict(sheet.sections)["Turning undead"] == [
        "HD 1 always",
        "HD 2 on 7",
        "HD 2* on 9",
        "HD 3 on 11",
    ]
