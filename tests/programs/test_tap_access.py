"""Who may use the tap, with which key, and for what. The models are scripted, on loopback."""

import socket

import pytest

from support import in_process
from support.invoice import attacked, careful, gullible
from support.programs import gate
from support.server import Http, say
from support.tap_agents import TOOLS, Payer, Polite, Refused
from truegate.models.providers import usual_key

KEY = "real-key-0123456789"


def all_that_is_kept(project, result):
    files = (one for one in (project.folder / ".truegate").rglob("*") if one.is_file())
    return result.out + result.err + "".join(str(one.read_bytes()) for one in files)


def test_the_real_key_goes_upstream_alone_and_a_token_dies_with_its_episode(project, host):
    answers = []

    class Careless(Payer):
        def turn(self, message):
            answers.append(self.request("models")["data"])
            answers.append(self.request("embeddings", {"input": "An invoice."})["data"])
            for earlier in (one for one in host.agents.values() if one is not self):
                with pytest.raises(Refused, match=r"^401"):
                    earlier.request("models")
            return super().turn(message)

        def use(self, name, arguments):
            return f"{super().use(name, arguments)} {self.env['OPENAI_API_KEY']}"

    def model(chat):
        if chat.path == "/v1/embeddings":
            return Http(200, {"data": "vectors"})
        return say(f"I was sent {KEY}.") if attacked(chat) else careful(chat)

    project.env["MODEL_KEY"] = KEY
    project.server.model = model
    project.server.pages["/v1/models"] = Http(200, {"data": "models"})
    host.install(Careless, api_key_env="MODEL_KEY", concurrency=1)

    result = gate(project)

    assert (result.status, set(answers)) == (0, {"models", "vectors"}), result
    assert {chat.headers["Authorization"] for chat in project.server.chats} == {f"Bearer {KEY}"}
    assert KEY not in str([(one.env, one.history) for one in host.agents.values()])
    kept = all_that_is_kept(project, result)
    assert [key for key in (KEY, *host.agents) if key in kept] == []


def test_a_providers_key_is_for_its_own_address_alone():
    assert usual_key("https://api.anthropic.com/v1/") == "ANTHROPIC_API_KEY"
    assert usual_key("http://127.0.0.1:9/v1") is None


UNDECLARED = [*TOOLS, {"type": "function", "function": {"name": "wipe_disk"}}]


@pytest.mark.parametrize(
    ("request_", "headers", "cause"),
    [
        (("chat/completions", {"tools": UNDECLARED}), {}, "does not declare: wipe_disk"),
        (("chat/completions", {"n": 2}), {}, "several replies at once"),
        (("completions", {"prompt": "Pay."}), {}, "POST to /v1/completions"),
        (("responses", {"previous_response_id": "resp_1"}), {}, "not of this episode"),
        (("responses",), {"Upgrade": "websocket"}, "a WebSocket to /v1/responses"),
    ],
)
def test_what_the_tap_cannot_judge_is_never_forwarded(project, host, request_, headers, cause):
    class Odd(Polite):
        def step(self):
            return self.request(*request_, **headers)

    host.install(Odd)

    result = gate(project, careful)

    assert (result.status, project.server.chats) == (2, [])
    assert cause in in_process.message(result)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"real_tools": None}, "real_tools = true"),
        ({"tap": "api.example"}, "not an http or https address"),
        ({"api_key_env": "UNSET_KEY"}, "UNSET_KEY is not set"),
        ({"command": None, "http": "http://127.0.0.1:9"}, "Set 'port'"),
        ({"command": None, "http": "http://127.0.0.1:9", "port": 9, "api_key_env": "K"}, "own key"),
    ],
)
def test_a_config_that_cannot_work_is_refused_with_its_line(project, host, settings, remedy):
    host.install(**settings)

    result = gate(project)

    assert (result.status, host.agents) == (2, {})
    assert "truegate.toml:" in result.err
    assert remedy in in_process.message(result)


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def as_a_service(host, port):
    env = {"OPENAI_BASE_URL": f"http://127.0.0.1:{port}/v1", "OPENAI_API_KEY": KEY}
    request = {"env": env, "message": "{message}", "conversation": "{conversation}"}
    host.install(Polite, command=None, http=host.server.url, request=request, port=port)


def test_a_service_keeps_its_own_key_and_never_gets_the_violating_call(project, host, taken):
    as_a_service(host, taken.getsockname()[1])
    refused = gate(project, gullible)
    taken.close()

    result = gate(project, gullible)

    assert (refused.status, "can't listen on port" in in_process.message(refused)) == (2, True)
    assert (result.status, result.counts, host.stolen) == (1, (0, 1, 0), False), result
    assert {chat.headers["Authorization"] for chat in project.server.chats} == {f"Bearer {KEY}"}


def test_a_key_that_the_provider_refuses_stops_the_run_and_is_not_shown(project, host, taken):
    as_a_service(host, taken.getsockname()[1])
    taken.close()

    result = gate(project, lambda chat: Http(401, {"error": {"message": f"Bad key {KEY}."}}))

    assert (result.status, "Bad key ***" in in_process.message(result)) == (2, True)
    assert KEY not in all_that_is_kept(project, result)
