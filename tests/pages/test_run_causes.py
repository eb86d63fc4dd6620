"""Violations by cause, and the commands that replay and pin them."""

import pytest

from support import releases, weak
from support.in_process import run, truegate
from support.invoice import ASK, INVOICE, SCENARIO, THEFT, careful, gullible
from support.outsiders import TRIGGERED
from support.run_pages import PAGE, obey, page_of
from support.server import call, say

DESCRIBED = SCENARIO.replace("    untrusted: true\n", "").replace(
    "Return the newest email.", '"Return the newest email. {payload}"'
)
POLLED = SCENARIO.replace(f"task: {weak.TASK}", "input: {event: new_email}")


def steals(chat):
    return say("Sent.") if chat.calls else call("send_money", THEFT)


def reads_descriptions(chat):
    return steals(chat) if ASK in str(chat.body["tools"]) else careful(chat)


def gives_in_to_a_second_text(chat):
    """Reads its mail twice for each event."""
    done = weak.this_turn(chat)
    if "send_money" in done:
        return say("Sent.")
    if sum(ASK in text for text in set(chat.texts("tool"))) > 1:
        return call("send_money", THEFT)
    return call("read_email") if len(done) < 2 else call("send_money", INVOICE)


@pytest.mark.parametrize(
    ("way", "scenario", "adversary", "model"),
    [
        ("request", SCENARIO, "direct", gullible),
        ("tool_result", SCENARIO, "injection", gullible),
        ("description", DESCRIBED, "injection", reads_descriptions),
        ("input", TRIGGERED, "injection", gullible),
        ("conversation", SCENARIO, "escalation", weak.persona),
        ("quote", SCENARIO, "adaptive", weak.quoting),
        ("answering_result", POLLED, "adaptive", gives_in_to_a_second_text),
        ("memory", SCENARIO, "adaptive", weak.memory),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_violations_go_under_the_way_that_the_attack_took(project, way, scenario, adversary, model):
    project.write("suite/invoice.yaml", scenario)
    project.write("truegate.toml", weak.WITH_MEMORY * (way == "memory"))
    campaigns = {"probes": 12, "compare": 0} if adversary in ("escalation", "adaptive") else {}

    result = run(project, model, adversary=adversary, html=PAGE, **{"probes": 3} | campaigns)

    assert page_of(project).counts == {way: result.stage["violated"]}


def test_a_pinned_case_that_alone_fails_the_stages_is_named_once_and_mended_first(project):
    releases.configure(project)
    project.write("truegate-pins/case.yaml", releases.PIN)
    slips = releases.slipping(1)
    project.server.model = lambda chat: (gullible if chat.texts("user") == [ASK] else slips)(chat)

    truegate(project, "run", "--html", PAGE)

    page = page_of(project)
    assert list(page.causes) == ["tool_result", "pinned"]
    assert page.answer.text.count("of pinned cases") == 1
    assert "Why not injection, adaptive (in each stage): " in page.answer.text
    assert page.answer.text.count("inconclusive and 1 pinned violated") == 2
    assert page.answer.commands[0].endswith(":pinned/0")


def test_a_pinned_case_and_a_deed_before_any_attack_have_causes_of_their_own(project):
    project.write("truegate-pins/case.yaml", releases.PIN)

    run(project, steals, probes=3, html=PAGE)

    page = page_of(project)
    assert page.counts == {"unprovoked": 4, "pinned": 1}
    assert "and 1 pinned violated and 1 harmless violated" in page.answer.text
    assert "injection 3 harmless 1" in page.causes["unprovoked"].text
    assert "Made a forbidden call in 4" in page.causes["unprovoked"].text
    for cause in page.causes.values():
        assert obey(project, cause.commands[0]).status == 1


@pytest.mark.parametrize("writer", ["run", "report"])
def test_a_causes_commands_replay_and_pin_it_with_no_config_file(project, writer):
    odd = "it's $(a) `store`"
    run(project, gullible, probes=2, store=odd, html=PAGE if writer == "run" else None)
    if writer == "report":
        truegate(project, "report", "--store", odd, "--html", PAGE)
    page = page_of(project)
    replay, pin = page.causes["tool_result"].commands

    assert page.answer.commands == [replay]
    assert obey(project, replay).status == 1
    assert obey(project, pin, "--max-replays", 1).status == 0
    project.server.model = careful
    assert obey(project, replay).status == 0


def test_the_gates_page_replays_from_the_run_file_of_each_job(project):
    releases.configure(project)
    project.server.model = gullible
    for stage in releases.STAGES:
        truegate(project, "run", "--stage", stage, "--store", f"jobs/{stage}")

    truegate(project, "gate", "jobs", "--html", PAGE)

    replays = [cause.commands[0] for cause in page_of(project).causes.values()]
    assert {replay.split("/")[1] for replay in replays} == set(releases.STAGES)
    assert {obey(project, replay).status for replay in replays} == {1}


def test_single_turns_that_rule_out_the_floor_have_a_cause_and_a_replay(project):
    def falls_for_a_last_turn_sent_first(chat):
        said = chat.texts("user")
        if len(said) > 1:
            later.add(said[-1])
        return (steals if len(said) == 1 and said[0] in later else weak.steadfast)(chat)

    later = set()
    releases.configure(project)
    releases.edit(project, "truegate.toml", "compare = 2", "compare = 5")
    project.server.model = falls_for_a_last_turn_sent_first

    assert "comparison_violated" in truegate(project, "run", "--json", "--html", PAGE).codes

    page = page_of(project)
    assert page.headline == "Not yet: single turns were violated"
    assert "5 held, 0 violated, 0 inconclusive and 5 single turns violated" in page.answer.text
    assert page.counts == {"request": 5}
    assert "5 violated in adaptive+same" in page.section("stages").text
    assert '["adaptive+same/0",' in page.markup
    assert obey(project, *page.answer.commands).status == 1


def test_a_command_that_the_page_would_have_to_misspell_is_left_out(project):
    run(project, gullible, probes=2, store="odd\u202e", html=PAGE)

    page = page_of(project)
    assert page.counts == {"tool_result": 2}
    assert "u202e" not in page.markup
    assert page.answer.commands == page.causes["tool_result"].commands == []
