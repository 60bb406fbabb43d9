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
)
from undercroft.crawl import clock, party
from undercroft.crawl import events as crawl_events
from undercroft.crawl.state import Condition
from undercroft.errors import RuleError
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.catalogue import POWERS
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.magic import book
from undercroft.rulesets.realms.perils import health


def attacks_by(scene, name):
    return [attack for attack in scene.events(events.Attack) if attack.name == name]


def test_a_power_costs_twice_its_level_and_no_healing_gives_that_back():
    scene = cast(place(priest(3, wounds=2)), "healing-touch", dice=[6])
    assert (scene.heroes[0].wounds, scene.heroes[0].fatigue) == (0, 4)
    assert scene.events(crawl_events.Used) == [crawl_events.Used("Healing Touch")]
    assert scene.play("rest").heroes[0].fatigue == 0


def test_nobody_prays_themselves_to_death_unless_the_table_allows_it():
    scene = place(priest(3, hit_points=5, wounds=1))
    assert "cast:healing-touch:1" not in scene.options
    with pytest.raises(RuleError, match="keep at least 1"):
        scene.run(book.cast, scene.heroes[0], POWERS["Healing Touch"])
    last = battle([priest(hit_points=2), warrior()], "Ogre", house={"last_act": True})
    assert cast(last, "slow-enemy", "foe-1").heroes[0].status == "down"


def test_create_medicine_heals_1d3_and_the_level_now_or_later():
    scene = cast(place(priest(2, herbs=2, pots=1, wounds=20)), "create-medicine", "1", dice=[5])
    assert scene.heroes[0].wounds == 15
    hero = cast(scene, "create-medicine", "pot").heroes[0]
    assert (hero.herbs, hero.pots, hero.wonders) == (0, 0, [MagicItem("medicine", level=2)])
    assert scene.script(2).play("use:medicine:1").heroes[0].wounds == 12


def test_healing_touch_heals_1d6_and_the_level_and_gets_the_fallen_up():
    scene = battle([priest(3), warrior(wounds=40, status="down")], "Ogre")
    hero = cast(scene, "healing-touch", dice=[4]).heroes[1]
    assert (hero.hp, hero.status) == (7, "up")


def test_cure_disease_ends_poison_too_and_restores_the_scores():
    ills = [
        Condition("poisoned", 0, "might", -4),
        Condition("diseased", 0, "might understanding", -1),
    ]
    scene = place([priest(5), warrior(conditions=ills)])
    assert scene.heroes[1].score("might") == 5
    assert cast(scene, "cure-disease").heroes[1].score("might") == 10


def test_healing_aura_heals_everyone_2d6_and_twice_the_level():
    scene = cast(place([priest(7, wounds=25), warrior(wounds=30)]), "healing-aura", dice=[2, 3])
    assert [hero.wounds for hero in scene.heroes] == [6, 11]


def test_raise_dead_restores_full_health_and_takes_back_the_legacy():
    scene = place([priest(), priest(2, wounds=40)])
    scene.run(party.bury, scene.heroes[1])
    assert scene.state.world.legacies
    hero = cast(scene, "raise-dead").heroes[1]
    assert (hero.status, hero.hp, scene.state.world.legacies) == ("up", 40, [])


def test_detect_evil_finds_it_next_door_and_gives_an_edge():
    scene = cast(place(priest(1), {}, {"groups": [group("Skeleton", evil=True)]}), "detect-evil")
    assert "evil close by: east" in scene.story
    scene.play("go:east-1", "attack:foes")
    assert scene.options["attack:foe-1"].chance == pytest.approx(56 / 216)
    assert (
        "no evil" in cast(place(priest(1), {}, {"groups": [group("Kobold")]}), "detect-evil").story
    )


def test_powers_against_evil_are_not_offered_against_anything_else():
    assert "cast:holy-blast" not in battle(priest(), "Ogre").options
    assert "cast:holy-blast" in battle(priest(), "Ogre", foes={"evil": True}).options


def test_repel_evil_sends_them_running_until_they_save():
    scene = battle(priest(3), ("Skeleton", 2))
    cast(scene, "repel-evil", "understanding", dice=(*HIT, *HIT, *UNSAVED, *SAVED))
    assert (conditions(foe(scene, 1)), conditions(foe(scene, 2))) == (["terrified"], [])
    assert foe(scene.play("hold"), 1).status == "fled"
    assert not attacks_by(scene, "the first skeleton")


def test_restrain_evil_leaves_them_open_to_all_but_a_natural_3():
    scene = cast(battle(priest(5), "Vampire"), "restrain-evil", "understanding", dice=HIT)
    assert scene.options["attack:foe-1"].chance == pytest.approx(215 / 216)
    assert not attacks_by(scene, "the vampire")


def test_holy_blast_deals_a_die_a_level_to_the_evil_alone():
    scene = battle(priest(7), "Barrow Wight", "Ogre")
    cast(scene, "holy-blast", "might", dice=(*[3] * 7, *HIT))
    assert (foe(scene, 1).wounds, foe(scene, 2).wounds) == (21, 0)


def test_banish_evil_removes_even_a_vampire_by_a_chosen_defence():
    scene = cast(battle(priest(), "Vampire"), "banish-evil", "ac", dice=(4, 3, 3))
    assert scene.state.fight is None
    assert "outer darkness" in scene.story


def test_say_grace_makes_a_meal_once_a_day():
    scene = place([priest(1), warrior()])
    scene.state.rations, scene.heroes[1].conditions = 0, [Condition("hungry")]
    cast(scene.refresh(), "say-grace")
    assert (scene.state.rations, conditions(scene.heroes[1])) == (1, [])
    scene.state.rations = 0
    assert "cast:say-grace:1" not in scene.refresh().options


def test_bless_adds_half_the_level_for_the_battle_and_does_not_stack():
    scene = battle(priest(5), "Ogre")
    for _ in range(2):
        cast(scene, "bless", "1:weapon")
    assert attacks_by(scene.script(3, 3, 3).play("attack:foe-1"), "Edda")[0].total == 12
    assert conditions(scene.play("flee").heroes[0]) == []


def test_outside_a_battle_bless_lasts_an_hour_on_armour_or_a_score():
    scene = cast(cast(place(priest(3, armour="mail")), "bless", "1:luck"), "bless", "1:armour")
    assert (scene.heroes[0].score("luck"), scene.heroes[0].defence("ac")) == (12, 16)
    assert len(scene.run(clock.spend, 59).heroes[0].conditions) == 2
    assert scene.run(clock.spend, 1).heroes[0].conditions == []


def test_remove_curse_frees_the_party_and_its_cursed_things():
    scene = place([priest(5), warrior(wonders=[MagicItem("ring")])])
    scene.run(health.afflict, scene.heroes[1], "cursed")
    hero = cast(scene, "remove-curse").heroes[1]
    assert (hero.conditions, hero.wonders) == ([], [])


def test_divine_might_adds_the_level_to_might():
    assert cast(place([priest(7), warrior()]), "divine-might", "2").heroes[1].score("might") == 17


def test_armour_of_faith_raises_every_defence_and_the_excess_forces_rerolls():
    scene = battle([priest(rank="back"), warrior(armour="leather")], "Ogre")
    scene.answers["armour-reroll"] = "yes"
    hero = cast(scene, "armour-of-faith", "2").heroes[1]
    assert (hero.defence("ac"), hero.defence("might")) == (18, 15)
    assert scene.script(*HIT, 6, 6, 5).play("hold").heroes[1].wounds == 0
    assert "rerolls 3 dice" in scene.story


def test_slow_enemy_costs_every_other_turn():
    scene = cast(battle(priest(1), "Ogre"), "slow-enemy", "foe-1", dice=HIT).play(*["hold"] * 3)
    assert len(attacks_by(scene, "the ogre")) == 2


def test_silence_enemy_stops_a_warlocks_spells():
    scene = cast(battle(priest(3), "Warlock"), "silence-enemy", "foe-1", dice=(*HIT, *SAVED))
    assert not attacks_by(scene, "the warlock")
    assert attacks_by(scene.play("hold"), "the warlock")


def test_blind_enemy_takes_two_from_defences_and_attacks():
    scene = cast(battle(priest(5), "Ogre"), "blind-enemy", "foe-1", dice=HIT)
    assert (foe(scene).defence("ac"), attacks_by(scene, "the ogre")[0].total) == (15, 1)


def test_cause_disease_takes_half_the_level_from_defences_attack_and_damage():
    scene = cast(battle(priest(7), "Ogre"), "cause-disease", "foe-1", dice=(*HIT, *HIT, 6, *MISS))
    blow = attacks_by(scene, "the ogre")[0]
    assert (foe(scene).defence("might"), blow.total, blow.damage) == (13, 14, 2)


def test_no_curse_works_on_the_innocent():
    scene = battle(priest(), "Ogre", foes={"attitude": "friendly"})
    assert conditions(foe(cast(scene, "slow-enemy", "foe-1", dice=HIT))) == []


@pytest.mark.parametrize(
    ("monster", "defence", "total"), [("Ogre", "Understanding", 15), ("Vampire", "AC", 19)]
)
def test_two_bears_attack_the_weakest_defence(monster, defence, total):
    scene = cast(
        battle(priest(), monster), "bears-of-judgement", dice=(*[3] * 20, 3, 3, 3, 4, 3, 3, 3, 5)
    )
    maul = attacks_by(scene, "the grey she-bear")[0]
    assert (maul.defence, maul.total, foe(scene).wounds, foe(scene, 2).hp) == (
        defence,
        total,
        9,
        30,
    )
    assert "cast:bears-of-judgement" not in scene.options


def test_bears_called_frivolously_turn_on_the_priest():
    scene = cast(battle(priest(), "Kobold"), "bears-of-judgement", "bears")
    assert attacks_by(scene, "the grey she-bear")[0].target == "Edda"
