"""Where magic meets the other rules: Luck, armour, strength and other magic."""

import pytest

from tests.rulesets.realms.staging import (
    HIT,
    MISS,
    battle,
    cast,
    conditions,
    foe,
    place,
    warrior,
    wizard,
)
from undercroft.adventure.contents import Item
from undercroft.adventure.effects import Afflict, Harm
from undercroft.crawl import clock, consequences
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Condition
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.kit import burden
from undercroft.rulesets.realms.kit.gear import Armour

LUCKY = (1, 1, 1)


def lifting(scene):
    return RULESET.trials.prospect(scene.delve, Trial("lifting", "moderate")).chance


@pytest.mark.parametrize("size", ["grow", "shrink"])
def test_change_form_leaves_strength_as_it_was(size):
    scene = place(wizard(1))
    before = lifting(scene)
    assert lifting(cast(scene, "change-form", f"1:{size}")) == before
    grown = place(wizard(1)).run(consequences.apply, [Afflict(condition="enlarged")])
    assert lifting(grown) > before


@pytest.mark.parametrize(("plus", "hurt"), [(0, True), (1, False)])
def test_magic_armour_has_an_attack_on_any_defence_rerolled(plus, hurt):
    scene = place(warrior(armour=Armour("mail", plus))).script(*HIT, 1)
    scene.state.heroes[0].might = 16
    scene.run(consequences.apply, [Harm(severity="serious", cause="gas", avoidable=True)])
    assert bool(scene.heroes[0].wounds) == hurt


def test_a_spell_that_hits_can_be_a_lucky_strike():
    scene = battle(wizard(), "Ogre", answers={"lucky-strike": "yes"})
    assert foe(cast(scene, "magic-dart", "foe-1", dice=(*HIT, 2, *LUCKY, 5))).wounds == 2 + 5


def test_luck_rerolls_an_area_spell_and_strikes_one_foe():
    scene = battle(wizard(), ("Ogre", 2), answers={"luck-attack": "yes", "lucky-strike": "yes"})
    cast(scene, "magic-blast", "agility", dice=(2, 2, 2, *MISS, *LUCKY, *HIT, *LUCKY, 5, *HIT))
    assert (foe(scene, 1).wounds, foe(scene, 2).wounds) == (6 + 5, 6)


def test_each_point_of_changed_might_carries_15_pounds():
    scene = place(wizard(3))
    scene.state.world.pack.append(Item(id="idol", name="an idol", kind="goods", pounds=150))
    scene.run(burden.reweigh)
    assert scene.delve.records.overloaded
    cast(scene, "modify-strength")
    assert (burden.capacity(scene.delve), scene.delve.records.overloaded) == (13 * 15, False)
    assert scene.run(clock.spend, 3 * 60).delve.records.overloaded


def test_breeze_dispels_haste_for_what_haste_costs():
    scene = place(wizard(3, conditions=[Condition("hasted", 30)]))
    odo = cast(scene, "breeze", "1:hasted").heroes[0]
    assert (conditions(odo), odo.fatigue) == ([], 4)


def test_a_bot_does_not_dispel_its_own_haste():
    scene = battle(wizard(3, wounds=20, conditions=[Condition("hasted")]), "Ogre")
    options = [scene.options[key] for key in ("cast:breeze", "hold", "hide")]
    assert RULESET.tactics.fight(scene.view, options, "careful").id == "hide"


def test_a_statue_turned_back_in_a_battle_has_the_wounds_that_it_had():
    scene = battle(wizard(), ("Ogre", 2))
    foe(scene).wounds = 3
    cast(scene.refresh(), "change-stone-form", "foe-1", dice=HIT)
    assert foe(scene).status == "dead"
    cast(scene, "change-stone-form", "flesh:foe-1")
    assert (foe(scene).status, foe(scene).wounds) == ("up", 3)


def test_a_statue_turned_back_afterwards_tells_what_lies_next_door():
    scene = cast(battle(wizard(), "Ogre"), "change-stone-form", "foe-1", dice=HIT)
    assert "3" not in scene.state.world.mapped
    cast(scene, "change-stone-form")
    assert "3" in scene.state.world.mapped
    assert "the ogre is flesh again" in scene.story
    assert "change-stone-form" not in scene.play("magic:1").options
