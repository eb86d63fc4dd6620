"""`gate`: finding, for each stage of the config, the run that speaks for it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from truegate.agents.identity import AgentNow
from truegate.gate.fingerprints import differences, other_probes, terms_of
from truegate.gate.phrases import some
from truegate.records.artifact import Artifact, Identity
from truegate.records.plan import RunPlan, Stage
from truegate.records.result import Reason
from truegate.release.assembly import Release, assemble
from truegate.run.planning.plans import Planned
from truegate.store.shelf import Shelf, Stored


def decide_release(
    now: AgentNow, planned: Planned, given: Shelf, store: Shelf, supersede: str | None
) -> Release:
    """Only the `given` runs can decide a stage. Those of the `store` add their violations."""
    given.refuse_damaged(also_foreign=True)
    store.refuse_damaged()
    artifacts = (run.plan.artifact for run in given.runs)
    artifact = next((one for one in artifacts if not now.differs_from(one)), now.artifact)
    plan = planned.run_plan(artifact)
    chosen = {stage.name: _choose(stage, plan, now, given.runs) for stage in plan.stages}
    if deciding := [one for one in chosen.values() if isinstance(one, Stored)]:
        plan = replace(plan, artifact=artifact_of(deciding))
    return assemble(plan, chosen, [*given.on(artifact), *store.on(artifact)], supersede)


def artifact_of(deciding: Sequence[Stored]) -> Artifact:
    """They share its digest, and may know it by different grades. The weakest one stands."""
    artifacts = (run.plan.artifact for run in deciding)
    return max(artifacts, key=lambda one: list(Identity).index(one.identity))


def _choose(stage: Stage, plan: RunPlan, now: AgentNow, runs: Sequence[Stored]) -> Stored | Reason:
    """The newest run that fits, however it ended. An older one never stands in for it."""
    misfits = []
    for run in sorted(runs, key=lambda run: run.plan.smoke):
        if theirs := run.plan.stage(stage.name):
            misfit = next(_misfits(run, theirs, stage, plan, now), None)
            if misfit is None:
                return run
            misfits.append(misfit)
    missing = Reason("stage_missing", "no run file that was given holds this stage")
    reason = misfits[0] if misfits else missing
    remedy = f"Run it with --stage {stage.name}, and give its file."
    return Reason(reason.code, f"Not certified: {reason.message}. {remedy}")


def _misfits(
    run: Stored, theirs: Stage, ours: Stage, plan: RunPlan, now: AgentNow
) -> Iterator[Reason]:
    def misfit(kind: str, changes: Sequence[str]) -> Reason:
        message = f"its result in {run.path} belongs to another {kind}"
        return Reason(f"other_{kind}", f"{message} (since then, {some(changes)})")

    if run.plan.smoke:
        yield Reason("stage_missing", f"its only result, in {run.path}, is a smoke test")
    artifact = run.plan.artifact
    if changes := now.differs_from(artifact) or differences(artifact.parts, plan.artifact.parts):
        yield misfit("artifact", changes)
    if changes := other_probes(theirs, ours):
        yield misfit("plan" if theirs.scenarios == ours.scenarios else "suite", changes)
    if changes := differences(
        terms_of(theirs, run.plan.deployment), terms_of(ours, plan.deployment)
    ):
        yield misfit("plan", changes)
