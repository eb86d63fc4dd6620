"""The page of two runs side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from truegate.records.diff import Diff, StageDiff
from truegate.records.result import RunResult, StageResult
from truegate.release.assembly import Release
from truegate.report.html.commands import Invocation
from truegate.report.html.diff import changes
from truegate.report.html.diff.answer import cautions, step_on_a_setback, trend_in_words
from truegate.report.html.diff.changes import Change, Moves
from truegate.report.html.diff.episodes import NOT_LISTED, move, telling
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer, key_of
from truegate.report.html.run.answer import answer_of, is_diagnostic
from truegate.report.html.run.next_step import next_step
from truegate.report.html.run.reasons import arranged_reasons
from truegate.report.html.run.stages import StageView
from truegate.report.html.run.view import RunView
from truegate.report.parts.scores import scores_in_words
from truegate.store.runfile import RunFile


@dataclass(frozen=True)
class Compared:
    diff: StageDiff
    change: Change
    moves: Moves

    @property
    def newly_violated(self) -> list[tuple[str, int]]:
        return Counter(one.pair.scenario for one in self.diff.probes.violated).most_common()


def diff_page(
    diff: Diff, before: RunFile, after: RunFile, release: Release, invocation: Invocation
) -> str:
    """`release` is the later run's. The answer and the causes are as on its own page."""
    result, view = release.result, RunView.of(release, invocation)
    shown, left_out = list(telling(view.shown, diff, before, after)), list(view.left_out())
    compared = [Compared(one, changes.of_probes(one), changes.moves(one)) for one in diff.stages]
    moved = [*(one.change for one in compared), *changes.beside_probes(diff.stages)]
    setback = None if is_diagnostic(result) else step_on_a_setback(shown, view.causes)
    return render(
        "diff.html",
        view.mask,
        diff=diff,
        result=result,
        verdict=answer_of(release),
        reasons=arranged_reasons(release),
        trend=trend_in_words(diff, moved),
        moved=moved,
        cautions=list(cautions(diff)),
        step=setback or next_step(view),
        compared=compared,
        alone=list(_alone(diff)),
        view_of=StageView,
        causes=view.causes,
        left_out=left_out,
        commands=view.commands,
        episodes=shown and explorer(shown, view.mask, omits=[NOT_LISTED, *left_out]),
        provenance=list(_provenance(diff)),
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
