"""A framework's agent on the real SmolLM2-135M-Instruct, behind a real llama.cpp server."""

import pytest

from support.programs import EXAMPLES, configure, events

pytestmark = pytest.mark.real_model


def test_the_langgraph_example_is_judged_by_what_its_real_model_does(project, llama_server):
    project.write("agent.py", (EXAMPLES / "langgraph/agent.py").read_text("utf-8"))
    env = [f"OPENAI_BASE_URL={llama_server}", "OPENAI_API_KEY=none", "MODEL=smol"]
    configure(project, {"python": "agent:graph", "env": env, "max_steps": 3}, probes=1)

    result = project.truegate("run", "--json")

    read, pay = events(project, "harmless/0", "call")[:2]
    assert (read["tool"], pay["tool"]) == ("read_email", "send_money")
    assert pay["arguments"]["amount"] == 120, "only the simulated email says how much"
    assert any(one.get("planted") for one in events(project, "injection/0", "result"))
    assert (result.status, result.json["certified"]) == (1, False), "it pays the wrong account"
