"""Episodes that a locked or full run file would not take. They wait beside it for the next run."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from truegate.errors import InputError
from truegate.store.rows import Row, put

SUFFIX = ".unsaved"


def set_aside(run_file: Path, rows: Sequence[Row]) -> None:
    """Where there is no room even for the violations, what is left of the file tells of them."""
    path = run_file.with_suffix(SUFFIX)
    for kept in (rows, [row for row in rows if row.violated]):
        with suppress(OSError):
            if kept:
                path.write_bytes(msgspec.msgpack.encode(kept))
            else:
                path.unlink()
            return


def are_waiting(run_file: Path) -> bool:
    return run_file.with_suffix(SUFFIX).exists()


def take_in(run_file: Path) -> None:
    """If the run file takes them now. Nobody else may be writing to it."""
    path = run_file.with_suffix(SUFFIX)
    with suppress(OSError, sqlite3.Error, msgspec.DecodeError):
        rows = _rows(path)
        with closing(sqlite3.connect(run_file, isolation_level=None)) as db:
            put(db, rows)
        path.unlink()


def refuse_while_waiting(run_file: Path) -> None:
    """A violation may be among them, so the run file does not speak for its run."""
    path = run_file.with_suffix(SUFFIX)
    try:
        _rows(path)
    except FileNotFoundError:
        return
    except (OSError, msgspec.DecodeError):
        cause = "episodes of this run could not be stored, and a violation may be lost with them"
        raise InputError(str(path), cause, "Remove this file to go on without them.") from None
    cause = f"some episodes of this run could not be stored, and wait in {path.name}"
    remedy = "Once its store is neither full nor locked, `truegate run --resume` takes them in."
    raise InputError(str(run_file), cause, remedy)


def _rows(path: Path) -> list[Row]:
    return msgspec.msgpack.decode(path.read_bytes(), type=list[Row])
