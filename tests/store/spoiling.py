"""Spoiled games and campaigns, and a use for those that are let in, for `bad_input.readers`."""

import json
import sqlite3
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zlib import crc32

from tests.bad_input.mutation import damaged_json
from tests.conformance.players import carefully, sent
from tests.store.games import RULES, end, small, start_in
from undercroft import UndercroftError
from undercroft.api.playing import begin
from undercroft.api.saves import bring_in
from undercroft.store import gamefile
from undercroft.store.database import Database
from undercroft.store.library import Library

_TABLES = ("game", "worlds", "snapshots", "journal")


@contextmanager
def scratch_library():
    with TemporaryDirectory() as home:
        yield Library(Path(home))


def reseal(db):
    """Mend the checksums, as whoever edits a game on purpose would."""
    db.create_function("crc32", 1, lambda value: crc32(value) if isinstance(value, bytes) else 0)
    for table in ("snapshots", "worlds", "adventure"):
        if any(
            column[1] == "crc" for column in db.execute(f"PRAGMA table_info({table})").fetchall()
        ):
            db.execute(f"UPDATE {table} SET crc = crc32(CAST(json AS BLOB))")


@cache
def samples(rules):
    """Exports of one game (setting out, in a fight, in a question, later), and of its campaign."""
    with scratch_library() as library, patch.object(gamefile, "_LARGEST_DIFF", 10):
        game = start_in(library, "saga", small(rules), "game")
        player, moments = carefully(game.play.rules, 1), {}
        while not game.play.view.over and game.play.revision < 60:
            moment = (game.play.view.fighting, game.play.prompt().interrupts)
            if (moment := (*moment, game.play.revision > 20)) not in moments:
                moments[moment] = library.export_game("game")
            game.choose(player(game.play))
        end(game)
        game.close()
        return list(moments.values()), library.export_campaign("saga")


def spoiled_rows(random):
    """A sound database with wrong values in it, as JSON: the last rows of each table."""
    rules = random.choice(RULES)
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(random.choice(samples(rules)[0]))
        tables = {
            table: [
                [json.loads(value) if isinstance(value, bytes) else value for value in columns]
                for columns in db.execute(f"SELECT * FROM {table} ORDER BY rowid DESC LIMIT 1")
            ]
            for table in _TABLES
        }
    return f"{rules} {damaged_json(random, json.dumps(tables))}"


def import_rows(text):
    rules, _, text = text.partition(" ")
    with closing(Database.new("", gamefile.FORMAT)) as new:
        with new.transaction() as db:
            db.execute("INSERT INTO adventure VALUES (?, 0)", (small(rules).to_json(),))
            for table in _TABLES:
                # What SQLite itself could not hold is left out.
                with suppress(sqlite3.Error, ValueError, LookupError, TypeError, OverflowError):
                    for columns in json.loads(text)[table]:
                        values = [json.dumps(v).encode() if type(v) is dict else v for v in columns]
                        db.execute(
                            f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values
                        )
            reseal(db)
        return _imported(new.to_bytes())


def spoiled_bytes(random):
    """As a failing disk or a broken download leaves a file."""
    data = bytearray(random.choice(samples(random.choice(RULES))[0]))
    for _ in range(random.choice([1, 1, 2, 8])):
        page = random.randrange(len(data) // 4096 or 1) * 4096
        at = page + random.randrange(random.choice([12, 110, 4096]))
        match random.randrange(8):
            case 0:
                del data[at + 1 :]
            case 1:
                data[page : page + 4096] = bytes(4096)
            case 2:
                other = random.randrange(len(data) // 4096 or 1) * 4096
                data[page : page + 4096] = data[other : other + 4096]
            case 3:
                data[at : at + 40] = random.randbytes(40)
            case _:
                data[at : at + 1] = random.randbytes(1)
    return data.decode("latin-1")


def restore_bytes(text):
    """The file turns up in the library: it is listed, restored, and brought in as a stranger's."""
    data = text.encode("latin-1")
    with suppress(UndercroftError):
        _imported(data)
    with scratch_library() as library:
        path = library.path("game", "spoiled")
        path.parent.mkdir()
        path.write_bytes(data)
        assert [item.key for item in library.listing("game")] == ["spoiled"]
        with suppress(UndercroftError):
            library.resume("spoiled").close()
        name, _ = library.restore("game", "spoiled")
        return library.path("game", name).read_bytes()


def _imported(data):
    with scratch_library() as library:
        kind, key = bring_in(library, data, "input.game")
        return library.path(kind, key).read_bytes()


def play_on(data, random):
    with scratch_library() as library:
        path = library.path("game", "game")
        path.parent.mkdir()
        path.write_bytes(data)
        assert not library.listing("game")[0].fault
        with closing(library.resume("game")) as game:
            assert all(entry.plain().encode() is not None for entry in game.journal())
            wander(game.play, random)


def spoiled_campaign(random):
    return damaged_json(random, samples(random.choice(RULES))[1])


def import_campaign(text):
    with scratch_library() as library:
        key = library.import_campaign(text, "input")
        assert not library.listing("campaign")[0].fault
        return library.campaign(key)


def play_next(campaign, random):
    wander(begin(small(campaign.rules), 1, campaign=campaign), random)


def wander(play, random):
    for _ in range(25):
        sent(play)
        choices = [choice for choice in play.prompt().choices if choice.verb != "withdraw"]
        if not choices:
            break
        onward = [choice for choice in choices if choice.id.startswith(("go:", "attack"))]
        with suppress(UndercroftError):
            play.choose(random.choice(random.choice([onward or choices, choices])).id)
    play.snapshot()
