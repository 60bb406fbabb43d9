"""A saved game, open for play.

Each change is committed before anyone hears of it. Opening reads the last snapshot, and never
replays old moves.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from undercroft.adventure import file
from undercroft.crawl.journal import Entry
from undercroft.crawl.playthrough import SOLO, Playthrough
from undercroft.engine.events import Seat
from undercroft.errors import FileError, OptionError
from undercroft.store import gamefile
from undercroft.store.database import Database, decoding
from undercroft.store.gamefile import Base, Label, Snapshot


class Checkpoint(NamedTuple):
    revision: int
    place: str


def first_save(name: str, play: Playthrough, campaign: str | None) -> bytes:
    """The file of a game that has just begun."""
    adventure = play.site.adventure
    label = Label(secrets.token_hex(8), name, adventure.title, adventure.rules, campaign)
    with closing(Database.new(name, gamefile.FORMAT)) as new:
        with new.transaction() as db:
            gamefile.begin(db, label, adventure)
            gamefile.record(db, play, play.collect(), Base(), checkpoint=True)
        return new.to_bytes()


def glance(path: Path) -> tuple[Label, Snapshot]:
    """What a game is and where it stands, without the cost of opening it."""
    with closing(Database.read(path, gamefile.FORMAT)) as db:
        latest = gamefile.read_snapshot(db)
        with decoding(path):
            msgspec.json.decode(latest.json, type=dict[str, msgspec.Raw])
        return gamefile.read_label(db), latest


def relabel(path: Path, name: str) -> None:
    with closing(Database.open(path, gamefile.FORMAT)) as game, game.transaction() as db:
        db.execute("UPDATE game SET name = ?", (name,))


class SavedGame:
    play: Playthrough
    _base: Base

    def __init__(self, path: Path) -> None:
        self._db = Database.open(path, gamefile.FORMAT)
        self.on_ending: Callable[[], None] | None = None
        self.latest: list[Entry] = []
        """The entries that the last change added."""
        try:
            self.label = gamefile.read_label(self._db)
            self._site = gamefile.read_site(self._db, file.parse)
            self._load()
            if self.play.runner.told:
                # The rules have changed, and the unfinished move was taken back or finished.
                with self.changing() as play:
                    play.revision += 1
        except BaseException:
            self.close()
            raise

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
                    self._base = gamefile.record(
                        db, self.play, self.latest, self._base, checkpoint=moved
                    )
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
        query = "SELECT n, json FROM journal WHERE n < ? ORDER BY n DESC LIMIT 200"
        while (rows := self._db.rows(tuple[int, bytes], query, before)) and rows[-1][0] < before:
            before = rows[-1][0]
            with decoding(self._db.name):
                entries = [msgspec.json.decode(json, type=Entry) for _, json in rows]
            heard += (entry for entry in entries if seat.hears(entry.audience))
            if last is not None and len(heard) >= last:
                break
        return heard[:last][::-1]

    def checkpoints(self) -> list[Checkpoint]:
        """The earlier points that can be gone back to, latest first."""
        # Unordered, it is answered from the index alone.
        points = self._db.rows(Checkpoint, "SELECT revision, place FROM snapshots")
        return sorted(points, reverse=True)[1:]

    def rewind(self, revision: int | None = None) -> None:
        """Go back to a checkpoint, or by one move. The revision still goes up."""
        earlier = [point.revision for point in self.checkpoints()]
        if revision is None and earlier:
            revision = earlier[0]
        if revision not in earlier:
            raise OptionError("There is no such earlier point in this game.")
        _, base = self._read(revision)  # refuses a damaged one while nothing has been lost yet
        try:
            with self._db.transaction() as db:
                self._claim(db, self.play.revision)
                db.execute("DELETE FROM snapshots WHERE revision > ?", (revision,))
                db.execute("DELETE FROM worlds WHERE n > ?", (base.n or 0,))
                # An earlier rewind renumbered its snapshot, but never its journal, so this holds.
                db.execute("DELETE FROM journal WHERE revision > ?", (revision,))
                db.execute(
                    "UPDATE snapshots SET revision = ? WHERE revision = ?",
                    (self.play.revision + 1, revision),
                )
        finally:
            self._load()

    def note(self, name: str) -> bytes | None:
        """Whatever a front end keeps with the game, such as its seats. Rewinding leaves it."""
        rows = self._db.rows(tuple[bytes], "SELECT json FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else None

    def keep_note(self, name: str, json: bytes) -> None:
        with self._db.transaction() as db:
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, json))

    def close(self) -> None:
        self._db.close()

    def _load(self) -> None:
        self.play, self._base = self._read()
        self.latest = []

    def _read(self, revision: int | None = None) -> tuple[Playthrough, Base]:
        snapshot = gamefile.read_snapshot(self._db, revision)
        base = gamefile.read_base(self._db, snapshot.world)
        return gamefile.restore(self._db, self._site, snapshot, base), base

    def _claim(self, db: sqlite3.Connection, revision: int) -> None:
        if db.execute("SELECT max(revision) FROM snapshots").fetchone()[0] != revision:
            raise FileError(
                f"The game {self.label.name!r} has moved on in another window or program, so that "
                "choice was not made. Play it in one place at a time."
            )
