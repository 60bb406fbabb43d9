"""Keys that people published, with the room counts that came with them."""

import csv
import re
from pathlib import Path

import pytest

from tests.formats.keys.keyed import in_order, printed, rooms, said, words
from undercroft.api import keys

FOLDER = Path(__file__).parents[4] / "shared" / "samples" / "keys"
SOURCES = FOLDER / "SOURCES.tsv"
ROWS = list(csv.DictReader(SOURCES.open(), delimiter="\t")) if SOURCES.exists() else []


def typed_words(name):
    """But for the word before a room's number, which is printed as the number alone."""
    return words(re.sub(r"(?m)^\*\*(Area|Room) [0-9]+", "", (FOLDER / name).read_text("utf-8")))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_real_key_has_its_rooms_and_all_its_words_in_order(row):
    reading = keys.read_file(FOLDER / row["file"])
    assert list(rooms(reading.adventure)) == [str(n + 1) for n in range(int(row["rooms"]))]
    assert said(reading, "fault") == said(reading, "warning") == []
    for to in ("terminal", "html", "md"):
        assert in_order(typed_words(row["file"]), printed(reading.adventure, to)) is None, to


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_real_keys_pdf_has_all_its_letters_in_order(row):
    """Letters, because a PDF's words are broken at the ends of lines."""
    text = printed(keys.read_file(FOLDER / row["file"]).adventure, "pdf")
    letters, place = "".join(words(text)), 0
    for word in typed_words(row["file"]):
        place = letters.index(word, place) + len(word)
    assert place
