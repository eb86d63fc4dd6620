"""A decision together with the run files that it rests on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from truegate.gate.attempts import merged, set_aside
from truegate.gate.certificate import statement
from truegate.gate.release import decide_run
from truegate.gate.tally import nothing_played
from truegate.records.attempt import Attempt
from truegate.records.base import Json
from truegate.records.plan import Plan, RunPlan, Stage
from truegate.records.result import Episode, Evidence, Reason, RunEnd, RunResult, StageResult
from truegate.records.scores import Scorecard
from truegate.store.ledger import evidence_of
from truegate.store.runfile import RunFile
from truegate.store.shelf import Stored


@dataclass(frozen=True)
class Release:
    result: RunResult
    runs: Sequence[Stored]
    """Those that decide a stage, then those that add an earlier attempt."""
    supersede: str | None = None

    @classmethod
    def of_run(cls, result: RunResult, file: RunFile) -> Self:
        return cls(result, [Stored.of(file)])

    def file_of(self, stage: StageResult) -> Path | None:
        return next((one.path for one in self.runs if one.id == stage.run), None)

    def episodes(self, stage: StageResult, plan: Plan) -> Iterator[Episode]:
        """Those of one of the stage's plans, in order."""
        if path := self.file_of(stage):
            with RunFile(path) as file:
                yield from file.episodes(plan.name)

    def certificate(self) -> Json:
        return statement(self.result, list(map(_describe, self.runs)), self.supersede)


def assemble(
    plan: RunPlan,
    chosen: Mapping[str, Stored | Reason],
    others: Sequence[Stored],
    supersede: str | None,
    since: Sequence[Attempt] = (),
) -> Release:
    """`chosen` holds each stage's run, or why it has none. `others` are on the same artifact.

    `supersede` does not reach the attempts in `since`.
    """
    evidence = [_evidence(stage, chosen[stage.name]) for stage in plan.stages]
    runs = list({one.path: one for one in chosen.values() if isinstance(one, Stored)}.values())
    plan = replace(plan, stages=tuple(one.stage for one in evidence), scores=_scores(runs))
    newest = max(runs, key=lambda one: one.plan.started).id if runs else None
    attempts = merged(attempt for one in runs for attempt in one.attempts())
    deciding = {one.path for one in runs}
    unread = (one for one in others if one.path not in deciding)
    for other in sorted(unread, key=lambda one: (one.plan.started, one.id), reverse=True):
        if (more := merged([*attempts, *other.attempts()])) != attempts:
            attempts = more
            runs.append(other)
    if supersede:
        attempts = set_aside(plan, attempts, supersede)
    return Release(decide_run(newest, plan, evidence, merged([*attempts, *since])), runs, supersede)


def _scores(deciding: Sequence[Stored]) -> Scorecard | None:
    """Jobs may run different Truegates, and one's scores don't speak for another's verdicts."""
    cards = {run.plan.scores for run in deciding}
    return cards.pop() if len(cards) == 1 else None


def _evidence(stage: Stage, source: Stored | Reason) -> Evidence:
    if isinstance(source, Reason):
        return Evidence(None, stage, nothing_played(stage), RunEnd(source))
    with RunFile(source.path) as file:
        return evidence_of(file, file.plan.stage(stage.name) or stage)


def _describe(run: Stored) -> dict[str, Json]:
    with RunFile(run.path) as file:
        return {
            "id": run.id,
            "started": run.plan.started,
            "truegate": run.plan.version,
            "digests": file.digests(),
        }
