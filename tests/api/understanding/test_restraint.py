"""Words that must not be acted on, and deeds that only prepare the way."""

import pytest

import undercroft
from tests.api.understanding.rooms import HOOK, TABLE, game, peopled, place, told
from tests.crawl.pluck_scenes import do, thing

JAR = thing(
    "jar",
    kind="curiosity",
    seen="A hammer hangs over a jar.",
    approaches=[
        {
            "label": "Snatch the jar",
            "test": {"skill": "sleight of hand", "band": "difficult"},
            "success": [do("gain", coins=3)],
        }
    ],
)


def tried(played, words):
    turn = played.say(words)
    if not turn["did"]:
        place = next(n for n, one in enumerate(turn["offered"]) if one["id"].startswith("try "))
        turn = played.say("abc"[place])
    return f"{turn} {told(played)}"


@pytest.mark.parametrize(
    "words",
    [
        "let's not take the key, too risky",
        "I say we don't take the key",
        "taking the key is a bad idea",
        "search the table? no",
    ],
)
def test_a_negation_anywhere_is_never_acted_on(words):
    assert not game({"features": [HOOK, TABLE]}, {}, {}).say(words)["did"]


def test_a_reason_may_have_a_negation_in_it():
    assert game({"features": [HOOK, TABLE]}, {}, {}).say("take the key so we don't forget")["did"]


def test_creatures_are_counted():
    played = undercroft.Game(peopled(place({}, {}, {}), "1", attitude="neutral"), seed=1)
    assert played.say("how many porters are there?")["reply"] == "You count two: the porters."


def test_gear_that_is_made_ready_helps_with_the_test_at_hand_once():
    played = game({"features": [JAR]}, {}, {})
    assert "with the jar will go the easier" in tried(played, "wrap our hands in rags")
    assert "the readier for it" in tried(played, "wrap our boots in rags")


def test_to_tamper_with_a_part_of_a_puzzle_is_a_test():
    assert "You try to wedge the hammer" in tried(
        game({"features": [JAR]}, {}, {}), "wedge the hammer with a spike"
    )
