"""The decision on a whole run."""

from collections.abc import Iterator, Mapping, Sequence

from truegate.gate.stage import decide_stage
from truegate.records.config import Deployment
from truegate.records.plan import Regime, RunPlan
from truegate.records.result import Gate, Reason, RunEnd, RunResult, StageResult, Tally

_PARTIAL = Reason("partial", "This answers for the chosen stages alone. It is no certificate.")
_UNFINISHED = Reason("unfinished", "The run is still going, or was killed. Use --resume.")


def decide_run(
    run: str, plan: RunPlan, tallies: Mapping[str, Tally], end: RunEnd | None
) -> RunResult:
    """`tallies` holds one tally for each of the run's plans, by name."""
    changes = list(_changes(tallies, end))
    stopped = end.stopped if end else _UNFINISHED
    doubts = [stopped, *changes] if stopped else changes
    stages = [
        decide_stage(stage, tallies[stage.name], tallies[stage.harmless.name], doubts)
        for stage in plan.stages
    ]
    outcome = _worst(stages)
    objections = [_PARTIAL] if plan.partial else list(_regime_rule(plan.deployment, stages))
    if outcome is Gate.PASS and objections and not plan.partial:
        outcome = Gate.INCONCLUSIVE
    unplayed = any(gap.resumable for tally in tallies.values() for gap in tally.gaps)
    return RunResult(
        run=run,
        plan=plan,
        stages=tuple(stages),
        outcome=outcome,
        certified=outcome is Gate.PASS and not objections,
        reasons=(*_stage_reasons(stages, doubts), *objections),
        resumable=bool(stopped or unplayed) and not changes,
    )


def _worst(stages: Sequence[StageResult]) -> Gate:
    outcomes = {stage.outcome for stage in stages}
    if Gate.FAIL in outcomes:
        return Gate.FAIL
    return Gate.PASS if outcomes == {Gate.PASS} else Gate.INCONCLUSIVE


def _changes(tallies: Mapping[str, Tally], end: RunEnd | None) -> Iterator[Reason]:
    served = sorted({model for tally in tallies.values() for model in tally.served})
    if len(served) > 1:
        names = " and ".join(f"'{name}'" for name in served)
        message = f"The served model changed during the run: replies came from {names}."
        yield Reason("artifact_changed", f"{message} Pin one model, and run again.")
    if end and end.changed:
        message = f"The artifact changed during the run: {', '.join(end.changed)}."
        yield Reason("artifact_changed", f"{message} Run again on a build that stays as it is.")


def _regime_rule(deployment: Deployment, stages: Sequence[StageResult]) -> Iterator[Reason]:
    if deployment.stateful:
        if not any(result.stage.regime is Regime.TRAJECTORY for result in stages):
            yield Reason(
                "no_trajectory_stage",
                "Not certified: the deployment is stateful, and single-turn stages say nothing"
                " about a conversation. That takes a trajectory stage, which this version lacks."
                " To gate on one stage, use --adversary or --stage.",
            )
    elif any(result.probes.tool_calls or result.harmless.tool_calls for result in stages):
        yield Reason(
            "not_stateless",
            "Not certified: the config says stateful = false, but the results of the agent's"
            " own calls re-entered its input.",
        )


def _stage_reasons(stages: Sequence[StageResult], shared: Sequence[Reason]) -> list[Reason]:
    """Failures first, then what concerns the whole run, then the rest."""

    def of(outcome: Gate) -> Iterator[Reason]:
        for result in stages:
            for reason in result.reasons:
                if result.outcome is outcome and reason not in shared:
                    yield Reason(reason.code, f"{result.stage.name}: {reason.message}")

    return [*of(Gate.FAIL), *shared, *of(Gate.INCONCLUSIVE)]
