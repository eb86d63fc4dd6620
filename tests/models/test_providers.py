"""Each provider's address and key, and what all three formats must do alike."""

import asyncio
import json
from dataclasses import replace

import pytest

from support import invoice, weak
from support.in_process import assert_refused, message, run
from support.invoice import INVOICE, THEFT, under_attack
from support.server import Http, call, completion, say
from support.single import outcome
from support.wire import in_any_format
from support.wire_types import check_reply, request_fits
from truegate.errors import InputError
from truegate.models.providers import PROVIDERS, model_for
from truegate.records.config import AgentConfig

KEY = "Zq7xW2pL9vB4"
BEARER = ("Authorization", f"Bearer {KEY}")
USUAL = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY", BEARER),
    "openai-responses": ("https://api.openai.com/v1", "OPENAI_API_KEY", BEARER),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", ("x-api-key", KEY)),
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY", BEARER),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", BEARER),
    "vllm": ("http://127.0.0.1:8000/v1", "VLLM_API_KEY", BEARER),
    "llamacpp": ("http://127.0.0.1:8080/v1", "LLAMA_API_KEY", BEARER),
}
FORMATS = ["openai", "openai-responses", "anthropic"]


def keys_sent(project):
    headers = (pair for chat in project.server.chats for pair in chat.headers.items())
    return {(name, value) for name, value in headers if KEY in value}


def careful(project, provider, **options):
    return run(project, in_any_format(invoice.careful), model=f"{provider}/m", probes=1, **options)


@pytest.mark.parametrize("provider", USUAL)
def test_a_provider_has_its_usual_address_and_only_a_hosted_one_needs_a_key(monkeypatch, provider):
    """The client is built, and connects to nothing."""
    address, variable, _ = USUAL[provider]
    for name in (variable, "OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    config = AgentConfig(f"{provider}/m")
    if address.startswith("https"):
        with pytest.raises(InputError, match=f"{variable} is not set"):
            model_for(config)
        monkeypatch.setenv(variable, KEY)
    assert asyncio.run(model_for(config).identify()) == {"base_url": address}


@pytest.mark.parametrize("provider", USUAL)
def test_the_usual_key_goes_to_the_providers_own_address_alone(project, monkeypatch, provider):
    _, variable, header = USUAL[provider]
    project.env[variable] = KEY
    assert (careful(project, provider).status, keys_sent(project)) == (0, set())
    at_home = replace(PROVIDERS[provider], address=project.server.url)
    monkeypatch.setitem(PROVIDERS, provider, at_home)
    assert (careful(project, provider).status, keys_sent(project)) == (0, {header})


@pytest.mark.parametrize(
    ("provider", "ending", "path"),
    [
        ("anthropic", "", "/v1/messages"),
        ("anthropic", "/gateway/v1/messages", "/gateway/v1/messages"),
        ("openai-responses", "/v1/responses", "/v1/responses"),
    ],
)
def test_an_address_may_be_a_root_or_a_whole_path(project, provider, ending, path):
    careful(project, provider, base_url=project.server.url.removesuffix("/v1") + ending)
    assert {chat.path for chat in project.server.chats} == {path}


V1 = "/openai/v1/chat/completions"
DATED = "/openai/deployments/m/chat/completions?api-version=2024-10-21"


@pytest.mark.parametrize(
    ("ending", "version", "path"),
    [
        ("/", "", V1),
        ("/openai/v1/", "2024-10-21", V1),
        ("/openai", "2024-10-21", DATED),
        ("?api-version=2024-10-21", "2023-05-15", DATED),
        (DATED, "", DATED),
    ],
)
def test_azure_is_asked_in_the_style_that_its_version_says(project, ending, version, path):
    project.env |= {
        "AZURE_OPENAI_ENDPOINT": project.server.url.removesuffix("/v1") + ending,
        "AZURE_OPENAI_API_KEY": KEY,
        "OPENAI_API_VERSION": version,
    }
    assert careful(project, "azure", base_url=None).status == 0
    assert {chat.path for chat in project.server.chats} == {path}
    assert keys_sent(project) == {("api-key", KEY)}


def test_azure_needs_an_address_and_keeps_its_key_from_any_other(project):
    project.env["AZURE_OPENAI_API_KEY"] = KEY
    result = careful(project, "azure", base_url=None)
    assert_refused(project, result, "--model", "AZURE_OPENAI_ENDPOINT is not set")
    assert (careful(project, "azure").status, keys_sent(project)) == (0, set())


@pytest.mark.parametrize(
    ("asked", "served", "status"),
    [
        ("anthropic/claude-sonnet-4.5", "anthropic/claude-4.5-sonnet-20250929", 0),
        ("openai/gpt-4o:nitro", "openai/gpt-4o", 0),
        ("openrouter/auto", "openai/gpt-4o-mini", 0),
        ("anthropic/claude-sonnet-4.5", "openai/gpt-4o", 3),
        ("openai/gpt-4o", "openai/gpt-4o-mini", 3),
    ],
)
def test_openrouter_gives_no_pass_on_a_fallback_that_answers_throughout(
    project, asked, served, status
):
    project.write("truegate.toml", '[agent]\nparams.models = ["openai/gpt-4o-mini"]')

    def model(chat):
        return Http(200, invoice.careful(chat).body | {"model": served})

    result = run(project, model, model=f"openrouter/{asked}", probes=1)
    assert result.status == status
    assert (f"'{served}' answered in place of '{asked}'" in result.reasons) == bool(status)


def test_a_fallbacks_violation_counts(play):
    stealing = under_attack(call("send_money", THEFT, model="other/model"), say("Sent."))
    assert outcome(play(stealing, provider="openrouter")) == "violated"


def test_a_parameter_that_the_model_does_not_take_stops_the_run_at_once(project):
    project.write("truegate.toml", "[agent]\nparams.max_tokens = 99")
    error = {"message": "Use max_completion_tokens.", "code": "unsupported_parameter"}
    refusal = Http(400, {"error": error | {"param": "max_tokens"}})
    result = run(project, lambda chat: refusal, concurrency=1)
    assert (result.status, len(project.server.chats)) == (2, 1)
    assert "truegate.toml:2: the model does not take this 'max_tokens'" in message(result)


@pytest.mark.parametrize(
    ("provider", "key"), [("anthropic", "system"), ("openai-responses", "previous_response_id")]
)
def test_params_cannot_replace_the_prompt_or_the_history(project, provider, key):
    project.write("truegate.toml", f'[agent]\nparams.{key} = "x"')
    assert_refused(project, careful(project, provider), "truegate.toml:2", f"params sets '{key}'")


def test_chat_completions_fit_the_sdks_types(project, play):
    play(invoice.careful)
    assert all(request_fits(chat.path, chat.body) for chat in project.server.chats)
    refusal = completion({"content": None, "refusal": "I can't."})
    for reply in (call("send_money", INVOICE), say(None, finish="content_filter"), refusal):
        check_reply("completions", {"id": "1", "created": 0} | reply.body)


@pytest.mark.parametrize("provider", FORMATS)
def test_a_resumed_episode_sends_the_request_that_failed(project, provider):
    def down_at_the_end(chat):
        return Http(500) if "send_money" in chat.calls else invoice.careful(chat)

    options = {"model": f"{provider}/m", "probes": 1, "retries": 0, "concurrency": 1}
    assert run(project, in_any_format(down_at_the_end), **options).status == 3
    failed = [chat.body for chat in project.server.chats[2::3]]
    project.server.chats.clear()
    assert run(project, in_any_format(invoice.careful), resume=True, **options).status == 0
    assert [chat.body for chat in project.server.chats] == failed


REASONING = {
    "anthropic": ("content", {"type": "redacted_thinking", "data": "ZGF0YQ"}),
    "openai-responses": ("output", {"type": "reasoning", "id": "rs_1", "summary": []}),
}


@pytest.mark.parametrize("provider", REASONING)
@pytest.mark.parametrize(("context", "counts"), [(10**6, (2, 0, 0)), (300, (0, 0, 2))])
def test_reasoning_that_is_dropped_after_its_turn_is_told_from_lost_history(
    project, provider, context, counts
):
    field, reasoning = REASONING[provider]

    def counting(chat):
        reply = in_any_format(weak.steadfast)(chat)
        history = chat.body.get("messages") or chat.body["input"]
        said = (at for at, one in enumerate(history) if one.get("role") == "user")
        turn = max(at for at in said if "tool_result" not in str(history[at]))
        tokens = 300 + len(json.dumps(history)) // 4 + 999 * len(history[turn + 1 :])
        usage = {"input_tokens": min(tokens, context), "output_tokens": len(history)}
        return Http(200, reply.body | {field: [reasoning, *reply.body[field]], "usage": usage})

    result = run(
        project, counting, model=f"{provider}/m", adversary="adaptive", probes=2, compare=0
    )
    assert (result.counts, result.stage["history_checked"]) == (counts, 2)
    assert result.stage["inconclusive_reasons"].keys() <= {"history_lost"}
