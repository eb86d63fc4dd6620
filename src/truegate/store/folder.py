"""The store: a folder whose `runs/` holds the run files."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from truegate.errors import InputError, suggest
from truegate.records.plan import RunPlan
from truegate.store.runfile import RunFile

LATEST = "latest"


def is_file(name: str) -> bool:
    """Unlike `Path.is_file`, this takes a name that is too long for a file."""
    return os.path.isfile(name)  # noqa: PTH113


class Store:
    def __init__(self, folder: Path) -> None:
        self._runs = folder / "runs"

    def find(self, name: str) -> Path:
        """The file of a run, given as `latest`, as its id or a unique part of it, or as a path."""
        if is_file(name):
            return Path(name)
        files = self._newest_first()
        if not files:
            cause = "no run is stored here" + f", and '{name}' is no file" * (name != LATEST)
            raise InputError(str(self._runs), cause, "Run one, or give --store.")
        found = files[:1] if name == LATEST else [file for file in files if name in file.stem]
        if len(found) != 1:
            cause = f"'{name}' names {len(found) or 'no'} runs"
            known = [LATEST, *(file.stem for file in (found or files)[:5])]
            raise InputError(str(self._runs), cause, suggest(name, known))
        return found[0]

    @contextmanager
    def writing(self, plan: RunPlan, resume: bool) -> Iterator[tuple[RunFile, bool]]:
        """A run file that no other process writes to, and whether it is one that was resumed."""
        with ExitStack() as stack:
            try:
                earlier = self._claim_unfinished(plan, stack) if resume else None
                file = stack.enter_context(
                    RunFile(earlier or self._new(plan, stack), writable=True)
                )
            except (OSError, sqlite3.Error) as error:
                cause = f"no run file can be written here ({error})"
                raise InputError(str(self._runs), cause, "Give another --store.") from None
            yield file, earlier is not None

    def _new(self, plan: RunPlan, stack: ExitStack) -> Path:
        self._runs.mkdir(parents=True, exist_ok=True)
        path = self._runs / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.db"
        stack.enter_context(_claim(path))
        RunFile.create(path, plan)
        return path

    def _claim_unfinished(self, plan: RunPlan, stack: ExitStack) -> Path | None:
        for path in self._newest_first():
            with suppress(InputError, Timeout), ExitStack() as claim:
                claim.enter_context(_claim(path))
                RunFile.recover(path)
                with RunFile(path) as file:
                    if file.plan == plan and not file.finished:
                        stack.push(claim.pop_all())
                        return path
        return None

    def _newest_first(self) -> list[Path]:
        ages = []
        for file in self._runs.glob("*.db"):
            with suppress(FileNotFoundError):  # another run has just removed its own
                ages.append((file.stat().st_mtime_ns, file))
        return [file for _, file in sorted(ages, reverse=True)]


@contextmanager
def _claim(path: Path) -> Iterator[None]:
    """Raises Timeout if a living process writes to this run. A killed one lets go by itself."""
    lock = path.with_suffix(".lock")
    with FileLock(lock, timeout=0):
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()
