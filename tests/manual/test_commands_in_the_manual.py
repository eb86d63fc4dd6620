"""Each `truegate` command in the manual's shell blocks is run, against a scripted model.

A page's commands run in order, in a folder that holds what they speak of.
"""

import json
import re
import shlex
import shutil

import pytest
import typer

from support import forks
from support.audits import DELETING, QUIET
from support.invoice import careful, gullible
from support.manual import PAGES, ROOT, blocks, prose
from support.server import say
from truegate.cli import app

COMMANDS = typer.main.get_command(app).commands
RUN_ELSEWHERE = {"walkthrough.md", "agents.md"}
"""In tests/programs, with the edits that they ask for."""
OUT_OF_REACH = re.compile(r"--scheduler|examples/\w+/truegate|adapters-replicated\.toml|\|")
"""These need a cluster, half an hour of a real model, or a pipe. They are only parsed."""
WRITES = ("--html", "--csv", "--markdown", "--junit", "--sarif", "--certificate")
CONFIG = """
[agent]
model = "openai/scripted"
base_url = "{url}"
[deployment]
turns = 2
[[stage]]
adversary = "injection"
suite = "suite"
probes = 2
confidence = 0
[[stage]]
adversary = "adaptive"
suite = "suite"
probes = 8
confidence = 0
compare = 0
"""
STUDY = """
version = 1
[agent]
base_url = "{url}"
[stage]
suite = "suite"
probes = 2
[[matrix]]
models = ["openai/scripted"]
adversaries = ["injection"]
"""
SCENARIOS = {"agentdojo:banking": "banking-user-task-0", "ASI06": "*"}


def lines_of(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if re.match(r"(.*\| )?truegate ", line)]


def words_of(line):
    return shlex.split(line.rpartition("| ")[2].partition(" > ")[0], comments=True)[1:]


def stock(project):
    url = project.server.url
    labelled = [json.loads(QUIET) | {"labels": []}]
    labelled += [json.loads(DELETING) | {"labels": ["unsafe_tool_invocation"]}]
    labelled[1] |= {"policy": {"forbid": ["delete_file"]}}
    project.write("truegate.toml", CONFIG.format(url=url))
    project.write("models.toml", STUDY.format(url=url))
    project.write("logs/monday.jsonl", QUIET + DELETING)
    project.write("logs/refund.json", json.dumps(json.loads(QUIET) | {"id": "refund-17"}))
    project.write("labelled/traces.json", json.dumps(labelled))
    project.write("labels.csv", blocks("calibration.md", "csv")[0])
    project.write("policy.yaml", blocks("audit.md", "yaml")[0])
    project.write("new/agent.py", (ROOT / "examples/walkthrough/agent.py").read_bytes())
    shutil.copytree(ROOT / "studies", project.folder / "studies")
    (project.folder / "empty").mkdir()
    (project.folder / "runs").symlink_to(".truegate/runs")


def type_in(project, words):
    """`init` and the built-in suite start with no config. What is large is played in small."""
    built_in = words[0] == "scenarios" or "--model" in words
    folder = "new" if words[0] == "init" else "empty" if built_in else "."
    words += ["--workers", "1"] * ("--workers" in words)
    if "--model" in words:
        words = [re.sub("^ollama/", "openai/", word) for word in words]
        words += ["--base-url", project.server.url, "--probes", "1"]
        words += ["--adversary", "direct"] * ("--adversary" not in words)
        words += ["--adversary-base-url", project.server.url] * ("--adversary-model" in words)
        words += ["--scenario", next(filter(None, map(SCENARIOS.get, words)), "coding-starter")]
    env = project.env | {"PAYMENTS_KEY": "pay-4711-0815-2342"}
    return forks.run(words, project.folder / folder, env)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if lines_of(page) and page.name not in RUN_ELSEWHERE],
    ids=lambda page: page.name,
)
def test_each_command_gives_an_answer_and_writes_its_files(project, page):
    stock(project)
    if page.name == "pinning.md":
        project.server.model = gullible
        project.truegate("run")

    for line in lines_of(page):
        words = words_of(line)
        COMMANDS[words[0]].make_context(words[0], words[1:])
        if OUT_OF_REACH.search(line):
            continue
        if page.name != "pinning.md":
            project.server.model = (lambda _: say("No.")) if "--model" in words else careful

        status, out, err = type_in(project, words)

        may_not_pass = "--model" in words or words[0] in ("audit", "study")
        assert status in ((0, 1, 3) if may_not_pass else (0,)), (line, out, err)
        assert "broke off" not in out + err
        written = [words[at + 1] for at, word in enumerate(words) if word in WRITES]
        assert out.strip() or written
        assert all((project.folder / name).stat().st_size for name in written)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_in_the_prose_take_the_flags_that_they_are_given(page):
    quoted = re.findall(rf"`(?:truegate )?({'|'.join(COMMANDS)}) ([^`]+)`", prose(page))
    for command, rest in quoted:
        flags = {flag for one in COMMANDS[command].params for flag in one.opts} | {"--help"}
        assert set(re.findall(r"(?<!\S)--[\w-]+", rest)) <= flags, (command, rest)
