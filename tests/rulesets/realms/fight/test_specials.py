import pytest

from tests.rulesets.realms.staging import (
    HIT,
    MISS,
    SAVED,
    UNSAVED,
    battle,
    cast,
    conditions,
    foe,
    group,
    place,
    priest,
    warrior,
    wizard,
)
from undercroft.adventure.contents import Creatures
from undercroft.crawl import clock
from undercroft.crawl.moves import reactions
from undercroft.errors import RuleError
from undercroft.rulesets.realms import RULESET, events
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.kit.gear import MagicItem


@pytest.mark.parametrize(
    ("monster", "die", "points"), [("Giant Bug", 1, 1), ("Giant Bug", 6, 5), ("Giant Snake", 6, 7)]
)
def test_the_bug_has_a_point_less_than_its_die_and_the_snake_one_more(monster, die, points):
    enemy = group(monster)
    scene = place(warrior(), {"groups": [enemy]}).script(die).run(reactions.provoke, enemy, "foes")
    assert foe(scene).hit_points == points


@pytest.mark.parametrize(
    ("monster", "condition"),
    [
        ("Giant Rat", "diseased"),
        ("Giant Snake", "poisoned"),
        ("Vampire", "diseased"),
        ("Cellar Creeper", "poisoned"),
    ],
)
def test_a_second_attack_against_might_sickens(monster, condition):
    hero = battle(warrior(), monster, dice=(*HIT, 2, *HIT)).heroes[0]
    assert (conditions(hero), hero.wounds) == ([condition], 2)
    assert conditions(battle(warrior(), monster, dice=(*HIT, 2, *MISS)).heroes[0]) == []


def test_an_ogre_stuns_until_a_saving_throw():
    scene = battle(warrior(), "Ogre", dice=(*HIT, 2, *HIT, *UNSAVED, *MISS, *SAVED))
    assert scene.story.count("Wulf reels") == 2
    assert (scene.state.fight.round, scene.heroes[0].wounds) == (3, 2)


@pytest.mark.parametrize(
    ("weapon", "dealt"), [("spear", 2), ("longsword", 3), ("mace", 4), ("poleaxe", 4)]
)
def test_a_skeleton_resists_points_and_edges(weapon, dealt):
    scene = battle(warrior(weapon), "Skeleton").script(*HIT, 3).play("attack:foe-1")
    assert foe(scene).wounds == dealt


def felled_troll(*heroes, then=()):
    scene = battle([warrior(rank="back", weapon="spear"), *heroes], "Troll")
    foe(scene).wounds = 23
    return scene.refresh().script(*HIT, 6, *then).play("attack:foe-1")


def test_a_troll_gets_up_again_with_a_die_of_hit_points():
    troll = foe(felled_troll(then=[4]))
    assert (troll.status, troll.hp) == ("up", 4)


def test_a_torch_or_a_light_spell_finishes_a_fallen_troll():
    assert felled_troll(priest()).play("burn:foe-1").state.fight is None
    assert cast(felled_troll(wizard(1)), "light", "foe-1").state.fight is None


def test_a_troll_that_has_felt_fire_stays_down():
    scene = battle(warrior(), "Troll").script(*HIT, 1).play("burn:foe-1")
    foe(scene).wounds = 23
    assert scene.refresh().script(*HIT, 6).play("attack:foe-1").state.fight is None


def test_a_pickpocket_attacks_understanding_takes_gold_and_runs():
    scene = battle(warrior(pence=10000, understanding=14), "Pickpocket", dice=(*HIT, 3))
    assert scene.events(events.Attack)[0].points == 11
    assert (scene.heroes[0].wounds, scene.state.coins) == (0, 100 - 3 * 16)
    assert (scene.play("hold").state.fight, scene.state.coins) == (None, 52)


def test_a_thief_hurts_and_steals_and_gives_it_back_when_beaten():
    scene = battle(warrior(pence=10000, might=18), "Thief", dice=(*HIT, 2, 4))
    assert (scene.heroes[0].wounds, scene.state.coins) == (2, 36)
    for _ in range(2):
        scene.script(*HIT, 6).play("attack:foe-1")
    assert scene.state.coins == 100


def test_a_brigand_takes_two_objects_or_two_dice_of_gold():
    assert battle(warrior(pence=20000), "Brigand", dice=(*HIT, 2, 4, 5)).state.coins == 200 - 9 * 16
    hero = warrior(wonders=[MagicItem("healing")] * 3)
    assert len(battle(hero, "Brigand", dice=(*HIT, 2)).heroes[0].wonders) == 1


def test_a_warlock_has_a_bolt_an_illusion_and_a_drain():
    bolt = battle(warrior(armour="full plate"), "Warlock", dice=(1, 3, 3, 2, 4))
    assert (bolt.events(events.Attack)[0].defence, bolt.heroes[0].wounds) == ("Agility", 4)
    assert "fights the empty air" in battle(warrior(), "Warlock", dice=(5, *HIT, *SAVED)).story
    drained = battle(warrior(), "Warlock", dice=(6, *HIT))
    assert drained.heroes[0].score("might") == 7
    assert drained.play("flee").heroes[0].score("might") == 10


def test_kobolds_gain_one_for_each_neighbour():
    scene = battle(warrior(), ("Kobold", 3), dice=())
    assert [attack.total for attack in scene.events(events.Attack)] == [0, 1, 0]


def test_a_drakes_fireball_attacks_the_agility_of_one_rank_for_3d6():
    party = [warrior(), priest(), wizard()]
    scene = battle(party, "Fire Drake", dice=(5, 2, 3, 4, *HIT, *HIT))
    assert [hero.wounds for hero in scene.heroes] == [9, 9, 0]


def test_a_dragons_breath_reaches_everyone_for_6d6():
    scene = battle([warrior(), wizard()], "Dragon", dice=(6, *[2] * 6, *HIT, *HIT))
    assert [hero.wounds for hero in scene.heroes] == [12, 12]


def test_a_dragons_thrall_attacks_a_friend_until_a_saving_throw():
    scene = battle([warrior(), priest()], "Dragon", dice=(4, *HIT, *MISS, 1, 1, 1, *HIT, 3, *SAVED))
    assert (scene.heroes[1].wounds, conditions(scene.heroes[0])) == (4, [])


@pytest.mark.parametrize("hero", [warrior(level=9), warrior(race="elf")])
def test_no_dragon_controls_an_elf_or_a_ninth_level_warrior(hero):
    scene = battle(hero, "Dragon", dice=(4, *HIT))
    assert (scene.state.fight.round, conditions(scene.heroes[0])) == (1, [])


def test_a_hag_sings_all_but_elves_to_sleep_and_a_wound_wakes_them():
    assert "sleeps" not in battle(warrior(race="elf"), "Marsh Hag", dice=(5, *HIT)).story
    scene = battle(warrior(), "Marsh Hag", dice=(5, *HIT, *UNSAVED, 1, *HIT, 1, 1))
    assert "Wulf sleeps" in scene.story
    assert (scene.heroes[0].wounds, conditions(scene.heroes[0])) == (2, [])


def test_a_halfling_has_two_more_against_magic_and_fear():
    for monster, dice in (("Warlock", (1,)), ("Black Shuck", (5,))):
        scene = battle(warrior(race="halfling"), monster, dice=dice)
        assert scene.events(events.Attack)[0].points == 8
    assert "getting away" in battle(warrior(), "Ghost", dice=(5, *HIT, *SAVED)).story


def test_a_wight_curses_and_an_ettin_strikes_twice():
    cursed = battle(warrior(), "Barrow Wight", dice=(*HIT, 1, 1, *HIT)).heroes[0]
    assert conditions(cursed) == ["cursed"]
    assert len(battle(warrior(), "Ettin", dice=()).events(events.Attack)) == 2


@pytest.mark.parametrize(
    ("hero", "total"),
    [
        (warrior(), 4),
        (priest(), 2),
        (warrior(kit=["garlic"]), 2),
        (warrior(kit=["silver charm"]), 2),
    ],
)
def test_garlic_silver_and_holy_symbols_ward_off_a_vampire(hero, total):
    assert battle(hero, "Vampire", dice=()).events(events.Attack)[0].total == total


COFFIN = {"features": [{"id": "rules-coffin-1", "name": "the box", "tags": ["coffin"]}]}


def beaten_vampire(room):
    scene = battle(warrior(), "Vampire", room=room)
    foe(scene).wounds = 34
    return scene.refresh().script(*HIT, 6).play("attack:foe-1")


def test_a_beaten_vampire_escapes_as_a_bat_and_is_whole_again_in_a_day():
    scene = beaten_vampire(COFFIN)
    assert "bat" in scene.story
    assert scene.play("rest").state.fight is None
    scene.run(clock.spend, 18 * 60).script(*[6] * 9).play("rest")
    assert foe(scene).hp == 36
    assert scene.heroes[0].experience == 60


def test_a_stake_in_its_coffin_ends_a_vampire():
    scene = beaten_vampire(COFFIN).play("search:box", "stake").run(clock.spend, 24 * 60)
    assert scene.play("rest").state.fight is None


def test_sunlight_burns_a_vampire_and_lets_it_die():
    sunny = {"features": [{"id": "sun", "name": "the skylight", "tags": ["sunlight"]}]}
    assert foe(battle(warrior(), "Vampire", room=sunny, dice=[5])).wounds == 5
    assert "bat" not in beaten_vampire(sunny).story


def test_a_broken_stat_block_is_refused_by_name():
    kind = Creatures(name="Blob", singular="blob", plural="blobs", numbers={"hit_dice": 0})
    with pytest.raises(RuleError, match=r"'Blob'.*hit_dice"):
        RULESET.reference.stat_lines(group("Kobold").model_copy(update={"members": (kind,)}))


def test_a_monster_can_be_given_as_a_level_and_the_points_moved():
    numbers = {"level": 1, "moved": {"ac": 3, "understanding": -3}, "specials": ["pack"]}
    block = block_of(Creatures(name="Imp", singular="imp", plural="imps", numbers=numbers))
    assert (block.attack, block.defences, block.specials) == (-4, (14, 11, 11, 8), ("pack",))
    with pytest.raises(RuleError, match="cannot be built"):
        block_of(Creatures(name="Imp", singular="imp", plural="imps", numbers={"level": "high"}))
