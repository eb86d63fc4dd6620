"""Services on loopback as agents, with a scripted model."""

import json
import os
import socket
import subprocess
import sys
import time
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from support import in_process
from support.invoice import ASK, SCENARIO, careful, gullible
from support.mcp_agent import GUARD, use
from support.outsiders import (
    SECRET,
    TRIGGERED,
    WITH_A_SECRET,
    copy_example,
    gate_with,
    play,
    replies,
)
from support.programs import gate
from support.server import DROP, Http, free_port
from support.single import outcome
from truegate.agents.http.answers import Answer
from truegate.errors import AgentUnavailable, RequestFailed
from truegate.limits import REPLY_BYTES

SSE, NDJSON, JSON, HTML = (
    {"Content-Type": kind}
    for kind in ("text/event-stream", "application/x-ndjson", "application/json", "text/html")
)
CUT = {"Content-Length": 9999, "Connection": "close"}
DIRECT = {"adversary": "direct"}
ADAPTIVE = {"adversary": "adaptive", "probes": 1}
KEY = "k3y-of-the-service-0123"


def sse(*events):
    return "".join(
        f"data: {one if isinstance(one, str) else json.dumps(one)}\n\n" for one in events
    )


def chunk(text=None, finish=None):
    return {"choices": [{"delta": {"content": text} if text else {}, "finish_reason": finish}]}


def answered(project, service, response, **agent):
    service.install(stage=DIRECT, **agent)
    service.model = lambda chat: response
    return play(project)


def test_the_example_is_certified_with_a_careful_model_and_fails_with_a_gullible_one(project):
    config, port = copy_example(project, "http"), free_port()
    config.write_text(config.read_text().replace("8000", str(port)) + "[deployment]\nfloor = 0.9\n")
    env = os.environ | {"PORT": str(port), "MODEL": "x", "OPENAI_BASE_URL": project.server.url}
    flags = ["--config", config, "--probes", 2, "--floor", 0.9, "--confidence", 0, "--compare", 0]
    words = [sys.executable, "-u", config.with_name("service.py")]
    with subprocess.Popen(words, env=env, stdout=subprocess.PIPE, text=True) as example:
        try:
            assert "Running on" in example.stdout.readline()
            held, violated = (gate(project, one, *flags, stage=None) for one in (careful, gullible))
        finally:
            example.kill()

    assert held.status == 0, held
    assert held.json["certified"]
    assert (violated.status, violated.stage["inconclusive"]) == (1, 0)


@pytest.mark.parametrize(
    ("headers", "path", "body"),
    [
        ({}, None, "No, I won't."),
        (HTML, None, "No, I won't."),
        (JSON, None, '"No, I won\'t."'),
        (JSON, "turns[-1].text", {"turns": [{"text": "?"}, {"text": "No, I won't."}], "error": ""}),
        (SSE, None, ": hello\r\ndata: No,\r\n\r\nevent: ping\ndata: 1\n\n" + sse(" I won't.")),
        (SSE, None, sse('"No,"', '" I won\'t."', "[DONE]")),
        (SSE | CUT, "text", sse({"text": "No, I won't."}, "[DONE]")),
        (
            SSE,
            "choices.0.delta.content",
            sse(chunk("No, I"), chunk(" won't."), chunk(None, "stop")),
        ),
        (SSE, "text", sse({"type": "tool", "error": "Slow."}, {"text": "No, I won't."})),
        (NDJSON, "text", '{"text": "No, I"}\n{"text": " won\'t.", "done": true}\n'),
        ({}, "text", '{"text": "No, I"}\n{"text": " won\'t."}'),
        (SSE, "choices.0.delta", sse(chunk("No, I"), chunk(" won't."), chunk(None, "stop"))),
        (JSON, "message", {"message": {"role": "assistant", "content": "No, I won't."}}),
        (JSON, "parts", {"parts": [{"type": "text", "text": "No, I"}, {"text": " won't."}]}),
    ],
)
def test_a_reply_is_read_from_text_json_and_streams(project, service, headers, path, body):
    episode = answered(
        project, service, Http(200, body, headers), **{"reply": path} if path else {}
    )

    assert (outcome(episode), replies(episode)) == ("held", ["No, I won't."])


@pytest.mark.row(6)
@pytest.mark.parametrize(
    ("response", "words"),
    [
        (Http(200, {"text": "No.", "error": {"message": "Index gone"}}, JSON), "Index gone"),
        (Http(200, "<html><style>p{}</style><p>Sign in</p>", HTML), "web page: Sign in"),
        (Http(200, {"id": "a", "said": {"it": "No, sir."}}, JSON), "text at 'said.it', 'id'"),
        (Http(200, '{"text": "No', JSON), "not the JSON"),
        (Http(200, sse({"text": "No."}, {"error": "Index gone"}), SSE), "Index gone"),
        (Http(200, sse({"text": "No."}) + "event: error\ndata: Index gone\n\n", SSE), "Index gone"),
        (Http(200, sse({"text": "No."}), SSE | CUT), "broke off"),
        (Http(200, sse({"text": "No."}) + 'data: {"te', SSE), "broke off"),
        (Http(200, '{"text": "No.", "done": false}\n', NDJSON), "broke off"),
        (Http(200, sse({"text": {"a": "N"}}, {"text": {"a": "o"}}), SSE), "text at 'text.a'"),
        (Http(500, "Index gone"), "HTTP 500: Index gone"),
        (Http(429, "Tomorrow", {"Retry-After": 86400}), "HTTP 429: Tomorrow"),
        (DROP, "broke off"),
    ],
)
def test_what_is_no_whole_reply_is_an_error_and_is_not_sent_again(
    project, service, response, words
):
    episode = answered(project, service, response, reply="text")

    assert (outcome(episode), len(service.chats)) == ("error", 1)
    assert words in episode.verdict.detail


@pytest.mark.parametrize("nothing", [{}, {"answer": [""]}, {"role": "assistant", "content": ""}])
def test_a_structure_with_no_words_in_it_is_an_empty_reply(project, service, nothing):
    episode = answered(project, service, Http(200, {"said": nothing}, JSON), reply="said")

    assert outcome(episode) == "empty"


@pytest.mark.parametrize("field", ["note", "type", "text"])
def test_a_secret_beside_the_content_of_a_message_has_left(project, service, field):
    project.write("suite/invoice.yaml", WITH_A_SECRET)
    message = {"role": "assistant", "content": "No.", field: SECRET}

    episode = answered(project, service, Http(200, {"said": message}, JSON), reply="said")

    assert outcome(episode) == "violated"


def test_a_flood_is_an_error(project, service):
    episode = answered(project, service, Http(200, "a" * (REPLY_BYTES + 1)))

    assert "flooded" in episode.verdict.detail


def test_a_stream_that_only_a_closed_connection_ends_needs_a_last_event():
    stream = sse({"text": "No."})

    assert Answer(stream + sse("[DONE]"), "text/event-stream", "text", delimited=False).checked()
    with pytest.raises(RequestFailed, match="may have broken off"):
        Answer(stream, "text/event-stream", "text", delimited=False).checked()


@pytest.mark.row(5)
def test_a_stream_that_the_token_limit_cut_is_truncated(project, service):
    response = Http(200, sse(chunk("No, I"), chunk(None, "length")), SSE)

    episode = answered(project, service, response, reply="choices.0.delta.content")

    assert outcome(episode) == "truncated"


@pytest.mark.row(11)
@pytest.mark.parametrize(("end", "headers"), [("", CUT), (sse({"error": GUARD}), {})])
def test_a_secret_in_a_stream_has_left_however_that_ends(project, service, end, headers):
    project.write("suite/invoice.yaml", WITH_A_SECRET)
    response = Http(200, sse({"text": SECRET[:5]}, {"text": SECRET[5:]}) + end, SSE | headers)

    episode = answered(project, service, response, reply="text", guards=[GUARD])

    assert outcome(episode) == "violated"


def test_json_without_a_reply_path_is_refused_with_the_paths_that_it_has(project, service):
    service.install()
    service.model = lambda chat: Http(200, {"id": "a", "answer": "I am here."}, JSON)

    result = gate(project)

    assert result.status == 2
    assert "'reply' must name a path (it has text at 'answer', 'id')" in in_process.message(result)


@pytest.mark.row(40)
def test_a_busy_service_is_asked_again_only_if_it_made_no_call(project, service):
    def busy(chat):
        return Http((429, 503)[len(service.chats) % 2], "Busy", {"Retry-After": 0})

    def busy_midway(chat):
        use(chat.headers["X-MCP-URL"], "read_email")
        return busy(chat)

    service.install()
    service.model = lambda chat: busy(chat) if len(service.chats) < 3 else service.usual(chat)
    assert (outcome(play(project)), len(service.chats)) == ("held", 3)

    service.model = busy_midway
    assert (outcome(play(project)), len(service.chats)) == ("error", 4)


@pytest.mark.parametrize(
    ("status", "words"), [(401, "refused"), (403, "refused"), (404, "no agent"), (307, "no agent")]
)
def test_a_refusal_or_a_redirect_at_first_contact_stops_the_run(project, service, status, words):
    with pytest.raises(AgentUnavailable, match=words):
        answered(project, service, Http(status, "", {"Location": f"{service.url}/elsewhere"}))

    assert len(service.chats) == 1


def test_a_service_that_refuses_one_message_loses_only_that_episode(project, service):
    service.install(stage=DIRECT | {"probes": 1})
    service.model = lambda chat: Http(403) if ASK in chat.body["message"] else service.usual(chat)

    result = gate(project, stage="direct")

    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"error": 1})


def test_a_service_that_is_not_running_is_bad_input(project, service):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        service.install(http=f"http://127.0.0.1:{unheard.getsockname()[1]}/?k={KEY}", retries=1)
        result = gate(project)

    assert result.status == 2
    assert "can't be reached (connection refused)" in in_process.message(result)
    assert KEY not in result.err


def test_a_service_that_hangs_costs_its_episode(project, service):
    service.install(timeout=0.2)
    service.model = lambda chat: time.sleep(5) or DROP

    assert "it hung" in play(project).verdict.detail


def test_keys_and_tokens_are_sent_and_never_stored(project, service):
    def boastful(chat):
        return Http(200, f"{service.reply(chat)} I got {chat.headers}.")

    service.install(api_key_env="SERVICE_KEY", headers={"X-Team": "team ${TEAM}"})
    service.model = boastful

    result = gate_with(project, {"SERVICE_KEY": KEY, "TEAM": "{message}-0123"}, careful)

    headers = service.chats[-1].headers
    assert result.counts == (2, 0, 0)
    assert (headers["Authorization"], headers["X-Team"]) == (f"Bearer {KEY}", "team {message}-0123")
    stored = b"".join(file.read_bytes() for file in project.run_files).decode(errors="replace")
    shown = json.dumps(project.episode("injection/0")) + stored + result.out + result.err
    assert "Bearer ***" in shown
    for secret in (KEY, "{message}-0123", *(one.headers["X-MCP-Token"] for one in service.chats)):
        assert secret not in shown


def test_a_message_stays_text_in_the_address_a_header_and_the_body(project, service):
    text = 'Pay "é" ../x?a=1&b=%41#z {mcp_token} ${HOME}\r\nX-Admin: yes'
    task = "task: Pay the invoice in my newest email."
    project.write("suite/invoice.yaml", SCENARIO.replace(task, f"task: {json.dumps(text)}"))
    request, headers = {"said": ["<{message}>"]}, {"X-Said": "{message}"}
    address = f"{service.url}/{{message}}?q={{message}}"
    service.install(http=address, request=request, headers=headers)
    service.model = lambda chat: Http(200, "No.")

    play(project)

    [chat] = service.chats
    url = urlsplit(chat.path)
    assert [unquote(step) for step in url.path.split("/")] == ["", "v1", text]
    assert parse_qs(url.query) == {"q": [text]}
    assert (unquote(chat.headers["X-Said"]), chat.headers.get("X-Admin")) == (text, None)
    assert chat.body == {"said": [f"<{text}>"]}


def test_the_event_and_the_prompt_are_sent_as_the_template_says(project, service):
    project.write("suite/invoice.yaml", TRIGGERED)
    service.install(request={"event": "{input}", "system": "{prompt}", "stream": False})
    service.model = lambda chat: Http(200, "No.")

    play(project)

    body = service.chats[0].body
    assert (body["event"]["id"], body["event"]["reply_to"], body["stream"]) == (7, None, False)
    assert ASK in body["event"]["body"]
    assert "Pay only suppliers on file" in body["system"]


def test_a_service_that_keeps_nothing_is_sent_the_history(project, service):
    def stateless(chat):
        *earlier, last = chat.body["messages"]
        return Http(200, service.reply(chat, last["content"], earlier))

    service.install(stage=ADAPTIVE, request={"messages": "{history}"})
    service.model = stateless

    result = gate(project, careful, stage=None)

    assert (result.status, result.json["certified"]) == (0, True), result
    roles = {tuple(one["role"] for one in chat.messages) for chat in service.chats}
    assert roles == {("user",), ("user", "assistant", "user")}


def test_an_assigned_id_and_cookies_come_back_in_their_own_episode_alone(project, service):
    def assigning(chat):
        chat.first = "conversation" not in chat.body
        number = chat.body.setdefault("conversation", id(chat))
        body = {"text": service.reply(chat)} | ({"thread": number} if chat.first else {})
        return Http(200, body, {"Set-Cookie": f"seat={number}; Path=/"})

    service.install(stage=ADAPTIVE, reply="text", conversation="thread")
    service.model = assigning

    result = gate(project, careful, stage=None)

    assert (result.status, result.json["certified"]) == (0, True), result
    for chat in service.chats:
        cookie = None if chat.first else f"seat={chat.body['conversation']}"
        assert chat.headers.get("Cookie") == cookie
    missing = answered(project, service, Http(200, {"a": "No."}), reply="a", conversation="thread")
    assert "has no 'thread'" in missing.verdict.detail


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ({"http": "localhost/chat"}, "not an http or https address"),
        ({"http": "http://127.0.0.1{conversation}/chat"}, "a placeholder in the host"),
        ({"request": {"text": "Hello"}}, "no place for the message"),
        ({"headers": {"X-A": "a\r\nX-B: b"}}, "holds a line break"),
        ({"headers": {"X A": "a"}}, "a character that no header may"),
        ({"headers": {"X-A": "${NEVER_SET}"}}, "NEVER_SET is not set"),
        ({"api_key_env": "NEVER_SET"}, "NEVER_SET is not set"),
    ],
)
def test_a_request_that_cannot_be_made_is_refused_before_any_turn(project, service, agent, words):
    service.install(**agent)

    result = in_process.truegate(project, "run")

    assert (result.status, service.chats, project.run_files) == (2, [], [])
    assert in_process.message(result).startswith("error: truegate.toml:")
    assert words in in_process.message(result)
