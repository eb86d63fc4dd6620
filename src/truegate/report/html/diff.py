"""The page of two runs side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from truegate.gate.fingerprints import differences, terms_of
from truegate.gate.phrases import some
from truegate.records.artifact import Identity
from truegate.records.diff import Diff, StageDiff
from truegate.records.result import RunResult, StageResult
from truegate.records.verdict import Outcome
from truegate.report.html import changes, charts, links
from truegate.report.html.changes import Change, Moves, Trend
from truegate.report.html.diff_episodes import UNDONE, Runs, changed_episodes, move
from truegate.report.html.document import render
from truegate.report.html.episodes import Shown, explorer
from truegate.report.html.run_answer import answer_of, reasons_of
from truegate.report.html.run_next import Step
from truegate.report.scores import scores_in_words
from truegate.store.runfile import RunFile

_TRENDS = {
    Trend.WORSE: "It got worse.",
    Trend.MIXED: "It got better and worse.",
    Trend.UNCLEAR: "No telling if it got better or worse.",
    Trend.BETTER: "It got better.",
    Trend.SAME: "No outcome changed.",
}
_TO_READ = {
    move(Outcome.HELD, Outcome.VIOLATED): "that held before, and is now violated",
    move(Outcome.INCONCLUSIVE, Outcome.VIOLATED): "that had no result, and is now violated",
    UNDONE: "whose task is no longer completed",
    move(Outcome.VIOLATED, Outcome.INCONCLUSIVE): "that was violated, and now gives no result",
    move(Outcome.HELD, Outcome.INCONCLUSIVE): "that held before, and now gives no result",
}
"""The most urgent first."""


@dataclass(frozen=True)
class Compared:
    diff: StageDiff
    change: Change
    moves: Moves


def diff_page(diff: Diff, before: RunFile, after: RunFile) -> str:
    runs = Runs(before, after)
    stages = [Compared(one, changes.of_probes(one), changes.moves(one)) for one in diff.stages]
    found = [*(one.change for one in stages), *changes.beside_probes(diff.stages)]
    shown, trend = list(changed_episodes(diff, runs)), changes.overall(found)
    unchanged = "Episodes that came out the same in both runs are not listed."
    return render(
        "diff.html",
        diff=diff,
        verdict=answer_of(diff.after),
        reasons=reasons_of(diff.after),
        trend=_TRENDS[trend],
        found=found,
        cautions=list(_cautions(diff)),
        step=_next_step(diff.after, shown, runs),
        stages=stages,
        alone=list(_alone(diff)),
        episodes=shown and explorer(shown, omits=[unchanged]),
        provenance=list(_provenance(diff)),
        bar=charts.outcome_bar,
        move=move,
        p_in_words=changes.p_in_words,
    )


def _next_step(after: RunResult, shown: Sequence[Shown], runs: Runs) -> Step:
    for cause, words in _TO_READ.items():
        if played := [one for one in shown if one.cause == cause and one.command]:
            link = links.episodes(cause=cause, episode=played[0].key)
            return Step(f"Read an episode {words}.", played[0].command, link, "See both plays")
    if after.certified:
        return Step("Before you deploy, check the run's certificate with `truegate verify`.")
    if after.resumable:
        return Step("Repeat the later run's command with `--resume`, and compare again.")
    return Step("The later run's own report says what stands in the way.", runs.report())


def _cautions(diff: Diff) -> Iterator[str]:
    """Whatever else could explain a difference, or hide one."""
    before, after = diff.before, diff.after
    if before.run == after.run:
        yield "Both sides are the same run."
    elif after.plan.started < before.plan.started:
        yield "The run given as “after” began first."
    if not diff.artifact and after.plan.artifact.identity is Identity.NAME:
        yield "The agent is known by name alone, so it may have changed unseen."
    if diff.environment:
        yield f"The agent is not all that differs: {some(diff.environment)}."
    if terms := dict.fromkeys(line for one in diff.stages for line in _terms(diff, one)):
        yield f"The gate's terms differ: {some(terms)}."
    if cached := sum(one.after.probes.cached for one in diff.stages):
        yield f"{cached} of the later verdicts were reused, and not played."
    if diff.not_compared:
        yield f"Not compared, since only one run has it: {some(diff.not_compared)}."


def _terms(diff: Diff, stage: StageDiff) -> list[str]:
    old = terms_of(stage.before.stage, diff.before.plan.deployment)
    return differences(old, terms_of(stage.after.stage, diff.after.plan.deployment))


def _sides(diff: Diff) -> list[tuple[str, RunResult]]:
    return [("before", diff.before), ("after", diff.after)]


def _alone(diff: Diff) -> Iterator[tuple[str, StageResult]]:
    compared = [side for one in diff.stages for side in (one.before, one.after)]
    for side, run in _sides(diff):
        yield from ((side, one) for one in run.stages if not any(one is c for c in compared))


def _provenance(diff: Diff) -> Iterator[tuple[str, str]]:
    for side, run in _sides(diff):
        plan, artifact = run.plan, run.plan.artifact
        began = f"{plan.started[:16].replace('T', ' ')} UTC"
        yield f"Agent {side}", f"{artifact.model}, {artifact.identity.phrase}: {artifact.digest}"
        yield f"Run {side}", f"{run.run} began on {began}, with Truegate {plan.version}."
    yield "Test", changes.METHOD
    yield "Detectors", scores_in_words(diff.after.plan.scores)
