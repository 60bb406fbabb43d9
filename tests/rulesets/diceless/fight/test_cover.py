from tests.rulesets.diceless.staging import HALL, fight, finish, foes, hero, wounds

FURNISHED = {"cells": HALL, "features": [{"id": "a", "name": "it", "glyph": "altar"}]}


def shot_at(room=FURNISHED, gear=(), **group):
    return fight([hero(gear=gear), hero("Eld")], foes("Goblins", 3, **group), room)


def test_cover_is_offered_only_under_arrows_and_where_there_is_some():
    assert "cover" in shot_at().options
    assert "cover" not in shot_at({"cells": HALL}).options
    assert "cover" not in shot_at({"features": FURNISHED["features"]}).options
    assert "cover" not in shot_at().play("attack", "always-share").options


def test_closing_at_once_costs_one_flight_and_three_rounds():
    assert sum(wounds(finish(shot_at()))) == 4


def test_archers_who_must_leave_their_ground_lose_the_first_round():
    game = shot_at().play("cover", "always-share")
    assert "across the open ground" in game.story
    assert sum(wounds(finish(game))) == 3


def test_guards_wait_and_shoot_again():
    game = finish(shot_at(guards=True).play("cover", "always-share"))
    assert "You break cover" in game.story
    assert sum(wounds(game)) == 5


def test_a_party_can_crawl_away_from_guards_for_the_first_flight_alone():
    game = shot_at(guards=True).play("cover", "always-share", "flee")
    assert (game.state.area, sum(wounds(game))) == ("1", 1)
    assert sum(wounds(shot_at(guards=True).play("flee", "always-share"))) == 2
