"""What `verify` found."""

from truegate.records.artifact import Identity
from truegate.records.base import Json
from truegate.records.result import Gate
from truegate.release.verifying import Verified
from truegate.report.parts.decision import headlines
from truegate.report.parts.scores import scores_json
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_answer, print_scores

_SAME_AGENT = {
    Identity.CONTENT: "The agent is the certified one, down to its weights.",
    Identity.DECLARED: "The agent's files are the certified ones, and declared to be all of it.",
    Identity.NAME: "The agent is the certified one by name. What answers to that name may differ.",
}


def print_verified(page: Page, verified: Verified) -> None:
    if verified.outcome is Gate.PASS and verified.result:
        same = _SAME_AGENT[verified.result.plan.artifact.identity]
        lines = ["The certificate follows from its run files.", same, *headlines(verified.result)]
        print_answer(page, Gate.PASS, lines)
        page.line()
        print_scores(page, verified.result.plan.scores)
    else:
        print_answer(page, verified.outcome, (reason.message for reason in verified.reasons))


def verified_json(verified: Verified) -> dict[str, Json]:
    artifact = verified.result.plan.artifact if verified.result else None
    return {
        "outcome": verified.outcome,
        "reasons": verified.reasons,
        "artifact": artifact and artifact.digest,
        "identity": artifact and artifact.identity,
        "detectors": verified.result and scores_json(verified.result.plan.scores),
    }
