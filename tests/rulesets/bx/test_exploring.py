"""Turns, tests, wanderers, experience and town."""

import pytest

from tests.rulesets.bx.staging import dummy, hero, meeting, room, take
from tests.scenes import Scene, row
from undercroft.adventure.contents import Test
from undercroft.crawl import inventory
from undercroft.errors import RuleError
from undercroft.rulesets.bx import RULESET

ROAMERS = {"id": "w", "name": "the roamers", "folk": "raiders", "members": [dummy()]}


@pytest.mark.parametrize(("gear", "minutes"), [("dagger", 2), ("leather", 3), ("plate mail", 5)])
def test_thirty_feet_take_longer_in_armour(gear, minutes):
    assert take(room(hero(gear=gear)), "go:east-1").state.minutes == minutes


def test_treasure_slows_a_party_that_has_no_mule():
    def minutes(gear):
        scene = room(hero(gear=gear)).run(inventory.gain, (), 500)
        return take(scene, "go:east-1").state.minutes

    assert (minutes("plate mail"), minutes("plate mail, mule")) == (10, 5)


def test_the_party_rests_for_one_turn_in_six():
    scene = room()
    scene.state.minutes = 50
    assert take(scene, "go:east-1").state.minutes == 62


@pytest.mark.parametrize(
    ("check", "reaction", "attitudes"),
    [
        (2, (1, 1), []),
        (1, (2, 3), ["hostile"]),
        (1, (3, 3), ["neutral"]),
        (1, (6, 6), ["friendly"]),
    ],
)
def test_wanderers_come_on_1_in_6_every_two_turns_and_roll_a_reaction(check, reaction, attitudes):
    scene = room(floor={"wanderers": [ROAMERS]})
    scene.state.minutes = 20
    take(scene, "go:east-1", check, 1, *reaction)
    assert [group.attitude for group in scene.view.groups] == attitudes


def test_doors_go_by_strength_and_locks_by_a_thiefs_percentage():
    def chances(*party):
        scene = Scene(RULESET, row({}, {}, links=[{"kind": "locked"}]), party).play("go:east-1")
        return {k[:-7]: o.chance for k, o in scene.options.items() if k[:4] in ("pick", "forc")}

    assert chances(hero(str=16)) == {"force": pytest.approx(4 / 6)}
    thief = hero("Thief", level=3, gear="thieves' tools")
    assert chances(thief) == {"pick": 0.25, "force": pytest.approx(2 / 6)}


def test_everyone_searches_and_an_elf_finds_on_2_in_6():
    chance = room(hero(), hero("Elf", "Bo")).options["search"].chance
    assert chance == pytest.approx(1 - 5 / 6 * 4 / 6)


def test_gold_is_experience_in_town_and_nobody_rises_two_levels():
    scene = room(hero(str=16), hero("Thief", "Bo")).run(inventory.gain, (), 6000)
    assert [one.xp for one in scene.heroes] == [0, 0]
    take(scene, "town", then=4)
    assert [(h.xp, h.level, h.most_hp) for h in scene.heroes] == [(3300, 2, 34), (2399, 2, 34)]


def test_a_retainer_is_hired_on_9_and_takes_half_a_share_and_half_the_experience():
    scene = take(room(hero(coins=200), answers={"retainer": "fighter"}), "town")
    take(scene, "hire:1", 3, 4, 4, 5)
    assert (scene.heroes[1].hired, scene.heroes[1].loyalty, scene.state.coins) == (True, 7, 100)
    take(take(scene, "return").run(inventory.gain, (), 300), "town")
    assert (scene.state.coins, [one.xp for one in scene.heroes]) == (300, [150, 82])


def test_the_key_prints_the_rolls_that_play_makes():
    def printed(purpose, skill, band):
        return RULESET.reference.procedure(purpose, Test(skill=skill, band=band), 1)

    assert printed("approach", "swimming", "difficult") == "STR check at -2"
    assert printed("force", "lifting", "moderate") == "2 in 6, plus the STR modifier"
    assert printed("parley", "bluff", "difficult") == "a reaction roll of 8 or more"
    scene = meeting(group={"parley": {"skill": "bluff", "band": "difficult"}})
    assert scene.options["parley:them"].chance == pytest.approx(15 / 36)


def test_a_character_is_made_step_by_step():
    scene = room(answers={"name": "say Ada", "class": "cleric", "alignment": "lawful"})
    scene.answers |= {"adjust": ["str-wis", "done"], "shop": ["usual", "done"]}
    made = []
    scene.script(*[4] * 18, 2, 5, 4, 4, 4)
    scene.run(lambda delve: made.append(RULESET.characters.create(delve, 1)))
    (ada,) = made
    assert (ada.scores, ada.hp, ada.spells) == ((10, 12, 13, 12, 12, 12), 5, [])
    assert (ada.figures.ac, ada.coins) == (17, 120 - 5 - 25 - 60 - 2 - 10)


def test_a_sheet_is_read_as_players_write_it():
    gear = "+1 sword, Chain mail, shield, 6 torches, rope (50'), sword +1, +3 against undead"
    made = hero(xp="4,100", dex=13, gear=gear)
    assert (made.level, made.figures.ac, len(made.gear)) == (3, 16, 5)


@pytest.mark.parametrize(
    ("calling", "lines", "fault"),
    [
        ("Cleric", {"gear": "sword"}, "cannot use Hild's sword"),
        ("Dwarf", {"con": 8}, "needs CON 9"),
        ("Magic-User", {"spells": "Fireball"}, "cannot cast Fire Ball"),
        ("Fighter", {"level": 7}, "from 1 to 6"),
        ("Paladin", {}, "no class called"),
    ],
)
def test_a_sheet_that_breaks_a_rule_is_refused_with_it(calling, lines, fault):
    with pytest.raises(RuleError, match=fault):
        hero(calling, **lines)
