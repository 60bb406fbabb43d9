import pytest

from tests.rulesets.diceless.staging import HALL, apprentice, fight, foes, hero, meeting, scene
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.bestiary import bestiary

TACTICS = RULESET.tactics


def pair(**sheet):
    return [hero("Bjorn", **sheet), hero("Eld", **sheet)]


def choice(game, style="careful"):
    options = list(game.options.values())
    if game.question:
        return TACTICS.answer(game.view, game.question, style).id
    if game.state.fight:
        return TACTICS.fight(game.view, options, style).id
    chosen = TACTICS.upkeep(game.view, options, style)
    return chosen and chosen.id


def test_a_volley_comes_first():
    assert (
        choice(fight([hero(gear=["bow"]), *pair()], foes("Zealots"), {"cells": HALL})) == "volley"
    )


@pytest.mark.parametrize(("style", "move"), [("careful", "flee"), ("reckless", "attack")])
def test_only_the_reckless_stay_in_a_fight_that_they_cannot_pay_for(style, move):
    assert choice(fight(pair(wounds=8), foes(rounds=8)), style) == move


def test_a_careful_party_that_cannot_even_run_makes_a_sacrifice():
    assert choice(fight(pair(wounds=10), foes(rounds=8))) == "sacrifice:1"


@pytest.mark.parametrize(
    ("kind", "move"), [("Golems", "cast:lightning-bolt:1"), ("Skeletons", "attack")]
)
def test_lightning_is_for_lone_foes_that_it_can_hurt(kind, move):
    assert choice(fight([apprentice(), hero()], foes(kind, 7, count=1))) == move


def test_a_carriers_wounds_go_to_whoever_is_sick_already():
    party = [hero("Bjorn"), hero("Eld", wounds=4, conditions=[Condition("diseased")])]
    assert choice(fight(party, foes("Rats", bonus=[1])).play("attack")) == "take:2"


@pytest.mark.parametrize(("length", "relished"), [(2, True), (7, False)])
def test_the_careful_size_foes_up_and_pick_on_the_weak(length, relished):
    game = meeting(pair(), foes(rounds=length))
    assert TACTICS.relishes(game.view, game.view.facing, "careful") == relished


def test_upkeep_uses_each_talent_and_then_runs_out():
    talents = ["Oracle", "Cunning", "Bookish", "Dowser", "Trailblazer", "Nocturnal"]
    game, moves = scene([hero(talents=talents)]), []
    while move := choice(game):
        moves.append(move)
        assert len(moves) <= len(talents)
        game.play(move)
    assert len(set(moves)) == len(talents)


def test_one_character_takes_all_the_wounds_of_a_chimera_that_is_seen_to_petrify():
    known = bestiary()
    chimera = known["Chimeras"].mixed(known["Basilisks"], known["Blobs"])
    game = fight([hero(), hero("Eld"), hero("Odo")], foes(chimera, 1, [2], count=1)).play("attack")
    assert game.view.battle.foes[0].conditions == ("petrifying",)
    assert RULESET.tactics.answer(game.view, game.question, "careful").amount_paid == 3
