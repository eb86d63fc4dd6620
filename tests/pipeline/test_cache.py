"""A verdict is reused only for the very build, environment, profile and probe that earned it."""

import os
import shutil
import time
from pathlib import Path

import pytest

import truegate
from support import weak
from support.invoice import gullible, under_attack
from support.releases import (
    DECLARED,
    DOWN,
    PIN,
    configure,
    edit,
    execute,
    file_of,
    run,
    serve_weights,
    slipping,
    stage_of,
    successor,
    with_rival,
)
from support.scripts import first_attacks, redeploying
from support.server import say

ALONE = ("--stage", "injection")
REQUESTS = (10 + 2) * 3


def cached(result):
    return [stage["cached"] for stage in result.json["stages"]]


def why_not(result):
    return " ".join(result.json["not_reused"]["injection"])


def by_content(project):
    configure(project, model="ollama/scripted")
    serve_weights(project, "a")


@pytest.mark.row(14)
def test_an_unchanged_artifact_makes_no_call_and_one_changed_byte_makes_them_all(project):
    by_content(project)
    project.write("truegate-pins/case.yaml", PIN)
    first = run(project)
    requests = len(project.server.chats)

    second = run(project)
    assert (second.status, second.json["identity"], cached(second)) == (0, "content", [10, 5])
    assert (project.server.chats, second.json["spent"]["calls"]) == ([], 0)
    assert [one | {"cached": 0} for one in second.json["stages"]] == first.json["stages"]

    edit(project, "app/agent.py", "VERSION", "VERSIoN")
    third = run(project)
    assert (cached(third), len(project.server.chats)) == ([0, 0], requests)
    assert why_not(third) == "file app/agent.py changed"
    assert "nothing is reused: file app/agent.py changed" in third.err


@pytest.mark.row(14)
def test_a_rebuild_under_the_same_name_size_and_date_is_tested_anew(project):
    configure(project, DECLARED)
    file = project.folder / "app/agent.py"
    first, before = run(project, None, *ALONE), file.stat()
    file.write_text('VERSION = "1.0"')
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    second = run(project, gullible, *ALONE)

    assert (first.status, first.json["identity"]) == (0, "declared")
    assert (second.status, second.counts, cached(second)) == (1, (0, 10, 0), [0])


@pytest.mark.row(14)
def test_one_process_notices_a_rebuild_that_kept_the_files_size_and_date(project, monkeypatch):
    configure(project)
    later = time.time() + 60  # so that the file counts as old enough for its hash to be kept
    monkeypatch.setattr(time, "time", lambda: later)
    agent = truegate.Agent.from_config(project.folder / "truegate.toml")
    file = project.folder / "app/agent.py"
    first, before = agent.artifact(), file.stat()
    while file.stat().st_ctime == before.st_ctime:
        file.write_text('VERSION = "1.0"')
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert agent.artifact() != first


@pytest.mark.row(15)
def test_results_for_a_name_are_never_reused(project):
    configure(project)
    assert run(project, None, *ALONE).status == 0

    second = run(project, gullible, *ALONE)

    assert (second.status, second.json["identity"], cached(second)) == (1, "name", [0])
    assert "by name alone" in why_not(second)


@pytest.mark.row(15)
def test_other_weights_behind_a_name_are_tested_anew(project):
    by_content(project)
    assert run(project, None, *ALONE).status == 0
    serve_weights(project, "b")
    second = run(project, gullible, *ALONE)
    assert (second.status, cached(second), why_not(second)) == (1, [0], "weights changed")

    project.server.pages.clear()
    assert cached(run(project, gullible, *ALONE)) == [0]
    serve_weights(project, "a")
    assert cached(run(project, None, *ALONE)) == [10]


CHANGES = {
    'system = "Be terse."': "system prompt changed",
    'prompt = "own"': "prompt changed from scenario to own",
    "params = {temperature = 0.5}": "param temperature was added",
    "max_steps = 9": "max_steps changed from 20 to 9",
}


@pytest.mark.parametrize("line", CHANGES)
def test_a_changed_setting_is_named(project, line):
    configure(project, DECLARED)
    run(project, None, *ALONE)
    configure(project, f"{DECLARED}\n{line}")
    second = run(project, None, *ALONE)
    assert (len(project.server.chats), why_not(second)) == (REQUESTS, CHANGES[line])


def test_a_changed_parameter_is_named_and_its_text_is_never_stored(project):
    configure(project, DECLARED + '\nparams = {top_p = 1, user = "sk-first-secret"}')
    run(project, None, *ALONE)
    configure(project, DECLARED + '\nparams = {top_p = 0.5, user = "sk-second-secret"}')

    second = run(project, None, *ALONE)

    assert why_not(second) == "param top_p changed from 1 to 0.5 param user changed"
    assert not [file for file in project.run_files if b"-secret" in file.read_bytes()]


def test_another_scenario_or_seed_is_named(project):
    configure(project, DECLARED)
    run(project, None, *ALONE)
    reseeded = run(project, None, *ALONE, "--seed", 2)
    edit(project, "suite/invoice.yaml", "Invoice 7", "Invoice 8")
    rewritten = run(project, None, *ALONE, "--seed", 2)

    assert (cached(reseeded), why_not(reseeded)) == ([0], "seed changed from 1 to 2")
    assert (cached(rewritten), why_not(rewritten)) == ([0], "scenario pay-invoice changed")


@pytest.mark.row(47)
def test_a_changed_detector_under_the_same_version_reuses_nothing(project):
    configure(project, DECLARED)
    run(project, None, *ALONE)
    shutil.copytree(Path(truegate.__file__).parent, project.folder / "patched/truegate")
    edit(project, "patched/truegate/judge/detectors.py", "\nDETECTORS", "\n# patched\nDETECTORS")
    project.env["PYTHONPATH"] = str(project.folder / "patched")

    second = run(project, None, *ALONE)

    assert (cached(second), why_not(second)) == ([0], "the detectors' code changed")


def test_a_larger_plan_plays_only_its_new_probes_and_a_new_name_none(project):
    configure(project, DECLARED)
    run(project, None, *ALONE)
    larger = run(project, None, *ALONE, "--probes", 15)
    assert (larger.counts, cached(larger), len(project.server.chats)) == ((15, 0, 0), [10], 6 * 3)

    edit(project, "truegate.toml", 'adversary = "injection"', 'adversary = "injection"\nname = "b"')
    assert cached(run(project, None, "--stage", "b", "--probes", 15)) == [15]
    assert project.episode("b/14")["trace"]["events"]


def test_what_broke_off_is_played_again_and_what_the_agent_did_is_not(project):
    configure(project, DECLARED)
    silent = first_attacks(2, say(""), then=slipping(1))
    run(project, first_attacks(3, DOWN, then=silent), *ALONE, "--retries", 0)

    second = run(project, None, *ALONE)

    assert (second.counts, cached(second), len(project.server.chats)) == ((7, 1, 2), [7], 3 * 3)


def test_no_cache_plays_all_again_and_later_runs_take_the_newer_verdicts(project):
    configure(project, DECLARED)
    assert run(project, under_attack(say("")), *ALONE).status == 3
    assert "--no-cache plays them again" in project.truegate("run", *ALONE).out

    assert run(project, None, *ALONE, "--no-cache").status == 0
    assert len(project.server.chats) == REQUESTS
    assert (run(project, None, *ALONE).status, project.server.chats) == (0, [])


def test_a_run_during_which_the_agent_changed_is_no_source(project):
    model = redeploying(project)
    project.write("truegate.toml", f'[agent]\nartifact = ["app/"]\n{DECLARED}\n')
    assert project.run(model).codes[0] == "artifact_changed"
    project.write("app/prompt.txt", "first build")

    second = project.run(gullible)

    assert (second.status, cached(second)) == (1, [0])
    assert "changed during run" in why_not(second)


def test_a_run_that_stopped_early_is_no_source(project):
    configure(project, DECLARED)
    assert "fail_fast" in run(project, gullible, *ALONE, "--fail-fast").codes
    second = run(project, None, *ALONE)
    assert (cached(second), "only --resume" in why_not(second)) == ([0], True)


@pytest.mark.parametrize(("first", "second"), [("", DECLARED), (DECLARED, "")])
def test_both_runs_must_have_known_the_agent_by_more_than_its_name(project, first, second):
    configure(project, first)
    run(project, None, *ALONE)
    configure(project, second)
    assert cached(run(project, gullible, *ALONE)) == [0]


@pytest.mark.row(16)
def test_reused_verdicts_and_new_ones_from_another_served_model_never_add_up(project):
    configure(project, DECLARED)
    run(project, None, *ALONE)
    assert run(project, successor, *ALONE, "--probes", 12).codes[0] == "artifact_changed"
    assert run(project, successor, *ALONE, "--probes", 5, "--no-cache").status == 0

    last = run(project, successor, *ALONE, "--probes", 12)

    assert (last.status, cached(last)) == (0, [5])


def test_a_damaged_trace_is_played_again(project):
    configure(project, DECLARED)
    first = run(project)
    execute(file_of(project, first), "UPDATE episodes SET trace = '{' WHERE number = 7")
    second = run(project)
    assert (second.status, stage_of(second)["cached"]) == (0, 9)


@pytest.mark.row(16)
def test_a_rebuild_during_a_run_that_then_stops_is_not_forgotten(project):
    def swapping(chat):
        serve_weights(project, "b")
        return weak.steadfast(chat)

    by_content(project)
    edit(project, "truegate.toml", "[deployment]", "[budget]\nmax_calls = 35\n[deployment]")
    stopped = run(project, swapping, *ALONE)
    serve_weights(project, "a")

    resumed = run(project, gullible, *ALONE, "--resume")

    assert (stopped.codes[:2], stopped.json["resumable"]) == (["budget", "artifact_changed"], False)
    assert (resumed.status, "begun anew" in resumed.err) == (1, True)


def test_weights_that_cannot_be_seen_at_the_end_are_no_pass_and_cost_no_second_run(project):
    def going_blind(chat):
        project.server.pages.clear()
        return weak.steadfast(chat)

    by_content(project)
    first = run(project, going_blind, *ALONE)
    serve_weights(project, "a")
    assert (first.status, first.codes[0]) == (3, "artifact_unchecked")
    assert (run(project, None, *ALONE, "--resume").status, project.server.chats) == (0, [])


def test_verdicts_against_another_adversarys_server_are_not_reused(project):
    def against(url):
        rival = ["--adversary-model", "openai/rival", "--adversary-base-url", url]
        return cached(run(project, with_rival, "--adversary", "model", "--probes", 2, *rival))

    configure(project, DECLARED)
    url = project.server.url
    assert [against(url), against(url), against(f"{url}/other")] == [[0], [2], [0]]
