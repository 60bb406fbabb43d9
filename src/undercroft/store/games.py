"""A saved game, open for play.

Each change is committed before anyone hears of it. Opening reads the last snapshot, and never
replays old moves.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from undercroft.adventure import file
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.codec import from_json
from undercroft.crawl.journal import JournalEntry, read_back
from undercroft.crawl.playthrough import SOLO, Playthrough
from undercroft.engine.events import Seat
from undercroft.errors import FileError, OptionError
from undercroft.store import gamefile
from undercroft.store.database import DamagedError, Database, decoding
from undercroft.store.gamefile import BaseWorld, GameHeader


class Checkpoint(NamedTuple):
    revision: int
    place: str
    action: str | None
    """What a person did next, if one did."""


def first_save(name: str, play: Playthrough, campaign: Campaign | None) -> bytes:
    """The file of a game that has just begun."""
    adventure = play.site.adventure
    label = GameHeader(gamefile.new_id(), name, adventure.title, adventure.rules)
    if campaign:
        label = label._replace(campaign=campaign.id, sets_out_from=campaign.head)
    with closing(Database.new(name, gamefile.FORMAT)) as new:
        with new.transaction() as db:
            gamefile.begin(db, label, adventure)
            gamefile.record(db, play, play.collect(), BaseWorld(), checkpoint=True)
        return new.to_bytes()


def peek(path: Path, *, first: bool = False) -> Playthrough:
    """The game at its latest point, or its `first`. The file is left as it is."""
    with closing(Database.read(path, gamefile.FORMAT)) as db:
        snapshot = gamefile.read_snapshot(db, next(db.keys("snapshots"), None) if first else None)
        site, base = gamefile.read_site(db, file.parse), gamefile.read_base(db, snapshot.world)
        return gamefile.restore(db, site, snapshot, base)


def relabel(path: Path, change: Callable[[GameHeader], GameHeader]) -> None:
    with closing(Database.open(path, gamefile.FORMAT)) as game, game.transaction() as db:
        gamefile.write_header(db, change(gamefile.read_header(game)))


class SavedGame:
    play: Playthrough
    _base: BaseWorld

    def __init__(self, path: Path) -> None:
        self._db = Database.open(path, gamefile.FORMAT)
        self.key = path.stem
        self.on_ending: Callable[[], None] | None = None
        self.on_rewind: Callable[[], None] | None = None
        self.overtaken = False
        """Its campaign has gone on without it. The library says so."""
        self.address: Callable[[JournalEntry], JournalEntry] = lambda entry: entry
        """A table sets this, to name the `readers` of each entry before it is stored."""
        self.latest: list[JournalEntry] = []
        """The entries that the last change added."""
        try:
            self.label = gamefile.read_header(self._db)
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
        self.play.action = ""
        try:
            yield self.play
            if self.play.revision != before:
                self.latest = [self.address(entry) for entry in self.play.collect()]
                with self._db.transaction() as db:
                    self._claim(db, before)
                    if self.play.action:
                        gamefile.add_action(db, before, self.play.action)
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

    def choose(self, choice: str, seat: Seat = SOLO, *, by_bot: bool = False) -> list[JournalEntry]:
        """Returns what came of it, for every audience."""
        with self.changing() as play:
            play.choose(choice, seat, by_bot=by_bot)
        return self.latest

    def journal(self, seat: Seat = SOLO, *, last: int | None = None) -> list[JournalEntry]:
        """This seat's story: all of it, or the `last` so many entries."""
        return list(islice(read_back(self._entries(), seat), last))[::-1]

    def _entries(self) -> Iterator[JournalEntry]:
        """The latest first."""
        before = 1 << 62
        query = "SELECT n, json FROM journal WHERE n < ? ORDER BY n DESC LIMIT 200"
        while (rows := self._db.rows(tuple[int, bytes], query, before)) and rows[-1][0] < before:
            before = rows[-1][0]
            with decoding(self._db.name):
                entries = [from_json(json, JournalEntry) for _, json in rows]
            yield from entries

    def checkpoints(self) -> list[Checkpoint]:
        """The earlier points that can be gone back to, latest first."""
        # Unordered, it is answered from the index alone.
        points = self._db.rows(tuple[int, str], "SELECT revision, place FROM snapshots")
        actions = gamefile.read_actions(self._db)
        return [Checkpoint(n, place, actions.get(n)) for n, place in sorted(points)[-2::-1]]

    def last_action(self) -> Checkpoint | None:
        """The point before it. The typed rolls, bots' moves and narration since are part of it."""
        return next((point for point in self.checkpoints() if point.action), None)

    def outset(self) -> Playthrough:
        """The game as the party set out, or as near to that as is kept."""
        for revision in self._db.keys("snapshots"):
            with suppress(DamagedError):
                if (play := self._read(revision)[0]).view.phase != "gathering":
                    return play
        return self.play

    def rewind(self, revision: int | None = None) -> None:
        """Go back to a checkpoint, or to before the last action. The revision still goes up."""
        if revision is None:
            if not (last := self.last_action()):
                raise OptionError("There is nothing to take back.")
            revision = last.revision
        if all(point.revision != revision for point in self.checkpoints()):
            raise OptionError("There is no such earlier point in this game.")
        _, base = self._read(revision)  # refuses a damaged one while nothing has been lost yet
        try:
            with self._db.transaction() as db:
                self._claim(db, self.play.revision)
                db.execute("DELETE FROM snapshots WHERE revision > ?", (revision,))
                db.execute("DELETE FROM actions WHERE revision >= ?", (revision,))
                db.execute("DELETE FROM worlds WHERE n > ?", (base.n or 0,))
                # An earlier rewind renumbered its snapshot, but never its journal, so this holds.
                db.execute("DELETE FROM journal WHERE revision > ?", (revision,))
                db.execute(
                    "UPDATE snapshots SET revision = ? WHERE revision = ?",
                    (self.play.revision + 1, revision),
                )
        finally:
            by_hand = self.play.runner.progress.by_hand
            self._load()
        if self.on_rewind:
            self.on_rewind()
        if by_hand != self.play.runner.progress.by_hand and not self.play.runner.questions:
            with self.changing() as play:  # who rolls real dice is no part of the story
                play.runner.progress.by_hand = by_hand
                play.revision += 1

    def note(self, name: str) -> bytes | None:
        """Whatever a front end keeps with the game, such as its seats. Rewinding leaves it."""
        rows = self._db.rows(tuple[bytes], "SELECT json FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else None

    def keep_note(self, name: str, json: bytes) -> None:
        with self._db.transaction() as db:
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, json))

    @property
    def behind(self) -> bool:
        """Another program has changed the game since this one read it."""
        latest = self._db.rows(tuple[int | None], "SELECT max(revision) FROM snapshots")
        return latest[0][0] != self.play.revision

    def catch_up(self) -> None:
        if self.behind:
            self._load()

    def close(self) -> None:
        self._db.close()

    def _load(self) -> None:
        self.play, self._base = self._read()
        self.latest = []

    def _read(self, revision: int | None = None) -> tuple[Playthrough, BaseWorld]:
        snapshot = gamefile.read_snapshot(self._db, revision)
        base = gamefile.read_base(self._db, snapshot.world)
        return gamefile.restore(self._db, self._site, snapshot, base), base

    def _claim(self, db: sqlite3.Connection, revision: int) -> None:
        if db.execute("SELECT max(revision) FROM snapshots").fetchone()[0] != revision:
            raise FileError(
                f"The game {self.label.name!r} has moved on in another window or program, so that "
                "choice was not made. Play it in one place at a time."
            )
