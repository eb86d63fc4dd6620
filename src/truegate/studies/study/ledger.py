"""The results file of a study. It is small, so that it can be committed beside the design."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import replace

from truegate.errors import InputError
from truegate.records.base import Json, Record, digest
from truegate.records.scores import Scorecard
from truegate.sources.text import read_text
from truegate.store.folder import timestamp
from truegate.studies.study.design import Design
from truegate.studies.study.results import Played, Results, Revision

FORMAT_VERSION = 1
SUFFIX = ".results.json"
_RESTORE = "Restore it from version control. To begin anew, give the study another name."


class Unwritable(InputError):
    """No cell may be played, since its result would be lost."""


class _Head(Record, frozen=True):
    truegate_study: int | None = None
    """The version of the format."""


class _File(Record, frozen=True):
    truegate_study: int
    seal: str
    """Shows a slip of the hand or a bad merge. It is no signature."""
    results: Json
    """Sealed as it was written, whatever fields a later version knows."""


def results_beside(study: Path) -> Path:
    return study.with_name(study.stem + SUFFIX)


def read_results(path: Path) -> Results:
    text = read_text(path)
    try:
        version = msgspec.json.decode(text, type=_Head).truegate_study
        if version is None:
            remedy = "Give the NAME.results.json that Truegate wrote, or a study, which is TOML."
            raise InputError(str(path), "this is not a study's results file", remedy)
        if version > FORMAT_VERSION:
            cause = f"its format is version {version}, and this Truegate reads {FORMAT_VERSION}"
            raise InputError(str(path), cause, "Upgrade Truegate.")
        file = msgspec.json.decode(text, type=_File)
        results = msgspec.convert(file.results, Results)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"this is not a study's whole results file ({error})"
        raise InputError(str(path), cause, _RESTORE) from None
    if file.seal != digest(file.results) or not results.revisions:
        raise InputError(str(path), "it was changed after Truegate wrote it", _RESTORE)
    return results


class Ledger:
    """Every change is on disk before anything else happens."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.results = read_results(path) if os.path.lexists(path) else Results()

    def register(
        self,
        design: Design,
        text_digest: str,
        corrected: Results | None,
        reason: str,
        precedents: Iterable[Played] = (),
    ) -> Revision | None:
        """Returns the new revision, if the study is not as it was last registered."""
        results = replace(self.results, runs=(*self.results.runs, *precedents), corrected=corrected)
        earlier = results.revisions
        if earlier and (earlier[-1].digest, earlier[-1].design) == (text_digest, design):
            self.save(results)
            return None
        now = timestamp(datetime.now(UTC))
        revision = Revision(len(earlier) + 1, now, text_digest, design, reason)
        self.save(replace(results, revisions=(*earlier, revision)))
        return revision

    def record(self, played: Played, card: Scorecard | None) -> None:
        others = (o for o in self.results.runs if (o.cell, o.run) != (played.cell, played.run))
        cards = {one.code: one for one in (*self.results.scorecards, card) if one}
        self.save(replace(self.results, runs=(*others, played), scorecards=(*cards.values(),)))

    def save(self, results: Results) -> None:
        if results == self.results:
            return
        plain = msgspec.json.decode(msgspec.json.encode(results))
        whole = msgspec.json.encode(_File(FORMAT_VERSION, digest(plain), plain))
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.draft")
        with _writing(self.path):
            with draft.open("wb") as stream:
                stream.write(msgspec.json.format(whole, indent=1) + b"\n")
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        self.results = results


@contextmanager
def keeping(path: Path) -> Iterator[Ledger]:
    """One process at a time, or each would write over the other's cells."""
    lock = FileLock(f"{os.path.realpath(path)}.lock", timeout=0)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout:
            remedy = "Wait for it. Meanwhile, give this file to `truegate study` to see its state."
            raise InputError(str(path), "another process is running this study", remedy) from None
    try:
        yield Ledger(path)
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the results can't be written: {error.strerror}"
        raise Unwritable(str(path), cause, "Give another place as --results.") from None
