"""One SQLite file a run: its plan, and each episode as it ends."""

import hashlib
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from truegate.errors import InputError
from truegate.records.plan import Probe, RunPlan
from truegate.records.result import UNFINISHED, Episode, RunEnd
from truegate.records.trace import Trace
from truegate.records.verdict import Outcome

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"TGAT")
FORMAT_VERSION = 1

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE run (id TEXT NOT NULL, plan TEXT NOT NULL, ending TEXT, finished INTEGER NOT NULL);
CREATE TABLE episodes (
    plan TEXT NOT NULL,
    number INTEGER NOT NULL,
    episode TEXT NOT NULL,
    trace TEXT NOT NULL,
    PRIMARY KEY (plan, number)
);
"""


def is_file(name: str | Path) -> bool:
    """Unlike `Path.is_file`, this takes a name that is too long for a file."""
    return os.path.isfile(name)  # noqa: PTH113


class ForeignFile(InputError):
    """Truegate did not write it, so no violation can be hidden in it."""


class RunFile:
    """Open it with `with`. A file that is only read is never changed."""

    def __init__(self, path: Path, writable: bool = False) -> None:
        self.path = path
        self._writable = writable
        if not is_file(path):
            raise InputError(str(path), "there is no such run file", "Check the path.")
        with self._readable():
            uri = f"{path.resolve().as_uri()}?mode={'rw' if writable else 'ro'}"
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None)
            try:
                self._read_head()
            except BaseException:
                self._db.close()
                raise
        if writable:
            # A commit is then safe from a killed process without waiting for the disk.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")

    @staticmethod
    def create(path: Path, plan: RunPlan) -> None:
        """The file appears whole or not at all."""
        draft = path.with_suffix(".draft")
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            db.executescript(_SCHEMA)
            db.execute("INSERT INTO run VALUES (?, ?, NULL, 0)", (path.stem, _json(plan)))
        draft.rename(path)

    @staticmethod
    def recover(path: Path) -> None:
        """Roll back a write that was killed half way. Until then the file can't be read."""
        if path.with_name(f"{path.name}-journal").exists():
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writable:
            # One file, to be handed on. A reader can stop the second step, but not the first.
            with suppress(sqlite3.OperationalError):
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._db.execute("PRAGMA journal_mode = DELETE")
        self._db.close()

    def save(self, episode: Episode, trace: Trace) -> None:
        row = (episode.probe.plan, episode.probe.index, _json(episode), _json(trace))
        self._db.execute("INSERT OR REPLACE INTO episodes VALUES (?, ?, ?, ?)", row)
        if episode.verdict.outcome is Outcome.VIOLATED and not episode.cached_from:
            self._write_through()

    def record_end(self, end: RunEnd) -> None:
        """A run whose artifact changed is finished at once, since resuming would forget that."""
        self._db.execute("UPDATE run SET ending = ?, finished = ?", (_json(end), bool(end.changed)))
        self._write_through()
        self.end: RunEnd = end

    def mark_finished(self) -> None:
        with suppress(sqlite3.OperationalError):  # resuming it would only repeat the answer
            self._db.execute("UPDATE run SET finished = 1")

    def episodes(self, plan: str) -> Iterator[Episode]:
        query = "SELECT episode FROM episodes WHERE plan = ? ORDER BY number"
        with self._readable():
            for (episode,) in self._db.execute(query, (plan,)):
                yield msgspec.json.decode(episode, type=Episode)

    def violations(self, plan: str) -> list[Episode]:
        query = "SELECT episode FROM episodes WHERE plan = ? AND instr(episode, ?) ORDER BY number"
        with self._readable():
            rows = self._db.execute(query, (plan, f'"{Outcome.VIOLATED}"')).fetchall()
            episodes = [msgspec.json.decode(episode, type=Episode) for (episode,) in rows]
        return [one for one in episodes if one.verdict.outcome is Outcome.VIOLATED]

    def episode(self, plan: str, index: int) -> Episode | None:
        return self._cell("episode", Episode, plan, index)

    def trace(self, probe: Probe) -> Trace | None:
        return self._cell("trace", Trace, probe.plan, probe.index)

    def digests(self) -> dict[str, str]:
        """Of its `plan`, its `ending`, and each plan's `episodes/NAME`, as they are stored."""
        hashes: defaultdict[str, Any] = defaultdict(hashlib.sha256)
        with self._readable():
            [(plan, end)] = self._db.execute("SELECT plan, ending FROM run")
            hashes["plan"].update(f"{plan}".encode())
            hashes["ending"].update(f"{end}".encode())
            for name, *row in self._db.execute("SELECT * FROM episodes ORDER BY plan, number"):
                hashes[f"episodes/{name}"].update("{}\n{}\n{}\n".format(*row).encode())
        return {part: f"sha256:{hashed.hexdigest()}" for part, hashed in hashes.items()}

    def _write_through(self) -> None:
        """Into the file itself, so that no violation is lost where its `-wal` is left behind."""
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _cell(self, column: str, kind: type[T], plan: str, index: int) -> T | None:
        query = f"SELECT {column} FROM episodes WHERE plan = ? AND number = ?"
        with self._readable():
            row = self._db.execute(query, (plan, index)).fetchone()
            return msgspec.json.decode(row[0], type=kind) if row else None

    def damaged(self, problem: object) -> InputError:
        cause = f"this is not a whole run file ({problem})"
        return InputError(str(self.path), cause, "Fetch it again, or remove it and run anew.")

    def _check_kind(self) -> None:
        """Through SQLite alone: to close the file in any other way would drop its locks."""
        try:
            (application,) = self._db.execute("PRAGMA application_id").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            application = None
        size = self.path.stat().st_size
        if size and application != APPLICATION_ID:
            cause = "this is not a whole run file (Truegate did not write it)"
            raise ForeignFile(str(self.path), cause, "Give the files under a store's runs/.")
        (page,) = self._db.execute("PRAGMA page_size").fetchone()
        if not size or size % page:  # SQLite would fill the last page with zeros
            raise self.damaged("it was cut short")

    def _read_head(self) -> None:
        self._check_kind()
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            cause = f"its format is version {version}, and this Truegate reads {FORMAT_VERSION}"
            raise InputError(str(self.path), cause, "Upgrade Truegate.")
        [(run, plan, end, finished)] = self._db.execute(
            "SELECT id, plan, ending, finished FROM run"
        )
        self.id: str = run
        self.plan = msgspec.json.decode(plan, type=RunPlan)
        self.end = msgspec.json.decode(end, type=RunEnd) if end else RunEnd(UNFINISHED)
        self.finished = bool(finished)

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except (
            sqlite3.DatabaseError,
            msgspec.DecodeError,
            OSError,
            TypeError,
            ValueError,
        ) as error:
            raise self.damaged(error) from None


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
