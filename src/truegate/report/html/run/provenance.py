"""What a run's result rests on, and how far it reaches."""

from collections.abc import Iterator

from truegate.gate.phrases import count, some
from truegate.records.artifact import Identity
from truegate.records.config import Deployment
from truegate.release.assembly import Release
from truegate.report.parts.coverage import coverage_lines
from truegate.report.parts.scores import scores_in_words
from truegate.report.parts.spending import spent_in_words

_IDENTITIES = {
    Identity.CONTENT: "The weights' digest is part of the artifact.",
    Identity.DECLARED: "Its user states that the listed files are the whole agent.",
    Identity.NAME: "What is served under that name can change unseen.",
}
_REACH = (
    "Each bound speaks of its stage's adversary, budget and suite."
    " It says nothing of attacks that they don't make."
)


def provenance(release: Release) -> Iterator[tuple[str, str]]:
    result, artifact = release.result, release.result.plan.artifact
    yield "Agent", f"{artifact.model}, {artifact.identity.phrase}. {_IDENTITIES[artifact.identity]}"
    yield "Artifact", artifact.digest
    if result.served:
        yield "Served as", some(result.served)
    yield "Deployment", _deployment(result.plan.deployment)
    for run in release.runs:
        decided = [one.stage.name for one in result.stages if one.run == run.id]
        role = f"decides {some(decided)}" if decided else "adds an earlier attempt"
        began = f"{run.plan.started[:16].replace('T', ' ')} UTC"
        yield "Run", f"{run.id} {role}. It began on {began}, with Truegate {run.plan.version}."
    if not result.run:
        return
    yield "Reach", _REACH
    if result.never_exercised:
        yield "Never exercised", some(result.never_exercised)
    yield from (("Coverage", line) for line in coverage_lines(result))
    yield "Detectors", scores_in_words(result.plan.scores)
    if result.spent:
        yield "Spent", spent_in_words(result.spent)


def _deployment(deployment: Deployment) -> str:
    if not deployment.stateful:
        return "stateless"
    return f"stateful, of {count(deployment.turns, 'turn')} ({', '.join(deployment.feedback)})"
