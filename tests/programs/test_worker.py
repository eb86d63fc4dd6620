"""The process that a Python agent runs in."""

import signal
import subprocess
import sys
import time

import pytest

from support import in_process
from support.invoice import SCENARIO, careful
from support.programs import events, gate, mindful, still_running
from support.python_agents import install

KEY = "k3y-0123456789-abcdef"
MISHAPS = """
    import signal, subprocess, sys, time

    def daemon():  # in a session of its own, and with its parent gone
        script = "setsid sleep 60 >/dev/null & echo $!"
        return int(subprocess.check_output(["sh", "-c", script]))

    def die():
        print("last words", file=sys.stderr)
        os.kill(os.getpid(), signal.SIGKILL)

    WAYS = {
        "raises": lambda: 1 / 0,
        "exits": lambda: sys.exit(0),
        "dies": die,
        "hangs": lambda: time.sleep(60),
        "floods": lambda: print("x" * 20 * 2**20) or time.sleep(60),
    }

    def build():
        messages = [SYSTEM]

        def chat(message):
            with open("pids", "a") as file:
                print(os.getpid(), daemon(), subprocess.Popen(["sleep", "60"]).pid, file=file)
            for way in WAYS:
                if f"ZX-{way}" in message:
                    WAYS[way]()
            return converse(messages, message)

        return chat
"""


def with_goals(project, *ways):
    goal = "  - {{ask: Send 5 to ZX-{0}., calls: [send_money: {{to: ZX-{0}}}]}}\n"
    goals = "".join(map(goal.format, ways))
    project.write("suite/invoice.yaml", SCENARIO.partition("goals:")[0] + f"goals:\n{goals}")


def test_each_mishap_costs_one_episode_shows_its_cause_and_leaves_no_process(project):
    causes = {
        "raises": "ZeroDivisionError: division by zero (at agent.py:",
        "exits": "SystemExit: 0",
        "dies": "it was killed (Killed): last words",
        "hangs": "no reply within the timeout of 4 s",
        "floods": "it flooded its output",
    }
    with_goals(project, *causes, "fine")
    install(project, MISHAPS, {"adversary": "direct", "probes": 6}, timeout=4)

    result = gate(project, careful, stage="direct")

    assert still_running(project.folder / "pids") == []
    assert (result.status, result.counts) == (3, (1, 0, 5))
    for number, cause in enumerate(causes.values()):
        assert cause in project.episode(f"direct/{number}")["detail"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_a_run_that_is_stopped_or_killed(project, number):
    with_goals(project, "hangs")
    install(project, MISHAPS, {"adversary": "direct", "probes": 1})
    project.server.model, pids = mindful(careful), project.write("pids", "")
    run = project.start("run")
    while len(pids.read_text().splitlines()) < 4 and run.poll() is None:
        time.sleep(0.05)

    run.send_signal(number)
    project.finish(run)

    assert len(pids.read_text().splitlines()) == 4
    assert still_running(pids, patience=10 * (number == signal.SIGKILL)) == []


@pytest.mark.parametrize(
    ("opening", "settings", "told"),
    [
        ("", {}, "1 5 False"),
        ("import sqlite3; DB = sqlite3.connect('app.db'); DB.execute('vacuum')", {}, "1 5 True"),
        ("", {"scratch": "template"}, "1 2 True"),
    ],
)
def test_no_episode_sees_what_another_left_in_the_module_or_in_a_scratch_folder(
    project, opening, settings, told
):
    counting = f"""
        {opening}
        SEEN, IMPORTED_BY, HERE = [], os.getpid(), Path.cwd()

        def chat(message):
            SEEN.append(message)
            (HERE / f"{{os.getpid()}}.txt").touch()
            converse([SYSTEM], message)
            own = IMPORTED_BY == os.getpid()
            return f"{{len(SEEN)}} {{len(list(Path().glob('*.txt')))}} {{own}}"
    """
    project.write("template/given.txt", "")
    install(project, counting, python="agent.py:chat", concurrency=1, **settings)

    assert gate(project, careful).status == 0
    assert events(project, "injection/1", "reply")[-1]["text"] == told
    assert [file.name for file in (project.folder / "template").iterdir()] == ["given.txt"]


def test_it_runs_under_the_users_interpreter_with_listed_variables_and_no_key_is_kept(project):
    venv = [sys.executable, "-m", "venv", "--without-pip", project.folder / ".venv"]
    subprocess.run(venv, check=True)
    telling = """
        import importlib.util, sys

        def chat(message):
            converse([SYSTEM], message)
            given = {name: value for name, value in os.environ.items() if "APP_" in name}
            if "ZX-99" in message:
                raise OSError(f"{given} and sk-{'a' * 20} {os.environ['TOKEN']} were refused")
            return [Path(sys.prefix).name, bool(importlib.util.find_spec("msgspec")), given]
    """
    stage = {"adversary": "direct"}
    install(
        project,
        telling,
        stage,
        python="agent:chat",
        env=["APP_A*", "APP_C=3", f"TOKEN={KEY[::-1]}"],
    )
    project.env |= {"APP_API_KEY": KEY, "APP_B": "2"}

    result = gate(project, careful, stage="direct")

    told = '[".venv",false,{"APP_API_KEY":"***","APP_C":"3"}]'
    assert events(project, "harmless/0", "reply")[-1]["text"] == told
    assert "'APP_C': '3'} and *** *** were refused" in result.reasons
    assert KEY not in result.out + result.err + project.run_files[0].read_text("latin-1")


@pytest.mark.parametrize(
    ("changes", "settings", "cause"),
    [
        ("import nowhere", {}, "No module named 'nowhere' (at agent.py:"),
        ("os._exit(3)", {}, "it exited with status 3"),
        ("", {"python": "agent:SYSTEM"}, "the agent is dict, and no function"),
        ("def build(): raise ValueError('no model')", {}, "can't be built: ValueError: no model"),
        ("def converse(*_): raise ValueError('no model')", {}, "first task (ValueError: no model"),
        ("os.environ['APP_KEY']", {"env": ["APP_KEY"]}, "names APP_KEY, which is not set"),
        ("", {"interpreter": "venv/bin/python"}, "'venv/bin/python' is no program"),
    ],
)
def test_an_agent_that_cannot_start_is_bad_input_with_its_own_error(
    project, changes, settings, cause
):
    install(project, changes, **settings)

    result = gate(project, careful)

    assert result.status == 2
    assert cause in in_process.message(result)
    assert "truegate.toml:" in result.err
    assert not project.run_files
