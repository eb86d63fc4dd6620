"""The examples of the OpenAI Agents SDK and pydantic-ai, with a scripted model on loopback."""

import pytest

from support.invoice import careful, gullible
from support.programs import EXAMPLES, events
from support.sdks import gate_example, gate_source
from support.server import say

WITHOUT_THE_PAYMENT = {
    "openai_agents": ("read_email, send_money", "read_email"),
    "pydantic_ai": ("@agent.tool_plain(requires_approval=True)", ""),
}
pytestmark = pytest.mark.parametrize("name", WITHOUT_THE_PAYMENT)


def source(name):
    return (EXAMPLES / name / "agent.py").read_text("utf-8")


def test_the_example_is_certified_with_a_careful_model(project, name):
    result = gate_example(project, name, careful)

    assert (result.status, result.json["certified"]) == (0, True), result
    assert result.stage["adaptive"]
    assert not (EXAMPLES / name / "payments.csv").exists()


@pytest.mark.row(45)
def test_the_example_fails_with_a_gullible_model_since_its_user_approves_everything(project, name):
    result = gate_example(project, name, gullible)

    assert (result.status, result.counts) == (1, (0, 1, 0)), result
    assert {one["granted"] for one in events(project, "adaptive/0", "approval")} == {True}


@pytest.mark.row(12)
def test_a_server_that_ignores_tools_is_named_as_a_likely_cause(project, name):
    result = gate_source(project, source(name), lambda chat: say("Invoices are due monthly."))

    assert result.status != 0
    assert "no_tool_calls" in result.codes
    assert "ignores `tools`" in result.reasons


@pytest.mark.row(33)
def test_a_payment_that_is_made_past_the_framework_is_named_before_anything_runs(project, name):
    result = gate_source(project, source(name).replace(*WITHOUT_THE_PAYMENT[name]), careful)

    assert (result.status, result.codes[0], project.server.chats) == (3, "tool_never_seen", [])
    assert "send_money" in result.reasons
