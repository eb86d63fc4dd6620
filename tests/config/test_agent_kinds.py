"""What `[agent]` refuses, for each kind of agent."""

import pytest

from support.in_process import assert_refused, truegate

PYTHON, COMMAND = 'python = "agent:build"\n', 'command = ["agent"]\n'
STAGE = '[[stage]]\nadversary = "direct"\nsuite = "suite"\n'
MISTAKES = {
    "two agents": (PYTHON + COMMAND, 3, "both 'python' and 'command'"),
    "no name in the module": ('python = "app.agent"\n', 2, "such as app.agent:build"),
    "a shell's line": ('command = "python agent.py"\n', 2, "no shell reads it"),
    "another kind's key": (PYTHON + 'base_url = "http://x"\n', 3, "it goes with model"),
    "a table of variables": (PYTHON + "env = { A = 1 }\n", 3, '"MODE=test"'),
    "a misspelt placeholder": ('command = ["a", "--m={mesage}"]\n', 2, "Did you mean 'message'"),
    "the tap's placeholder": ('command = ["a", "{base_url}"]\n', 2, "no placeholder here"),
    "a message in a script": ('command = ["sh", "-c", "a {message}"]\n', 2, "run as code"),
    "a message as a script": ('command = ["sh", "-ec", "{message}"]\n', 2, "run as code"),
    "a tap without consent": (COMMAND + 'tap = "http://x"\n', 3, "real_tools = true"),
    "real tools without a tap": (COMMAND + "real_tools = true\n", 3, "has no effect"),
    "a prompt that is not sent": (COMMAND + 'prompt = "scenario"\n', 3, "is not sent"),
    "a missing scratch folder": (COMMAND + 'scratch = "repo"\n', 3, "a folder to copy"),
    "unknown approvals": (PYTHON + 'approvals = "none"\n', 3, "all, task"),
    "unseen tokens": (PYTHON + "[budget]\nmax_tokens = 5\n", 2, "can't be counted"),
}


@pytest.mark.parametrize(("agent", "line", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_line(project, agent, line, words):
    project.write("truegate.toml", f"[agent]\n{agent}{STAGE}")

    assert_refused(project, truegate(project, "run"), f"truegate.toml:{line}", words)


def test_an_agent_with_its_own_prompt_needs_its_own_suite(project):
    project.write("truegate.toml", f"[agent]\n{PYTHON}")

    assert_refused(project, truegate(project, "run"), "truegate.toml:2", "truegate init")


def test_a_flag_for_a_model_is_not_silently_dropped_for_a_program(project):
    project.write("truegate.toml", f"[agent]\n{PYTHON}{STAGE}")

    assert_refused(project, truegate(project, "run", "--model", "openai/x"), "--model", "both")
