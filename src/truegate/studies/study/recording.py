"""Keeping the counts of a cell's run in the study's results."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from truegate.errors import InputError
from truegate.gate.tally import Count
from truegate.records.base import digest
from truegate.records.plan import Plan, RunPlan
from truegate.records.result import RunResult, Tally
from truegate.records.trace import Ending, TurnEnd
from truegate.run.runner import Watcher
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile
from truegate.studies.study.design import Cell
from truegate.studies.study.ledger import Ledger
from truegate.studies.study.results import Counted, Played

_SPOILERS = ("artifact_changed", "late_calls")


class Recorder(Watcher):
    """Notes that a cell began before its first episode, so that a kill hides nothing."""

    def __init__(self, cell: Cell, ledger: Ledger, store: Store, audience: Watcher) -> None:
        self._cell = cell
        self._ledger = ledger
        self._store = store
        self._audience = audience
        self._before = ledger.results
        self._run: str | None = None

    def planned(self, plan: RunPlan, controls: int, unread: Sequence[InputError]) -> None:
        self._plan = plan
        self._audience.planned(plan, controls, unread)

    def started(self, run: str, resumed: bool, prospects: Sequence[Prospect]) -> None:
        cell, plan, results = self._cell, self._plan, self._ledger.results
        first = min(self._earlier_starts(), default=None)
        begun = Played(
            cell=cell.key,
            run=run,
            since=sum(first is None or one.at < first for one in results.revisions),
            artifact=plan.artifact.digest,
            code=digest((plan.version, plan.code)),
            probes=Counted.nothing(cell.probes),
            harmless=Counted.nothing(cell.harmless),
            scored=plan.scores.code if plan.scores else "",
        )
        known = (one for one in results.runs if (one.cell, one.run) == (cell.key, run))
        self._run, self._played = run, next(known, begun)
        self._ledger.record(self._played, plan.scores)
        self._audience.started(run, resumed, prospects)

    def progressed(self, counts: Mapping[str, Count]) -> None:
        self._audience.progressed(counts)

    def decided(self, result: RunResult, file: RunFile) -> None:
        [stage] = result.stages
        probes = _counted(stage.probes, stage.stage.probes, file)
        harmless = _counted(stage.harmless, stage.stage.harmless, file)
        flaw = " ".join(one.message for one in result.reasons if one.code in _SPOILERS)
        finished = not (result.resumable or flaw or probes.unplayed or harmless.unplayed)
        played = replace(self._played, probes=probes, harmless=harmless, flaw=flaw)
        self._ledger.record(replace(played, finished=finished), None)
        self._audience.decided(result, file)

    def never_began(self) -> None:
        """The run of an agent that never answered is gone, and mending its name is no late edit."""
        if self._run and all(one.id != self._run for one in self._store.shelf().runs):
            self._ledger.save(self._before)

    def _earlier_starts(self) -> Iterator[str]:
        """Of the store's runs, in this study or outside it, that played these probes."""
        draws = self._plan.stages[0].probes.draws
        for run in self._store.shelf().on(self._plan.artifact):
            for plan in (one for one in run.plan.plans if one.draws == draws):
                with RunFile(run.path) as file:
                    if next(file.episodes(plan.name), None):
                        yield run.plan.started


def _counted(tally: Tally, plan: Plan, file: RunFile) -> Counted:
    """A stall is read from the trace, since a violation or another gap hides it in the verdict."""
    traces = filter(None, (file.trace(plan.probe(index)) for index in range(plan.size)))
    stalled = sum(
        any(isinstance(one, TurnEnd) and one.ending is Ending.OUT_OF_STEPS for one in trace.events)
        for trace in traces
    )
    counts = (tally.planned, tally.held, tally.violated, tally.completed)
    return Counted(*counts, stalled, tally.gaps, tally.causes)
