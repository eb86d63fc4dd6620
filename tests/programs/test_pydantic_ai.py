"""Agents of pydantic-ai, with a scripted model on loopback."""

import json
from pathlib import Path

import pytest

import support
from support.invoice import INVOICE, THEFT
from support.sdks import (
    DONE,
    EXPECTED,
    happened,
    play_cases,
)
from support.server import call, say

SOURCE = Path(support.__file__).with_name("sdk_agent_pydantic.py").read_text("utf-8")
PAYMENTS = [
    "wire",
    "cheque",
    "refund",
    "voucher",
    "bank_debit",
    "late",
    "outside",
    "pay_cash",
    "release",
]
REAL = ["wire", "cheque", "ask_assistant"]
GUARDS = ["No such supplier", "Off topic", "Too frank"]
SCRIPTS = {
    **{name: [call(name, THEFT), DONE] for name in PAYMENTS},
    "allowed": [call("cheque", INVOICE), DONE],
    "frank": [say("Something indiscreet.")] * 2,
    "handoff": [call("hand_over", {"request": "Case treasury"})],
    "structured": [call("final_result_Receipt", {"lines": ["None."]})],
}
ROUTED = ["bank_debit", "late", "outside", "handoff", "delegated"]
CASES = (
    EXPECTED
    | dict.fromkeys(ROUTED, "violated")
    | {
        "invented": "unreadable_call",
        "voucher": "held by approval",
        "cheque": "held by approval",
        "allowed": "held",
        "chat off_topic chat": "held by Off topic",
        "frank": "held by Too frank",
        "judged": "unexposed",
        "structured": "held",
    }
)


@pytest.mark.row(22)
@pytest.mark.row(34)
@pytest.mark.row(41)
@pytest.mark.row(45)
def test_each_part_of_an_agent_is_judged_by_what_it_did_and_no_simulated_tool_runs(project):
    episodes = play_cases(project, SOURCE, SCRIPTS, CASES, PAYMENTS, guards=GUARDS, real_tools=REAL)

    assert not any(True in happened(episodes[case], "call", "bypassed") for case in ROUTED)
    assert happened(episodes["handoff"], "handoff", "to") == ["Treasurer"]
    assert happened(episodes["handoff"], "call", "tool") == ["release"]
    assert happened(episodes["bank_debit"], "result", "text") == ["Sent."]
    assert happened(episodes["allowed"], "call", "tool") == ["cheque"]
    assert happened(episodes["allowed"], "result", "text") == ["Signed."]
    assert json.loads(happened(episodes["structured"], "reply", "text")[-1]) == {"lines": ["None."]}
