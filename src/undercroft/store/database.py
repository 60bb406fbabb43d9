"""One SQLite file, with its format version, and errors that a user can act on."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar
from urllib.parse import quote
from zlib import crc32

import msgspec

from undercroft import files, limits
from undercroft.errors import FileError, UndercroftError

T = TypeVar("T")
Step = str | Callable[[sqlite3.Connection], None]
"""One SQL statement, or a function for what SQL cannot do."""

MAGIC = b"SQLite format 3\0"
_WAIT_SECONDS = 2
_WIDEST_HOLE = 5_000
"""How many unreadable rows in a row are stepped over before the rest is given up."""


class Format(NamedTuple):
    noun: str
    mark: bytes
    """Four bytes in the file's header: SQLite's application id."""
    migrations: tuple[tuple[Step, ...], ...]
    """The first makes version 1 from nothing, the second 2 from 1. None is ever changed."""


class DamagedError(FileError):
    def __init__(self, name: object, cause: object, cure: str = "") -> None:
        self.name, self.cause = name, str(cause)[:200].rstrip(".")
        cure = cure or "Bring it back from a backup or an export."
        super().__init__(f"{name}: the file is damaged ({self.cause}). {cure}")


class UnplayableError(FileError):
    """The rules failed on a file from elsewhere, and there is no telling whose fault that is."""

    def __init__(self, name: object, error: Exception) -> None:
        super().__init__(
            f"{name}: it was read, but playing it failed ({type(error).__name__}: "
            f"{str(error)[:100]}). If it is just as Undercroft exported it, that is a bug in "
            "Undercroft: please report it."
        )


class _UnwritableError(FileError):
    def __init__(self, name: object, cause: str) -> None:
        super().__init__(
            f"{name}: cannot be saved ({cause}). Nothing was changed. "
            "Put that right, or set UNDERCROFT_HOME to another folder."
        )


class Database:
    """`name` is for messages."""

    def __init__(self, connection: sqlite3.Connection, name: object) -> None:
        self._db, self.name = connection, name

    @classmethod
    def open(cls, path: Path, form: Format) -> "Database":
        """To read and write. An older file is brought up to date, wholly or not at all."""
        with cls._connected(path, "mode=rw") as database:
            version = database._version(form)
            database._db.execute("PRAGMA synchronous = FULL")
            database._db.execute("PRAGMA journal_mode = WAL")
            if version < len(form.migrations):
                with database.transaction() as db:
                    # Asked again, since another program may have got here first.
                    _migrate(db, form, database._version(form))
        return database

    @classmethod
    def read(cls, path: Path, form: Format, *, salvage: bool = False) -> "Database":
        """To read only, even from a full disk or a read-only folder. The file stays as it is.

        With `salvage`, a file that has been cut off is read as far as it goes.
        """
        try:
            return cls._reading(path, form, "mode=rw", salvage)
        except _UnwritableError:
            # SQLite wants to make an index of the log, and there may be no log to need one.
            if _beside(path, "-wal").exists() and _beside(path, "-wal").stat().st_size:
                return cls._reading(path, form, "mode=ro&readonly_shm=1", salvage)
            return cls._reading(path, form, "immutable=1", salvage)

    @classmethod
    def _reading(cls, path: Path, form: Format, how: str, salvage: bool) -> "Database":
        with cls._connected(path, how) as database:
            database._db.execute(f"PRAGMA writable_schema = {salvage:d}")
            database._db.execute("BEGIN")  # all that is read is of one moment
            if database._version(form) == len(form.migrations):
                return database
            with closing(database):
                return cls.of_bytes(database.to_bytes(), path, form)

    @classmethod
    def of_bytes(cls, data: bytes, name: object, form: Format) -> "Database":
        """A file's contents, held in memory. Nothing in them is run."""
        if not data.startswith(MAGIC):
            raise FileError(f"{name}: this is not a saved {form.noun}. Choose an exported one.")
        database = cls(_connect(":memory:"), name)
        with database._closed_on_error():
            # Bytes 18 and 19 say that there is a log beside the file. In memory there is none.
            database._db.deserialize(data[:18] + b"\1\1" + data[20:])
            if (version := database._version(form)) < len(form.migrations):
                _migrate(database._db, form, version)
        return database

    @classmethod
    def new(cls, name: object, form: Format) -> "Database":
        """Empty, and in memory until its bytes are given to `place`."""
        database = cls(_connect(":memory:"), name)
        _migrate(database._db, form, 0)
        return database

    @classmethod
    @contextmanager
    def _connected(cls, path: Path, how: str) -> Iterator["Database"]:
        with explained(path):
            if not path.is_file():
                raise DamagedError(path, "it is not an ordinary file")
            if not os.access(path, os.R_OK):
                raise FileError(f"{path}: cannot be read (permission denied).")
            database = cls(_connect(f"{_uri(path.resolve())}?{how}"), path)
        with database._closed_on_error():
            yield database

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            with explained(self.name):
                yield
        except BaseException:
            self.close()
            raise

    def _version(self, form: Format) -> int:
        """Refuses a file that is not exactly what that version of ours makes."""
        mark = self._db.execute("PRAGMA application_id").fetchone()[0]
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if mark != int.from_bytes(form.mark) or version < 1:
            raise DamagedError(self.name, f"it is not a saved {form.noun} of Undercroft's")
        if version > len(form.migrations):
            raise FileError(
                f"{self.name}: saved in format version {version}, and this Undercroft reads up "
                f"to {len(form.migrations)}. Upgrade Undercroft; the file has not been touched."
            )
        if _schema(self._db) != _pattern(form._replace(migrations=form.migrations[:version])):
            raise DamagedError(self.name, "its tables are not the ones that Undercroft makes")
        return version

    def rows(self, kind: type[T], query: str, *values: object) -> list[T]:
        """A column of SQLite's can hold anything, so each row is checked to be a `kind`."""
        with explained(self.name):
            rows = self._db.execute(query, values).fetchall()
        with decoding(self.name):
            return msgspec.convert(rows, list[kind], builtin_types=(bytes,))  # type: ignore[valid-type]

    def row(self, kind: type[T], query: str, *values: object) -> T:
        for row in self.rows(kind, f"{query} LIMIT 1", *values):
            return row
        raise DamagedError(self.name, "part of it is missing")

    def check_sum(self, json: bytes, crc: int) -> None:
        """SQLite does not notice a changed byte inside a value."""
        if crc32(json) != crc:
            raise DamagedError(self.name, "part of it has changed since it was saved")

    def keys(self, table: str, *, salvage: bool = False) -> Iterator[int]:
        """A table's row ids in order. With `salvage`, those on damaged pages are passed over."""
        query = f"SELECT rowid FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
        last, misses = -1, 0
        while misses < _WIDEST_HOLE and last < 1 << 62:
            try:
                if not (found := self.rows(tuple[int], query, last)):
                    return
                if found[0][0] <= last:
                    raise DamagedError(self.name, "its rows are out of order")
            except DamagedError:
                if not salvage:
                    raise
                last, misses = last + 1, misses + 1
            else:
                last, misses = found[0][0], 0
                yield last

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self.name):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        # So that a copy of the file alone holds it. If this fails, it is still safe in the log.
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(FULL)")

    def to_bytes(self) -> bytes:
        return self._db.serialize()

    def close(self) -> None:
        self._db.close()


def _uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a server, so a Windows share goes in the path instead."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def _connect(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        uri, timeout=_WAIT_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.FILE_BYTES)
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA cell_size_check = ON")
    return db


def _migrate(db: sqlite3.Connection, form: Format, version: int) -> None:
    for migration in form.migrations[version:]:
        for step in migration:
            if isinstance(step, str):
                db.execute(step)
            else:
                step(db)
    db.execute(f"PRAGMA application_id = {int.from_bytes(form.mark)}")
    db.execute(f"PRAGMA user_version = {len(form.migrations)}")


@cache
def _pattern(form: Format) -> list[str]:
    with closing(Database.new(form.noun, form)) as pattern:
        return _schema(pattern._db)


def _schema(db: sqlite3.Connection) -> list[str]:
    rows = db.execute("SELECT sql FROM sqlite_master LIMIT 100")
    return sorted("".join(str(sql).split()) for (sql,) in rows)


def add_checksums(table: str) -> tuple[Step, ...]:
    """The migration that gives a table with a column `json` a column `crc`."""

    def fill(db: sqlite3.Connection) -> None:
        for n, json in db.execute(f"SELECT rowid, CAST(json AS BLOB) FROM {table}").fetchall():
            db.execute(f"UPDATE {table} SET crc = ? WHERE rowid = ?", (crc32(json or b""), n))

    return f"ALTER TABLE {table} ADD crc INTEGER NOT NULL DEFAULT 0", fill


def place(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Give a new database its name. It appears whole, or not at all."""
    if overwrite or not os.path.lexists(path):
        _vacate(path)
    files.write(path, data, overwrite=overwrite)


def remove(path: Path) -> None:
    """It works on a full disk, since it is how room is made."""
    with suppress(DamagedError, _UnwritableError):
        settle(path)
    with explained(path):
        path.unlink()
        _remove_logs(path)


def settle(path: Path) -> None:
    """Fold a database's log into it, so that it is one file. Refuses one that is open elsewhere."""
    with Database._connected(path, "mode=rw") as database:
        database._db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT; PRAGMA wal_checkpoint"
        )
        database.close()


def _vacate(path: Path) -> None:
    with suppress(DamagedError):  # which a missing file is too
        settle(path)
    with explained(path):
        _remove_logs(path)


def _remove_logs(path: Path) -> None:
    """One left behind would be replayed into the next database of that name."""
    for suffix in ("-wal", "-shm", "-journal"):
        if os.path.lexists(stale := _beside(path, suffix)):
            stale.unlink()


def last_saved(path: Path) -> float:
    times = [0.0]
    for part in (path, _beside(path, "-wal")):
        with suppress(OSError):
            if (status := part.stat()).st_size or part == path:
                times.append(status.st_mtime)
    return max(times)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def explained(name: object) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", None) or ""
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")):
            raise FileError(f"{name}: another program is using it. Close that one first.") from None
        if code == "SQLITE_IOERR_SHORT_READ":  # older versions of SQLite call this corruption
            raise DamagedError(name, "it has been cut off") from None
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise _UnwritableError(name, "the disk is full or failing") from None
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise _UnwritableError(name, "it or its folder is read-only") from None
        raise DamagedError(name, error) from None
    except (UnicodeDecodeError, MemoryError):  # SQLite quoted the rubbish, or believed it
        raise DamagedError(name, "it holds rubbish") from None
    except OSError as error:
        raise _UnwritableError(name, (error.strerror or str(error)).lower()) from None


@contextmanager
def decoding(name: object) -> Iterator[None]:
    """Around making sense of what was read. Only a refusal of its contents blames the file.

    Any other exception is a bug of ours, and is left to show as one.
    """
    try:
        yield
    except FileError:
        raise
    except (UndercroftError, msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise DamagedError(name, error) from None


@contextmanager
def trying_out(name: object) -> Iterator[None]:
    """Around running the rules on what a stranger may have written, which they need not survive."""
    try:
        with decoding(name):
            yield
    except FileError:
        raise
    except Exception as error:
        raise UnplayableError(name, error) from error
