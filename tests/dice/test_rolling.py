import json

import pytest

import undercroft
from undercroft import cli
from undercroft.dice.rolling import roll


def scripted(text, *faces, sides=6):
    draws = iter((face - 0.5) / sides for face in faces)
    rolled = roll(text, lambda: next(draws))
    assert rolled.faces == list(faces)
    return rolled


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("3d6+1", (2, 3, 6), "12 [2 3 6]"),
        ("2d6 x 10 - d6", (2, 3, 6), "44 [2 3] [6]"),
        ("4d6kh3", (2, 5, 1, 6), "13 [2 5 (1) 6]"),
        ("2d6kl", (4, 3), "3 [(4) 3]"),
        ("2d6!", (6, 6, 1, 2), "15 [6! 6! 1 2]"),
        ("2d6!kl", (6, 1, 5), "5 [(6) (1) 5]"),
        ("d6r<3", (1, 2, 3), "3 [(1) (2) 3]"),
        ("d6ro<3", (1, 2), "2 [(1) 2]"),
        ("d6/2", (5,), "2 [5]"),
        ("d6/4 up", (5,), "2 [5]"),
        ("d6/4 nearest", (5,), "1 [5]"),
        ("round(d6/2)", (5,), "3 [5]"),
        ("1D", (6, 6, 3), "15 [Wild 6! 6! 3]"),
        ("1D", (6, 1), "7 [Wild 6! 1]"),
        ("1D", (1,), "0 [Wild (1)]"),
        ("1D+2", (1,), "2 [Wild (1)]"),
        ("4D+2", (1, 3, 5, 2), "7 [Wild (1) 3 (5) 2]"),
        ("4d6-L", (2, 5, 1, 6), "13 [2 5 (1) 6]"),
        ("2d6!!", (6, 2, 3), "11 [6! 2 3]"),
        ("4d6>=5", (5, 4, 6, 1), "2 [5 4 6 1]"),
        ("2d6>=5!", (6, 5, 2), "2 [6! 5 2]"),
        ("2d6>=5!!", (6, 5, 2), "1 [6! 5 2]"),
        ("3d6kl2>=5", (6, 5, 2), "1 [(6) 5 2]"),
        ("{2d6,d6!}kh1", (3, 4, 6, 2), "8 [(3) (4)] [6! 2]"),
        ("2D+1D", (2, 6, 1), "9 [Wild 2 6 1]"),
    ],
)
def test_a_roll_shows_each_face_and_which_count(text, faces, shown):
    assert str(scripted(text, *faces)) == shown


@pytest.mark.parametrize(("text", "shown"), [("3d66", "118 [11 41 66]"), ("3dF+2", "2 [-1 0 1]")])
def test_dice_with_faces_of_their_own_show_them(text, shown):
    assert str(roll(text, iter((0.0, 0.5, 0.99)).__next__)) == shown


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_the_terminal_says_how_it_read_an_expression(command, capsys):
    assert cli.run([command, "/r", "1d6x6", "[gold]"]) == 0
    assert "x6 multiplies by 6" in "".join(capsys.readouterr())
    assert cli.run([command, "1d6x6", "--json"]) == 0
    assert "x6 multiplies by 6" in json.loads(capsys.readouterr().out)["reading"]


def test_a_seed_fixes_the_roll_in_python_and_the_terminal_alike(capsys):
    assert cli.run(["roll", "20d6", "+", "1", "--seed", "7", "--json"]) == 0
    rolled = undercroft.roll("20d6+1", seed=7)
    assert json.loads(capsys.readouterr().out) == {"total": rolled.total, "faces": rolled.faces}
    assert rolled != undercroft.roll("20d6+1", seed=8)


def test_an_expression_may_start_with_a_minus(capsys):
    assert cli.run(["roll", "-1+1d1"]) == 0
    assert capsys.readouterr().out == "0 [1]\n"


def test_bad_dice_exit_with_two(capsys):
    assert cli.run(["roll", "1d1!"]) == 2
    assert "never end" in capsys.readouterr().err
