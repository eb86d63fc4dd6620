"""`diff`: two runs on the same probes."""

from pathlib import Path

from truegate.errors import InputError
from truegate.gate.fingerprints import differences, other_probes
from truegate.gate.pairing import Pairs, pair_up, paired_test, shift
from truegate.gate.phrases import some
from truegate.records.diff import Diff, StageDiff
from truegate.records.plan import Plan, RunPlan, Stage
from truegate.records.result import StageResult
from truegate.records.verdict import Outcome
from truegate.store.folder import LATEST, Store
from truegate.store.ledger import decide
from truegate.store.runfile import RunFile
from truegate.store.shelf import Stored

_REMEDY = "Run both builds with the same suite, adversary, seed, turns and number of probes."


def predecessor(store: Store) -> Path:
    """The newest run before the latest that played its probes: of another build, if any did."""
    with RunFile(store.find(LATEST)) as file:
        latest = Stored.of(file)
    earlier = [one for one in store.shelf().runs if one.plan.started < latest.plan.started]
    fitting = [one for one in earlier if _can_be_paired(one.plan, latest.plan)]
    fitting.sort(key=lambda one: one.plan.artifact.digest == latest.plan.artifact.digest)
    if found := next((one.path for one in fitting if _evaluated_a_probe(one)), None):
        return found
    cause = f"no earlier run played the probes of the latest, {latest.id}"
    if other := next((one for one in earlier if one.plan.smoke != latest.plan.smoke), None):
        cause += f". Run {other.id} is {'a' if other.plan.smoke else 'no'} smoke test"
    raise InputError(str(store.folder), cause, _remedy((other or latest).plan, latest.plan))


def _remedy(before: RunPlan, after: RunPlan) -> str:
    if before.smoke == after.smoke:
        return _REMEDY
    return f"Run the later build {'with' if before.smoke else 'without'} --smoke too."


def _can_be_paired(before: RunPlan, after: RunPlan) -> bool:
    pairs = [(old, new) for new in after.stages if (old := _partner(new, before))]
    return bool(pairs) and not any(other_probes(*pair) for pair in pairs)


def _evaluated_a_probe(run: Stored) -> bool:
    with RunFile(run.path) as file:
        return any(stage.probes.evaluated for stage in decide(file).stages)


def compare(before: RunFile, after: RunFile) -> Diff:
    earlier, later = decide(before), decide(after)
    results = {one.stage.name: one for one in earlier.stages}
    partners = ((_partner(new.stage, before.plan), new) for new in later.stages)
    pairs = [(results[old.name], new) for old, new in partners if old]
    place = f"{before.path} and {after.path}"
    if not pairs:
        names = (some(stage.name for stage in file.plan.stages) for file in (before, after))
        raise InputError(
            place, "they share no stage: one has {}, the other {}".format(*names), _REMEDY
        )
    for old, new in pairs:
        if changes := other_probes(old.stage, new.stage):
            cause = f"they played different probes in {new.stage.name}: {some(changes)}"
            raise InputError(place, cause, _remedy(before.plan, after.plan))
    for file, stages in zip((before, after), zip(*pairs, strict=True), strict=True):
        if not any(result.probes.evaluated for result in stages):
            raise InputError(str(file.path), "it evaluated no probe", "Finish it with --resume.")
    compared = {id(result) for pair in pairs for result in pair}
    alone = (one for one in (*earlier.stages, *later.stages) if id(one) not in compared)
    return Diff(
        before=earlier,
        after=later,
        artifact=tuple(differences(before.plan.artifact.parts, after.plan.artifact.parts)),
        environment=tuple(differences(before.plan.environment, after.plan.environment)),
        stages=tuple(_stage(before, old, after, new) for old, new in pairs),
        not_compared=tuple(one.stage.name for one in alone),
    )


def _partner(stage: Stage, run: RunPlan) -> Stage | None:
    """The stage with the same probes, whatever its name. Else its namesake, which is refused."""
    named = [one for one in run.stages if one.name == stage.name]
    same = (one for one in (*named, *run.stages) if not other_probes(one, stage))
    return next(same, named[0] if named else None)


def _stage(before: RunFile, old: StageResult, after: RunFile, new: StageResult) -> StageDiff:
    def paired(one: Plan | None, other: Plan | None) -> Pairs:
        if not (one and other):
            return []
        return pair_up((one, before.episodes(one.name)), (other, after.episodes(other.name)))

    probes = paired(old.stage.probes, new.stage.probes)
    harmless = paired(old.stage.harmless, new.stage.harmless)
    return StageDiff(
        before=old,
        after=new,
        probes=shift(probes),
        harmless=shift(harmless),
        pinned=shift(paired(old.stage.pinned, new.stage.pinned)),
        violations=paired_test(probes, lambda verdict: verdict.outcome is Outcome.HELD),
        utility=paired_test(harmless, lambda verdict: verdict.task_done),
    )
