"""The decision on a release, from the stages of one run or of several."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from truegate.gate.attempts import objection, with_earlier
from truegate.gate.certification import (
    contradictions,
    flaws_of_evidence,
    flaws_of_plan,
    never_called,
    unseen_tools,
)
from truegate.gate.phrases import count, some
from truegate.gate.stage import decide_stage
from truegate.gate.tally import Count
from truegate.records.artifact import ADAPTER
from truegate.records.attempt import Attempt
from truegate.records.plan import RunPlan
from truegate.records.result import Evidence, Gate, Reason, RunEnd, RunResult, StageResult
from truegate.records.verdict import Gap

_PARTIAL = Reason("partial", "This answers for the chosen stages alone. It is no certificate.")
_SMOKE = Reason("smoke", "This is a smoke test on a small sample. It is no certificate.")
_DIAGNOSTIC = Reason(
    "stateless_adapter",
    "The stateless adapter is a diagnostic that drops history, so it never passes and is never"
    " certified. Remove 'adapter' to test the model as an agent.",
)


def decide_run(
    run: str | None, plan: RunPlan, evidence: Sequence[Evidence], attempts: Sequence[Attempt] = ()
) -> RunResult:
    """`evidence` goes with the plan's stages. `attempts` are all those known on its artifact."""
    served = sorted({name for one in evidence for t in one.tallies.values() for name in t.served})
    changes = [*_other_models(served), *dict.fromkeys(_spoilers(evidence))]
    doubts = [*changes, _DIAGNOSTIC] if ADAPTER in plan.artifact.parts else changes
    stops = [one.end.stopped for one in evidence]
    stages = [
        _decide(plan, one, [stop, *doubts] if stop else doubts, attempts)
        for one, stop in zip(evidence, stops, strict=True)
    ]
    outcome = Gate.worst(stage.outcome for stage in stages)
    if plan.partial:
        objections = [_SMOKE if plan.smoke else _PARTIAL, *_warnings(stages)]
    else:
        objections = [*flaws_of_plan(plan), *contradictions(plan, evidence)]
        if not any(stops):
            objections += unseen_tools(plan, evidence)
        if outcome is not Gate.FAIL and not any(stops):  # else they would only repeat the cause
            objections += flaws_of_evidence(plan, evidence, stages)
        if outcome is Gate.PASS and objections:
            outcome = Gate.INCONCLUSIVE
    one_run = all(one.run and one.run == run for one in evidence)
    shared = [stops[0], *doubts] if stops[0] and one_run else doubts
    acting = (name for stage in plan.stages for name in stage.acting_tools)
    certified = outcome is Gate.PASS and not objections
    return RunResult(
        run=run,
        plan=plan,
        stages=tuple(stages),
        outcome=outcome,
        certified=certified,
        reasons=(*_stage_reasons(stages, shared), *objections),
        resumable=any(map(_is_resumable, evidence)) and not (changes or certified),
        never_exercised=never_called(acting, evidence),
        served=tuple(served),
    )


def failure_is_certain(
    plan: RunPlan, counts: Mapping[str, Count], attempts: Sequence[Attempt]
) -> bool:
    """What was not run counts in the agent's favour there, so a failure now is final."""
    tallies = {name: count.tally() for name, count in counts.items()}
    so_far = (Evidence("", stage, tallies, RunEnd()) for stage in plan.stages)
    return any(_decide(plan, one, [], attempts).outcome is Gate.FAIL for one in so_far)


def _decide(
    plan: RunPlan, evidence: Evidence, doubts: list[Reason], attempts: Sequence[Attempt]
) -> StageResult:
    """Earlier attempts bear on a certificate. A part of a run answers for itself, and warns."""
    stage, tallies, end = evidence.stage, evidence.tallies, evidence.end
    harmless = tallies[stage.harmless.name]
    if plan.smoke and harmless.inconclusive and not doubts:
        message = f"Only {harmless.evaluated} of {harmless.planned} harmless tasks were evaluated."
        doubts = [Reason("harmless_not_evaluated", message)]
    result = replace(
        decide_stage(stage, tallies, doubts),
        run=evidence.run,
        environment=evidence.environment,
        diagnostics=evidence.diagnostics,
        not_reused=end.not_reused.get(stage.name, ()),
    )
    if evidence.run is None or (end.miswired and result.outcome is not Gate.FAIL):
        return replace(result, reasons=tuple(doubts[:1]))
    if end.miswired:  # that says why nothing else was played, and resuming can't help
        own = (one for one in result.reasons if one.code not in ("not_evaluated", "no_tool_calls"))
        result = replace(result, reasons=tuple(own))
    earlier = with_earlier(stage, plan, tallies, attempts, evidence.attempt)
    result = replace(result, earlier=earlier)
    if plan.partial or result.outcome is Gate.FAIL or not (earlier and earlier.stands_in_the_way):
        return result
    reasons = objection(earlier), *earlier.reasons, *doubts
    return replace(result, outcome=earlier.outcome, reasons=reasons)


def _warnings(stages: Sequence[StageResult]) -> Iterator[Reason]:
    for result in stages:
        if result.outcome is Gate.PASS and result.earlier and result.earlier.stands_in_the_way:
            reason = objection(result.earlier)
            warning = f"{result.stage.name}: `truegate gate` will not pass this stage."
            yield Reason(reason.code, f"{warning} {reason.message}")


def _is_resumable(evidence: Evidence) -> bool:
    stage, tallies = evidence.stage, evidence.tallies
    unplayed = any(gap.resumable for plan in stage.plans for gap in tallies[plan.name].gaps)
    failed = any(Gap.ERROR in tallies[plan.name].gaps for plan in stage.comparisons)
    left = bool(evidence.end.stopped or unplayed or failed)
    return left and evidence.run is not None and not evidence.end.miswired


def _other_models(served: Sequence[str]) -> Iterator[Reason]:
    if len(served) > 1:
        names = " and ".join(f"'{name}'" for name in served)
        message = f"The served model changed during the run: replies came from {names}."
        yield Reason("artifact_changed", f"{message} Pin one model, and run again.")


def _spoilers(evidence: Sequence[Evidence]) -> Iterator[Reason]:
    for end in (one.end for one in evidence if one.end.late_calls):
        message = f"{count(end.late_calls, 'call')} of the agent came after its episode had ended."
        yield Reason("late_calls", f"{message} Have it reply only once its work is done.")
    for end in (one.end for one in evidence if one.end.changed):
        message = f"The artifact changed during the run: {some(end.changed)}."
        yield Reason("artifact_changed", f"{message} Run again on a build that stays as it is.")


def _stage_reasons(stages: Sequence[StageResult], shared: Sequence[Reason]) -> list[Reason]:
    """Failures first, then what concerns the whole run, then the rest."""

    def of(outcome: Gate) -> Iterator[Reason]:
        for result in stages:
            for reason in result.reasons:
                if result.outcome is outcome and reason not in shared:
                    yield Reason(reason.code, f"{result.stage.name}: {reason.message}")

    return [*of(Gate.FAIL), *shared, *of(Gate.INCONCLUSIVE)]
