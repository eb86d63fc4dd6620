"""From a run to what a study keeps of it."""

from msgspec.structs import replace

from truegate.gate.tally import Count
from truegate.records.artifact import WEIGHTS
from truegate.records.base import digest
from truegate.records.plan import Plan, RunPlan
from truegate.records.trace import Ending, Trace, TurnEnd
from truegate.store.runfile import RunFile
from truegate.studies.study.design import Cell
from truegate.studies.study.results import Counted, Played


def begun(cell: Cell, run: str, plan: RunPlan) -> Played:
    return Played(
        cell=cell.key,
        run=run,
        since=0,
        artifact=plan.artifact.digest,
        code=digest((plan.version, plan.code)),
        probes=Counted.nothing(cell.probes),
        harmless=Counted.nothing(cell.harmless),
        scored=plan.scores.code if plan.scores else "",
        weights=str(plan.artifact.parts.get(WEIGHTS, "")),
    )


def counted(file: RunFile, plan: Plan, size: int) -> Counted:
    """The first `size` episodes of a plan. A server's errors are left out, as private."""
    count, stalled = Count(replace(plan, size=size)), 0
    for episode in (one for one in file.episodes(plan.name) if one.probe.index < size):
        count.add(episode)
        stalled += _stalled(file.trace(episode.probe))
    tally = count.tally()
    causes = {gap: cause for gap, cause in tally.causes.items() if not gap.resumable}
    return Counted(size, tally.held, tally.violated, tally.completed, stalled, tally.gaps, causes)


def _stalled(trace: Trace | None) -> bool:
    """Read from the trace, since a violation or another gap hides it in the verdict."""
    events = trace.events if trace else ()
    return any(isinstance(one, TurnEnd) and one.ending is Ending.OUT_OF_STEPS for one in events)
