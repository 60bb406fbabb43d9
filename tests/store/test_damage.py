"""A damaged file hides no other, and gives up what is left of it. A stranger's is distrusted."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from random import Random

import pytest

from tests.conformance.players import adventure, carefully
from tests.releases.keepsakes import HERE
from tests.store.games import FIRST_RULES
from tests.store.spoiling import reseal, samples, scratch_library
from undercroft import limits
from undercroft.api.playing import begin
from undercroft.api.saves import bring_in
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.store import copying
from undercroft.store.database import explained
from undercroft.store.library import Library

MOVES, PAGE = 40, 4096
LATEST = f"WHERE revision = {MOVES}"


@cache
def played():
    """The file of a game as play leaves it, and its state and journal after each move."""
    with scratch_library() as library:
        with closing(library.start(begin(adventure("realms"), 1), "bad")) as game:
            player, history = carefully(game.play.rules, 1), [standing(game)]
            for _ in range(MOVES):
                game.choose(player(game.play))
                history.append(standing(game))
        return library.path("game", "bad").read_bytes(), history


def standing(game):
    return game.play.delve.state, game.play.prompt(), game.journal()


@pytest.fixture
def library():
    library = Library()
    library.start(begin(adventure("realms"), 1), "good").close()
    library.path("game", "bad").write_bytes(played()[0])
    return library


def edit(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
        reseal(db)
        db.commit()


def restored(library, point=None):
    name, point = library.restore("game", "bad", point)
    with closing(library.resume(name)) as game:
        return point.number, standing(game)


def cut_off(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])


def zero_the_last_snapshot(path):
    data = bytearray(path.read_bytes())
    with closing(sqlite3.connect(path)) as db:
        (snapshot,) = db.execute(f"SELECT json FROM snapshots {LATEST}").fetchone()
    page = data.rindex(snapshot[-200:]) // PAGE * PAGE
    data[page : page + PAGE] = bytes(PAGE)
    path.write_bytes(data)


def change_a_letter(path):
    """The last snapshot is still a game that could be played."""
    with closing(sqlite3.connect(path)) as db, db:
        (text,) = db.execute(f"SELECT json FROM snapshots {LATEST}").fetchone()
        db.execute(
            f"UPDATE snapshots SET json = ? {LATEST}", [text.replace(b'me":"', b'me":"W', 1)]
        )


def spoil(value):
    return lambda path: edit(path, f"UPDATE snapshots SET json = {value} {LATEST}")


def set_in_state(field, value):
    return spoil(f"CAST(json_set(CAST(json AS TEXT), '$.state.{field}', {value}) AS BLOB)")


PARTLY = {
    "cut off": cut_off,
    "a zeroed page": zero_the_last_snapshot,
    "a changed letter": change_a_letter,
    "half a snapshot": spoil("substr(json, 1, 900)"),
    "a number for a snapshot": spoil("7"),
    "a snapshot of somewhere else": set_in_state("area", "'nowhere'"),
    "a lost world": lambda path: edit(path, f"UPDATE snapshots SET world = 99 {LATEST}"),
}
WHOLLY = {
    "empty": lambda path: path.write_bytes(b""),
    "garbage": lambda path: path.write_bytes(Random(1).randbytes(9 * PAGE)),
    "a zeroed start": lambda path: path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:]),
    "no adventure": lambda path: edit(path, "UPDATE adventure SET json = '{'"),
    "newer": lambda path: edit(path, "PRAGMA user_version = 99"),
    "a folder": lambda path: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("damage", PARTLY | WHOLLY)
def test_a_damaged_game_is_refused_by_name_and_hides_no_other(library, damage):
    (PARTLY | WHOLLY)[damage](library.path("game", "bad"))
    faults = {item.key: item.fault for item in library.listing("game")}
    assert (faults.keys(), faults["good"]) == ({"good", "bad"}, "")
    with pytest.raises(FileError, match=r"bad\.game") as refusal:
        library.resume("bad")
    if damage in PARTLY:
        assert "undercroft saves restore bad" in str(refusal.value)
    else:
        with pytest.raises(FileError, match=r"bad\.game"):
            library.restore("game", "bad")
    library.resume("good").close()


def test_a_damaged_item_is_named_in_one_plain_line(library):
    set_in_state("world.pack", """json('[{"id": "x", "name": 7}]')""")(library.path("game", "bad"))
    with pytest.raises(FileError) as refusal:
        library.resume("bad")
    cause = "(Item.name: Input should be a valid string - at `$.world.pack[0]`)"
    assert cause in str(refusal.value)


@pytest.mark.parametrize("damage", PARTLY)
def test_the_last_point_that_can_be_read_is_restored_and_the_original_is_kept(library, damage):
    PARTLY[damage](path := library.path("game", "bad"))
    before = path.read_bytes()
    number, (state, prompt, journal) = restored(library)
    assert number in (range(MOVES // 3, MOVES) if damage == "cut off" else [MOVES - 1])
    assert number == library.points("game", "bad")[0].number
    *then, whole_journal = played()[1][number]
    assert [state, prompt] == then
    assert journal == whole_journal[: len(journal) if damage == "cut off" else None]
    assert path.read_bytes() == before


def test_a_line_of_the_journal_that_is_damaged_costs_that_line_alone(library):
    edit(library.path("game", "bad"), "UPDATE journal SET json = x'00' WHERE n = 3")
    with pytest.raises(FileError, match="saves restore"):
        library.resume("bad")
    state, prompt, journal = played()[1][MOVES]
    assert restored(library) == (MOVES, (state, prompt, journal[:2] + journal[3:]))


def test_any_point_of_a_sound_game_is_restored(library):
    for point in (0, 17, MOVES):
        assert restored(library, point) == (point, played()[1][point])
    with pytest.raises(OptionError, match="no point 41"):
        restored(library, MOVES + 1)


def test_a_long_history_is_cut_short_so_that_its_export_can_be_imported(library, monkeypatch):
    monkeypatch.setattr(copying, "_EXPORTED_HISTORY", 30_000)
    key = library.import_game(library.export_game("bad"), "bad.game")
    assert 2 < len(library.points("game", key)) < 10
    with closing(library.resume(key)) as game:
        assert standing(game) == played()[1][MOVES]


def script(text):
    return lambda path: edit(path, text)


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
FLOOD = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n LIMIT 2e5) SELECT 0, i FROM n"
HOSTILE = {
    "a trigger": (script(f"CREATE TRIGGER t AFTER UPDATE ON game BEGIN {ENDLESS}; END"), "tables"),
    "a view": (script(f"DROP TABLE game; CREATE VIEW game AS {ENDLESS}"), "tables"),
    "a computed column": (script("ALTER TABLE game ADD x AS (zeroblob(1e9))"), "tables"),
    "another program's": (script("PRAGMA application_id = 0"), "not a saved game"),
    "a huge snapshot": (spoil("zeroblob(6e6)"), "limit"),
    "a huge line": (script("UPDATE journal SET json = zeroblob(1e6) WHERE n = 1"), "limit"),
    "a deep snapshot": (spoil(f"CAST('{'[' * 99}{']' * 99}' AS BLOB)"), "limit"),
    "a flood of rows": (script(f"INSERT INTO journal (revision, json) {FLOOD}"), "limit"),
    "no snapshots": (script("DELETE FROM snapshots"), "missing"),
    "a wordy id": (set_in_state("heroes[0].id", "'one'"), "whole number"),
    "an absurd number": (set_in_state("torches", "9000000000000000"), "number"),
    "an absurd character": (set_in_state("heroes[0].level", "1000000000"), "level"),
    "an unknown weapon": (set_in_state("heroes[0].weapon.kind", "'laser'"), "damaged"),
    "an unplayable adventure": (
        script("UPDATE adventure SET json = json_set(json, '$.party[0].level', 'high')"),
        r"party\[0\]",
    ),
    "an unknown rule set": (
        script("UPDATE adventure SET json = json_set(json, '$.rules', 'chess')"),
        "chess",
    ),
}


@pytest.mark.parametrize("trick", HOSTILE)
def test_a_strangers_game_is_refused_with_its_fault(library, tmp_path, trick):
    spoiler, cause = HOSTILE[trick]
    spoiler(path := library.path("game", "bad"))
    elsewhere = Library(tmp_path / "elsewhere")
    with pytest.raises(UndercroftError, match=rf"^gift\.game.*{cause}"):
        bring_in(elsewhere, path.read_bytes(), "gift.game")
    assert not elsewhere.home.exists()


@pytest.mark.parametrize("rules", FIRST_RULES)
def test_a_fight_that_could_never_be_played_out_is_refused(rules, tmp_path):
    path = shutil.copy(HERE / "1" / "home" / "games" / f"{rules}.game", tmp_path / "gift.game")
    endless = "json_replace(CAST(json AS TEXT), '$.state.fight.round', 1000000000)"
    edit(path, f"UPDATE snapshots SET json = CAST({endless} AS BLOB)")
    with pytest.raises(FileError, match="number"):
        bring_in(Library(), path.read_bytes(), "gift.game")


@pytest.mark.parametrize(
    ("rules", "field", "value"),
    [("realms", "turns", "40"), ("realms", "turns", "-40"), ("d6", "order", "'nobody'")],
)
def test_a_fight_with_a_turn_for_nobody_is_refused(rules, field, value, tmp_path):
    path = shutil.copy(HERE / "1" / "home" / "games" / f"{rules}.game", tmp_path / "gift.game")
    longer = f"json_insert(CAST(json AS TEXT), '$.state.fight.{field}[#]', {value})"
    edit(path, f"UPDATE snapshots SET json = CAST({longer} AS BLOB)")
    with pytest.raises(FileError, match="somebody who is not there"):
        bring_in(Library(), path.read_bytes(), "gift.game")


def test_a_changed_letter_in_the_adventure_is_noticed_and_the_game_can_be_restored(library):
    with closing(sqlite3.connect(library.path("game", "bad"))) as db:
        db.executescript("UPDATE adventure SET json = json_set(json, '$.seed', 'other')")
    with pytest.raises(FileError, match="changed since it was saved"):
        library.resume("bad")
    assert restored(library) == (MOVES, played()[1][MOVES])


def test_a_changed_letter_in_a_world_is_noticed(tmp_path):
    (path := tmp_path / "gift.game").write_bytes(samples("realms")[0][-1])
    with closing(sqlite3.connect(path)) as db, db:
        changed = "replace(CAST(json AS TEXT), 'search/', 'seanch/')"
        db.execute(f"UPDATE worlds SET json = CAST({changed} AS BLOB)")
    with pytest.raises(FileError, match="changed since it was saved"):
        bring_in(Library(), path.read_bytes(), "gift.game")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda c: c["roster"][0].update(id="one"), "whole number"),
        (lambda c: c["roster"][0].update(id="²"), "whole number"),
        (lambda c: c["roster"][1].update(id=c["roster"][0]["id"]), "of its own"),
        (lambda c: c["roster"][0].update(area="7"), "not ready"),
        (lambda c: c["roster"][0].update(level=10**6), "level"),
        (lambda c: c.update(roster=[c["roster"][0] | {"id": str(n)} for n in range(13)]), "limit"),
        (lambda c: c.update(supplies=[-1, 0, 0]), "less than nothing"),
        (lambda c: c.update(name="x" * 3 * limits.TEXT_LENGTH), "limit"),
        (lambda c: c.update(rules="chess"), "chess"),
        (lambda c: c.update(version=99), "version 99"),
    ],
)
def test_a_strangers_campaign_is_refused_with_its_fault(change, cause):
    campaign, library = json.loads(samples("realms")[1]), Library()
    change(campaign)
    with pytest.raises(UndercroftError, match=rf"^gift\.json.*{cause}"):
        bring_in(library, json.dumps(campaign).encode(), "gift.json")
    assert not library.home.exists()


@pytest.mark.parametrize(
    ("code", "blamed"),
    [
        ("SQLITE_CORRUPT", "the file is damaged"),
        ("SQLITE_IOERR_SHORT_READ", "the file is damaged"),
        ("SQLITE_IOERR_WRITE", "the disk is full or failing"),
    ],
)
def test_a_cut_off_file_is_told_from_a_failing_disk_under_any_version_of_sqlite(code, blamed):
    """For the same cut-off file, SQLite 3.40 gives the first code and 3.54 the second."""
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = code
    with pytest.raises(FileError, match=blamed), explained("bad.game"):
        raise error
