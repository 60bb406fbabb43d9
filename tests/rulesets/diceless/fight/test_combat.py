import pytest

from tests.rulesets.diceless.staging import (
    HALL,
    apprentice,
    fight,
    finish,
    foes,
    hero,
    meeting,
    rounds_fought,
    wounds,
)
from undercroft.crawl.moves import reactions
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.fight import rounds


def pair(**sheet):
    return [hero("Bjorn", **sheet), hero("Eld", **sheet)]


def test_the_books_sample_combat():
    party = [hero("Bjorn", gear=["armour", "axe"]), hero("Eld", gear=["bow", "dagger"])]
    game = fight(party, foes("Goblins", 3, [0, 1, 1]), {"cells": HALL}, surprised="party")
    assert "volley" not in game.options
    assert wounds(game.play("attack", "take:1")) == [1, 0]
    assert wounds(game.play("attack", "share")) == [2, 1]
    assert game.state.fight
    assert wounds(game.play("attack", "share")) == [3, 2]
    assert game.state.fight is None
    assert "foes" in game.state.world.gone
    assert rounds_fought(game) == 3


def test_a_round_is_told_from_the_weapon_the_foe_and_the_room():
    room = {"features": [{"id": "well", "name": "the dry well"}]}
    story = finish(fight([hero(gear=["axe"])], foes("Skeletons"), room)).story
    assert "axe" in story
    assert "The skeletons cut in perfect drill" in story
    assert "the dry well" in story


def test_a_lone_foe_takes_a_singular_verb():
    assert "The ogre sits down, puzzled, and falls over." in (
        finish(fight([hero()], foes("Ogres", 1, count=1))).story
    )


def test_ten_wounds_are_lived_through_and_eleven_are_not():
    assert finish(fight([hero()], foes(rounds=10))).heroes[0].status == "up"
    assert finish(fight([hero()], foes(rounds=11))).state.over == "lost"


def test_wounds_can_be_dealt_out_one_at_a_time():
    game = fight(pair(), foes(bonus=[3]))
    assert wounds(game.play("attack", "singly", "take:1", "take:2", "take:2", "take:2")) == [1, 3]


def test_nobody_soaks_up_more_than_would_kill_them():
    game = fight([hero("Bjorn", wounds=10), hero("Eld")], foes(bonus=[4]))
    game.play("attack", "take:1")
    assert [h.status for h in game.heroes] == ["dead", "up"]
    assert game.heroes[1].wounds == 4


def test_even_sharing_stops_to_ask_before_it_would_kill():
    game = fight(pair(wounds=9), foes(rounds=4)).play("attack", "always-share", "attack")
    assert wounds(game) == [10, 10]
    assert game.play("attack").question.topic == "wounds"


def test_armour_and_shield_each_cancel_one_fatal_round():
    game = fight([hero(gear=["armour", "shield"], wounds=10)], foes(bonus=[5]))
    game.heroes[0].duty = ""
    game.play("attack", "armour")
    assert [gear.broken for gear in game.heroes[0].gear] == [True, False]
    assert game.play("attack").heroes[0].status == "up"
    assert game.play("attack").heroes[0].status == "dead"


def test_three_skill_points_serve_as_armour():
    game = finish(fight([hero(wounds=10, skill_points=3)], foes(rounds=1)))
    assert (game.heroes[0].status, game.heroes[0].skill_points) == ("up", 0)


def archers(count=1):
    return [hero(f"Archer {n}", gear=["bow"]) for n in range(count)] + pair()


@pytest.mark.parametrize(
    ("length", "count", "after"), [(8, 1, 5), (6, 2, 5), (5, 1, 2), (3, 2, 2), (2, 2, 1), (1, 2, 1)]
)
def test_a_volley_lowers_strength_by_a_rank(length, count, after):
    game = fight(archers(), foes("Zealots", length, count=count), {"cells": HALL}).play("volley")
    assert rounds_fought(finish(game)) == after
    assert game.heroes[0].gear[0].charges == 19


def test_a_volley_kills_a_weak_foe_that_is_alone():
    game = fight(archers(), foes("Zealots", 2, [4], count=1), {"cells": HALL}).play("volley")
    assert (game.state.fight, sum(wounds(game))) == (None, 0)


def test_many_bows_make_one_volley_and_the_bonus_stays():
    game = fight(archers(4), foes("Zealots", 8, [1] * 8), {"cells": HALL}).play("volley")
    assert "volley" not in game.options
    assert sum(wounds(finish(game))) == 5 + 8


@pytest.mark.parametrize(
    "room",
    [{}, {"cells": HALL, "lit": False}]
    + [{"cells": HALL, "rules": [{"rule": r}]} for r in ("no-missiles", "no-sight", "wet")],
)
def test_a_volley_needs_fifty_lit_feet_and_a_clear_shot(room):
    assert "volley" not in fight(archers(), foes("Zealots"), room).options


def test_a_blowgun_makes_a_volley_against_the_surprised():
    party = [hero(gear=["blowgun"])]
    assert "volley" not in fight(party, foes("Zealots", 5)).options
    game = fight(party, foes("Zealots", 5), surprised="foes").play("volley")
    assert rounds_fought(finish(game)) == 2


def test_surprised_foes_lose_their_first_wound():
    assert wounds(finish(fight([hero()], foes(rounds=3), surprised="foes"))) == [2]


def test_three_bolts_kill_any_lone_foe():
    game = fight([apprentice()], foes("Zealots", 10, count=1))
    game.play(*["cast:lightning-bolt:1"] * 3)
    assert game.state.fight is None
    assert wounds(game) == [3 + 2]


def test_the_lightning_cap_stops_the_third_bolt():
    game = fight([apprentice()], foes("Zealots", 2, count=5), house={"lightning-cap": True})
    game.state.fight.length, game.state.fight.bolts = 8, 2
    assert game.play("cast:lightning-bolt:1").state.fight.length == 8


def test_an_apprentice_at_the_last_wound_cannot_cast():
    assert "cast:lightning-bolt:1" not in fight([apprentice(wounds=10)], foes()).options


@pytest.mark.parametrize(("price", "taken", "points"), [("wounds", 2 + 5, 1), ("point", 5, 0)])
def test_striking_at_a_leader_takes_three_rounds_off(price, taken, points):
    game = fight([hero(skill_points=1)], foes(rounds=8, leader="Grik")).play(f"leader:{price}")
    assert rounds_fought(finish(game)) == 5
    assert (game.heroes[0].wounds, game.heroes[0].skill_points) == (taken, points)


def test_a_heroic_death_ends_the_fight_with_the_players_own_words():
    game = fight(pair(skill_points=2), foes(rounds=10)).play("sacrifice:2 Feed my {cat}.")
    assert [h.status for h in game.heroes] == ["up", "dead"]
    assert "foes" in game.state.world.gone
    assert "“Feed my {cat}.”" in game.story
    assert game.heroes[1].skill_points == 0


def test_a_martyr_is_replaced_only_after_a_whole_floor():
    game = fight(pair(), foes()).play("sacrifice:2", "go:west-1", "town")
    for floors, offered in ((0, False), (1, False), (2, True)):
        game.state.records.floors = floors
        assert ("recruit:2" in game.refresh().options) == offered


def test_nobody_can_die_heroically_alone_or_to_no_purpose():
    assert "sacrifice:1" not in fight([hero()], foes()).options
    assert "sacrifice:1" not in fight(pair(), foes("Ghosts")).options


@pytest.mark.parametrize(
    ("kind", "link", "taken"),
    [
        ("Zealots", "opening", 1),
        ("Bats", "opening", 2),
        ("Rats", "opening", 2),
        ("Rats", "door", 1),
    ],
)
def test_running_costs_a_round_and_another_if_the_foe_keeps_up(kind, link, taken):
    game = fight([hero()], foes(kind, 8), links=[{"kind": link}]).play("flee")
    assert (wounds(game), game.state.area) == ([taken], "1")


def test_a_foe_that_was_fled_from_is_whole_again():
    game = fight([hero()], foes("Zealots", 3)).play("attack", "attack", "flee", "go:east-1")
    assert rounds_fought(finish(game.play("attack:foes"))) == 3


def test_nobody_can_fight_in_the_dark_until_a_torch_is_lit():
    group = foes("Zealots", 1)
    game = meeting([hero()], group, {"lit": False}).play("douse").run(reactions.provoke, group)
    assert game.play("attack", "attack", "light").state.fight
    assert game.play("attack").state.fight is None


def test_an_edge_lowers_a_foe_by_a_rank():
    group = foes("Zealots", 7)
    game = meeting([hero()], group)
    game.state.world.edges.add("foes")
    assert rounds_fought(finish(game.run(reactions.provoke, group))) == 5


@pytest.mark.parametrize(("length", "face"), [(2, 4), (5, 5), (6, 6)])
def test_with_dice_a_good_roll_cancels_the_whole_round(length, face):
    game = fight(
        [hero()], foes(rounds=length, bonus=[2, 2]), house={"dice": True}, dice=[face, face - 1]
    )
    assert wounds(game.play("attack")) == [0]
    assert wounds(game.play("attack")) == [3]


def test_players_see_a_fights_rank_but_not_its_length_later_bonus_or_alertness():
    def seen(group):
        game = meeting([hero(talents=["Stealthy"])], group)
        before = [game.view.groups, [(o.id, o.note, o.chance) for o in game.options.values()]]
        game.play("attack:foes", "attack")
        return before, game.story, game.view.battle, list(game.options), game.heroes

    assert seen(foes(rounds=3, bonus=[0, 1])) == seen(foes(rounds=5, bonus=[0, 0, 7], alert=True))


@pytest.mark.parametrize(
    ("length", "rank"), [(2, "weak"), (3, "average"), (5, "average"), (6, "strong")]
)
def test_sizing_up_gives_the_rank(length, rank):
    assert rank in fight([hero()], foes(rounds=length)).view.battle.note


def test_fight_on_plays_rounds_but_never_chooses_a_death():
    game = fight(pair(), foes("Zealots", 4)).play("fight-on")
    assert (game.state.fight, wounds(game)) == (None, [2, 2])
    game = fight(pair(wounds=2), foes("Zealots", 20)).play("fight-on")
    assert game.state.fight
    assert all(h.living for h in game.heroes)


def test_companions_who_fight_each_take_a_wound_a_round():
    game = meeting(
        pair(), foes(attitude="friendly"), answers={"yield": ["fight", "fight", "fight", "yield"]}
    )
    assert wounds(game.play("quarrel", "1", "2", "duel")) == [2, 2]


def test_a_referee_can_change_add_and_remove_foes():
    game = fight([hero()], foes("Zealots", 3))
    combat = RULESET.combat
    game.run(
        lambda delve: combat.add_foe(delve, delve.state.fight, foes("Ogres", count=1).members[0])
    )
    assert combat.numbers(game.state.fight)["2"] == {
        "how_many": 1,
        "rounds_left": 4,
        "bonus_wounds_left": 2,
    }
    game.run(lambda delve: combat.remove_foe(delve, delve.state.fight, "2"))
    assert rounds.futile(game.delve, game.state.fight) == ""
    game.run(lambda delve: combat.set_number(delve, delve.state.fight, "1", "rounds_left", 0))
    assert game.state.fight is None
