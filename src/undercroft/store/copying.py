"""Copying a game row by row into a new file: to export it, import it, or restore a point of it.

Only what has been read and understood is copied. So nothing of a stranger's file but its data
reaches the library, and a damaged file gives up whatever is left in it.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

from undercroft import files, limits
from undercroft.adventure import file
from undercroft.adventure.site import Site
from undercroft.crawl import validation
from undercroft.crawl.codec import from_json
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.world_diff import weight
from undercroft.errors import OptionError, UndercroftError
from undercroft.store import gamefile
from undercroft.store.database import DamagedError, Database, UnplayableError, decoding, trying_out
from undercroft.store.gamefile import BaseWorld, GameHeader, Parser, Snapshot

_EXPORTED_HISTORY = limits.FILE_BYTES // 3
"""The bytes of earlier points that travel with a game, so that it stays fit to be imported."""
_LARGEST_SNAPSHOT = 5_000_000
_MOST_POINTS = 10_000
_MOST_ROWS = 200_000
"""In a table. The journal of a hundred floors has about a quarter as many."""
_MOVES_TRIED = 60

NewHeader = Callable[[GameHeader, Snapshot], GameHeader]
"""Gives a copy its label, from the original's and the copy's latest point."""


class _Point(NamedTuple):
    snapshot: Snapshot
    base: BaseWorld
    play: Playthrough


def readable_points(db: Database) -> list[Snapshot]:
    """The latest first."""
    site = gamefile.read_site(db, file.parse, salvage=True)
    return [point.snapshot for point in _points(db, site, salvage=True)]


def exported(db: Database) -> bytes:
    """Less the front ends' notes, which may hold invitations."""
    site = gamefile.read_site(db, file.parse)
    next(_points(db, site), None)  # refuses a game whose latest point is lost
    points = _within(_points(db, site, salvage=True), _EXPORTED_HISTORY)
    return _written(gamefile.read_header(db), site, points, _journal(db), _actions(db))


def imported(db: Database, parse: Parser, relabel: NewHeader) -> bytes:
    for table in ("snapshots", "journal", "actions"):
        query = f"SELECT count(*) FROM (SELECT 1 FROM {table} LIMIT {_MOST_ROWS + 1})"
        limits.within(db.row(tuple[int], query)[0], _MOST_ROWS, f"rows of {table}", str(db.name))
    site = gamefile.read_site(db, parse)
    if (latest := next(_points(db, site, distrust=True), None)) is None:
        raise DamagedError(db.name, "part of it is missing")
    with trying_out(db.name):
        _try_out(latest)
    adventure = site.adventure
    with decoding(db.name):
        validation.check_sizes(list(gamefile.read_header(db)))
    label = gamefile.read_header(db)._replace(title=adventure.title, rules=adventure.rules)
    # An earlier point that is unsound is left behind.
    points = _within(_points(db, site, salvage=True, distrust=True), _EXPORTED_HISTORY)
    return _written(relabel(label, latest.snapshot), site, points, _journal(db), _actions(db))


def restored(db: Database, revision: int | None, relabel: NewHeader) -> tuple[bytes, Snapshot]:
    """The game as it was at `revision`: by default, the latest that can be read."""
    site = gamefile.read_site(db, file.parse, salvage=True)
    try:
        label = gamefile.read_header(db)
    except DamagedError:
        label = GameHeader(gamefile.new_id(), "", site.adventure.title, site.adventure.rules)
    points = _points(db, site, salvage=True, up_to=revision)
    chosen = next(points, None)
    if chosen is None or revision not in (None, chosen.snapshot.revision):
        raise no_such_point(db.name, revision)
    snapshot = chosen.snapshot
    journal = (e for e in _journal(db, salvage=True) if e.revision <= snapshot.revision)
    # As in a rewind, the revision goes up, so that this counts as the later of the two.
    newest = max(db.keys("snapshots", salvage=True))
    chosen = chosen._replace(snapshot=snapshot._replace(revision=newest + 1))
    label = relabel(label, chosen.snapshot)
    return _written(label, site, chain([chosen], points), journal, _actions(db)), snapshot


def no_such_point(name: object, number: int | None) -> UndercroftError:
    if number is None:
        return DamagedError(name, "none of its points can be read")
    return OptionError(f"{name}: it has no point {number}. `undercroft saves points` lists them.")


def _points(
    db: Database,
    site: Site,
    *,
    salvage: bool = False,
    distrust: bool = False,
    up_to: int | None = None,
) -> Iterator[_Point]:
    """The latest first."""

    @cache
    def read_base(n: int | None) -> BaseWorld:
        if distrust and n is not None:
            _check_sizes(db, db.row(tuple[bytes], "SELECT json FROM worlds WHERE n = ?", n)[0])
        return gamefile.read_base(db, n)

    revisions = [n for n in db.keys("snapshots", salvage=salvage) if up_to is None or n <= up_to]
    for revision in reversed(revisions[-_MOST_POINTS:]):
        try:
            snapshot = gamefile.read_snapshot(db, revision)
            if distrust:
                _check_sizes(db, snapshot.json)
                with decoding(db.name):
                    validation.check_sizes([snapshot.place, snapshot.world, revision])
            base = read_base(snapshot.world)
            play = gamefile.restore(db, site, snapshot, base, distrust=distrust)
        except (DamagedError, UnplayableError):
            if not salvage:
                raise
        else:
            yield _Point(snapshot, base, play)


def _within(points: Iterator[_Point], room: int) -> Iterator[_Point]:
    for point in points:
        yield point
        # Counted with its world, which is what it costs to read.
        room -= len(point.snapshot.json) + weight(point.base.world)
        if room < 0:
            return


def _check_sizes(db: Database, json: bytes) -> None:
    with decoding(db.name):
        limits.within(len(json), _LARGEST_SNAPSHOT, "bytes in a snapshot")
        validation.check_sizes(files.parse_json(json.decode(), f"{db.name}, in a snapshot"))


def _try_out(point: _Point) -> None:
    """Show all that a front end would, and make each move that is offered, on a copy."""
    play = point.play
    view = play.view
    for hero in view.heroes:
        view.sheet(hero)
    _ = view.battle, view.chart(), view.exits, view.groups, view.pack, view.money, view.unexplored()
    for choice in play.prompt().choices[:_MOVES_TRIED]:
        trial = Playthrough.restore(play.site, play.rules, point.snapshot.json, 0, point.base.world)
        with suppress(UndercroftError):
            trial.choose(choice.id)
        trial.collect()
        trial.prompt()


def _journal(db: Database, *, salvage: bool = False) -> Iterator[JournalEntry]:
    for n in db.keys("journal", salvage=salvage):
        try:
            (json,) = db.row(tuple[bytes], "SELECT json FROM journal WHERE n = ?", n)
            with decoding(db.name):
                limits.within(len(json), 20 * limits.TEXT_LENGTH, "bytes in a line of the journal")
                entry = from_json(json, JournalEntry)
                validation.check_sizes(entry.revision)
        except DamagedError:
            if not salvage:
                raise
        else:
            yield entry


def _actions(db: Database) -> dict[int, str]:
    """A game can be played without them."""
    try:
        return {n: words[: limits.TEXT_LENGTH] for n, words in gamefile.read_actions(db).items()}
    except DamagedError:
        return {}


def _written(
    label: GameHeader,
    site: Site,
    points: Iterator[_Point],
    journal: Iterator[JournalEntry],
    actions: dict[int, str],
) -> bytes:
    with closing(Database.new(label.name, gamefile.FORMAT)) as new:
        with new.transaction() as db:
            gamefile.begin(db, label, site.adventure)
            worlds: set[int | None] = {None}
            for later, (snapshot, base, _) in enumerate(points):
                if base.n not in worlds:
                    gamefile.add_world(db, base.world, base.n)
                    worlds.add(base.n)
                gamefile.add_snapshot(db, snapshot)
                if later and snapshot.revision in actions:
                    gamefile.add_action(db, snapshot.revision, actions[snapshot.revision])
            for entry in journal:
                gamefile.add_entries(db, [entry])
        return new.to_bytes()
