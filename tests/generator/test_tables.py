"""The D6 chapter's tables: its worked examples from their dice, and its printed odds."""

from collections import Counter
from fractions import Fraction

import pytest

from undercroft.generator.planning import tables
from undercroft.generator.planning.tables import Roleplay, Task


def replay(table, *faces):
    left = list(faces)
    result = table(lambda: left.pop(0))
    assert not left, "the table did not use every die"
    return result


def odds(table, most_dice=5):
    """The exact chance of each result, by trying every run of faces until the table is content."""
    found, runs = Counter(), [()]
    for run in runs:
        faces = iter(run)
        try:
            found[table(lambda faces=faces: next(faces))] += Fraction(1, 6 ** len(run))
        except StopIteration:
            runs += [(*run, face) for face in range(1, 7)] if len(run) < most_dice else []
    return found


def shares(found, part):
    totals = Counter()
    for result, chance in found.items():
        totals[part(result)] += chance
    return totals


def sixths(**counts):
    return {name: Fraction(count, 6) for name, count in counts.items()}


def test_the_temple_has_two_purposes_and_stands_above_ground():
    # The example reads its 2 as keeping something in. Its table and its story both say out.
    assert replay(tables.purposes, 6, 2, 4) == ("keep-out", "test")
    assert replay(tables.locations, 3) == ("above-ground",)


def test_the_screaming_door():
    assert replay(tables.tasks, 4, 2, 3, 3, 4, 6, 6, 2, 2) == (
        Task(("lockpicking",), "moderate"),
        Task(("mettle",), "easy"),
    )


def test_the_chariot_over_the_chasm():
    assert replay(tables.tasks, 6, 3, 1, 5, 6, 2, 1, 3, 4, 1, 3, 1, 3) == (
        Task(("lifting",), "very difficult"),
        Task(("charioteering", "pilotry"), "moderate"),
        Task(("contortion",), "easy"),
    )


def test_the_sphinx_and_the_assassin():
    assert replay(tables.roleplay, 1, 4, 5, 3) == Roleplay(("intimidation",), "stronger", "neutral")
    assert replay(tables.roleplay, 5, 4, 2, 5) == Roleplay(("streetwise",), "equal", "hostile")


def test_the_flying_cat_who_wants_a_mouse():
    # The example leaves out the roll for the number of skills, so a 1 is supplied.
    encounter = replay(tables.encounter, 6, 5, 4, 1, 2, 4, 3, 4, 5, 5, 1, 1)
    assert encounter.kinds == ("skill", "roleplay")
    assert encounter.tasks == (Task(("marksmanship",), "moderate"),)
    assert encounter.roleplay == Roleplay(("trading",), "weaker", "friendly")


def test_a_premade_room_is_read_wild_die_first():
    assert replay(tables.premade_room, 3, 2) == "3-2"
    assert list(odds(tables.premade_room).values()) == [Fraction(1, 36)] * 36


def test_a_combination_ignores_further_sixes_and_repeats():
    assert replay(tables.locations, 6, 6, 1, 2, 6, 5) == ("underground", "strange")


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        (tables.purposes, dict.fromkeys(["keep-in", "keep-out", "natural", "test", "random"], 1)),
        (tables.locations, {"underground": 2, "above-ground": 2, "strange": 1}),
        (tables.encounter_kinds, {"combat": 2, "skill": 2, "roleplay": 1}),
    ],
)
def test_single_results_have_their_printed_odds_and_leave_a_sixth_for_pairs(table, printed):
    found = odds(table, most_dice=3)
    singles = {result[0]: chance for result, chance in found.items() if len(result) == 1}
    assert singles == sixths(**printed)
    assert all(len(set(result)) == 2 for result in found if len(result) > 1)


def test_odds_of_combat():
    found = odds(tables.combat)
    assert shares(found, lambda c: c.strength) == sixths(weaker=3, equal=2, stronger=1)
    assert list(shares(found, lambda c: c.reason).values()) == [Fraction(1, 6)] * 6


def test_odds_of_challenge_levels():
    ways = {"very easy": 3, "easy": 12, "moderate": 6, "difficult": 12}
    ways |= {"very difficult": 2, "heroic": 1}
    assert odds(tables.challenge) == {band: Fraction(n, 36) for band, n in ways.items()}


def test_odds_of_the_number_of_skills():
    counts = [len(tables.tasks(iter([face] + [1] * 12).__next__)) for face in range(1, 7)]
    assert counts == [1, 1, 1, 2, 2, 3]


def test_odds_of_each_skill():
    found = {"/".join(row): chance * 216 for row, chance in odds(tables.skill).items()}
    acumen = "artist gambling crafting hide tracking search investigation know-how survival"
    acumen += " streetwise disguise"
    printed = dict(zip(acumen.split(), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True))
    printed |= dict.fromkeys(["lockpicking", "lifting", "stamina", "traps"], 12)
    assert {name: found.pop(name) for name in printed} == printed
    assert list(found.values()) == [6] * 22


def test_odds_of_roleplaying():
    found = odds(tables.roleplay)
    assert shares(found, lambda r: r.strength) == sixths(weaker=1, equal=3, stronger=2)
    assert shares(found, lambda r: r.attitude) == sixths(friendly=1, neutral=3, hostile=2)
    skills = shares(found, lambda r: r.skills[0])
    usual = ("bluff", "charm", "command", "intimidation", "persuasion", "speaking")
    rarer = ("cultures", "disguise", "gambling", "streetwise", "trading", "reading/writing")
    assert skills == dict.fromkeys(usual, Fraction(1, 9)) | dict.fromkeys(rarer, Fraction(1, 18))
