import re
from functools import cache
from io import BytesIO

import pytest
from pypdf import PdfReader

import undercroft
from tests.api.test_exporting import squeezed, text_of
from tests.api.test_parties import PARTY
from undercroft.adventure import tested
from undercroft.adventure.site import Site
from undercroft.api import reading
from undercroft.render.key import plain
from undercroft.render.print import cuts

RESULT = tested.Tested(runs=40, won=32, all_survived=30, playing_minutes=180, fingerprint="")


@cache
def made():
    adventure = undercroft.generate(seed=1, story="hatch", hours=3)
    result = RESULT.model_copy(update={"fingerprint": adventure.fingerprint()})
    return adventure.model_copy(update={"playtest": result})


@cache
def printed(to, paper, player):
    (data,) = undercroft.export(made(), to, paper=paper, player=player).files.values()
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(data)).pages]


def pages(to="pdf", paper="a4", player=False):
    return printed(to, paper, player)


def rooms():
    return [entry for entry in reading.key(made()).floors[0].entries if entry.kind == "room"]


def page_of(entry, **options):
    heading = squeezed(f"{entry.id}. {entry.name}{' · '.join(entry.tags)}")
    (number,) = (n for n, text in enumerate(pages(**options)) if heading in text)
    return number


def test_the_first_spread_holds_all_that_is_needed_to_begin():
    story, spread = made().story, "".join(pages()[1:3])
    needed = [
        story.situation,
        story.hook,
        *(member.name[1:] for member in story.cast),
        *(step.sign for step in story.clock),
        *(clue.text for clue in Site(made()).evidence.values()),
        *(ending.text for ending in story.endings),
        "One square is 10 ft",
        "Everyone survived in 75%",
    ]
    assert [words for words in needed if squeezed(words) not in spread] == []


@pytest.mark.parametrize("paper", ["a4", "a5", "a3"])
def test_no_room_is_split_across_pages(paper):
    for entry in rooms():
        text = pages(paper=paper)[page_of(entry, paper=paper)]
        lines = [line for bullet in entry.bullets for line in (bullet.text, *bullet.details)]
        ends = [squeezed(plain(line))[-25:] for line in lines if not plain(line).startswith("Exit")]
        assert [end for end in ends if end not in text] == []


def test_three_hours_of_rooms_take_four_pages_at_most():
    assert len({page_of(entry) for entry in rooms()}) <= 4


def test_a_booklet_has_whole_folded_sheets():
    assert len(pages(paper="a5")) % 4 == 0


def test_a_cut_shows_each_of_its_rooms_and_fits_its_space():
    site, ids = Site(made()), [entry.id for entry in rooms()]
    for wanted in (ids[:1], ids[2:6], [ids[0], ids[-1]]):
        rows = cuts.cut(site, wanted, 240, 150, "ink")
        assert sum(max(piece.height for piece in row) for row in rows) <= 150.1
        assert all(sum(piece.width for piece in row) <= 240.1 for row in rows)
        boxes = [
            [int(n) // 100 for n in re.search('viewBox="([^"]+)"', piece.svg)[1].split()]
            for row in rows
            for piece in row
        ]
        for x, y in (cell for area in wanted for cell in site.areas[area].cells):
            assert any(0 <= x - left < w and 0 <= y - top < h for left, top, w, h in boxes)


def test_the_handouts_hold_the_evidence_and_the_players_get_only_the_hook():
    evidence = [squeezed(clue.text) for clue in Site(made()).evidence.values()]
    assert evidence and all(words in "".join(pages("handouts")) for words in evidence)
    theirs = "".join(pages("handouts", player=True))
    assert squeezed(made().story.hook) in theirs
    assert not any(words in theirs for words in evidence)


def test_the_one_page_sheet_keeps_a_thing_to_try_in_each_room_that_has_any():
    (sheet,) = pages("onepage")
    for area in made().areas:
        labels = [way.label for t in (*area.groups, *area.features) for way in t.approaches]
        assert not labels or any(f"try:{squeezed(x).lower()[:20]}" in sheet.lower() for x in labels)


@pytest.mark.parametrize("to", ["pdf", "html", "md"])
def test_the_groups_own_characters_are_printed(to):
    data = next(iter(undercroft.export(made(), to, party=PARTY).files.values()))
    text = text_of(data, to)
    assert "AldithThorne" in text and "BrotherWend" in text
    assert "Readymadecharacters" not in text
