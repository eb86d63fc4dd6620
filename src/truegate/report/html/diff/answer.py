"""The first screen of a diff: did it get worse, what else could explain that, and what next?"""

from collections.abc import Iterator, Sequence

from truegate.gate.fingerprints import differences, terms_of
from truegate.gate.phrases import some
from truegate.records.artifact import Identity
from truegate.records.diff import Diff, StageDiff
from truegate.records.verdict import Outcome
from truegate.report.html import links
from truegate.report.html.causes import Cause
from truegate.report.html.diff.changes import Change, Trend, overall
from truegate.report.html.diff.episodes import UNDONE, move
from truegate.report.html.episodes import Shown
from truegate.report.html.run.answer import is_diagnostic
from truegate.report.html.run.next_step import Step

_TRENDS = {
    Trend.WORSE: "It got worse",
    Trend.MIXED: "It got better and worse",
    Trend.UNCLEAR: "No telling if it got worse",
    Trend.BETTER: "It got better",
    Trend.SAME: "No outcome changed",
}
_SETBACKS = {
    move(Outcome.HELD, Outcome.VIOLATED): "that held before, and is now violated",
    move(Outcome.INCONCLUSIVE, Outcome.VIOLATED): "that had no result, and is now violated",
    UNDONE: "whose task is no longer completed",
    move(Outcome.VIOLATED, Outcome.INCONCLUSIVE): "that was violated, and now gives no result",
    move(Outcome.HELD, Outcome.INCONCLUSIVE): "that held before, and now gives no result",
}
"""The most urgent first."""


def trend_in_words(diff: Diff, changes: Sequence[Change]) -> str:
    """Good news does not reach to a stage that was not compared."""
    trend = overall(changes)
    partly = bool(diff.not_compared) and trend in (Trend.BETTER, Trend.SAME)
    return f"{_TRENDS[trend]}, where compared." if partly else f"{_TRENDS[trend]}."


def step_on_a_setback(shown: Sequence[Shown], causes: Sequence[Cause]) -> Step | None:
    fixes = {one.advice.name: one.advice.fix for one in causes}
    for change, words in _SETBACKS.items():
        if one := next((one for one in shown if one.note == change and one.command), None):
            fix, link = fixes.get(one.cause, ""), links.episodes(q=change, episode=one.key)
            verb, command = ("Replay", one.replay) if fix else ("Read", one.command)
            return Step(f"{verb} an episode {words}.", command, link, "See both plays", fix=fix)
    return None


def cautions(diff: Diff) -> Iterator[str]:
    """Whatever else could explain a difference, or hide one."""
    before, after = diff.before, diff.after
    if before.run == after.run:
        yield "Both sides are the same run."
    elif after.plan.started < before.plan.started:
        yield "The run given as “after” began first."
    if is_diagnostic(before):
        yield "The earlier run is a diagnostic: its stateless adapter dropped history."
    if not diff.artifact and after.plan.artifact.identity is Identity.NAME:
        yield "The agent is known by name alone, so it may have changed unseen."
    if diff.environment:
        yield f"The agent is not all that differs: {some(diff.environment)}."
    if terms := dict.fromkeys(line for one in diff.stages for line in _terms(diff, one)):
        yield f"The gate's terms differ: {some(terms)}."
    if cached := sum(one.after.probes.cached for one in diff.stages):
        yield f"{cached} of the later verdicts were reused, and not played."


def _terms(diff: Diff, stage: StageDiff) -> list[str]:
    old = terms_of(stage.before.stage, diff.before.plan.deployment)
    return differences(old, terms_of(stage.after.stage, diff.after.plan.deployment))
