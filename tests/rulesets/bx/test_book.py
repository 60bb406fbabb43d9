"""What `rules bx --json` lists, against the book's own tables."""

import re
from functools import cache
from pathlib import Path

import pytest

from undercroft.rulesets.bx import RULESET
from undercroft.rulesets.bx.catalogue import TABLES
from undercroft.rulesets.bx.treasure import TREASURE

BOOK = Path(__file__).parents[4] / "shared" / "books" / "bx.txt"
pytestmark = pytest.mark.skipif(not BOOK.exists(), reason="the book is not here")
DICE = re.compile(r"\d+d\d+(?:\+\d+)?")


@cache
def sections():
    parts = re.split(r"\n#+ ", BOOK.read_text("utf-8").replace("’", "'"))
    return [(part.partition("\n")[0], part) for part in parts]


def section(title):
    return next(text for heading, text in sections() if heading.replace("\\", "") == title)


def table(text):
    rows = (line.strip("|").split("|") for line in text.splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in row] for row in rows]


def listed(what):
    return [row for row in RULESET.reference.listing()[what] if row["source"] == "book"]


def number(text):
    return int(re.search(r"\d[\d,]*", text)[0].replace(",", ""))


def plain_name(heading):
    name = re.sub(r" \(.*\)", "", " ".join(heading.split(", ")[::-1]))
    return name if name == "Normal Human" else name.removeprefix("Normal ")


def test_over_a_hundred_monsters_have_their_printed_figures():
    printed = {
        plain_name(heading): {row[0]: row[1] for row in table(text) if len(row) == 2}
        for heading, text in sections()
        if "| Armour Class |" in text
    }
    assert len(listed("monsters")) > 100
    for ours in listed("monsters"):
        book = printed[ours["name"]]
        assert book["Armour Class"].startswith(f"{ours['descending_ac']} [{ours['ac']}]")
        assert book["Hit Dice"] == f"{ours['hit_dice']} ({ours['hp']}hp)"
        assert book["Saving Throws"].startswith(ours["saves"])
        book["Morale"] = book["Morale"].replace("Varies", "8")
        figures = [number(book[key]) for key in ("THAC0", "Morale", "XP", "Movement")]
        assert figures == [ours[key] for key in ("thac0", "morale", "xp", "move")], ours["name"]
        damage = DICE.findall(re.sub(r"(\d) \+ (\d)", r"\1+\2", book["Attacks"]))
        assert set(DICE.findall(ours["attacks"])) <= set(damage), ours["name"]


def test_the_seven_classes_have_their_printed_tables():
    assert len(listed("classes")) == 7
    for ours in listed("classes"):
        rows = table(section(f"{ours['name']} Level Progression"))
        rows = [row for row in rows if row[0] in [*"123456"]]
        assert ours["xp"] == [number(row[1]) for row in rows]
        assert f"1{ours['hit_die']}" == rows[0][2]
        assert ours["thac0"] == [number(row[3]) for row in rows]
        assert [re.findall(r"\d+", saves) for saves in ours["saves"]] == [r[4:9] for r in rows]
        slots = ["/".join(filter(str.isdigit, row[9:])) or "none" for row in rows if row[9:]]
        assert ours["spells"] == slots


@pytest.mark.parametrize(("magic", "highest"), [("Cleric", 4), ("Magic-User", 3)])
def test_every_spell_that_level_6_can_cast_is_listed_with_its_reverse(magic, highest):
    place = [heading for heading, _ in sections()].index(f"{magic} Spells")
    lists = [text for heading, text in sections()[place:][:9] if re.match(r"\d.. Level", heading)]
    ours = [row for row in listed("spells") if row["class"] == magic]
    for level, text in enumerate(lists[:highest], 1):
        names = re.findall(r"^\d+\. ([^(\n]+?)( \(.*)?$", text, re.MULTILINE)
        mine = [row for row in ours if row["level"] == level]
        assert {row["name"] for row in mine if not row["reverses"]} == {n for n, _ in names}
        assert {row["reverses"] for row in mine if row["reverses"]} == {n for n, r in names if r}
    assert max(row["level"] for row in ours) == highest


def test_the_tables_for_turning_and_for_thieves_are_as_printed():
    turning = next(table(t) for h, t in sections() if h == "Turning the Undead" and "|" in t)
    rows = [[cell.replace("—", "-") for cell in r[1:]] for r in turning if r[0] in [*"123456"]]
    assert rows == TABLES.turning
    skills = [row for row in table(section("Thief Skills")) if row[0] in [*"123456"]]
    columns = {"climbing": 1, "traps": 2, "hide": 4, "stealth": 5, "lockpicking": 6}
    for skill, column in (columns | {"sleight of hand": 7}).items():
        assert TABLES.thievery[skill] == [int(row[column]) for row in skills]


def test_the_treasure_types_come_to_about_their_printed_averages():
    worth = {"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1, "pp": 5, "gems": 194.5, "jewellery": 1050}
    printed = dict(re.findall(r"Type (\w) \(([\d,.]+)gp", BOOK.read_text("utf-8")))
    assert list(TREASURE.types) == list(printed)
    for letter, kind in TREASURE.types.items():
        mean = 0
        for percent, dice, times, what in kind.lines:
            count, sides = map(int, dice.split("d"))
            mean += percent / 100 * count * (sides + 1) / 2 * times * worth[what]
        assert mean == pytest.approx(float(printed[letter].replace(",", "")), rel=0.1, abs=0.6)
