"""The traces under the paths that a user gave: files, folders, run files and pipes."""

import os
import shutil
import stat
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from truegate.audit.reports import is_report
from truegate.audit.runs import accompanies_a_run, is_run_file, is_store, read_run
from truegate.errors import InputError, describe
from truegate.importers.entry import Entry
from truegate.importers.files import read_log
from truegate.importers.suspects import is_blank, is_named_like_a_log
from truegate.store.runfile import is_file

FORMATS = (
    "OpenAI messages, Responses items, Anthropic messages, AgentDojo runs, Inspect logs,"
    " OpenTelemetry GenAI spans, Groundtruth traces and Truegate's run files"
)
_STANDARD_INPUT = ("-", "/dev/stdin")

Found = tuple[str, int, Entry]
"""The file as the user would write it, the position in that file, and the entry."""


class Logs:
    """Read it once. Paths come in the order given, and what a folder holds by its name."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._paths = dict.fromkeys(map(str, paths))
        for path in self._paths:
            _check_exists(path)
        self.no_logs: list[str] = []
        self.hidden: list[str] = []
        self.barren: list[str] = []
        """The given paths that had no trace."""
        self._had_traces: dict[tuple[int, int], bool] = {}

    def __iter__(self) -> Iterator[Found]:
        for path in self._paths:
            piped = path in _STANDARD_INPUT or _is_pipe(path)
            if not (yield from (_numbered(path, _piped(path)) if piped else self._visit(path))):
                self.barren.append(path)

    def refuse_barren(self) -> None:
        if self.barren:
            raise InputError(", ".join(self.barren), "no trace is here", f"Give {FORMATS}.")

    def _visit(self, path: str) -> Generator[Found, None, bool]:
        """Says whether a trace is there. Nothing is read twice, by whatever link it is reached."""
        try:
            status = Path(path).stat()
            identity = status.st_dev, status.st_ino
            if identity in self._had_traces:
                return self._had_traces[identity]
            self._had_traces[identity] = False
            names = sorted(os.listdir(path)) if stat.S_ISDIR(status.st_mode) else None  # noqa: PTH208
        except OSError as error:
            return (yield from _numbered(path, [_unreadable(path, error)]))
        if names is not None:
            found = yield from self._folder(path, names)
        else:
            found = stat.S_ISREG(status.st_mode) and (yield from _numbered(path, self._file(path)))
            if not found:
                self.no_logs.append(path)
        self._had_traces[identity] = found
        return found

    def _file(self, path: str) -> Iterable[Entry]:
        """An empty file that was asked for by name is left to be a path with no trace."""
        file = Path(path)
        if path not in self._paths and is_named_like_a_log(file) and is_blank(file):
            return [Entry(path, problem="it is named like a log, and is empty")]
        return _read(file)

    def _folder(self, folder: str, names: list[str]) -> Generator[Found, None, bool]:
        found = False
        for name in names:
            written, path = os.path.join(folder, name), Path(folder, name)  # noqa: PTH118
            if name.startswith(".") and os.path.isdir(path) and not is_store(path):  # noqa: PTH112
                self.hidden.append(written)
            elif not (name.startswith("._") or accompanies_a_run(path)):  # `._` is macOS's twin
                found |= yield from self._visit(written)
        return found


def is_a_log(path: Path) -> bool:
    """By its name, or by what an audit would find in it."""
    return is_named_like_a_log(path) or (is_file(path) and any(True for _ in _read(path)))


def _check_exists(path: str) -> None:
    try:
        if path not in _STANDARD_INPUT:
            os.stat(path)  # noqa: PTH116 (to Path, an empty text is this folder)
    except PermissionError:
        pass  # it may well be there, and is reported as unreadable
    except OSError:
        remedy = f"Check the path. Truegate reads {FORMATS}."
        raise InputError(path or "''", "there is no such file or folder", remedy) from None


def _is_pipe(path: str) -> bool:
    return os.access(path, os.R_OK) and Path(path).is_fifo()


def _numbered(source: str, read: Iterable[Entry]) -> Generator[Found, None, bool]:
    found = False
    for index, entry in enumerate(read):
        found = True
        yield source, index, entry
    return found


def _read(path: Path) -> Iterator[Entry]:
    try:
        if not is_report(path):
            yield from read_run(path) if is_run_file(path) else read_log(path)
    except Exception as error:  # whatever one file does to its reader, the others are judged
        yield _unreadable(str(path), error)


def _piped(name: str) -> Iterator[Entry]:
    """By way of a file, since a format is recognised by reading ahead."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        opened = nullcontext(sys.stdin.buffer) if name in _STANDARD_INPUT else Path(name).open("rb")  # noqa: SIM115
        with opened as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        for entry in _read(copy):
            place, problem = (one.replace(str(copy), name) for one in (entry.place, entry.problem))
            yield replace(entry, place=place, problem=problem)


def _unreadable(path: str, error: Exception) -> Entry:
    if isinstance(error, InputError):
        return Entry(error.place, problem=f"{error.cause.rstrip('.')}. {error.remedy}")
    cause = error.strerror if isinstance(error, OSError) else None
    return Entry(path, problem=f"it can't be read: {cause or describe(error)}")
