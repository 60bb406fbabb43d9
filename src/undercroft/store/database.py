"""One SQLite file, with its format version, and errors that a user can act on."""

import os
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from undercroft.errors import FileError

Migrations = Sequence[str]
"""SQL scripts. The first makes version 1 from nothing, the second makes 2 from 1, and so on."""


class Database:
    def __init__(self, path: Path, migrations: Migrations) -> None:
        self.path = path
        with explained(path):
            uri = f"{path.resolve().as_uri()}?mode=rw"
            self._db = sqlite3.connect(
                uri, 2, uri=True, isolation_level=None, check_same_thread=False
            )
        try:
            self._migrate(migrations)
        except BaseException:
            self._db.close()
            raise

    def _migrate(self, migrations: Migrations) -> None:
        with explained(self.path):
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version < 1:
                raise damaged(self.path, "it is not one of Undercroft's")
            if version > len(migrations):
                raise FileError(
                    f"{self.path}: saved in format version {version}, and this Undercroft reads up "
                    f"to {len(migrations)}. Upgrade Undercroft; the file has not been touched."
                )
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA trusted_schema = OFF")
            for number, script in enumerate(migrations[version:], version + 1):
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with explained(self.path):
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()


@contextmanager
def created(path: Path, migrations: Migrations) -> Iterator[sqlite3.Connection]:
    """Fill a new database. It appears under its name whole, or not at all."""
    draft = path.with_name(f".undercroft-{secrets.token_hex(4)}.tmp")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as db:
                db.executescript(f"{';'.join(migrations)}; PRAGMA user_version = {len(migrations)}")
                yield db
                db.commit()
                db.execute("PRAGMA journal_mode = WAL")
            remove(path)
            draft.replace(path)
        finally:
            remove(draft)


def remove(path: Path) -> None:
    # A log left behind would be replayed into the next database of that name.
    for suffix in ("-wal", "-shm", "-journal", ""):
        if os.path.lexists(stale := path.with_name(path.name + suffix)):
            stale.unlink()


def damaged(path: Path, cause: object) -> FileError:
    return FileError(
        f"{path}: the file is damaged ({cause}). Restore it from a backup or an export."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise FileError(f"{path}: another program is using it. Close that one first.") from None
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise _unwritable(path, "the disk is full or failing") from None
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise _unwritable(path, "it or its folder is read-only") from None
        raise damaged(path, error) from None
    except OSError as error:
        raise _unwritable(path, (error.strerror or str(error)).lower()) from None


def _unwritable(path: Path, cause: str) -> FileError:
    return FileError(
        f"{path}: cannot be saved ({cause}). Nothing was changed. "
        "Put that right, or set UNDERCROFT_HOME to another folder."
    )
