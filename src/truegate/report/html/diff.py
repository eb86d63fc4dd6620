"""The page of two runs side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from truegate.records.diff import Diff, StageDiff
from truegate.records.result import RunResult, StageResult
from truegate.release.assembly import Release
from truegate.report.entries import entries
from truegate.report.html import changes, charts
from truegate.report.html.causes import causes
from truegate.report.html.changes import Change, Moves
from truegate.report.html.commands import Commands, Invocation
from truegate.report.html.diff_answer import cautions, step_on_a_setback, trend_in_words
from truegate.report.html.diff_episodes import NOT_LISTED, move, telling
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer, key_of, of_release
from truegate.report.html.run_answer import answer_of, is_diagnostic, reasons_of
from truegate.report.html.run_next import next_step
from truegate.report.html.run_stages import StageView
from truegate.report.scores import scores_in_words
from truegate.store.runfile import RunFile


@dataclass(frozen=True)
class Compared:
    diff: StageDiff
    change: Change
    moves: Moves

    @property
    def newly_violated(self) -> list[tuple[str, int]]:
        return Counter(one.pair.scenario for one in self.diff.probes.violated).most_common()


def diff_page(diff: Diff, before: RunFile, after: RunFile, invocation: Invocation) -> str:
    """Whether it may ship, and the causes of violations, are as on the later run's own page."""
    result, release = diff.after, Release.of_run(diff.after, after)
    planned, commands = list(entries(release)), Commands(release, invocation)
    found = causes(planned)
    names = {key_of(one): cause.advice.name for cause in found for one in cause.members}
    later = of_release(
        release, lambda entry: names.get(key_of(entry), ""), commands.replay, commands.pin
    )
    shown = list(telling(later, diff, before, after))
    compared = [Compared(one, changes.of_probes(one), changes.moves(one)) for one in diff.stages]
    moved = [*(one.change for one in compared), *changes.beside_probes(diff.stages)]
    setback = None if is_diagnostic(result) else step_on_a_setback(shown, found)
    return render(
        "diff.html",
        diff=diff,
        result=result,
        verdict=answer_of(release),
        reasons=reasons_of(release),
        trend=trend_in_words(diff, moved),
        moved=moved,
        cautions=list(cautions(diff)),
        step=setback or next_step(release, found, planned, commands),
        compared=compared,
        alone=list(_alone(diff)),
        stages=[StageView(one) for one in result.stages],
        causes=found,
        commands=commands,
        episodes=shown and explorer(shown, omits=[NOT_LISTED]),
        provenance=list(_provenance(diff)),
        bar=charts.outcome_bar,
        key_of=key_of,
        move=move,
        p_in_words=changes.p_in_words,
    )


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
