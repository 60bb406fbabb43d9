import pytest

from tests.rulesets.diceless.staging import (
    HALL,
    apprentice,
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
from undercroft.adventure.effects import Harm, PassTime
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.bestiary import bestiary

DAY = 24 * 60
# fmt: off
BOOK = {
    "Apes": (5, 120), "Basilisks": (7, 90), "Bats": (3, 240), "Blobs": (6, 30),
    "Chimeras": (None, None), "Dragons": (12, 120), "Fungi": (8, 0), "Ghosts": (3, 150),
    "Goblins": (2, 120), "Golems": (5, 90), "Manticores": (9, 180), "Octopi": (6, 90),
    "Ogres": (4, 120), "Rats": (3, 210), "Rival Parties": (9, 120), "Serpents": (7, 90),
    "Skeletons": (3, 150), "Sorcerers": (7, 120), "Spiders": (5, 90), "Vampires": (9, 180),
    "Wargs": (4, 150), "Werewolves": (8, 120), "Wights": (3, 90), "Zombies": (2, 90),
    "Demons": (12, 240),
}
# fmt: on


def trio(**sheet):
    return [hero(name, **sheet) for name in ("Bjorn", "Eld", "Maud")]


def conditions(game):
    return [[condition.name for condition in h.conditions] for h in game.heroes]


def test_the_bestiary_has_the_books_figures():
    listed = RULESET.reference.listing()["monsters"]
    assert {
        m["name"]: (m["damage_bonus"], m["movement"]) for m in listed if m["source"] == "book"
    } == BOOK


def test_apes_throw_rocks_and_break_off():
    game = finish(fight([hero()], foes("Apes", 5)))
    assert (rounds_fought(game), wounds(game)) == (4, [1 + 4])
    assert "foes" in game.state.world.gone


def test_a_basilisk_lies_in_ambush():
    party = [hero(gear=["bow"]), *trio()]
    assert "volley" not in fight(party, foes("Basilisks"), {"cells": HALL}).options


def test_a_basilisks_victim_is_stone_for_a_day_and_takes_no_more_wounds():
    game = fight(trio(), foes("Basilisks", 2)).play("attack", "take:1", "attack")
    assert "take:1" not in game.options
    game.play("take:2")
    assert [h.status for h in game.heroes] == ["down", "down", "up"]
    assert {h.status for h in befall(game, PassTime(minutes=DAY)).heroes} == {"up"}


def test_one_save_covers_the_whole_fight():
    game = finish(fight([hero(skill_points=2)], foes("Basilisks", 3), answers={"save": "yes"}))
    assert (game.heroes[0].status, game.heroes[0].skill_points) == ("up", 1)


@pytest.mark.parametrize("kind", ["Basilisks", "Octopi"])
def test_a_party_that_is_all_stone_or_all_held_is_lost(kind):
    assert finish(fight(trio(), foes(kind, 8))).state.over == "lost"


@pytest.mark.parametrize("kind", ["Bats", "Rats"])
def test_only_carriers_spread_a_disease_that_stops_rest(kind):
    assert conditions(finish(fight([hero()], foes(kind, 2)))) == [[]]
    game = finish(fight([hero()], foes(kind, 2, plan={"carrier": True})))
    assert conditions(game) == [["diseased"]]
    assert wounds(game.play("rest")) == [2]


def test_a_blob_burns_again_next_round_but_not_after_the_fight():
    game = fight([hero()], foes("Blobs", 2, [2]), answers={"dissolve": "endure"})
    assert wounds(finish(game)) == [3 + 3 + 1]


def test_a_blob_will_take_an_item_instead():
    game = finish(fight([hero(gear=["rope"])], foes("Blobs", 2, [2]), answers={"dissolve": "rope"}))
    assert (wounds(game), game.heroes[0].gear) == ([4], [])


def test_a_chimera_has_the_worst_of_both_parents():
    book = bestiary()
    chimera = book["Chimeras"].mixed(book["Dragons"], book["Basilisks"])
    assert (chimera.damage_bonus, chimera.movement) == (12, 90)
    game = fight(trio(), foes(chimera, 2, plan={"blast": 4})).play("attack", "take:1")
    assert (wounds(game), game.heroes[0].status) == ([5, 0, 0], "down")


def test_a_dragon_breathes_once_and_then_has_a_second_bonus():
    game = finish(fight(trio(), foes("Dragons", 3, [4, 4, 4], plan={"blast": 12})))
    assert sum(wounds(game)) == 12 + 12 + 3


@pytest.mark.parametrize(("room", "taken"), [({}, 1), ({"cells": HALL}, 10)])
def test_a_manticores_spikes_need_sixty_feet(room, taken):
    assert wounds(finish(fight([hero()], foes("Manticores", 1, plan={"blast": 9}), room))) == [
        taken
    ]


def test_fungi_share_eight_wounds_with_no_fight():
    game = befall(scene(trio()), Harm(cause="gas", who="party", monster="Fungi"))
    assert wounds(game) == [3, 3, 2]


@pytest.mark.parametrize(("kind", "taken"), [("Serpents", 7), ("Spiders", 5)])
def test_a_venomous_bite_deals_the_full_bonus(kind, taken):
    assert wounds(befall(scene([hero()]), Harm(cause="poison", monster=kind))) == [taken]


def test_a_ghost_is_harmed_only_once_sorcery_has_been_used():
    game = fight([apprentice()], foes("Ghosts", 3)).play(*["attack"] * 4)
    assert game.state.fight.fought == 0
    assert game.play("cast:lightning-bolt:1", "attack").state.fight is None


@pytest.mark.parametrize(
    ("room", "taken"),
    [
        ({}, 0),
        ({"cells": HALL}, 2),
        ({"cells": HALL, "features": [{"id": "a", "name": "it", "glyph": "altar"}]}, 1),
    ],
)
def test_goblin_archers_deal_a_wound_and_another_with_no_cover(room, taken):
    assert wounds(finish(fight([hero()], foes("Goblins", 1), room))) == [1 + taken]


@pytest.mark.parametrize("kind", ["Golems", "Skeletons"])
def test_golems_and_skeletons_cannot_be_crept_past(kind):
    assert "sneak:foes" not in meeting([hero(talents=["Stealthy"])], foes(kind)).options


def test_a_mighty_foe_is_not_stopped_by_a_door():
    quick = bestiary()["Golems"].model_copy(update={"movement": 240})
    assert wounds(fight([hero()], foes(quick, 8), links=[{"kind": "door"}]).play("flee")) == [2]


def test_skeletons_shrug_off_arrows_and_lightning():
    game = fight([hero(gear=["bow"]), apprentice(), *trio()], foes("Skeletons", 6), {"cells": HALL})
    assert rounds_fought(finish(game.play("volley", "cast:lightning-bolt:2"))) == 6


def test_an_octopus_holds_all_whom_it_wounds_until_it_is_beaten():
    game = fight(trio(), foes("Octopi", 3)).play("attack", "take:1", "attack", "take:2")
    assert conditions(game) == [["held"], ["held"], []]
    assert conditions(game.play("attack")) == [[], [], []]


def test_those_left_in_its_arms_are_eaten():
    game = fight(trio(), foes("Octopi", 8)).play("attack", "take:1", "flee", "take:2")
    assert [h.status for h in game.heroes] == ["dead", "up", "up"]


@pytest.mark.parametrize("kind", ["Serpents", "Spiders"])
def test_coils_and_webs_hold_only_the_first_wounded(kind):
    game = fight(trio(), foes(kind, 5)).play("attack", "take:2", "attack", "take:1")
    assert conditions(game) == [[], ["held"], []]


def test_an_ogre_deals_two_a_round_and_its_bonus_once():
    assert wounds(finish(fight([hero()], foes("Ogres", 3, [4])))) == [10]


def test_an_ogre_can_be_fed():
    game = meeting([hero()], foes("Ogres", count=1)).play("talk:foes", "feast")
    assert (game.view.facing, game.state.rations) == (None, 3)


def test_rivals_fight_as_people():
    game = fight(
        [hero()], foes("Rival Parties", 2, plan={"personas": ["Fenn, who laughs", "Hush"]})
    )
    assert "Fenn, who laughs, " in finish(game).story


def test_a_sorcerer_throws_lightning_and_wastes_a_round_on_illusions():
    game = finish(fight([hero()], foes("Sorcerers", 3)))
    assert (rounds_fought(game), wounds(game)) == (4, [5])


@pytest.mark.parametrize(
    "sheet", [{"talents": ["Inspired"]}, {"gear": ["mirror"]}, {"skill_points": 1}]
)
def test_illusions_can_be_seen_through_or_saved_against(sheet):
    assert (
        rounds_fought(finish(fight([hero(**sheet)], foes("Sorcerers", 3), answers={"save": "yes"})))
        == 3
    )


def test_a_necromancer_calls_up_another_round():
    necromancer = bestiary()["Sorcerers"].model_copy(update={"specials": ("necromancy",)})
    assert rounds_fought(finish(fight([hero()], foes(necromancer, 3)))) == 4


@pytest.mark.parametrize(("kind", "days"), [("Vampires", 7), ("Werewolves", 30)])
def test_the_bitten_turn_on_their_friends_when_their_time_is_up(kind, days):
    party = [hero("Bjorn", gear=["silver-dagger"]), hero("Eld")]
    game = fight(party, foes(kind, 1), answers={"wounds": "take:1"}).play("attack")
    assert befall(game, PassTime(minutes=days * DAY - 10)).heroes[0].living
    befall(game, PassTime(minutes=10))
    assert (game.heroes[0].status, game.heroes[1].wounds) == ("dead", 4)


def test_daylight_destroys_a_vampire():
    room = {"features": [{"id": "shaft", "name": "the shaft", "tags": ["sunlight"]}]}
    assert wounds(finish(fight([hero()], foes("Vampires", 8, [9]), room))) == [1]


def test_a_werewolf_needs_silver():
    assert fight([hero()], foes("Werewolves", 1)).play("attack").state.fight
    assert (
        not fight([hero(gear=["silver-dagger"])], foes("Werewolves", 1)).play("attack").state.fight
    )


def test_wargs_see_an_ambush_and_a_retreat_coming():
    assert wounds(finish(fight([hero()], foes("Wargs", 2), surprised="foes"))) == [2]
    assert wounds(fight([hero()], foes("Wargs", 8)).play("flee")) == [2]


def test_a_wight_routs_a_party_that_cannot_save_but_only_once():
    game = fight(trio(), foes("Wights"))
    assert list(game.options) == ["flee"]
    game.play("flee")
    assert (game.state.fight, game.state.area, wounds(game)) == (None, "1", [0, 0, 0])
    assert game.play("go:east-1", "attack:foes").state.fight


def test_those_who_flee_a_wight_take_no_wounds():
    game = finish(fight([hero("Bjorn", gear=["mirror"]), hero("Eld")], foes("Wights", 3)))
    assert (wounds(game), conditions(game)) == ([3, 0], [[], []])


def test_the_fatal_disease_deals_a_wound_a_day_and_its_dead_rise():
    party = [hero("Bjorn", gear=["armour"]), hero("Eld")]
    game = fight(party, foes("Zombies", 1, plan={"carrier": True})).play("attack", "take:1")
    assert wounds(befall(game, PassTime(minutes=9 * DAY))) == [10, 0]
    befall(game, PassTime(minutes=DAY))
    assert (game.heroes[0].status, game.heroes[1].wounds) == ("dead", 2)


@pytest.mark.parametrize(
    ("offer", "after", "silver", "most"),
    [
        ("peace", ["cursed"], 0, 10),
        ("silver", ["cursed", "marked"], 300, 10),
        ("healing", [], 0, 8),
    ],
)
def test_a_demons_bargains_all_have_a_price(offer, after, silver, most):
    game = fight([hero(wounds=5)], foes("Demons", 8, count=1)).play("bargain", offer)
    assert (game.state.fight, conditions(game)) == (None, [after])
    assert (game.state.coins - 5, game.heroes[0].most_wounds) == (silver, most)
    assert wounds(game) == [0 if offer == "healing" else 5]


def test_a_demon_that_is_refused_must_be_fought():
    game = fight([hero()], foes("Demons", 8, count=1)).play("bargain", "refuse")
    assert game.state.fight
    assert "bargain" not in game.options


def test_an_ambusher_that_has_been_sized_up_surprises_nobody():
    def story(*first):
        game = meeting([hero()], foes("Basilisks", alert=True), {"lit": False})
        return game.play(*first, "attack:foes").story

    assert "ambush" in story()
    assert "ambush" not in story("study")
