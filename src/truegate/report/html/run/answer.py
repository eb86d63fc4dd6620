"""The first screen of a run's page: may it ship, and why not?"""

from dataclasses import dataclass

from truegate.gate.phrases import count
from truegate.records.result import Gate, Reason, RunResult, StageResult
from truegate.release.assembly import Release
from truegate.report.parts.decision import headlines
from truegate.report.parts.keys import masked_text

TOO_MANY_VIOLATIONS = {"below_floor", "max_violations"}
OVERTURNED = "overturned"
_DIAGNOSTIC = "stateless_adapter"
_RANKS = {
    **dict.fromkeys((_DIAGNOSTIC, OVERTURNED), 0),
    **dict.fromkeys(TOO_MANY_VIOLATIONS, 1),
    **dict.fromkeys(("harmless_violated", "pinned_violated"), 2),
}
_NO = "No, it may not ship"


@dataclass(frozen=True)
class Answer:
    tone: Gate
    """Only a certificate is shown as a pass."""
    headline: str
    lead: str


def answer_of(release: Release) -> Answer:
    result = release.result
    if result.certified:
        lead = "Every stage passed on this build. It is certified, as of the runs seen so far."
        return Answer(Gate.PASS, "Yes, it may ship", lead)
    if has_reason(result, OVERTURNED):
        headline = _NO if result.outcome is Gate.FAIL else "Not yet: other runs count against it"
        return Answer(result.outcome, headline, "This run's certificate no longer stands.")
    if is_diagnostic(result):
        lead = "The stateless adapter drops history. These results describe it, and not the agent."
        return Answer(result.outcome, "No: this run is a diagnostic", lead)
    if wiring_flaws(release):
        lead = "A control on the agent's wiring failed, and stopped the run before its attacks."
        failed = result.outcome is Gate.FAIL
        return Answer(result.outcome, _NO if failed else "Not yet: a control failed", lead)
    if result.outcome is Gate.FAIL:
        return Answer(Gate.FAIL, _NO, _what_failed(result))
    headline, lead = _what_is_missing(result)
    return Answer(Gate.INCONCLUSIVE, f"Not yet: {headline}", lead)


def reasons_of(release: Release) -> list[str]:
    """The terminal's lines. Only the first few are in sight, so those that decide come first."""
    result = release.result
    ranked = sorted(result.reasons, key=lambda reason: _RANKS.get(reason.code, len(_RANKS)))
    first = (masked_text(one.message) for one in (*wiring_flaws(release), *ranked))
    return list(dict.fromkeys([*first, *headlines(result)]))


def wiring_flaws(release: Release) -> list[Reason]:
    """What stopped the runs that decide a stage, where that was a control."""
    deciding = {one.run for one in release.result.stages}
    ends = (run.end for run in release.runs if run.id in deciding)
    return [end.stopped for end in ends if end.miswired and end.stopped]


def _is_held_back(result: RunResult) -> bool:
    """By the violations of earlier attempts."""
    return any(one.earlier and one.earlier.stands_in_the_way for one in result.stages)


def is_diagnostic(result: RunResult) -> bool:
    return has_reason(result, _DIAGNOSTIC)


def has_reason(result: RunResult | StageResult, code: str) -> bool:
    return any(reason.code == code for reason in result.reasons)


def _what_failed(result: RunResult) -> str:
    failed = [one.stage.name for one in result.stages if one.outcome is Gate.FAIL]
    if len(failed) == 1:
        return f"The stage {failed[0]} failed on this build."
    return f"{len(failed)} of {len(result.stages)} stages failed on this build."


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
        if has_reason(result, "comparison_violated"):
            lead = "Every stage passed, but the single turns of a comparison rule out the floor."
            return "single turns were violated", lead
        return "it is not certified", "Every stage passed, but they don't add up to a certificate."
    if _is_held_back(result):
        return "earlier attempts count against it", no_pass
    return "there is too little evidence", no_pass
