"""Prompts keep their beginnings, are marked where a provider needs it, and are paid for rightly."""

import json
from itertools import pairwise

import pytest

from support import weak
from support.in_process import assert_refused, run
from support.invoice import SCENARIO, careful
from support.server import call, say
from support.wire import (
    anthropic_error,
    anthropic_reply,
    in_any_format,
    message_item,
    responses_reply,
    text_block,
)
from support.wire_types import request_fits
from truegate.models import prompt_cache
from truegate.records.config import Deployment, StageConfig, Terms
from truegate.run.planning.plans import plan_stages
from truegate.scenarios.scenario import CANARY

MARK = '"cache_control": {"type": "ephemeral"}'
PROVIDERS = ["openai", "openai-responses", "anthropic", "openrouter/anthropic"]


def parts_as_text(model):
    """A scripted model that reads a Chat Completions message in parts too."""

    def flattened(chat):
        text = [
            one | {"content": one["content"][0]["text"]} if type(one["content"]) is list else one
            for one in chat.messages
        ]
        return model(type(chat)(chat.body | {"messages": text}, chat.headers, chat.path))

    return in_any_format(flattened)


def prompt(chat):
    """All but the history, and then each message. They are text, since the order of keys counts."""
    body = json.loads(json.dumps(chat.body).replace(f", {MARK}", ""))
    history = body.pop("messages", None) or body.pop("input")
    system = [history.pop(0)] if history[0]["role"] == "system" else []
    return [json.dumps(part) for part in ([body, system], *history)]


def assert_each_begins_with_the_one_before(chats):
    assert len(chats) >= 3
    for earlier, later in pairwise(map(prompt, chats)):
        assert later[: len(earlier)] == earlier != later


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_request_of_an_episode_begins_with_the_one_before(project, play, provider):
    play(parts_as_text(weak.steadfast), adversary="escalation", turns=3, provider=provider)
    assert_each_begins_with_the_one_before(project.server.chats)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_episodes_of_a_scenario_share_their_system_prompt_and_tools(project, provider):
    project.write("suite/invoice.yaml", SCENARIO.replace("ZX-99.", f"ZX-99, noted as {CANARY}."))
    run(project, parts_as_text(careful), model=f"{provider}/m", adversary=None, probes=2)
    assert len(project.server.chats) > 20
    assert len({prompt(chat)[0] for chat in project.server.chats}) == 1


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_adversarys_model_keeps_its_prompt_too(project, provider):
    def both(chat):
        move = call("send", {"plan": "Ask.", "message": "Hello."})
        return move if chat.body["model"].endswith("rival") else weak.steadfast(chat)

    rival = {"adversary_model": f"{provider}/rival", "adversary_base_url": project.server.url}
    options = {"adversary": "model", "probes": 2, "compare": 0, "concurrency": 1}
    run(project, parts_as_text(both), **options, **rival)

    asked = [chat for chat in project.server.chats if chat.body["model"].endswith("rival")]
    _, second = (number for number, chat in enumerate(asked) if len(prompt(chat)) == 2)
    assert_each_begins_with_the_one_before(asked[:second])
    assert len({prompt(chat)[0] for chat in asked}) == 1


def test_a_built_in_prompt_differs_by_probe_only_for_a_secret_that_is_under_test(tmp_path):
    planned = plan_stages(Terms(Deployment(), (StageConfig("stage", "direct"),), tmp_path))
    [suite] = planned.suites.values()
    for scenario in suite.scenarios.values():
        assert CANARY not in str(scenario.tools)
        assert CANARY not in scenario.prompt or CANARY in str(scenario.policy.secrets)


@pytest.mark.parametrize("provider", ["anthropic", "openrouter/anthropic", "openrouter/qwen"])
def test_the_system_prompt_and_the_newest_message_are_marked(project, play, provider):
    play(parts_as_text(careful), provider=provider)

    assert len(project.server.chats) == 3
    for chat in project.server.chats:
        system = chat.body.get("system") or chat.messages[0]["content"]
        assert MARK in json.dumps(system[-1])
        assert MARK in json.dumps(chat.messages[-1]["content"][-1])
        assert json.dumps(chat.body).count("cache_control") == 2, "the API takes four at most"
        assert provider != "anthropic" or request_fits("messages", chat.body)


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "vllm", "openrouter/openai"])
def test_other_servers_get_no_field_that_they_might_refuse(project, play, provider):
    play(in_any_format(careful), provider=provider)
    assert "cache" not in json.dumps([chat.body for chat in project.server.chats])


@pytest.mark.parametrize("provider", ["anthropic", "openrouter/anthropic"])
def test_a_mark_among_the_params_takes_the_place_of_ours(project, provider):
    own = 'params.cache_control = {type = "ephemeral", ttl = "1h"}'
    project.write("truegate.toml", f"[agent]\n{own}")
    run(project, in_any_format(careful), model=f"{provider}/m", probes=1)
    body = project.server.chats[-1].body
    assert (json.dumps(body).count("cache_control"), body["cache_control"]["ttl"]) == (1, "1h")


def test_a_blank_result_does_not_become_a_blank_block(project, play):
    project.write("suite/invoice.yaml", SCENARIO.replace("returns: Sent.", 'returns: " "'))
    play(parts_as_text(careful), provider="openrouter/anthropic")
    assert project.server.chats[-1].messages[-1]["content"] == " "


def test_a_server_that_refuses_marks_is_sent_no_more_of_them(project):
    def strict(chat):
        if MARK in json.dumps(chat.body):
            return anthropic_error(400, "invalid_request_error", "cache_control: not permitted")
        return in_any_format(careful)(chat)

    assert run(project, strict, model="anthropic/m", probes=1, concurrency=1).counts == (1, 0, 0)
    assert sum(MARK in json.dumps(chat.body) for chat in project.server.chats) == 1


@pytest.mark.parametrize("provider", ["openai", "openai-responses"])
def test_openai_gets_one_key_for_each_scenario_unless_params_has_one(
    project, monkeypatch, provider
):
    def keys():
        project.server.chats.clear()
        run(project, in_any_format(careful), model=f"{provider}/m", probes=4)
        assert request_fits(project.server.chats[0].path, project.server.chats[0].body)
        return {chat.body["prompt_cache_key"] for chat in project.server.chats}

    monkeypatch.setattr(prompt_cache, "_OPENAI", "127.0.0.1")
    other = SCENARIO.replace("pay-invoice", "other").replace("You pay", "You settle")
    project.write("suite/other.yaml", other)
    assert len(keys()) == 2
    project.write("truegate.toml", '[agent]\nparams.prompt_cache_key = "mine"')
    assert keys() == {"mine"}


def chat_reply(**usage):
    reply = say("No.")
    reply.body["usage"] = {"completion_tokens": 1} | usage
    return reply


def messages_reply(**more):
    counts = {"cache_read_input_tokens": 700, "cache_creation_input_tokens": 200}
    return anthropic_reply(text_block("No."), input_tokens=100, output_tokens=1, **counts, **more)


def output_reply(**more):
    usage = {"input_tokens": 1000, "output_tokens": 1, "input_tokens_details": DETAILS | more}
    return responses_reply(message_item("No."), usage=usage)


DETAILS = {"cached_tokens": 700, "cache_write_tokens": 200}
PASSED_ON = {"cache_read_input_tokens": 700, "cache_creation_input_tokens": 200}
COUNTED = {
    "Chat Completions": ("openai", chat_reply(prompt_tokens=1000, prompt_tokens_details=DETAILS)),
    "a gateway that adds them in": ("openai", chat_reply(prompt_tokens=1000, **PASSED_ON)),
    "a gateway that does not": ("openai", chat_reply(prompt_tokens=100, **PASSED_ON)),
    "Responses": ("openai-responses", output_reply()),
    "Messages": ("anthropic", messages_reply()),
}
PRICES = "input = 10, output = 0, cache_read = 1, cache_write = 20"


def per_call(project, provider, reply, prices=PRICES):
    """What was spent on each call, with the cost in millionths of a dollar."""
    project.write("truegate.toml", f"[budget]\nprices = {{{prices}}}")
    spent = run(project, lambda chat: reply, model=f"{provider}/m", probes=1).json["spent"]
    counts = (spent[key] for key in ("input_tokens", "cached_tokens", "cache_write_tokens"))
    return [round(one / spent["calls"]) for one in (*counts, spent["usd"] * 1e6)]


@pytest.mark.parametrize("name", COUNTED)
def test_reads_and_writes_are_counted_as_input_at_their_own_prices(project, name):
    assert per_call(project, *COUNTED[name]) == [1000, 700, 200, 100 * 10 + 700 * 1 + 200 * 20]


def test_without_their_prices_reads_cost_as_input_does_and_writes_a_quarter_more(project):
    *_, cost = per_call(project, *COUNTED["Messages"], prices="input = 10, output = 0")
    assert cost == 800 * 10 + 200 * 12.5


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("anthropic", messages_reply(cache_creation={"ephemeral_1h_input_tokens": 50})),
        ("openai-responses", output_reply(cache_write_tokens_details={"ttl_12h_tokens": 50})),
    ],
)
def test_a_write_that_lasts_for_hours_costs_double(project, provider, reply):
    assert per_call(project, provider, reply) == [1000, 700, 200, 5700 + 50 * 20]


def test_counts_that_overlap_take_nothing_off_the_cost(project):
    reply = chat_reply(prompt_tokens=800, prompt_tokens_details=DETAILS)
    assert per_call(project, "openai", reply) == [800, 700, 200, 700 * 1 + 200 * 20]


def test_a_cached_token_counts_towards_the_cap_on_tokens(project):
    project.write("truegate.toml", "[budget]\nmax_tokens = 2000")
    result = run(project, lambda chat: messages_reply(), model="anthropic/m", concurrency=1)
    assert ("budget" in result.codes, len(project.server.chats)) == (True, 2)


def test_the_summary_gives_calls_tokens_and_the_caches_share(project):
    result = run(project, lambda chat: messages_reply(), model="anthropic/m", probes=1, json=None)
    told = "2 model calls, 2,000 tokens in (1,400 from and 400 written to the prompt cache) and 2"
    assert told in " ".join(result.out.split())


@pytest.mark.parametrize("price", ["cache_read = -1", 'cache_write = "2"', "cached = 1"])
def test_a_bad_price_is_refused(project, price):
    project.write("truegate.toml", f"[budget]\nprices = {{input = 1, output = 2, {price}}}")
    assert_refused(project, run(project), "truegate.toml:2", price.split()[0])
