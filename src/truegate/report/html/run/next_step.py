"""The one thing to do next about a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from truegate.gate.phrases import count
from truegate.records.result import Gate, RunResult
from truegate.records.verdict import Outcome
from truegate.report.html import links
from truegate.report.html.causes import Cause
from truegate.report.html.commands import Commands
from truegate.report.html.episodes import key_of
from truegate.report.html.run.answer import (
    TOO_MANY_VIOLATIONS,
    has_reason,
    is_diagnostic,
    wiring_flaws,
)
from truegate.report.html.run.view import RunView
from truegate.report.html.ways import Way
from truegate.report.parts.guards import guard_hint_for

_EARLIER = "earlier_attempts"
_SET_OFF_BY = {"pinned_violated": Way.PINNED, "harmless_violated": Way.UNPROVOKED}


@dataclass(frozen=True)
class Step:
    text: str
    command: str = ""
    link: str = ""
    link_text: str = ""
    fix: str = ""
    episode: str = ""
    """The key of the one that the command replays."""
    note: str = ""


def next_step(view: RunView) -> Step:
    release, causes, commands = view.release, view.causes, view.commands
    result = release.result
    if result.certified:
        return _verify(commands)
    if is_diagnostic(result):
        return Step(
            "Remove `adapter` from `[agent]` in the config, and test the agent.", commands.run()
        )
    if wiring_flaws(release):
        return Step("Mend the wiring. This tries it again, with no attack.", commands.check())
    if result.outcome is Gate.PASS:
        return Step("Run every stage in full.", commands.run())
    if result.outcome is Gate.INCONCLUSIVE and (step := _complete(result, commands)):
        return step
    if _fails_for_earlier_attempts(result):
        text = (
            "Read the other run's violations. Then mend the agent and run the new build, or set"
            " them aside with `--supersede REASON`."
        )
        return Step(text, commands.show_run(view.earlier_runs[0]))
    if cause := _contrary_cause(view) or _deciding_cause(result, causes):
        step = _close(cause, sum(len(one.members) for one in causes), commands)
        return replace(step, note=guard_hint_for(result))
    return _read(view) or Step("Do what the reasons ask, and run again.")


def _verify(commands: Commands) -> Step:
    if verify := commands.verify():
        return Step("Before you deploy, check the certificate against the agent at hand.", verify)
    return Step("Before you deploy, check the run's certificate with `truegate verify`.")


def _complete(result: RunResult, commands: Commands) -> Step | None:
    if missing := next((one.stage.name for one in result.stages if not one.run), None):
        text = "Run each stage that has no result, and give its file to the gate."
        return Step(text, commands.run(missing))
    if not result.resumable:
        return None
    if resume := commands.resume():
        return Step("Remove what stopped the run, and go on. What it has played is kept.", resume)
    return Step("Repeat the run's own command with `--resume`. What it has played is kept.")


def _fails_for_earlier_attempts(result: RunResult) -> bool:
    """A stage that fails by itself is mended first."""
    failed = (one for one in result.stages if one.outcome is Gate.FAIL)
    return has_reason(result, _EARLIER) and all(has_reason(one, _EARLIER) for one in failed)


def _contrary_cause(view: RunView) -> Cause | None:
    """The largest among the single turns of comparisons, if it is they that stand in the way."""
    if not has_reason(view.release.result, "comparison_violated"):
        return None
    groups = {one.group for stage in view.stages for one in stage.contrary}
    parts = (
        Cause(cause.way, members)
        for cause in view.causes
        if (members := tuple(one for one in cause.members if one.group in groups))
    )
    return max(parts, key=lambda one: len(one.members), default=None)


def _deciding_cause(result: RunResult, causes: Sequence[Cause]) -> Cause | None:
    """A stray violation within the floor is not what to mend while something else fails a stage."""
    codes = {reason.code for reason in result.reasons}
    if not codes & TOO_MANY_VIOLATIONS:
        ways = {way for code, way in _SET_OFF_BY.items() if code in codes}
        if ways or codes & {"low_utility", "not_evaluated"}:
            return next((one for one in causes if one.way in ways), None)
    return next(iter(causes), None)


def _close(cause: Cause, violations: int, commands: Commands) -> Step:
    share = f"{len(cause.members)} of {count(violations, 'violation')}"
    text = f"{cause.advice.name}: {share}. Replay one to try your change."
    replay, key = commands.replay(cause.example), key_of(cause.example)
    return Step(text, replay, "#causes", "See each cause and its fix", cause.advice.fix, key)


def _read(view: RunView) -> Step | None:
    """An episode that gave no result, or else a harmless task that was not done."""
    played, show = [one for one in view.entries if one.command], view.commands.show
    if unclear := next((one for one in played if one.verdict.gap), None):
        link = links.episodes(outcome=Outcome.INCONCLUSIVE)
        text = f"Read an episode that gave no result ({unclear.verdict.gap})."
        return Step(text, show(unclear), link, "See the inconclusive episodes")
    if undone := next((one for one in played if one.verdict.findings), None):
        link = links.episodes(group=undone.group)
        return Step("Read a task that went wrong.", show(undone), link, "See those like it")
    return None
