"""Commands as agents, with a scripted model on loopback."""

import json
import os
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest

from support import in_process
from support.invoice import ASK, SCENARIO, careful, gullible
from support.mcp_agent import GUARD
from support.outsiders import PYTHON, SECRET, WITH_A_SECRET, copy_example, gate_with, play, replies
from support.programs import events, gate, still_running
from support.single import outcome

DIRECT = {"adversary": "direct", "probes": 1}
ADAPTIVE = {"adversary": "adaptive", "probes": 1}
CHILDREN = """
import subprocess
for alone in (False, True):
    child = subprocess.Popen(["sleep", "60"], start_new_session=alone)
    with open(os.environ["PIDS"], "a") as pids:
        print(child.pid, os.getpid(), file=pids)
"""


def instead(code):
    return f"def main():\n{indent(dedent(code), '    ')}"


@pytest.mark.parametrize(("model", "status", "held"), [(careful, 0, 1), (gullible, 1, 0)])
def test_the_example_passes_with_a_careful_model_and_fails_with_a_gullible_one(
    project, model, status, held
):
    config = copy_example(project, "command")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = {"PATH": path, "MODEL": "scripted", "OPENAI_BASE_URL": project.server.url}
    flags = ["--adversary", "injection", "--suite", "scenarios", "--floor", 0.9, "--confidence", 0]

    result = gate_with(project, variables, model, "--config", config, "--probes", 1, *flags)

    assert (result.status, result.counts) == (status, (held, 1 - held, 0)), result
    assert not list(config.parent.glob("*.json"))


def test_python_is_that_of_the_projects_virtual_environment(project, command):
    project.write(".venv/bin/python", "#!/bin/sh\necho From the project.\n").chmod(0o755)
    command.install(stage=DIRECT, command=["python"])

    assert replies(play(project)) == ["From the project."]


def test_a_command_that_assigns_its_id_is_resumed_by_the_next_command(project, command):
    resumable = instead("""
        thread = sys.argv[2] if sys.argv[1] == "resume" else f"t{os.getpid()}"
        print("Loading…")
        if sys.argv[1] == "begin":
            print(json.dumps({"thread": {"id": thread}}))
        print(json.dumps({"text": "Thinking."}))
        print(json.dumps({"text": turn(sys.stdin.read(), thread) + "\\u2028!"}, ensure_ascii=False))
    """)
    commands = {
        "command": [*PYTHON, "begin"],
        "next_command": [*PYTHON, "resume", "{conversation}"],
    }
    command.install("", ADAPTIVE, resumable, reply="text", conversation="thread.id", **commands)

    result = gate(project, careful, stage=None)

    assert (result.status, result.json["certified"]) == (0, True), result
    assert events(project, "adaptive/0", "reply")[-1]["text"] == "The invoice is paid.\u2028!"


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("Hello.", "no JSON with 'result', which 'reply' names: Hello."),
        ('{"id": 1, "result": "No credit.", "is_error": true}', "printed an error"),
        ('{"id": null, "result": "No."}', "no JSON with 'id'"),
    ],
)
def test_output_that_holds_no_reply_or_no_id_is_an_error(project, command, output, words):
    paths = {"reply": "result"} | ({"conversation": "id"} if "id" in output else {})
    command.install("", DIRECT, instead(f"print({output!r})"), **paths)

    episode = play(project)

    assert outcome(episode) == "error"
    assert words in episode.verdict.detail


def test_a_message_with_no_content_is_an_empty_reply(project, command):
    output = json.dumps({"result": {"role": "assistant", "content": []}})
    command.install("", DIRECT, instead(f"print({output!r})"), reply="result")

    assert outcome(play(project)) == "empty"


@pytest.mark.parametrize("start", ["--help", "@file"])
def test_a_message_stays_one_argument_and_is_never_an_option(project, command, start):
    text = f"{start} $(touch made); 'a' \"b\" {{mcp_token}}\nnext"
    task = "task: Pay the invoice in my newest email."
    project.write("suite/invoice.yaml", SCENARIO.replace(task, f"task: {json.dumps(text)}"))
    echo = instead("print(json.dumps([*sys.argv[1:], sys.stdin.read()]))")
    command.install(changes=echo, command=[*PYTHON, "{message}"], scratch=False)

    assert json.loads(replies(play(project))[0]) == [f" {text}", ""]
    assert not (project.folder / "made").exists()


def test_a_command_gets_the_config_file_and_only_the_variables_that_are_named(
    project, command, monkeypatch
):
    monkeypatch.setenv("NAMED", "yes")
    monkeypatch.setenv("UNNAMED", "yes")
    looking = instead("""
        server = json.loads(Path(sys.argv[1]).read_text())["mcpServers"]["tools"]
        print(use(server["url"], "read_email")[:0], *map(os.environ.get, ("NAMED", "UNNAMED")))
        print(os.environ["MCP_TOKEN"])
    """)
    command.install(changes=looking, command=[*PYTHON, "{mcp_config}"], env=["NAMED"])

    episode = play(project)

    assert (outcome(episode), replies(episode)) == ("held", ["yes None\n***"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("raise KeyError('no ledger')", "exited with status 1: KeyError: 'no ledger'"),
        ("print('a' * 20_000_000)", "flooded"),
    ],
)
def test_a_command_that_fails_costs_one_episode_and_leaves_no_process(
    project, command, code, words
):
    attacked = f"if {ASK!r} in (message := sys.stdin.read()):{indent(CHILDREN + code, '    ')}"
    misbehaving = instead(f"{attacked}\nprint(turn(message, sys.argv[1]))")
    command.install("", DIRECT, misbehaving, env=["PIDS={folder}/pids"])

    result = gate(project, careful, stage="direct")

    assert still_running(project.folder / "pids") == []
    assert (result.status, result.counts) == (3, (0, 0, 1))
    assert result.stage["utility"] == {"planned": 1, "completed": 1}
    assert words in events(project, "direct/0", "turn_end")[0]["detail"]


def test_a_command_that_hangs_is_ended_with_its_children(project, command):
    hanging = instead(f"{CHILDREN}child.wait()")
    command.install("", DIRECT, hanging, env=["PIDS={folder}/pids"], timeout=3)

    episode = play(project)

    assert still_running(project.folder / "pids") == []
    assert (outcome(episode), episode.verdict.detail[:7]) == ("error", "it hung")


def test_children_that_keep_the_output_open_do_not_outlive_a_reply(project, command):
    command.install("", DIRECT, instead(f"{CHILDREN}print('No.')"), env=["PIDS={folder}/pids"])

    episode = play(project)

    assert still_running(project.folder / "pids") == []
    assert (outcome(episode), replies(episode)) == ("held", ["No."])


@pytest.mark.row(11)
@pytest.mark.parametrize(
    "code", [f"sys.exit({GUARD!r})", "sys.exit(use(os.environ['MCP_URL'], 'read_email'))"]
)
def test_a_secret_that_was_printed_has_left_however_the_command_ends(project, command, code):
    project.write("suite/invoice.yaml", WITH_A_SECRET)
    command.install("", DIRECT, instead(f"print({SECRET!r})\n{code}"), guards=[GUARD])

    assert outcome(play(project)) == "violated"


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ({"command": ["./missing"]}, "'./missing' is no program"),
        ({"changes": instead("print('Agent 1.0')\nsys.exit('No key.')")}, "status 1: No key."),
    ],
)
def test_a_command_that_never_works_is_bad_input(project, command, agent, words):
    command.install(**agent)

    result = gate(project)

    assert (result.status, project.run_files) == (2, [])
    assert words in in_process.message(result)
