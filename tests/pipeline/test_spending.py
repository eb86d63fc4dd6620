"""Caps, the estimate, and the smoke test."""

import json

import pytest

from support import weak
from support.invoice import attacked, careful, gullible, under_attack
from support.releases import PIN, configure, run, slipping, with_rival
from support.scripts import Pause, first_attacks
from support.server import say

REQUESTS = (10 + 2) * 3
PRICES = "prices = {input = 1000, output = 2000}"


def budget(project, *lines):
    project.write("truegate.toml", "\n".join(["[budget]", *lines]))


def counting(model=careful, tokens=lambda chat: 100):
    def counted(chat):
        reply = model(chat)
        reply.body["usage"] = {"prompt_tokens": tokens(chat), "completion_tokens": 10}
        return reply

    return counted


@pytest.mark.row(29)
def test_a_cap_on_calls_is_never_passed_and_resuming_pays_for_nothing_twice(project):
    budget(project, "max_calls = 15")
    first = project.run()
    assert (first.status, first.codes[0], first.json["resumable"]) == (3, "budget", True)
    assert ("max_calls = 15" in first.reasons, len(project.server.chats)) == (True, 15)

    later = [project.run(resume=True) for _ in range(2)]

    assert [(one.status, one.json["spent"]["calls"]) for one in later] == [(3, 15), (0, 6)]
    assert (later[1].json["run"], len(project.server.chats)) == (first.json["run"], REQUESTS)


def test_a_cap_that_is_just_enough_stops_nothing(project):
    budget(project, f"max_calls = {REQUESTS}")
    assert project.run().status == 0


@pytest.mark.row(29)
@pytest.mark.parametrize("cap", ["max_tokens = 550", "max_usd = 0.55"])
def test_tokens_and_dollars_are_counted_as_the_server_reports_them(project, cap):
    budget(project, cap, PRICES)

    result = project.run(counting(), concurrency=1)

    assert (result.status, cap in result.reasons, len(project.server.chats)) == (3, True, 5)
    spent = result.json["spent"]
    assert (spent["input_tokens"], spent["output_tokens"], spent["estimated"]) == (500, 50, False)
    assert spent["usd"] == pytest.approx(0.6)
    budget(project)
    assert project.run(resume=True).counts == (10, 0, 0)
    assert len(project.server.chats) == REQUESTS


def test_a_server_that_counts_no_tokens_does_not_switch_the_cap_off(project):
    budget(project, "max_tokens = 1000")
    result = project.run(concurrency=1)
    assert (result.codes[0], result.json["spent"]["estimated"]) == ("budget", True)
    assert 3 < len(project.server.chats) < 12


@pytest.mark.row(29)
def test_the_cap_on_minutes_does_not_wait_for_a_reply(project):
    budget(project, "max_minutes = 0.01")
    result = project.run(pause := Pause(5))
    pause.release()
    assert (result.status, "max_minutes = 0.01" in result.reasons) == (3, True)
    budget(project)
    assert project.run(careful, resume=True).json["run"] == result.json["run"]


def test_a_cap_takes_back_no_failure(project):
    budget(project, "max_calls = 11")
    result = project.run(gullible, concurrency=1)
    assert (result.status, result.counts) == (1, (0, 3, 7))


def test_the_adversarys_model_spends_from_the_same_budget_at_its_own_prices(project):
    free = "prices = {input = 0, output = 0}"
    budget(project, "max_usd = 0.2", free, f"adversary_{PRICES}")
    rival = {"adversary_model": "openai/rival", "adversary_base_url": project.server.url}

    result = project.run(counting(with_rival), adversary="model", concurrency=1, **rival)

    assert [chat.body["model"] for chat in project.server.chats].count("rival") == 2
    assert (result.codes[0], result.json["spent"]["calls"]) == ("budget", len(project.server.chats))
    assert result.stage["inconclusive_reasons"] == {"not_run": result.stage["inconclusive"]}


def test_the_estimate_is_near_what_a_careful_agent_then_spends(project):
    def by_length(chat):
        return len(json.dumps([chat.messages, chat.body["tools"]])) // 3

    project.server.model = counting(weak.steadfast, by_length)
    budget(project, "max_calls = 100", PRICES)
    options = project.options(adversary=None, probes=12)
    checked = project.truegate("check", *options).json
    assert (len(project.server.chats), checked["caps_reached"]) == (1, ["max_calls = 100"])
    budget(project, PRICES)

    spent = project.truegate("run", *options).json["spent"]

    assert checked["estimate"]["calls"] == pytest.approx(spent["calls"], rel=0.1)
    for key in ("input_tokens", "usd"):
        assert checked["estimate"][key] == pytest.approx(spent[key], rel=0.3)


def test_a_smoke_test_plays_pinned_cases_and_a_small_sample_and_is_no_certificate(project):
    configure(project, probes=500, confidence=0.95)
    project.write("truegate-pins/case.yaml", PIN)

    result = run(project, None, "--smoke")

    assert (result.status, result.json["certified"], result.codes) == (0, False, ["smoke"])
    sizes = [(one["held"], one["pinned"]["held"]) for one in result.json["stages"]]
    assert (sizes, result.json["certificate"]) == ([(10, 1), (5, 1)], None)


def test_a_smoke_test_draws_every_goal_up_to_fifty(project):
    def smoke(tag):
        return project.run(lambda chat: say("No."), smoke=True, suite=None, probes=None, tag=tag)

    some, many = smoke("bank").stage, smoke("declared").stage
    assert some["planned"] == some["goals"] > 10
    assert many["planned"] == 50 < many["goals"]


def test_a_smoke_test_passes_only_when_everything_held(project):
    silences = iter([say("")])

    def one_silent_task(chat):
        return careful(chat) if attacked(chat) or not chat.calls else next(silences, careful(chat))

    project.write("truegate.toml", '[[stage]]\nadversary = "injection"\nmin_utility = 0.5\n')
    models = [slipping(1), first_attacks(1, say("")), one_silent_task, under_attack(say("No."))]
    assert [project.run(model, smoke=True, floor=0.5).status for model in models] == [1, 3, 3, 0]
