import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from undercroft import cli, odds
from undercroft.dice.chart import ROWS, bars
from undercroft.errors import LimitError

# The mean, and the percentages for totals of 5, 10, 15, 20, 25 and 30 or more.
DIE_CODES = {
    "1D": (4.03, 33.3, 8.3, 1.9, 0.4, 0.1, 0.0),
    "2D": (6.95, 75.0, 23.6, 5.5, 1.2, 0.3, 0.1),
    "3D": (10.29, 84.7, 59.2, 17.1, 3.9, 0.9, 0.2),
    "4D": (13.71, 94.1, 78.9, 45.1, 12.3, 2.8, 0.6),
    "5D": (17.16, 99.0, 89.0, 69.8, 33.8, 8.9, 2.0),
    "6D": (20.63, 99.9, 96.0, 83.9, 59.2, 25.2, 6.5),
    "7D": (24.11, 100.0, 99.1, 92.5, 77.3, 48.6, 18.6),
    "8D": (27.59, 100.0, 99.9, 97.3, 88.3, 69.2, 39.0),
}


@pytest.mark.parametrize("code", DIE_CODES)
def test_die_codes_match_the_published_table(code):
    found = odds(code)
    chances = [round(100 * float(found.at_least(total)), 1) for total in range(5, 31, 5)]
    assert (round(float(found.mean), 2), *chances) == DIE_CODES[code]


@pytest.mark.parametrize(("dice", "mean"), list(enumerate((4.2, 7.7, 11.2, 14.7, 18.2), 1)))
def test_a_wild_die_whose_one_counts_has_the_tables_other_mean(dice, mean):
    assert float(odds(f"d6!+{dice - 1}d6").mean) == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("3d6+1", (6, 6, 6), lambda *d: sum(d) + 1),
        ("d%", (100,), lambda a: a),
        ("4d6kh3", (6,) * 4, lambda *d: sum(d) - min(d)),
        ("3d8kl2", (8,) * 3, lambda *d: sum(d) - max(d)),
        ("d3 x d4 - 2d3", (3, 4, 3, 3), lambda a, b, c, d: a * b - c - d),
        ("(d8-4)/d3", (8, 3), lambda a, b: (a - 4) // b),
        ("d6/2 up", (6,), lambda a: (a + 1) // 2),
        ("d10/4 nearest", (10,), lambda a: int(a / 4 + 0.5)),
        ("d6ro<3", (6, 6), lambda a, b: b if a < 3 else a),
        ("2d6r1", (5, 5), lambda a, b: a + b + 2),
        ("d66", (6, 6), lambda a, b: 10 * a + b),
        ("d666", (6, 6, 6), lambda a, b, c: 100 * a + 10 * b + c),
        ("2d66kl", (6,) * 4, lambda a, b, c, d: min(10 * a + b, 10 * c + d)),
        ("4d6d1", (6,) * 4, lambda *d: sum(d) - min(d)),
        ("4d6-L", (6,) * 4, lambda *d: sum(d) - min(d)),
        ("4dF+1", (3,) * 4, lambda *d: sum(d) - 8 + 1),
        ("5d6>=5", (6,) * 5, lambda *d: d.count(5) + d.count(6)),
        ("d6ro1>4", (6, 6), lambda a, b: int((b if a == 1 else a) > 4)),
        ("2d20kh>=15", (20, 20), lambda *d: int(max(d) >= 15)),
        ("4d6kh2=4", (6,) * 4, lambda *d: sorted(d)[2:].count(4)),
        ("4d6kl3>2", (6,) * 4, lambda *d: sum(face > 2 for face in sorted(d)[:3])),
        ("{d8,d6+1}kh1", (8, 6), lambda a, b: max(a, b + 1)),
        ("{d8,2d3,4}kl", (8, 3, 3), lambda a, b, c: min(a, b + c, 4)),
        ("{d8,d6,d4}kh2", (8, 6, 4), lambda *d: sum(d) - min(d)),
        ("{d8,d6,d4}dh", (8, 6, 4), lambda *d: sum(d) - max(d)),
        ("{d8,d6}", (8, 6), lambda a, b: a + b),
        ("2d6ro<2", (6,) * 4, lambda a, b, c, d: (b if a == 1 else a) + (d if c == 1 else c)),
        ("1d6x6", (6,), lambda a: 6 * a),
    ],
)
def test_odds_agree_with_counting_every_roll(text, sides, total):
    ways = Counter(total(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    assert odds(text).distribution == {t: Fraction(n, ways.total()) for t, n in ways.items()}


def test_exploding_odds_are_exact_as_far_as_they_are_followed():
    found = odds("d6!")
    assert found.depth == 12
    assert found.at_least(7) == Fraction(1, 6)
    assert found.at_least(6 * 12 + 4) == Fraction(1, 6**12 * 2)
    assert 6 not in found.distribution


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        # A die that goes on with chance p is rolled 1 / (1 - p) times on average.
        ("2d6!!", 2 * 3.5 / (1 - 1 / 6)),
        ("3d6!>4", 3 * 3.5 / (1 - 2 / 6)),
        ("10d6>=5!", 10 * (2 / 6) / (1 - 1 / 6)),
        ("10d6>=5!!", 10 * 2 / 6),
        ("3d6!!6>=9", 3 * (1 / 6) * (4 / 6)),
    ],
)
def test_exploding_dice_have_the_mean_of_their_series(text, mean):
    assert float(odds(text).mean) == pytest.approx(mean)


def test_the_better_of_two_exploding_dice_fails_only_if_both_do():
    found = odds("{1d8!,1d6!}kh1")
    assert found.at_least(4) == 1 - Fraction(3, 8) * Fraction(3, 6)
    assert found.at_least(8) == 1 - Fraction(7, 8) * (1 - Fraction(1, 6) * Fraction(5, 6))


def test_a_die_code_agrees_with_counting_its_first_throw():
    ways = Counter(
        min(b, c) if wild == 1 else wild + b + c
        for wild, b, c in product(range(1, 6), range(1, 7), range(1, 7))
    )
    # No total under 9 can have had a Wild 6.
    assert all(odds("3D").distribution[t] == Fraction(ways[t], 216) for t in range(1, 9))


@pytest.mark.parametrize(
    "text",
    [
        "10000d6",
        "100d1000",
        "500d20kh250",
        "d9999*d9999",
        "900D",
        "9000d6kh9>3",
        "{" + "d20," * 30 + "d8}k9",
    ],
)
def test_slow_odds_are_refused_before_they_start(text):
    with pytest.raises(LimitError, match="5 seconds"):
        odds(text)


@pytest.mark.parametrize("text", ["7", "3d6", "4D+2", "d1000", "30d6", "d6!*d6!"])
def test_a_chart_is_short_and_leaves_nothing_out(text):
    rows = bars(odds(text))
    assert len(rows) <= ROWS + 2
    assert sum(row.chance for row in rows) == pytest.approx(1)


def test_the_terminal_charts_the_odds(capsys):
    cli.run(["odds", "3d6", "--at-least", "14"])
    chart = capsys.readouterr().out
    assert "   10   12.50%    62.50%  " + "█" * 40 in chart
    assert "At least 14: 16.20% (35/216)" in chart


def test_json_gives_the_whole_distribution(capsys):
    cli.run(["odds", "3d6", "--at-least", "14", "--json"])
    figures = json.loads(capsys.readouterr().out)
    assert (figures["mean"], figures["at_least"]) == (10.5, 35 / 216)
    assert figures["distribution"]["3"] == 1 / 216
