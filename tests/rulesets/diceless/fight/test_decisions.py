"""Heavy blows, the room's things and quarter. No scene here has any dice."""

from tests.rulesets.diceless.staging import (
    fight,
    finish,
    foes,
    hero,
    meeting,
    rounds_fought,
    wounds,
)


def holding(glyph):
    return {"features": [{"id": "it", "name": "the thing", "glyph": glyph}]}


def test_a_terrible_blow_shows_and_giving_ground_trades_it_for_a_round():
    def game():
        return fight([hero()], foes(rounds=3, bonus=[0, 3])).play("attack")

    assert game().view.battle.foes[0].intent == "gathering for a terrible blow"
    assert wounds(finish(game())) == [3 + 3]
    assert wounds(finish(game().play("give-ground"))) == [4]


def test_cover_turns_two_wounds_of_a_heavy_blow_aside():
    game = fight([hero()], foes(rounds=3, bonus=[3]), holding("table"))
    assert wounds(finish(game.play("shelter:thing"))) == [3 + 1]


def test_a_toppled_statue_ends_a_fight_two_rounds_sooner_for_a_wound_or_a_talent():
    for talents, taken in ((["Mighty"], 3), ([], 4)):
        game = fight([hero(talents=talents)], foes(rounds=5), holding("statue"))
        assert "topple:thing" not in game.play("topple:thing").options
        assert (rounds_fought(finish(game)), wounds(game)) == (3, [taken])


def test_the_last_of_a_gang_can_be_spared_and_tells_what_lies_ahead():
    game = finish(fight([hero()], foes(rounds=1), answers={"spare": "yes"}))
    assert "You let the last of the brigands live" in game.story
    assert list(game.delve.world.mapped) == ["3"]


def test_no_price_is_more_wounds_than_a_character_can_bear():
    treat = {"label": "Treat his hand", "test": {"skill": "healing", "band": "very difficult"}}
    party = [hero(name) for name in ("Ann", "Bo", "Cy", "Di")]
    game = meeting(party, foes(threat="stronger", approaches=[treat]))
    assert "do:foes:treat-his-hand" not in game.options
