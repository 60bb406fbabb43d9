"""Text follows what it names, unless a person wrote it."""

import json
from pathlib import Path

import pytest

import undercroft
from undercroft.adventure import file, mentions
from undercroft.adventure.contents import Clue, Creatures, Group
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import without
from undercroft.adventure.site import Site
from undercroft.api import making

RELEASE_1 = Path(__file__).parents[1] / "releases" / "1" / "adventures"


def worded(pattern, count=3, singular="ogre"):
    base = undercroft.load(RELEASE_1 / "realms.json")
    kind = Creatures(name="Ogre", singular=singular, plural=f"{singular}s", count=count)
    group = Group(id="them", name="them", members=(kind,), folk="giants")
    room = base.areas[0].model_copy(update={"name": "Laundry", "groups": (group,)})
    clue = mentions.noted(Clue(id="said", text=pattern.replace("ROOM", room.id)))
    adventure = replaced(base, room).model_copy(update={"clues": (*base.clues, clue)})
    return mentions.reworded(adventure)


def said(adventure):
    return Site(adventure).clues["said"].text


@pytest.mark.parametrize(
    ("pattern", "count", "words"),
    [
        (
            "{Group:them} {group:them|waits/wait} in {room:ROOM}.",
            3,
            "Three ogres wait in the Laundry.",
        ),
        ("{Group:them} {group:them|waits/wait}.", 1, "An ogre waits."),
        (
            "A {creature:them} sits. {Others:them} {others:them|stands/stand}.",
            2,
            "An ogre sits. Another ogre stands.",
        ),
        ("{Others:them} {others:them|stands/stand}.", 4, "Three more ogres stand."),
        ("{Others:them} {others:them|stands/stand}.", 1, "No other ogre stands."),
        ("It is dark. {Group:nobody} waits. It is cold.", 1, "It is dark. It is cold."),
    ],
)
def test_a_pattern_comes_to_words_that_agree(pattern, count, words):
    assert said(worded(pattern, count)) == words


def test_a_name_with_a_slot_in_it_stays_text():
    assert said(worded("See {creature:them}.", singular="{room:1}")) == "See {room:1}."


def test_a_room_renamed_in_the_file_is_renamed_wherever_it_is_mentioned():
    text = worded("Look in {room:ROOM}.").to_json().replace('"name":"Laundry"', '"name":"Dairy"')
    assert said(file.parse(text, "edited")) == "Look in the Dairy."


def test_text_that_a_person_typed_is_never_reworded():
    adventure = worded("Look in {room:ROOM}.")
    clue, room = Site(adventure).clues["said"], signed(adventure.areas[0], name="Dairy")
    retyped = clue.model_copy(update={"text": "Look well in the Laundry."})
    for mine in (retyped, signed(clue, text="Look in the Laundry.")):
        assert said(mentions.reworded(replaced(adventure, mine, room))) == mine.text


def test_patterns_that_name_each_other_come_to_an_end():
    adventure = worded("{Tip:ROOM}")
    loop = f"{{tip:{adventure.areas[0].id}}}" * 500
    room = adventure.areas[0].model_copy(update={"tip": "x", "mentions": (("x", loop),)})
    assert len(said(mentions.reworded(replaced(adventure, room)))) <= 20_000


def test_a_room_is_taken_out_with_all_that_pointed_at_it():
    adventure = undercroft.generate(seed=3, rooms=12)
    for area in adventure.areas:
        if area.id not in (adventure.entrance, adventure.goal):
            left = mentions.reworded(without(adventure, areas=[area.id]))
            assert file.parse(left.to_json(), "left") == left


@pytest.mark.parametrize("name", ["realms", "diceless", "d6", "homebrew"])
def test_a_version_1_adventure_keeps_its_words_and_can_be_remade(name):
    stored = json.loads((RELEASE_1 / f"{name}.json").read_text())
    adventure = undercroft.load(RELEASE_1 / f"{name}.json")
    assert [a.read_aloud for a in adventure.areas] == [a["read_aloud"] for a in stored["areas"]]
    assert mentions.reworded(adventure) == adventure == file.parse(adventure.to_json(), name)
    for area in adventure.areas:
        if area.kind == "room":
            assert prove(making.reroll(adventure, area.id, seed=1)).faults == ()
    converted = making.convert(adventure, "realms" if name == "d6" else "d6")
    assert prove(converted).faults == ()
    assert converted.story == adventure.story


def test_a_version_1_room_is_renamed_wherever_it_is_mentioned():
    adventure = undercroft.load(RELEASE_1 / "realms.json")
    room = next(
        a for a in adventure.areas if any(f"the {a.name}" in c.text for c in adventure.clues)
    )
    renamed = mentions.reworded(replaced(adventure, signed(room, name="Dairy")))
    assert any("the Dairy" in clue.text for clue in renamed.clues)
    assert not any(f"the {room.name}" in clue.text for clue in renamed.clues)
