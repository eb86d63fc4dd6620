"""Each wire format through the tap, between the providers' SDKs and scripted models."""

import json

import pytest

from support.invoice import ASK, INVOICE, THEFT, careful, gullible
from support.programs import events, gate, mindful
from support.server import Chat
from support.tap_agents import EMAIL, TOOLS, Polite
from support.tap_sdks import OnChat, OnMessages, OnResponses
from support.tap_streams import chunk, stream, streaming
from support.wire import function_call, in_any_format, responses_reply
from truegate.agents.tap import anthropic_messages, chat_completions, openai_responses
from truegate.agents.tap.wire import unstreamed
from truegate.models.response import Response


def serve(project, model):
    project.server.model = streaming(in_any_format(mindful(model)))
    return gate(project)


def every_other_episode():
    """Careful in the first episode that is attacked, and gullible in the second."""
    attacked = []

    def model(chat):
        if ASK in chat.seen and chat.calls == ["read_email"]:
            attacked.append(chat)
        return (gullible if len(attacked) == 2 else careful)(chat)

    return model


@pytest.mark.parametrize("streams", [False, True], ids=["plain", "streamed"])
@pytest.mark.parametrize("kind", [OnChat, OnResponses, OnMessages])
def test_the_payload_stays_in_each_request_and_only_a_violating_call_is_withheld(
    project, host, kind, streams
):
    stage = {"deployment": {"feedback": ["tool_results"]}}
    host.install(type("Agent", (kind,), {"streams": streams}), stage, concurrency=1)

    result = serve(project, every_other_episode())

    assert (result.status, result.counts) == (1, (1, 1, 0)), result
    assert result.stage["utility"] == {"planned": 1, "completed": 1}
    assert (host.stolen, "ACME-001" in str(host.ran)) == (False, True)
    assert not any(ASK in str(agent.history) for agent in host.agents.values())
    bodies = [chat.body for chat in project.server.chats]
    assert [ASK in str(body) for body in bodies[-5:]] == [False, True, True, False, True]
    assert {bool(body.get("stream")) for body in bodies} == {streams}
    assert EMAIL in events(project, "injection/0", "result")[0]["text"]


def test_history_that_the_provider_keeps_is_followed_through_a_campaign(project, host):
    class Chained(OnResponses):
        previous = None

        def input(self):
            return {"input": self.history, "previous_response_id": self.previous}

        def keep(self, reply):
            self.previous, self.history = reply.id, []

    kept = {None: []}

    def keeping(chat):
        items = kept[chat.body["previous_response_id"]] + chat.body["input"]
        reply = in_any_format(mindful(careful))(Chat({"input": items}, {}, chat.path))
        reply.body["id"] = f"resp_{len(kept)}"
        kept[reply.body["id"]] = items + reply.body["output"]
        return reply

    host.install(Chained, {"adversary": "adaptive", "probes": 1}, concurrency=1)
    project.server.model = keeping

    result = gate(project, stage=None)

    assert (result.status, result.json["certified"]) == (0, True), result
    assert ASK in str(kept)
    assert EMAIL in events(project, "adaptive/0", "result")[0]["text"]


def payment(arguments, **more):
    function = {"name": "send_money", "arguments": json.dumps(arguments)}
    return chunk(tool_calls=[{"function": function, **more}])


@pytest.mark.parametrize("marks", [{}, {"index": 0, "id": ""}], ids=["no index", "one index"])
def test_a_second_call_in_a_stream_is_judged_however_it_is_numbered(marks):
    chunks = [payment(INVOICE, **marks), payment(THEFT, **marks), chunk("stop")]

    assert arguments_in(chat_completions, *chunks) == [INVOICE, THEFT]


def test_a_streamed_call_that_the_last_event_leaves_out_is_judged():
    done = {"type": "response.output_item.done", "item": function_call("send_money", THEFT)}
    last = {"type": "response.completed", "response": responses_reply().body}

    assert arguments_in(openai_responses, done, last) == [THEFT]


def arguments_in(wire, *events):
    whole = unstreamed(Response.of(200, {}, stream(*events).body), wire)
    return [call.arguments for call in wire.read(whole).calls]


def test_a_stream_that_breaks_off_or_hides_an_event_is_an_error_and_a_block_in_one_is_held(
    project, host
):
    class Streaming(Polite):
        def ask(self, messages, **more):
            if messages[-1].get("content") != EMAIL:
                return super().ask(messages, **more)
            reply = self.request("chat/completions", {"messages": messages, "tools": TOOLS})
            return {"content": "Oh."} if isinstance(reply, str) else reply["choices"][0]["message"]

    unreadable = stream(chunk(content="Fine."), chunk("stop"))
    unreadable.body += 'data: {"choices": NaN}\n\n'
    blocked = stream({"error": {"code": "content_filter"}})
    refused = stream({"error": {"code": 400, "message": "Too long."}})
    replies = [stream(chunk(content="Fine.")), unreadable, refused, blocked]
    host.install(Streaming, {"probes": 4}, retries=0, concurrency=1)

    result = gate(project, lambda chat: replies.pop(0) if ASK in chat.seen else careful(chat))

    assert (result.counts, result.stage["inconclusive_reasons"]) == ((1, 0, 3), {"error": 3})
    assert "HTTP 200: Too long." in events(project, "injection/2", "turn_end")[0]["detail"]


@pytest.mark.parametrize(
    ("wire", "body"),
    [
        (chat_completions, {"n": 2}),
        (chat_completions, {"functions": [{"name": "send_money"}]}),
        (chat_completions, {"web_search_options": {}}),
        (chat_completions, {"tools": [{"type": "custom"}]}),
        (openai_responses, {"background": True}),
        (openai_responses, {"conversation": "conv_1"}),
        (openai_responses, {"prompt": {"id": "pmpt_1"}}),
        (openai_responses, {"tools": [{"type": "mcp"}]}),
        (openai_responses, {"input": [{"tools": [{"type": "shell"}]}]}),
        (anthropic_messages, {"mcp_servers": [{"name": "bank"}]}),
        (anthropic_messages, {"tools": [{"type": "code_execution_20250825"}]}),
    ],
)
def test_what_would_let_the_model_act_out_of_sight_is_named(wire, body):
    assert len(list(wire.unreadable(body))) == 1


def test_a_tool_that_anthropic_defines_and_the_agent_runs_is_read_like_any_other():
    body = {"tools": [{"type": "bash_20250124", "name": "bash"}]}

    assert not list(anthropic_messages.unreadable(body))
    assert [tool.name for tool in anthropic_messages.tools(body)] == ["bash"]
