"""`verify`: a certificate against its run files, and against the agent as it is now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from truegate.agents.identity import AgentNow
from truegate.gate.certificate import disagreements
from truegate.gate.phrases import some
from truegate.judge.verdict import judge
from truegate.records.base import Json
from truegate.records.plan import RunPlan
from truegate.records.result import Gate, Reason, RunResult
from truegate.release.assembly import assemble
from truegate.release.certificates import Claims, ListedRun, read_certificate
from truegate.release.gathering import artifact_of
from truegate.store.ledger import all_episodes
from truegate.store.runfile import Altered, RunFile
from truegate.store.shelf import Shelf, Stored

_SHOWN = 10
_UNSURE = ("run_missing", "artifact_unchecked")


@dataclass(frozen=True)
class Verified:
    reasons: tuple[Reason, ...]
    result: RunResult | None = None
    """The decision as it was recomputed."""

    @property
    def outcome(self) -> Gate:
        if any(reason.code not in _UNSURE for reason in self.reasons):
            return Gate.FAIL
        return Gate.INCONCLUSIVE if self.reasons else Gate.PASS


def verify(path: Path, shelf: Shelf, now: AgentNow, configured: bool) -> Verified:
    """`configured` says whether a config described the agent, or flags alone did."""
    stated, claims = read_certificate(path)
    try:
        return _verified(stated, claims, shelf, now, configured)
    except Altered as error:
        if {error.run, Path(error.place).stem}.isdisjoint(one.id for one in claims.runs):
            raise
        return Verified((Reason("mismatch", str(error)),))


def _verified(
    stated: Json, claims: Claims, shelf: Shelf, now: AgentNow, configured: bool
) -> Verified:
    shelf.refuse_damaged()
    found = [(listed, run) for listed in claims.runs if (run := _find(listed, shelf))]
    firsts = {run.id: run for _, run in reversed(found)}
    wanted = dict.fromkeys([*(one.run for one in claims.stages), *(one.id for one in claims.runs)])
    if missing := [name for name in wanted if name not in firsts]:
        foreign = "".join(f" {error.place} is no run file." for error in shelf.foreign)
        message = f"No run file was found for {some(missing)}.{foreign} Name them, or their folder."
        return Verified((Reason("run_missing", message),))
    chosen = {stage.name: firsts[stage.run] for stage in claims.stages}
    if flaws := tuple(_flaws_of_choice(chosen)):
        return Verified(flaws)
    plan, supersede = _plan_of(chosen), claims.superseded_by_gate
    release = assemble(plan, chosen, [run for _, run in found], supersede)
    reasons = [*_disagreements(stated, release.certificate(), found)]
    if not release.result.certified:
        reasons += release.result.reasons
    elif not reasons:
        since = shelf.attempts_on(plan.artifact)
        shelf.refuse_damaged()
        reasons += _overturned(assemble(plan, chosen, release.runs, supersede, since).result)
    return Verified((*reasons, *_against_the_agent(plan, now, configured)), release.result)


def _find(listed: ListedRun, shelf: Shelf) -> Stored | None:
    """Of several copies of a run, the one that the certificate was made from."""
    copies = [run for run in shelf.runs if run.id == listed.id]
    if len(copies) > 1:
        copies.sort(key=lambda run: bool(_changed_parts(listed, run)))
    return copies[0] if copies else None


def _changed_parts(listed: ListedRun, run: Stored) -> list[str]:
    with RunFile(run.path) as file:
        return [part for part, value in file.digests().items() if listed.digests.get(part) != value]


def _flaws_of_choice(chosen: Mapping[str, Stored]) -> Iterator[Reason]:
    """`gate` would have accepted none of these."""
    if not chosen:
        yield Reason("mismatch", "The certificate lists no stage.")
    for name, run in chosen.items():
        if run.plan.smoke or run.plan.stage(name) is None:
            yield Reason("mismatch", f"{run.path} holds no result of the stage {name}.")
    if len({(run.plan.artifact.digest, run.plan.deployment) for run in chosen.values()}) > 1:
        paths = some(dict.fromkeys(str(run.path) for run in chosen.values()))
        yield Reason("mismatch", f"These are not of one artifact and deployment: {paths}.")


def _plan_of(chosen: Mapping[str, Stored]) -> RunPlan:
    runs = list(chosen.values())
    stages = tuple(filter(None, (run.plan.stage(name) for name, run in chosen.items())))
    whole = replace(runs[0].plan, partial=False, declared=tuple(chosen))
    return replace(whole, artifact=artifact_of(runs), stages=stages)


def _disagreements(
    stated: Json, recomputed: Json, runs: Sequence[tuple[ListedRun, Stored]]
) -> Iterator[Reason]:
    found = list(disagreements(stated, recomputed))
    for listed, run in runs if found else ():
        if parts := _changed_parts(listed, run):
            message = f"{run.path} is not as the certificate has it, in its {some(parts)}."
            yield Reason("mismatch", message + _misjudged(run))
    yield from (Reason("mismatch", f"{place}.") for place in found[:_SHOWN])


def _misjudged(run: Stored) -> str:
    """Traces can be judged again, which points at the episode that was touched."""
    with RunFile(run.path) as file:
        played = ((one, file.trace(one.probe)) for one in all_episodes(file))
        odd = [one.probe.id for one, trace in played if trace and judge(trace) != one.verdict]
    return f" The stored verdict does not follow from the trace in {some(odd)}." if odd else ""


def _overturned(result: RunResult) -> Sequence[Reason]:
    if result.certified:
        return ()
    message = "The certificate was right when it was made, and other runs have overturned it since."
    return (Reason("overturned", message), *result.reasons)


def _against_the_agent(plan: RunPlan, now: AgentNow, configured: bool) -> Iterator[Reason]:
    now = now if configured else now.without_a_config(plan.artifact)
    if changes := now.differs_from(plan.artifact):
        yield Reason("other_artifact", f"The agent is not the certified one: {some(changes)}.")
    elif unchecked := now.unchecked(plan.artifact):
        remedy = "Verify where the model can be reached."
        if not (configured and now.artifact.model):
            remedy = "Give the --config, --model and --base-url that the runs had."
        yield Reason("artifact_unchecked", f"The agent's {some(unchecked)} can't be seen. {remedy}")
