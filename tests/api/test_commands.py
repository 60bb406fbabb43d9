import pytest

from undercroft.api.commands import interpret
from undercroft.crawl.playthrough import Choice
from undercroft.errors import NotOfferedError


def choice(id_, label, default=None):
    return Choice(id_, label, id_.split(":")[0], "", None, "", default)


CHOICES = [
    choice("look:black-altar", "Look at the black altar"),
    choice("search:black-altar", "Search the black altar"),
    choice("do:black-altar:light-the-candles", "Light the candles"),
    choice("look", "Look around"),
    choice("search", "Search the walls and floor"),
    choice("go:north-1", "North, through an oak door"),
    choice("listen:north-1", "Listen at an oak door (north)"),
    choice("go:east-1", "East, through an arch"),
    choice("go:east-2", "East, through a hatch"),
    choice("travel", "Go back through known rooms", "onward"),
    choice("withdraw", "Give up the adventure"),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", "search:black-altar"),
        ("north", "go:north-1"),
        (" N ", "go:north-1"),
        ("go north", "go:north-1"),
        ("open the oak door", "go:north-1"),
        ("listen", "listen:north-1"),
        ("search altar", "search:black-altar"),
        ("search", "search"),
        ("x altar", "look:black-altar"),
        ("altar", "look:black-altar"),
        ("l", "look"),
        ("light candles", "do:black-altar:light-the-candles"),
        ("east hatch", "go:east-2"),
        ("travel to kitchen", "travel kitchen"),
        ("give up", "withdraw"),
    ],
)
def test_typed_words_find_their_option(typed, meant):
    assert interpret(typed, CHOICES) == meant


def test_an_unclear_command_lists_what_it_could_mean():
    with pytest.raises(NotOfferedError, match=r"an arch.*or.*a hatch"):
        interpret("east", CHOICES)


@pytest.mark.parametrize("typed", ["", "99", "up", "give", "xyzzy", "s"])
def test_nothing_is_guessed(typed):
    with pytest.raises(NotOfferedError):
        interpret(typed, CHOICES)


def test_a_question_that_wants_words_takes_whatever_is_typed():
    assert (
        interpret("Tell my mother", [choice("say", "Say so", "Farewell")]) == "say Tell my mother"
    )
