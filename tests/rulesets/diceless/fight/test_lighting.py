from tests.rulesets.diceless.staging import (
    HALL,
    befall,
    fight,
    finish,
    foes,
    hero,
    meeting,
    rounds_fought,
    scene,
    wounds,
)
from undercroft.adventure.effects import Fight, PassTime
from undercroft.crawl import torches

SHUTTERED = {"features": [{"id": "rules-shutter-foes", "name": "the boarded shaft"}]}
SUNLIT = {"features": [{"id": "shaft", "name": "the shaft", "tags": ["sunlight"]}]}
UNLIT = {"lit": False}


def vampire_after(hours, room):
    game = meeting([hero()], foes("Vampires", 8, count=1), room)
    return befall(game, PassTime(minutes=60 * hours), Fight(group="foes"))


def test_a_round_spent_on_the_shutter_turns_a_vampire_to_ash():
    game = vampire_after(1, SHUTTERED).play("daylight")
    assert (rounds_fought(game), wounds(game)) == (1, [1])
    assert "The vampire crumbles to ash." in game.story


def test_there_is_no_daylight_at_night():
    assert "daylight" not in vampire_after(12, SHUTTERED).options
    assert rounds_fought(finish(vampire_after(12, SUNLIT))) == 8
    assert rounds_fought(finish(vampire_after(24, SUNLIT))) == 1


def test_a_shutter_is_no_use_against_anything_else():
    assert "daylight" not in fight([hero()], foes("Zombies"), SHUTTERED).options


def test_rivals_lanterns_show_from_the_next_room_unless_it_is_lit():
    def story(kind, **room):
        return scene([hero()], {}, {"groups": [foes(kind)], **room}).story

    assert "lantern light is moving: east" in story("Rival Parties", lit=False)
    assert "lantern" not in story("Rival Parties") + story("Goblins", lit=False)


def in_the_dark(kind):
    return (
        scene([hero()], {}, {"groups": [foes(kind)], **UNLIT}).run(torches.douse).play("go:east-1")
    )


def test_rivals_cannot_see_a_party_in_the_dark_as_monsters_can():
    assert in_the_dark("Zealots").view.facing.aware
    assert not in_the_dark("Rival Parties").view.facing.aware


def test_a_party_with_no_light_can_fight_by_the_rivals_own():
    assert "futile" in in_the_dark("Zealots").play("attack:foes").options["attack"].tags
    assert rounds_fought(finish(in_the_dark("Rival Parties").play("attack:foes"))) == 3


def test_their_lanterns_make_rivals_a_mark_for_a_bow():
    def options(kind):
        party = [hero(gear=["bow"]), hero("Eld"), hero("Odo")]
        return fight(party, foes(kind), {"cells": HALL, **UNLIT}).options

    assert "volley" in options("Rival Parties")
    assert "volley" not in options("Zealots")


def test_the_nocturnal_can_put_out_the_lanterns_for_a_rank():
    assert "lanterns" not in fight([hero()], foes("Rival Parties", 8), UNLIT).options
    game = fight([hero(talents=["Nocturnal"])], foes("Rival Parties", 8), UNLIT).play("lanterns")
    assert not game.state.torch_lit
    assert "lanterns" not in game.options
    assert rounds_fought(finish(game)) == 5
