import pytest

from tests.rulesets.realms.staging import HIT, MISS, battle, conditions, foe, warrior
from undercroft.rulesets.realms import events

PASS, FAIL = MISS, HIT


def attacks(scene):
    return [attack.total for attack in scene.events(events.Attack)]


@pytest.mark.parametrize(("dice", "hidden"), [(PASS, True), (FAIL, False)])
def test_hiding_is_an_action_and_an_agility_check(dice, hidden):
    scene = battle(warrior(), "Ogre").script(*dice).play("hide")
    assert scene.events(events.Checked)[0].ability == "agility"
    assert scene.state.fight.round == 2
    assert ("hiding" in conditions(scene.heroes[0])) == hidden
    assert len(attacks(scene)) == (not hidden)


def test_a_blow_from_hiding_has_an_edge_and_ends_it():
    scene = battle(warrior(level=5), "Ogre").script(*PASS).play("hide")
    scene.script(2, 2, 2).play("attack:foe-1")
    assert attacks(scene)[0] == 6 + 1 + 2
    assert conditions(scene.heroes[0]) == []


@pytest.mark.parametrize(
    ("trick", "ability"), [("shove", "might"), ("trip", "agility"), ("feint", "understanding")]
)
def test_a_trick_lowers_a_foes_defences(trick, ability):
    scene = battle(warrior(), "Ogre")
    before = foe(scene).defence("ac")
    scene.script(*PASS).play("stunt", f"{trick}:foe-1")
    assert scene.events(events.Checked)[0].ability == ability
    assert foe(scene).defence("ac") == before - 2
    assert "off balance" in scene.story


def test_a_trap_can_be_found_and_disarmed_in_a_battle():
    room = {"features": [{"id": "wire", "name": "the wire", "kind": "trap"}]}
    scene = battle(warrior(), "Ogre", room=room).play("stunt")
    assert "disarm:1" not in scene.options
    scene.play("search-room", "stunt", "disarm:1")
    assert "wire" in scene.state.world.overcome
    assert scene.state.fight.round == 3
    assert "makes the wire safe" in scene.story


def test_foes_cannot_be_outlasted_from_hiding():
    scene = battle(warrior(), "Ogre")
    foe(scene).wounds = 1
    scene.refresh().script(*PASS).play("hide", *["hold"] * 19)
    assert (scene.state.fight, scene.state.area) == (None, "1")
