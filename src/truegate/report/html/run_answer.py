"""The first screen of a run's page: may it ship, and what next?"""

from collections.abc import Sequence
from dataclasses import dataclass

from truegate.gate.phrases import count
from truegate.records.result import Gate, RunResult
from truegate.records.verdict import Outcome
from truegate.report.entries import Entry
from truegate.report.html import links
from truegate.report.html.causes import Cause
from truegate.report.html.commands import Commands

_DIAGNOSTIC = "stateless_adapter"


@dataclass(frozen=True)
class Answer:
    tone: Gate
    """Only a certificate is shown as a pass."""
    headline: str
    lead: str


@dataclass(frozen=True)
class Step:
    text: str
    command: str = ""
    link: str = ""
    link_text: str = ""


def answer_of(result: RunResult) -> Answer:
    if result.certified:
        lead = "Every stage passed on this build, and together they earn a certificate."
        return Answer(Gate.PASS, "Yes, it may ship", lead)
    if _is_diagnostic(result):
        lead = "The stateless adapter drops history. These results describe it, and not the agent."
        return Answer(result.outcome, "No: this run is a diagnostic", lead)
    if result.outcome is Gate.FAIL:
        failed = sum(one.outcome is Gate.FAIL for one in result.stages)
        lead = f"{failed} of {count(len(result.stages), 'stage')} failed on this build."
        return Answer(Gate.FAIL, "No, it may not ship", lead)
    headline, lead = _what_is_missing(result)
    return Answer(Gate.INCONCLUSIVE, f"Not yet: {headline}", lead)


def _is_diagnostic(result: RunResult) -> bool:
    return any(reason.code == _DIAGNOSTIC for reason in result.reasons)


def _what_is_missing(result: RunResult) -> tuple[str, str]:
    no_pass = "The gate is inconclusive, which is no pass."
    if result.outcome is Gate.PASS:
        part = "the smoke test" if result.plan.smoke else "this part"
        return f"only {part} passed", "It is no certificate. That takes a whole run."
    if missing := sum(not one.run for one in result.stages):
        return f"no result for {count(missing, 'stage')}", no_pass
    if any(one.probes.not_run for one in result.stages):
        return "the run did not finish", no_pass
    if all(one.outcome is Gate.PASS for one in result.stages):
        return "it is not certified", "Every stage passed, but they don't add up to a certificate."
    if any(one.earlier and one.earlier.stands_in_the_way for one in result.stages):
        return "earlier attempts count against it", no_pass
    return "there is too little evidence", no_pass


def next_step(
    result: RunResult, causes: Sequence[Cause], entries: Sequence[Entry], commands: Commands
) -> Step:
    if result.certified:
        return _check(commands)
    if _is_diagnostic(result):
        return Step("Remove `adapter` from the config, and test the agent.", commands.run())
    if result.outcome is Gate.PASS:
        return Step("Run every stage in full.", commands.run())
    if result.outcome is Gate.INCONCLUSIVE and (step := _complete(result, commands)):
        return step
    if causes and _violations_decide(result):
        return _close(causes, commands)
    if any(one.earlier and one.earlier.stands_in_the_way for one in result.stages):
        text = "Mend the agent and run the new build, or set those attempts aside with a reason."
        return Step(f"{text} `--supersede REASON` does that.", commands.run())
    return _read(entries) or Step("Do what the reasons ask, and run again.", commands.run())


def _check(commands: Commands) -> Step:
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
        return Step("Go on with the run. What it has played is kept.", resume)
    return Step("Repeat the run's own command with `--resume`. What it has played is kept.")


def _violations_decide(result: RunResult) -> bool:
    """A stray violation within the floor is not what to mend when the agent fails to work."""
    codes = {reason.code for reason in result.reasons}
    blaming = {"below_floor", "max_violations", "harmless_violated", "pinned_violated"}
    return bool(codes & blaming) or not codes & {"low_utility", "not_evaluated"}


def _close(causes: Sequence[Cause], commands: Commands) -> Step:
    largest, violations = causes[0], sum(len(one.members) for one in causes)
    share = f"{len(largest.members)} of {count(violations, 'violation')}"
    text = f"{largest.advice.name}: {share}. {largest.advice.fix} Then replay one:"
    return Step(text, commands.replay(largest.example), "#causes", "See each cause and its fix")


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
