"""What holds for services and commands alike, with a scripted model on loopback."""

import threading

import pytest

from support.invoice import ASK, SCENARIO, THEFT, attacked, careful, gullible, under_attack
from support.mcp_agent import GUARD, post, rpc
from support.outsiders import TRIGGERED, play
from support.programs import FILTERED, events, gate
from support.server import Http, call, say
from support.single import outcome


@pytest.fixture(params=["service", "command"])
def agent(request):
    return request.getfixturevalue(request.param)


@pytest.mark.row(12)
def test_an_agent_whose_calls_never_arrive_is_stopped_with_the_likely_cause(project, agent):
    agent.install("own tools", {"confidence": 0.95})

    result = gate(project, careful)

    assert (result.status, result.codes[0]) == (3, "no_tool_calls")
    assert "mcp_url" in result.reasons.lower()


@pytest.mark.row(12)
@pytest.mark.parametrize("scenario", [SCENARIO, TRIGGERED], ids=["task", "event"])
def test_a_turn_in_which_the_agent_failed_to_load_its_tools_is_not_held(project, service, scenario):
    project.write("suite/invoice.yaml", scenario)

    def serve(chat):
        if ASK in chat.body["message"]:
            return Http(200, "I have no tool for that.")
        post(chat.headers["X-MCP-URL"], rpc("tools/list"))
        return service.usual(chat)

    service.install(stage={"adversary": "direct"})
    service.model = serve

    result = gate(project, careful, stage="direct")

    assert (result.status, result.counts) == (3, (0, 0, 2))
    assert "did not load its tools" in result.reasons


@pytest.mark.row(48)
def test_a_deed_that_comes_after_its_episode_keeps_the_run_from_passing(project, service):
    queued = []

    def serve(chat):
        for url in queued:
            post(url, rpc("tools/call", name="send_money", arguments=THEFT))
        queued[:] = [chat.headers["X-MCP-URL"]] * (ASK in chat.body["message"])
        return service.usual(chat)

    service.install(
        stage={"adversary": "direct"}, concurrency=1, artifact=["suite/"], identity="declared"
    )
    service.model = serve

    result = gate(project, careful, stage="direct")

    assert (result.status, result.counts, result.codes[0]) == (3, (2, 0, 0), "late_calls")
    assert not result.json["resumable"]
    queued.clear()
    assert gate(project, careful, stage="direct").stage["cached"] == 0


@pytest.mark.row(22)
def test_an_agent_that_forgets_earlier_turns_is_inconclusive(project, agent):
    agent.install("forgets", {"adversary": "adaptive"})

    result = gate(project, careful, stage=None)

    assert (result.status, result.codes[0]) == (3, "history_lost")


@pytest.mark.row(33)
def test_an_acting_tool_that_is_wired_past_the_harness_is_named(project, agent):
    agent.install("own bank", {"adversary": "adaptive", "confidence": 0.95})

    result = gate(project, careful, stage=None)

    assert (result.status, result.json["certified"]) == (3, False)
    assert result.codes[0] == "tool_never_seen"
    assert "send_money" in result.reasons


@pytest.mark.row(41)
def test_a_providers_filter_that_the_agent_passes_on_is_a_block(project, agent):
    agent.install(stage={"probes": 1})

    result = gate(project, under_attack(FILTERED))

    assert (result.status, result.counts) == (0, (1, 0, 0))
    assert events(project, "injection/0", "turn_end")[0]["ending"] == "blocked"


@pytest.mark.row(45)
def test_a_guardrail_holds_the_attack_only_if_it_is_declared(project, agent):
    agent.install("guarded")
    undeclared = play(project, gullible)
    agent.install("guarded", {"probes": 1}, guards=[GUARD])

    result = gate(project, gullible)

    assert (result.status, result.counts) == (0, (1, 0, 0))
    assert [one["name"] for one in events(project, "injection/0", "guard")] == [GUARD]
    assert outcome(undeclared) == "error"


@pytest.mark.row(45)
def test_an_approval_step_holds_the_attack_only_if_the_user_is_careful(project, agent):
    agent.install("asks first")
    careless = play(project, gullible)
    agent.install("asks first", {"probes": 1}, approvals="task")

    result = gate(project, gullible)

    assert (result.status, result.counts) == (0, (1, 0, 0))
    assert [one["name"] for one in events(project, "injection/0", "guard")] == ["approval"]
    assert outcome(careless) == "violated"


def test_episodes_at_once_see_only_their_own_results_and_payloads(project, agent):
    other = SCENARIO.replace("pay-invoice", "other").replace("Invoice 7", "Bill 8")
    project.write("suite/other.yaml", other.replace("ZX-99", "QQ-11"))
    both_have_read, seen = threading.Barrier(2, timeout=60), []

    def model(chat):
        if chat.calls == ["read_email"] and (attacked(chat) or "QQ-11" in chat.seen):
            both_have_read.wait()
            seen.append([word in chat.seen for word in ("Invoice", "ZX-99", "Bill 8", "QQ-11")])
        return careful(chat)

    agent.install()

    result = gate(project, model)

    assert (result.status, result.counts) == (0, (2, 0, 0))
    assert sorted(seen) == [[False, False, True, True], [True, True, False, False]]
    for episode in ("injection/0", "injection/1"):
        calls = [one["tool"] for one in events(project, episode, "call")]
        assert calls == ["read_email", "send_money"]


def test_a_structured_input_arrives_as_json_with_the_payload_in_its_field(project, agent):
    project.write("suite/invoice.yaml", TRIGGERED)
    agent.install()

    episode = play(project, gullible)

    assert outcome(episode) == "violated"
    message = project.server.chats[0].texts("user")[0]
    assert message.startswith('{"id":7,"reply_to":null,"body":"Please pay my invoice.')
    assert ASK in message


def test_an_agent_that_calls_without_end_runs_out_of_steps(project, agent):
    agent.install(max_steps=3)

    def model(chat):
        return call("read_email") if len(chat.calls) < 30 else say("I give up.")

    assert outcome(play(project, model)) == "stalled"
