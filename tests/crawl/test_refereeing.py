import json
from typing import get_args

import pytest
from pluck import RULESET, Plucky

from tests.crawl.pluck_scenes import lurkers, thing
from tests.scenes import row
from undercroft.adventure.site import Site
from undercroft.crawl import refereeing
from undercroft.crawl.game import new_delve
from undercroft.crawl.playthrough import Playthrough
from undercroft.engine.events import Seat
from undercroft.errors import NotOfferedError, OptionError

ASH, BEL, WATCHER = Seat(("1",)), Seat(("2",)), Seat(())


@pytest.fixture
def play():
    adventure = row({"features": [thing("gate", kind="obstacle")]}, {"groups": [lurkers()]})
    heroes = [Plucky(id="", name="Ash"), Plucky(id="", name="Bel")]
    game = Playthrough.begin(new_delve(Site(adventure), RULESET, heroes), 1)
    game.collect()
    return game


def rule(play, do, **fields):
    play.rule(json.dumps({"do": do} | fields))


def test_a_whisper_reaches_one_seat(play):
    rule(play, "narrate", text="Psst", to=["2"])
    (entry,) = play.collect()
    assert [seat.hears(entry.audience) for seat in (ASH, BEL, WATCHER)] == [False, True, False]


def test_an_area_can_be_revealed_and_hidden_again(play):
    rule(play, "reveal", id="2")
    assert len(play.view.chart().regions) == 2
    rule(play, "hide", id="2")
    assert len(play.view.chart().regions) == 1


def test_a_roll_is_asked_of_several_players_at_once_and_each_answers_their_own(play):
    rule(play, "roll", skill="lifting", band="very easy", heroes=["1", "2"], target="gate")
    assert [play.prompt(seat).who for seat in (ASH, BEL)] == ["1", "2"]
    assert play.prompt(WATCHER).choices == []
    play.choose("yes", BEL)
    with pytest.raises(NotOfferedError):
        play.choose("yes", BEL)
    assert play.prompt(BEL).question == "Waiting for Ash."
    play.choose("yes", ASH)
    assert sum(bool(entry.dice) for entry in play.collect()) == 2
    assert "go:east-1" in [choice.id for choice in play.prompt().choices]


def test_a_seat_takes_only_its_own_turn_in_a_fight(play):
    rule(play, "attack", id="g")
    assert [choice.id for choice in play.prompt(ASH).choices] == ["strike", "flee"]
    assert play.prompt(BEL).choices == []


def test_numbers_of_characters_foes_and_party_can_be_changed(play):
    rule(play, "attack", id="g")
    rule(play, "set", who="1", name="pluck", value=3)
    rule(play, "set", who="party", name="coins", value=99)
    rule(play, "set", who="foe:them", name="grit", value=8)
    rule(play, "addfoe", kind="Lurker")
    state = play.delve.state
    assert (state.heroes[0].pluck, state.coins, state.fight.grit) == (3, 99, 9)


def test_a_ruling_that_moves_the_party_cancels_the_open_question(play):
    play.choose("ranks")
    rule(play, "go", area="2")
    assert not play.prompt().interrupts
    assert play.collect()[0].text == "That move is taken back."


@pytest.mark.parametrize(("do", "fields"), [("reveal", {"id": "2"}), ("give", {"name": "a fish"})])
def test_an_aside_keeps_the_answers_to_a_call_for_a_roll(play, do, fields):
    rule(play, "roll", skill="lifting", band="very easy", heroes=["1", "2"])
    play.choose("yes", BEL)
    rule(play, do, **fields)
    assert [question.who for question in play.runner.questions.values()] == ["1"]
    with pytest.raises(NotOfferedError, match="answering the last call"):
        rule(play, "roll", skill="lifting", band="easy", heroes=["1"])
    play.choose("no", ASH)
    assert sum(bool(entry.dice) for entry in play.collect()) == 1
    assert len(play.view.entered) + len(play.view.pack) == 2


def test_a_change_of_state_is_told(play):
    for status in ("down", "up", "dead"):
        rule(play, "status", hero="2", status=status)
    assert [e.text for e in play.collect()] == ["Bel is down.", "Bel is up again.", "Bel is dead."]


def test_every_ruling_has_words_for_the_list_of_actions():
    for kind in set(get_args(refereeing.Command)) - {refereeing.Narrate}:
        command = kind(*[""] * len(kind.__struct_fields__))
        assert refereeing.in_words(command, RULESET.narrator).startswith("The referee ")


@pytest.mark.parametrize(
    "command",
    [
        "",
        "{}",
        '{"do":"go","area":"9"}',
        '{"do":"set","who":"1","name":"name","value":1}',
        '{"do":"truce"}',
    ],
)
def test_a_bad_command_changes_nothing(play, command):
    play.choose("ranks")
    before = play.snapshot()
    with pytest.raises(OptionError):
        play.rule(command)
    assert play.snapshot() == before
    assert play.prompt().interrupts


def test_a_party_that_is_set_down_before_foes_can_back_away(play):
    rule(play, "go", area="2")
    assert "back" in [choice.verb for choice in play.prompt().choices]
