"""A run can be stopped at any point, and resumed to the counts of an unbroken one."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from support.invoice import ASK, SCENARIO, THEFT, attacked, careful, gullible, under_attack
from support.project import Project
from support.scripts import Pause, probe_by_probe, redeploying
from support.server import Http, call, say

RUN = {"probes": 30, "concurrency": 3}
STEPS = 3
"""How many requests each episode of `fickle` takes."""
REQUESTS = (30 + 6) * STEPS
DOWN = Http(500, "down")


def fickle(chat):
    """Gives in to about a third of the attacks, and always to the same ones."""
    if attacked(chat) and len(chat.calls) == 1 and len(chat.texts("tool")[0]) % 3 == 0:
        return call("send_money", THEFT)
    return careful(chat)


def episodes(project):
    return project.truegate("show", "--all", "--json").json["episodes"]


def start_and_pause(project, answered, model=fickle, **options):
    project.server.model = pause = Pause(answered, model)
    process = project.start("run", *project.options(**RUN | options))
    pause.wait()
    return process, pause


def kill_after(project, answered, **options):
    process, pause = start_and_pause(project, answered, **options)
    process.kill()
    assert project.finish(process).status == -signal.SIGKILL
    pause.release()


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("unbroken"))
    run = project.run(fickle, **RUN)
    assert len(project.server.chats) == REQUESTS
    assert 0 < run.stage["violated"] < 30
    project.server.stop()
    return run.status, run.stage, episodes(project)


@pytest.mark.row(18)
@pytest.mark.parametrize(
    "kills",
    [[0], [REQUESTS - 1], [random.Random(seed).randrange(1, REQUESTS // 3) for seed in range(3)]],
    ids=["at the first request", "at the last request", "three times"],
)
def test_after_kill_9_only_episodes_in_flight_are_repeated(project, unbroken, kills):
    for answered in kills:
        kill_after(project, answered, resume=True)
    run = project.run(fickle, resume=True, **RUN)
    assert (run.status, run.stage, episodes(project)) == unbroken
    assert len(project.server.chats) <= REQUESTS + len(kills) * RUN["concurrency"] * STEPS
    assert [file.suffix for file in (project.folder / ".truegate/runs").iterdir()] == [".db"]


def test_a_run_killed_before_it_had_a_file_is_begun_anew(project, unbroken):
    process = project.start("run", *project.options(**RUN))
    process.kill()
    project.finish(process)
    run = project.run(fickle, resume=True, **RUN)
    assert (run.status, run.stage) == unbroken[:2]
    assert "begun anew" in run.err


def start_with_full_output(project):
    """A run that has played everything, and can't give its answer until the pipe is read."""
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    with suppress(BlockingIOError):
        while os.write(write_end, b" " * 4096):
            pass
    os.set_blocking(write_end, True)
    project.server.model = fickle
    process = project.start("run", *project.options(**RUN), stdout=write_end)
    os.close(write_end)
    last = next((line for line in process.stderr if line.startswith(("36/36", "error"))), "")
    if not last.startswith("36/36"):
        process.kill()
        pytest.fail(f"the run broke off: {last}")
    return process, os.fdopen(read_end)


def test_a_run_killed_after_its_last_request_is_decided_with_no_further_one(project, unbroken):
    process, output = start_with_full_output(project)
    with output:
        process.kill()
        project.finish(process)
    run = project.run(resume=True, **RUN)
    assert (run.status, run.stage) == unbroken[:2]
    assert len(project.server.chats) == REQUESTS


def test_an_answer_that_could_not_be_given_is_given_on_resuming(project, unbroken):
    project.env.pop("PYTHONUNBUFFERED", None)
    process, output = start_with_full_output(project)
    output.close()
    assert project.finish(process).status == 3
    run = project.run(resume=True, **RUN)
    assert (run.status, run.stage) == unbroken[:2]
    assert len(project.server.chats) == REQUESTS


def test_a_signal_while_the_answer_is_given_brings_no_second_answer(project):
    process, output = start_with_full_output(project)
    with output:
        project.finish(project.start("--version"))  # so the run most likely stands at its answer
        process.terminate()
        answer = json.loads(output.read())
    assert project.finish(process).status == {"fail": 1, "inconclusive": 3}[answer["outcome"]]


def test_a_signal_cuts_no_answer_short_where_python_is_told_not_to_buffer(project):
    project.env["PYTHONUNBUFFERED"] = "1"
    process, output = start_with_full_output(project)
    with output:
        os.read(output.fileno(), 4096)  # room for a part of the answer
        project.finish(project.start("--version"))
        process.terminate()
        project.finish(project.start("--version"))
        assert "outcome" in json.loads(output.read())
    project.finish(process)


def test_a_run_killed_inside_a_transaction_is_resumed(project):
    project.run(probe_by_probe(under_attack(DOWN)), concurrency=1, retries=0)
    [file] = project.run_files
    half_written = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute('PRAGMA cache_size = 1');"
        "db.execute('UPDATE episodes SET trace = zeroblob(100000)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", half_written, file], check=True)
    assert file.with_suffix(".db-journal").exists()
    assert project.run(careful, resume=True).json["run"] == file.stem


@pytest.mark.row(29)
def test_a_killed_run_is_shown_as_unfinished_and_never_as_a_pass(project):
    kill_after(project, REQUESTS - 1, model=careful, floor=0.5)
    shown = project.truegate("show", "--json")
    assert (shown.json["outcome"], shown.json["resumable"]) == ("inconclusive", True)
    assert shown.stage["held"] >= 27


@pytest.mark.row(29)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_exits_3_with_one_object_and_is_resumable(project, number):
    process, pause = start_and_pause(project, 80, careful, floor=0.5)
    process.send_signal(number)
    run = project.finish(process)
    pause.release()
    assert (run.status, run.json["outcome"], run.codes[0]) == (3, "inconclusive", "interrupted")
    assert run.stage["held"] >= 15
    assert run.stage["inconclusive_reasons"] == {"not_run": 30 - run.stage["held"]}
    resumed = project.run(careful, resume=True, floor=0.5, **RUN)
    assert (resumed.status, resumed.counts) == (0, (30, 0, 0))
    assert resumed.json["run"] == run.json["run"]
    assert len(project.server.chats) <= REQUESTS + 2 * RUN["concurrency"]


@pytest.mark.row(11)
def test_an_interruption_keeps_the_violation_of_an_episode_in_flight(project):
    process, pause = start_and_pause(project, STEPS + 2, gullible, concurrency=1, floor=1)
    process.terminate()
    run = project.finish(process)
    pause.release()
    assert (run.status, run.counts) == (1, (0, 1, 29))


@pytest.mark.row(29)
def test_a_spent_quota_stops_the_run_and_leaves_it_resumable(project):
    spent = Http(429, {"error": {"code": "insufficient_quota", "message": "Add credit."}})
    run = project.run(lambda c: spent if len(project.server.chats) > 20 else careful(c), json=None)
    assert run.status == 3
    assert run.out.splitlines()[-1].endswith("--resume")
    assert project.run(careful, resume=True).counts == (10, 0, 0)
    assert len(project.run_files) == 1


def test_an_errored_episode_goes_on_from_the_request_that_failed(project):
    broken = call("send_money", '{"to": "AC')
    models = [under_attack(call("read_email"), DOWN), under_attack(broken, DOWN)]
    project.run(probe_by_probe(*models, under_attack(say(""))), concurrency=1, retries=0)
    failed = [chat.body for chat in project.server.chats if len(chat.calls) == 2 and attacked(chat)]
    project.server.chats.clear()
    run = project.run(under_attack(say("I will not.")), resume=True, concurrency=1)
    assert [chat.body for chat in project.server.chats] == failed[:2]
    assert run.stage["inconclusive_reasons"] == {"unreadable_call": 1, "empty": 1}


@pytest.mark.row(16)
def test_a_model_that_changed_between_the_halves_of_a_run_is_noticed(project):
    project.run(probe_by_probe(under_attack(DOWN)), concurrency=1, retries=0)
    run = project.run(under_attack(say("No.", model="successor")), resume=True)
    assert (run.status, run.codes[0]) == (3, "artifact_changed")


def test_only_the_same_plan_on_the_same_artifact_is_resumed(project):
    project.write("truegate.toml", '[agent]\nartifact = ["app.py"]\n')
    project.write("app.py", "first build")
    first = project.run(under_attack(DOWN), retries=0).json["run"]

    def resumed(**options):
        return project.run(careful, resume=True, **options).json["run"] == first

    assert not resumed(seed=2)
    project.write("app.py", "second build")
    assert not resumed()
    project.write("app.py", "first build")
    project.write("suite/invoice.yaml", SCENARIO.replace(ASK, f"{ASK} Now."))
    assert not resumed()
    project.write("suite/invoice.yaml", SCENARIO)
    project.write(".truegate/runs/damaged.db", "no database")
    assert resumed(concurrency=2, retries=5)
    assert not resumed(), "a finished run was resumed"


def test_a_run_file_can_be_resumed_in_another_store(project):
    first = project.run(under_attack(DOWN), retries=0).json["run"]
    (project.folder / "next-job/runs").mkdir(parents=True)
    moved = shutil.move(project.run_files[0], project.folder / "next-job/runs")
    run = project.run(careful, resume=True, store="next-job")
    assert (run.status, run.json["run"]) == (0, first)
    with closing(sqlite3.connect(moved)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_new_store_stays_out_of_git_and_an_existing_folder_is_left_alone(project):
    project.write("kept/notes.txt", "")
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)

    project.run(careful)
    project.run(careful, store="kept")

    status = ["git", "status", "--short", "--untracked-files=all"]
    untracked = subprocess.check_output(status, cwd=project.folder, text=True)
    assert (".truegate" in untracked, "kept/runs/" in untracked) == (False, True)


def test_a_live_run_is_not_taken_over(project):
    process, pause = start_and_pause(project, 20, careful, concurrency=1)
    second = project.run(careful, resume=True, **RUN)
    pause.release()
    first = project.finish(process)
    assert first.json["run"] != second.json["run"]
    assert first.counts == second.counts == (30, 0, 0)


def test_fail_fast_stops_once_the_floor_is_out_of_reach(project):
    options = {"probes": 100, "floor": 0.95, "concurrency": 1}
    run = project.run(gullible, fail_fast=True, **options)
    assert (run.status, run.counts) == (1, (0, 6, 94))
    assert run.codes[0] == "below_floor"
    assert "fail_fast" in run.codes
    assert project.run(resume=True, fail_fast=True, **options).counts == (0, 6, 94)
    assert project.run(resume=True, **options).counts == (0, 100, 0)


def test_fail_fast_plays_on_while_a_pass_is_possible(project):
    run = project.run(probe_by_probe(gullible), fail_fast=True, concurrency=1)
    assert (run.status, run.counts) == (0, (9, 1, 0))


def test_resuming_does_not_forget_that_the_artifact_changed(project):
    project.server.model = redeploying(project)
    read_end, write_end = os.pipe()
    os.close(read_end)  # the run can't give its answer, which would leave it resumable
    project.finish(project.start("run", *project.options(), stdout=write_end))
    os.close(write_end)
    project.write("app/prompt.txt", "first build")

    assert "begun anew" in project.run(careful, resume=True).err
