import pytest

import undercroft
from tests.api.understanding.rooms import offered, peopled, place, told
from undercroft.crawl.game import CRAWL
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot

ROOM = {"read_aloud": "A handcart stands by a heap of sand."}


def fight(rules, seed=1, **fields):
    played = undercroft.Game(peopled(place({}, ROOM, rules=rules), "2", **fields), seed=seed)
    played.choose("go:east-1")
    played.choose("attack:porters")
    answer(played)
    return played


def answer(played):
    while played._play.prompt().interrupts:
        options = offered(played)
        played.choose("no" if "no" in options else options[0])


@pytest.mark.parametrize(
    ("words", "stunt"),
    [
        ("kick sand in his eyes", "cover on:foe-1 with:here:sand"),
        ("ram the handcart into them", "move on:foe-1 with:here:handcart"),
        ("throw five shillings on the floor to distract them", "distract on:foe-1 with:coins"),
        ("yell at them to surrender", "frighten on:foe-1"),
    ],
)
def test_a_stunt_is_read_from_its_words_and_never_done_unasked(words, stunt):
    heard = fight("realms").understand(words)
    assert heard["options"][0].startswith(f"try {stunt}") and not heard["sure"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_stunt_takes_the_turn_and_sets_the_foe_back(rules):
    for seed in range(20):
        played = fight(rules, seed)
        if "try" not in offered(played):
            continue
        before = played._play.view.battle
        length = getattr(played._play.delve.state.fight, "length", 0)
        played.choose("try cover with:here:sand")
        text = told(played)
        while played._play.prompt().interrupts:
            options = offered(played)
            played.choose("no" if "no" in options else options[0])
            text += told(played)
        after = played._play.view.battle
        assert after is None or (after.round, after.turn) != (before.round, before.turn)
        if "cannot see a thing" in text and after:
            if rules == "diceless":
                assert played._play.delve.state.fight.length < length
            elif rules == "d6":
                foe = played._play.delve.state.fight.foes[0]
                assert foe.stance.balked or "turn" in text
            else:
                assert "stunned" in text
            return
        if rules == "diceless" and after is None:
            assert "cannot see a thing" in text
            return
    pytest.fail("it never comes off")


def test_a_stunt_works_once_and_what_is_thrown_is_lost():
    played = fight("realms")
    coins = played._play.view.coins
    played.choose("try distract with:coins count:5")
    answer(played)
    assert played._play.view.coins == coins - 5
    turn = played._play.view.battle.turn
    played.choose("try distract")
    assert "played your trick" in played.understand("throw coins to distract them")["reply"]
    assert "played your trick" in told(played) and played._play.view.battle.turn == turn


@pytest.mark.parametrize(
    ("words", "fields", "why"),
    [
        ("yell at them to surrender", {"mind": "mindless"}, "no mind in the porters"),
        ("swing from the chandelier", {}, "the chandelier, and see none"),
        ("pull the tapestry down over his head", {}, "the tapestry, and see none"),
    ],
)
def test_a_stunt_that_cannot_work_is_told_why(words, fields, why):
    assert why in fight("realms", **fields).understand(words)["reply"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_stunt_can_be_put_together_from_menus_and_no_bot_meets_one(rules):
    played = fight(rules)
    play = played._play
    assert "try" not in [move.id for move in CRAWL.moves(play.delve)]
    bot = Bot(play.rules.tactics, "careful", Stream("bot"))
    assert bot.decide(play.view, play.offered()[1])[0].id != "try"
    played.choose("try")
    played.choose("hide")
    assert "take cover from" in told(played)
