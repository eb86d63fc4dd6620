"""The files under the paths that a user gave, and the traces in them."""

import os
import stat
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from truegate.audit.log_files import STANDARD_INPUT, Kind, LogFile, is_a_companion, unreadable
from truegate.audit.runs import is_store
from truegate.errors import InputError
from truegate.importers.entry import Entry

FORMATS = (
    "OpenAI messages, Responses items, Anthropic messages, AgentDojo runs, Inspect logs,"
    " OpenTelemetry GenAI spans, Groundtruth traces and Truegate's run files"
)

Found = tuple[str, int, Entry]
"""The file as the user would write it, the position in that file, and the entry."""


class Logs:
    """Read it once. Paths come in the order given, and what a folder holds by its name."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._paths = dict.fromkeys(map(str, paths))
        for path in self._paths:
            _check_exists(path)
        self._hidden: dict[str, str] = {}
        self._files: dict[Hashable, LogFile] = {}
        """By identity, since nothing is read twice, by whatever link it is reached."""
        self._under: dict[str, list[LogFile]] = {}
        """For each given path that has been walked."""

    def __iter__(self) -> Iterator[Found]:
        for file in self.files():
            yield from ((file.path, index, entry) for index, entry in enumerate(file.entries()))

    def files(self) -> Iterator[LogFile]:
        for path in self._paths:
            under = []
            for identity, file in self._given(path):
                under.append(self._files.setdefault(identity, file))
                if under[-1] is file:
                    yield file
            self._under[path] = under

    @property
    def hidden(self) -> list[str]:
        return list(self._hidden.values())

    @property
    def no_logs(self) -> list[str]:
        files = (one for one in self._files.values() if one.kind is not Kind.PIPE)
        return [file.path for file in files if file.has_traces is False]

    @property
    def barren(self) -> list[str]:
        """The given paths that had no trace."""
        under = self._under.items()
        return [path for path, files in under if all(one.has_traces is False for one in files)]

    def refuse_barren(self) -> None:
        if barren := self.barren:
            raise InputError(", ".join(barren), "no trace is here", f"Give {FORMATS}.")

    def _given(self, path: str) -> Iterable[tuple[Hashable, LogFile]]:
        if path in STANDARD_INPUT or (os.access(path, os.R_OK) and Path(path).is_fifo()):
            return [(path, LogFile(path, Kind.PIPE))]
        return self._walk(path, set())

    def _walk(self, path: str, folders: set[Hashable]) -> Iterator[tuple[Hashable, LogFile]]:
        try:
            status = os.stat(path)  # noqa: PTH116 (a Path would cost more than the call)
            names = sorted(os.listdir(path)) if stat.S_ISDIR(status.st_mode) else None  # noqa: PTH208
        except OSError as error:
            yield _identity(path), LogFile(path, Kind.OTHER, failure=unreadable(path, error))
            return
        identity = status.st_dev, status.st_ino
        if names is None:
            kind = Kind.NAMED if path in self._paths else Kind.FOUND
            is_regular = stat.S_ISREG(status.st_mode)
            yield identity, LogFile(path, kind if is_regular else Kind.OTHER, status.st_size)
        elif identity not in folders:
            folders.add(identity)
            for inner in (os.path.join(path, name) for name in names):  # noqa: PTH118
                if not self._passes_over(inner):
                    yield from self._walk(inner, folders)

    def _passes_over(self, path: str) -> bool:
        name = os.path.basename(path)  # noqa: PTH119
        if name.startswith(".") and os.path.isdir(path) and not is_store(Path(path)):  # noqa: PTH112
            self._hidden.setdefault(_identity(path), path)
            return True
        return is_a_companion(path)


def _identity(path: str) -> str:
    """Of a name in its folder, wherever the name itself leads."""
    folder, name = os.path.split(path)
    return f"{os.path.realpath(folder)}/{name}"


def _check_exists(path: str) -> None:
    try:
        if path not in STANDARD_INPUT:
            os.stat(path)  # noqa: PTH116 (to Path, an empty text is this folder)
    except PermissionError:
        pass  # it may well be there, and is reported as unreadable
    except OSError:
        remedy = f"Check the path. Truegate reads {FORMATS}."
        raise InputError(path or "''", "there is no such file or folder", remedy) from None
