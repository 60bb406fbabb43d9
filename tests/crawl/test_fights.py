"""What the rule sets' fights share: whose turn it is, and what foes are called."""

import pytest

from undercroft.crawl.foes import NamedFoe, name_foe
from undercroft.crawl.turn_order import FightInTurns


def fight_of(*order):
    return FightInTurns(group="g", order=list(order))


def test_the_turn_passes_over_the_fallen_and_into_the_next_round():
    fight, rounds = fight_of("1", "foe-1", "2"), []

    def next_round():
        rounds.append(fight.acting)
        return True

    acted = []
    for _ in range(3):
        assert fight.pass_turn(lambda who: who != "foe-1", next_round)
        acted.append(fight.acting)
    assert (acted, rounds) == (["2", "1", "2"], ["1"])


def test_a_fight_that_ends_with_its_round_gives_nobody_the_turn():
    assert not fight_of("1").pass_turn(lambda who: True, lambda: False)


def test_one_who_cuts_in_acts_next():
    fight = fight_of("1", "foe-1")
    fight.cut_in("foe-2")
    fight.pass_turn(lambda who: True, lambda: True)
    assert fight.acting == "foe-2"


@pytest.mark.parametrize(
    ("order", "turn", "fits"),
    [(["foe-1"], 0, True), ([], 0, True), (["foe-2"], 0, False), (["foe-1"], 1, False)],
)
def test_every_turn_must_be_somebodys(order, turn, fits):
    fight = FightInTurns(group="g", order=order, turn=turn)
    assert fight.turns_belong_to([NamedFoe("foe-1", "the ogre")]) is fits


@pytest.mark.parametrize(
    ("number", "count", "in_words", "name"),
    [
        (1, 1, True, "the goblin"),
        (2, 3, False, "goblin 2"),
        (2, 3, True, "the second goblin"),
        (13, 20, True, "goblin 13"),
    ],
)
def test_a_foe_is_numbered_only_among_its_like(number, count, in_words, name):
    assert name_foe("goblin", number, count, in_words=in_words) == name
