"""The figures that players and the referee are shown."""

import json

import pytest

from tests.rulesets.realms.staging import battle, foe, place, priest, warrior
from undercroft.crawl import endings
from undercroft.crawl.campaign import Campaign, conclude, next_delve
from undercroft.engine.events import REFEREE
from undercroft.errors import RuleError
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.events import Noted


def set_number(scene, who, name, value):
    scene.runner.rule(json.dumps({"do": "set", "who": who, "name": name, "value": value}))
    return scene


def health(scene):
    hero = scene.heroes[0]
    return hero.hp, hero.hit_points, hero.fatigue, hero.status


def test_hit_points_are_those_that_are_left():
    scene = place(priest(hit_points=13, wounds=5, fatigue=4))
    assert health(set_number(scene, "1", "hit_points", 7)) == (7, 13, 4, "up")
    assert health(set_number(scene, "1", "hit_points", 12)) == (12, 13, 1, "up")
    with pytest.raises(RuleError, match="from 0 to 13"):
        set_number(scene, "1", "hit_points", 14)


def test_a_new_maximum_fells_nobody():
    scene = place(warrior(hit_points=13, wounds=9))
    assert health(set_number(scene, "1", "maximum_hit_points", 7)) == (4, 7, 0, "up")
    assert health(set_number(scene, "1", "maximum_hit_points", 3)) == (3, 3, 0, "up")


def test_a_foes_hit_points_are_those_that_are_left_too():
    scene = battle(warrior(), "Ogre")
    whole = foe(scene).hit_points
    set_number(set_number(scene, "foe:foe-1", "hit_points", 2), "foe:foe-1", "hit_points", 5)
    assert (foe(scene).hp, foe(scene).hit_points) == (5, whole)


def test_only_the_referee_hears_what_a_secret_roll_came_to():
    scene = battle(warrior(), "Ogre")
    notes = [told for told in scene.runner.told if isinstance(told[0], Noted)]
    assert notes == [(Noted("hit-points", "the ogre", count=foe(scene).hit_points), REFEREE)]


def test_making_a_character_shows_figures_prices_and_the_money_left():
    scene, narrator = place([], party=[sheet()]), RULESET.narrator

    def shown(key):
        option = scene.options[key]
        return narrator.question(scene.question), narrator.label(option), option.note

    scene.dice.then = 5
    scene.play("create")
    assert shown("elf")[:2] == (
        "Might 15, Agility 15, Understanding 15, Luck 15. Which race?",
        "Elf: warrior or wizard, up to level 8",
    )
    scene.play("elf")
    assert "5 + 1d6 hit points" in shown("warrior")[1]
    scene.play("warrior", "say Ann", "say", "say", "say", "15")
    assert shown("mace") == (
        "Ann has 100 shillings. Which weapon?",
        "Mace: 16 shillings",
        "1d6, bashing",
    )
    scene.play("mace")
    assert shown("mail") == (
        "Ann has 84 shillings left. Which armour?",
        "Mail: 80 shillings",
        "Armour Class 14",
    )
    assert "Ann has 4 shillings left" in scene.play("mail").story


def sheet():
    scores = dict.fromkeys(("might", "agility", "understanding", "luck"), 10)
    return {"name": "Odo", "career": "warrior"} | scores


def test_the_healer_the_guild_and_hired_help_all_say_what_they_cost():
    scene = place([warrior(experience=100), priest(2, status="dead")], house={"training": True})
    scene.state.coins = 2000
    story = scene.refresh().play("town", "raise:2", "train:1", "hire:footman").story
    assert all(f" {price} shillings" in story for price in (800, 50, 116))


def hob():
    return warrior(name="Hob", hired=True, job="footman")


def test_a_hireling_goes_on_to_the_next_adventure():
    scene = place([warrior(), hob()], party=[sheet()]).run(endings.finish, "won")
    assert "Hob will go on with the party, at 80 shillings" in scene.story
    campaign = conclude(Campaign("saga", "realms"), scene.delve, "game")
    heroes = next_delve(scene.delve.site, RULESET, campaign).state.heroes
    assert [(hero.name, hero.hired) for hero in heroes] == [("Wulf", False), ("Hob", True)]


def test_a_hireling_with_nobody_to_serve_is_seen_to_leave():
    scene = place([warrior(status="dead"), hob()]).run(endings.finish, "withdrew")
    assert (scene.heroes[1].status, "Hob has nobody left" in scene.story) == ("retired", True)
