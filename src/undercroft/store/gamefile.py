"""The tables of a saved game: its adventure, its snapshots and its journal.

What the party has found out and changed grows all through a game, so it is not written at every
move. Now and then it is written whole, as a row of `worlds`. A snapshot names one such row and
holds the difference since, with all the rest of the state. So any point is read from two rows.

`game` has its id, name, title and rule set, and where its campaign stood when it set out.
`adventure` has the adventure's JSON. `actions` has what a person did next, at each point where one
acted. `journal` has the story in words, with the people who were told each private line. `notes`
has the browser's seats and chat.
"""

import secrets
import sqlite3
from collections.abc import Callable, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec

from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.codec import copy_world, from_json, to_json
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.playthrough import NewerStateError, Playthrough
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.crawl.state import Ending, World
from undercroft.crawl.world_diff import WorldDiff, diff, weight
from undercroft.errors import FileError, OptionError
from undercroft.store.database import Database, Format, decoding, trying_out
from undercroft.store.game_versions import VERSION_1, VERSION_2

FORMAT = Format("game", b"UCga", (VERSION_1, VERSION_2))

UNDO_DEPTH = 50
"""Besides checkpoints, the points before this many changes and this many actions are kept."""
_LARGEST_DIFF = 80
"""The weight that a snapshot carries before the world is written whole again."""

Parser = Callable[[str, str], Adventure]


class GameHeader(NamedTuple):
    id: str
    name: str
    title: str
    rules: str
    campaign: str | None = None
    """Its campaign's id."""
    sets_out_from: str | None = None
    """Its campaign's `head` when it began. Version 1 did not keep that."""

    def apart(self) -> "GameHeader":
        """For a copy that is a game of its own, in no campaign."""
        return GameHeader(new_id(), self.name, self.title, self.rules)


def new_id() -> str:
    return secrets.token_hex(8)


class Snapshot(NamedTuple):
    revision: int
    place: str
    ending: Ending | None
    checkpoint: int
    world: int | None
    json: bytes
    crc: int


class BaseWorld(NamedTuple):
    """A row of `worlds`. A young game needs none, and grows from nothing."""

    n: int | None = None
    world: World = World()


def read_header(db: Database) -> GameHeader:
    return db.row(GameHeader, "SELECT * FROM game")


def read_site(db: Database, parse: Parser, *, salvage: bool = False) -> Site:
    """With `salvage`, an adventure that has been changed will do if it can still be played."""
    text, crc = db.row(tuple[str, int], "SELECT json, crc FROM adventure")
    with decoding(db.name):
        adventure = parse(text, f"{db.name}, in its adventure")
    if not salvage:
        db.check_sum(text.encode(), crc)
    ruleset(adventure.rules, db.name)
    return Site(adventure)


def ruleset(rules: str, name: object) -> Ruleset:
    """A plug-in that is missing is no fault of the file's."""
    try:
        return find_ruleset(rules)
    except OptionError:
        raise FileError(
            f"{name}: it is played by the rule set {rules[:40]!r}. Install that first."
        ) from None


def read_snapshot(db: Database, revision: int | None = None) -> Snapshot:
    """By default, the latest."""
    if revision is None:
        snapshot = db.row(Snapshot, "SELECT * FROM snapshots ORDER BY revision DESC")
    else:
        snapshot = db.row(Snapshot, "SELECT * FROM snapshots WHERE revision = ?", revision)
    db.check_sum(snapshot.json, snapshot.crc)
    return snapshot


def read_base(db: Database, n: int | None) -> BaseWorld:
    if n is None:
        return BaseWorld()
    json, crc = db.row(tuple[bytes, int], "SELECT json, crc FROM worlds WHERE n = ?", n)
    db.check_sum(json, crc)
    with decoding(db.name):
        return BaseWorld(n, from_json(json, World))


def restore(
    db: Database, site: Site, snapshot: Snapshot, base: BaseWorld, *, distrust: bool = False
) -> Playthrough:
    """A stranger's game is distrusted. One's own is never refused while it can be played."""
    rules = find_ruleset(site.adventure.rules)
    with trying_out(db.name) if distrust else decoding(db.name):
        try:
            play = Playthrough.restore(
                site, rules, snapshot.json, snapshot.revision, base.world, distrust=distrust
            )
        except NewerStateError as error:
            raise FileError(f"{db.name}: {error}") from None
        play.prompt()  # what cannot be shown is as bad as what cannot be read
    return play


def begin(db: sqlite3.Connection, label: GameHeader, adventure: Adventure) -> None:
    text = adventure.to_json()
    write_header(db, label)
    db.execute("INSERT INTO adventure VALUES (?, ?)", (text, crc32(text.encode())))


def write_header(db: sqlite3.Connection, label: GameHeader) -> None:
    db.execute("DELETE FROM game")
    db.execute("INSERT INTO game VALUES (?, ?, ?, ?, ?, ?)", label)


def read_actions(db: Database) -> dict[int, str]:
    """What a person did next, for each point at which one acted."""
    return dict(db.rows(tuple[int, str], "SELECT revision, words FROM actions"))


def add_action(db: sqlite3.Connection, revision: int, words: str) -> None:
    db.execute("INSERT OR REPLACE INTO actions VALUES (?, ?)", (revision, words))


def record(
    db: sqlite3.Connection,
    play: Playthrough,
    entries: Sequence[JournalEntry],
    base: BaseWorld,
    *,
    checkpoint: bool,
) -> BaseWorld:
    """Add the game as it now stands. Returns the base to give for the next move."""
    state, revision = play.runner.world.state, play.revision
    more = diff(base.world, state.world)
    # A share of the whole is allowed too, or a very long game's file would grow as its square.
    if weight(more.added) > max(_LARGEST_DIFF, weight(base.world) // 25):
        base, more = (
            BaseWorld(add_world(db, state.world), copy_world(state.world)),
            WorldDiff(World()),
        )
    json, place = play.snapshot(more), play.view.place
    add_snapshot(db, Snapshot(revision, place, state.over, checkpoint, base.n, json, crc32(json)))
    db.execute(
        "DELETE FROM actions WHERE revision NOT IN "
        "(SELECT revision FROM actions ORDER BY revision DESC LIMIT ?)",
        (UNDO_DEPTH,),
    )
    db.execute(
        "DELETE FROM snapshots WHERE checkpoint = 0 AND revision < ? "
        "AND revision NOT IN (SELECT revision FROM actions)",
        (revision - UNDO_DEPTH,),
    )
    add_entries(db, entries)
    return base


def add_world(db: sqlite3.Connection, world: World, n: int | None = None) -> int | None:
    """Returns its number, which is by default the next."""
    json = to_json(world)
    return db.execute("INSERT INTO worlds VALUES (?, ?, ?)", (n, json, crc32(json))).lastrowid


def add_snapshot(db: sqlite3.Connection, snapshot: Snapshot) -> None:
    db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?)", snapshot)


def add_entries(db: sqlite3.Connection, entries: Sequence[JournalEntry]) -> None:
    db.executemany(
        "INSERT INTO journal (revision, json) VALUES (?, ?)",
        [(entry.revision, msgspec.json.encode(entry)) for entry in entries],
    )
