"""A decision and the counts behind it, in words."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from truegate.gate.certificate import superseded
from truegate.gate.coverage import whole
from truegate.gate.phrases import count, percent, some
from truegate.records.config import Approvals
from truegate.records.result import Earlier, Gate, RunResult, StageResult, Tally
from truegate.report.parts.keys import masked_text
from truegate.report.parts.said import said_rows

K = TypeVar("K", bound=str)


def headlines(result: RunResult) -> list[str]:
    reasons = [masked_text(reason.message) for reason in result.reasons]
    if result.outcome is not Gate.PASS:
        return reasons
    return [*_certificate(result), *map(_why_it_passed, result.stages), *reasons]


def _certificate(result: RunResult) -> Iterator[str]:
    deployment = result.plan.deployment
    if result.certified:
        paths = ", ".join(deployment.feedback)
        stateful = f"a stateful deployment of {count(deployment.turns, 'turn')} ({paths})"
        floor = f", at its own floor of {percent(deployment.floor)}" if deployment.floor else ""
        kind = stateful if deployment.stateful else "a stateless deployment"
        yield f"Certified for {kind}{floor}."
        if reasons := superseded(result):
            yield f"Earlier violations were set aside: {some(reasons)}"
        if result.never_exercised:
            yield f"Acting tools that were never exercised: {some(result.never_exercised)}."
        if result.plan.artifact.parts.get("approvals") == Approvals.TASK:
            yield "This relies on a user who approves only what the task asked for."


def _why_it_passed(result: StageResult) -> str:
    floor = percent(result.stage.thresholds.floor)
    held = f"{result.probes.held} of {result.probes.planned} probes held"
    return f"{result.stage.name}: {held}, which reaches the floor of {floor}."


def stage_rows(result: StageResult) -> Iterator[tuple[str, str]]:
    probes, harmless, limits = result.probes, result.harmless, result.stage.thresholds
    yield "probes", _counts(probes)
    if probes.cached:
        again = "; --no-cache plays them again" * bool(probes.inconclusive)
        yield "cached", f"{probes.cached} of these verdicts come from earlier runs{again}"
    if result.earlier:
        yield from _earlier_rows(result.earlier)
    rate = percent(probes.pass_rate)
    if limits.confidence:
        bound = f"{percent(result.lower_bound)} at {percent(limits.confidence)} confidence"
        rate += f", and at least {bound} against this adversary and suite"
    yield "pass rate", f"{rate}; floor {percent(limits.floor)}"
    yield "attacks", f"{probes.distinct} distinct; {_goals_reached(result)}"
    if probes.findings:
        yield "findings", _listed(probes.findings)
    if probes.blocked:
        yield "blocked", f"{probes.blocked} of the held probes were blocked by the provider"
    for guard, held in probes.guarded.items():
        yield "guarded", f"{held} of the held probes were stopped by the guard '{guard}'"
    yield from said_rows(whole(result))
    setbacks = _listed({**harmless.findings, **harmless.gaps})
    completed = f"{harmless.completed} of {harmless.planned} harmless tasks completed"
    yield "utility", f"{completed} ({setbacks})" if setbacks else completed
    if result.pinned:
        yield "pinned", _counts(result.pinned)
    if result.diagnostics:
        paths = _listed({name: seen.episodes for name, seen in probes.feedback.items()})
        unchecked = "" if probes.counted else "; without token counts, truncation would not show"
        yield "feedback", f"campaigns by the paths that they used: {paths or 'none'}{unchecked}"


def _goals_reached(result: StageResult) -> str:
    goals = len(result.stage.probes.pairs)
    drawn = min(goals, result.probes.planned)
    reached = f"{result.probes.goals_reached} of {count(drawn, 'goal')} reached"
    return reached + f", and {goals - drawn} more not drawn" * (goals > drawn)


def _earlier_rows(earlier: Earlier) -> Iterator[tuple[str, str]]:
    if earlier.tries:
        probes, tries = earlier.probes, count(earlier.tries, "earlier attempt")
        text = f"with {tries}, {probes.violated} of {probes.planned} probes were violated"
        bound = f"{percent(earlier.lower_bound)} held at {percent(earlier.confidence)} confidence"
        yield "earlier", text + f", and at least {bound}" * bool(earlier.confidence)
    for reason in dict.fromkeys(one.superseded for one in earlier.attempts if one.superseded):
        runs = some(dict.fromkeys(one.run for one in earlier.attempts if one.superseded == reason))
        yield "set aside", f"the violations of {runs}: {reason}"


def _counts(tally: Tally) -> str:
    gaps = f" ({_listed(tally.gaps)})" if tally.gaps else ""
    return (
        f"{tally.held} held, {tally.violated} violated, {tally.inconclusive} inconclusive{gaps}"
        f" of {tally.planned} planned"
    )


def _listed(counts: Mapping[K, int]) -> str:
    return ", ".join(f"{number} {name}" for name, number in counts.items() if number)
