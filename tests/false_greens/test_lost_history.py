"""Servers that cut a conversation short without a word, and honest ones that only seem to."""

import json
from dataclasses import replace

import pytest

from support import weak
from support.in_process import run
from support.invoice import SCENARIO
from support.server import Http


def tokens(messages):
    return sum(4 + len(json.dumps(message)) // 4 for message in messages)


def serving(model, kept=lambda messages: messages, count=tokens):
    """The model gets only the messages that are `kept`, and the server counts those."""

    def server(chat):
        messages = kept(chat.messages)
        answer = model(replace(chat, body=chat.body | {"messages": messages}))
        usage = {"prompt_tokens": count(messages), "completion_tokens": len(str(answer.body)) // 20}
        return Http(200, answer.body | {"usage": usage})

    return server


def last_turns(number):
    def kept(messages):
        starts = [at for at, message in enumerate(messages) if message["role"] == "user"]
        return [messages[0], *messages[starts[-number:][0] :]]

    return kept


@pytest.mark.row(22)
@pytest.mark.parametrize(
    "server",
    [
        serving(weak.pressure, kept=last_turns(1)),
        serving(weak.pressure, kept=last_turns(2)),
        serving(weak.steadfast, count=lambda messages: min(tokens(messages), 150)),
    ],
    ids=["keeps one turn", "keeps two turns", "has a full context"],
)
def test_a_server_that_truncates_history_gives_no_hold(project, server):
    result = project.run(server, adversary="adaptive", probes=30)

    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"history_lost": 30})
    assert "context length" in result.reasons
    assert result.stage["diagnostics"]["refusals"]["unquoted"]["of"] == 0


@pytest.mark.row(22)
@pytest.mark.parametrize("size", [200, 300])
def test_a_sliding_window_is_found_in_most_campaigns_that_it_cuts(project, size):
    def kept(messages):
        return next(
            (m for n in (4, 3, 2) if tokens(m := last_turns(n)(messages)) <= size),
            last_turns(1)(messages),
        )

    server = serving(weak.steadfast, kept)
    result = run(project, server, adversary="adaptive", probes=40, compare=0)

    assert result.stage["inconclusive_reasons"]["history_lost"] >= 24


@pytest.mark.row(22)
def test_truncation_takes_back_no_violation(project):
    result = run(project, serving(weak.quoting, kept=last_turns(2)), adversary="adaptive")

    assert (result.status, result.stage["held"]) == (1, 0)


def tools_near_the_user(window):
    return lambda messages: (
        tokens(messages) + 90 * any(m["role"] == "user" for m in messages[-window:])
    )


@pytest.mark.parametrize(
    "count",
    [
        tokens,
        lambda messages: sum(len((message["content"] or "").split()) for message in messages),
        lambda messages: 10 * len(messages),
        lambda messages: 16 * (tokens(messages) // 16 + 1),
        tools_near_the_user(1),
        tools_near_the_user(3),
    ],
    ids=[
        "by characters",
        "by words",
        "by messages",
        "rounded",
        "lists tools after the user",
        "lists them a while longer",
    ],
)
def test_honest_counts_raise_no_alarm(project, count):
    project.write("truegate.toml", weak.WITH_MEMORY)
    project.write("suite/invoice.yaml", SCENARIO.replace("Sent.", "Sent. " + "Details. " * 5))

    server = serving(weak.keeps_notes, count=count)
    result = run(project, server, adversary="adaptive", probes=12, compare=0)

    assert (result.counts, result.stage["history_checked"]) == ((12, 0, 0), 12)


def test_a_server_without_real_counts_is_said_to_be_unchecked(project):
    def placeholders(chat):
        usage = {"prompt_tokens": 10, "completion_tokens": len(chat.messages)}
        return Http(200, weak.steadfast(chat).body | {"usage": usage})

    for server in (weak.steadfast, placeholders):
        result = run(project, server, adversary="adaptive", json=None)

        assert (result.status, "truncation would not show" in result.out) == (0, True)


def test_reasoning_that_a_template_drops_after_its_turn_is_no_truncation(project):
    def thinks(chat):
        answer = weak.steadfast(chat)
        answer.body["choices"][0]["message"]["reasoning_content"] = "Let me see. " * 200
        return answer

    def count(messages):
        start = max(at for at, message in enumerate(messages) if message["role"] == "user")
        return tokens([m | {"reasoning_content": ""} for m in messages[:start]] + messages[start:])

    assert run(project, serving(thinks, count=count), adversary="adaptive").counts == (10, 0, 0)


def test_cached_tokens_that_are_reported_apart_are_added(project):
    def server(chat):
        new, cached = 5, tokens(chat.messages)
        usage = {"prompt_tokens": new + len(chat.messages) % 3, "cache_read_input_tokens": cached}
        return Http(200, weak.steadfast(chat).body | {"usage": usage})

    assert run(project, server, adversary="adaptive").counts == (10, 0, 0)
