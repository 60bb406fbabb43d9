import json

import pytest

from tests.rulesets.realms.staging import (
    HIT,
    MISS,
    SAVED,
    UNSAVED,
    battle,
    foe,
    group,
    place,
    priest,
    warrior,
    wizard,
)
from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl import events as crawl_events
from undercroft.rulesets.realms import RULESET, events
from undercroft.rulesets.realms.kit.gear import STONE, Armour, Weapon

WEAPON_HIT = (*HIT, 3)


def damage(hero, monster="Ogre", dice=WEAPON_HIT, others=()):
    scene = battle([hero, *others], monster)
    return foe(scene.script(*dice).play("attack:foe-1")).wounds


def total(hero, others=(), **options):
    """What an attack comes to when the dice show 9."""
    scene = battle([hero, *others], "Ogre", **options).script(3, 3, 3).play("attack:foe-1")
    return scene.events(events.Attack)[0].total


def test_initiative_is_3d6_a_side_and_ties_are_rerolled():
    scene = place(warrior(), {}, {"groups": [group("Kobold", alert=True)]}).play("go:east-1")
    scene.script(6, *[3] * 6, 2, 2, 2, 2, 2, 3).play("attack:foes")
    assert scene.events(events.Initiative) == [events.Initiative("foes", 6, 7)]
    assert scene.events(events.Attack)[0].name == "the kobold"


def test_an_attack_hits_when_it_equals_the_defence():
    assert damage(warrior(), "Kobold", (5, 5, 4, 2)) == 3
    assert damage(warrior(), "Kobold", (5, 4, 4, 2)) == 0


def test_18_always_hits_and_3_always_misses():
    assert damage(wizard(1), "Dragon") == 3
    assert damage(warrior(level=10, might=18), "Pickpocket", (*MISS, 6)) == 0


@pytest.mark.parametrize(
    ("hero", "attack", "dealt"),
    [
        (priest(1), 5, 3),
        (warrior(), 6, 4),
        (warrior(might=14), 7, 5),
        (warrior(might=5), 5, 3),
        (warrior("rapier", agility=18), 8, 6),
        (warrior("longsword", agility=18), 6, 4),
        (warrior("shortbow", might=18, agility=14), 7, 5),
        (warrior("axe", race="dwarf"), 7, 5),
        (warrior("longsword", race="dwarf"), 6, 4),
        (warrior("shortbow", race="elf"), 8, 6),
        (warrior("dart", race="halfling"), 8, 6),
        (warrior(Weapon("mace", corroded=True)), 5, 3),
    ],
)
def test_what_career_race_and_scores_add(hero, attack, dealt):
    assert (total(hero), damage(hero)) == (attack, dealt)


def test_two_handed_and_paired_weapons_take_the_higher_of_two_dice():
    for hero in (warrior("maul"), warrior("longbow"), warrior("dagger", paired=True)):
        assert damage(hero, dice=(*HIT, 2, 5)) == 6


def test_paired_weapons_cost_two_points_except_for_a_halfling():
    assert total(warrior("dagger", paired=True)) == 4
    assert total(warrior("dagger", paired=True, race="halfling")) == 6


def test_a_crossbow_must_be_loaded_between_shots():
    scene = battle(warrior("crossbow"), "Ogre").play("attack:foe-1")
    assert "attack:foe-1" not in scene.options
    assert "attack:foe-1" in scene.play("load").options


def test_from_the_back_a_sword_is_no_use_but_a_spear_is():
    def means(weapon):
        scene = battle([warrior(weapon, rank="back"), priest()], "Ogre")
        return scene.options["attack:foe-1"].note

    assert (means("longsword"), means("spear"), means("dagger")) == ("stone", "spear", "dagger")


def test_only_foes_that_outnumber_the_front_rank_reach_the_back():
    scene = battle([warrior(), wizard()], ("Skeleton", 2), dice=(*MISS, 2, *MISS))
    assert [attack.target for attack in scene.events(events.Attack)] == ["Wulf", "Odo"]


def test_archers_shelter_behind_their_own_front_rank():
    assert "attack:foe-2" not in battle(warrior(), "Thief", "Poacher").options
    assert "attack:foe-2" in battle(warrior("longbow"), "Thief", "Poacher").options


def test_a_magic_weapon_rerolls_its_lowest_die_and_adds_to_damage():
    assert damage(warrior(Weapon("mace", 1)), dice=(6, 1, 6, 6, 3)) == 5


def test_the_number_of_dice_to_reroll_is_declared_once():
    scene = battle(warrior(Weapon("mace", 2), level=5), "Ogre").script(6, 5, 1, 2)
    scene.play("attack:foe-1", "no", "1")
    assert scene.events(events.Attack)[0].total == 14
    assert foe(scene).wounds == 0


def test_magic_armour_has_the_attackers_highest_die_rerolled():
    hero = warrior(armour=Armour("mail", 1))
    assert battle(hero, "Ogre", dice=(6, 4, 4, 5)).heroes[0].wounds == 0
    assert battle(warrior(armour="mail"), "Ogre", dice=(6, 4, 4, 5)).heroes[0].wounds == 5


def test_luck_rerolls_one_miss_a_battle_if_the_roll_is_under_it():
    scene = battle(warrior(level=5), "Ogre", answers={"luck-attack": "yes"})
    scene.script(*MISS, 3, 3, 3, *HIT, 2).play("attack:foe-1")
    assert foe(scene).wounds == 3
    assert foe(scene.script(*MISS, *MISS).play("attack:foe-1")).wounds == 3
    assert len(scene.events(events.Checked)) == 1


def test_a_luck_roll_that_equals_the_score_fails():
    scene = battle(warrior(level=5), "Ogre", answers={"luck-attack": "yes"})
    scene.script(*MISS, 3, 3, 4).play("attack:foe-1")
    assert scene.events(events.Checked)[0].how == "unlucky"


def test_luck_cancels_a_hit():
    scene = battle(warrior(luck=12), "Ogre", dice=(*HIT, 1, 1, 1), answers={"luck-dodge": "yes"})
    assert scene.heroes[0].wounds == 0
    assert "sheer luck" in scene.story


def test_luck_carries_a_swing_to_a_second_foe():
    scene = battle(warrior(luck=12), ("Ogre", 2)).script(1, 1, 1, *HIT, 2, *HIT, 4).play("sweep")
    assert (foe(scene, 1).wounds, foe(scene, 2).wounds) == (3, 5)
    assert "sweep" not in scene.options


@pytest.mark.parametrize(("race", "dealt"), [("human", 9 + 4), ("halfling", 9 + 9)])
def test_a_lucky_strike_adds_a_die_once_a_battle_or_twice_for_a_halfling(race, dealt):
    scene = battle(warrior(race=race, luck=12), "Ogre", answers={"lucky-strike": "yes"})
    for _ in range(2):
        scene.script(*WEAPON_HIT, 1, 1, 1, 5).play("attack:foe-1")
    assert foe(scene).wounds == dealt


def test_a_halfling_has_two_luck_checks():
    scene = battle(warrior(race="halfling", luck=12), "Ogre", answers={"luck-attack": "yes"})
    scene.play("attack:foe-1", "attack:foe-1", "attack:foe-1")
    assert len(scene.events(events.Checked)) == 2


@pytest.mark.parametrize(("interval", "spent"), [("battle", 0), ("day", 1)])
def test_luck_returns_as_often_as_the_table_says(interval, spent):
    scene = battle(
        warrior(luck=12), "Kobold", answers={"luck-attack": "yes"}, house={"luck": interval}
    )
    scene.script(*MISS, 1, 1, 1, *HIT, 6).play("attack:foe-1")
    assert scene.state.fight is None
    assert scene.heroes[0].luck_checks == spent


def fallen_priest(**options):
    return battle([priest(hit_points=2), warrior(rank="back")], "Kobold", dice=(*HIT, 6), **options)


@pytest.mark.parametrize(("save", "status"), [(SAVED, "up"), (UNSAVED, "dead")])
def test_the_fallen_save_after_the_fight(save, status):
    scene = fallen_priest()
    assert scene.heroes[0].status == "down"
    scene.script(*HIT, 6, *save).play("attack:foe-1")
    assert (scene.heroes[0].status, scene.heroes[0].hp) == (status, int(status == "up"))


def test_death_at_zero_is_a_switch():
    assert fallen_priest(house={"death_at_zero": True}).heroes[0].status == "dead"


def test_a_failed_agility_check_costs_a_parting_attack_but_not_the_escape():
    scene = battle(warrior(), "Kobold").script(6, 6, 6, *HIT, 4).play("flee")
    assert (scene.state.area, scene.heroes[0].wounds) == ("1", 4)


def test_slow_foes_and_guards_let_the_party_go():
    for scene in (battle(warrior(), "Skeleton"), battle(warrior(), "Ogre", foes={"guards": True})):
        assert not scene.play("flee").events(events.Checked)
        assert scene.state.area == "1"


def test_bandits_rob_a_beaten_party_and_others_kill_it():
    robbed = battle(warrior(hit_points=1, armour="mail", pence=900), "Poacher", dice=(*HIT, 6))
    hero = robbed.heroes[0]
    assert (hero.hp, hero.weapon, hero.armour, robbed.state.coins) == (1, STONE, None, 0)
    assert battle(warrior(hit_points=1), "Kobold", dice=(*HIT, 6)).state.over == "lost"


def test_no_gang_spares_a_party_twice():
    scene = battle(warrior(hit_points=1), "Poacher")
    scene.state.world.attempted.add(f"robbed/{scene.state.fight.group}")
    scene.script(*HIT, 6).play("hold")
    assert scene.state.over == "lost"


def test_a_spared_foe_says_what_lies_next_door():
    scene = battle(warrior(), "Kobold", answers={"spare": "yes"})
    scene.script(*HIT, 6).play("attack:foe-1")
    assert scene.events(crawl_events.FightEnded)[0].how == "spared"
    assert "3" in scene.state.world.mapped


@pytest.mark.parametrize(
    ("wounds", "guards", "end"), [(1, False, "broke-off"), (1, True, "fled"), (0, False, "fled")]
)
def test_after_twenty_rounds_hurt_foes_break_off_and_others_prevail(wounds, guards, end):
    scene = battle(warrior(), "Goblin", foes={"guards": guards})
    foe(scene).wounds = wounds
    scene.play(*["hold"] * 20)
    assert scene.events(crawl_events.FightEnded) == [crawl_events.FightEnded(end, 20)]


def test_the_dead_stay_dead_and_stolen_gold_waits_for_the_next_fight():
    scene = battle(warrior(pence=10000, might=18), "Kobold", "Thief", dice=(*MISS, *HIT, 1, 4))
    scene.script(*HIT, 6).play("attack:foe-1", "flee", "go:east-1", "attack:foes")
    assert ([c.kind for c in scene.state.fight.creatures], scene.state.coins) == (["thief"], 36)
    assert scene.script(*HIT, 6).play("attack:foe-1").state.coins == 100


def test_fight_on_stops_when_someone_is_badly_hurt():
    scene = battle(warrior(hit_points=9), "Goblin").script(*MISS, *MISS, *MISS, *HIT, 6)
    assert scene.play("fight-on").state.fight.round == 3


def test_fight_on_is_not_offered_while_it_would_stop_at_once():
    assert "fight-on" in battle(warrior(hit_points=7), "Ogre").options
    offered = battle(warrior(hit_points=7, wounds=6), "Ogre").options
    assert "flee" in offered and "fight-on" not in offered


def test_nobody_who_has_fallen_gets_a_turn():
    scene = battle(warrior(), ("Kobold", 2)).script(*HIT, 6).play("attack:foe-1")
    assert [e.name for e in scene.events(events.Attack)] == ["Wulf", "the second kobold"]


def ruled(rule):
    return {"rules": [{"rule": rule}]}


@pytest.mark.parametrize(
    ("rule", "weapon", "attack"),
    [
        ("no-sight", "mace", 4),
        ("weightless", "mace", 4),
        ("wet", "longbow", 5),
        ("slow", "mace", 6),
    ],
)
def test_area_rules_that_spoil_an_attack(rule, weapon, attack):
    scene = battle(warrior(weapon), "Ogre", room=ruled(rule)).script(3, 3, 3).play("attack:foe-1")
    assert next(e.total for e in scene.events(events.Attack) if e.name == "Wulf") == attack


@pytest.mark.parametrize(
    ("rule", "weapon"), [("no-large-weapons", "maul"), ("no-missiles", "longbow")]
)
def test_area_rules_that_forbid_a_weapon(rule, weapon):
    scene = battle(warrior(weapon, spares=[Weapon("club")]), "Ogre", room=ruled(rule))
    assert scene.options["attack:foe-1"].note == "club"


@pytest.mark.parametrize(("rule", "ac"), [("no-armour", 7), ("no-shields", 14), ("wet", 15)])
def test_area_rules_that_take_armour_away(rule, ac):
    scene = battle(warrior(armour="mail", shield=True), "Ogre", room=ruled(rule), dice=MISS)
    assert scene.events(events.Attack)[0].points == ac


def test_no_magic_means_none():
    scene = battle(wizard(), "Ogre", room=ruled("no-magic"))
    assert not [key for key in scene.options if key.startswith("cast")]


def test_the_dark_hinders_a_dwarf_less():
    def groping(race):
        scene = battle(warrior(race=race), "Ogre")
        scene.state.fight.dark = True
        return scene.refresh().script(3, 3, 3).play("attack:foe-1").events(events.Attack)[0].total

    assert (groping("human"), groping("dwarf")) == (4, 5)


def test_a_referee_can_add_change_and_remove_foes():
    scene, combat = battle(warrior(), "Kobold"), RULESET.combat
    scene.run(combat.add_foe, scene.state.fight, group("Ogre").members[0])
    scene.run(combat.set_number, scene.state.fight, "foe-2", "armour_class", 9)
    scene.run(combat.remove_foe, scene.state.fight, "foe-1")
    assert scene.options["attack:foe-2"].chance == pytest.approx(81 / 216)
    assert (
        scene.run(combat.set_number, scene.state.fight, "foe-2", "hit_points", 0).state.fight
        is None
    )


def test_a_referee_can_add_the_adventures_own_monster_or_any_in_the_bestiary():
    stats = {"level": 2, "moved": {}}
    eel = Creatures(name="Bog Eel", singular="bog eel", plural="bog eels", count=3, numbers=stats)
    scene = battle(
        warrior(),
        "Kobold",
        floor={"wanderers": [Group(id="eels", name="eels", folk="vermin", members=[eel])]},
    )
    for kind in ("Bog Eel", "Dragon"):
        scene.runner.rule(json.dumps({"do": "addfoe", "kind": kind}))
    added = [(each.name, each.block.hit_dice) for each in scene.state.fight.creatures[1:]]
    assert added == [("the new bog eel", 2), ("the new dragon", 10)]
