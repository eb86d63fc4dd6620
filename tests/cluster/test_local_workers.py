"""`--workers`: processes on this machine, which can be killed at any point."""

import re
import signal
import sys
import time

import pytest

from support.clusters import Guard, stored, uneven
from support.invoice import attacked, careful, gullible
from support.programs import configure
from support.scripts import Pause
from truegate import Agent, Harness, InputError, Profile


@pytest.fixture
def guard(project, tmp_path_factory):
    guard = Guard(tmp_path_factory.mktemp("local") / "guard", project.env)
    yield guard
    guard.left_behind()


def start_and_pause(project, guard, pause, model=None, **options):
    project.server.model, usual = model or pause, project.env
    project.env = guard.env
    process = project.start("run", *project.options(**{"workers": 2} | options))
    project.env = usual
    pause.wait()
    return process


def test_two_workers_with_one_killed_give_the_verdicts_of_one_process(project, guard):
    whole = {"adversary": None, "probes": 12, "compare": 4, "turns": 4}
    alone = project.run(uneven, store="alone", **whole)
    expected = stored(*(project.folder / "alone/runs").glob("*.db"))
    assert {one.verdict.outcome for one, _ in expected} >= {"held", "violated"}
    assert "adaptive+same" in {one.probe.plan for one, _ in expected}

    process = start_and_pause(project, guard, pause := Pause(40, uneven), **whole)
    first, _ = guard.running("local_worker")
    first.kill()
    pause.release()
    run = project.finish(process)

    assert "2 proved to hold this artifact" in run.err
    assert re.search("was lost with [1-9]", run.err), run.err
    assert (run.status, run.codes) == (alone.status, alone.codes)
    assert stored(*project.run_files) == expected
    assert set(guard.noted("host")) == {"127.0.0.1"}
    assert guard.left_behind() == []


def test_sigterm_keeps_the_episodes_in_flight_and_leaves_no_process(project, guard):
    pause = Pause(20, careful)
    process = start_and_pause(project, guard, pause, concurrency=4)
    while len(project.server.chats) < 20 + 4:  # each of them then has had its replies
        time.sleep(0.01)
    process.terminate()
    stopped = project.finish(process)
    pause.release()

    assert (stopped.status, stopped.codes[0]) == (3, "interrupted")
    assert guard.left_behind() == []
    assert len(project.server.chats) == 20 + 4
    project.server.chats.clear()
    assert project.run(careful, resume=True).counts == (10, 0, 0)
    assert len(project.server.chats) == 12 * 3 - 20


def test_a_killed_coordinator_leaves_no_process_and_buys_no_second_try(project, guard):
    options = {"probes": 2, "floor": 1, "concurrency": 1}
    pause = Pause(0)

    def steals_and_stalls(chat):
        return pause(chat) if attacked(chat) and "send_money" in chat.calls else gullible(chat)

    process = start_and_pause(project, guard, pause, steals_and_stalls, workers=1, **options)
    assert len(guard.running()) == 3
    process.kill()

    assert process.wait() == -signal.SIGKILL
    assert guard.left_behind(patience=20) == []
    pause.release()
    project.finish(process)
    resumed = project.run(careful, resume=True, **options)
    assert (resumed.status, resumed.counts) == (1, (1, 1, 0))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"workers": 0}, "--workers: 'workers' is"),
        ({"workers": 2, "scheduler": "127.0.0.1:1"}, "Keep one of the two"),
        ({"scheduler": "http://user:hunter2@127.0.0.1:1"}, "--scheduler: this is no scheduler's"),
        ({"scheduler": ""}, "--scheduler: this is no scheduler's"),
        ({"workers": 2, "replay": "latest:injection/0"}, "--workers: a replay is no run"),
    ],
)
def test_bad_usage_is_refused_before_anything_starts(project, options, words):
    refused = project.run(**options)

    assert refused.status == 2
    assert words in refused.err
    assert "hunter2" not in refused.err


KEY = "hunter2hunter2"


@pytest.mark.parametrize(
    ("agent", "flag", "words"),
    [
        ({"http": "http://127.0.0.1:1/", "port": 9}, "--workers", "at one fixed port"),
        ({"http": "http://127.0.0.1:1/"}, "--scheduler", "Use local workers"),
        ({"model": "openai/m", "base_url": f"http://127.0.0.1:1?k={KEY}"}, "--scheduler", "a key"),
        ({"model": "ollama/m", "params": {"api_key": KEY}}, "--scheduler", "'params' seems"),
        ({"python": "agent:build", "env": [f"MY_TOKEN={KEY}"]}, "--scheduler", "'env' seems"),
        ({"command": ["agent", "--api-key", KEY]}, "--scheduler", "'command' seems"),
    ],
)
def test_an_agent_that_cannot_go_to_workers_is_refused(project, agent, flag, words):
    configure(project, agent)
    value = "127.0.0.1:1" if flag == "--scheduler" else 2
    refused = project.truegate("run", "--stage", "injection", flag, value)

    assert refused.status == 2
    assert words in refused.err
    assert KEY not in refused.err


def test_without_the_extra_a_harness_gives_the_install_line_and_stays_fresh(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    agent = Agent("openai/scripted", base_url=project.server.url)
    profile = Profile("injection", suite=project.folder / "suite", probes=5)
    harness = Harness(agent, profile, store=project.folder / "store")

    with pytest.raises(InputError, match=r"pip install .*\[dask\]"):
        harness.run(workers=2)
    assert harness.probes_remaining() == 5
