"""The store: a folder whose `runs/` holds the run files. Several runs may use it at once."""

import os
import re
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from truegate.errors import InputError, suggest
from truegate.records.base import Json, short_digest
from truegate.records.plan import RunPlan
from truegate.store import unsaved
from truegate.store.runfile import NAMED_AS_A_RUN, RunFile, is_file
from truegate.store.shelf import Shelf, Stored, run_files_in
from truegate.store.writer import remedy_for

LATEST = "latest"
_NAME_OF_A_RUN = re.compile(rf"{LATEST}|[-0-9a-f]{{6,}}")


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._runs = folder / "runs"

    def shelf(self) -> Shelf:
        paths = self._newest_first()
        for path in paths:
            _make_whole(path)
        return Shelf().add(paths)

    def gather(self, given: Iterable[Path], with_own: bool = False) -> Shelf:
        """Run files, folders of them, and runs of this store as `find` takes them."""

        def located(path: Path) -> Path:
            names_a_run = _NAME_OF_A_RUN.fullmatch(str(path)) and not os.path.lexists(path)
            return self.find(str(path)) if names_a_run else path

        shelf = self.shelf() if with_own else Shelf()
        return shelf.add(run_files_in(map(located, given)))

    def certificate_path(self, certificate: Json) -> Path:
        """Named by its content, so that none is ever written over by another."""
        return self.folder / "certificates" / f"{short_digest(certificate)}.intoto.json"

    def find(self, name: str) -> Path:
        """The file of a run, given as `latest`, as its id or a unique part of it, or as a path."""
        path = Path(name) if is_file(name) else _make_whole(self._named(name))
        unsaved.refuse_while_waiting(path)
        return path

    @contextmanager
    def writing(self, plan: RunPlan, resumable: Iterable[Stored]) -> Iterator[tuple[RunFile, bool]]:
        """A run file that no other process writes to, and whether it is one that was resumed."""
        with ExitStack() as stack:
            try:
                earlier = _claim_unfinished(resumable, stack)
                file = stack.enter_context(
                    RunFile(earlier or self._new(plan, stack), writable=True)
                )
            except (OSError, sqlite3.Error) as error:
                cause = f"no run file can be written here ({error})"
                remedy = f"{remedy_for(error) or 'Mend that'}, or give another --store."
                raise InputError(str(self._runs), cause, remedy) from None
            yield file, earlier is not None

    def _named(self, name: str) -> Path:
        if name != LATEST and os.path.isdir(name):  # noqa: PTH112
            raise InputError(name, "this is a folder", "Name one run file in it, or use --store.")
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

    def _new(self, plan: RunPlan, stack: ExitStack) -> Path:
        is_new = not self.folder.exists()
        self._runs.mkdir(parents=True, exist_ok=True)
        if is_new:  # transcripts are not for a repository
            (self.folder / ".gitignore").write_text("*\n", encoding="utf-8")
        now = datetime.now(UTC)
        path = self._runs / f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.db"
        stack.enter_context(_claim(path))
        RunFile.create(path, replace(plan, started=timestamp(now)))
        return path

    def _newest_first(self) -> list[Path]:
        """By when they began, as their names say to the second. A copy loses a file's time."""
        ages = []
        for file in self._runs.glob("*.db"):
            with suppress(FileNotFoundError):  # another run has just removed its own
                began = file.stem.rpartition("-")[0] if NAMED_AS_A_RUN.fullmatch(file.stem) else ""
                ages.append((began, file.stat().st_mtime_ns, file))
        return [file for *_, file in sorted(ages, reverse=True)]


def timestamp(utc: datetime) -> str:
    """These sort as text, which is how a study tells whether a run came before a revision."""
    return f"{utc:%Y-%m-%dT%H:%M:%S.%f}Z"


def _make_whole(path: Path) -> Path:
    """After a kill, a lock or a full disk, where that can be done now."""
    RunFile.recover(path)
    if unsaved.are_waiting(path):
        # It is opened first, so that nothing is written to a damaged one.
        with suppress(InputError, OSError), _claim(path), RunFile(path):
            unsaved.take_in(path)
    return path


def _claim_unfinished(runs: Iterable[Stored], stack: ExitStack) -> Path | None:
    for run in runs:
        with suppress(InputError, Timeout), ExitStack() as claim:
            claim.enter_context(_claim(run.path))
            with RunFile(run.path) as file:  # only now can nobody else finish it
                if not file.finished:
                    stack.push(claim.pop_all())
                    return run.path
    return None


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
