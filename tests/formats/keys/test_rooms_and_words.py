"""Finding a key's rooms, and printing all that its author wrote."""

from pathlib import Path

import pytest

from tests.formats.keys.keyed import in_order, printed, read, rooms, said, words
from undercroft import UndercroftError
from undercroft.adventure.parts import replaced, signed
from undercroft.api import making, reading
from undercroft.api.exporting import export

ICE = (Path(__file__).parents[1] / "fixtures" / "key.md").read_text("utf-8")
WORDY = """
# Mill

First paragraph, with *slanted* and **heavy** words and <script>alpha</script>.

Second paragraph, with a [link](http://example.org/beta).

## Rumours
1. Gamma is told.
2. Delta is told.
3. Epsilon is told.

## 1. Wheel
Zeta comes first.

> Eta is read aloud.

1. Theta step
2. Iota step

| Kappa | Lambda |
|---|---|
| mu | nu | xi |

## Between
Omicron belongs to no room.

## 2. Loft
A pi, an rho and 1 sigmas , None {tau}.

## Appendix
```
upsilon   phi
```
Chi ends it.
"""


@pytest.mark.parametrize(
    "form",
    [
        "## {n}. {name}\n{text}\n",
        "### Room {n}: {name}\n\n{text}\n",
        "**{n}. {name}** – {text}",
        "**Area {n}: {name}**\n{text}",
        "{n}) {name}. {text}",
        "{n}. **{name}:** {text}",
        "1. **{name}.** {text}",
        "* **{n}: {name}.** {text}",
        "Room {n} - {name}\n{text}\n",
    ],
)
def test_rooms_are_found_in_each_style_and_a_table_is_not_taken_for_them(form):
    entries = [(1, "Gate"), (2, "Long Hall"), (3, "Well")]
    body = "\n".join(form.format(n=n, name=name, text="It is damp here.") for n, name in entries)
    table = "Rumours:\n1. One lie.\n2. Two lies.\n3. More.\n4. Still more.\n\n**Key**\n\n"
    found = rooms(read(table + body).adventure)
    assert [(room.id, room.name, room.notes) for room in found.values()] == [
        (str(n), name, "It is damp here.") for n, name in entries
    ]


@pytest.mark.parametrize("to", ["terminal", "html", "md", "pdf"])
def test_every_word_is_printed_in_order_with_nothing_invented(to):
    key = read(WORDY)
    text = printed(key.adventure, to)
    assert in_order(words(WORDY), text) is None
    assert said(key, "fault") == said(key, "warning") == []
    assert not {"factions", "hook", "finish", "wandering"} & set(
        words(text.split("Chi ends")[0])[-200:]
    )


def test_emphasis_and_paragraphs_are_kept_and_markup_stays_text():
    page = next(iter(export(read(WORDY).adventure, "html").files.values())).decode()
    assert "<i>slanted</i>" in page and "<b>heavy</b>" in page and "<td>xi</td>" in page
    assert "&lt;script&gt;alpha&lt;/script&gt;.</p>" in page


def test_the_referees_words_are_not_read_aloud():
    key = read("## 1. A\n> Dust.\nThe lid is false.\n\nIf they lift it:\n> Gold!\n")
    assert key.adventure.areas[0].read_aloud == "Dust."
    assert "Gold!" in printed(key.adventure)


def test_the_same_key_gives_the_same_adventure_and_it_can_be_saved():
    text = WORDY.replace("Zeta comes first.", "Monsters: 3d6 goblins\nTreasure: 10d20 gp")
    adventure = read(text).adventure
    assert adventure == read(text).adventure == reading.parse(adventure.to_json(), "saved.json")


def test_an_edit_replaces_only_the_lines_that_it_outdates():
    adventure = read(ICE).adventure
    adventure = making.replace_creatures(adventure, adventure.areas[1].groups[0].id, "Ogre", 1)
    adventure = replaced(adventure, signed(adventure.areas[1], notes="They are **cold**."))
    text = printed(adventure)
    assert "They are cold." in text and "ogre" in text and "a silver ladle (25 shillings)" in text
    assert "2 thieves" not in text and "anywhere else" not in text


@pytest.mark.parametrize("rules", ["diceless", "d6"])
def test_converting_tuning_and_rerolling_another_room_keep_the_authors_words(rules):
    adventure = making.restock(making.reroll(read(ICE).adventure, 1, seed=1), pressure=3)
    converted = making.convert(adventure, rules)
    assert in_order(words(ICE[ICE.index("## 2.") :]), printed(converted)) is None
    assert [(m.plural, m.count) for m in converted.areas[1].groups[0].members] == [("thieves", 2)]


def test_stock_fills_only_blank_rooms():
    text = "## 1. Gate\nDamp.\n## 2. Pantry\nExits: 1, 3\n## 3. Well\n> Deep.\n"
    bare, stocked = rooms(read(text).adventure), rooms(read(text, stock=True).adventure)
    assert (stocked["1"], stocked["3"]) == (bare["1"], bare["3"])
    assert not bare["2"].read_aloud and stocked["2"].read_aloud and stocked["2"].name == "Pantry"


def test_a_key_with_no_rooms_says_how_to_begin_one():
    with pytest.raises(UndercroftError, match=r"no rooms.*## 1\. Hall"):
        read("# Only a title\n")


def test_half_of_a_surrogate_pair_becomes_a_question_mark():
    assert rooms(read("## 1. Hall \ud83d of Bells").adventure)["1"].name == "Hall ? of Bells"
