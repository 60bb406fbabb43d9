"""A saved game: one SQLite file that holds its adventure, its snapshots and its journal.

Each change is committed before anyone hears of it. Opening reads the last snapshot, and never
replays old moves.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from undercroft.adventure import file
from undercroft.adventure.site import Site
from undercroft.crawl.journal import Entry
from undercroft.crawl.playthrough import SOLO, Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.engine.events import Seat
from undercroft.errors import FileError, OptionError
from undercroft.store.database import Database, created, damaged

MIGRATIONS = (
    """
    CREATE TABLE game (
        id TEXT NOT NULL, name TEXT NOT NULL, title TEXT NOT NULL, rules TEXT NOT NULL,
        campaign TEXT
    );
    CREATE TABLE adventure (json TEXT NOT NULL);
    CREATE TABLE snapshots (
        revision INTEGER PRIMARY KEY, place TEXT NOT NULL, ending TEXT,
        checkpoint INTEGER NOT NULL, json BLOB NOT NULL
    );
    CREATE INDEX passing ON snapshots (checkpoint, revision);
    CREATE TABLE journal (n INTEGER PRIMARY KEY, revision INTEGER NOT NULL, json BLOB NOT NULL);
    CREATE TABLE notes (name TEXT PRIMARY KEY, json BLOB NOT NULL)
    """,
)
UNDO_DEPTH = 50
"""Every one of the latest moves can be gone back to. Before those, only checkpoints can."""


class Label(NamedTuple):
    id: str
    name: str
    title: str
    rules: str
    campaign: str | None


class Checkpoint(NamedTuple):
    revision: int
    place: str


class SavedGame:
    def __init__(self, path: Path) -> None:
        self._db = Database(path, MIGRATIONS)
        self.on_ending: Callable[[], None] | None = None
        self.latest: list[Entry] = []
        """The entries that the last change added."""
        try:
            self.label = read_label(self._db)
            adventure = file.parse(self._one("SELECT json FROM adventure")[0], str(path))
            self._site, self._rules = Site(adventure), find_ruleset(adventure.rules)
            self._load()
            if self.play.runner.told:
                # The rules have changed, and the unfinished move was taken back or finished.
                with self.changing() as play:
                    play.revision += 1
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: Path, name: str, play: Playthrough, campaign: str | None = None
    ) -> "SavedGame":
        adventure = play.site.adventure
        with created(path, MIGRATIONS) as db:
            label = Label(secrets.token_hex(8), name, adventure.title, adventure.rules, campaign)
            db.execute("INSERT INTO game VALUES (?, ?, ?, ?, ?)", label)
            db.execute("INSERT INTO adventure VALUES (?)", (adventure.to_json(),))
            _record(db, play, play.collect(), checkpoint=True)
        return cls(path)

    @contextmanager
    def changing(self) -> Iterator[Playthrough]:
        """Change the playthrough inside this. It is then saved, or else put back as it was."""
        before, place = self.play.revision, self.play.view.place
        try:
            yield self.play
            if self.play.revision != before:
                self.latest = self.play.collect()
                with self._db.transaction() as db:
                    self._claim(db, before)
                    moved = self.play.view.place != place
                    _record(db, self.play, self.latest, checkpoint=moved)
        except BaseException:
            if self.play.revision != before or self.play.runner.told:
                self._load()
            raise
        if self.on_ending and self.play.runner.world.state.over:
            self.on_ending()

    def choose(self, choice: str, seat: Seat = SOLO) -> list[Entry]:
        """Returns what came of it, for every audience."""
        with self.changing() as play:
            play.choose(choice, seat)
        return self.latest

    def journal(self, seat: Seat = SOLO, *, last: int | None = None) -> list[Entry]:
        """What this seat has heard: all of it, or the `last` so many entries."""
        heard: list[Entry] = []
        before = 1 << 62
        while rows := self._db.rows(
            "SELECT n, json FROM journal WHERE n < ? ORDER BY n DESC LIMIT 200", before
        ):
            before = rows[-1][0]
            with self._decoding():
                entries = [msgspec.json.decode(row[1], type=Entry) for row in rows]
            heard += (entry for entry in entries if seat.hears(entry.audience))
            if last is not None and len(heard) >= last:
                break
        return heard[:last][::-1]

    def checkpoints(self) -> list[Checkpoint]:
        """The earlier points that can be gone back to, latest first."""
        rows = self._db.rows("SELECT revision, place FROM snapshots ORDER BY revision DESC")
        return [Checkpoint(*row) for row in rows[1:]]

    def rewind(self, revision: int | None = None) -> None:
        """Go back to a checkpoint, or by one move. The revision still goes up."""
        earlier = [point.revision for point in self.checkpoints()]
        if revision is None and earlier:
            revision = earlier[0]
        if revision not in earlier:
            raise OptionError("There is no such earlier point in this game.")
        self._restore(revision)  # refuses a damaged one while nothing has been lost yet
        with self._db.transaction() as db:
            self._claim(db, self.play.revision)
            db.execute("DELETE FROM snapshots WHERE revision > ?", (revision,))
            # An earlier rewind renumbered its snapshot, but never its journal, so this holds.
            db.execute("DELETE FROM journal WHERE revision > ?", (revision,))
            db.execute(
                "UPDATE snapshots SET revision = ? WHERE revision = ?",
                (self.play.revision + 1, revision),
            )
        self._load()

    def note(self, name: str) -> bytes | None:
        """Whatever a front end keeps with the game, such as its seats. Rewinding leaves it."""
        rows = self._db.rows("SELECT json FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else None

    def keep_note(self, name: str, json: bytes) -> None:
        with self._db.transaction() as db:
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, json))

    def close(self) -> None:
        self._db.close()

    def _load(self) -> None:
        self.play = self._restore(self._one("SELECT max(revision) FROM snapshots")[0])
        self.latest = []

    def _restore(self, revision: int) -> Playthrough:
        snapshot = self._one("SELECT json FROM snapshots WHERE revision = ?", revision)[0]
        with self._decoding():
            return Playthrough.restore(self._site, self._rules, snapshot, revision)

    def _claim(self, db: sqlite3.Connection, revision: int) -> None:
        if db.execute("SELECT max(revision) FROM snapshots").fetchone()[0] != revision:
            raise FileError(
                f"The game {self.label.name!r} has moved on in another window or program, so that "
                "choice was not made. Play it in one place at a time."
            )

    def _one(self, query: str, *values: object) -> sqlite3.Row:
        rows = self._db.rows(query, *values)
        if not rows:
            raise damaged(self._db.path, "part of it is missing")
        return rows[0]

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.MsgspecError, LookupError, ValueError, TypeError) as error:
            raise damaged(self._db.path, error) from None


def read_label(db: Database) -> Label:
    for row in db.rows("SELECT id, name, title, rules, campaign FROM game"):
        return Label(*row)
    raise damaged(db.path, "it has no name")


def _record(
    db: sqlite3.Connection, play: Playthrough, entries: Sequence[Entry], *, checkpoint: bool
) -> None:
    view, revision = play.view, play.revision
    db.execute(
        "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)",
        (revision, view.place, play.runner.world.state.over, checkpoint, play.snapshot()),
    )
    db.execute(
        "DELETE FROM snapshots WHERE checkpoint = 0 AND revision < ?", (revision - UNDO_DEPTH,)
    )
    db.executemany(
        "INSERT INTO journal (revision, json) VALUES (?, ?)",
        [(revision, msgspec.json.encode(entry)) for entry in entries],
    )
