"""Reading packs, and what a writer is told when one is wrong."""

import re

import pytest

from undercroft.adventure import effects as fx
from undercroft.content import advice, bundled, checks, slots
from undercroft.content.packs import read_pack
from undercroft.content.shorthand import Check, Cue, read_check, read_needs, read_steps
from undercroft.content.slots import Filling
from undercroft.errors import UndercroftError

SCENE = '# A pack\n\n[[scene]]\nid = "well"\ntext = "A well."\n'
FEATURE = SCENE + '[scene.feature.well]\nname = "the well"\n'
GROUP = SCENE + '[scene.group]\nfolk = "people"\nseen = "They wait."\n'


def said_of(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return "\n".join(map(str, checks.faults_in(read_pack(path))))


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (SCENE + 'txet = "Oops."', "Did you mean `text`"),
        (FEATURE + 'room = "hall"', "Move it under the right heading"),
        (SCENE + "[scene.feature.well]\nkind = 'trap'", "Add `name = ...`"),
        (FEATURE + 'tags = "wobbly"', "'water'"),
        (FEATURE + 'try.Jump = { test = "leaping" }', "jumping"),
        (FEATURE + 'try.Jump = "you fall in."', "Start words for the players with a capital"),
        (FEATURE + 'try.Jump = "harm awful"', "serious"),
        (FEATURE + 'try.Jump = { needs = "wings" }', "not a need"),
        (FEATURE + 'try.Jump = "gain bucket"', "nothing here is called 'bucket'"),
        (FEATURE + 'try.Jump = "fight"', "nothing here is called 'group'"),
        (FEATURE + 'try.Jump = { needs = "flag wet" }', "nothing sets this flag"),
        (FEATURE + 'kind = "obstacle"\ntry.Jump = { test = "jumping" }', "a way on for anyone"),
        (FEATURE + 'kind = "trap"\ntry.Jump = "harm"', "a way round"),
        (FEATURE + 'closer = "{builder.__class__} sank it."', "there is no slot"),
        (FEATURE + 'closer = "{builder sank it."', "brace is not closed"),
        (FEATURE + 'closer = "{Group} sank it."', "no slot {group}"),
        (GROUP, "`why` if it is a fight"),
        (GROUP + 'why = "greed"\nnumber = "one"\ngreeting = "{Others} nod."', "several"),
        (SCENE + SCENE, "has one already"),
    ],
)
def test_a_fault_names_its_file_line_entry_and_cure(tmp_path, text, cure):
    said = said_of(tmp_path, text)
    assert re.search(r"mine.toml, line \d+, scene 'well'", said) and cure in said


@pytest.mark.parametrize(
    "text", ["[[scene]\n", "scene = 3", "[scene]\nid = 'a'", "a = " + "[" * 2000]
)
def test_a_file_of_the_wrong_shape_is_refused_by_name(tmp_path, text):
    assert "mine.toml" in said_of(tmp_path, text)


def test_a_folder_with_no_toml_is_refused(tmp_path):
    with pytest.raises(UndercroftError, match="holds no"):
        read_pack(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_like_any_other(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(SCENE.replace("A well", "A “well”").replace("\n", "\r\n").encode(encoding))
    assert read_pack(path).scenes["well"].text == "A “well”."


@pytest.mark.parametrize("name", [*bundled.theme_names(), bundled.SHARED])
def test_our_own_packs_follow_the_advice(name):
    assert [str(note) for note in advice.advice_on(bundled.load(name))] == []


def test_short_forms():
    assert read_steps("It burns. | harm party fire grave | gifted sleight of hand 60") == (
        Cue("say", "It burns."),
        fx.Harm(severity="grave", cause="fire", who="party"),
        fx.Afflict(condition="gifted", skill="sleight of hand", minutes=60),
    )
    assert read_steps(["sway rival faction hostile", "lose light"]) == (
        Cue("sway", "rival faction", "hostile"),
        fx.Lose(light=True),
    )
    assert read_needs("rope | coins 2") == (Cue("trait", "rope"), Cue("coins", amount=2))
    assert read_check("very easy animal handling") == Check("animal handling", "very easy")


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        (
            "{Group} {sleeps/sleep}. {one} {wakes/wake}.",
            "Two ogres {a|sleeps/sleep}. An imp {b|wakes/wake}.",
        ),
        ("A {creature} and an {beast}.", "An ogre and a wolf."),
        ("“{creature}!” it says, {creature}.", "“Ogre!” it says, ogre."),
        ("{odd} stays as it is.", "{creature} stays as it is."),
    ],
)
def test_slots_agree_in_number_article_and_capital(text, filled):
    words = {"group": Filling("two ogres", "a"), "one": Filling("an imp", "b")}
    words |= {"creature": Filling("ogre"), "beast": Filling("wolf"), "odd": Filling("{creature}")}
    assert slots.fill(text, words.__getitem__) == filled


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (FEATURE + 'try."Ask about the ferry" = "It creaks."', "nothing here shows the ferry"),
        (GROUP + 'why = "greed"\nwant = "that nobody should stand here"', "follows “wants”"),
        (GROUP + 'why = "greed"\nabroad = "Behind comes {group}."', "{comes/come}"),
    ],
)
def test_a_slip_that_would_show_in_play_gets_advice(tmp_path, text, cure):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert cure in " ".join(map(str, advice.advice_on(read_pack(tmp_path / "mine.toml"))))


def test_a_file_of_endless_faults_is_read_only_as_far_as_the_first_two_hundred(tmp_path):
    said = said_of(tmp_path, SCENE + "".join(f"k{n} = 1\n" for n in range(300))).splitlines()
    assert len(said) == 201 and "line 6" in said[0] and "read no further" in said[-1]
