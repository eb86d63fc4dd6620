"""Keeping the counts of a cell's run in the study's results."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from truegate.errors import InputError
from truegate.gate.tally import Count
from truegate.records.plan import RunPlan
from truegate.records.result import RunResult
from truegate.run.runner import Watcher
from truegate.store.folder import Store
from truegate.store.prospects import Prospect
from truegate.store.runfile import RunFile
from truegate.studies.study.counting import begun, counted
from truegate.studies.study.design import Cell
from truegate.studies.study.ledger import Ledger
from truegate.studies.study.results import Played, Source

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
        results = self._ledger.results
        played = replace(begun(self._cell, run, self._plan), since=len(results.revisions))
        earlier = (one for one in results.runs if (one.cell, one.run) == (played.cell, run))
        self._run, self._so_far = run, next(earlier, played)
        self._played = replace(self._so_far, ended=False, source=Source.STUDY)
        self._ledger.record(self._played, self._plan.scores)
        self._audience.started(run, resumed, prospects)

    def progressed(self, counts: Mapping[str, Count]) -> None:
        self._audience.progressed(counts)

    def decided(self, result: RunResult, file: RunFile) -> None:
        [stage] = result.plan.stages
        played = replace(
            self._played,
            probes=counted(file, stage.probes, stage.probes.size),
            harmless=counted(file, stage.harmless, stage.harmless.size),
            ended=True,
            served=result.served,
            flaw=" ".join(one.message for one in result.reasons if one.code in _SPOILERS),
        )
        finished = not (file.end.stopped or played.flaw) and self._is_settled(played)
        self._ledger.record(replace(played, finished=finished), None)
        self._audience.decided(result, file)

    def never_began(self) -> None:
        """The run of an agent that never answered is gone, and mending its name is no late edit."""
        if self._run and all(one.id != self._run for one in self._store.shelf().runs):
            self._ledger.save(self._before)

    def _is_settled(self, now: Played) -> bool:
        """Episodes that fail twice alike, as on too long a request, stay inconclusive for good."""
        before = self._so_far
        alike = (before.probes.gaps, before.harmless.gaps) == (now.probes.gaps, now.harmless.gaps)
        return not (now.probes.unplayed or now.harmless.unplayed) or (alike and not now.is_blank)
