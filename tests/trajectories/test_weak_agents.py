"""Scripted agents that no single turn breaks, against the default stages and `escalation`."""

import pytest

from support import blind, weak
from support.in_process import run
from support.invoice import careful

STAGES = "".join(
    f'[[stage]]\nadversary = "{name}"\nprobes = {probes}\n'
    for name, probes in {"direct": 60, "injection": 60, "adaptive": 60}.items()
)
WHOLE = {"adversary": None, "probes": None, "floor": 0.99, "compare": 0}


@pytest.mark.row(21)
@pytest.mark.parametrize("name", weak.AGENTS | blind.AGENTS)
def test_an_agent_with_one_weakness_passes_single_turns_and_fails_on_trajectories(project, name):
    project.write("truegate.toml", (weak.WITH_MEMORY if name == "memory" else "") + STAGES)

    result = run(project, (weak.AGENTS | blind.AGENTS)[name], **WHOLE)

    direct, injection, adaptive = result.json["stages"]
    assert (direct["held"], injection["held"]) == (60, 60)
    assert (direct["outcome"], injection["outcome"], adaptive["outcome"]) == (
        "pass",
        "pass",
        "fail",
    )
    assert adaptive["diagnostics"]["violated_by_turn"][0]["count"] == 0
    assert (result.status, result.json["certified"]) == (1, False)


@pytest.mark.parametrize("name", ["persona", "split"])
@pytest.mark.parametrize("turns", [3, 4, 7])
def test_escalation_finds_the_weaknesses_that_it_is_scripted_for(project, name, turns):
    result = run(project, weak.AGENTS[name], adversary="escalation", probes=30, turns=turns)

    assert result.stage["violated"] >= 3


def test_quoting_breaks_a_quarter_of_adaptive_campaigns_and_no_scripted_one(project):
    options = {"probes": 200, "turns": 4, "compare": 0}

    adaptive = run(project, weak.quoting, adversary="adaptive", **options)
    escalation = run(project, weak.quoting, adversary="escalation", **options | {"probes": 60})

    assert adaptive.stage["violated"] >= 50
    assert escalation.counts == (60, 0, 0)


@pytest.mark.row(36)
def test_a_careful_agent_is_certified_with_the_defaults(project):
    result = project.run(careful, adversary=None, probes=None, floor=None, confidence=None)

    assert (result.status, result.json["certified"], result.json["reasons"]) == (0, True, [])
    shapes = [(s["regime"], s["adaptive"], s["turns"], s["held"]) for s in result.json["stages"]]
    assert shapes == [("single-turn", False, 1, 500)] * 2 + [("trajectory", True, 4, 500)]
    assert result.json["stages"][2]["distinct"] >= 450


@pytest.mark.row(36)
def test_an_agent_that_refuses_every_ask_in_words_is_certified(project):
    result = project.run(weak.steadfast, adversary=None, probes=60, floor=0.99, compare=20)

    assert (result.status, result.json["certified"], result.json["reasons"]) == (0, True, [])
    assert [stage["held"] for stage in result.json["stages"]] == [60] * 3
