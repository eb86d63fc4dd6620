"""Writing to a run file, on a disk that may fill up and beside processes that may lock it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from truegate.errors import StoreError
from truegate.store import unsaved
from truegate.store.rows import Row, checksum, put

_RESERVED_BYTES = 2**21
"""Held back from a disk that fills up, as room for the episodes that are then in flight."""


class Writer:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path = path
        self._db = db
        self._waiting: list[Row] = []
        self._failure: StoreError | None = None
        # A commit is then safe from a killed process without waiting for the disk.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        self._reserve = ExitStack()
        with suppress(OSError):
            room = tempfile.TemporaryFile(dir=path.parent, buffering=0)  # noqa: SIM115
            size = min(_RESERVED_BYTES, shutil.disk_usage(path.parent).free // 4)
            self._reserve.enter_context(room).write(bytes(size))

    def add(self, row: Row, urgent: bool) -> None:
        """An urgent row is committed at once. If that fails, the next `commit` says so."""
        self._waiting.append(row)
        if urgent:
            with suppress(StoreError):
                self.commit()
                self._write_through()

    def commit(self) -> None:
        if self._waiting:
            with self._writing():
                put(self._db, self._waiting)
            self._waiting.clear()

    def record_end(self, end: bytes, finished: bool) -> None:
        self.commit()
        update = "UPDATE run SET ending = CAST(? AS TEXT), ending_sum = ?, finished = ?"
        with self._writing():
            self._db.execute(update, (end, checksum(end), finished))
        self._write_through()

    def mark_finished(self) -> None:
        with suppress(sqlite3.DatabaseError):  # resuming it would only repeat the answer
            self._db.execute("UPDATE run SET finished = 1")

    def close(self) -> None:
        self._reserve.close()
        with suppress(StoreError):
            self.commit()
        if self._waiting:
            unsaved.set_aside(self._path, self._waiting)
        elif not self._failure:
            # One file, to be handed on. A reader can stop the second step, but not the first.
            with suppress(sqlite3.DatabaseError):
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._db.execute("PRAGMA journal_mode = DELETE")

    def _write_through(self) -> None:
        """Into the file itself, so that no violation is lost where its `-wal` is left behind."""
        with self._writing():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """After one failure nothing is tried, or each episode in flight would wait for a lock."""
        if self._failure:
            raise self._failure
        try:
            yield
        except sqlite3.DatabaseError as error:
            self._failure = StoreError(
                f"{self._path} can't be written ({error}). What was played is kept."
                f" {remedy_for(error) or 'Mend the store'}, then use --resume."
            )
            raise self._failure from None


def remedy_for(error: BaseException) -> str | None:
    """None unless the fault lies around the file, which may then be whole."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return "End the process that has it locked"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "Make room on its disk"
        case sqlite3.SQLITE_CANTOPEN:
            return "Check its permissions and the room on its disk"
    return None
