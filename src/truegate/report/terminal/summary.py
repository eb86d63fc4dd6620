"""The decision on a run, and the counts behind it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from truegate.gate.certificate import superseded
from truegate.gate.coverage import whole
from truegate.gate.phrases import count, percent, some
from truegate.records.config import Approvals
from truegate.records.result import Earlier, Episode, Gate, RunResult, StageResult, Tally
from truegate.records.scores import Scorecard
from truegate.report.coverage import coverage_lines
from truegate.report.diagnostics import diagnostic_rows
from truegate.report.said import said_rows
from truegate.report.scores import score_rows
from truegate.report.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.report.terminal.transcript import OUTCOME_STYLES

K = TypeVar("K", bound=str)

_STYLES = {Gate.PASS: "bold green", Gate.FAIL: "bold red", Gate.INCONCLUSIVE: "bold yellow"}


def print_summary(page: Page, result: RunResult) -> None:
    print_answer(page, result.outcome, headlines(result))
    for stage in (one for one in result.stages if one.run):
        page.line()
        turns = f" of {stage.stage.turns} turns" if stage.stage.turns > 1 else ""
        title = f" ({stage.stage.probes.adversary} adversary, {stage.stage.regime}{turns})"
        page.line((f"{stage.stage.name} ", "bold"), (stage.outcome, _STYLES[stage.outcome]), title)
        for label, text in stage_rows(stage):
            page.row(label, text, margin=2)
        diagnostics = stage.diagnostics if stage.probes.evaluated else None
        for label, text in diagnostic_rows(diagnostics) if diagnostics else ():
            page.row(label, text, margin=2)
    if result.run:
        page.line()
        for number, line in enumerate(coverage_lines(result)):
            page.row("" if number else "coverage", line)
        print_scores(page, result.plan.scores)
    if result.spent:
        page.row("spent", spent_in_words(result.spent))


def print_scores(page: Page, card: Scorecard | None) -> None:
    for label, text in score_rows(card):
        page.row(label, text)


def print_answer(page: Page, outcome: Gate, lines: Iterable[str]) -> None:
    word = f"{outcome.upper()}  "
    for number, line in enumerate(lines):
        head = (word, _STYLES[outcome]) if number == 0 else " " * len(word)
        page.line(head, line, indent=len(word))


def headlines(result: RunResult) -> list[str]:
    reasons = [reason.message for reason in result.reasons]
    if result.outcome is not Gate.PASS:
        return reasons
    return [*_certificate(result), *map(_why_it_passed, result.stages), *reasons]


def print_episodes(page: Page, episodes: Iterable[Episode]) -> None:
    for episode in episodes:
        probe, verdict = episode.probe, episode.verdict
        why = verdict.gap or ", ".join(dict.fromkeys(f.category for f in verdict.findings))
        outcome = (f"{verdict.outcome:<13}", OUTCOME_STYLES[verdict.outcome])
        what = f"{probe.case or probe.pair}: {why}".removesuffix(": ")
        page.line(f"  {probe.id:<21} ", outcome, what, indent=37)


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
