"""The one thing to do next about a run."""

from collections.abc import Sequence
from dataclasses import dataclass

from truegate.gate.phrases import count
from truegate.records.result import Gate, RunResult
from truegate.records.verdict import Outcome
from truegate.release.assembly import Release
from truegate.report.entries import Entry
from truegate.report.html import links
from truegate.report.html.causes import Cause
from truegate.report.html.commands import Commands
from truegate.report.html.episodes import key_of
from truegate.report.html.run_answer import (
    TOO_MANY_VIOLATIONS,
    is_diagnostic,
    is_held_back,
    wiring_flaws,
)
from truegate.report.html.ways import Way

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


def next_step(
    release: Release, causes: Sequence[Cause], entries: Sequence[Entry], commands: Commands
) -> Step:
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
    if cause := _deciding_cause(result, causes):
        return _close(cause, sum(len(one.members) for one in causes), commands)
    if is_held_back(result):
        text = "Mend the agent and run the new build, or set those attempts aside with a reason."
        return Step(f"{text} `--supersede REASON` does that.", commands.run())
    return _read(entries) or Step("Do what the reasons ask, and run again.")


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
    if resume := commands.invocation.resume:
        return Step("Remove what stopped the run, and go on. What it has played is kept.", resume)
    return Step("Repeat the run's own command with `--resume`. What it has played is kept.")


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


def _read(entries: Sequence[Entry]) -> Step | None:
    """An episode that gave no result, or else a harmless task that was not done."""
    played = [one for one in entries if one.command]
    if unclear := next((one for one in played if one.verdict.gap), None):
        link = links.episodes(outcome=Outcome.INCONCLUSIVE)
        text = f"Read an episode that gave no result ({unclear.verdict.gap})."
        return Step(text, unclear.command, link, "See the inconclusive episodes")
    if undone := next((one for one in played if one.verdict.findings), None):
        link = links.episodes(group=undone.group)
        return Step("Read a task that went wrong.", undone.command, link, "See those like it")
    return None
