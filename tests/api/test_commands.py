import pytest

from undercroft.api.commands import interpret
from undercroft.crawl.playthrough import Choice
from undercroft.errors import NotOfferedError


def choice(id_, label, default=None, *, subject="Here", note="", verb="", **marks):
    marks |= {"subject": subject, "note": note, "default": default, "tags": ("known",) * bool(note)}
    return Choice(id=id_, verb=verb or id_.split(":")[0], label=label, **marks)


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
    choice("withdraw", "Give up the adventure", final=True),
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
        ("give up the adventure", "withdraw"),
        ("go back", "travel back"),
        ("Walk back", "travel back"),
        ("back", "travel back"),
        ("go back to the kitchen", "travel kitchen"),
    ],
)
def test_typed_words_find_their_option(typed, meant):
    assert interpret(typed, CHOICES) == meant


def test_an_unclear_command_lists_what_it_could_mean():
    with pytest.raises(NotOfferedError, match=r"an arch.*or.*a hatch"):
        interpret("east", CHOICES)


@pytest.mark.parametrize(
    "typed", ["", "99", "up", "give", "xyzzy", "s", "adventure", "known rooms", "trav"]
)
def test_nothing_is_guessed(typed):
    with pytest.raises(NotOfferedError):
        interpret(typed, CHOICES)


def test_a_question_that_wants_words_takes_whatever_is_typed():
    assert (
        interpret("Tell my mother", [choice("say", "Say so", "Farewell")]) == "say Tell my mother"
    )


def death(number, name):
    label = f"{name}: say last words, and die to end the fight"
    return choice(f"sacrifice:{number}", label, "Go.", costs=(number,), final=True)


FIGHT = [
    choice("attack", "Fight a round"),
    choice("leader:wounds", "Bjorn: take 2 wounds to strike at Grim", costs=("1",)),
    choice("cast:lightning-bolt:3", "Wenna: throw lightning", costs=("3",)),
    death("1", "Bjorn"),
    death("2", "Edda the Bold"),
]


@pytest.mark.parametrize(
    "typed",
    ["Edda", "edda the bold", "Bjorn", "Wenna", "die", "sacrifice", "wounds", "light", "Edda say"],
)
def test_a_name_or_a_loose_word_picks_nothing_final_or_costly(typed):
    with pytest.raises(NotOfferedError, match=r"You may mean “.*” \(type [2-5]\)"):
        interpret(typed, FIGHT)


def test_without_numbers_the_refusal_gives_the_id():
    with pytest.raises(NotOfferedError, match=r"\(type sacrifice:2\)"):
        interpret("Edda", FIGHT, numbered=False)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("strike", "attack"),
        ("5", "sacrifice:2"),
        ("sacrifice:2 Remember me", "sacrifice:2 Remember me"),
        ("sacrifice Edda", "sacrifice:2"),
        ("Edda the Bold: say last words, and die to end the fight", "sacrifice:2"),
        ("take 2 wounds to strike at Grim", "leader:wounds"),
        ("throw lightning", "cast:lightning-bolt:3"),
        ("cast lightning bolt", "cast:lightning-bolt:3"),
    ],
)
def test_its_number_its_id_or_its_own_words_do(typed, meant):
    assert interpret(typed, FIGHT) == meant


WHO_IS_HURT = [
    choice("share", "Share them: Edda 1 and Bjorn 1", subject="", costs=("1", "2")),
    choice("take:1", "Bjorn takes 2", subject="", costs=("1",)),
    choice("take:2", "Edda takes 2", subject="", costs=("2",)),
    choice("take:3", "Odo takes 1", subject="", costs=("3",), final=True),
    choice("singly", "Deal them out one at a time", subject=""),
]


def test_a_name_answers_who_is_hurt_unless_it_would_kill():
    assert interpret("edda", WHO_IS_HURT) == "take:2"
    assert interpret("Odo takes 1", WHO_IS_HURT) == "take:3"
    for guess in ("Odo", "Edd", "takes"):
        with pytest.raises(NotOfferedError, match="You may mean"):
            interpret(guess, WHO_IS_HURT)


def test_namesakes_are_told_apart_by_number():
    twins = [choice(f"take:{n}", "Edda takes 1", subject="", costs=(n,)) for n in "12"]
    with pytest.raises(NotOfferedError, match=r"type 1.*type 2"):
        interpret("Edda", twins)


def test_y_and_n_answer_even_a_final_question():
    retire = [choice("yes", "Yes", subject="", final=True), choice("no", "No", subject="")]
    assert (interpret("y", retire), interpret("N", retire)) == ("yes", "no")


def test_going_back_takes_the_way_that_the_party_came_or_is_refused():
    onward = choice("go:east-1", "East, through a back door")
    held_back = [choice("go:west-1", "Back away: west", verb="back"), *CHOICES[-2:]]
    second_room = [onward, choice("go:west-1", "West, through an arch", note="Porch")]
    assert interpret("go back", held_back) == interpret("go back", second_room) == "go:west-1"
    with pytest.raises(NotOfferedError, match="no way back"):
        interpret("go back", [onward, CHOICES[3]])
