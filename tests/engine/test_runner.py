import msgspec
import pytest

from undercroft.engine.choices import Answer, Move, yes_or_no
from undercroft.engine.events import Event, Rolled, TakenBack
from undercroft.engine.runner import Progress, Runner
from undercroft.engine.streams import DiceStream, Stream
from undercroft.engine.table import Thrown
from undercroft.errors import NotOfferedError, RuleError


class Scored(Event):
    points: int


def twist(score, table):
    score.append(table.roll("first", who="ann")[0])
    table.tell(Scored(score[-1]))
    if table.confirm(yes_or_no("twist", who="ann")):
        score.append(table.roll("second")[0])


def vote(score, table):
    answers = table.ask_all([yes_or_no("vote", who=who, standing=False) for who in ("ann", "bob")])
    score += [answer.id for answer in answers]


def cheat(score, table):
    score.append(table.roll("first")[0])
    raise RuleError("No cheating.")


class Game:
    """The world is a list of scores."""

    def __init__(self, **changed):
        self.acts = {"twist": twist, "vote": vote, "cheat": cheat} | changed

    def copy(self, world):
        return list(world)

    def moves(self, world):
        return [Move(name, name, act=act) for name, act in self.acts.items()]

    def forced(self, world):
        return None

    def answer(self, world, question):
        return None

    def name_of(self, world, character):
        return character.title()

    def perform(self, world, table, move, text):
        move.act(world, table)


def started(**options):
    return Runner(Game(), [], Progress("seed"), **options)


def reloaded(runner, rules=None):
    progress = msgspec.json.decode(msgspec.json.encode(runner.progress), type=Progress)
    return Runner(rules or Game(), list(runner.world), progress)


def reply(runner, option, text="", number=0):
    runner.answer(list(runner.questions)[number], option, text)


def faces(count):
    random = Stream("seed", "dice", 0).random
    return [1 + int(random() * 6) for _ in range(count)]


def test_a_pause_shows_the_move_so_far_and_keeps_the_state_before_it():
    runner = started()
    runner.play("twist")
    assert (runner.world, runner.shown, runner.moves()) == ([], faces(1), [])


def test_the_answer_finishes_the_move_with_the_same_dice_and_tells_nothing_twice():
    runner = started()
    runner.play("twist")
    reply(runner, "yes")
    assert runner.world == faces(2)
    assert [type(event) for event, _ in runner.told] == [Rolled, Scored, Rolled, Thrown]


def test_a_paused_move_survives_saving():
    runner = started()
    runner.play("twist")
    runner = reloaded(runner)
    assert runner.told == []
    reply(runner, "yes")
    assert runner.world == faces(2)


def test_refused_and_cancelled_moves_leave_the_same_next_rolls():
    runner = started()
    with pytest.raises(RuleError):
        runner.play("cheat")
    runner = reloaded(runner)
    runner.play("twist")
    runner.cancel()
    runner = reloaded(runner)
    with pytest.raises(NotOfferedError):
        runner.play("juggle")
    runner.play("twist")
    reply(runner, "yes")
    assert runner.world == faces(2)


@pytest.mark.parametrize(
    "changed",
    [
        lambda score, table: table.roll("first", 2, who="ann"),
        lambda score, table: table.confirm(yes_or_no("twist", who="ann")),
        lambda score, table: score.append(0),
    ],
)
def test_a_tape_that_no_longer_fits_goes_back_to_before_the_move(changed):
    runner = started()
    runner.play("twist")
    runner = reloaded(runner, Game(twist=changed))
    assert (runner.world, runner.questions, runner.progress.drawn) == ([], {}, 0)
    assert runner.told == [(TakenBack("rules-changed"), None)]


def test_several_players_answer_in_any_order():
    runner = started()
    runner.play("vote")
    reply(runner, "no", number=1)
    runner = reloaded(runner)
    assert [question.who for question in runner.questions.values()] == ["ann"]
    reply(runner, "yes")
    assert runner.world == ["yes", "no"]


def test_a_standing_answer_is_not_asked_for_again():
    runner = started()
    runner.play("twist")
    reply(runner, "always")
    runner = reloaded(runner)
    runner.play("twist")
    assert runner.world == faces(4)


def test_real_dice_are_typed_in_and_checked():
    runner = Runner(Game(), [], Progress("seed", by_hand=["ann"]))
    runner.play("twist")
    for wrong in ("7", "1 2", "x"):
        with pytest.raises(RuleError, match="from 1 to 6"):
            reply(runner, "dice", wrong)
    reply(runner, "dice", " 5 ")
    reply(runner, "no")
    assert (runner.world, runner.progress.drawn) == ([5], 0)


def test_a_disposable_run_gives_the_same_game():
    runner = started(answerer=lambda world, question: Answer("yes"), disposable=True)
    runner.play("twist")
    assert runner.world == faces(2)


def test_dice_can_be_resumed_from_any_position():
    whole = DiceStream("s").faces(1500, 6)
    assert DiceStream("s", 510).faces(600, 6) == whole[510:1110]
    assert set(whole) == {1, 2, 3, 4, 5, 6}
