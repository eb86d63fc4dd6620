"""The verdict cache. It is the store's own run files, so there is nothing else to keep in step.

A verdict is reused where artifact, environment, profile and probe are all the same.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from truegate.errors import InputError
from truegate.gate.fingerprints import differences
from truegate.records.artifact import Identity
from truegate.records.attempt import Attempt
from truegate.records.plan import Plan, RunPlan, Stage
from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.store.runfile import RunFile
from truegate.store.shelf import Shelf, Stored

_BY_NAME = (
    "the agent is known by name alone, which can stand for another build at any time"
    ' (if the files under artifact are all of it, set identity = "declared")'
)


class Cache(ExitStack):
    """Open it with `with`. Of several verdicts, the newest is taken."""

    def __init__(self, plan: RunPlan, shelf: Shelf, attempts: Sequence[Attempt]) -> None:
        super().__init__()
        self._plan = plan
        self._runs = shelf.runs
        self._set_aside = {one.run for one in attempts if one.superseded}
        self._set_aside |= {one.id for one in shelf.before_a_supersede(plan.artifact)}
        self._open: dict[Path, RunFile] = {}
        self._sources: dict[str, list[tuple[Stored, Plan]]] = {}
        usable = _of_one_model([run for run in shelf.runs if not any(self._flaws(run))])
        for ours in plan.plans:
            theirs = ((run, one) for run in usable for one in run.plan.plans)
            self._sources[ours.name] = [pair for pair in theirs if pair[1].draws == ours.draws]
        for stage in plan.stages:
            self._add_comparisons(stage)

    def find(self, plan: Plan, index: int) -> tuple[Episode, Trace] | None:
        """An episode that broke off is no verdict. One that the agent left inconclusive is."""
        for run, theirs in self._sources.get(plan.name, ()):
            with suppress(InputError):  # a damaged file only costs what it would have saved
                file = self._file(run.path)
                episode = file.episode(theirs.name, index)
                if episode and episode.probe == theirs.probe(index):
                    trace = None if episode.verdict.resumable else file.trace(episode.probe)
                    if trace:
                        origin = episode.cached_from or run.id
                        return replace(episode, probe=plan.probe(index), cached_from=origin), trace
        return None

    def source(self, stage: Stage) -> str | None:
        return next((run.id for run, _ in self._sources[stage.name]), None)

    def why_not(self, stage: Stage) -> tuple[str, ...]:
        """What keeps the latest run of this adversary from serving the stage, if none serves it."""
        if self.source(stage):
            return ()
        for run in self._runs:
            alike = [s for s in run.plan.stages if s.probes.adversary == stage.probes.adversary]
            if alike and self._plan.artifact.identity is Identity.NAME:
                return (_BY_NAME,)
            if alike:
                theirs = max(alike, key=lambda one: one.name == stage.name)
                return (*self._flaws(run), *differences(theirs.profile, stage.profile))
        return ()

    def _flaws(self, run: Stored) -> Iterator[str]:
        ours, theirs = self._plan, run.plan
        if ours.artifact.identity is Identity.NAME:
            yield _BY_NAME
        yield from differences(theirs.artifact.parts, ours.artifact.parts)
        yield from differences(theirs.environment, ours.environment)
        if theirs.artifact.identity is Identity.NAME:
            yield f"run {run.id} knew the agent by name alone"
        if run.id in self._set_aside:
            yield f"run {run.id} was superseded"
        if run.end.stopped:
            yield f"run {run.id} did not come to its end, and only --resume goes on with it"
        elif run.end.late_calls:
            yield f"in run {run.id}, calls came after their episodes"
        elif run.end.changed or len(run.end.served) > 1:
            yield f"the agent changed during run {run.id}"

    def _add_comparisons(self, stage: Stage) -> None:
        """They follow from the campaigns, so they come from the same run or from none."""
        whole = [(run, plan) for run, plan in self._sources[stage.name] if not run.plan.smoke]
        for run, campaigns in whole[:1]:
            theirs = run.plan.stage(campaigns.name)
            for ours in stage.comparisons:
                alike = theirs.comparisons if theirs else []
                self._sources[ours.name] = [(run, one) for one in alike if one.draws == ours.draws]

    def _file(self, path: Path) -> RunFile:
        if path not in self._open:
            self._open[path] = self.enter_context(RunFile(path))
        return self._open[path]


def _of_one_model(runs: Sequence[Stored]) -> list[Stored]:
    """Where a server has named several models, the newest one's verdicts."""
    newest = next((run.end.served for run in runs if run.end.served), ())
    return [run for run in runs if run.end.served in ((), newest)]
