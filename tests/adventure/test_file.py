import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.adventure.sketches import cache, ogre, sketch
from tests.bad_input.mutation import damaged_json
from undercroft import limits
from undercroft.adventure import effects as fx
from undercroft.adventure import file
from undercroft.adventure.contents import Approach, Feature, Needs
from undercroft.adventure.proof import prove
from undercroft.errors import FileError, LimitError, UndercroftError

ADVENTURE = sketch(
    "1 2 3",
    "1-2 2-3:sealed:iron",
    rooms={"1": {"groups": [ogre()]}, "2": cache("iron")},
    title="Æthel’s Tomb",
)


def changed(path, value):
    data = here = json.loads(ADVENTURE.to_json())
    for step in path[:-1]:
        here = here[step]
    here[path[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(json.loads(ADVENTURE.to_json()), indent="\t", ensure_ascii=False)
    (tmp_path / "tomb.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert file.load(tmp_path / "tomb.txt") == ADVENTURE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        ("", "empty"),
        (ADVENTURE.to_json()[:900], "cut off"),
        ("Dear diary", "not a JSON file"),
        ("[1, 2]", "not an Undercroft adventure"),
        ('{"rects": [], "doors": []}', "a Watabou map.*new --map"),
        ('{"cells": [], "rooms": []}', "a donjon map.*new --map"),
        ("\tF\tF\n\tF\tDB\n\tF\tF\n\t\tF\n", "a map.*new --map"),
        ("#####\n#..+#\n#####\n", "a map.*new --map"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_wrong_file_gets_one_clear_message(tmp_path, content, message):
    if content is not None:
        (tmp_path / "tomb.json").write_text(content, encoding="utf-8")
    with pytest.raises(FileError, match=rf"tomb\.json.*{message}"):
        file.load(tmp_path / "tomb.json")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 3, "format version 3.*Upgrade"),
        (["version"], "1", 'at "version"'),
        (["party"], [], "at party: it is empty"),
        (
            ["areas", 1, "shape"],
            "oval",
            r"""areas\[1\] \(id "2"\).shape: it should be 'square'.*not 'oval'""",
        ),
        (["areas", 0, "colour"], "red", "colour: there is no such field"),
        (
            ["areas", 1, "features", 0, "on_search", 0, "coins"],
            -1,
            r"on_search\[0\].coins: it should",
        ),
        (["areas", 1, "id"], "\x1b[2J", "id: it should be one line, with no control"),
        (["areas", 1, "id"], "1", 'The id "1": 2 areas have it'),
        (["areas", 1, "features", 0, "id"], "ogre", 'The id "ogre"'),
        (["areas", 1, "floor"], 2, "Area 2: there is no floor 2"),
        (["links", 0, "b"], "9", 'Link "1-2": there is no area "9"'),
        (["items"], [], 'there is no item "iron"'),
        (["entrance"], "0", "The entrance"),
    ],
)
def test_a_fault_is_named_by_its_place(path, value, message):
    with pytest.raises(FileError, match=message):
        file.parse(changed(path, value), "tomb.json")


@pytest.mark.parametrize(
    "fields",
    [
        *(
            {"success": [effect]}
            for effect in (
                fx.Gain(items=["x"]),
                fx.Lose(items=["x"]),
                fx.Learn(clue="x"),
                fx.Reveal(features=["x"]),
                fx.Reveal(links=["x"]),
                fx.MapOut(areas=["x"]),
                fx.Open(link="x"),
                fx.Close(link="x"),
                fx.MoveTo(area="x"),
                fx.Sway(group="x", attitude="friendly"),
                fx.Fight(group="x"),
                fx.Dismiss(group="x"),
                fx.Overcome(target="x"),
                fx.Edge(target="x"),
                fx.Join(person="x"),
                fx.Leave(person="x"),
            )
        ),
        *({"needs": Needs(**{kind: ["x"]})} for kind in ("items", "clues", "overcome", "people")),
    ],
)
def test_nothing_may_dangle_in_an_effect_or_a_need(fields):
    bell = Feature(id="bell", name="the bell", approaches=[Approach(label="Ring", **fields)])
    text = sketch("1 2", "1-2", rooms={"1": {"features": [bell]}}).to_json()
    with pytest.raises(FileError, match=r'Area 1, feature "bell": there is no [a-z, ]+ "x"'):
        file.parse(text, "tomb.json")
    assert len(prove(file.parse_unlinked(text, "tomb.json")).faults) == 1


@pytest.mark.parametrize(
    ("path", "value", "limit"),
    [
        (["title"], "x" * 10_001, "10,000 characters"),
        (["party"], [{}] * 13, "12 entries"),
        (["floors"], [{}] * 101, "100 entries"),
        (["areas", 0, "cells"], [[0, 0], [1000, 0]], "limit of 1,000"),
        (["links", 0, "cell"], [0, 5000], "limit of 1,000"),
        (["areas"], [{"id": str(n), "cells": [[0, 0]]} for n in range(2001)], "limit of 2,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_limit_is_named(path, value, limit):
    with pytest.raises(LimitError, match=limit):
        file.parse(changed(path, value), "tomb.json")


def test_migrations_run_in_order_from_the_version_of_the_file():
    steps = {n: lambda old, n=n: {**old, "trail": [*old["trail"], n]} for n in (1, 2, 3)}
    migrated = file.migrate({"version": 2, "trail": []}, "tomb.json", steps, newest=4)
    assert migrated == {"version": 4, "trail": [2, 3]}


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs" / "adventure.schema.json"
    assert json.loads(published.read_text("utf-8")) == file.schema(), "run scripts/write-schema.py"


def test_an_editor_may_name_the_schema_and_write_the_version_with_a_point():
    assert file.parse(changed(["$schema"], "adventure.schema.json"), "tomb.json") == ADVENTURE
    assert file.parse(changed(["version"], 2.0), "tomb.json") == ADVENTURE


def test_an_adventure_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    with pytest.raises(LimitError, match="limit of 1,000"):
        ADVENTURE.save(tmp_path / "tomb.json")
    assert not (tmp_path / "tomb.json").exists()


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.randoms(use_true_random=True))
def test_a_damaged_file_is_refused_or_proved_though_its_ids_dangle(random):
    text = damaged_json(random, ADVENTURE.to_json())
    try:
        adventure = file.parse_unlinked(text, "tomb.json")
    except UndercroftError as error:
        assert str(error).startswith("tomb.json")
    else:
        assert all(": " in fault for fault in prove(adventure).faults)
