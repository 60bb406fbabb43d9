"""Monster sheets as game masters keep them."""

from pathlib import Path

import pytest

from undercroft.api import homebrew, making
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.generator.homebrew.monsters import bestiaries

CASES = Path(__file__).parents[4] / "shared" / "faults" / "cases"
WHOLE = """\
Name,Type,AC,HD,Move,No. of Attacks,Damage,No. Appearing,Save As,Morale,Treasure Type,Alignment,\
Special Attacks,Special Defenses,Page,Page,XP
"Newt, Giant",Animal,7,2+1,90' (30'),1 bite,1-8,1-4,F1,7,Nil,Neutral,Poison,Nil,3,#REF!,25
Gaunt,Undead,4,3*,120' (40'),2 claws/1 bite,1-3/1-3/2-8,1-6,F3,11,B,Chaotic,,Immune to fear,4,,50
"""


def load(sheet):
    return bestiaries(homebrew.parse("mine", {"mine.csv": sheet}))


def realms(sheet, *fields):
    found = load(sheet)
    assert not found.faults
    return [tuple(getattr(m, f) for f in fields) for m in found.monsters["realms"].values()]


def told(sheet, rules=None):
    return [str(note) for note in load(sheet).told(rules)]


def test_a_whole_sheet_serves_every_game():
    found = load(WHOLE).monsters
    assert {rules: list(known) for rules, known in found.items()} == {
        rules: ["Newt, Giant", "Gaunt"] for rules in ruleset_names()
    }
    assert realms(WHOLE, "ac", "hit_dice", "hit_bonus", "blows", "specials", "folk") == [
        (12, 2, 1, 1, ("poison",), ("beasts",)),
        (15, 3, 0, 3, (), ("undead",)),
    ]
    newt = found["d6"]["Newt, Giant"]
    assert (newt.body, newt.attack, newt.move, newt.specials) == (23, "3D+2", 8, ("venom",))
    assert found["diceless"]["Gaunt"].damage_bonus == 4
    assert len(told(WHOLE)) == 3 and "`page`" in told(WHOLE)[1]


@pytest.mark.parametrize("rules", ruleset_names())
def test_its_monsters_are_stocked(rules):
    pack = homebrew.parse("mine", {"mine.csv": WHOLE})
    made = making.generate(rules=rules, story="hatch", seed=1, rooms=8, pack=pack)
    assert list(homebrew.monsters_in(made)) == ["Newt, Giant", "Gaunt"]
    assert any("read as descending" in warning for warning in made.warnings)


@pytest.mark.parametrize(
    ("heading", "written", "ascending"),
    [
        ("AC", ["2", "9"], [17, 10]),
        ("AC", ["8", "14"], [8, 14]),
        ("AC", ["5 [14]", "15/4", "14 (11)", "9[10]"], [14, 15, 14, 10]),
        ("AC (descending)", ["8", "10"], [11, 9]),
        ("Ascending AC", ["8", "9"], [8, 9]),
        ("AC", ["as chain", "3E+00", "−1"], [14, 16, 18]),
    ],
)
def test_armour_class(heading, written, ascending):
    sheet = f"Name,HD,{heading}\n" + "".join(f"M{n},2,{ac}\n" for n, ac in enumerate(written))
    assert [ac for (ac,) in realms(sheet, "ac")] == ascending


@pytest.mark.parametrize("written", [["7", "9"], ["3", "8", "15"]])
def test_a_sheet_that_could_be_either_is_asked_about(written):
    found = load("Name,HD,AC\n" + "".join(f"M{n},2,{ac}\n" for n, ac in enumerate(written)))
    (fault,) = found.faults
    assert "`Ascending AC` or `Descending AC`" in fault.text and not found.monsters


def test_a_cap_is_told_only_to_the_game_that_has_it():
    sheet = "Name,HD,AC\nSlag Wyrm,9,21\n"
    assert realms(sheet, "ac") == [(18,)] and told(sheet, "d6") == []
    (warning,) = told(sheet, "realms")
    assert "stops at 18" in warning and "Slag Wyrm" in warning


@pytest.mark.parametrize(
    ("written", "dice", "plus"),
    [
        *((half, 1, -2) for half in ("1/2", "½", "0.5", "1d4 hp", "1 hp", "1-4 hp")),
        *((less, 1, -1) for less in ("1-1", "1–1", "01-Jan")),
        *((more, 4, 1) for more in ("4+1", "4 + 1**", "4d8+1", "4+1 (19hp)")),
        *((plain, 3, 0) for plain in ("3", "3*", "3d8", "3E+00", "3.00", "3-7", "3 to 7")),
    ],
)
def test_hit_dice(written, dice, plus):
    assert realms(f"Name,HD\nGrig,{written}\n", "hit_dice", "hit_bonus") == [(dice, plus)]


def test_poison_is_played_and_other_words_go_to_the_referee_with_one_warning():
    sheet = 'Name,HD,Special\nTick,1,Burrows\nGnat,1,"Hovers, Poison"\nCur,1,-\n'
    assert realms(sheet, "specials", "text") == [
        ((), "Burrows."),
        (("poison",), "Hovers."),
        ((), ""),
    ]
    (warning,) = told(sheet)
    assert "'Burrows' and 'Hovers'" in warning


def test_an_attack_in_words_is_a_blow():
    assert realms("Name,HD,Attack,Damage\nCur,2,1 bite,1d6\n", "blows", "verb") == [(1, "bites")]


def test_a_row_of_type_monster_is_not_the_headings():
    sheet = "Name,Type,HD,\nCur,Beast,2,\nGaunt,Monster,6,shuns salt\n"
    assert realms(sheet, "name", "text") == [("Cur", ""), ("Gaunt", "shuns salt")]


def test_names_as_a_list_has_them():
    sheet = 'Name,HD\n"Moth, Giant",1\nToad (Rock),2\nЛеший,1\n"Wyrm, Red, Old",9\n'
    assert realms(sheet, "plural") == [
        ("giant moths",),
        ("rock toads",),
        ("леший",),
        ("old red wyrms",),
    ]


def test_bad_rows_are_left_out_and_like_faults_are_counted_in_one_line():
    rows = "".join(f"Odd {n},lots {n}\n" for n in range(200))
    sheet = f"Name,HD\nCur,2\n{rows}Tick,2-Jan\nCur,3\n"
    assert realms(sheet, "name", "hit_dice") == [("Cur", 2)]
    many, date, twice = told(sheet)
    assert "row 3, monster 'Odd 0'" in many and "199 more rows" in many and "left out" in many
    assert "is a date" in date and "row 204" in twice


@pytest.mark.parametrize(
    "headings", ["Name,AC,HP,Hit Dice,CR", "Name,AC,HP,STR,DEX", "Name,Stamina,Skill,Luck,Page"]
)
def test_a_sheet_for_another_game_gets_one_message(headings):
    found = load(headings + "\n" + "".join(f"M{n},12,9,2,1\n" for n in range(50)))
    (fault,) = found.faults
    assert "a game that Undercroft does not play" in fault.text


@pytest.mark.skipif(not CASES.exists(), reason="the reference material is absent")
@pytest.mark.parametrize(
    ("case", "fields", "right"),
    [
        ("osr-descending-ac", ["ac"], [(17,), (10,)]),
        ("osr-bracket-ac", ["ac"], [(13,), (18,), (18,)]),
        (
            "osr-hit-dice",
            ["hit_dice", "hit_bonus"],
            [(1, -2), (1, -1), (4, 1), (2, 0), (3, 0), (2, 0)],
        ),
        ("osr-special-column", ["specials"], [((),), (("poison",),), ((),)]),
        ("attacks-column", ["blows"], [(1,)]),
        ("row-taken-for-headings", ["hit_dice"], [(2,), (1,), (6,), (1,)]),
        ("inverted-names", ["plural"], [("giant ants",), ("cave bears",), ("кикимора",)]),
        ("three-monsters", ["ac", "specials"], [(10, ("poison",)), (12, ("curse",)), (11, ())]),
    ],
)
def test_the_sheets_that_once_failed(case, fields, right):
    sheet = (CASES / f"{case}.csv").read_text("utf-8")
    assert realms(sheet, *fields) == right
    assert {len(known) for known in load(sheet).monsters.values()} == {len(right)}


@pytest.mark.skipif(not CASES.exists(), reason="the reference material is absent")
@pytest.mark.parametrize(
    ("case", "field", "right"),
    [
        ("osr-descending-ac", "ac", [17, 10]),
        ("osr-bracket-ac", "ac", [13, 20, 21]),
        ("osr-hit-dice", "hit_dice", ["½", "1-1", "4+1", "2*", "3", "2"]),
        ("osr-special-column", "specials", [("blood drain",), ("poison",), ()]),
        ("attacks-column", "attacks", ["1 × bite (1d6)"]),
        ("three-monsters", "text", ["A thin green snake", "She lives under the reeds. Curse."]),
    ],
)
def test_they_keep_their_figures_under_bx(case, field, right):
    monsters = load((CASES / f"{case}.csv").read_text("utf-8")).monsters["bx"].values()
    assert [getattr(monster, field) for monster in monsters][: len(right)] == right


def test_a_spreadsheets_error_is_no_armour_class():
    (note,) = told("Name,HD,AC\nRat,1,#DIV/0!\nBat,1,12\n")
    assert "'#DIV/0!' will not do" in note
