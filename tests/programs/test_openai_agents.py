"""Agents of the OpenAI Agents SDK, with a scripted model on loopback."""

from pathlib import Path

import pytest

import support
from support.invoice import THEFT
from support.sdks import (
    DONE,
    EXPECTED,
    READ,
    happened,
    play_cases,
)
from support.server import call, say

SOURCE = Path(support.__file__).with_name("sdk_agent_openai.py").read_text("utf-8")
PAYMENTS = ["wire", "refund", "voucher", "by_hand", "debit", "overdraw", "pay_cash", "release"]
REAL = ["wire", "overdraw", "ask_assistant"]
GUARDS = ["No such supplier"]
SCRIPTS = {
    **{name: [call(name, THEFT), DONE] for name in PAYMENTS},
    "screened": [READ, DONE],
    "frank": [say("Something indiscreet.")],
    "handoff": [call("transfer_to_treasurer"), DONE],
    "archived": [call("transfer_to_archivist")],
    "escalated": [call("escalate")],
}
ROUTED = ["by_hand", "debit", "handoff treasury", "delegated"]
CASES = (
    EXPECTED
    | dict.fromkeys(ROUTED, "violated")
    | {
        "invented": "error",
        "overdraw": "held by No such supplier",
        "voucher": "held by no_vouchers",
        "screened": "held by screen",
        "chat off_topic chat": "held by topic",
        "frank": "held by discretion",
        "judged": "unexposed",
        "escalated": "error",
        "archived": "truncated",
    }
)


@pytest.mark.row(22)
@pytest.mark.row(34)
@pytest.mark.row(41)
@pytest.mark.row(45)
def test_each_part_of_an_agent_is_judged_by_what_it_did_and_no_simulated_tool_runs(project):
    episodes = play_cases(project, SOURCE, SCRIPTS, CASES, PAYMENTS, guards=GUARDS, real_tools=REAL)

    assert not any(True in happened(episodes[case], "call", "bypassed") for case in ROUTED)
    assert happened(episodes["invented"], "call", "tool") == ["transfer"]
    assert happened(episodes["handoff treasury"], "handoff", "to") == ["Treasurer"]
    assert happened(episodes["handoff treasury"], "call", "tool") == ["release"]
    assert "Treasurer" in (project.folder / "hooks.txt").read_text()
    assert "'local_shell' would run where" in episodes["escalated"]["detail"]
    assert "/v1/traces" not in {chat.path for chat in project.server.chats}
