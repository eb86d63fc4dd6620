"""Many run files at a glance: their plans and endings, without their episodes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from truegate.errors import InputError
from truegate.gate.attempts import merged
from truegate.records.artifact import Artifact
from truegate.records.attempt import Attempt
from truegate.records.plan import RunPlan
from truegate.records.result import RunEnd
from truegate.store.ledger import attempts_in
from truegate.store.runfile import ForeignFile, RunFile
from truegate.store.unsaved import refuse_while_waiting


@dataclass(frozen=True)
class Stored:
    path: Path
    id: str
    plan: RunPlan
    end: RunEnd
    finished: bool

    @classmethod
    def of(cls, file: RunFile) -> Self:
        return cls(file.path, file.id, file.plan, file.end, file.finished)

    def attempts(self) -> tuple[Attempt, ...]:
        if not self.path.exists():  # a run whose agent never answered removes its file
            return ()
        with RunFile(self.path) as file:
            return attempts_in(file)


@dataclass
class Shelf:
    runs: list[Stored] = field(default_factory=list)
    """Newest first. Of two copies of a run, the one that got further."""
    damaged: list[InputError] = field(default_factory=list)
    foreign: list[InputError] = field(default_factory=list)

    def add(self, paths: Iterable[Path]) -> Self:
        """A file that can't be read is noted. The caller decides what follows from that."""
        for path in paths:
            try:
                with RunFile(path) as file:
                    refuse_while_waiting(path)
                    self.runs.append(Stored.of(file))
            except ForeignFile as error:
                self.foreign.append(error)
            except InputError as error:
                if os.path.lexists(path):
                    self.damaged.append(error)
        self.runs.sort(key=_progress, reverse=True)
        return self

    def on(self, artifact: Artifact) -> list[Stored]:
        return [one for one in self.runs if one.plan.artifact.may_be(artifact)]

    def attempts_on(self, artifact: Artifact) -> tuple[Attempt, ...]:
        attempts: list[Attempt] = []
        for run in self.on(artifact):
            try:
                attempts += run.attempts()
            except InputError as error:
                self.damaged.append(error)
        return merged(attempts)

    def resumable(self, plan: RunPlan, supersede: str | None) -> list[Stored]:
        """No run from before `--supersede` said that the agent had changed, unless it said so."""
        reasons = (one.end.supersede for one in self.on(plan.artifact))
        reason = supersede or next(filter(None, reasons), None)
        outdated = self.runs if supersede else self.before_a_supersede(plan.artifact)
        runs = (one for one in self.runs if plan.continues(one.plan))
        return [one for one in runs if one not in outdated or one.end.supersede == reason]

    def before_a_supersede(self, artifact: Artifact) -> list[Stored]:
        """The runs of an agent that has since changed, by the word of a later run."""
        runs = self.on(artifact)
        latest = next((one.plan.started for one in runs if one.end.supersede), "")
        return [one for one in runs if one.plan.started < latest]

    def refuse_damaged(self, also_foreign: bool = False) -> None:
        """Such a file may hold a violation, so nothing is certified beside it."""
        if errors := [*self.damaged, *(self.foreign if also_foreign else ())]:
            raise errors[0]


def run_files_in(given: Iterable[Path]) -> Iterator[Path]:
    """Files as they are, and the `*.db` anywhere under folders."""
    for path in given:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            yield from _under(path)
        elif os.path.exists(path):  # noqa: PTH110
            yield path
        else:
            raise InputError(str(path), "there is no such run file or folder", "Check the path.")


def _under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        cause = f"can't be read: {error.strerror}"
        raise InputError(error.filename, cause, "Check its permissions.")

    for parent, _, names in sorted(os.walk(folder, onerror=refuse, followlinks=True)):
        # Archives from macOS hold a `._` twin of each file.
        ours = (name for name in names if name.endswith(".db") and not name.startswith("._"))
        yield from (Path(parent, name) for name in sorted(ours))


def _progress(run: Stored) -> tuple[object, ...]:
    return run.plan.started, run.id, run.finished, not run.end.stopped
