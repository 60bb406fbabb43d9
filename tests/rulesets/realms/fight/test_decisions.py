"""Foes' intents, the room's things, and nerve."""

from tests.rulesets.realms.staging import (
    HIT,
    SAVED,
    UNSAVED,
    battle,
    conditions,
    foe,
    place,
    priest,
    warrior,
)
from undercroft.crawl.playthrough import Playthrough
from undercroft.engine.events import Seat
from undercroft.engine.runner import Progress
from undercroft.rulesets.realms.kit.gear import Weapon

PASS = (1, 1, 1)


def holding(glyph):
    return {"features": [{"id": "it", "name": "the thing", "glyph": glyph}]}


def test_a_foe_strikes_whom_it_was_seen_to_go_for():
    scene = battle([warrior(), priest()], "Ogre")
    assert scene.view.battle.foes[0].intent == "going for Wulf"
    scene.play("hold").script(*HIT, 3).play("hold")
    assert [hero.wounds > 0 for hero in scene.heroes] == [True, False]


def test_falling_back_or_being_protected_turns_the_blow_on_another():
    for moves in (("fall-back", "hold"), ("hold", "protect:1")):
        scene = battle([warrior(wounds=20), priest()], "Ogre").play(moves[0])
        scene.script(*HIT, 3).play(moves[1])
        assert (scene.heroes[0].wounds, scene.heroes[1].wounds > 0) == (20, True)


def test_a_dragon_is_seen_to_draw_breath_and_a_trick_spoils_it():
    scene = battle(warrior(might=18), "Dragon")
    foe(scene).special_die = 6
    assert scene.view.battle.foes[0].intent == "drawing breath for fire"
    scene.refresh().script(*PASS).play("stunt", "shove:foe-1")
    assert "comes to nothing" in scene.story
    assert "fire" not in scene.story


def test_a_statue_falls_on_two_foes_and_only_once():
    scene = battle(warrior(), ("Ogre", 3), room=holding("statue"))
    scene.script(*PASS, 4).play("topple:thing")
    assert [foe(scene, n).wounds for n in (1, 2, 3)] == [4, 4, 0]
    assert conditions(foe(scene)) == ["off balance"]
    assert "topple:thing" not in scene.options


def test_cover_adds_two_to_a_defence():
    scene = battle(warrior(), "Ogre", room=holding("table"))
    before = scene.heroes[0].uncapped("ac")
    assert scene.play("shelter:thing").heroes[0].uncapped("ac") == before + 2


def halved(kind, save, **options):
    scene = battle(warrior(), (kind, 2), nerve=True, **options)
    foe(scene).status = "dead"
    return scene.refresh().script(1, 1, 1, *save).play("hold")


def test_when_half_are_down_the_rest_save_or_give_up():
    assert halved("Kobold", SAVED).state.fight
    assert halved("Skeleton", UNSAVED).state.fight
    scene = halved("Thief", UNSAVED, answers={"spare": "yes"})
    assert (scene.state.fight, list(scene.delve.world.mapped)) == (None, ["3"])


def test_luck_is_not_offered_at_under_one_chance_in_ten():
    def asked(luck):  # At level 1, 3d6 must be under Luck - 4: 9.3% for 11, and 16.2% for 12.
        scene = battle(warrior(luck=luck), "Ogre", answers={"luck-attack": None})
        return scene.play("attack:foe-1").question is not None

    assert (asked(11), asked(12)) == (False, True)


def test_a_foe_never_has_a_characters_name():
    assert foe(battle(warrior(), "Ogre", foes={"leader": "Wulf"})).name == "the other Wulf"


def test_the_smith_enchants_a_weapon_for_twice_what_that_adds_to_its_worth():
    scene = place(warrior()).play("town")
    scene.state.coins = 1000
    scene.refresh().play("shop:1", "enchant-weapon")
    assert (scene.heroes[0].weapon, scene.state.coins) == (Weapon("longsword", 1), 200)
    assert "enchant-weapon" not in scene.play("shop:1").options


def test_never_holds_for_every_character_that_the_seat_plays_and_no_other():
    def asked_after(seat):
        party = [warrior(luck=14), warrior(name="Hild", luck=14)]
        scene = battle(party, "Ogre", answers={"luck-attack": None}).play("attack:foe-1")
        play = Playthrough(scene.runner.world, Progress("dice"))
        play.runner = scene.runner
        play.choose("never", seat)
        return scene.play("attack:foe-1").question is not None

    assert (asked_after(Seat()), asked_after(Seat(("1",)))) == (False, True)
