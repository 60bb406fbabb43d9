"""The tables of a saved game in each version of its format, as the steps from the one before."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

import msgspec
from msgspec import Struct

from undercroft import limits
from undercroft.adventure.model import HouseRules
from undercroft.crawl.codec import from_json, to_json
from undercroft.crawl.migrating import SavedState
from undercroft.store.database import add_checksums

_UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError)

VERSION_1 = (
    """CREATE TABLE game (
        id TEXT NOT NULL, name TEXT NOT NULL, title TEXT NOT NULL, rules TEXT NOT NULL,
        campaign TEXT
    )""",
    "CREATE TABLE adventure (json TEXT NOT NULL)",
    "CREATE TABLE worlds (n INTEGER PRIMARY KEY, json BLOB NOT NULL, crc INTEGER NOT NULL)",
    """CREATE TABLE snapshots (
        revision INTEGER PRIMARY KEY, place TEXT NOT NULL, ending TEXT,
        checkpoint INTEGER NOT NULL, world INTEGER, json BLOB NOT NULL, crc INTEGER NOT NULL
    )""",
    "CREATE INDEX passing ON snapshots (checkpoint, revision, place)",
    "CREATE TABLE journal (n INTEGER PRIMARY KEY, revision INTEGER NOT NULL, json BLOB NOT NULL)",
    "CREATE TABLE notes (name TEXT PRIMARY KEY, json BLOB NOT NULL)",
)


def _address_whispers(db: sqlite3.Connection) -> None:
    """Version 1 kept what was private with a character. It goes to whoever now plays them."""
    with suppress(msgspec.MsgspecError, LookupError, TypeError):
        (seating,) = db.execute("SELECT json FROM notes WHERE name = 'seating'").fetchone()
        holders = msgspec.convert(msgspec.json.decode(seating)["holders"], dict[str, str])
        for n, json in db.execute("SELECT n, json FROM journal").fetchall():
            entry = msgspec.json.decode(json, type=dict)
            if readers := [holders[who] for who in entry.get("audience") or () if who in holders]:
                json = msgspec.json.encode(entry | {"readers": readers})
                db.execute("UPDATE journal SET json = ? WHERE n = ?", (json, n))


class _Moved(Struct):
    """The two fields that version 1 kept in the world, and that are now the state's."""

    house: HouseRules = {}
    marks: dict[str, int] = {}


class _Chosen(Struct):
    house_rules: HouseRules = {}


def _move_out_of_the_world(db: sqlite3.Connection) -> None:
    """The rule set's own migration does the rest, when a snapshot is read."""
    chosen, bases, written = _Chosen(), dict[int | None, _Moved](), 0
    for (json,) in db.execute("SELECT CAST(json AS BLOB) FROM adventure LIMIT 1").fetchall():
        with suppress(*_UNREADABLE):
            chosen = from_json(json or b"", _Chosen)
    for n, json in _intact(db, "worlds"):
        with suppress(*_UNREADABLE):
            bases[n], world = _split(from_json(json, SavedState))
            _rewrite(db, "worlds", n, world)
    world_of = dict(db.execute("SELECT revision, world FROM snapshots").fetchall())
    for n, json in _intact(db, "snapshots"):
        with suppress(*_UNREADABLE):
            snapshot = from_json(json, SavedState)
            state = msgspec.convert(snapshot.get("state"), SavedState)
            replaced = msgspec.convert(snapshot.get("replaced", ()), list[str])
            own, world = _split(msgspec.convert(state.get("world", {}), SavedState))
            base = bases.get(world_of.get(n), _Moved())
            house = own.house if "house" in replaced else base.house | own.house
            marks = own.marks if "marks" in replaced else base.marks | own.marks
            state |= {"world": world, "house": chosen.house_rules | house, "records": marks}
            replaced = [name for name in replaced if name not in _Moved.__struct_fields__]
            written += _rewrite(
                db, "snapshots", n, snapshot | {"state": state, "replaced": replaced}
            )
        # Each snapshot now repeats part of its world, and a stranger's could be made to swell.
        limits.within(written, 4 * limits.FILE_BYTES, "bytes of snapshots")


def _intact(db: sqlite3.Connection, table: str) -> Iterator[tuple[int, bytes]]:
    """A damaged row is left as it is, to be refused when it is read."""
    for n, json, crc in db.execute(f"SELECT rowid, json, crc FROM {table}").fetchall():
        if isinstance(json, bytes) and crc32(json) == crc:
            yield n, json


def _split(world: SavedState) -> tuple[_Moved, SavedState]:
    rest = {name: part for name, part in world.items() if name not in _Moved.__struct_fields__}
    return msgspec.convert(world, _Moved), rest


def _rewrite(db: sqlite3.Connection, table: str, n: int, plain: SavedState) -> int:
    json = to_json(plain)
    db.execute(f"UPDATE {table} SET json = ?, crc = ? WHERE rowid = ?", (json, crc32(json), n))
    return len(json)


VERSION_2 = (
    "ALTER TABLE game ADD sets_out_from TEXT",
    *add_checksums("adventure"),
    "CREATE TABLE actions (revision INTEGER PRIMARY KEY, words TEXT NOT NULL)",
    """INSERT INTO actions SELECT revision, 'A move in ' || place FROM snapshots
        WHERE revision < (SELECT max(revision) FROM snapshots)""",
    _address_whispers,
    _move_out_of_the_world,
)
