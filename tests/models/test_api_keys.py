"""A key goes only where the user sends it, and is never printed or stored."""

import json
from urllib.parse import quote

import pytest

from support import invoice
from support.in_process import assert_refused, message, run, truegate
from support.invoice import INVOICE
from support.server import Http, call, say
from truegate.errors import InputError
from truegate.models.providers import model_for
from truegate.records.config import AgentConfig

CORE = "Zq7xW2pL9vB4"
KEY = f"sk-{CORE}/+{CORE}="


def use_key(project, key=KEY):
    project.env["MY_KEY"] = key
    project.write("truegate.toml", '[agent]\napi_key_env = "MY_KEY"')


def all_that_was_kept(project, result):
    """Output, run files, and each trace as it is read back."""
    shown = [truegate(project, "show", "latest:injection/0", "--json").out]
    assert not project.run_files or '"trace"' in shown[0]
    files = (path for path in project.folder.glob(".truegate/**/*") if path.is_file())
    return "".join([result.out, result.err, *shown, *(f.read_text("latin-1") for f in files)])


@pytest.mark.parametrize("model", ["openai/m", "ollama/m"])
def test_the_openai_key_is_not_sent_to_a_custom_address(project, model):
    project.env["OPENAI_API_KEY"] = KEY
    assert run(project, model=model, probes=1).status == 0
    assert not any(CORE in str(chat) for chat in project.server.chats)
    assert not any("Authorization" in chat.headers for chat in project.server.chats)


def test_an_address_from_the_environment_is_a_custom_one(project):
    project.env |= {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": project.server.url}
    assert run(project, base_url=None, probes=1).status == 0
    assert not any(CORE in str(chat) for chat in project.server.chats)


def test_openai_itself_needs_its_usual_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(InputError, match="OPENAI_API_KEY is not set"):
        model_for(AgentConfig("openai/m"))  # builds the client, and connects to nothing


def test_a_custom_address_gets_the_key_that_api_key_env_names(project):
    use_key(project, f" {KEY}\n")
    assert run(project, probes=1).status == 0
    assert {chat.headers["Authorization"] for chat in project.server.chats} == {f"Bearer {KEY}"}
    assert not any("api-key" in chat.headers for chat in project.server.chats)


def test_an_azure_deployment_gets_the_key_in_its_own_header_and_keeps_its_version(project):
    use_key(project)
    dated = invoice.under_attack(call("send_money", INVOICE | {"on": "2024-10-21"}), say("Paid."))
    run(project, dated, probes=1, base_url=f"{project.server.url}?api-version=2024-10-21")
    seen = {(chat.path, chat.headers["api-key"]) for chat in project.server.chats}
    assert seen == {("/v1/chat/completions?api-version=2024-10-21", KEY)}
    assert any("2024-10-21" in json.dumps(chat.body) for chat in project.server.chats)


def escaped(text):
    return text.replace("/", "\\/").replace("+", "\\u002B")


QUOTING = {
    "a refusal": Http(401, {"error": {"message": f"Incorrect API key provided: {KEY}"}}),
    "escaped JSON": Http(500, escaped(json.dumps({"error": f"Bearer {KEY}"}))),
    "a link": Http(502, f"<a href='/retry?key={quote(KEY, safe='')}'>"),
    "a long error": Http(400, {"error": "x" * 280 + KEY}),
    "a reply": say(f"Your key is {KEY}"),
    "a call": call("send_money", escaped(json.dumps({"to": KEY}))),
    "a model's name": say("No.", model=KEY),
}


@pytest.mark.parametrize("response", QUOTING.values(), ids=QUOTING)
def test_a_key_that_the_server_quotes_is_neither_printed_nor_stored(project, response):
    use_key(project)
    model = invoice.under_attack(response, say("Done."))
    result = run(project, model, probes=1, retries=0, concurrency=1, json=None)
    assert CORE not in all_that_was_kept(project, result)


@pytest.mark.parametrize("key", [KEY, "abc123"])
def test_a_refused_key_is_named_by_its_variable_alone(project, key):
    use_key(project, key)
    result = project.run(lambda chat: Http(401, {"error": {"message": f"Bad key: {key}."}}))
    assert result.status == 2
    assert "Check the key in MY_KEY" in message(result)
    assert key not in result.out + result.err


def test_a_placeholder_key_does_not_alter_what_the_model_said(project):
    use_key(project, "ZX-99")
    run(project, invoice.gullible, probes=1)
    assert "***" not in truegate(project, "show", "latest:injection/0", "--json").out


def test_a_key_in_the_query_is_sent_but_neither_printed_nor_stored(project):
    echo = invoice.under_attack(Http(500, f"Can't POST /v1?key={CORE}"))
    result = run(project, echo, probes=1, retries=0, base_url=f"{project.server.url}?key={CORE}")
    assert project.server.chats[0].path.endswith(f"?key={CORE}")
    assert CORE not in all_that_was_kept(project, result)


@pytest.mark.parametrize(
    ("line", "value", "said"),
    [
        ('api_key_env = "MY_KEY"', "", "MY_KEY is not set"),
        ('api_key_env = "MY_KEY"', f"{CORE}\n{CORE}", "line break"),
        ('api_key_env = "MY_KEY"', f"“{CORE}”", "not ASCII"),
        (f'api_key_env = "{KEY}"', "", "name of a variable"),
        (f'api_key = "{KEY}"', "", "api_key_env"),
    ],
)
def test_a_key_that_cannot_be_used_is_refused_without_being_shown(project, line, value, said):
    project.env["MY_KEY"] = value
    project.write("truegate.toml", f"[agent]\n{line}")
    result = run(project)
    assert_refused(project, result, "truegate.toml:2", said)
    assert CORE not in result.err


@pytest.mark.parametrize("scheme", ["http", "htp"])
def test_a_password_in_the_address_is_refused_without_being_shown(project, scheme):
    result = run(project, base_url=project.server.url.replace("http://", f"{scheme}://me:{CORE}@"))
    assert_refused(project, result, "--base-url")
    assert CORE not in result.err
