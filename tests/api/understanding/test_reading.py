import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import undercroft
from tests.api.understanding.rooms import DOOR, game, offered, peopled, place, told
from undercroft import limits

SIGNATURES = "do:ledger:compare-the-old-signatures"


@pytest.fixture(scope="module")
def office():
    return game()


def fight(rules="realms"):
    fighting = undercroft.Game(peopled(place({}, {}, {}, rules=rules), "2"), seed=1)
    fighting.choose("go:east-1")
    fighting.choose("attack:porters")
    return fighting


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("east", "go:east-1"),
        (" E ", "go:east-1"),
        ("could we please head esat?", "go:east-1"),
        ("open the door", "go:east-1"),
        ("put my ear to the door", "listen:east-1"),
        ("search the room", "search"),
        ("serach the table", "search:table"),
        ("rummage through the desk", "search:table"),
        ("x ledger", "look:ledger"),
        ("l", "look"),
        ("check the handwriting in the book", SIGNATURES),
        ("Compare the old signatures.", SIGNATURES),
        ("pick the key up", "do:hook:take-the-key"),
        ("don't search the table, go east", "go:east-1"),
        ("search the table instead of the ledger", "search:table"),
        ("put the torch out", "douse"),
        ("wedge the door", "try wedge on:east-1"),
        ("I kneel", "try kneel"),
        ("leave the table, go east", "go:east-1"),
        ("try and search the table", "search:table"),
        ("what is over there? search the table", "search:table"),
        ("in through the door", "go:east-1"),
    ],
)
def test_words_find_their_option_and_change_nothing(office, words, meant):
    before = office.prompt()
    assert office.understand(words) == {"options": [meant], "sure": True, "reply": None}
    assert office.prompt() == before


@pytest.mark.parametrize(
    "words",
    [
        *("", "?", "99", "xyzzy", "north", "adventure", "go back"),
        *("don't go east", "I'd rather not take the key", "leave the table alone", "no searching"),
        *("if anything comes, go east", "stay away from the table", "hang on a sec"),
    ],
)
def test_nothing_is_done_on_a_guess_or_against_the_players_word(office, words):
    heard = office.understand(words)
    assert not heard["sure"] and "withdraw" not in heard["options"]
    assert heard["options"] or heard["reply"]


def test_when_it_is_unsure_it_offers_and_takes_a_word_or_a_letter():
    for answer in ("the east one", "a"):
        middle = game({}, {}, {}, entrance="2")
        turn = middle.say("listen at the door")
        assert {one["id"] for one in turn["offered"]} == {"listen:east-1", "listen:west-1"}
        assert not turn["did"]
        wanted = "east" if answer != "a" else turn["offered"][0]["id"][7:11]
        middle.say(answer)
        assert f"You listen to the {wanted}" in told(middle)


def test_what_is_final_is_confirmed_and_can_be_declined():
    played = game()
    assert played.understand("I give up") == {"options": ["withdraw"], "sure": False, "reply": None}
    assert not played.understand("withdraw")["sure"]
    played.say("I give up")
    played.say("nope")
    assert played.say("yes")["did"] == [] and played.prompt()["over"] is None
    played.say("I give up")
    played.say("yes please")
    assert played.prompt()["over"] == "withdrew"


def test_a_quantity_is_bought_in_lots_once_it_is_confirmed():
    played = game()
    played.choose("town")
    assert played.understand("buy six torches")["sure"] is False
    played.say("buy six torches")
    played.say("yes")
    assert told(played).count("You buy 3 torches") == 2


def test_two_moves_are_made_in_turn():
    played = game()
    assert len(played.say("Take the key, then go east")["did"]) == 2
    assert played.prompt()["area"] == "2" and "You take the iron key" in told(played)
    assert played.say("take the key and go east")["did"] == [] or played.prompt()["area"] == "3"


def test_the_second_move_is_not_made_if_something_happens():
    stuck = game({}, {}, {}, links=[{"kind": "stuck"}, DOOR])
    turn = stuck.say("go east then search the room")
    assert len(turn["did"]) == 1 and "search the room" in turn["reply"]
    assert stuck.understand("kick the door in")["options"] == ["force:east-1"]
    met = undercroft.Game(peopled(place({}, {}, {}), "2"), seed=1)
    assert len(met.say("east, then go back")["did"]) == 1
    assert met.prompt()["area"] == "2"


def test_it_is_what_was_last_dealt_with_and_back_is_the_way_that_the_party_came():
    played = game()
    played.say("look at the ledger")
    assert played.understand("search it")["options"][0] == "search:ledger"
    played.say("east then east")
    assert played.understand("go back")["options"] == ["go:west-1"]
    played.say("return to room 1")
    assert played.prompt()["area"] == "1"


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_a_fight_is_fought_and_fled_in_plain_words(rules):
    fighting = fight(rules)
    assert fighting.understand("run away!")["options"] == ["flee"]
    if any(option.startswith("attack") for option in offered(fighting)):
        heard = fighting.understand("kill it")
        assert heard["sure"] and heard["options"][0].startswith("attack")


def test_a_foe_is_picked_out_by_whom_it_goes_for():
    fighting = fight()
    view, open_to_attack = fighting._play.view, offered(fighting)
    foes = [foe for foe in view.battle.foes if f"attack:{foe.id}" in open_to_attack]
    assert any(foe.intent for foe in foes)
    for hero in view.heroes:
        if after := {f"attack:{foe.id}" for foe in foes if hero.name in foe.intent}:
            assert fighting.understand(f"hit the one on {hero.name}")["options"][0] in after


def test_to_smash_a_door_is_not_to_force_it():
    stuck = game({}, {}, {}, links=[{"kind": "stuck"}, DOOR])
    stuck.say("east")
    assert stuck.understand("chop the door down")["options"][0] == "batter:east-1"


def test_a_name_alone_never_kills_its_owner():
    fighting = fight("diceless")
    name = place(rules="diceless").party[0]["name"]
    assert not any(o.startswith("sacrifice") for o in fighting.understand(name)["options"])
    heard = fighting.understand(f"{name} sacrifices himself")
    assert (heard["options"], heard["sure"]) == (["sacrifice:1"], False)


def test_a_named_character_answers_the_question_that_follows():
    played, name = game(), place().party[2]["name"]
    assert played.say(f"send {name} ahead alone")["offered"] == [{"id": "3", "label": name}]
    played.say("yes")
    assert f"{name} goes on alone" in told(played)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who is hurt?", "is unhurt"),
        ("what do we carry", "rations"),
        ("where haven't we been?", "Room 1: east"),
        ("what does Magic Dart do?", "Agility Defence"),
        ("where are we?", "This is room 1."),
        ("help", "your own words"),
        ("who's worst off?", "is unhurt"),
        ("what clues do we have?", "no clues"),
        ("is the door locked?", "nothing bars it"),
    ],
)
def test_a_question_is_answered(office, question, answer):
    heard = office.understand(question)
    assert answer in heard["reply"] and not heard["options"]


def test_a_line_past_the_limit_is_refused(office):
    assert office.understand("go east " * (limits.SAID_LENGTH // 8))["options"]
    with pytest.raises(undercroft.UndercroftError, match="over the limit of 1,000"):
        office.understand("a" * (limits.SAID_LENGTH + 1))


WORDS = "the it then and , . ? don't ask give burn with back 2 ² to yes a on: try travel door key"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=7).map(" ".join))
def test_whatever_is_said_only_what_is_on_offer_comes_of_it(office, words):
    heard = office.understand(words)
    assert {option.split()[0] for option in heard["options"]} <= set(offered(office))
    assert len(heard["options"]) <= 3 and (heard["options"] or heard["reply"])


def test_starting_a_game_does_not_load_the_vocabulary():
    code = "import sys, undercroft.api.playing, undercroft.web.app, undercroft.cli.mcp as m;"
    code += "assert not {'rapidfuzz', 'snowballstemmer', 'mcp'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


@pytest.mark.parametrize("store", sorted(p.name for p in BENCHMARKS.glob("phrases/*.prompts.xz")))
def test_the_benchmarks_kept_prompts_still_open(store, monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    import kept_prompts

    kept = kept_prompts.read(BENCHMARKS / "phrases" / store.replace(".prompts.xz", ".txt"))
    assert all(prompt.play().prompt().choices for prompt in kept.values())
