import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from undercroft import UndercroftError, odds, roll
from undercroft.dice.notation import parse
from undercroft.dice.terms import bounds
from undercroft.errors import LimitError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=120)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("D6", "1d6"),
        (" 3 D 6 + 1 ", "3d6+1"),
        ("2d6 − 1", "2d6-1"),
        ("2d6 – 1", "2d6-1"),
        ("2d6 x 10", "2d6*10"),
        ("2D6X10", "2d6*10"),
        ("2d6 × 10", "2d6*10"),
        ("３ｄ６＋１", "3d6+1"),
        ("\ufeff3d6\u00a0+\t1\r\n", "3d6+1"),
        ("d%", "1d100"),
        ("4d6dl", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("2d20dh1", "2d20kl"),
        ("d6r≤2", "d6r<3"),
        ("d6!", "d6!>=6"),
        ("d6 ÷ 2 rounded up", "ceil(d6/2)"),
        ("d6/2", "floor(d6/2)"),
        ("4d + 2", "4D+2"),
        ("4D+2-1D+2D", "5D+2"),
        ("4d6d1", "4d6kh3"),
        ("4d6-L", "4d6kh3"),
        ("4d6 − h + 1", "4d6kl3+1"),
        ("d6rr<=2", "d6r<3"),
        ("10d6cs>=5", "10d6>4"),
        ("/r 1d20+5", "1d20+5"),
        ("/roll d20", "1d20"),
        ("!r d20 # to hit [the orc]", "1d20"),
        ("1d20+5 [to hit]", "1d20+5"),
        ("2d6[fire] + 1d8 [2d8 on a crit] + 1[+1 axe :)]", "2d6+1d8+1"),
        ("[[1d6+1]]x2", "(1d6+1)*2"),
    ],
)
def test_reads_what_people_type(typed, meant):
    assert parse(typed).term == parse(meant).term


@pytest.mark.parametrize(
    ("text", "points_at", "says"),
    [
        ("3d6+", "", "a number or some dice"),
        ("3d6 + fire", "fire", "a number or some dice"),
        ("3d6 4", "4", "expected +"),
        ("2d6²", "²", "expected +"),
        ("1.5d6", ".5d6", "expected +"),
        ("2*(d6+1", "(d6+1", "never closed"),
        ("d6)", ")", "closes nothing"),
        ("d", "", "how many sides"),
        ("2d0", "0", "one side"),
        ("1d1!", "!", "never end"),
        ("d6!>0", "!>0", "never end"),
        ("d6r<7", "r<7", "never end"),
        ("d6r9", "r9", "no such face"),
        ("2d6kh3", "kh3", "no more than the 2"),
        ("4d6kh3kl1", "kl1", "already"),
        ("6/(d2-1)", "(d2-1)", "could be zero"),
        ("ceil(d6)", "ceil(d6)", "one division"),
        ("0D+2", "0D+2", "no dice"),
        ("2D-2D", "2D-2D", "no dice"),
        ("3[1d6+1]", "[1d6+1]", "expected +"),
        ("d20 [to hit", "[to hit", "expected +"),
        ("/r", "", "a number or some dice"),
        ("3d6>=10", ">=10", "chance of a total"),
        ("d20+5>=15", ">=15", "straight after dice"),
        ("d6!>6", "!>6", "write !>=6"),
        ("d6x>4", "x>4", "write ! to explode"),
        ("4d6!kh3>=5", ">=5", "write !!"),
        ("{d8,d6", "{d8,d6", "never closed"),
        ("{4d6+d8}kh3", "{4d6+d8}kh3", "commas"),
        ("{d8,d6}kh3", "kh3", "no more than the 2"),
        ("1+10001d6", "10001d6", "10,000 dice"),
        ("6000d6+6000d4", "6000d4", "10,000 dice"),
        ("d100000r>1", "d100000r>1", "10,000 dice"),
        ("d1000001", "1000001", "1,000,000 sides"),
        ("999999999*999999999", "*999999999", "could pass the limit"),
    ],
)
def test_a_refusal_points_at_the_fault(text, points_at, says):
    with pytest.raises(UndercroftError) as refusal:
        roll(text)
    message, shown, caret = str(refusal.value).split("\n")
    assert says in message
    assert shown[caret.index("^") :] == points_at


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6ro<2", "ro<2 rerolls 1, and not 2. To include 2, write ro<=2."),
        ("3d6!>4", "!>4 explodes on 5 to 6, and not 4. To include 4, write !>=4."),
        ("1d6x6", "x6 multiplies by 6. To explode on it, write !6."),
        ("d66+d66", "d66 is a d6 for each digit, from 11 to 66."),
        ("10d6>=5", ">=5 counts the dice that show 5 or more, and does not add them up."),
        ("8d6 d4", "d4 drops the lowest 4. To add a die, write +d4."),
        ("3d6!kh2", "A die that explodes is kept or dropped together with all that it added."),
        *((plain, "") for plain in ("3d6", "2d6 x 10", "d6*6", "d6x2d6", "2d6ro<=2", "4d6d1")),
    ],
)
def test_what_other_programs_read_differently_is_said_in_words(text, reading):
    assert roll(text).reading == odds(text).reading == reading


@pytest.mark.parametrize("text", ["", "  \n", None])
def test_nothing_is_refused_with_an_example(text):
    with pytest.raises(UndercroftError, match="3d6"):
        roll(text)


@pytest.mark.parametrize(
    "text", ["1+" * 600 + "1", "(" * 400 + "1" + ")" * 400, "-" * 900 + "1", "1*" * 400 + "1"]
)
def test_enormous_text_names_its_limit(text):
    with pytest.raises(LimitError, match="limit of"):
        roll(text)


@SEEDED
@given(st.text("dD0123456789+-*/x()!%khlro<>= −²{},[]fcs#") | st.text())
def test_any_text_is_rolled_or_refused(text):
    try:
        low, high = bounds(parse(text).term)
    except UndercroftError as refusal:
        assert str(refusal)
    else:
        assert low <= roll(text, seed=1).total <= high


def joined(parts):
    return st.tuples(parts, st.sampled_from("+-*"), parts).map(lambda p: f"({' '.join(p)})")


@SEEDED
@given(st.recursive(st.integers(-20, 20).map(str), joined, max_leaves=6))
def test_arithmetic_agrees_with_python(text):
    assert roll(text).total == eval(text)


small_dice = st.builds(
    "{}d{}{}".format, st.integers(2, 3), st.integers(2, 6), st.sampled_from(["", "kh", "r", "ro"])
)


@SEEDED
@given(st.recursive(small_dice, joined, max_leaves=3), st.integers())
def test_a_roll_is_among_its_odds_however_it_is_typed(text, seed):
    rolled = roll(text, seed)
    assert rolled.total in odds(text).distribution
    assert roll(text.upper().replace("-", "−").replace("*", "x").replace(" ", ""), seed) == rolled
