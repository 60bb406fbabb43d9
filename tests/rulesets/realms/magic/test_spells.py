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
    warrior,
    wizard,
)
from undercroft.adventure.effects import Harm
from undercroft.crawl import clock, consequences
from undercroft.crawl.state import Condition
from undercroft.errors import RuleError
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.catalogue import SPELLS
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.magic import book


def test_a_level_2_wizard_is_refused_a_level_2_spell_with_the_rule():
    scene = battle(wizard(2), "Kobold")
    assert "cast:magic-dart" not in scene.options
    with pytest.raises(RuleError, match="half their level"):
        scene.run(book.cast, scene.heroes[0], SPELLS["Magic Dart"])


def test_a_focus_spell_costs_half():
    for focus, cost in (([], 4), (["Magic Dart"], 2)):
        scene = cast(battle(wizard(3, focus=focus), "Ogre"), "magic-dart", "foe-1")
        assert scene.heroes[0].fatigue == cost


def test_thinking_better_of_a_spell_costs_nothing():
    scene = cast(battle(wizard(), "Ogre"), "magic-dart", "never-mind")
    assert (scene.heroes[0].fatigue, scene.state.fight.round) == (0, 1)


def test_light_lasts_an_hour_a_level():
    scene = place(wizard(2), {"lit": False}).play("douse")
    assert cast(scene, "light").run(clock.spend, 119).view.light == "glow"
    assert scene.run(clock.spend, 1).view.light == "dark"


def test_magic_dart_attacks_agility_for_1d6():
    scene = cast(
        battle(wizard(5, understanding=14), "Ogre"), "magic-dart", "foe-1", dice=(5, 5, 5, 4)
    )
    assert (foe(scene).wounds, scene.events(events.Attack)[0].defence) == (4, "Agility")


def test_magic_bolt_attacks_a_chosen_defence_for_2d6_and_never_a_hopeless_one():
    scene = cast(battle(wizard(5), "Vampire"), "magic-bolt", dice=(5, 5, 4, 3, 4))
    assert "foe-1:agility" not in scene.options
    assert foe(scene.play("foe-1:ac")).wounds == 7


def test_magic_blast_rolls_damage_once_and_an_attack_for_each():
    scene = battle([wizard(7), warrior()], ("Ogre", 2))
    cast(scene, "magic-blast", "agility", dice=(2, 3, 4, *HIT, *MISS))
    assert (foe(scene, 1).wounds, foe(scene, 2).wounds, scene.heroes[1].wounds) == (9, 0, 0)


def test_once_the_ranks_have_met_a_blast_warns_of_friends_and_catches_them():
    scene = battle([wizard(7), warrior()], "Ogre", dice=MISS).script(2, 3, 4, *MISS, *HIT)
    assert scene.play("cast:magic-blast").options["agility"].note == "also catches Wulf"
    assert scene.play("agility").heroes[1].wounds == 9


def test_teleport_leaves_a_fight_for_a_known_room_or_for_town():
    assert cast(battle(wizard(), "Ogre"), "teleport", "place:1").state.area == "1"
    scene = cast(battle(wizard(), "Ogre"), "teleport", "to-town")
    assert (scene.state.phase, scene.state.fight) == ("town", None)


def test_teleport_reaches_a_mapped_room_but_not_one_behind_a_seal():
    scene = place(wizard(), {}, {}, {}, links=[{"kind": "locked"}, {"kind": "sealed"}])
    scene.state.world.mapped |= {"2": "", "3": ""}
    assert list(cast(scene.refresh(), "teleport").options) == ["to-town", "place:1", "never-mind"]
    assert scene.play("place:1").state.area == "2"


def test_breeze_dispels_what_the_wizard_could_cast_for_what_it_cost():
    def party(level):
        return [wizard(level), warrior(conditions=[Condition("drained", 0, "might", -3)])]

    assert "cast:breeze" not in battle(party(2), "Ogre").options
    scene = cast(battle(party(3), "Ogre"), "breeze", "2:drained")
    assert (scene.heroes[0].fatigue, conditions(scene.heroes[1])) == (4, [])


@pytest.mark.parametrize("spell", ["breeze", "illusory-mist", "change-form"])
@pytest.mark.parametrize(("dice", "past"), [(HIT, True), (MISS, False)])
def test_sounds_mists_and_disguises_may_fool_guards_once(spell, dice, past):
    scene = place(wizard(3), {}, {"groups": [group("Ogre")]}, {}).play("go:east-1")
    assert ("go:east-1" in cast(scene, spell, "lure", dice=dice).options) == past
    assert "cast:breeze:1" not in scene.options


def test_haste_gives_two_actions_a_turn():
    scene = cast(battle([wizard(3), warrior()], "Ogre"), "haste", "2")
    scene.play("attack:foe-1", "attack:foe-1")
    assert [e.name for e in scene.events(events.Attack)] == ["Wulf", "Wulf", "the ogre"]


def test_outside_a_battle_haste_lasts_ten_minutes_a_level():
    assert cast(place(wizard(3)), "haste").heroes[0].conditions[0].until == 30


def test_thunder_stuns_and_deafens_all_but_the_wizard_with_a_save_for_each():
    scene = battle([wizard(5), warrior()], "Ogre")
    cast(scene, "thunder", "understanding", dice=(*HIT, *HIT, *SAVED, *UNSAVED, *UNSAVED, *SAVED))
    assert [conditions(who) for who in (*scene.heroes, foe(scene))] == [
        [],
        ["deafened"],
        ["stunned"],
    ]
    assert scene.heroes[1].defence("agility") == 5


def test_fly_is_out_of_reach_and_safe_from_falls_for_an_hour():
    scene = cast(battle(wizard(7), "Ogre"), "fly")
    assert not scene.events(events.Attack)
    scene.play("flee").run(consequences.apply, (Harm(cause="fall"),))
    assert scene.heroes[0].wounds == 0
    assert conditions(scene.run(clock.spend, 60).heroes[0]) == []


def test_vacuum_needs_no_roll_costs_a_turn_to_leave_and_spares_the_undead():
    scene = cast(battle(wizard(), "Ogre", "Vampire"), "vacuum", dice=(1, 2, 3, 4))
    assert (foe(scene, 1).wounds, foe(scene, 2).wounds) == (10, 0)
    assert [e.name for e in scene.events(events.Attack)] == ["the vampire"]


def test_whatever_stays_in_a_vacuum_suffers_again_and_is_slowed():
    scene = cast(battle(wizard(), "Cellar Creeper"), "vacuum")
    assert (foe(scene).wounds, conditions(foe(scene))) == (8, ["airless", "slowed"])


def test_create_potion_stores_a_spell_at_its_cost_for_anyone_to_use():
    scene = cast(place([wizard(3, flasks=2), warrior()]), "create-potion")
    assert "magic-bolt" not in scene.options
    cast(scene.play("haste"), "create-potion", "magic-dart")
    hero = scene.heroes[0]
    assert hero.wonders == [MagicItem("potion", "Haste", 3), MagicItem("scroll", "Magic Dart", 3)]
    scene.play("use:potion-haste:1", "2")
    assert (scene.heroes[0].fatigue, hero.flasks, conditions(scene.heroes[1])) == (8, 0, ["hasted"])


def test_illusory_mist_hides_one_until_they_attack():
    scene = cast(battle(wizard(3), "Ogre"), "illusory-mist", "1:hidden")
    assert not scene.events(events.Attack)
    assert len(scene.play("attack:foe-1").events(events.Attack)) == 2


def test_a_figure_of_mist_draws_one_blow():
    scene = cast(battle(wizard(3), ("Ogre", 2)), "illusory-mist", "decoy")
    assert [e.name for e in scene.events(events.Attack)] == ["the second ogre"]


@pytest.mark.parametrize(("level", "plus"), [(5, 1), (6, 1), (7, 2), (8, 3), (10, 3)])
def test_enchant_item_grows_with_the_level(level, plus):
    scene = place([wizard(level), warrior(armour="mail")])
    hero = cast(cast(scene, "enchant-item", "2:weapon"), "enchant-item", "2:armour").heroes[1]
    assert (hero.plus(hero.weapon), hero.armour_plus) == (plus, plus)


def test_breathe_water_stops_drowning_for_an_hour_for_every_two_levels():
    scene = cast(place([wizard(7), warrior()]), "breathe-water")
    scene.run(consequences.apply, (Harm(cause="drowning", who="party"),))
    assert [(hero.wounds, hero.conditions[0].until) for hero in scene.heroes] == [(0, 180)] * 2


def test_death_cloud_burns_and_corrodes_friend_and_foe_but_not_the_wizard():
    scene = battle([wizard(), warrior(armour="mail")], "Ogre", dice=MISS)
    mage, fighter = cast(scene, "death-cloud", "might", dice=(2, 2, 2, *HIT, *HIT)).heroes
    assert (foe(scene).wounds, fighter.wounds, mage.wounds) == (6, 6, 0)
    assert (foe(scene).defence("ac"), fighter.defence("ac"), fighter.weapon.corroded) == (
        16,
        13,
        True,
    )


def test_change_form_changes_size_but_not_strength_for_an_hour_a_level():
    scene = cast(place([wizard(2), warrior()]), "change-form", "2:grow")
    assert scene.delve.with_trait("large").name == "Wulf"
    assert (scene.heroes[1].score("might"), scene.heroes[1].conditions[0].until) == (10, 120)


def test_modify_strength_raises_might_to_18_at_most_or_lowers_a_foes():
    for might, raised in ((10, 15), (16, 18)):
        scene = cast(place([wizard(5), warrior(might=might)]), "modify-strength")
        assert scene.heroes[1].score("might") == raised
    scene = cast(battle(wizard(5), "Ogre"), "modify-strength", "foe-1", dice=HIT)
    assert foe(scene).defence("might") == 12


@pytest.mark.parametrize(("kind", "opens"), [("locked", True), ("sealed", False)])
def test_magic_door_passes_any_door_but_a_sealed_one(kind, opens):
    scene = place(wizard(5), links=[{"kind": kind}])
    scene.state.world.examined.add("l1")
    assert ("solve:east-1:magic-door:1" in scene.refresh().options) == opens
    if opens:
        assert scene.play("solve:east-1:magic-door:1", "go:east-1").state.area == "2"


def test_a_magic_wall_holds_half_the_foes_off_until_the_rest_are_beaten():
    scene = cast(battle(wizard(5), ("Kobold", 2)), "magic-door-or-wall")
    assert [e.name for e in scene.events(events.Attack)] == ["the first kobold"]
    assert foe(scene.script(*HIT, 6).play("attack:foe-1"), 2).status == "up"


def test_change_stone_form_petrifies_with_a_touch_and_no_save():
    scene = cast(
        battle([wizard(7), warrior()], "Troll", "Ogre"), "change-stone-form", "foe-1", dice=HIT
    )
    assert (foe(scene).status, scene.heroes[0].rank) == ("dead", "front")
    assert scene.play("flee").heroes[0].rank == "back"


def test_create_chasm_swallows_walkers_and_their_loot_but_not_fliers():
    scene = cast(battle(wizard(), "Ogre", "Dragon"), "create-chasm", "agility", dice=HIT)
    assert (foe(scene, 1).status, foe(scene, 2).status) == ("dead", "up")
    alone = cast(battle(wizard(), "Ogre"), "create-chasm", "agility", dice=HIT)
    assert (alone.state.fight, alone.state.world.fallen) == (None, {})


def test_a_friend_lost_in_a_chasm_leaves_no_body():
    scene = battle([wizard(), warrior()], "Ogre", dice=MISS)
    hero = cast(scene, "create-chasm", "agility", dice=(*MISS, *HIT)).heroes[1]
    assert (hero.status, hero.lost) == ("dead", True)
