"""One SQLite file a run: its plan, and each episode as it ends."""

import hashlib
import os
import re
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
from truegate.store.rows import APPLICATION_ID, FORMAT_VERSION, SCHEMA, Row, checksum
from truegate.store.writer import Writer, remedy_for
from truegate.version import __version__

T = TypeVar("T")

NAMED_AS_A_RUN = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}")


def is_file(name: str | Path) -> bool:
    """Unlike `Path.is_file`, this takes a name that is too long for a file."""
    return os.path.isfile(name)  # noqa: PTH113


class ForeignFile(InputError):
    """Truegate did not write it, so no violation can be hidden in it."""


class Altered(InputError):
    """It can be read, and is not what was written."""

    run = ""
    """The id that it holds, whatever the file is called."""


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
            with self._readable():
                self._check_kind()
                self._check_length()
                self._read_head()
            if writable:
                self._writer = Writer(path, self._db)
        except BaseException:
            self._db.close()
            raise

    @staticmethod
    def create(path: Path, plan: RunPlan) -> None:
        """The file appears whole or not at all."""
        draft, text = path.with_suffix(".draft"), msgspec.json.encode(plan)
        head = path.stem, text.decode(), checksum(path.stem.encode() + text), checksum(b"")
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as db, db:
                db.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {SCHEMA}")
                db.execute("INSERT INTO run VALUES (?, ?, NULL, 0, ?, ?)", head)
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)

    @staticmethod
    def recover(path: Path) -> None:
        """Roll back a write that was killed half way. Until then the file can't be read."""
        if path.with_name(f"{path.name}-journal").exists():
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with closing(self._db):
            if self._writable:
                self._writer.close()

    def save(self, episode: Episode, trace: Trace, amends: bool = False) -> None:
        """Stored by the next `commit`, or at once if it is a new violation or `amends` a state."""
        row = Row.of(episode, trace)
        self._writer.add(row, urgent=amends or (row.violated and not episode.cached_from))

    def commit(self) -> None:
        """Raises StoreError."""
        self._writer.commit()

    def record_end(self, end: RunEnd) -> None:
        """A run whose artifact changed is finished at once, since resuming would forget that."""
        self._writer.record_end(msgspec.json.encode(end), finished=bool(end.changed))
        self.end: RunEnd = end

    def mark_finished(self) -> None:
        self._writer.mark_finished()

    def episodes(self, plan: str) -> Iterator[Episode]:
        return self._episodes(plan, "")

    def violations(self, plan: str) -> Iterator[Episode]:
        suspects = self._episodes(plan, f'"{Outcome.VIOLATED}"')
        return (one for one in suspects if one.verdict.outcome is Outcome.VIOLATED)

    def episode(self, plan: str, index: int) -> Episode | None:
        return self._cell("episode", Episode, plan, index)

    def trace(self, probe: Probe) -> Trace | None:
        return self._cell("trace", Trace, probe.plan, probe.index)

    def digests(self) -> dict[str, str]:
        """Of its `plan`, its `ending`, and each plan's `episodes/NAME`, as they are stored."""
        hashes: defaultdict[str, Any] = defaultdict(hashlib.sha256)
        query = "SELECT plan, number, episode, trace FROM episodes ORDER BY plan, number"
        with self._readable():
            [(plan, end)] = self._db.execute("SELECT plan, ending FROM run")
            hashes["plan"].update(f"{plan}".encode())
            hashes["ending"].update(f"{end}".encode())
            for name, *row in self._db.execute(query):
                hashes[f"episodes/{name}"].update("{}\n{}\n{}\n".format(*row).encode())
        return {part: f"sha256:{hashed.hexdigest()}" for part, hashed in hashes.items()}

    def damaged(self, problem: object) -> InputError:
        remedy = "Fetch it again, or remove it and run anew."
        if self._has_a_log():
            remedy = f"If {self.path.name}-wal comes from an older copy, remove that. {remedy}"
        return InputError(str(self.path), f"this is not a whole run file ({problem})", remedy)

    def _altered(self, problem: str) -> Altered:
        damage = self.damaged(problem)
        error = Altered(damage.place, damage.cause, damage.remedy)
        error.run = self.id
        return error

    def _episodes(self, plan: str, holding: str) -> Iterator[Episode]:
        """Any other episode that is gone was not run. A violation that is gone would flatter."""
        query = """SELECT number, CAST(episode AS BLOB), episode_sum FROM episodes
            WHERE plan = ? AND instr(episode, ?) ORDER BY number"""
        with self._readable():
            [(missing,)] = self._db.execute("SELECT count(*) FROM violated WHERE plan = ?", (plan,))
            for number, text, noted in self._db.execute(query, (plan, holding)):
                self._check(text, noted, f"episode {plan}/{number}")
                episode = msgspec.json.decode(text, type=Episode)
                if (episode.probe.plan, episode.probe.index) != (plan, number):
                    raise self._altered(f"{episode.probe.id} stands as {plan}/{number}")
                missing -= episode.verdict.outcome is Outcome.VIOLATED
                yield episode
        if missing > 0:
            raise self._altered(f"it has lost {missing} of the violations in {plan}")

    def _cell(self, column: str, kind: type[T], plan: str, index: int) -> T | None:
        query = f"""SELECT CAST({column} AS BLOB), {column}_sum FROM episodes
            WHERE plan = ? AND number = ?"""
        with self._readable():
            for text, noted in self._db.execute(query, (plan, index)).fetchall():
                self._check(text, noted, f"{column} {plan}/{index}")
                return msgspec.json.decode(text, type=kind)
        return None

    def _check(self, value: bytes, noted: int, name: str) -> None:
        if noted != checksum(value):
            raise self._altered(f"{name} is not as it was written")

    def _check_kind(self) -> None:
        """Through SQLite alone: to close the file in any other way would drop its locks."""
        try:
            (application,) = self._db.execute("PRAGMA application_id").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            application = None
        if self.path.stat().st_size and application != APPLICATION_ID:
            if NAMED_AS_A_RUN.fullmatch(self.path.stem):
                raise self.damaged("its head is lost, or Truegate did not write it")
            cause = "this is not a whole run file (Truegate did not write it)"
            raise ForeignFile(str(self.path), cause, "Give the files under a store's runs/.")

    def _check_length(self) -> None:
        size = self.path.stat().st_size  # first, since a run that is going only adds to it
        [(page, pages)] = self._db.execute("SELECT * FROM pragma_page_size, pragma_page_count")
        # SQLite would fill the last page with zeros. If a full disk tore it, the log has it whole.
        if not size or (size % page and not self._has_a_log()):
            raise self.damaged("it was cut short")
        if size > page * pages:  # an older log would undo the later episodes
            raise self.damaged("it is longer than its head or its log says")

    def _has_a_log(self) -> bool:
        """To read the file at all leaves an empty one."""
        log = Path(f"{self.path}-wal")
        return is_file(log) and log.stat().st_size > 0

    def _read_head(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version != FORMAT_VERSION:
            cause = f"its format is version {version}, and this Truegate reads {FORMAT_VERSION}"
            remedy = "Upgrade Truegate." if version > FORMAT_VERSION else "Remove it and run anew."
            raise InputError(str(self.path), cause, remedy)
        [(run, plan, end, finished, plan_sum, ending_sum)] = self._db.execute("SELECT * FROM run")
        self.id: str = run
        self._check(f"{run}{plan}".encode(), plan_sum, "the plan")
        self._check(f"{end or ''}".encode(), ending_sum, "the ending")
        self.plan = msgspec.json.decode(plan, type=RunPlan)
        self.end = msgspec.json.decode(end, type=RunEnd) if end else RunEnd(UNFINISHED)
        self.finished = bool(finished or self.end.changed)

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
            if remedy := remedy_for(error):
                cause = f"this run file can't be read now ({error})"
                raise InputError(str(self.path), cause, f"{remedy}.") from None
            if isinstance(error, msgspec.ValidationError) and (other := self._other_version()):
                cause = f"Truegate {other} wrote what {__version__} can't read ({error})"
                raise InputError(str(self.path), cause, "Upgrade Truegate.") from None
            raise self.damaged(error) from None

    def _other_version(self) -> str | None:
        """What has the right checksum and still can't be decoded comes from a later release."""
        [(version,)] = self._db.execute("SELECT json_extract(plan, '$.version') FROM run")
        return None if version == __version__ else str(version)
