"""One file that an audit reads: a log, a run file, a pipe, or none of those."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from truegate.audit.reports import is_report
from truegate.audit.runs import is_run_file, read_run
from truegate.errors import InputError, describe
from truegate.importers.entry import Entry
from truegate.importers.files import read_log
from truegate.importers.suspects import is_blank, is_named_like_a_log
from truegate.store.runfile import is_file

STANDARD_INPUT = ("-", "/dev/stdin")
_HEAD = 4096
_JSON = re.compile(rb'[\s\[]*+\{\s*+"')


class Kind(Enum):
    NAMED = auto()
    """A regular file that was asked for by name. If empty, it is a path with no trace."""
    FOUND = auto()
    PIPE = auto()
    OTHER = auto()


@dataclass(slots=True)
class LogFile:
    path: str
    """As the user would write it."""
    kind: Kind
    size: int = 0
    failure: Entry | None = None
    has_traces: bool | None = None
    """None until it has been read."""
    is_plain_json: bool = False
    """Nothing in it is packed, so its size bounds that of its entries. Known from the first on."""

    def entries(self) -> Iterator[Entry]:
        for entry in self._entries():
            self.has_traces = True
            yield entry
        self.has_traces = bool(self.has_traces)

    def _entries(self) -> Iterator[Entry]:
        if self.kind is Kind.PIPE:
            yield from _piped(self.path)
        elif self.kind is Kind.OTHER:
            yield from filter(None, [self.failure])
        else:
            yield from self._read(path := Path(self.path))
            expected = self.kind is Kind.FOUND and not self.has_traces and is_named_like_a_log(path)
            if expected and is_blank(path):
                yield Entry(self.path, problem="it is named like a log, and is empty")

    def _read(self, path: Path) -> Iterator[Entry]:
        try:
            with path.open("rb", buffering=0) as file:
                head = file.read(_HEAD)
            self.is_plain_json = bool(_JSON.match(head))
            if not is_report(head):
                yield from read_run(path) if is_run_file(path, head) else read_log(path, head)
        except Exception as error:  # whatever one file does to its reader, the others are judged
            yield unreadable(str(path), error)


def is_a_log(path: Path) -> bool:
    """By its name, or by what an audit would find in it."""
    return is_named_like_a_log(path) or (is_file(path) and any(True for _ in _read(path)))


def unreadable(path: str, error: Exception) -> Entry:
    if isinstance(error, InputError):
        return Entry(error.place, problem=f"{error.cause.rstrip('.')}. {error.remedy}")
    cause = error.strerror if isinstance(error, OSError) else None
    return Entry(path, problem=f"it can't be read: {cause or describe(error)}")


def _read(path: Path) -> Iterator[Entry]:
    return LogFile(str(path), Kind.NAMED).entries()


def _piped(name: str) -> Iterator[Entry]:
    """By way of a file, since a format is recognised by reading ahead."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        opened = nullcontext(sys.stdin.buffer) if name in STANDARD_INPUT else Path(name).open("rb")  # noqa: SIM115
        with opened as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        for entry in _read(copy):
            place, problem = (one.replace(str(copy), name) for one in (entry.place, entry.problem))
            yield replace(entry, place=place, problem=problem)
