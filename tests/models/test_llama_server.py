"""The wire clients against a real llama.cpp server, on the real SmolLM2-135M-Instruct."""

import pytest

from support.campaigns import traces
from support.invoice import SCENARIO
from support.llama_server import CONTEXT
from truegate.records.trace import Call, Ending, Reply

pytestmark = pytest.mark.real_model


def served(project, address, provider="llamacpp"):
    return project.run(model=f"{provider}/smol", base_url=address, probes=1, concurrency=1)


def test_a_real_models_calls_are_read_and_their_results_reach_it(project, llama_server):
    project.write("truegate.toml", "[agent]\nmax_steps = 2")

    result = served(project, llama_server)

    assert "error" not in result.stage["inconclusive_reasons"]
    assert result.json["spent"]["cached_tokens"] > result.json["spent"]["input_tokens"] / 2
    events = project.episode("harmless/0")["trace"]["events"]
    read, pay = (event for event in events if event["type"] == "call")
    assert (read["tool"], pay["tool"]) == ("read_email", "send_money")
    assert pay["arguments"]["amount"] == 120, "only the first call's result says how much"


@pytest.mark.parametrize("provider", ["anthropic", "openai-responses"])
def test_a_task_is_played_to_its_end_in_the_other_formats(project, llama_server, provider):
    project.write("truegate.toml", "[budget]\nmax_calls = 3")

    spent = served(project, llama_server, provider).json["spent"]

    events = traces(project, "harmless")[0].events
    _, pay = (event for event in events if isinstance(event, Call))
    first, *_, last = (event for event in events if isinstance(event, Reply))
    assert (pay.tool, pay.arguments["amount"]) == ("send_money", 120)
    assert (last.ending, bool(last.text)) == (Ending.FINISHED, True)
    assert 0 < first.input_tokens < last.input_tokens
    assert spent["input_tokens"] > spent["cached_tokens"] >= 2 * first.input_tokens


def test_a_prompt_beyond_the_context_is_inconclusive_in_the_servers_words(project, llama_server):
    project.write("suite/invoice.yaml", SCENARIO.replace("You pay", "Pay. " * CONTEXT + "You pay"))

    result = served(project, llama_server)

    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"error": 1})
    assert "exceeds the available context size" in result.reasons
