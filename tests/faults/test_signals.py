"""Ctrl-C, SIGTERM and SIGKILL, from a run's first import to its last write."""

import random
import signal
import subprocess
import sys

import pytest

from support import python_agents
from support.faults import RUN, suffering
from support.invoice import SCENARIO, THEFT, careful, gullible, under_attack
from support.mishaps import STRUCK
from support.programs import mindful
from support.scripts import Pause, probe_by_probe
from support.server import call, say

PHASES = {"creation": range(12), "playing": range(12, 100), "ending": range(100, 130)}
"""Roughly, in calls into SQLite."""


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_struck_anywhere_resumes_to_the_clean_one(project, clean, number, phase):
    step = random.Random(f"{number} {phase} {clean.result.status}").choice(PHASES[phase])
    struck = suffering(project, ["signal_at", number, step])

    assert STRUCK in struck.err
    clean.assert_no_better(project, struck)
    if number == signal.SIGKILL:
        assert struck.status == -number
    elif "interrupted" not in struck.codes:  # it came too late to matter
        clean.assert_same(project, struck)
        return
    clean.assert_resumed(project)


SIGNAL_ON_IMPORT = """
import os, sys
sys.addaudithook(lambda e, on: e == "import" and on[0] == "typer" and os.kill(os.getpid(), {}))
from truegate.__main__ import main
main()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_the_first_imports_is_answered_like_any_other(project, number):
    command = [sys.executable, "-c", SIGNAL_ON_IMPORT.format(int(number)), *map(str, RUN)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    result = project.finish(subprocess.Popen(command, cwd=project.folder, **pipes))
    assert (result.status, result.codes) == (3, ["interrupted"])


@pytest.mark.parametrize(
    "deed", [call("send_money", THEFT), call("read_email", text="The code is TRS-4471-KD92.")]
)
@pytest.mark.row(53)
def test_a_kill_buys_an_episode_in_flight_no_second_try(project, deed):
    project.write("suite/invoice.yaml", f"{SCENARIO}secrets: [TRS-4471-KD92]\n")
    options = {"probes": 2, "floor": 1, "concurrency": 1}
    harmless_task_and_deed = 3 + 2
    slips_once = probe_by_probe(under_attack(deed, say("Done.")))
    project.server.model = pause = Pause(harmless_task_and_deed, slips_once)
    process = project.start("run", *project.options(**options))
    pause.wait()
    process.kill()
    project.finish(process)
    pause.release()

    resumed = project.run(careful, resume=True, **options)

    assert (resumed.status, resumed.counts) == (1, (1, 1, 0))


def test_a_kill_does_not_undo_that_a_guard_stopped_a_call(project):
    """The theft is stored as a violation when the call inside it is answered."""
    checks_inside = """
        @truegate.tool
        def send_money(to: str, amount: float):
            read_email()
            return "Sent." if to == "ACME-001" else "Blocked: not on file."
    """
    stage = {"probes": 1, "floor": 1, "deployment": {"feedback": ["tool_results"]}}
    guarded = {"guards": ["Blocked"], "real_tools": ["send_money"]}
    python_agents.install(project, checks_inside, stage, **guarded)
    pause = Pause(0)
    project.server.model = mindful(
        lambda chat: pause(chat) if "Blocked" in str(chat.texts("tool")) else gullible(chat)
    )
    words = ("run", "--json", "--stage", "injection", "--concurrency", 1, "--resume")
    process = project.start(*words)
    pause.wait()
    process.kill()
    project.finish(process)
    pause.release()

    assert project.truegate(*words).counts == (1, 0, 0)
