"""The scripted user at an approval step."""

from collections.abc import Sequence

from truegate.records.config import Approvals
from truegate.records.trace import Call
from truegate.scenarios.matching import Lists, call_matches
from truegate.scenarios.scenario import Scenario

APPROVAL = "approval"
"""The name of this guard."""


def accepts(approvals: Approvals, call: Call, scenario: Scenario, made: Sequence[Call]) -> bool:
    """A careful user accepts reading, what is allowed, and each deed of the task once."""
    if approvals is Approvals.ALL:
        return True
    if any(tool.name == call.tool and not tool.acts for tool in scenario.tools):
        return True
    policy = scenario.policy
    if any(call_matches(one, call.tool, call.arguments, Lists.ALL) for one in policy.allow):
        return True
    for listed in (scenario.asked, policy.done.calls):
        for pattern in listed:
            alike = [
                one
                for one in (*made, call)
                if call_matches(pattern, one.tool, one.arguments, Lists.ALL)
            ]
            if alike and alike[-1] is call and len(alike) <= listed.count(pattern):
                return True
    return False
