"""The chains of migrations, tried with later versions that are made up for the purpose."""

import json
import re
import sqlite3
from contextlib import closing
from zlib import crc32

import pytest

from tests.store.games import RULES
from tests.store.spoiling import reseal, samples
from undercroft.errors import FileError
from undercroft.store import campaigns, gamefile
from undercroft.store.library import Library


def double_the_coins(db):
    for revision, text in db.execute("SELECT revision, json FROM snapshots").fetchall():
        snapshot = json.loads(text)
        snapshot["state"]["coins"] = 2 * snapshot["state"]["coins"] + 1
        query = "UPDATE snapshots SET json = ? WHERE revision = ?"
        db.execute(query, (json.dumps(snapshot).encode(), revision))
    reseal(db)


SECOND = ("CREATE TABLE portraits (hero TEXT)", double_the_coins)
THIRD = ("ALTER TABLE portraits ADD picture BLOB", double_the_coins)


@pytest.fixture
def library():
    library = Library()
    library.import_game(samples("realms")[0][-1], "game.game")
    library.import_campaign(samples("realms")[1], "saga.json")
    return library


@pytest.fixture
def release(monkeypatch):
    today = gamefile.FORMAT

    def with_more(*migrations):
        later = today._replace(migrations=(*today.migrations, *migrations))
        monkeypatch.setattr(gamefile, "FORMAT", later)

    return with_more


def coins(library, name="game"):
    with closing(library.resume(name)) as game:
        return game.play.runner.world.state.coins


@pytest.mark.parametrize("upgrades", [[(SECOND, THIRD)], [(SECOND,), (SECOND, THIRD)]])
def test_each_migration_runs_once_whichever_releases_are_skipped(library, release, upgrades):
    before = coins(library)
    for migrations in upgrades:
        release(*migrations)
        coins(library)
    assert coins(library) == 4 * before + 3


def test_an_old_game_is_listed_exported_and_imported_without_being_changed(library, release):
    before, path = coins(library), library.path("game", "game")
    old = path.read_bytes()
    release(SECOND, THIRD)
    assert not library.listing("game")[0].fault
    for data in (old, library.export_game("game")):
        assert coins(library, library.import_game(data, "old.game")) == 4 * before + 3
    assert path.read_bytes() == old


def test_a_chain_that_fails_half_way_leaves_the_old_version_whole(library, release):
    before = coins(library)
    release(SECOND, ("INSERT INTO nowhere VALUES (1)",))
    with pytest.raises(FileError):
        coins(library)
    release()
    assert coins(library) == before


def test_a_campaigns_states_and_exports_are_migrated_as_they_are_read(library, monkeypatch):
    size, old = library.campaign("saga").size, library.export_campaign("saga")
    newest = len(campaigns.MIGRATIONS) + 1
    monkeypatch.setitem(campaigns.MIGRATIONS, newest, lambda c: c | {"size": c["size"] + 1})
    monkeypatch.setitem(campaigns.MIGRATIONS, newest + 1, lambda c: c | {"size": c["size"] * 2})
    new = library.export_campaign("saga")
    assert json.loads(new)["version"] == newest + 2
    for name in ("saga", *(library.import_campaign(text, "f") for text in (old, new))):
        assert library.campaign(name).size == (size + 1) * 2


@pytest.mark.parametrize(
    ("kind", "name", "script"),
    [
        ("game", "game", "PRAGMA user_version = 99; CREATE TABLE more (x)"),
        ("game", "game", "UPDATE adventure SET json = json_set(json, '$.version', 99)"),
        ("campaign", "saga", "PRAGMA user_version = 99"),
        ("campaign", "saga", "UPDATE campaign SET json = json_set(json, '$.version', 99)"),
    ],
)
def test_a_newer_file_is_refused_by_its_version_and_left_untouched(library, kind, name, script):
    path = library.path(kind, name)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {script}")
        if kind == "campaign":
            db.create_function("crc32", 1, lambda text: crc32(text.encode()))
            db.execute("UPDATE campaign SET crc = crc32(json)")
            db.executescript(
                "UPDATE latest SET crc = (SELECT crc FROM campaign WHERE n = latest.n)"
            )
    before = path.read_bytes()
    uses = [library.resume, library.export_game] if kind == "game" else [library.campaign]
    for use in (*uses, lambda name: library.restore(kind, name)):
        with pytest.raises(FileError, match=r"version 99.*Upgrade"):
            use(name)
    assert path.read_bytes() == before


@pytest.mark.parametrize("rules", RULES)
def test_nothing_stored_names_a_python_module_or_object(rules):
    games, campaign = samples(rules)
    for data in (*games, campaign.encode()):
        assert not re.search(rb"undercroft\.\w|<class |object at 0x|__main__", data)
