"""One file that an audit reads: a log, a run file, an archive, a pipe, or none of those."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from truegate.audit.archives import Allowance, Member, members_of, name_once_undone
from truegate.audit.runs import accompanies_a_run, is_run_file, read_run
from truegate.errors import InputError, describe
from truegate.importers.entry import Entry
from truegate.importers.files import read_log
from truegate.importers.suspects import is_blank, is_named_like_a_log
from truegate.sources.lenient_json import mended
from truegate.store.runfile import is_file

STANDARD_INPUT = ("-", "/dev/stdin")
_HEAD = 4096
_JSON = re.compile(rb'[\s\[]*+\{\s*+"')
_OUR_PAGE = re.compile(r"<!doctype html>\n.*? · Truegate</title>".encode(), re.DOTALL)
"""It quotes conversations, and is no log."""
_DEEPEST = 4
"""Layers of packing. A .tar.xz has two."""
_NAME_KEPT = 50
"""Of a member's copy. The end of a name tells what a file was meant to be."""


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
    allowance: Allowance | None = None
    depth: int = 0
    """These two are for the copy of an archive's member."""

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
            if is_run_file(path, head):
                yield from read_run(path)
            elif members := None if self.is_plain_json else members_of(path, head):
                yield from self._unpacked(members, self.allowance or Allowance(path))
            elif not _OUR_PAGE.match(head):
                yield from read_log(path, head)
        except Exception as error:  # whatever one file does to its reader, the others are judged
            yield unreadable(str(path), error)

    def _unpacked(self, members: Iterator[Member], allowance: Allowance) -> Iterator[Entry]:
        """Each member is read like a folder's file, from a copy that is gone before the next."""
        if self.depth == _DEEPEST:
            raise ValueError("its archives lie too deep in one another, so unpack it yourself")
        with TemporaryDirectory() as folder:
            for member in members:
                if is_a_companion(member.name):
                    continue
                own = PurePosixPath(member.name or name_once_undone(Path(self.path))).name
                name = mended(f"{self.path}:{member.name}") if member.name else self.path
                copy = Path(folder, own[-_NAME_KEPT:].lstrip(".") or "log")
                try:
                    allowance.unpack(member, copy)
                except Exception as error:  # each library has its own, and the rest may be whole
                    yield Entry(name, problem=f"it can't be unpacked whole: {error}")
                    if allowance.left < 0:
                        return
                    if not (is_file(copy) and copy.stat().st_size):
                        continue
                inner = LogFile(str(copy), Kind.FOUND, allowance=allowance, depth=self.depth + 1)
                yield from _as_named(name, inner)
                copy.unlink()


def is_a_companion(path: str) -> bool:
    """Of a run file, or as macOS writes one beside each file."""
    return os.path.basename(path).startswith("._") or accompanies_a_run(path)  # noqa: PTH119


def is_a_log(path: Path) -> bool:
    """By its name, or by what an audit would find in it."""
    return is_named_like_a_log(path) or (
        is_file(path) and any(LogFile(str(path), Kind.NAMED).entries())
    )


def unreadable(path: str, error: Exception) -> Entry:
    if isinstance(error, InputError):
        return Entry(error.place, problem=f"{error.cause.rstrip('.')}. {error.remedy}")
    cause = error.strerror if isinstance(error, OSError) else None
    return Entry(path, problem=f"it can't be read: {cause or describe(error)}")


def _as_named(name: str, copy: LogFile) -> Iterator[Entry]:
    for entry in copy.entries():
        place, problem = (one.replace(copy.path, name) for one in (entry.place, entry.problem))
        yield replace(entry, place=place, problem=problem)


def _piped(name: str) -> Iterator[Entry]:
    """By way of a file, since a format is recognised by reading ahead."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        opened = nullcontext(sys.stdin.buffer) if name in STANDARD_INPUT else Path(name).open("rb")  # noqa: SIM115
        with opened as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield from _as_named(name, LogFile(str(copy), Kind.NAMED))
